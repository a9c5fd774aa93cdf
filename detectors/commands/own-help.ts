import { type Code, codeOf, fieldOf, literally, type Node, nameOf, type Project, parentOf } from "../kit/index.ts";
import type { CommandDraft } from "./drafts.ts";
import type { Command, Option } from "./inventory.ts";

const OPTION_WORD = /(?<![\w-])--?(?:\[no-\])?[A-Za-z\d?][\w-]{0,60}/g;
const BEFORE_DESCRIPTION =
  /(?<!,|\s)(?: {2,80}|\t| [:-] )|(?<=[>\]]) (?=[A-Z][a-z])|(?<=--[a-z-]{6,60}) (?=[A-Z][a-z]{1,20} )/;
/** `hash [--preset NAME]  Makes a hash` describes the option with its command. */
const COMMAND_ENTRY = /^ {1,8}[a-z][\w-]{1,30} \[--?[a-z][^\]]{0,60}\] {2}/;
/** An option that starts a line or follows a bracket. */
const LOOKS_LIKE_HELP = /(?:^|\n)[ \t]{1,40}-|\[-|\n-|^-\w,? --/;
/** `usage:` alone is also a field or an argument's label, so a file must list an option too. */
const LISTED_OPTION = /[\s["'|,]--?[a-z][\w-]{0,40}(?:[,=\]]| {2}| <| [A-Z])/;
const USAGE_LABEL = ["usage:"];
const USAGE_HEADINGS = ["Usage: ", "Usage:\n"];
const HELP_TABLE_WORDS = ["descriptions"];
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

/** The strings of a file that may be help, as one text. */
function helpTextIn(code: Code): string {
  // An entry that ends in padding goes on in the next string, as where its description is coloured or translated.
  const texts = code.all("string").map(({ value }, index, all) => {
    const next = value.endsWith("  ") ? (all[index + 1]?.value ?? "") : "";
    return /^[A-Za-z]/.test(next) ? value + next : value;
  });
  return texts.filter((text) => LOOKS_LIKE_HELP.test(text)).join("\n");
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

/** A subcommand has the help that stands beside its name in a usage text. `mayHide` hides one that no such text names. */
function describeSubcommand(project: Project, paths: string[], command: Command, mayHide: boolean): void {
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
  if (!mayHide || command.help) return;
  const hasUsage = lines.some((line) => /^\s{0,8}usage:/i.test(line));
  command.hidden ||= hasUsage && !lines.some((line) => word.test(line) && /^\s|usage/i.test(line));
}

function listedIn(project: Project, paths: string[], textIn: (code: Code) => string): Map<string, string> {
  const codes = [...new Set(paths)].flatMap((path) => project.code(path) ?? []);
  return optionsListedIn(codes.map(textIn).join("\n"));
}

/** Nothing when the text doesn't list the option. Go's flags take one dash or two. */
const helpIn = (listed: Map<string, string>, { long, short }: Option) =>
  long ? (listed.get(long) ?? listed.get(`-${long}`)) : listed.get(short ?? "");

function isHelpFor(listed: Map<string, string>, options: Option[]): boolean {
  const shown = options.filter((option) => helpIn(listed, option) !== undefined);
  return shown.length >= Math.min(options.length / 2, ENTRIES_OF_A_HELP);
}

/** For a program that writes its own help: describes the options that it lists, and hides the rest. */
export function applyOwnHelp(project: Project, files: readonly string[], draft: CommandDraft, command: Command): void {
  const { options } = command;
  const some = (isLikely: (path: string) => boolean) => files.filter(isLikely).slice(0, MOST_HELP_FILES);
  const declaring = [draft, ...options].map(({ node }) => codeOf(node).path);
  const nearest = [...declaring, ...some((path) => HELP_FILES.test(path))];
  if (command.path.length > 0 && !command.help) {
    const usages = some((path) => project.mentions(path, USAGE_HEADINGS));
    describeSubcommand(project, [...nearest, ...usages], command, draft.hasOwnHelp);
  }

  let listed = listedIn(project, nearest, helpTextIn);
  if (!isHelpFor(listed, options) || listed.size === 0) {
    const isUsage = (path: string) => project.mentions(path, USAGE_LABEL) && project.matches(path, LISTED_OPTION);
    const elsewhere = some((path) => isUsage(path) || project.mentions(path, HELP_TABLE_WORDS));
    listed = listedIn(project, [...declaring, ...elsewhere], (code) => `${helpTextIn(code)}\n${tabledHelpIn(code)}`);
  }
  if (!isHelpFor(listed, options)) {
    // It answers `--help` with a text that it puts together while it runs.
    const hasHelp = draft.hasOwnHelp && options.some(({ long }) => long === "--help");
    for (const option of options) if (hasHelp && !option.help) option.hasUnreadHelp = true;
    return;
  }
  for (const option of options) {
    const help = helpIn(listed, option);
    option.hidden ||= draft.hasOwnHelp && help === undefined;
    option.help ||= help || undefined;
  }
  options.push(...undeclared(listed, options, draft));
  // The help is the only list that such a parser has.
  command.complete ||= draft.takesAnyOption && listed.size >= ENTRIES_OF_A_HELP;
}
