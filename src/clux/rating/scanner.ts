import { cluxDetectors } from "../../../detectors/clux/index.ts";
import { clis } from "../../../detectors/commands/clis.ts";
import type { Cli } from "../../../detectors/commands/inventory.ts";
import { messageOf } from "../../errors.ts";
import type { Project } from "../../project/api.ts";
import { memo } from "../../project/memo.ts";
import { excerptOf } from "../../safety/text.ts";
import { acceptedBasis } from "../rubric/explain.ts";
import type { CluxRubric, Signal } from "../rubric/schema.ts";
import type { Audience, Clux } from "../schema.ts";
import { cluxOf, type Rated, unrated } from "./rated.ts";
import { rateObservation } from "./thresholds.ts";

const signalDetectors = cluxDetectors.flatMap(({ signals }) => signals);
const conditionDetectors = cluxDetectors.flatMap(({ conditions }) => conditions);

/** What every scan reports: each program as far as its source rates it, for agents. */
export function scanClux(project: Project, rubric: CluxRubric): Clux[] {
  return project
    .get(clis)
    .map((cli) =>
      cluxOf(excerptOf(cli.program.name), "agent", rateFromSource(project, cli, "agent", rubric), rubric.scoring),
    );
}

/** Every signal of the table: n/a, rated by the scanner, or unverified with what would rate it. */
export function rateFromSource(project: Project, cli: Cli, audience: Audience, rubric: CluxRubric): Rated[] {
  const absences = new Map<string, boolean>();
  return rubric.signals.map((signal) => {
    const { id, notApplicable } = signal;
    const { without, audience: exempt = audience } = notApplicable ?? {};
    if (notApplicable && exempt === audience) {
      if (!without) return unrated(id, "n/a", `not rated for the ${audience} audience`);
      if (memo(absences, without, () => lacks(project, cli, without))) {
        return unrated(id, "n/a", rubric.scoring.without[without]);
      }
    }
    return signal.ratedBy.includes("scanner") ? observe(project, cli, id, rubric) : awaiting(signal);
  });
}

/** An unclear fact keeps its signals applicable. */
function lacks(project: Project, cli: Cli, condition: string): boolean {
  try {
    return conditionDetectors.find(({ id }) => id === condition)?.detect(project, cli).state === "absent";
  } catch (error) {
    if (process.env.LADDERSCAN_DEBUG) throw error;
    return false;
  }
}

function observe(project: Project, cli: Cli, id: string, { thresholds }: CluxRubric): Rated {
  const detector = signalDetectors.find((candidate) => candidate.id === id);
  const threshold = thresholds[id];
  if (!detector || !threshold) return unrated(id, "unverified", "no detector observes it");
  try {
    return rateObservation(id, detector.observe(project, cli), threshold, "scanner");
  } catch (error) {
    if (process.env.LADDERSCAN_DEBUG) throw error;
    return unrated(id, "unverified", excerptOf(`its detector failed: ${messageOf(error)}`));
  }
}

function awaiting(signal: Signal): Rated {
  if (signal.ratedBy.includes("transcript")) return unrated(signal.id, "unverified", "needs a transcript");
  return unrated(signal.id, "unverified", `needs a reviewer${signal.seenIn ? `, with ${acceptedBasis(signal)}` : ""}`);
}
