// The form of the settings file. Import it with `import type` except to validate: zod is slow to load.
import { z } from "zod";
import { surfaceKindSchema } from "../report/surface-kind.ts";

const MOST_GLOBS = 200;
const MOST_WILDCARDS = 2;
const ANY_FOLDERS = /(?<=^|\/)\*\*\//g;
const GLOBSTAR = /(?<=^|\/)\*\*(?=\/|$)/g;
const countOf = (glob: string, wildcard: RegExp) => glob.match(wildcard)?.length ?? 0;

// Globs become regular expressions, which groups or many wildcards would let backtrack without end.
const globSchema = z
  .string()
  .max(200)
  .regex(/^[^()[\]{}|!"\\]*$/, "a glob knows only *, ** and ?; give each alternative its own entry")
  .regex(/[^./\s]/, "a glob must name something inside the repository")
  .refine((glob) => countOf(glob, ANY_FOLDERS) <= MOST_WILDCARDS, `a glob may have at most ${MOST_WILDCARDS} of **/`)
  .refine(
    (glob) => countOf(glob.replace(GLOBSTAR, ""), /\*/g) <= MOST_WILDCARDS,
    `a glob may have at most ${MOST_WILDCARDS} of *`,
  )
  .overwrite((glob) => glob.replace(/^\.?\/|\/$/g, ""));

const globsSchema = z.array(globSchema).max(MOST_GLOBS);

const NEEDS_REASON = "a waiver needs a reason";
const waiverSchema = z
  .strictObject({
    rung: z.string().max(200).optional().describe("A rung's id, such as automation.cli.3."),
    removal: z.string().max(500).optional().describe("A removed item, as the gate on removals names it."),
    reason: z.string(NEEDS_REASON).trim().min(1, NEEDS_REASON),
  })
  .refine(({ rung, removal }) => !rung !== !removal, "a waiver names either a rung or a removal")
  .meta({ oneOf: [{ required: ["rung"] }, { required: ["removal"] }] });

export const settingsSchema = z
  .strictObject({
    $schema: z.string().optional(),
    ignore: globsSchema.optional().describe("Paths that the scan doesn't see."),
    roles: z
      .partialRecord(z.enum(["product", "test", "docs", "example", "script", "vendored", "generated"]), globsSchema)
      .optional()
      .describe("Paths by the role that they really have."),
    surfaces: z
      .partialRecord(surfaceKindSchema, z.boolean())
      .optional()
      .describe("True adds a surface that was missed, and false drops one that was found."),
    waivers: z.array(waiverSchema).max(1_000).optional().describe("Each quiets the gates, and changes no verdict."),
  })
  .meta({ title: "ladderscan settings" });

export type Settings = z.infer<typeof settingsSchema>;
