// A report's `gate` entry. Import it with `import type` except to validate: zod is slow to load.
import { z } from "zod";
import { evidenceSchema } from "../report/evidence.ts";

const checkSchema = z.object({
  gate: z.enum(["fail-under", "baseline", "removal"]),
  outcome: z.enum(["passed", "failed", "undecided", "warning", "waived"]),
  subject: z.string().describe("The rung, ladder or removed item."),
  message: z.string(),
  fix: z.string().nullable(),
  evidence: z.array(evidenceSchema),
  lostEvidence: z.array(evidenceSchema).optional().describe("What met the rung in the baseline."),
});

export const gateSchema = z.object({
  outcome: z.enum(["passed", "failed", "undecided"]),
  checks: z.array(checkSchema),
});

export type Gate = z.infer<typeof gateSchema>;
export type GateCheck = z.infer<typeof checkSchema>;
