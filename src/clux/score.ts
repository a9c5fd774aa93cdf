import type { Group, Scoring } from "./rubric/schema.ts";
import type { Audience, Clux, Facet, Finding, SignalResult } from "./schema.ts";
import { bySeverity } from "./severity.ts";

const POINTS_PER_RATING = 25;
const ROUNDING_SLACK = 1e-9;

type Rating = Pick<SignalResult, "id" | "rating">;
type Stake = Pick<Finding, "signal" | "severity" | "confidence">;
type Scores = Omit<Clux, "program" | "audience" | "signals" | "findings">;

/** Unrounded, with the unverified signals counted as 0, 50 and 100. */
interface Range {
  low: number;
  score: number;
  high: number;
}

interface Tally {
  group: Group;
  weight: number;
  rated: number;
  applicable: number;
  range?: Range;
  reason?: string;
  facets?: Tally[];
}

/** All of CLUX's arithmetic: the same ratings and findings, in any order, give the same scores. */
export function scoreRatings(ratings: Rating[], findings: Stake[], audience: Audience, scoring: Scoring): Scores {
  const tallies = tallyDimensions(ratings, audience, scoring);
  const scored = tallies.filter(({ range }) => range);
  const total = rounded(weightedMean(scored));
  const coverage = sum(tallies.map(({ rated }) => rated)) / (sum(tallies.map(({ applicable }) => applicable)) || 1);
  const scoredWeight = sum(scored.map(({ weight }) => weight)) / sum(tallies.map(({ weight }) => weight));
  const cappedBy = capOf(findings, scoring);
  const band = bandOf(total.score, scoring, cappedBy !== null);
  const dimensions = tallies.map((tally) => ({
    ...shown(tally, scoring),
    ...(tally.facets && { facets: tally.facets.map((facet) => shown(facet, scoring)) }),
  }));
  const { provisionalBelow } = scoring;
  return {
    grade: band?.grade ?? null,
    gradeName: band?.name ?? null,
    ...total,
    coverage: Math.round(coverage * 100) / 100,
    provisional: coverage < provisionalBelow.coverage || scoredWeight + ROUNDING_SLACK < provisionalBelow.weight,
    cappedBy,
    scoredDimensions: scored.length,
    dimensions,
    advice: adviceOn(
      dimensions.flatMap(({ facets = [] }) => facets),
      scoring,
    ),
  };
}

function tallyDimensions(ratings: Rating[], audience: Audience, scoring: Scoring): Tally[] {
  const tally = (group: Group) => tallySignals(group, ratings, audience, scoring);
  const tallies = scoring.dimensions.map((dimension) =>
    dimension.facets ? tallyFacets(dimension, dimension.facets.map(tally), audience) : tally(dimension),
  );
  return tallies.map((own, index) => {
    const ceiling = tallies.find(({ group }) => group.id === scoring.dimensions[index]?.cappedAt);
    return ceiling ? capped(own, ceiling) : own;
  });
}

function tallySignals(group: Group, ratings: Rating[], audience: Audience, { leastRatedSignals }: Scoring): Tally {
  const weight = group.weight[audience];
  if (weight === 0)
    return { group, weight, rated: 0, applicable: 0, reason: `not weighed for the ${audience} audience` };
  const own = ratings.filter(({ id, rating }) => id.startsWith(`${group.prefix}-`) && rating !== "n/a");
  const points = own.flatMap(({ rating }) => (typeof rating === "number" ? [rating * POINTS_PER_RATING] : []));
  const counts = { group, weight, rated: points.length, applicable: own.length };
  if (points.length < leastRatedSignals) {
    return { ...counts, reason: `${points.length} of ${own.length} signals rated; it takes ${leastRatedSignals}` };
  }
  const mean = (unverified: number) => (sum(points) + unverified * (own.length - points.length)) / own.length;
  return { ...counts, range: { low: mean(0), score: mean(50), high: mean(100) } };
}

function tallyFacets(group: Group, facets: Tally[], audience: Audience): Tally {
  const range = weightedMean(facets);
  return {
    group,
    weight: group.weight[audience],
    rated: sum(facets.map(({ rated }) => rated)),
    applicable: sum(facets.map(({ applicable }) => applicable)),
    range,
    reason: range ? undefined : "none of its facets is scored",
    facets,
  };
}

function capped(tally: Tally, { range: limit, group }: Tally): Tally {
  const own = tally.range;
  if (!own || !limit) return tally;
  const range = rangeOf((bound) => Math.min(own[bound], limit[bound]));
  return { ...tally, range, reason: range.score < own.score ? `capped at ${group.name}` : undefined };
}

/** The weight of an unscored part goes to the others in proportion. */
function weightedMean(tallies: Tally[]): Range | undefined {
  const parts = tallies.flatMap(({ range, weight }) => (range ? [{ range, weight }] : []));
  if (parts.length === 0) return undefined;
  const total = sum(parts.map(({ weight }) => weight));
  return rangeOf((bound) => sum(parts.map(({ range, weight }) => range[bound] * weight)) / total);
}

function rangeOf(value: (bound: keyof Range) => number): Range {
  return { score: value("score"), low: value("low"), high: value("high") };
}

function rounded(range: Range | undefined): Pick<Facet, keyof Range> {
  if (!range) return { score: null, low: null, high: null };
  return rangeOf((bound) => Math.round(range[bound] + ROUNDING_SLACK));
}

function shown({ group: { id, name }, weight, range, reason, rated, applicable }: Tally, scoring: Scoring): Facet {
  const points = rounded(range);
  const level = bandOf(points.score, scoring)?.grade ?? null;
  return { id, name, weight, ...points, level, ...(reason && { reason }), rated, applicable };
}

function bandOf(score: number | null, { grades, cap }: Scoring, isCapped = false) {
  if (score === null) return undefined;
  const best = isCapped ? grades.findIndex(({ grade }) => grade === cap.grade) : 0;
  return grades.slice(best).find(({ from }) => score >= from);
}

function capOf(findings: Stake[], { cap }: Scoring): string | null {
  const critical = findings.filter(
    ({ severity, confidence }) => severity === "critical" && confidence >= cap.confidence,
  );
  return critical.sort(byUrgency)[0]?.signal ?? null;
}

function adviceOn(facets: Facet[], { tradeOffs }: Scoring): Clux["advice"] {
  const scoreOf = (id: string) => facets.find((facet) => facet.id === id)?.score ?? Number.NaN;
  const tradeOff = tradeOffs.find(({ ahead, behind, by }) => scoreOf(ahead) - scoreOf(behind) >= by);
  return tradeOff ? { signal: tradeOff.signal, text: tradeOff.text } : null;
}

/** The order of fixes: by severity, then confidence. */
export function byUrgency(a: Stake, b: Stake): number {
  return bySeverity(a, b) || b.confidence - a.confidence || (a.signal < b.signal ? -1 : 1);
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
