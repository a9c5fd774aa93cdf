import { desktopApp } from "../desktop/app.ts";
import { codeOf, type Model, memo, type Project } from "../kit/index.ts";
import type { Program } from "../packages/package.ts";
import { programs } from "../packages/programs.ts";
import type { ParserAdapter } from "./adapter.ts";
import type { CommandDraft } from "./drafts.ts";
import type { Cli } from "./inventory.ts";
import { applyOwnHelp } from "./own-help.ts";
import { builtInParsers } from "./parsers/index.ts";
import { Interpreter } from "./resolver/interpreter.ts";
import { followProgram } from "./resolver/start.ts";
import { commandsOf, finishAll, sizeOf } from "./tree.ts";

const inventories: Model<Map<Program, Cli | undefined>> = () => new Map();

function adaptersFor(project: Project, program: Program): ParserAdapter[] {
  return [...(project.parsers as ParserAdapter[]), ...builtInParsers].filter(
    ({ languages, triggers }) =>
      languages.includes(program.language) && program.files.some((path) => project.mentions(path, triggers)),
  );
}

/** The draft that the entry hands the command line; failing that, one that any code does; failing that, the largest. */
function rootAmong(drafts: CommandDraft[], parsedFromEntry: Set<CommandDraft>): CommandDraft | undefined {
  const rank = (draft: CommandDraft) => Number(parsedFromEntry.has(draft)) + Number(draft.isParsed);
  const candidates = drafts
    .filter((draft) => !draft.isAttached || parsedFromEntry.has(draft))
    .map((draft) => ({ draft, size: sizeOf(draft) }));
  const weight = ({ draft, size }: (typeof candidates)[number]) => (size > 0 ? rank(draft) + 1 : rank(draft) / 4);
  return candidates.filter((each) => weight(each) > 0).sort((a, b) => weight(b) - weight(a) || b.size - a.size)[0]
    ?.draft;
}

function read(project: Project, program: Program, adapters: ParserAdapter[]): Cli | undefined {
  if (adapters.length === 0) return undefined;
  const entries = project.get(programs).map(({ entry }) => entry.path);
  const otherEntries = new Set(entries.filter((path) => path !== program.entry.path));
  const reading = new Interpreter(project, program, adapters);
  for (const adapter of adapters) adapter.read?.(reading);
  const parsed = adapters.some(({ call }) => call) ? followProgram(reading, otherEntries) : new Set<CommandDraft>();
  finishAll(reading.drafts);
  const own = reading.drafts.filter((draft) => parsed.has(draft) || !otherEntries.has(codeOf(draft.node).path));
  const root = rootAmong(own, parsed);
  if (!root) return undefined;
  const commands = commandsOf(root, (draft, command) => {
    if (draft.hasOwnHelp) applyOwnHelp(project, program.files, draft.node, command.options);
  });
  const hasGap = reading.isSpent || program.files.some((path) => project.whyUnread(path) && reading.matters(path));
  for (const command of hasGap ? commands : []) command.complete = false;
  return { program, parser: root.parser, commands };
}

/** A program's command tree, or nothing when it parses no arguments. */
export function inventoryOf(project: Project, program: Program): Cli | undefined {
  return memo(project.get(inventories), program, () => {
    const adapters = adaptersFor(project, program);
    const found = read(
      project,
      program,
      adapters.filter(({ isLastResort }) => !isLastResort),
    );
    if (found?.commands.some(({ path, options }) => path.length + options.length > 0)) return found;
    return (
      read(
        project,
        program,
        adapters.filter(({ isLastResort }) => isLastResort),
      ) ?? found
    );
  });
}

/** The commands shipped for users that parse arguments, the main one first. */
export const clis: Model<Cli[]> = (project) =>
  project
    .get(programs)
    .filter((program) => program !== project.get(desktopApp)?.program)
    .flatMap((program) => inventoryOf(project, program) ?? []);
