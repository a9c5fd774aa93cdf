// Options as the docs and the code's strings spell them, for what a command tree lacks.

import type { Cli } from "../commands/inventory.ts";
import { type Doc, docOf } from "../docs/doc.ts";
import { userDocs } from "../docs/files.ts";
import {
  absent,
  type Code,
  collectCode,
  type Evidence,
  type Fact,
  type FieldNode,
  fieldOf,
  literally,
  type Node,
  nameOf,
  type Project,
  parentOf,
  present,
  type StringNode,
  within,
} from "../kit/index.ts";
import { nameOfOption, type OptionText, spellingOf } from "./options.ts";

export interface OptionSearch {
  /** In lower case. The name of a wanted option holds one of them. */
  words: readonly string[];
  test(option: OptionText): boolean;
}

interface Spelled {
  option: OptionText;
  cite(): Evidence;
}

const HELP_LINES = 8;
/** An entry of a list, table or man page, which opens with its option: `-v, --verbose`, `* --json`, `.B --debug`. */
const ENTRY =
  /^(?:\.(?:BR?|BI|IP|TP) |\.\. option:: |@item |=item )?[\s|*+#`"[-]{0,24}?(?:-\w(?:[ =]\S{1,20})?[`*"]{0,2} ?(?:[,/|]? {1,3}|[,/|])[`*"]{0,2})?(--[a-z][\w.-]{1,50})/;
const MDOC_LONG = /^\.It Fl (?:\w (?:Ar \w{1,20} )?, Fl )?(?:-|Fl )/;
const QUOTED_ARGUMENT = /^ {0,24}"--[^" ]{1,60}",/;
const USED = /(?<= )(--[a-z][\w.-]{1,50})(?:[= ]["']?([a-z]\w{0,20})(?![\w./]))?/g;
const SIDE_RUN = /^ (?:config|version) .{0,300}/;
const NOT_THE_MANUAL =
  /(?:^|\/)(?:_?posts|blog|rfcs?|adrs?|proposals|plans|examples?|scripts?|tools|hack|contrib|ci|bench\w{0,6})\//i;
const DECLARES = /flag|option|^opt$|arg(?:ument)?$|^(?:long|switch|(?:Bool|String|Int|Duration)(?:Var)?P?)$/i;
const FLAG = /^(?:-\w[,|] ?)?(--[a-z][\w.-]{1,50})(?:[ =]\S{0,30})?$/;
const PARSES_OPTIONS = /(?:^|\/)(?:cli|cmd|main|flags|options|args|arguments)[./]/;
const OPTION_WORDS = ["flag", "option", "argv", "args", "argument"];
const BARE_NAME = /^[a-z][\w.-]{1,50}$/i;

function entryAt({ lines }: Doc, index: number): OptionText[] {
  const line = (lines[index] ?? "").replaceAll("\\-", "-").replace(MDOC_LONG, "--");
  const [opening, long] = ENTRY.exec(line) ?? [];
  // After a backslash the line goes on with some command, which may be another program.
  if (!opening || QUOTED_ARGUMENT.test(line) || lines[index - 1]?.trimEnd().endsWith("\\")) return [];
  const following = lines.slice(index + 1, index + HELP_LINES);
  const end = following.findIndex((next) => ENTRY.test(next) || /^[#|]|^\.(?:TP|SH)/.test(next));
  const help = [line.slice(opening.length), ...following.slice(0, end === -1 ? undefined : end)].join(" ");
  return [{ long: long?.replace(/\.$/, ""), help }];
}

/** Switches of `./configure`, which the docs list like the program's own. */
const BUILD_SWITCH = /^--(?:enable|disable|with|without)-/;

function documented(project: Project, { program }: Cli, { words, test }: OptionSearch): Spelled | undefined {
  const runsIt = new RegExp(`(?:^|[\\s\`/])${literally(program.name)} ([^|;&\`]{1,300})`);
  const mayHold = new RegExp(`-\\\\?-[\\w.\\\\-]{0,30}(?:${words.map(literally).join("|")})`, "i");
  const isConfigured = project.has("configure.ac") || project.has("configure");
  for (const path of project.get(userDocs)) {
    if (NOT_THE_MANUAL.test(path) || !project.mentions(path, words)) continue;
    const doc = project.matches(path, mayHold) ? docOf(project, path) : undefined;
    if (!doc) continue;
    for (const line of doc.linesMatching(mayHold)) {
      const given = ` ${runsIt.exec(doc.lines[line - 1] ?? "")?.[1] ?? ""}`.split(" -- ")[0] ?? "";
      const used = [...given.replace(SIDE_RUN, "").matchAll(USED)].map(([, long, value]) => ({ long, default: value }));
      const entries = entryAt(doc, line - 1).filter(({ long = "" }) => !(isConfigured && BUILD_SWITCH.test(long)));
      const option = [...entries, ...used].find(test);
      if (option) return { option, cite: () => project.citeLine(path, line) };
    }
  }
  return undefined;
}

/** The option that a string declares or is compared with. One that is passed to another program is neither. */
function optionOf(node: StringNode): OptionText | undefined {
  const holder = parentOf(node);
  const flag = FLAG.exec(node.value)?.[1];
  const isCompared = (test: Node | undefined) =>
    test?.kind === "case" || (test?.kind === "operation" && test.operator.startsWith("=="));
  if (isCompared(holder) || (holder?.kind === "call" && /^(?:strn?cmp|equals)$/i.test(nameOf(holder))))
    return flag ? { long: flag } : undefined;
  if (holder?.kind !== "call" || !DECLARES.test(nameOf(holder))) return undefined;
  const texts = within(holder.args, "string").map(({ value }) => value);
  const help = texts.find((text) => text.includes(" ") && !text.startsWith("-"));
  const isName = BARE_NAME.test(node.value) && texts.find((text) => text.length > 1) === node.value;
  return help && (flag || isName) ? { long: flag ?? `--${node.value}`, help } : undefined;
}

/** A row of a table of options, which describes itself: `"quiet" => ["desc" => "…"]`. */
function optionOfRow({ name, value }: FieldNode): OptionText | undefined {
  const help = value.kind === "object" ? fieldOf(value, "help", "desc", "describe", "description") : undefined;
  return help?.kind === "string" && BARE_NAME.test(name) ? { long: `--${name}`, help: help.value } : undefined;
}

function declared(project: Project, candidates: string[], { words, test }: OptionSearch): Spelled | undefined {
  const pattern = new RegExp(`["'][\\w., |-]{0,30}(?:${words.map(literally).join("|")})[\\w.-]{0,30}["'=]`, "i");
  const isWanted = (name: string) => words.some((word) => name.toLowerCase().includes(word));
  const find = (code: Code) =>
    [
      ...code.all("string").filter(({ value }) => isWanted(value)),
      ...code.all("field").filter(({ name }) => isWanted(name)),
    ].flatMap((node) => {
      const option = node.kind === "string" ? optionOf(node) : optionOfRow(node);
      return option && test(option) ? [{ option, cite: () => project.cite(node) }] : [];
    });
  const files = candidates.filter((path) => project.mentions(path, OPTION_WORDS));
  return collectCode(project, { files, triggers: words, pattern, limit: 1, find }).hits[0];
}

const factOf = (found: Spelled | undefined) => (found ? present([found.cite()], spellingOf(found.option)) : absent());

/** No tree was read, it came out empty, or some of it is missing. */
export const isPartlyRead = ({ commands }: Cli): boolean =>
  commands.every(({ path, options }) => path.length + options.length === 0) ||
  commands.some(({ complete, hidden }) => !complete && !hidden);

/** An option that the docs give the program, or that its code declares where the command tree has gaps. */
export function spelledOption(project: Project, cli: Cli, search: OptionSearch): Fact {
  const found =
    documented(project, cli, search) ?? (isPartlyRead(cli) ? declared(project, cli.program.files, search) : undefined);
  return factOf(found);
}

/** An option that the code declares with its help, which even a tree that seems whole can lack. */
export function declaredOption(project: Project, cli: Cli, { words, test }: OptionSearch): Fact {
  const known = new Set(cli.commands.flatMap(({ options }) => options.map(nameOfOption)));
  const isNew = (option: OptionText) => Boolean(option.help) && !known.has(nameOfOption(option)) && test(option);
  const files = cli.program.files.filter((path) => PARSES_OPTIONS.test(path));
  return factOf(declared(project, files, { words, test: isNew }));
}

/** A spelled option that a whole command tree would have. */
export const unreadOption = (project: Project, cli: Cli, search: OptionSearch): Fact =>
  isPartlyRead(cli) ? spelledOption(project, cli, search) : absent();
