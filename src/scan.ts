import { cacheFor } from "./cache/cache.ts";
import { reportKey } from "./cache/report-key.ts";
import type { ScanOptions } from "./options.ts";
import { precompiledEngine } from "./precompiled.ts";
import { localFolder } from "./remote/local-folder.ts";
import type { Report } from "./report/schema.ts";
import { openRepository } from "./repository/open.ts";

/**
 * Rates the repository in a folder or at a URL, running nothing from it.
 * Rejects with a `ScanError` when the target, the revision, the settings file or an option is wrong.
 */
export async function scan(target = ".", options: ScanOptions = {}): Promise<Report> {
  const folder = await localFolder(target, options);
  const repository = openRepository(folder, options.ref);
  const cache = cacheFor(options);
  // A plugin's code is not part of the key.
  const key = cache.isKept && !options.plugins?.length ? reportKey(repository, options) : undefined;
  const kept = key && cache.get<Report>(key);
  if (kept) return kept;
  // Loaded only now, so that a cached report needs no detector. A plugin shares modules with the imported engine.
  const { scanAfresh } = options.plugins?.length ? await import("./engine.ts") : precompiledEngine();
  const report = await scanAfresh(folder, repository, cache, options);
  if (key && !repository.snapshot.hasChanged && !repository.history?.hasGaps) cache.set(key, report);
  return report;
}
