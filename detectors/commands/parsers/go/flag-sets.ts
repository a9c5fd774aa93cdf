// The standard `flag` package, and `pflag`, which has the same functions with shorthands.
import { memo, type Node, nameOf } from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import type { CommandDraft, OptionDraft } from "../../drafts.ts";
import {
  choicesOf,
  commandOf,
  defaultOf,
  entry,
  helpOf,
  isSet,
  optionOf,
  textOf,
  typeNameOf,
} from "../../resolver/reading.ts";
import {
  type Call,
  environmentIn,
  external,
  force,
  is,
  parserObject,
  type Thing,
  type Value,
} from "../../resolver/values.ts";

/** `StringSliceVarP` is a type, then `Slice`, `Var` where it takes a target, and `P` where it takes a shorthand. */
const DEFINITION =
  /^(Bool|BoolFunc|Func|Text|Count|Duration|Time|String|StringArray|StringTo\w{3,6}|U?[iI]nt\d{0,2}|Float\d\d|IP|IPMask|IPNet|Bytes\w{3,6}|)(Slice)?(Var)?(PF?)?$/;
const PACKAGE = /^(flag|github\.com\/(?:spf13|ogier)\/pflag|github\.com\/namsral\/flag)\.(?:CommandLine\.)?(\w+)$/;
export const FLAG_SET_METHODS =
  /^(?:(?:Bool|String|Int|Duration|Count)\w{0,12}|VarP?F?|AddFlag(?:Set)?|Mark(?:Hidden|Deprecated))$/;

const PARSERS = { "-": "flag", "--": "pflag" };

interface FlagSet {
  draft: CommandDraft;
  dashes: "-" | "--";
  inherited?: boolean;
}

function spelled({ dashes }: FlagSet, value: Value): string | undefined {
  const name = textOf(value);
  return name && dashes + name;
}

/** A custom value usually keeps the words that it allows in a field. */
function allowedBy(value: Value): string[] | undefined {
  const settled = force(value);
  const field = is(settled, "thing")
    ? [...settled.fields.keys()].find((name) => /option|allow|choice|valid/i.test(name))
    : undefined;
  return field ? choicesOf(entry(settled, field)) : undefined;
}

/** `kind` is the type in the name of the defining method. It is empty for `Var`, which takes a value of any type. */
function typeOf(kind: string, slice: string, target: Value): string {
  if (kind === "") return /bool/i.test(typeNameOf(target) ?? "") ? "boolean" : "string";
  if (kind.endsWith("Func")) return kind === "BoolFunc" ? "boolean" : "string";
  return kind === "Bool" && !slice ? "boolean" : (kind + slice).replace(/^./, (letter) => letter.toLowerCase());
}

function define(
  set: FlagSet,
  call: Call,
  [, kind = "", slice = "", hasTarget, hasShort]: string[],
  resolver: Resolver,
): Thing {
  const args = call.args.slice(hasTarget ? 1 : 0);
  const long = spelled(set, args[0]);
  const short = hasShort ? textOf(args[1]) : undefined;
  const written = call.node.kind === "call" ? call.node.args : [];
  const site = written[hasTarget ? 1 : 0]?.kind === "string" ? undefined : resolver.siteOf(textOf(args[0]));
  const isFunction = kind.endsWith("Func");
  const hasDefault = kind !== "" && kind !== "Count" && !isFunction;
  const initial = hasDefault ? defaultOf(args.at(-2)) : undefined;
  const type = typeOf(kind, slice, call.args[0]);
  const option: OptionDraft = {
    node: site ?? call.node,
    names: long ? [long, ...(short ? [`-${short}`] : [])] : [],
    help: helpOf(args.at(isFunction ? -2 : -1)),
    type,
    choices: kind === "" ? allowedBy(call.args[0]) : undefined,
    default: initial === "false" || initial === "0" ? undefined : initial,
    env: hasDefault ? environmentIn(args.at(-2)) : undefined,
    inherited: set.inherited,
    variable: hasTarget && !site ? nameOf(written[0]) || undefined : undefined,
  };
  set.draft.addOption(option);
  return flagObject(option, call.node);
}

const flagObjects = new WeakMap<OptionDraft, Thing>();

/** A `*pflag.Flag`, whose fields a program may set. */
function flagObject(option: OptionDraft, node: Node): Thing {
  const flag = memo(flagObjects, option, () => parserObject(node, option));
  option.finish = () => {
    option.deprecated ||= isSet(entry(flag, "Deprecated"));
    option.hidden ||= isSet(entry(flag, "Hidden")) || option.deprecated;
  };
  return flag;
}

/** Takes the flags that another set has now. */
function share({ draft, inherited }: FlagSet, source: CommandDraft | undefined): void {
  draft.complete &&= source?.complete === true;
  if (!source || source === draft) return;
  source.isAttached ||= source.parser !== "cobra";
  for (const option of source.options) draft.addOption(inherited ? Object.assign(option, { inherited }) : option);
}

function invokeFlagSet(set: FlagSet, call: Call, resolver: Resolver): Value {
  const { draft } = set;
  const definition = call.args.length >= 2 ? DEFINITION.exec(call.name) : null;
  if (definition && call.name !== "") return define(set, call, definition, resolver);
  const option = /^(?:Mark|Lookup)/.test(call.name) ? draft.option(spelled(set, call.args[0]) ?? "") : undefined;
  if (call.name === "Lookup") return option && flagObject(option, call.node);
  if (call.name === "MarkHidden" && option) option.hidden = true;
  if (call.name === "MarkDeprecated" && option) Object.assign(option, { hidden: true, deprecated: true });
  if (call.name === "AddFlagSet" || call.name === "AddGoFlagSet") share(set, commandOf(call.args[0]));
  if (call.name === "AddFlag") draft.addOption(optionOf(call.args[0]));
  if (call.name === "Parse") draft.isParsed = true;
  return undefined;
}

function flagSetObject(set: FlagSet, node: Node, resolver: Resolver): Thing {
  return parserObject(node, set.draft, (call) => invokeFlagSet(set, call, resolver));
}

interface Sets {
  /** The one behind a package's own functions, by its dashes. */
  global: Map<string, FlagSet>;
  made: CommandDraft[];
}

const setsOf = new WeakMap<Resolver, Sets>();

/** Without a framework, a program gives each subcommand a flag set that is named after it. */
function gatherSubcommands({ global, made }: Sets, resolver: Resolver): void {
  const isProgram = ({ name = "" }: CommandDraft) => name === "" || name === resolver.program.name;
  const loose = made.filter((draft) => !draft.isAttached && draft.isParsed);
  const named = loose.filter((draft) => !isProgram(draft));
  const main = [...[...global.values()].map(({ draft }) => draft), ...loose.filter(isProgram)].find(
    ({ isParsed }) => isParsed,
  );
  const [first] = named;
  if (!first || (!main && named.length < 2)) return;
  const root = main ?? Object.assign(resolver.command(first.parser, first.node), { isParsed: true });
  // One that only picks out a few of the program's own flags, and describes none, is read before the real one.
  const isPreliminary = ({ options }: CommandDraft) =>
    options.length > 0 && options.every(({ names: [name = ""], help }) => root.option(name) && force(help) === "");
  for (const draft of named) {
    draft.isParsed = false;
    if (!isPreliminary(draft)) root.add(draft);
  }
}

/** Nameless sets that nothing parses are the groups of one help page, copied into the real set at run time. */
function joinGroups({ made }: Sets): void {
  const [first, ...others] = made.filter(({ name, isParsed, isAttached }) => name === "" && !isParsed && !isAttached);
  for (const other of others) if (first) share({ draft: first, dashes: "-" }, other);
}

function noteOwnHelp(draft: CommandDraft, { project, program }: Resolver): void {
  const uses = (...words: string[]) => program.files.some((path) => project.mentions(path, words));
  draft.addsOwnHelp = uses(".Usage = ");
  draft.hasOwnHelp = draft.addsOwnHelp && !uses("PrintDefaults", "FlagUsages", "VisitAll");
}

function newSet(sets: Sets, dashes: FlagSet["dashes"], call: Call, resolver: Resolver): FlagSet {
  const draft = resolver.command(PARSERS[dashes], call.node);
  // A subcommand's set is called `sync`, `tool sync` or `tool-sync`.
  const title = textOf(call.args[0])?.split(" ").at(-1);
  const prefix = `${resolver.program.name}-`;
  draft.name = title?.startsWith(prefix) ? title.slice(prefix.length) : title;
  draft.finish = () => {
    noteOwnHelp(draft, resolver);
    if (draft !== sets.made[0]) return;
    joinGroups(sets);
    gatherSubcommands(sets, resolver);
  };
  sets.made.push(draft);
  return { draft, dashes };
}

function globalSet(sets: Sets, dashes: FlagSet["dashes"], node: Node, resolver: Resolver): FlagSet {
  return memo(sets.global, dashes, () => {
    const draft = resolver.command(PARSERS[dashes], node);
    noteOwnHelp(draft, resolver);
    return { draft, dashes };
  });
}

export const flagSets: ParserAdapter = {
  name: "flag",
  languages: ["go"],
  triggers: ['"flag"', '/pflag"', 'namsral/flag"'],
  methods: FLAG_SET_METHODS,
  call(call, resolver) {
    const [, library, name = ""] = PACKAGE.exec(call.name) ?? [];
    if (!library) return undefined;
    const sets = memo(setsOf, resolver, (): Sets => ({ global: new Map(), made: [] }));
    const dashes = library.endsWith("pflag") ? "--" : "-";
    if (name === "NewFlagSet" || name === "FlagSet")
      return flagSetObject(newSet(sets, dashes, call, resolver), call.node, resolver);
    if (!DEFINITION.test(name) && !/^(?:Parse|Lookup|Mark|Add)/.test(name)) return undefined;
    const flag = invokeFlagSet(globalSet(sets, dashes, call.node, resolver), { ...call, name }, resolver);
    return name === "Lookup" ? flag : external(`${call.name}()`);
  },
};

/** The flags that a cobra command holds. */
export function flagsOf(command: CommandDraft, inherited: boolean, resolver: Resolver): Thing {
  return flagSetObject({ draft: command, dashes: "--", inherited: inherited || undefined }, command.node, resolver);
}
