import { ScanError } from "../errors.ts";
import { allRungs, suddenRemovals } from "../report/reading.ts";
import type { Removal, Report } from "../report/schema.ts";
import type { GateCheck } from "./schema.ts";
import { waive } from "./waivers.ts";

const CONTRACT_RUNG = "stability.all.4";

/** Fails for each item of the latest release that is now gone and was not deprecated there. */
export function checkRemovals(report: Report): GateCheck[] {
  const base = { gate: "removal" as const, subject: "contracts", fix: null, evidence: [] };
  const sudden = suddenRemovals(report);
  if (sudden.length > 0) return sudden.map((removal) => waive(report, failureOf(removal)));
  // An empty list proves nothing where nothing could be compared.
  const rung = allRungs(report).find(({ id }) => id === CONTRACT_RUNG);
  if (!rung) throw new ScanError("misuse", "--fail-on-removal needs the stability ladder to apply and to be judged");
  if (rung.verdict === "unknown" && !report.contracts?.latestItems) {
    return [{ ...base, outcome: "undecided", message: `removals are unknown: ${rung.reason}`, fix: rung.fix || null }];
  }
  const latest = report.contracts?.releases.at(-1);
  return [{ ...base, outcome: "passed", message: `nothing of ${latest} was removed without a deprecation` }];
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
