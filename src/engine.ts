import { walkPlan } from "../detectors/contracts/contracts.ts";
import { asPrinted } from "./json.ts";
import { openProject } from "./open-project.ts";
import type { ScanOptions } from "./options.ts";
import { assembleReport } from "./report/assemble.ts";
import type { Report } from "./report/schema.ts";
import type { Repository } from "./repository/open.ts";
import { withSettings } from "./settings/effects.ts";
import type { SideThread } from "./side-thread/start.ts";

export { workAhead } from "./side-thread/releases.ts";

/** Runs the detectors over a repository. */
export async function scanAfresh(
  folder: string,
  repository: Repository,
  options: ScanOptions,
  side?: SideThread,
): Promise<Report> {
  const opened = await openProject(folder, options, { repository, caches: side?.caches });
  const { project, answers, rubric, settings, host } = opened;
  options.onProgress?.("reading files");
  try {
    side?.assign?.(walkPlan(project));
  } catch {
    // The same fault is reported when the ladder is judged.
  }
  let report = assembleReport(opened, options);
  answers.save();
  if (settings) report = withSettings(report, settings, project.settingEffects, rubric);
  if (host) report = await host.afterScan(report);
  return asPrinted(report);
}
