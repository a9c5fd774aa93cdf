import { z } from "zod";
import { describeIssue, ScanError } from "../../errors.ts";
import { severitySchema } from "../schema.ts";

const SHORTEST_COMMIT = 7;

/** The file around the answers. A fault here stops the review, while a fault in one answer refuses only that one. */
export const ratingsFileSchema = z.object({
  commit: z.string().nullish(),
  rubric: z.union([z.string(), z.object({ version: z.string() })]).nullish(),
  program: z.string().optional(),
  ratings: z.array(z.looseObject({ id: z.string() })),
});

// Models write null for what they leave out, and at times a number as text.
const optionalText = z
  .string()
  .nullish()
  .transform((text) => text ?? undefined);
const asNumber = (value: unknown) => (typeof value === "string" && /^\d{1,3}$/.test(value) ? Number(value) : value);

export const answerSchema = z.object({
  id: z.string(),
  rating: z.preprocess(
    asNumber,
    z.union([z.int().min(0).max(4), z.literal("unverified"), z.literal("n/a")], "expected a whole number, 0 to 4"),
  ),
  basis: z.object({ quote: optionalText, at: optionalText, knowledge: optionalText }).nullish(),
  reason: optionalText,
  finding: z
    .object({
      severity: severitySchema,
      confidence: z.preprocess(asNumber, z.number().min(0).max(100)),
      fix: z.string().trim().min(1),
      summary: optionalText,
      before: optionalText,
      after: optionalText,
      cause: optionalText,
    })
    .nullish(),
});

export type RatingsFile = z.infer<typeof ratingsFileSchema>;
export type Answer = z.infer<typeof answerSchema>;

/** Validates a ratings file's value, and that it was written for this commit and this rubric. */
export function checkRatingsFile(value: unknown, commit: string | null, rubricVersion: string): RatingsFile {
  const result = ratingsFileSchema.safeParse(value);
  if (!result.success) throw misuse(`are not valid: ${result.error.issues.slice(0, 1).map(describeIssue)}`);
  const file = result.data;
  if (file.commit && !(file.commit.length >= SHORTEST_COMMIT && commit?.startsWith(file.commit.toLowerCase()))) {
    const remedy = commit ? `this is ${commit.slice(0, 12)}; review that commit with --ref` : "this folder has none";
    throw misuse(`are for commit ${file.commit.slice(0, 12)}, but ${remedy}`);
  }
  const version = typeof file.rubric === "string" ? file.rubric : file.rubric?.version;
  if (version && majorOf(version) !== majorOf(rubricVersion)) {
    throw misuse(
      `are for rubric ${version}, which can't be compared with ${rubricVersion}; rate again from --evidence`,
    );
  }
  return file;
}

const majorOf = (version: string) => version.split(".")[0];
const misuse = (problem: string) => new ScanError("misuse", `the ratings ${problem}`);
