import { cacheFor } from "./cache/cache.ts";
import { cachedReport } from "./cache/reports.ts";
import type { ScanOptions } from "./options.ts";
import { precompiled } from "./precompiled.ts";
import { localFolder } from "./remote/local-folder.ts";
import type { Report } from "./report/schema.ts";
import { openRepository } from "./repository/open.ts";
import { startSideThread } from "./side-thread/start.ts";

/**
 * Rates the repository in a folder or at a URL, running nothing from it.
 * Rejects with a `ScanError` when the target, the revision, the settings file or an option is wrong.
 */
export async function scan(target = ".", options: ScanOptions = {}): Promise<Report> {
  const folder = await localFolder(target, options);
  const repository = openRepository(folder, options.ref);
  const cache = cacheFor(options);
  // The engine is loaded only when needed. A plugin shares modules with the imported one, and is part of no key.
  if (options.plugins?.length) return (await import("./engine.ts")).scanAfresh(folder, repository, options);
  const scanAfresh = async () => {
    // First, because a thread starts slowly once the engine has changed V8's flags.
    const side = startSideThread(folder, repository, cache, options);
    try {
      const engine = precompiled<typeof import("./engine.ts")>("engine", () =>
        options.onProgress?.("loading detectors"),
      );
      return await engine.scanAfresh(folder, repository, options, side);
    } finally {
      side?.stop();
    }
  };
  return cache.isKept ? cachedReport(cache, repository, options, scanAfresh) : scanAfresh();
}
