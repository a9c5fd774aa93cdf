import { type Model, memo, type Project } from "../kit/index.ts";
import type { Program } from "../packages/package.ts";
import { userCommands } from "../packages/user-commands.ts";
import type { ParserAdapter } from "./adapter.ts";
import type { CommandDraft } from "./drafts.ts";
import { dispatchIn } from "./handlers.ts";
import type { Cli } from "./inventory.ts";
import { applyOwnHelp } from "./own-help.ts";
import { builtInParsers } from "./parsers/index.ts";
import { Interpreter } from "./resolver/interpreter.ts";
import { followProgram } from "./resolver/start.ts";
import { otherPrograms, rootAmong, unresolvedRoot } from "./roots.ts";
import { commandsOf, finishAll } from "./tree.ts";

const inventories: Model<Map<Program, Cli | undefined>> = () => new Map();

function adaptersFor(project: Project, program: Program, lastResorts: boolean): ParserAdapter[] {
  return [...(project.parsers as ParserAdapter[]), ...builtInParsers].filter(
    ({ languages, triggers, isLastResort = false }) =>
      isLastResort === lastResorts &&
      languages.includes(program.language) &&
      program.files.some((path) => project.mentions(path, triggers)),
  );
}

function read(project: Project, program: Program, lastResorts: boolean): Cli | undefined {
  const adapters = adaptersFor(project, program, lastResorts);
  if (adapters.length === 0) return undefined;
  const otherEntries = new Set(otherPrograms(project, program).map(({ entry }) => entry.path));
  const reading = new Interpreter(project, program, adapters);
  for (const adapter of adapters) adapter.read?.(reading);
  const parsed = adapters.some(({ call }) => call) ? followProgram(reading, otherEntries) : new Set<CommandDraft>();
  finishAll(reading.drafts);
  const root = rootAmong(project, program, reading.drafts, parsed) ?? unresolvedRoot(project, program, adapters);
  if (!root) return undefined;
  const commands = commandsOf(root, {
    dispatch: dispatchIn(project, program, root.node),
    applyOwnHelp: (draft, options) => applyOwnHelp(project, program.files, draft.node, options),
  });
  const hasGap = reading.isSpent || program.files.some((path) => reading.matters(path) && project.whyUnread(path));
  for (const command of hasGap ? commands : []) command.complete = false;
  return { program, parser: root.parser, commands };
}

/** A program's command tree, or nothing when it parses no arguments. */
export function inventoryOf(project: Project, program: Program): Cli | undefined {
  return memo(project.get(inventories), program, () => {
    const found = read(project, program, false);
    const isEmpty = !found?.commands.some(({ path, options }) => path.length + options.length > 0);
    return isEmpty ? (read(project, program, true) ?? found) : found;
  });
}

/** The commands shipped for users that parse arguments, the main one first. */
export const clis: Model<Cli[]> = (project) =>
  project.get(userCommands).flatMap((program) => inventoryOf(project, program) ?? []);
