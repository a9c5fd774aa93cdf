// Options that are declared to a parser which could not be followed: a wrapper, a fork, or a library without an adapter.

import {
  type CallNode,
  type Code,
  constantOf,
  dotted,
  fieldOf,
  type Node,
  nameOf,
  parentOf,
  positionalArguments,
  receiverOf,
  within,
} from "../../kit/index.ts";
import { userCommands } from "../../packages/user-commands.ts";
import type { ParserAdapter, Resolver } from "../adapter.ts";
import { dashed, type OptionDraft } from "../drafts.ts";
import { helpAt, isTrue, linksAfter } from "./as-written.ts";
import { handWritten } from "./hand-written/index.ts";

const PARSER = "hand-written, by its declarations";
const FEWEST_OPTIONS = 4;
const MOST_FILES = 24;

const DECLARING_WORDS = ['"--', "'--", "InputOption(", "flag"];
const DECLARATIONS = [
  // option("-x"
  /(?:argument|option|opt|flag|switch(?:attr)?|param(?:eter)?|\.on)\(\s{0,40}[[(]?["']-/,
  // ["--name", "-n", "What it does"
  /\[ ?["']--[\w =-]{1,60}["'],\s{1,40}["'](?:-\w["'],\s{1,40}["'])?\w{1,20} /,
  // "--name": [
  /["']--[\w-]{1,60}["']: [[(]/,
  // flags.StringVar
  /(?:flags?(?:set|\(\))?|\bfs?)\.\w{1,30}Var|flags\(\)\./,
  /InputOption\(|flags = \{/,
];
const MAY_DECLARE = new RegExp(DECLARATIONS.map(({ source }) => source).join("|"), "i");
const DECLARES =
  /^(?:add_?|make_?|create_?|required)?(?:argument|option|opt|flag|switch|param(?:eter)?)$|^(?:on|SwitchAttr)$/i;
const TYPED_FLAG = /^(?:Bool|String|U?[iI]nt|Float|Duration|Count|Size|Enum)\w{0,16}$/;
const FLAG_SET = /flags?(?:set|\(\))?$|^fs?$/i;
const SPELLING = /(?:^|[,|] ?| )(--?[A-Za-z\d?][\w.-]{0,60})/g;
const DASHED = /^--?[A-Za-z]/;
const BARE_NAME = /^[a-z][\w.-]{0,60}$/i;
const HELP_FIELDS = ["help", "desc", "description", "describe", "usage", "doc"];

const itemsOf = (node: Node) => (node.kind === "array" ? node.items : [node]);
const isSpelling = (node: Node | undefined) => node?.kind === "string" && DASHED.test(node.value);

function spellingsAmong(nodes: Node[]): string[] {
  const texts = nodes
    .flatMap(itemsOf)
    .flatMap((node) => (node.kind === "string" && isSpelling(node) ? node.value : []));
  return texts.flatMap((text) => [...text.matchAll(SPELLING)].map(([, name = ""]) => name));
}

function isProse(node: Node): boolean {
  if (node.kind === "function" || node.kind === "object" || isSpelling(node)) return false;
  return within(node, "string").some(({ value }) => value.includes(" ")) || /help|desc|usage/i.test(nameOf(node));
}

/** A named argument, or the same in an object of settings. */
function settingOf(call: CallNode, ...names: string[]): Node | undefined {
  const holders = [call, ...call.args.filter((given) => given.kind === "object")];
  return holders.map((holder) => fieldOf(holder, ...names)).find(Boolean);
}

function helpChainedTo(call: CallNode): Node | undefined {
  const link = linksAfter(call).find(
    (next) => DECLARES.test(nameOf(next)) || HELP_FIELDS.includes(nameOf(next).toLowerCase()),
  );
  return link && !DECLARES.test(nameOf(link)) ? link.args[0] : undefined;
}

/** The name of `flags.StringVarP(&x, "name", …)` or `new InputOption("name", …)`, which take it without dashes. */
function bareNameOf({ project }: Resolver, call: CallNode, given: Node[]): string[] {
  const receiver = receiverOf(call);
  const isTyped = TYPED_FLAG.test(nameOf(call)) && receiver && FLAG_SET.test(dotted(receiver)) && given.length > 2;
  if (!isTyped && nameOf(call) !== "InputOption") return [];
  const name = constantOf(project, given[nameOf(call).includes("Var") ? 1 : 0]) ?? "";
  return BARE_NAME.test(name) ? [dashed(name)] : [];
}

function optionOfCall(resolver: Resolver, call: CallNode): OptionDraft[] {
  const given = positionalArguments(call);
  const isDashed = given[0] && isSpelling(itemsOf(given[0])[0]) && DECLARES.test(nameOf(call));
  const names = isDashed ? spellingsAmong(given) : bareNameOf(resolver, call, given);
  if (names.length === 0) return [];
  const help = settingOf(call, ...HELP_FIELDS) ?? given.slice(1).findLast(isProse) ?? helpChainedTo(call);
  const action = constantOf(resolver.project, settingOf(call, "action"));
  return [
    {
      node: call,
      names,
      help: helpAt(resolver, help) ?? (action === "version" ? "show the version and exit" : null),
      hidden: nameOf(help) === "SUPPRESS" || isTrue(settingOf(call, "hidden")),
      env: constantOf(resolver.project, settingOf(call, "env", "envvar", "env_var", "envname")),
    },
  ];
}

/** `["--name", "-n", "What it does", handler]`, or `"--name": ["n", "What it does"]`. */
function optionOfRow(resolver: Resolver, row: Node): OptionDraft[] {
  const cells = itemsOf(row);
  const entry = parentOf(row);
  const key = entry?.kind === "field" ? entry.name : "";
  // traitlets' flags pair the settings that they change with their help.
  const setsTraits = cells.length === 2 && cells[0]?.kind === "object" && BARE_NAME.test(key);
  const isKeyed =
    DASHED.test(key) || (setsTraits && /flags$/.test(nameOf(entry && parentOf(parentOf(entry) ?? entry))));
  const hasHandler = isSpelling(cells[0]) && cells.slice(-1).some((last) => within(last, "function").length > 0);
  if (!isKeyed && !hasHandler) return [];
  const names = isKeyed ? [dashed(key)] : spellingsAmong(cells);
  return [{ node: row, names, help: helpAt(resolver, cells.find(isProse)) }];
}

/** Programs of one package share their files, and what can't be followed there is taken for the main one's. */
function declaringCode({ project, program }: Resolver): Code[] {
  const [main] = project.get(userCommands);
  const taken = new Set(main && main.entry.path !== program.entry.path ? main.files : []);
  return program.files
    .filter((path) => !taken.has(path) && project.mentions(path, DECLARING_WORDS) && project.matches(path, MAY_DECLARE))
    .slice(0, MOST_FILES)
    .flatMap((path) => project.code(path) ?? []);
}

export const declaredOptions: ParserAdapter = {
  name: PARSER,
  languages: handWritten.languages,
  triggers: [],
  read(resolver) {
    const options = declaringCode(resolver).flatMap((code) => [
      ...code.all("call").flatMap((call) => optionOfCall(resolver, call)),
      ...code.all("array").flatMap((row) => optionOfRow(resolver, row)),
    ]);
    const [first] = options;
    // Without any help, these are as likely the arguments of another program.
    const isDeclared = options.some(({ help, node }) => help || /^add_(?:argument|option)$/.test(nameOf(node)));
    if (!first || options.length < FEWEST_OPTIONS || !isDeclared) return;
    Object.assign(resolver.command(PARSER, first.node), { options, isParsed: true, complete: false });
  },
};
