// The one definition of the report. Import it with `import type` except to validate: zod is slow to load.
import { z } from "zod";
import { cluxSchema } from "../clux/schema.ts";
import { gateSchema } from "../gate/schema.ts";
import { evidenceSchema } from "./evidence.ts";
import { surfaceKindSchema } from "./surface-kind.ts";

const levelSchema = z.int().min(0).max(4);

export const rungSchema = z.object({
  id: z.string(),
  verdict: z.enum(["met", "unmet", "unknown"]),
  reason: z.string(),
  fix: z.string().nullable().describe("What would meet or settle the rung; null when it is met."),
  fixAt: evidenceSchema.optional().describe("The line that stands in the way, where there is one."),
  evidence: z.array(evidenceSchema),
});

const climbSchema = z.object({
  surface: z.string(),
  level: levelSchema,
  ceiling: levelSchema.describe("The level if every unknown rung were met."),
  rungs: z.array(rungSchema),
});

const ladderSchema = z.object({
  id: z.string(),
  applicable: z.boolean(),
  reason: z.string().optional().describe("Why the ladder doesn't apply, or has no surface to judge."),
  primary: z.string().nullable(),
  level: levelSchema.nullable(),
  ceiling: levelSchema.nullable(),
  next: z.string().nullable().describe("The primary surface's first rung that is not met."),
  surfaces: z.array(climbSchema),
});

const optionSchema = z.object({
  long: z.string().nullable(),
  short: z.string().nullable(),
  hidden: z.boolean(),
  deprecated: z.boolean().optional(),
  help: z.string().optional(),
  type: z.string().optional(),
  choices: z.array(z.string()).optional(),
  default: z.string().optional(),
  env: z.string().optional(),
  aliasOf: z.string().optional(),
  inherited: z.boolean().optional().describe("Subcommands accept it too."),
  at: evidenceSchema.optional(),
});

const behaviourSchema = z.array(evidenceSchema).optional();

const commandSchema = z.object({
  path: z.array(z.string()),
  aliases: z.array(z.string()).optional(),
  hidden: z.boolean(),
  deprecated: z.boolean().optional(),
  complete: z.boolean().describe("False when some options or subcommands could not be resolved."),
  help: z.string().optional(),
  examples: z.array(z.string()).optional(),
  at: evidenceSchema.optional(),
  options: z.array(optionSchema),
  behaviour: z
    .object({
      prompts: behaviourSchema,
      promptGuards: behaviourSchema,
      mutates: behaviourSchema,
      destructive: behaviourSchema,
      printsData: behaviourSchema,
      takesSecret: behaviourSchema,
    })
    .optional(),
});

export const removalSchema = z.object({
  kind: z.enum(["operation", "command", "option", "export"]),
  item: z.string(),
  lastRelease: z.string(),
  droppedIn: z.string().nullable().describe("Null when the removal is not released yet."),
  deprecated: z.boolean(),
  evidence: z.array(evidenceSchema),
});

const contractsSchema = z.object({
  releases: z.array(z.string()).describe("The tags compared, oldest first."),
  latestItems: z.int().describe("How many items of the latest release the scanned revision was held against."),
  removals: z.array(removalSchema),
  pending: z.array(removalSchema).describe("In the latest release, but not in the scanned revision."),
});

export const noticeSchema = z.object({ path: z.string(), message: z.string() });

const waiverSchema = z.object({ rung: z.string().optional(), removal: z.string().optional(), reason: z.string() });

const settingsSchema = z.object({
  path: z.string(),
  effects: z.array(z.string()).describe("Each setting that changed what was scanned."),
  waivers: z.array(waiverSchema).describe("Each waiver that has something to quiet."),
});

export const reportSchema = z
  .object({
    schemaVersion: z.literal(1),
    scanner: z.object({ version: z.string() }),
    rubric: z.object({ version: z.string(), hash: z.string() }),
    repository: z.object({
      name: z.string(),
      commit: z.string().nullable(),
      url: z.string().nullable().describe("The web address of the origin remote."),
      folder: z.string().optional().describe("The scanned folder, when it is not the repository's root."),
      language: z.string().nullable().describe("The language of most product code."),
    }),
    surfaces: z.array(
      z.object({
        kind: surfaceKindSchema,
        name: z.string(),
        language: z.string(),
        evidence: z.array(evidenceSchema),
      }),
    ),
    traits: z.object({ longRunning: z.boolean(), ownsData: z.boolean(), usesCredentials: z.boolean() }),
    ladders: z.array(ladderSchema),
    contracts: contractsSchema.optional(),
    clis: z.array(z.object({ program: z.string(), parser: z.string(), commands: z.array(commandSchema) })),
    clux: z.array(cluxSchema).describe("One review for each command-line program."),
    notices: z.array(noticeSchema),
    settings: settingsSchema.optional().describe("Present when the repository's settings file was read."),
    plugins: z.array(z.object({ name: z.string(), version: z.string().optional() })).optional(),
    gate: gateSchema.optional().describe("Present when a gate was asked for."),
  })
  .meta({ title: "ladderscan report" });

export type Report = z.infer<typeof reportSchema>;
export type Evidence = z.infer<typeof evidenceSchema>;
export type SurfaceKind = z.infer<typeof surfaceKindSchema>;
export type RungResult = z.infer<typeof rungSchema>;
export type Verdict = RungResult["verdict"];
export type Climb = z.infer<typeof climbSchema>;
export type LadderResult = z.infer<typeof ladderSchema>;
export type ReportedCommand = z.infer<typeof commandSchema>;
export type Removal = z.infer<typeof removalSchema>;
export type Contracts = z.infer<typeof contractsSchema>;
export type Notice = z.infer<typeof noticeSchema>;
export type Waiver = z.infer<typeof waiverSchema>;
