import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { review, reviewEvidence } from "../clux/index.ts";
import { answerSchema } from "../clux/rating/answers.ts";
import { type Clux, cluxSchema } from "../clux/schema.ts";
import type { ScanOptions } from "../options.ts";
import { reviewSummarySchema, summarizeReview } from "./summary.ts";
import { answering, READS_REPOSITORY, targetInput } from "./tool.ts";

const DEFAULT_BUDGET = 8_000;
const LISTED_FINDINGS = 10;

const reviewInput = {
  ...targetInput,
  program: z.string().optional().describe("The command to review, when the repository ships several."),
  audience: z.enum(["agent", "human"]).default("agent"),
  transcripts: z
    .array(z.object({ name: z.string(), text: z.string() }))
    .optional()
    .describe("Terminal sessions of the command, in which each run starts at a `$ ` prompt."),
};

const bundleSchema = z.looseObject({
  program: z.string(),
  instructions: z.array(z.string()),
  omitted: z.array(z.string()).describe("What was left out to fit the budget."),
  openSignals: z.array(z.object({ id: z.string(), asks: z.string(), basis: z.string() })),
  ratings: z.array(z.looseObject({ id: z.string() })).describe("What the scanner has rated."),
  commands: z.array(z.looseObject({ command: z.string() })),
});

export function addReviewTools(server: McpServer, options: ScanOptions): void {
  server.registerTool(
    "review_evidence",
    {
      description:
        "Get the evidence for rating the CLUX usability signals of a command that source alone can't settle.",
      inputSchema: z.strictObject({
        ...reviewInput,
        budget: z.int().min(1).default(DEFAULT_BUDGET).describe("The most tokens that the answer may take."),
      }),
      outputSchema: bundleSchema,
      annotations: READS_REPOSITORY,
    },
    answering(({ target, ...asked }) => reviewEvidence(target, { ...options, ...asked, format: "json" })),
  );

  server.registerTool(
    "submit_ratings",
    {
      description:
        "Check ratings of the open signals against the repository, and get the CLUX grade. Nothing is stored, so send all of them each time.",
      inputSchema: z.strictObject({
        ...reviewInput,
        ratings: z.array(answerSchema),
        commit: z.string().nullish().describe("From the evidence's answerForm; another commit is refused."),
        rubric: z.string().optional().describe("From the evidence's answerForm."),
        detail: z.boolean().default(false).describe("Add the whole review: each dimension, signal and site."),
      }),
      outputSchema: reviewSummarySchema.extend({
        coverage: cluxSchema.shape.coverage,
        refused: cluxSchema.shape.refused,
        detail: cluxSchema.optional(),
      }),
      annotations: READS_REPOSITORY,
    },
    answering(async ({ target, ratings, commit, rubric, detail, ...asked }) => {
      const result = await review(target, { ...options, ...asked, ratings: { commit, rubric, ratings } });
      // With ratings, a review is of exactly one program.
      const clux = result.clux[0] as Clux;
      const { coverage, refused } = clux;
      return { ...summarizeReview(clux, LISTED_FINDINGS), coverage, refused, detail: detail ? clux : undefined };
    }),
  );
}
