// Parsers where one call declares one option. Such calls are read where they stand, without following the program.

import {
  ancestorsOf,
  type CallNode,
  chainOf,
  codeOf,
  fieldOf,
  heldBy,
  type Node,
  nameOf,
  parentOf,
  positionalArguments,
  receiverOf,
  within,
} from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import { type CommandDraft, dashed, type OptionDraft } from "../../drafts.ts";
import { helpAt, isTrue, linksAfter, textsAt } from "../as-written.ts";
import { globalCommand } from "../global-command.ts";

/** How a call gives an option's names. Without either setting, they are the arguments that start with a dash. */
export interface Declaration {
  call: RegExp;
  /** So many leading arguments may be names without dashes. */
  bare?: number;
  /** The first argument is the name, as an identifier or a string. */
  isNamedFirst?: boolean;
  /** `_` in a name is typed as `-`. */
  isDasherized?: boolean;
}

export interface Dialect extends Pick<ParserAdapter, "name" | "languages" | "triggers" | "hints"> {
  options: Declaration[];
  /** Calls that take a subcommand's name first. Its options are declared on the result, or in the block. */
  command?: RegExp;
}

const HELP = /^(?:help|desc|description|summary|(?:with|set)Description)$/i;
const NAME_KEYS = ["long", "short", "aliases"];
const NAME_LINKS = /^(?:longOpt|withLongOpt|option|create)$/;
const BARE_NAME = /^[\w?][\w.-]{0,60}$/;
const DASHED_NAME = /^(--?)(\[no-\])?([\w?][\w.-]{0,60})/;
const DECLARES_FLAG = /bool|switch|^(?:add_|opt)flag$|_lit/i;
const MAY_FOLLOW_DESC = /^(?:long_desc|arg_name|default_value|arg)$/;
const NAMED_FOR_HELP = /help|desc|usage/i;

/** `add_options()("a", "…")("b", "…")` calls the result of a call, and so is named `add_options()`. */
function calleeOf(resolver: Resolver, call: CallNode): string {
  const isAdder = call.callee.kind === "name" && /^add|opt/i.test(call.callee.name);
  const callee = isAdder ? heldBy(resolver.project, call.callee) : call.callee;
  return callee.kind === "call" ? `${nameOf(callee)}()` : nameOf(call);
}

function spellingsIn(text: string, isBare: boolean): string[] {
  return text.split(/[,|]/).flatMap((part) => {
    const word = part.trim().replace(/^!|[=:]$/g, "");
    const [, dashes, negatable, name] = DASHED_NAME.exec(word) ?? [];
    if (dashes) return [`${dashes}${name}`, ...(negatable ? [`--no-${name}`] : [])];
    return isBare && BARE_NAME.test(word) ? dashed(word) : [];
  });
}

/** A `desc "…"` that stands just before a declaration describes it. */
function descriptionBefore(call: CallNode): Node | undefined {
  const parent = parentOf(call);
  const statement = parent?.kind === "jump" ? parent : call;
  const holder = parentOf(statement);
  const siblings = holder?.kind === "function" ? holder.body : holder?.kind === "class" ? holder.members : [];
  const all: Node[] = holder ? siblings : codeOf(call).body;
  const before = all.slice(0, Math.max(all.indexOf(statement), 0)).reverse();
  const nearest = before.find((node) => !MAY_FOLLOW_DESC.test(nameOf(node)));
  return nearest?.kind === "call" && nameOf(nearest) === "desc" ? nearest.args[0] : undefined;
}

/** Help by name or in a chained call, or else the last text among the arguments that are left. */
function helpIn(resolver: Resolver, call: CallNode, rest: Node[]): Node | undefined {
  const named = call.args.find((given) => given.kind === "field" && HELP.test(given.name));
  const link = [...chainOf(call), ...linksAfter(call)].find((each) => HELP.test(nameOf(each)));
  const isProse = (node: Node) =>
    node.kind !== "function" &&
    (within(node, "string").some(({ value }) => value.includes(" ")) || NAMED_FOR_HELP.test(nameOf(node)));
  const isText = (node: Node) => node.kind !== "literal" && textsAt(resolver.project, node).length === 1;
  if (named?.kind === "field") return named.value;
  return link?.args[0] ?? rest.findLast(isProse) ?? descriptionBefore(call) ?? rest.findLast(isText);
}

function isHidden(call: CallNode): boolean {
  const hides = (link: CallNode) =>
    nameOf(link) === "hidden" ||
    (nameOf(link) === "group" && link.args[0]?.kind === "string" && link.args[0].value === "") ||
    (nameOf(link) === "help" && nameOf(link.args[0]) === "SUPPRESS");
  return linksAfter(call).some(hides) || isTrue(fieldOf(call, "hidden"));
}

function optionOf(
  resolver: Resolver,
  call: CallNode,
  { bare = 0, isNamedFirst, isDasherized }: Declaration,
): OptionDraft {
  const given = positionalArguments(call);
  const textsOf = (node: Node | undefined) => (node?.kind === "literal" ? [] : textsAt(resolver.project, node));
  const spelled = given.map((node, index) => {
    if (isNamedFirst) return index > 0 ? [] : spellingsIn(textsOf(node)[0] ?? nameOf(node), true);
    const isName = (text: string) => text.startsWith("-") || (index < bare && !text.includes(" "));
    return textsOf(node).flatMap((text) => (isName(text) ? spellingsIn(text, index < bare) : []));
  });
  const links = [...chainOf(receiverOf(call)), ...linksAfter(call)].filter((link) => NAME_LINKS.test(nameOf(link)));
  const more = [...NAME_KEYS.map((key) => fieldOf(call, key)), ...links.map(({ args }) => args[0])];
  const names = [...spelled.flat(), ...more.flatMap(textsOf).flatMap((text) => spellingsIn(text, true))];
  const rest = given.slice(spelled.findLastIndex((each) => each.length > 0) + 1);
  return {
    node: call,
    names: isDasherized ? names.map((name) => name.replaceAll("_", "-")) : names,
    help: helpAt(resolver, helpIn(resolver, call, rest)),
    hidden: isHidden(call),
    type: DECLARES_FLAG.test(nameOf(call)) ? "boolean" : undefined,
  };
}

/** What a block says of its command: `c.description "…"` or `c.summary = "…"`. */
function helpInBlock({ args }: CallNode): Node | undefined {
  const body = args.flatMap((given) => (given.kind === "function" ? given.body : []));
  return body.flatMap((node) => {
    if (node.kind === "assign") return HELP.test(nameOf(node.target)) ? node.value : [];
    return (node.kind === "call" && /^(?:description|summary)$/.test(nameOf(node)) && node.args[0]) || [];
  })[0];
}

function read(resolver: Resolver, dialect: Dialect): void {
  const { project } = resolver;
  const calls = resolver.codeWith([...dialect.triggers, ...(dialect.hints ?? [])]).flatMap((code) => code.all("call"));
  const isCommand = (node: Node): node is CallNode =>
    node.kind === "call" && Boolean(dialect.command?.test(nameOf(node))) && node.args.length > 0;
  const commands = new Map<Node, CommandDraft>();
  const ownerOf = (call: CallNode): CommandDraft => {
    const [first = call] = chainOf(call);
    const receiver = receiverOf(first);
    const made = [...chainOf(receiver && heldBy(project, receiver)), ...chainOf(receiverOf(call))].findLast(isCommand);
    const around = ancestorsOf(call).flatMap((outer) => (outer.kind === "function" && parentOf(outer)) || []);
    const declaring = made && made !== call ? made : around.find(isCommand);
    return declaring
      ? commandOf(declaring)
      : Object.assign(globalCommand(resolver, dialect.name, call), { isParsed: true });
  };
  const commandOf = (call: CallNode): CommandDraft => {
    const known = commands.get(call);
    if (known) return known;
    const draft = resolver.command(dialect.name, call);
    commands.set(call, draft);
    [draft.name, ...draft.aliases] = textsAt(project, call.args[0]);
    draft.help = helpAt(resolver, helpInBlock(call) ?? helpIn(resolver, call, positionalArguments(call).slice(1)));
    draft.hidden = isHidden(call);
    draft.handlers = call.args.filter(({ kind }) => kind === "function");
    ownerOf(call).add(draft);
    return draft;
  };
  for (const call of calls) {
    const callee = call.flavor === "annotation" ? "" : calleeOf(resolver, call);
    const declaration = dialect.options.find((each) => each.call.test(callee));
    const option = declaration && optionOf(resolver, call, declaration);
    if (option?.names.length) ownerOf(call).addOption(option);
    else if (isCommand(call)) commandOf(call);
  }
}

export function callParser(dialect: Dialect): ParserAdapter {
  const { name, languages, triggers } = dialect;
  return { name, languages, triggers, read: (resolver) => read(resolver, dialect) };
}
