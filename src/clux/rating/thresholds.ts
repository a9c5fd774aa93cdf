import type { Observation, Problem } from "../../../detectors/clux/observation.ts";
import { counted } from "../../report/reading.ts";
import { excerptOf } from "../../safety/text.ts";
import type { Threshold } from "../rubric/schema.ts";
import type { Citation, Finding } from "../schema.ts";
import { bySeverity } from "../severity.ts";
import { type Rated, unrated } from "./rated.ts";

const SIGNAL_CITATIONS = 3;
export const MOST_SITES = 50;
const REASON_LENGTH = 400;

type Basis = "scanner" | "transcript";
type Kind = Threshold["problems"][string] & { sites: Problem[] };

/** Turns what a detector counted into a rating, under the evidence rules. */
export function rateObservation(id: string, observation: Observation, threshold: Threshold, basis: Basis): Rated {
  const { sound, problems, detail, gap } = observation;
  const unread = gap?.state === "unknown" ? gap.why : undefined;
  if (sound.length + problems.length === 0) {
    return unrated(id, "unverified", excerptOf(unread ?? detail ?? "nothing was found to inspect", REASON_LENGTH));
  }

  const kinds = kindsOf(id, problems, threshold);
  const rating = Math.min(
    problems.length > 0 ? 3 : 4,
    ratingOfShare(sound.length / (sound.length + problems.length), threshold.share),
    ...kinds.map(({ atMost = 4 }) => atMost),
  );
  const finding = findingOf(id, kinds, basis);
  if (rating >= 3 && unread) return { ...unrated(id, "unverified", excerptOf(unread, REASON_LENGTH)), finding };

  const inspected = detail ?? `${counted(sound.length + problems.length, "site")} inspected`;
  const reason = excerptOf(finding ? `${finding.summary}; ${inspected}` : inspected, REASON_LENGTH);
  const evidence = (finding?.evidence ?? sound).slice(0, SIGNAL_CITATIONS);
  return { signal: { id, rating, basis, reason, evidence }, finding };
}

function ratingOfShare(share: number, bands: Threshold["share"]): number {
  return bands ? bands.filter((least) => share >= least).length : 4;
}

/** The kinds of problem that were found, the most severe first. */
function kindsOf(id: string, problems: Problem[], threshold: Threshold): Kind[] {
  const stray = problems.find(({ kind }) => !Object.hasOwn(threshold.problems, kind));
  if (stray) throw new Error(`the thresholds of ${id} lack the problem ${stray.kind}`);
  return Object.entries(threshold.problems)
    .map(([name, kind]) => ({ ...kind, sites: problems.filter((problem) => problem.kind === name) }))
    .filter(({ sites }) => sites.length > 0)
    .sort(bySeverity);
}

function findingOf(signal: string, kinds: Kind[], basis: Basis): Finding | undefined {
  const [worst] = kinds;
  if (!worst) return undefined;
  const sites = kinds.flatMap((kind) => kind.sites);
  return {
    signal,
    severity: worst.severity,
    confidence: worst.confidence,
    basis,
    summary: kinds.map(({ says, sites }) => `${says} (${counted(sites.length, "site")})`).join("; "),
    evidence: sites.slice(0, MOST_SITES).map(citationOf),
    ...(sites.length > MOST_SITES && { omittedSites: sites.length - MOST_SITES }),
    fix: [...new Set(kinds.map(({ fix }) => fix))].join("; "),
    ...(worst.cause && { cause: worst.cause }),
  };
}

export function citationOf({ at, note, before, after }: Omit<Problem, "kind">): Citation {
  return {
    ...at,
    ...(note && { note: excerptOf(note) }),
    ...(before && { before: excerptOf(before) }),
    ...(after && { after: excerptOf(after) }),
  };
}
