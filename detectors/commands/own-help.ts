import { type Code, codeOf, fieldOf, literally, type Node, nameOf, type Project, parentOf } from "../kit/index.ts";
import type { CommandDraft } from "./drafts.ts";
import type { Command, Option } from "./inventory.ts";

const OPTION_WORD = /(?<![\w-])--?(?:\[no-\])?[A-Za-z\d?][\w-]{0,60}/g;
const BEFORE_DESCRIPTION =
  /(?<!,|\s)(?: {2,80}|\t| [:-] )|(?<=[>\]]) (?=[A-Z][a-z])|(?<=--[a-z-]{6,60}) (?=[A-Z][a-z]{1,20} )/;
/** `hash [--preset NAME]  Makes a hash` describes the option with its command. */
const COMMAND_ENTRY = /^ {1,8}[a-z][\w-]{1,30} \[--?[a-z][^\]]{0,60}\] {2}/;
const HELP_FILES = /help(?!er)|usage/i;
const HELP_TABLE = /descriptions$/i;
const MOST_HELP_FILES = 8;
/** With fewer of the options in it, the text that was found is not the help. */
const ENTRIES_OF_A_HELP = 6;

/** Each spelling that a help text lists, with the description beside or below it. */
export function optionsListedIn(text: string): Map<string, string> {
  const listed = new Map<string, string>();
  const lines = text.split("\n");
  for (const [index, line] of lines.entries()) {
    const isEntry = /^\s{0,40}[-+]/.test(line) || COMMAND_ENTRY.test(line);
    const [names = "", ...words] = isEntry ? line.trim().split(BEFORE_DESCRIPTION) : [line];
    const below = lines[index + 1]?.trim() ?? "";
    const help = isEntry ? words.join(" ").trim() || (below.startsWith("-") ? "" : below) : "";
    for (const [word] of names.matchAll(OPTION_WORD)) {
      for (const spelling of [word.replace("[no-]", ""), word.replace("[no-]", "no-")]) {
        if (!listed.get(spelling)) listed.set(spelling, help);
      }
    }
  }
  return listed;
}

/** The text of a file that may be help: its strings in which an option starts a line or follows a bracket. */
function helpTextIn(code: Code): string {
  // An entry that ends in padding goes on in the next string, as where its description is coloured or translated.
  const texts = code.all("string").map(({ value }, index, all) => {
    const next = value.endsWith("  ") ? (all[index + 1]?.value ?? "") : "";
    return /^[A-Za-z]/.test(next) ? value + next : value;
  });
  return texts.filter((text) => /(?:^|\n)[ \t]{1,40}-|\[-|\n-|^-\w,? --/.test(text)).join("\n");
}

/** What help lists and no declaration names: negations, and any option of a parser that takes them all. */
function undeclared(listed: Map<string, string>, options: Option[], draft: CommandDraft): Option[] {
  const named = (spelling: string) => options.find(({ long }) => long === spelling);
  return [...listed].flatMap(([long, help]): Option[] => {
    if (!help || !long.startsWith("--") || named(long)) return [];
    const negated = named(long.replace(/^--no-/, "--"));
    if (negated) return [{ ...negated, long, short: undefined, aliasOf: negated.long, help, hidden: false }];
    return draft.takesAnyOption ? [{ long, help, hidden: false, deprecated: false, node: draft.node }] : [];
  });
}

/** Tables that give each option's name a description, as help that is put together at run time has. */
function tabledHelpIn(code: Code): string {
  const tables = code.all("object").filter((table) => HELP_TABLE.test(nameOf(parentOf(table))));
  const entryOf = (name: string, help: Node | undefined) =>
    help?.kind === "string" ? `  --${name}  ${help.value}` : [];
  const keyed = tables
    .flatMap(({ fields }) => fields)
    .flatMap((row) => (row.kind === "field" ? entryOf(row.name, row.value) : []));
  const rows = code.all("object").flatMap((row) => {
    const name = fieldOf(row, "flag", "long");
    return name?.kind === "string" ? entryOf(name.value.replace(/^--/, ""), fieldOf(row, "description", "help")) : [];
  });
  return [...keyed, ...rows].join("\n");
}

const LISTED_OPTION = /[\s["'|,]--?[a-z][\w-]{0,40}(?:[,=\]]| {2}| <| [A-Z])/;

/** A subcommand has the help that stands beside its name in a usage text. It is hidden when no such text names it. */
function describeSubcommand(project: Project, paths: string[], command: Command): void {
  const name = literally(command.path.at(-1) ?? "");
  const strings = [...new Set(paths)].flatMap((path) => project.code(path)?.all("string") ?? []);
  const lines = strings.flatMap(({ value }) => (value.includes(" ") ? value.split("\n") : []));
  const entry = new RegExp(`^\\s{1,40}(?:\\S{1,40} ){0,2}${name}\\b.{0,80}?(?: {2}|\\t| [:-] )\\s{0,80}(\\w.{0,300})`);
  // Without an indent, the line opens with the command, or with the program and then the command.
  const synopsis = new RegExp(
    `^(?:[\\w.-]{1,40} )?${name}(?: [[<A-Z-]\\S{0,40}(?: [A-Z]\\S{0,20})?){0,12}(?: {2}| - |\\n[ \\t])\\s{0,80}([A-Z][a-z].{0,300})`,
    "m",
  );
  const word = new RegExp(`(?<![\\w-])${name}(?![\\w-])`);
  command.help ||= lines.map((line) => entry.exec(line)?.[1]).find(Boolean);
  command.help ||= strings.map(({ value }) => synopsis.exec(value)?.[1]).find(Boolean);
  const hasUsage = lines.some((line) => /^\s{0,8}usage:/i.test(line));
  command.hidden ||= hasUsage && !command.help && !lines.some((line) => word.test(line) && /^\s|usage/i.test(line));
}

/** For a program that writes its own help: describes the options that it lists, and hides the rest. */
export function applyOwnHelp(project: Project, files: readonly string[], draft: CommandDraft, command: Command): void {
  const { options } = command;
  const listedIn = (paths: string[], textIn: (code: Code) => string) =>
    optionsListedIn(
      [...new Set(paths)]
        .flatMap((path) => project.code(path) ?? [])
        .map(textIn)
        .join("\n"),
    );
  // Go's flags take one dash or two.
  const helpOf = ({ long, short }: Option) =>
    long ? (listed.get(long) ?? listed.get(`-${long}`)) : listed.get(short ?? "");
  const isShown = (option: Option) => helpOf(option) !== undefined;
  const isHelp = () => options.filter(isShown).length >= Math.min(options.length / 2, ENTRIES_OF_A_HELP);
  const some = (isLikely: (path: string) => boolean) => files.filter(isLikely).slice(0, MOST_HELP_FILES);
  const declaring = [draft, ...options].map(({ node }) => codeOf(node).path);
  const nearest = [...declaring, ...some((path) => HELP_FILES.test(path))];
  if (command.path.length > 0 && !command.help) {
    const usages = some((path) => project.mentions(path, ["Usage: ", "Usage:\n"]));
    const { hidden } = command;
    describeSubcommand(project, [...nearest, ...usages], command);
    if (!draft.hasOwnHelp) command.hidden = hidden;
  }

  let listed = listedIn(nearest, helpTextIn);
  if (!isHelp() || listed.size === 0) {
    // `usage:` alone is also a field or an argument's label.
    const isUsage = (path: string) => project.mentions(path, ["usage:"]) && project.matches(path, LISTED_OPTION);
    const elsewhere = some((path) => isUsage(path) || project.mentions(path, ["descriptions"]));
    listed = listedIn([...declaring, ...elsewhere], (code) => `${helpTextIn(code)}\n${tabledHelpIn(code)}`);
  }
  if (!isHelp()) {
    // It answers `--help` with a text that it puts together while it runs.
    const hasHelp = draft.hasOwnHelp && options.some(({ long }) => long === "--help");
    for (const option of options) if (hasHelp && !option.help) option.hasUnreadHelp = true;
    return;
  }
  for (const option of options) {
    option.hidden ||= draft.hasOwnHelp && !isShown(option);
    option.help ||= helpOf(option) || undefined;
  }
  options.push(...undeclared(listed, options, draft));
  // The help is the only list that such a parser has.
  command.complete ||= draft.takesAnyOption && listed.size >= ENTRIES_OF_A_HELP;
}
