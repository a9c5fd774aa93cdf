import { changedRules, diffReports } from "../diff/diff.ts";
import type { RungChange } from "../diff/schema.ts";
import { ScanError } from "../errors.ts";
import { allRungs, counted } from "../report/reading.ts";
import type { Report } from "../report/schema.ts";
import type { GateCheck } from "./schema.ts";
import { waive } from "./waivers.ts";

interface Baseline {
  report: Report;
  /** The ladders that the user chose. Any other that the baseline has must still be there. */
  only?: string[];
  /** The baseline's commit as today's scanner and rubric judge it; nothing when it can't be read. */
  rescan(): Promise<Report | undefined>;
}

const SAVE_AGAIN = "save a new baseline";
const LOSS_WORDS: Partial<Record<RungChange["change"], string>> = {
  vanished: "has vanished",
  unknown: "is now unknown",
};

/** Fails for each rung that the baseline met and that is now unmet or gone. */
export async function checkBaseline(report: Report, { report: old, only, rescan }: Baseline): Promise<GateCheck[]> {
  const diff = diffReports(old, report);
  const expected = old.ladders.filter(({ id }) => only?.includes(id) ?? true);
  if (expected.length === 0) throw new ScanError("misuse", "--baseline: the report has none of the ladders judged");

  const losses = diff.rungs.filter(({ before }) => before === "met");
  const changed = changedRules(diff);
  const rejudged = changed && losses.some(({ change }) => change !== "unknown") ? await rescan() : undefined;
  const dropped = expected.filter(({ id }) => diff.notCompared.includes(id));
  const checks = [
    ...losses.map((loss) => waive(report, changed ? attribute(loss, changed, rejudged) : checkOf(loss))),
    ...dropped.map(({ id }) =>
      plain("failed", id, `the ladder ${id} vanished`, `name its plugin again, or ${SAVE_AGAIN}`),
    ),
  ];
  const met = allRungs({ ...old, ladders: expected }).filter(({ verdict }) => verdict === "met");
  const settings = [
    ...diff.settings.added.map((setting) => `a setting is new since the baseline: ${setting}`),
    ...diff.settings.removed.map((setting) => `a setting of the baseline no longer has an effect: ${setting}`),
  ];
  return [
    ...(changed ? [plain("warning", changed, `the ${changed} changed since the baseline`, SAVE_AGAIN)] : []),
    ...settings.map((message) => plain("warning", "settings", message)),
    ...checks,
    ...(checks.length > 0 ? [] : [plain("passed", "baseline", `none of ${counted(met.length, "met rung")} was lost`)]),
  ];
}

function plain(outcome: GateCheck["outcome"], subject: string, message: string, fix: string | null = null): GateCheck {
  return { gate: "baseline", outcome, subject, message, fix, evidence: [] };
}

function checkOf({ id, change, reason, fix, evidence, lostEvidence }: RungChange): GateCheck {
  const state = LOSS_WORDS[change] ?? "is now unmet";
  const check = plain(change === "unknown" ? "warning" : "failed", id, `${id} was met and ${state}: ${reason}`, fix);
  return { ...check, evidence, lostEvidence };
}

/** When the rules changed too, a loss is the project's only if today's rules would have passed the old commit. */
function attribute(loss: RungChange, changed: string, rejudged: Report | undefined): GateCheck {
  const check = checkOf(loss);
  if (check.outcome !== "failed") return check;
  const rung = rejudged && allRungs(rejudged).find(({ id }) => id === loss.id);
  if (rung?.verdict === "met") return check;
  if (rejudged && rung?.verdict !== "unknown") {
    const message = `${loss.id} is no longer met because the ${changed} changed, not the project: ${loss.reason}`;
    return { ...check, outcome: "warning", message, lostEvidence: [] };
  }
  const message = `${check.message} (the changed ${changed} may be the cause)`;
  return { ...check, outcome: "undecided", message, fix: `fetch the baseline's commit, or ${SAVE_AGAIN}` };
}
