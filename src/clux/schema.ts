// A report's `clux` entry. Import it with `import type` except to validate: zod is slow to load.
import { z } from "zod";
import { evidenceSchema } from "../report/evidence.ts";
import { SEVERITIES } from "./severity.ts";

export const severitySchema = z.enum(SEVERITIES);
export const gradeSchema = z.enum(["A", "B", "C", "D", "F"]);
export const audienceSchema = z.enum(["human", "agent"]);
const pointsSchema = z.int().min(0).max(100).nullable();
const basisSchema = z.enum(["scanner", "transcript", "reviewer", "knowledge"]);

const citationSchema = evidenceSchema.extend({
  transcript: z.literal(true).optional().describe("The path names a transcript, not a file of the repository."),
  note: z.string().optional().describe("What is wrong at this site."),
  before: z.string().optional(),
  after: z.string().optional(),
});

const signalSchema = z.object({
  id: z.string(),
  rating: z.union([z.int().min(0).max(4), z.literal("unverified"), z.literal("n/a")]),
  basis: basisSchema.nullable().describe("Null when it is not rated."),
  reason: z.string(),
  evidence: z.array(citationSchema),
});

const findingSchema = z.object({
  signal: z.string(),
  severity: severitySchema,
  confidence: z.number().min(0).max(100),
  basis: basisSchema,
  summary: z.string(),
  evidence: z.array(citationSchema).describe("The sites, each with its text before and after where the fix is local."),
  omittedSites: z.int().optional(),
  fix: z.string(),
  cause: z.string().optional().describe("The signal under which the root cause is rated."),
});

const facetSchema = z.object({
  id: z.string(),
  name: z.string(),
  weight: z.number(),
  score: pointsSchema,
  low: pointsSchema,
  high: pointsSchema,
  level: gradeSchema.nullable(),
  reason: z.string().optional().describe("Why it is not scored, or what lowered it."),
  rated: z.int(),
  applicable: z.int(),
});

const dimensionSchema = facetSchema.extend({ facets: z.array(facetSchema).optional() });

const runSchema = z.object({
  id: z.string().describe("The transcript's name and the line where the run starts."),
  command: z.string().nullable(),
  kind: z.enum(["help", "error", "output", "silent", "unclassified"]),
  inferred: z.boolean(),
  tokens: z.int(),
  truncated: z.boolean(),
});

const measureSchema = z.object({
  id: z.enum(["help", "typical-call", "largest-call", "errors", "structured", "layout"]),
  name: z.string(),
  value: z.number().nullable().describe("Tokens; a ratio for `structured` and `layout`. Null when not measured."),
  atLeast: z.boolean().describe("It rests on a truncated run, so the true value may be higher."),
  shown: z.string().describe("The value in words."),
  rule: z.string(),
  runs: z.array(z.string()),
  settledBy: z.string().optional().describe("The run that would measure it."),
});

const footprintSchema = z.object({
  encoding: z.literal("o200k_base"),
  summary: z.string(),
  runs: z.array(runSchema),
  measures: z.array(measureSchema),
  boundedOutput: z.enum(["small", "limiter-seen", "limiter-declared", "no-limiter"]).nullable(),
  cost: z
    .object({
      model: z.string(),
      usdPerMillionTokens: z.number(),
      date: z.string(),
      source: z.string(),
      typicalCallUsd: z.number(),
      hundredCallsUsd: z.number().describe("An illustration: the help once, then 100 typical calls and no errors."),
      atLeast: z.boolean(),
    })
    .nullable(),
  noCostReason: z.string().optional(),
  opportunities: z.array(z.object({ run: z.string(), step: z.string() })),
});

const ruleResultSchema = z.object({
  id: z.string(),
  asks: z.string(),
  result: z.enum(["pass", "violation", "n/a", "unverified"]),
  reason: z.string(),
  evidence: z.array(citationSchema),
  fix: z.string().optional(),
  hurts: z.array(z.string()).optional().describe("The signals that the fix would lower."),
});

export const cluxSchema = z.object({
  program: z.string(),
  audience: audienceSchema,
  grade: gradeSchema.nullable().describe("Null, like the score, when no dimension is scored."),
  gradeName: z.string().nullable(),
  score: pointsSchema,
  low: pointsSchema,
  high: pointsSchema,
  coverage: z.number().min(0).max(1),
  provisional: z.boolean(),
  cappedBy: z.string().nullable().describe("The signal of the critical finding that caps the grade."),
  scoredDimensions: z.int(),
  dimensions: z.array(dimensionSchema),
  signals: z.array(signalSchema),
  findings: z.array(findingSchema).describe("The most severe first."),
  advice: z.object({ signal: z.string(), text: z.string() }).nullable(),
  refused: z.array(z.object({ id: z.string(), reason: z.string() })).optional(),
  footprint: footprintSchema.optional(),
  rules: z.object({ set: z.string(), results: z.array(ruleResultSchema) }).optional(),
});

export type Clux = z.infer<typeof cluxSchema>;
export type Audience = z.infer<typeof audienceSchema>;
export type Severity = z.infer<typeof severitySchema>;
export type Citation = z.infer<typeof citationSchema>;
export type SignalResult = z.infer<typeof signalSchema>;
export type Finding = z.infer<typeof findingSchema>;
export type Facet = z.infer<typeof facetSchema>;
export type Footprint = z.infer<typeof footprintSchema>;
export type Measure = z.infer<typeof measureSchema>;
export type RuleResult = z.infer<typeof ruleResultSchema>;
