import { z } from "zod";

export const evidenceSchema = z.object({
  path: z.string(),
  line: z.int().min(1),
  excerpt: z.string(),
  ref: z.string().optional().describe("The tag at which the line stands, when not in the scanned revision."),
});
