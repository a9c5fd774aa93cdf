// Import it with `import type` except to validate: zod is slow to load.
import { z } from "zod";
import { evidenceSchema } from "../report/evidence.ts";

const sideSchema = z.object({ name: z.string(), commit: z.string().nullable() });
const verdictSchema = z.enum(["met", "unmet", "unknown"]).nullable().describe("Null when the report lacks the rung.");
const levelSchema = z.int().nullable().describe("Null when the ladder doesn't apply.");
const namesSchema = z.object({ added: z.array(z.string()), removed: z.array(z.string()) });
const gradeSchema = z.object({ grade: z.string().nullable(), score: z.number().nullable() });

const rungChangeSchema = z.object({
  id: z.string(),
  change: z
    .enum(["regressed", "vanished", "unknown", "improved", "settled"])
    .describe("From met to unmet, or to absent; to unknown; to met; from unknown to unmet."),
  before: verdictSchema,
  after: verdictSchema,
  reason: z.string(),
  fix: z.string().nullable(),
  lostEvidence: z.array(evidenceSchema).describe("What met the rung before, and is no longer cited."),
  evidence: z.array(evidenceSchema),
});

export const diffSchema = z
  .object({
    schemaVersion: z.literal(1),
    before: sideSchema,
    after: sideSchema,
    rubricChanged: z.boolean().describe("When true, a changed verdict may not come from the project."),
    scannerChanged: z.boolean(),
    levels: z.array(z.object({ ladder: z.string(), before: levelSchema, after: levelSchema })),
    rungs: z.array(rungChangeSchema),
    clux: z.array(z.object({ program: z.string(), before: gradeSchema, after: gradeSchema })),
    surfaces: namesSchema,
    settings: namesSchema,
    notCompared: z.array(z.string()).describe("Ladders that only one of the reports judged."),
  })
  .meta({ title: "ladderscan diff" });

export type ReportDiff = z.infer<typeof diffSchema>;
export type RungChange = z.infer<typeof rungChangeSchema>;
