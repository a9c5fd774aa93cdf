import { ScanError } from "../errors.ts";
import type { Climb, LadderResult, Report, RungResult } from "../report/schema.ts";
import type { GateCheck } from "./schema.ts";
import { waive } from "./waivers.ts";

const THRESHOLD = /^([a-z][a-z\d-]*)(?:\.([a-z]+))? ?= ?L?([0-4])$/i;

interface Threshold {
  ladder: string;
  /** Nothing for the ladder's primary surface. */
  surface: string | undefined;
  level: number;
}

/** Reads `automation=2,stability.all=3`. */
export function parseThresholds(list: string): Threshold[] {
  return list.split(",").map((entry) => {
    const [, ladder, surface, level] = THRESHOLD.exec(entry.trim()) ?? [];
    if (ladder) return { ladder, surface, level: Number(level) };
    throw misuse(`"${entry}" is not LADDER=LEVEL or LADDER.SURFACE=LEVEL with a level of 0 to 4, as in automation=2`);
  });
}

/** One check for each rung that stands in the way, or one that passed. */
export function checkThreshold(report: Report, threshold: Threshold): GateCheck[] {
  const ladder = ladderOf(report, threshold);
  const climb = climbOf(ladder, threshold);
  const name = [ladder.id, threshold.surface].filter(Boolean).join(".");
  const level = climb?.level ?? 0;
  const base = { gate: "fail-under" as const, subject: name, fix: null, evidence: [] };
  if (level >= threshold.level) {
    return [{ ...base, outcome: "passed", message: `${name} is L${level}, and L${threshold.level} is required` }];
  }
  const short = `${name} is L${level}, under the required L${threshold.level}`;
  if (!climb) {
    const isOpen = (ladder.ceiling ?? 0) >= threshold.level;
    const fix = isOpen ? "name the project's surfaces in .ladderscan.yaml" : null;
    return [{ ...base, outcome: isOpen ? "undecided" : "failed", message: `${short}: ${ladder.reason}`, fix }];
  }
  const blocked = ({ id, verdict, reason, fix, evidence }: RungResult): GateCheck => ({
    gate: "fail-under",
    outcome: verdict === "unknown" ? "undecided" : "failed",
    subject: id,
    message: `${short}: ${id} is ${verdict}: ${reason}`,
    fix,
    evidence,
  });
  return climb.rungs
    .slice(0, threshold.level)
    .filter(({ verdict }) => verdict !== "met")
    .map((rung) => waive(report, blocked(rung)));
}

function ladderOf({ ladders }: Report, { ladder: name }: Threshold): LadderResult {
  const ladder = ladders.find(({ id }) => id === name);
  if (!ladder) throw misuse(`"${name}" is none of the ladders judged: ${ladders.map(({ id }) => id).join(", ")}`);
  if (!ladder.applicable) throw misuse(`${name} doesn't apply to this project: ${ladder.reason}`);
  return ladder;
}

function climbOf({ id, primary, surfaces }: LadderResult, threshold: Threshold): Climb | undefined {
  const climb = surfaces.find(({ surface }) => surface === (threshold.surface ?? primary));
  if (climb || !threshold.surface) return climb;
  const judged = surfaces.map(({ surface }) => surface).join(", ") || "none";
  throw misuse(`${id} has no ${threshold.surface} surface in this project; it has ${judged}`);
}

function misuse(why: string): ScanError {
  return new ScanError("misuse", `--fail-under: ${why}`);
}
