// The form of the files in `ladders/`, and of a plugin's ladders. Import with `import type` except to validate.
import { z } from "zod";
import type { CluxRubric } from "../clux/rubric/schema.ts";

export type Need =
  string | { all: Need[] } | { any: Need[] } | { none: string } | { fact: string; atLeast?: number; atMost?: number };

const needSchema: z.ZodType<Need> = z.lazy(() =>
  z.union([
    z.string(),
    z.strictObject({ all: z.array(needSchema).min(2) }),
    z.strictObject({ any: z.array(needSchema).min(2) }),
    z.strictObject({ none: z.string() }),
    z.strictObject({ fact: z.string(), atLeast: z.number().optional(), atMost: z.number().optional() }),
  ]),
);

const rungSchema = z.strictObject({ asks: z.string(), needs: needSchema });
const realSurface = z.enum(["service", "cli", "library", "desktop"]);

const climbSchema = z.strictObject({
  surface: z.enum([...realSurface.options, "all"]),
  /** It applies only with this trait. */
  trait: z.enum(["longRunning", "ownsData", "usesCredentials"]).optional(),
  /** It applies only with one of these surfaces. */
  withAny: z.array(realSurface).optional(),
  rungs: z.array(rungSchema).length(4),
});

export const ladderSchema = z.strictObject({
  id: z.string().regex(/^[a-z][a-z\d-]*$/),
  question: z.string(),
  /** The reason shown when no climb applies. Without it the ladder always applies, at level 0 if need be. */
  notApplicable: z.string().optional(),
  climbs: z.array(climbSchema).min(1),
});

export const wordingSchema = z.record(
  z.string(),
  z.strictObject({
    /** Clauses that read well after "but" and "and". For a measure, `present` is the side that passes. */
    present: z.string(),
    absent: z.string(),
    /** What counts and what doesn't. */
    counts: z.string(),
    /** What to do when this fact stands in the way, for any language or by language. */
    fix: z.union([z.string(), z.object({ default: z.string() }).catchall(z.string())]),
  }),
);

export type Ladder = z.infer<typeof ladderSchema>;
export type ClimbRule = z.infer<typeof climbSchema>;
export type Wording = z.infer<typeof wordingSchema>;

export interface Rubric {
  version: string;
  hash: string;
  ladders: Ladder[];
  facts: Wording;
  clux: CluxRubric;
}
