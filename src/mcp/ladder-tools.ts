import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { diffSchema, type RungChange } from "../diff/schema.ts";
import { diffSides } from "../diff/sides.ts";
import type { ScanOptions } from "../options.ts";
import { allRungs, settingsInEffect, suddenRemovals } from "../report/reading.ts";
import { noticeSchema, type Report, removalSchema, rungSchema } from "../report/schema.ts";
import { explain } from "../rubric/explain.ts";
import type { Rubric } from "../rubric/schema.ts";
import { scan } from "../scan.ts";
import { scanSummarySchema, summarizeScan } from "./summary.ts";
import { answering, onlyInput, READS_REPOSITORY, targetInput } from "./tool.ts";

const LISTED = 50;

const detailSchema = z.object({
  rungs: z.array(rungSchema),
  removals: z.array(removalSchema),
  settings: z.array(z.string()),
  notices: z.array(noticeSchema),
});

const explanationSchema = z.object({
  id: z.string(),
  asks: z.string(),
  counts: z.array(z.string()),
  fixes: z.array(z.string()),
});

export function addLadderTools(server: McpServer, options: ScanOptions, rubric: Rubric): void {
  server.registerTool(
    "scan",
    {
      description: "Rate a repository from 0 to 4 on each ladder, with the next rung to fix. It runs none of its code.",
      inputSchema: z.strictObject({
        ...targetInput,
        only: onlyInput,
        detail: z.boolean().default(false).describe("Add every rung with its evidence. Long, so give `only` too."),
      }),
      outputSchema: scanSummarySchema.extend({ detail: detailSchema.optional() }),
      annotations: READS_REPOSITORY,
    },
    answering(async ({ target, ref, only, detail }) => {
      const report = await scan(target, { ...options, ref, only });
      return { ...summarizeScan(report), detail: detail ? detailOf(report) : undefined };
    }),
  );

  server.registerTool(
    "explain",
    {
      description: "Say what a rung or CLUX signal asks, what counts, and how to meet it.",
      inputSchema: z.strictObject({ id: z.string().describe("Such as automation.cli.3, automation or SEC-1.") }),
      outputSchema: z.object({ explanations: z.array(explanationSchema) }),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    answering(async ({ id }) => ({ explanations: explain(id, rubric) })),
  );

  server.registerTool(
    "diff",
    {
      description: "Show the levels and verdicts that changed between two revisions, saved reports or the work tree.",
      inputSchema: z.strictObject({
        target: targetInput.target,
        before: z.string().default("HEAD").describe("A revision of the target, or a saved report's path."),
        after: z.string().optional().describe("The same. Without it, the target as it is now."),
        only: onlyInput,
        detail: z.boolean().default(false).describe("Give all the evidence, not one line a rung."),
      }),
      outputSchema: diffSchema,
      annotations: READS_REPOSITORY,
    },
    answering(async ({ target, before, after, only, detail }) => {
      const diff = await diffSides(before, after, target, { ...options, only });
      return detail ? diff : { ...diff, rungs: diff.rungs.map(withOneLine) };
    }),
  );
}

function detailOf(report: Report): z.infer<typeof detailSchema> {
  return {
    rungs: allRungs(report),
    removals: suddenRemovals(report).slice(0, LISTED),
    settings: settingsInEffect(report).slice(0, LISTED),
    notices: report.notices.slice(0, LISTED),
  };
}

function withOneLine(rung: RungChange): RungChange {
  const lostEvidence = rung.lostEvidence.slice(0, 1);
  return { ...rung, lostEvidence, evidence: rung.evidence.slice(0, 1 - lostEvidence.length) };
}
