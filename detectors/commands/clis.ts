import { messageOf } from "../../src/errors.ts";
import { type Model, memo, type Project } from "../kit/index.ts";
import type { Program } from "../packages/package.ts";
import { userCommands } from "../packages/user-commands.ts";
import type { ParserAdapter } from "./adapter.ts";
import { CommandDraft } from "./drafts.ts";
import { dispatchIn } from "./handlers.ts";
import type { Cli } from "./inventory.ts";
import { applyOwnHelp } from "./own-help.ts";
import { declaredOptions } from "./parsers/declared-options.ts";
import { builtInParsers } from "./parsers/index.ts";
import { Interpreter } from "./resolver/interpreter.ts";
import { followProgram } from "./resolver/start.ts";
import { otherPrograms, rootAmong, unresolvedRoot } from "./roots.ts";
import { commandsOf, finishAll } from "./tree.ts";

const inventories: Model<Map<Program, Cli | undefined>> = () => new Map();

function adaptersFor(
  project: Project,
  program: Program,
  known: ParserAdapter[],
  lastResorts: boolean,
): ParserAdapter[] {
  return known.filter(
    ({ languages, triggers, isLastResort = false }) =>
      isLastResort === lastResorts &&
      languages.includes(program.language) &&
      program.files.some((path) => project.mentions(path, triggers)),
  );
}

function read(project: Project, program: Program, adapters: ParserAdapter[]): Cli | undefined {
  if (adapters.length === 0) return undefined;
  const otherEntries = new Set(otherPrograms(project, program).map(({ entry }) => entry.path));
  const reading = new Interpreter(project, program, adapters);
  for (const adapter of adapters) adapter.read?.(reading);
  const parsed = adapters.some(({ call }) => call) ? followProgram(reading, otherEntries) : new Set<CommandDraft>();
  finishAll(reading.drafts);
  const root = rootAmong(project, program, reading.drafts, parsed) ?? unresolvedRoot(project, program, adapters);
  if (!root) return undefined;
  const entryFirst = [...new Set([program.entry.path, ...program.files])];
  const commands = commandsOf(root, {
    dispatch: dispatchIn(project, program, root.node),
    applyOwnHelp: (draft, command) => applyOwnHelp(project, entryFirst, draft, command),
  });
  const hasGap =
    reading.isSpent ||
    reading.wasCutShort ||
    program.files.some((path) => reading.matters(path) && project.whyUnread(path));
  for (const command of hasGap ? commands : []) command.complete = false;
  return { program, parser: root.parser, commands };
}

const itemsOf = (cli: Cli | undefined) =>
  cli?.commands.flatMap((command) => [...(command.path.length > 0 ? [command] : []), ...command.options]) ?? [];

/**
 * Adds the options that are declared out of the tree's reach to what a parser `found`, when they outnumber the `best`
 * reading so far. What a last resort guessed is then dropped.
 */
function withDeclared(project: Project, program: Program, found: Cli | undefined, best: Cli | undefined) {
  const declared = read(project, program, [declaredOptions]);
  const [options, root] = [declared?.commands[0]?.options ?? [], found?.commands[0]];
  if (options.length <= itemsOf(best).length) return best;
  if (!root) return declared;
  const added = options.filter(
    ({ long, short }) => !root.options.some((own) => own.long === long && own.short === short),
  );
  Object.assign(root, { options: [...root.options, ...added], complete: false });
  return found;
}

/** Tries the parsers; then, while next to nothing is found, the last resorts and the bare declarations. */
function readWith(project: Project, program: Program, known: ParserAdapter[]): Cli | undefined {
  const found = read(project, program, adaptersFor(project, program, known, false));
  const size = itemsOf(found).length;
  if (size > 1) return found;
  const best = size > 0 ? found : (read(project, program, adaptersFor(project, program, known, true)) ?? found);
  const items = itemsOf(best);
  const isDescribed = items.length > 1 && items.filter(({ help }) => help).length * 2 > items.length;
  return isDescribed ? best : withDeclared(project, program, found, best);
}

/** What is known of a program after a reading failed: nothing for certain. */
function afterFailure(project: Project, program: Program, found: Cli | undefined): Cli | undefined {
  const [first] = project.code(program.entry.path)?.body ?? [];
  const commands =
    found?.commands ??
    (first && commandsOf(new CommandDraft("", first), { dispatch: () => [], applyOwnHelp: () => {} }));
  for (const command of commands ?? []) command.complete = false;
  return commands && { program, parser: found?.parser ?? "unknown", commands };
}

/** A failure, such as a plugin's or that of code which nests without end, leaves the tree incomplete and the scan running. */
function readSafely(project: Project, program: Program, plugins: ParserAdapter[]): Cli | undefined {
  try {
    return readWith(project, program, [...plugins, ...builtInParsers]);
  } catch (error) {
    const suspects = plugins.map(({ name }) => name).join(" or ");
    const failed = suspects ? `the parser adapter ${suspects}` : "reading its commands";
    project.notice(program.entry.path, `${failed} failed: ${messageOf(error)}`);
    return afterFailure(project, program, suspects ? readSafely(project, program, []) : undefined);
  }
}

/** A program's command tree, or nothing when it parses no arguments. */
export function inventoryOf(project: Project, program: Program): Cli | undefined {
  return memo(project.get(inventories), program, () =>
    readSafely(project, program, project.parsers as ParserAdapter[]),
  );
}

/** The commands shipped for users that parse arguments, the main one first. */
export const clis: Model<Cli[]> = (project) =>
  project.get(userCommands).flatMap((program) => inventoryOf(project, program) ?? []);
