import type { ScanOptions } from "./options.ts";
import type { Report } from "./report/schema.ts";

/**
 * Rates the repository in a folder, running nothing from it.
 * Rejects with a `ScanError` when the folder, the revision or an option is wrong.
 */
export async function scan(path = ".", options: ScanOptions = {}): Promise<Report> {
  const [{ openProject }, { assembleReport }] = await Promise.all([
    import("./open-project.ts"),
    import("./report/assemble.ts"),
  ]);
  // Through JSON, so that a caller gets exactly what `--json` prints.
  return JSON.parse(JSON.stringify(assembleReport(await openProject(path, options), options)));
}
