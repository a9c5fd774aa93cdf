import { type Cache, cacheFor } from "./cache/cache.ts";
import { reportKey } from "./cache/report-key.ts";
import { asPrinted } from "./json.ts";
import type { ScanOptions } from "./options.ts";
import { localFolder } from "./remote/local-folder.ts";
import type { Report } from "./report/schema.ts";
import { openRepository, type Repository } from "./repository/open.ts";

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
  const report = await scanAfresh(folder, repository, cache, options);
  if (key && !repository.snapshot.hasChanged && !repository.history?.hasGaps) cache.set(key, report);
  return report;
}

/** The detectors are loaded only here, so that a cached report needs none of them. */
async function scanAfresh(folder: string, repository: Repository, cache: Cache, options: ScanOptions): Promise<Report> {
  const { startSideThread } = await import("./side-thread/start.ts");
  const side = startSideThread(folder, repository, cache, options);
  try {
    const [{ openProject }, { assembleReport }, { withSettings }] = await Promise.all([
      import("./open-project.ts"),
      import("./report/assemble.ts"),
      import("./settings/effects.ts"),
    ]);
    const opened = await openProject(folder, options, { repository, cache: side?.cache ?? cache });
    const { project, rubric, settings, host } = opened;
    let report = await assembleReport(opened, options, side?.tokensCounted);
    if (settings) report = withSettings(report, settings, project.settingEffects, rubric);
    if (host) report = await host.afterScan(report);
    return asPrinted(report);
  } finally {
    side?.stop();
  }
}
