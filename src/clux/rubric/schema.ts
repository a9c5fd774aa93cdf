// The form of the files in `ladders/clux/`, and of a user's rules and prices. Import with `import type` except to validate.
import { z } from "zod";
import { audienceSchema, gradeSchema, severitySchema } from "../schema.ts";

const share = z.number().min(0).max(1);
const rating = z.int().min(0).max(4);
const conditionSchema = z.enum([
  "severalCommands",
  "mutates",
  "usesCredentials",
  "usesNetwork",
  "runsCommands",
  "writesFiles",
  "canPrompt",
  "printsData",
]);

const signalSchema = z.strictObject({
  id: z.string().regex(/^[A-Z]{3}-\d$/),
  asks: z.string(),
  ratedBy: z.array(z.enum(["scanner", "transcript", "reviewer"])).min(1),
  seenIn: z.enum(["any", "error"]).optional(),
  notApplicable: z
    .strictObject({ audience: audienceSchema.optional(), without: conditionSchema.optional() })
    .optional(),
  severityFloor: z.strictObject({ upToRating: rating, severity: severitySchema }).optional(),
});
export const signalsSchema = z.array(signalSchema);

const thresholdSchema = z.strictObject({
  counts: z.string(),
  /** The least share of sound sites for a 4, 3, 2 and 1. */
  share: z.tuple([share, share, share, share]).optional(),
  /** The worst kind first. */
  problems: z.record(
    z.string(),
    z.strictObject({
      says: z.string(),
      /** The highest rating once one such site is found. */
      atMost: rating.optional(),
      severity: severitySchema,
      confidence: z.int().min(0).max(100),
      fix: z.string(),
      /** The signal that rates the root cause, when this is a separate cost of it. */
      cause: z.string().optional(),
    }),
  ),
});
export const thresholdsSchema = z.record(z.string(), thresholdSchema);

const groupSchema = z.strictObject({
  id: z.string(),
  name: z.string(),
  prefix: z.string().optional(),
  weight: z.strictObject({ human: share, agent: share }),
});

export const scoringSchema = z.strictObject({
  dimensions: z.array(groupSchema.extend({ facets: z.array(groupSchema).optional(), cappedAt: z.string().optional() })),
  leastRatedSignals: z.int().min(1),
  provisionalBelow: z.strictObject({ coverage: share, weight: share }),
  grades: z.array(z.strictObject({ grade: gradeSchema, from: z.int(), name: z.string() })),
  cap: z.strictObject({ confidence: z.int(), grade: gradeSchema }),
  tradeOffs: z.array(
    z.strictObject({ ahead: z.string(), behind: z.string(), by: z.int(), signal: z.string(), text: z.string() }),
  ),
  consistency: z.array(z.string()),
  largeOutput: z.int(),
  without: z.record(conditionSchema, z.string()),
});

export const pricesSchema = z.strictObject({
  date: z.iso.date("expected a date such as 2026-01-31"),
  source: z.string().min(1),
  default: z.string().optional(),
  models: z.record(z.string(), z.number().min(0)),
});

const optionName = z.string().regex(/^-\S+$/, "expected an option with its dashes, such as --json");
const pattern = z.string().refine(isPattern, "not a valid regular expression");
const factId = z.string().min(1, "expected a fact's id, such as cli.failure-status");
const checks = {
  require: optionName,
  forbid: optionName,
  reserve: z.strictObject({ short: optionName, for: z.array(optionName).min(1) }),
  commandNames: pattern,
  optionNames: pattern,
  shortNames: pattern,
  usageLines: pattern,
  needs: factId,
  never: factId,
};

const ruleSchema = z
  .strictObject(checks)
  .partial()
  .extend({
    id: z.string().min(1),
    asks: z.string().optional(),
    /** Globs over a command's words, such as `* list`. */
    commands: z.union([z.string().min(1), z.array(z.string().min(1)).min(1)]).optional(),
  })
  .refine(
    (rule) => Object.keys(checks).filter((check) => check in rule).length === 1,
    `a rule takes exactly one of ${Object.keys(checks).join(", ")}`,
  );

export const ruleSetSchema = z.strictObject({
  name: z.string().optional(),
  extends: z.literal("unix").optional(),
  rules: z.array(ruleSchema).superRefine((rules, context) => {
    const index = rules.findIndex(({ id }, at) => rules.findIndex((other) => other.id === id) < at);
    if (index >= 0) context.addIssue({ code: "custom", path: [index, "id"], message: "another rule has this id" });
  }),
});

function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

export type Signal = z.infer<typeof signalSchema>;
export type Threshold = z.infer<typeof thresholdSchema>;
export type Scoring = z.infer<typeof scoringSchema>;
export type Group = z.infer<typeof groupSchema>;
export type Prices = z.infer<typeof pricesSchema>;
export type Rule = z.infer<typeof ruleSchema>;
export type RuleSet = z.infer<typeof ruleSetSchema>;

export interface CluxRubric {
  signals: Signal[];
  scoring: Scoring;
  thresholds: Record<string, Threshold>;
  transcriptThresholds: Record<string, Threshold>;
  unix: RuleSet;
  prices: Prices;
}
