import { type Code, codeOf, type Node, type Project } from "../kit/index.ts";
import type { Option } from "./inventory.ts";

const OPTION_WORD = /(?<![\w-])--?(?:\[no-\])?[A-Za-z\d?][\w-]{0,60}/g;
const HELP_FILES = /help(?!er)|usage/i;
const MOST_HELP_FILES = 8;
/** With fewer of the options in it, the text that was found is not the help. */
const ENTRIES_OF_A_HELP = 6;

/** Each spelling that a help text lists, with the description beside or below it. */
export function optionsListedIn(text: string): Map<string, string> {
  const listed = new Map<string, string>();
  const lines = text.split("\n");
  for (const [index, line] of lines.entries()) {
    const isEntry = /^\s{0,40}[-+]/.test(line);
    const [names = "", ...words] = isEntry ? line.trim().split(/(?<!,|\s)(?: {2,80}|\t)/) : [line];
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
  const texts = code.all("string").map(({ value }) => value);
  return texts.filter((text) => /(?:^|\n)[ \t]{1,40}-|\[-|\n-|^-\w,? --/.test(text)).join("\n");
}

/** For a program that writes its own help: describes the options that it lists, and hides the rest. */
export function applyOwnHelp(project: Project, files: readonly string[], declaration: Node, options: Option[]): void {
  const likely = files.filter((path) => HELP_FILES.test(path)).slice(0, MOST_HELP_FILES);
  const paths = new Set([codeOf(declaration).path, ...options.map(({ node }) => codeOf(node).path), ...likely]);
  const listed = optionsListedIn(
    [...paths]
      .flatMap((path) => project.code(path) ?? [])
      .map(helpTextIn)
      .join("\n"),
  );
  // Go's flags take one dash or two.
  const helpOf = ({ long, short }: Option) =>
    long ? (listed.get(long) ?? listed.get(`-${long}`)) : listed.get(short ?? "");
  const shown = options.filter((option) => helpOf(option) !== undefined);
  if (shown.length < Math.min(options.length / 2, ENTRIES_OF_A_HELP)) {
    // It answers `--help` with a text that it puts together while it runs.
    const hasHelp = options.some(({ long }) => long === "--help");
    for (const option of options) if (hasHelp && !option.help) option.hasUnreadHelp = true;
    return;
  }
  for (const option of options) {
    option.hidden ||= !shown.includes(option);
    option.help ||= helpOf(option) || undefined;
  }
}
