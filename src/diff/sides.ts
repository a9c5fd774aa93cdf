import { statSync } from "node:fs";
import { isAbsolute } from "node:path";
import type { ScanOptions } from "../options.ts";
import type { Report } from "../report/schema.ts";
import { readReport } from "../report/stored.ts";
import { scan } from "../scan.ts";
import { diffReports } from "./diff.ts";
import type { ReportDiff } from "./schema.ts";

const SPELLED_AS_PATH = /^\.\.?(?:[\\/]|$)/;

/**
 * Compares two sides, each a saved report, a folder spelled as a path, or a revision of `repository`.
 * Without a second side, the repository as it is now stands for it.
 */
export async function diffSides(
  a: string,
  b: string | undefined,
  repository: string,
  options: ScanOptions,
): Promise<ReportDiff> {
  const before = await reportOf(a, repository, options);
  return diffReports(before, await (b === undefined ? scan(repository, options) : reportOf(b, repository, options)));
}

async function reportOf(side: string, repository: string, options: ScanOptions): Promise<Report> {
  const stats = statSync(side, { throwIfNoEntry: false });
  // A branch may share its name with a folder, so only `./docs` is the folder.
  const isPath = SPELLED_AS_PATH.test(side) || isAbsolute(side);
  if (isPath && stats?.isDirectory()) return scan(side, options);
  if (!isPath && !side.endsWith(".json") && !stats?.isFile()) return scan(repository, { ...options, ref: side });
  const report = await readReport(side);
  return { ...report, ladders: report.ladders.filter(({ id }) => options.only?.includes(id) ?? true) };
}
