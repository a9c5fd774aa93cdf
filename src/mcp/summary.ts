// What an agent is told unless it asks for more. The clipping keeps a scan's summary under 1,500 tokens.
import { z } from "zod";
import type { Clux } from "../clux/schema.ts";
import { nextRung, placeOf, settingsInEffect, suddenRemovals } from "../report/reading.ts";
import type { Evidence, LadderResult, Report } from "../report/schema.ts";
import { excerptOf } from "../safety/text.ts";

const SENTENCE_LENGTH = 200;
const NAME_LENGTH = 80;
const BRIEF_FINDINGS = 2;

const ladderSummarySchema = z.object({
  id: z.string(),
  level: z.int().nullable().describe("0 to 4; null when the ladder doesn't apply."),
  ceiling: z.int().optional().describe("The level if unknown rungs were met, when that is higher."),
  next: z.string().optional().describe("The first rung that is not met."),
  fix: z.string().optional().describe("What would meet or settle that rung."),
  why: z.string().optional().describe("Why nothing can be done."),
  at: z.string().optional(),
});

export const reviewSummarySchema = z.object({
  program: z.string(),
  grade: z.string().nullable(),
  score: z.int().nullable(),
  low: z.int().nullable(),
  high: z.int().nullable(),
  provisional: z.boolean(),
  findingCount: z.int(),
  findings: z.array(z.object({ signal: z.string(), severity: z.string(), fix: z.string(), at: z.string().optional() })),
});

export const scanSummarySchema = z.object({
  repository: z.string(),
  commit: z.string().nullable(),
  surfaces: z.array(z.string()),
  ladders: z.array(ladderSummarySchema),
  clux: reviewSummarySchema.optional().describe("The main command's review, with its worst findings."),
  counts: z
    .object({ removals: z.int(), settings: z.int(), notices: z.int() })
    .describe("Undeprecated removals about to ship, settings in effect, and notices. `detail` lists them."),
});

export function summarizeScan(report: Report): z.infer<typeof scanSummarySchema> {
  const [review] = report.clux;
  return {
    repository: excerptOf(report.repository.name, NAME_LENGTH),
    commit: report.repository.commit,
    surfaces: report.surfaces.map(({ kind }) => kind),
    ladders: report.ladders.map(summarizeLadder),
    clux: review && summarizeReview(review, BRIEF_FINDINGS),
    counts: {
      removals: suddenRemovals(report).length,
      settings: settingsInEffect(report).length,
      notices: report.notices.length,
    },
  };
}

function summarizeLadder(ladder: LadderResult): z.infer<typeof ladderSummarySchema> {
  const { id, level, ceiling } = ladder;
  const rung = nextRung(ladder);
  const why = rung?.reason ?? ladder.reason;
  return {
    id,
    level,
    ceiling: ceiling === null || ceiling === level ? undefined : ceiling,
    next: rung?.id,
    ...(rung?.fix ? { fix: excerptOf(rung.fix, SENTENCE_LENGTH) } : { why: why && excerptOf(why, SENTENCE_LENGTH) }),
    at: firstPlace(rung?.evidence ?? []),
  };
}

export function summarizeReview(review: Clux, mostFindings: number): z.infer<typeof reviewSummarySchema> {
  const { program, grade, score, low, high, provisional, findings } = review;
  return {
    program: excerptOf(program, NAME_LENGTH),
    grade,
    score,
    low,
    high,
    provisional,
    findingCount: findings.length,
    findings: findings.slice(0, mostFindings).map(({ signal, severity, fix, evidence }) => ({
      signal,
      severity,
      fix: excerptOf(fix, SENTENCE_LENGTH),
      at: firstPlace(evidence),
    })),
  };
}

/** A clipped path would mislead, so a long one is left for `detail`. */
function firstPlace([first]: Evidence[]): string | undefined {
  const place = first && placeOf(first);
  return place && place.length <= NAME_LENGTH ? place : undefined;
}
