// The usage text as the list of options, for docopt and for programs whose own parsing could not be read.
import { type Code, foundIn, type Node, parentOf } from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import type { OptionDraft } from "../../drafts.ts";
import { otherPrograms } from "../../roots.ts";

/**
 * An entry starts its line, or the string on it: `_(" -t, --timeout=SEC   Sets it\n"`. The groups are a short name, the
 * long one, a short one that follows it, the value and the rest of the line.
 */
const ENTRY =
  /^(?:[#\w.:(, \t<+=]{0,60}["'`]| {0,24}\|)?(?:(?:\\t|[ \t]){1,24}|(?=-\w[/,]))(?:(-[A-Za-z\d?])(?: [A-Z<]\S{0,30})?[, |/] {0,3})?(--(?:\[no-\])?[A-Za-z\d][\w.-]{0,60})(?:,? (-[A-Za-z\d])\b)?([=[]\S{0,60}| [A-Z<[][^a-z\s]\S{0,60}| <\S{1,60})?(.{0,400})/;
/** The same without a long name. The groups are the letter, the value and the rest. */
const LETTER_ENTRY =
  /^(?:[#\w.:(, \t<+=]{0,60}["'`])?(?:\\t|[ \t]){1,24}(-[A-Za-z\d?])( [A-Z<[]\S{0,30} ?| [a-z]{1,20}(?= {2}|\\t))?((?: |\\t|\t).{0,400})/;
const HELP_TEXT_FILE = /(?:^|\/)(?:[\w-]{1,30}[_.-])?(?:help|usage)\.(?:txt|md)$|(?:^|\/)USAGE$/;
const HELP_FILE_WORDS = ["help.txt", "usage.txt", "help.md", "usage.md", 'USAGE"'];
const USAGE_WORDS = ["usage", "options:"];
const DESCRIPTION_BELOW = /^[\s"']{0,8} {8}[A-Za-z]|^\s{10,60}[A-Za-z]/;
const DESCRIPTION = /^(?: {2}|\\t|\t| ?(?::|--?) ).{0,80}[A-Za-z]{2}/;
const LINE_END = /(?:\\n)?["'`]?[),; +\\]{0,80}$/;
const USAGE_FILE = /(?:^|[/_.-])(?:help|usage)(?!er)[^/]{0,30}$|[a-z](?:Help|Usage)(?!er)[^/]{0,30}$/i;
const LEAST_ENTRIES = 3;

interface Entry {
  line: number;
  names: string[];
  help: string;
  takesValue: boolean;
}

const unquoted = (text: string) =>
  text
    .replace(LINE_END, "")
    .replace(/^(?:\\t|[\s"':-]){1,100}/, "")
    .trim();

function entriesIn(text: string): Entry[] {
  const lines = text.split("\n");
  return lines.flatMap((written, index) => {
    const [, short, long, lateShort, value, rest = ""] = (written.includes("--") && ENTRY.exec(written)) || [];
    const isDescribed = DESCRIPTION.test(rest);
    if (!long || (!isDescribed && unquoted(rest) !== "")) return [];
    const below = lines[index + 1] ?? "";
    const help = isDescribed ? rest : DESCRIPTION_BELOW.test(below) ? below : "";
    const longs = new Set([long.replace("[no-]", ""), long.replace("[no-]", "no-")]);
    const names = [...longs, short ?? lateShort].filter((name) => name !== undefined);
    return { line: index + 1, names, help: unquoted(help), takesValue: value !== undefined };
  });
}

/** The entries of a program whose options are single letters. */
function letterEntriesIn(text: string): Entry[] {
  return text.split("\n").flatMap((written, index) => {
    const [, short, value, rest = ""] = (written.includes("-") && LETTER_ENTRY.exec(written)) || [];
    const isDescribed = DESCRIPTION.test(value ? ` ${rest}` : rest) && /[a-z] [a-z]/i.test(rest);
    if (!short || !isDescribed) return [];
    return { line: index + 1, names: [short], help: unquoted(rest), takesValue: value !== undefined };
  });
}

const READERS = { long: entriesIn, letter: letterEntriesIn };
type Style = keyof typeof READERS;

/** A docstring or a macro's text has no node of its own. */
function nodeAt(code: Code, line: number, value: string): Node {
  const [first] = code.body;
  return Object.assign({ kind: "string" as const, line, value }, { code, parent: first && parentOf(first) });
}

const optionOf = ({ names, help, takesValue }: Entry, node: Node): OptionDraft => ({
  node,
  names,
  help: help || null,
  type: takesValue ? undefined : "boolean",
});

/** Lines of options without descriptions are as likely another program's arguments. */
const isUsage = (entries: Entry[], least: number) => entries.filter(({ help }) => help).length >= least;

/** The options in the fullest usage text among some files. */
function optionsListedAmong(
  { project }: Resolver,
  paths: string[],
  least: number,
  style: Style = "long",
): OptionDraft[] {
  const entriesOf = (path: string) =>
    foundIn(project, path, `usage entries, ${style}`, () => project.derive(path, READERS[style]) ?? []);
  const texts = paths.map((path) => ({ path, entries: entriesOf(path) }));
  const [fullest] = texts.sort((a, b) => b.entries.length - a.entries.length);
  const code = fullest && isUsage(fullest.entries, least) && project.code(fullest.path);
  if (!code) return [];
  return fullest.entries.map((entry) => optionOf(entry, nodeAt(code, entry.line, entry.names.join(" "))));
}

/** A usage text in a file of its own, which is cited where the code names that file. */
function optionsInHelpFile({ project }: Resolver, sources: string[]): OptionDraft[] {
  const readers = sources.filter((path) => project.mentions(path, HELP_FILE_WORDS));
  for (const node of readers.flatMap((path) => project.code(path)?.all("string") ?? [])) {
    if (!HELP_TEXT_FILE.test(node.value)) continue;
    const file = project.paths.find((path) => `/${path}`.endsWith(`/${node.value.replace(/^[./]+/, "")}`));
    const entries = (file && project.derive(file, entriesIn)) || [];
    if (isUsage(entries, LEAST_ENTRIES)) return entries.map((entry) => optionOf(entry, node));
  }
  return [];
}

export function optionsInUsage(resolver: Resolver, parsing: Set<string>): OptionDraft[] {
  const { project, program } = resolver;
  const sources = program.files.filter((path) => USAGE_FILE.test(path) || parsing.has(path));
  const paths = sources.filter((path) => USAGE_FILE.test(path) || project.mentions(path, USAGE_WORDS));
  const others = new Set(otherPrograms(project, program).map(({ entry }) => entry.path));
  const shared = paths.filter((path) => !others.has(path));
  const readings = [
    () => optionsListedAmong(resolver, shared, LEAST_ENTRIES),
    () => optionsInHelpFile(resolver, sources),
    () => optionsListedAmong(resolver, shared, LEAST_ENTRIES, "letter"),
  ];
  for (const reading of readings) {
    const options = reading();
    if (options.length > 0) return options;
  }
  return [];
}

const DOCOPT_CALLS = ["docopt(", "docopt.Parse", "Docopt::", "new Docopt("];

export const docopt: ParserAdapter = {
  name: "docopt",
  languages: ["python", "go", "rust", "ruby", "javascript", "typescript", "cpp", "java", "csharp"],
  triggers: DOCOPT_CALLS,
  read(resolver) {
    const { project, program } = resolver;
    const paths = program.files.filter((path) => project.mentions(path, DOCOPT_CALLS) || USAGE_FILE.test(path));
    const options = optionsListedAmong(resolver, paths, 1);
    const [first] = options;
    if (!first) return;
    const root = Object.assign(resolver.command("docopt", first.node), { options, isParsed: true });
    // Subcommands have usage texts of their own, which are not read.
    root.complete = !paths.some((path) => project.mentions(path, ["<command>", "options_first"]));
  },
};
