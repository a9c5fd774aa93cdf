import type { FunctionNode } from "../kit/index.ts";
import type { CommandDraft, Handler, OptionDraft } from "./drafts.ts";
import type { Command, Option } from "./inventory.ts";
import { proseOf } from "./resolver/reading.ts";
import { force, is, type Value } from "./resolver/values.ts";

const MOST_COMMANDS = 5_000;
const DEEPEST_PATH = 10;
const UNFINISHED_SIZE = 10;
const SAYS_DEPRECATED =
  /^\W{0,4}deprecated\b|[([]deprecated\b|\b(?:flag|option|command|this) (?:is|has been) deprecated\b|\. deprecated\b/i;

/** What the program's source says beyond its declarations. */
interface Sources {
  /** The code that handles a command whose declaration names none. */
  dispatch(path: string[]): FunctionNode[];
  applyOwnHelp(draft: CommandDraft, command: Command): void;
}

function finished<Draft extends CommandDraft | OptionDraft>(draft: Draft): Draft {
  const { finish } = draft;
  draft.finish = undefined;
  finish?.();
  return draft;
}

/** Finishes every draft, also those that finishing makes, so that it is known which are roots. */
export function finishAll(drafts: CommandDraft[]): void {
  for (const draft of drafts) finished(draft);
}

/** How many options and commands a draft holds so far. One that is not finished may hold any number. */
export function sizeOf(root: CommandDraft): number {
  const drafts = new Set([root]);
  let size = 0;
  for (const draft of drafts) {
    size +=
      draft.options.length + draft.positionals.length + draft.subcommands.length + (draft.finish ? UNFINISHED_SIZE : 0);
    for (const inner of [...draft.subcommands, ...draft.included]) drafts.add(inner);
  }
  return size;
}

/** A draft with all that it includes, and its default subcommand. */
function partsOf(draft: CommandDraft): CommandDraft[] {
  const parts = new Set([draft]);
  for (const part of parts) {
    for (const inner of [...finished(part).included, ...part.subcommands.filter(({ isDefault }) => isDefault)])
      parts.add(inner);
  }
  return [...parts];
}

function described(help: Value, isSummary: boolean): Pick<Option, "help" | "hasUnreadHelp"> {
  if (help === null || help === undefined) return {};
  const prose = proseOf(help)?.trim();
  if (prose === undefined) return { hasUnreadHelp: true };
  const text = isSummary ? (prose.split(/\n[ \t]{0,40}\n/, 1)[0] ?? "") : prose;
  return text ? { help: text.replace(/\s+/g, " ") } : {};
}

function optionsOf(draft: OptionDraft): Option[] {
  const { node, names, hiddenNames = [], type, choices, env, inherited, variable } = draft;
  const help = described(draft.help, false);
  const deprecated = Boolean(draft.deprecated) || SAYS_DEPRECATED.test(help.help ?? "");
  const shared = { node, type, choices, default: draft.default, env, inherited, variable, deprecated, ...help };
  const hasLong = names.some((name) => name.startsWith("--"));
  const isShort = (name: string) => !name.startsWith("--") && (hasLong || name.length <= 2);
  const [main, ...others] = [...new Set([...names, ...hiddenNames])].filter((name) => !isShort(name));
  const hidden = Boolean(draft.hidden);
  const aliases = others.map((long) => ({ ...shared, long, aliasOf: main, hidden: hidden || !names.includes(long) }));
  return [{ ...shared, long: main, short: names.find(isShort), hidden }, ...aliases];
}

function functionsOf(handlers: Handler[]): FunctionNode[] {
  return handlers.flatMap((handler) => {
    if (typeof handler === "function") return handler();
    if (typeof handler === "object" && handler && "line" in handler)
      return handler.kind === "function" ? [handler] : [];
    const settled = force(handler);
    return is(settled, "closure") ? [settled.node] : [];
  });
}

/** Declarations under different conditions may repeat a name. One that is shown wins. */
function distinct(options: Option[]): Option[] {
  const byName = new Map<string | undefined, Option>();
  for (const option of options) {
    const name = option.long ?? option.short;
    if (byName.get(name)?.hidden !== false) byName.set(name, option);
  }
  return [...byName.values()];
}

function commandOf(
  draft: CommandDraft,
  parts: CommandDraft[],
  path: string[],
  isHidden: boolean,
  { dispatch }: Sources,
): Command {
  const drafts = parts.flatMap(({ options }) => options).map(finished);
  const named = drafts.filter(({ names }) => names.length > 0);
  const help = described(draft.help ?? parts.find(({ isDefault }) => isDefault)?.help, true);
  const unnamed = parts
    .flatMap(({ subcommands }) => subcommands)
    .some((inner) => !finished(inner).name && !inner.isDefault);
  let handlers: FunctionNode[] | undefined;
  return {
    path,
    aliases: [...new Set(draft.aliases)],
    ...help,
    examples: draft.examples
      .flatMap((example) => proseOf(example)?.split("\n") ?? [])
      .map((line) => line.trim())
      .filter(Boolean),
    hidden: isHidden || draft.hidden,
    deprecated: draft.deprecated || SAYS_DEPRECATED.test(help.help ?? ""),
    complete: parts.every(({ complete }) => complete) && named.length === drafts.length && !unnamed,
    options: distinct(named.flatMap(optionsOf)),
    positionals: [...new Set(parts.flatMap(({ positionals }) => positionals))],
    // Finding them may parse more files, which the history walk has no use for.
    get handlers() {
      handlers ??= functionsOf(parts.flatMap((part) => part.handlers));
      if (handlers.length === 0 && parts.every(({ subcommands }) => subcommands.length === 0))
        handlers = dispatch(path);
      return handlers;
    },
    node: draft.node,
  };
}

/** The subcommands by name, without those that lead back up. Of two with one name, the larger is kept. */
function subcommandsOf(parts: CommandDraft[], above: CommandDraft[]): Map<string, CommandDraft> {
  const byName = new Map<string, CommandDraft>();
  for (const inner of parts.flatMap(({ subcommands }) => subcommands)) {
    if (!inner.name || above.includes(inner)) continue;
    const rival = byName.get(inner.name);
    if (!rival || sizeOf(inner) > sizeOf(rival)) byName.set(inner.name, inner);
  }
  return byName;
}

/** The finished commands under a root, each before its subcommands. */
export function commandsOf(root: CommandDraft, sources: Sources): Command[] {
  const commands: Command[] = [];
  const visit = (draft: CommandDraft, path: string[], above: CommandDraft[], isHidden: boolean): void => {
    const parts = partsOf(draft);
    const command = commandOf(draft, parts, path, isHidden, sources);
    if (path.length === 0) command.hidden = false;
    const lacksHelp = [...(path.length > 0 ? [command] : []), ...command.options].some(({ help }) => !help);
    if (draft.hasOwnHelp || (draft.addsOwnHelp && lacksHelp)) sources.applyOwnHelp(draft, command);
    commands.push(command);
    for (const [name, inner] of subcommandsOf(parts, above)) {
      if (commands.length >= MOST_COMMANDS || path.length >= DEEPEST_PATH) command.complete = false;
      else visit(inner, [...path, name], [...above, draft], command.hidden);
    }
  };
  visit(root, [], [], false);
  return commands;
}
