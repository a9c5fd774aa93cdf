import type { Cache } from "./cache/cache.ts";
import { asPrinted } from "./json.ts";
import { openProject } from "./open-project.ts";
import type { ScanOptions } from "./options.ts";
import { assembleReport } from "./report/assemble.ts";
import type { Report } from "./report/schema.ts";
import type { Repository } from "./repository/open.ts";
import { withSettings } from "./settings/effects.ts";
import { startSideThread } from "./side-thread/start.ts";
import { startParsing } from "./syntax/parse.ts";

export { workAhead } from "./side-thread/work.ts";

/** Runs the detectors over a repository. */
export async function scanAfresh(
  folder: string,
  repository: Repository,
  cache: Cache,
  options: ScanOptions,
): Promise<Report> {
  // Both change V8's flags, and a second thread must start under those that its bytecode was made with.
  options.onProgress?.("reading files");
  await startParsing();
  const side = startSideThread(folder, repository, cache, options);
  try {
    const opened = await openProject(folder, options, { repository, releaseCache: side?.releaseCache });
    const { project, rubric, settings, host } = opened;
    side?.assign(project);
    let report = assembleReport(opened, options);
    if (settings) report = withSettings(report, settings, project.settingEffects, rubric);
    if (host) report = await host.afterScan(report);
    return asPrinted(report);
  } finally {
    side?.stop();
  }
}
