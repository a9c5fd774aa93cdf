import { ScanError } from "../errors.ts";
import type { ScanOptions } from "../options.ts";
import type { Report } from "../report/schema.ts";
import { scan } from "../scan.ts";
import { checkBaseline } from "./baseline.ts";
import { checkRemovals } from "./removals.ts";
import type { Gate } from "./schema.ts";
import { checkThreshold, parseThresholds } from "./thresholds.ts";

export interface Gates {
  /** Such as `automation=2,stability.all=3`. */
  failUnder?: string;
  /** The path of a saved report. */
  baseline?: string;
  failOnRemoval?: boolean;
}

/** Scans, and gives the report with the gates' result as `gate`. A gate that is wrong rejects with a `ScanError`. */
export async function scanWithGates(target: string, gates: Gates, options: ScanOptions = {}): Promise<Report> {
  const thresholds = gates.failUnder === undefined ? [] : parseThresholds(gates.failUnder);
  const baseline = gates.baseline === undefined ? undefined : await readBaseline(gates.baseline);
  const report = await scan(target, options);

  const checks = thresholds.flatMap((threshold) => checkThreshold(report, threshold));
  if (baseline) {
    const rescan = () => scanCommit(target, baseline.repository.commit, options);
    checks.push(...(await checkBaseline(report, { report: baseline, only: options.only, rescan })));
  }
  if (gates.failOnRemoval) checks.push(...checkRemovals(report));
  if (checks.length === 0) return report;
  const worst = (["failed", "undecided"] as const).find((bad) => checks.some(({ outcome }) => outcome === bad));
  const gate: Gate = { outcome: worst ?? "passed", checks };
  return { ...report, gate };
}

async function readBaseline(path: string): Promise<Report> {
  if (path === "") throw new ScanError("misuse", "--baseline needs a report's path");
  const { readReport } = await import("../report/stored.ts");
  return readReport(path);
}

async function scanCommit(target: string, commit: string | null, options: ScanOptions): Promise<Report | undefined> {
  if (commit === null) return undefined;
  return scan(target, { ...options, ref: commit }).catch((error) => {
    if (error instanceof ScanError && error.kind === "unreadable") return undefined;
    throw error;
  });
}
