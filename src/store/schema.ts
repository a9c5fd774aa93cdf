import { z } from "zod";
import { diffSchema } from "../diff/schema.ts";

export const STORE_VERSION = 1;

const levelSchema = z.int().nullable();

// Loose, so that a field from a later release survives being rewritten by this one.
const entrySchema = z.looseObject({
  takenAt: z.iso.datetime(),
  /** The report's file, under the project's `reports` folder. */
  report: z.string().regex(/^[\da-f]{16}\.json$/),
  commit: z.string().nullable(),
  rubric: z.object({ version: z.string(), hash: z.string() }),
  /** By ladder; null where it doesn't apply. */
  levels: z.record(z.string(), levelSchema),
  /** Against the entry before, as judged when this one was taken. Empty across major rubric versions. */
  changes: z.array(diffSchema.shape.rungs.element.pick({ id: true, before: true, after: true, reason: true })),
});

export const projectSchema = z.looseObject({
  storeVersion: z.literal(STORE_VERSION),
  name: z.string(),
  /** Without credentials. */
  url: z.string(),
  /** Of the commit, tags, rubric, scanner and options of the last scan. */
  fingerprint: z.string(),
  /** Oldest first. */
  history: z.array(entrySchema).min(1),
});

export type StoredProject = z.infer<typeof projectSchema>;
export type HistoryEntry = z.infer<typeof entrySchema>;
