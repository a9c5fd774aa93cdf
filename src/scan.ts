import type { ScanOptions } from "./options.ts";
import type { Report } from "./report/schema.ts";

/**
 * Rates the repository in a folder or at a URL, running nothing from it.
 * Rejects with a `ScanError` when the target, the revision, the settings file or an option is wrong.
 */
export async function scan(target = ".", options: ScanOptions = {}): Promise<Report> {
  const [{ openProject }, { assembleReport }, { withSettings }] = await Promise.all([
    import("./open-project.ts"),
    import("./report/assemble.ts"),
    import("./settings/effects.ts"),
  ]);
  const opened = await openProject(target, options);
  const { project, rubric, settings, host } = opened;
  let report = assembleReport(opened, options);
  if (settings) report = withSettings(report, settings, project.settingEffects, rubric);
  if (host) report = await host.afterScan(report);
  // Through JSON, so that a caller gets exactly what `--json` prints.
  return JSON.parse(JSON.stringify(report));
}
