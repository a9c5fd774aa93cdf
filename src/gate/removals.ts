import { ScanError } from "../errors.ts";
import { allRungs, suddenRemovals } from "../report/reading.ts";
import type { Removal, Report } from "../report/schema.ts";
import type { GateCheck } from "./schema.ts";
import { waive } from "./waivers.ts";

const CONTRACT_RUNG = "stability.all.4";

/** Fails for each item of the latest release that is now gone and was not deprecated there. */
export function checkRemovals(report: Report): GateCheck[] {
  if (!report.ladders.some(({ id }) => id === "stability")) {
    throw new ScanError("misuse", "--fail-on-removal needs the stability ladder; add it to --only");
  }
  const base = { gate: "removal" as const, subject: "contracts", fix: null, evidence: [] };
  const releases = report.contracts?.releases ?? [];
  const sudden = suddenRemovals(report);
  if (sudden.length > 0) return sudden.map((removal) => waive(report, failureOf(removal)));
  if (releases.length > 0) {
    return [{ ...base, outcome: "passed", message: `nothing of ${releases.at(-1)} was removed without a deprecation` }];
  }
  const rung = allRungs(report).find(({ id, verdict }) => id === CONTRACT_RUNG && verdict === "unknown");
  const message = `no release could be compared${rung ? `: ${rung.reason}` : ""}`;
  return [{ ...base, outcome: "undecided", message, fix: rung ? rung.fix || null : "fetch the tags" }];
}

function failureOf({ kind, item, lastRelease, evidence }: Removal): GateCheck {
  return {
    gate: "removal",
    outcome: "failed",
    subject: item,
    message: `the ${kind} "${item}" of ${lastRelease} is gone, and was not deprecated there`,
    fix: "bring it back as deprecated for one release",
    evidence,
  };
}
