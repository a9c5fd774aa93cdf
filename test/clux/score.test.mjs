import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scoreRatings } from "../../src/clux/score.ts";

const { signals, scoring, thresholds, transcriptThresholds } = JSON.parse(
  readFileSync("dist/rubric.json", "utf8"),
).clux;

/** Ratings by prefix, in the table's order. The rest are unverified. */
function score(byPrefix, { audience = "human", findings = [] } = {}) {
  const ratings = signals.map(({ id }) => ({ id, rating: byPrefix[id.slice(0, 3)]?.[id.at(-1) - 1] ?? "unverified" }));
  const scores = scoreRatings(ratings, findings, audience, scoring);
  return { ...scores, of: (id) => scores.dimensions.find((dimension) => dimension.id === id) };
}
const all = (rating) => Object.fromEntries(signals.map(({ id }) => [id.slice(0, 3), Array(9).fill(rating)]));

test("a dimension with one of six signals rated is not scored", () => {
  expect(score({ ACC: [4] }).of("accessibility")).toMatchObject({
    score: null,
    reason: "1 of 6 signals rated; it takes 2",
  });
  expect(score({ ACC: [4] })).toMatchObject({ grade: null, score: null, provisional: true });
});

test("two rated 4 and four unverified score 67, from 33 to 100", () => {
  expect(score({ ACC: [4, 4] }).of("accessibility")).toMatchObject({ score: 67, low: 33, high: 100, level: "C" });
});

test("Ease of Use 54 and Accessibility 80 alone give 58", () => {
  const result = score({ LRN: [2, 2, 2, 2, 2, 3, "n/a", "n/a"], ACC: [4, 3, 3, 3, 3, "n/a"] });
  expect([result.of("ease-of-use").score, result.of("accessibility").score]).toEqual([54, 80]);
  expect(result).toMatchObject({ score: 58, grade: "C", scoredDimensions: 2 });
});

test("Pleasantness is capped at Ease of Use in all three numbers", () => {
  const result = score({ LRN: [1, 1], PLS: Array(7).fill(4) });
  const { low, high, score: middle } = result.of("ease-of-use");
  expect(result.of("pleasantness")).toMatchObject({ low, score: middle, high, reason: "capped at Ease of Use" });
});

test("a critical finding caps the grade from confidence 70, and leaves the score", () => {
  const withFinding = (confidence, ratings = all(4)) =>
    score(ratings, { findings: [{ signal: "SEC-4", severity: "critical", confidence }] });
  expect(withFinding(70)).toMatchObject({ grade: "D", score: 100, cappedBy: "SEC-4" });
  expect(withFinding(69)).toMatchObject({ grade: "A", cappedBy: null });
  expect(withFinding(90, all(0)).grade).toBe("F");
});

test("the result is provisional under half the coverage or half the weight", () => {
  const full = all(3);
  expect(score(full)).toMatchObject({ provisional: false, coverage: 1 });
  expect(score({ LRN: full.LRN, EFF: full.EFF }).provisional).toBe(true);
  expect(score({ ...full, LRN: [], EFF: [], ERR: [3] })).toMatchObject({ coverage: 0.59, provisional: false });
  expect(score({ ...full, LRN: [3], EFF: [3], ERR: [3], ACC: [3] })).toMatchObject({
    coverage: 0.53,
    provisional: true,
  });
});

test("a gap of 25 between learning and efficiency brings advice", () => {
  const advice = (learning, efficiency) =>
    score({ LRN: Array(8).fill(learning), EFF: Array(7).fill(efficiency) }).advice?.signal;
  expect([advice(3, 2), advice(2, 3), advice(3, 3)]).toEqual(["EFF-3", "LRN-8", undefined]);
});

test("Accessibility has no weight for agents", () => {
  expect(score({ ...all(4), ACC: [0, 0] }, { audience: "agent" })).toMatchObject({ score: 100, scoredDimensions: 4 });
});

test("the weights add up, and every signal that the scanner or a transcript rates has thresholds", () => {
  for (const audience of ["human", "agent"]) {
    for (const groups of [scoring.dimensions, scoring.dimensions[0].facets]) {
      expect(groups.reduce((sum, { weight }) => sum + weight[audience], 0)).toBeCloseTo(1);
    }
  }
  const ratedBy = (source) =>
    signals
      .filter((signal) => signal.ratedBy.includes(source))
      .map(({ id }) => id)
      .sort();
  expect(Object.keys(thresholds).sort()).toEqual(ratedBy("scanner"));
  expect(Object.keys(transcriptThresholds).sort()).toEqual(ratedBy("transcript"));
});

const anyRating = fc.constantFrom(0, 1, 2, 3, 4, "unverified", "n/a");
const anyRatings = fc.tuple(...signals.map(({ id }) => anyRating.map((rating) => ({ id, rating }))));
const anyAudience = fc.constantFrom("human", "agent");
const anyFindings = fc.uniqueArray(
  fc.record({
    signal: fc.constantFrom(...signals.map(({ id }) => id)),
    severity: fc.constantFrom("critical", "low"),
    confidence: fc.constantFrom(60, 70, 90),
  }),
  { selector: ({ signal }) => signal },
);

test("low ≤ score ≤ high, everywhere", () => {
  const property = fc.property(anyRatings, anyAudience, (ratings, audience) => {
    const result = scoreRatings(ratings, [], audience, scoring);
    for (const part of [result, ...result.dimensions, ...result.dimensions[0].facets]) {
      expect(0 <= part.low && part.low <= part.score && part.score <= part.high && part.high <= 100).toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("the order of ratings and findings doesn't matter", () => {
  const shuffled = (list) => fc.shuffledSubarray(list, { minLength: list.length });
  const inputs = fc
    .tuple(anyRatings, anyFindings)
    .chain(([ratings, findings]) =>
      fc.tuple(fc.constant([ratings, findings]), fc.tuple(shuffled(ratings), shuffled(findings))),
    );
  const property = fc.property(inputs, anyAudience, ([first, second], audience) => {
    expect(scoreRatings(...second, audience, scoring)).toEqual(scoreRatings(...first, audience, scoring));
  });
  fc.assert(property, { seed: 2, numRuns: 100 });
});
