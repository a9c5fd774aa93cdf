import { enclosing, memo, type Node } from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import type { CommandDraft } from "../../drafts.ts";
import { optionsListedIn } from "../../own-help.ts";
import {
  argument,
  choicesOf,
  commandOf,
  defaultOf,
  entry,
  examplesIn,
  externalName,
  helpOf,
  isSet,
  itemsOf,
  proseOf,
  textOf,
  textsOf,
  typeNameOf,
} from "../../resolver/reading.ts";
import { type Call, environmentIn, force, is, parserObject, type Thing, type Value } from "../../resolver/values.ts";
import { namingSite } from "../naming-site.ts";

const CONSTRUCTOR =
  /^(?:(?:argparse|configargparse)\.(?:ArgumentParser|ArgParser|get_argument_parser)|(optparse)\.OptionParser)$/;
const VALUELESS = /^(?:store_(?:true|false|const)|append_const|help|version|BooleanOptionalAction)$/;

const titledParsers = new WeakMap<Resolver, Map<string, CommandDraft>>();

/** A group's description may list the options whose own help is suppressed. */
const listedByHand = new WeakMap<CommandDraft, Map<string, string>>();

function noteListed(draft: CommandDraft, description: Value): void {
  listedByHand.set(
    draft,
    new Map([...(listedByHand.get(draft) ?? []), ...optionsListedIn(proseOf(description) ?? "")]),
  );
}

const isSuppressed = (value: Value): boolean => /\.SUPPRESS(?:_HELP)?$/.test(externalName(value));

function typeOf(call: Call, isOptparse: boolean): string {
  const action = textOf(entry(call, "action")) ?? typeNameOf(entry(call, "action")) ?? "";
  const type = entry(call, "type");
  if (action === "count") return "count";
  const takesNothing = entry(call, "nargs") === 0 || (isOptparse && action === "callback" && type === null);
  return VALUELESS.test(action) || takesNothing ? "boolean" : (textOf(type) ?? typeNameOf(type) ?? "string");
}

/** Subcommands that each build a parser of their own, known by `prog="tool upload"`. */
function addOwnParsers(root: CommandDraft, resolver: Resolver): void {
  const prefix = `${resolver.program.name} `;
  for (const field of resolver.codeWith([`prog="${prefix}`, `prog='${prefix}`]).flatMap((code) => code.all("field"))) {
    const builder = field.name === "prog" ? enclosing(field, "function") : undefined;
    if (builder && builder !== enclosing(root.node, "function"))
      resolver.invoke(resolver.valueOf(builder), [undefined], field);
  }
  for (const [title, draft] of titledParsers.get(resolver) ?? []) {
    if (title.startsWith(prefix) && !draft.isAttached && draft !== root)
      root.add(
        Object.assign(draft, { name: title.slice(prefix.length), handlers: [enclosing(draft.node, "function")] }),
      );
  }
}

function addPositional(draft: CommandDraft, name: string | undefined, call: Call, resolver: Resolver): undefined {
  if (name) draft.positionals.push(name);
  // The rest of the line after a word such as `command` goes to another parser.
  const isRest = externalName(entry(call, "nargs")).endsWith(".REMAINDER");
  if (isRest && !draft.isAttached && draft.positionals.slice(0, -1).some((earlier) => /command|action/.test(earlier))) {
    draft.complete = false;
    draft.finish = () => addOwnParsers(draft, resolver);
  }
}

export function addArgument(draft: CommandDraft, call: Call, resolver: Resolver): Value {
  const names = call.args.map(textOf);
  const [first = textOf(entry(call, "dest"))] = names;
  if (call.isOpen || names.includes(undefined)) draft.complete = false;
  if (!first?.startsWith("-")) return addPositional(draft, first, call, resolver);
  const spellings = names.filter((name) => name !== undefined);
  const long = spellings.find((name) => name.startsWith("--"));
  const isNegatable = typeNameOf(entry(call, "action")) === "BooleanOptionalAction";
  const ownHelp = entry(call, "help");
  const help = ownHelp === null && entry(call, "action") === "version" ? "show the version and exit" : ownHelp;
  const type = typeOf(call, draft.parser === "optparse");
  const byHand = listedByHand.get(draft)?.get(long ?? first);
  draft.addOption({
    node: namingSite(resolver, call.node, long ?? first),
    names: [...spellings, ...(isNegatable && long ? [`--no-${long.slice(2)}`] : [])],
    help: isSuppressed(help) ? byHand || null : helpOf(help),
    hidden: isSuppressed(help) && !byHand,
    deprecated: isSet(entry(call, "deprecated")),
    type,
    choices: choicesOf(entry(call, "choices")),
    default: type === "boolean" ? undefined : defaultOf(entry(call, "default")),
    env: textOf(entry(call, "env_var")) ?? environmentIn(entry(call, "default")),
    variable: textOf(entry(call, "dest")) ?? (long ?? first).replace(/^-+/, "").replaceAll("-", "_"),
  });
  return undefined;
}

function addParser(parent: CommandDraft, call: Call, resolver: Resolver): Value {
  const object = parserFor(parent.parser, call, resolver);
  const draft = commandOf(object) as CommandDraft;
  draft.name = textOf(argument(call, 0, "name"));
  draft.aliases = textsOf(entry(call, "aliases"));
  draft.hidden = isSuppressed(entry(call, "help"));
  draft.deprecated = isSet(entry(call, "deprecated"));
  draft.node = namingSite(resolver, call.node, draft.name);
  parent.add(draft);
  return object;
}

/** A function, or the method that runs a command's object. */
export function runnerOf(value: Value, resolver: Resolver): Value {
  if (!is(value, "thing")) return value;
  return ["handle", "run", "execute", "__call__"].map((name) => resolver.member(value, name)).find(Boolean);
}

/** Groups and the holder of subparsers all stand for the parser that they belong to. */
function objectFor(draft: CommandDraft, node: Node, resolver: Resolver): Thing {
  return parserObject(node, draft, (call) => {
    const { name } = call;
    if (name === "add_argument" || name === "add_option" || name === "add") return addArgument(draft, call, resolver);
    if (name === "add_parser") return addParser(draft, call, resolver);
    if (name === "add_options") draft.complete = false;
    if (name === "add_argument_group") noteListed(draft, argument(call, 1, "description"));
    if (/^add_(?:subparsers|\w{1,30}_group)$/.test(name)) return objectFor(draft, call.node, resolver);
    if (name === "set_defaults")
      draft.handlers.push(...[...call.named.values()].map((value) => runnerOf(value, resolver)));
    draft.mayBePreliminary ||= name === "parse_known_args";
    draft.isParsed ||= /^parse_\w{0,20}args$/.test(name);
    return undefined;
  });
}

function parserFor(parser: string, call: Call, resolver: Resolver): Thing {
  const draft = resolver.command(parser, call.node);
  memo(titledParsers, resolver, () => new Map()).set(textOf(entry(call, "prog")) ?? "", draft);
  const help = entry(call, "help", "description");
  draft.help = isSuppressed(help) ? null : helpOf(help);
  draft.examples = ["epilog", "description"].flatMap((name) => examplesIn(call.named.get(name)));
  for (const parent of itemsOf(entry(call, "parents"))) draft.include(commandOf(parent));
  draft.complete &&= entry(call, "option_list") === null;
  return objectFor(draft, call.node, resolver);
}

export const argparse: ParserAdapter = {
  name: "argparse",
  languages: ["python"],
  triggers: ["argparse", "optparse"],
  hints: ["add_argument", "add_parser", "add_option"],
  methods: /^(?:add_(?:argument|option|parser|subparsers|\w{1,30}_group)|parse_\w{0,20}args|ArgumentParser)$/,
  call(call, resolver) {
    if (call.name === "optparse.OptionGroup") return force(argument(call, 0, "parser"));
    const found = CONSTRUCTOR.exec(call.name);
    return found ? parserFor(found[1] ?? "argparse", call, resolver) : undefined;
  },
};
