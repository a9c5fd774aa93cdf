import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { z } from "zod";
import { pick } from "../../detectors/kit/data.ts";
import { describeIssue, messageOf, ScanError } from "../errors.ts";
import { surfaceKindSchema } from "../report/surface-kind.ts";
import { ladderSchema, wordingSchema } from "../rubric/schema.ts";
import { PLUGIN_API_VERSION, type Plugin } from "./api.ts";

const FILE_PATH = /^(?:[./\\]|[A-Za-z]:[\\/])|^[^@].*\.[cm]?[jt]s$/;

const functionSchema = z.custom((value) => typeof value === "function", "expected a function");

const parserSchema = z.object({ name: z.string(), languages: z.array(z.string()), triggers: z.array(z.string()) });

const pluginSchema = z.strictObject({
  name: z.string().min(1),
  version: z.string().optional(),
  apiVersion: z.number(),
  facts: z.array(z.object({ id: z.string(), detect: functionSchema })).optional(),
  surfaces: z.array(z.object({ kind: surfaceKindSchema, detect: functionSchema })).optional(),
  parsers: z.array(parserSchema).optional(),
  ladders: z.array(ladderSchema).optional(),
  wording: wordingSchema.optional(),
  beforeScan: functionSchema.optional(),
  afterScan: functionSchema.optional(),
});

/** Imports and checks what the user named. Nothing that a scanned repository holds may reach this. */
export async function loadPlugins(sources: readonly (string | Plugin)[]): Promise<Plugin[]> {
  const plugins = new Set<Plugin>();
  for (const source of sources) {
    if (typeof source === "string") plugins.add(checked(await importPlugin(source), source));
    else plugins.add(checked(source, String(pick(source, "name"))));
  }
  return [...plugins];
}

async function importPlugin(source: string): Promise<unknown> {
  const isFile = FILE_PATH.test(source);
  if (isFile && !existsSync(source)) throw new ScanError("misuse", `no such plugin file: ${source}`);
  try {
    // A package is looked for beside this one. The working folder may be the scanned repository.
    return (await import(isFile ? pathToFileURL(resolve(source)).href : source)).default;
  } catch (error) {
    const hint = isFile ? "" : "; install it beside ladderscan, or give its file's path";
    throw new ScanError("misuse", `the plugin ${source} did not load: ${messageOf(error)}${hint}`);
  }
}

function checked(candidate: unknown, label: string): Plugin {
  const refuse = (why: string) => new ScanError("misuse", `the plugin ${label} ${why}`);
  const version = pick(candidate, "apiVersion");
  if (version === undefined) throw refuse("must export, as its default, an object with a name and an apiVersion");
  if (version !== PLUGIN_API_VERSION) {
    throw refuse(`is for plugin API ${JSON.stringify(version)}, and this ladderscan has ${PLUGIN_API_VERSION}`);
  }
  const issue = pluginSchema.safeParse(candidate).error?.issues[0];
  if (issue) throw refuse(`is not valid: ${describeIssue(issue)}`);
  return candidate as Plugin;
}
