import type { Node } from "../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../adapter.ts";
import type { CommandDraft, OptionDraft } from "../drafts.ts";
import {
  argument,
  commandOf,
  entry,
  helpOf,
  isSet,
  itemsOf,
  optionOf,
  subjectOf,
  textOf,
  textsOf,
} from "../resolver/reading.ts";
import { type Call, force, is, parserObject, type Thing, type Value } from "../resolver/values.ts";

const PARSER = "System.CommandLine";
const SYMBOL = /^(?:System\.CommandLine\.)?(?:Cli)?(RootCommand|Command|Option|Argument)$/;
const ADDS = /^Add(?:Command|(?:Global)?Option|Argument)?$/;
const PARSES = /^(?:Invoke|Parse)(?:Async)?$/;
const COLLECTIONS = ["Options", "Subcommands", "Arguments"];

class Positional {
  constructor(readonly name: string) {}
}

const isOptionName = (text: string) => /^(?:-|\/\w{1,30}$)/.test(text);

function typeArgumentOf(node: Node): string | undefined {
  const type = node.kind === "call" ? node.typeArguments?.[0] : undefined;
  return type?.startsWith("bool") ? "boolean" : type;
}

/** Gives an object a collection such as `Aliases`, with what its initialiser lists already in it. */
function collect(holder: Thing, name: string, add: (item: Value) => void): void {
  for (const item of holder.fields.has(name) ? itemsOf(holder.fields.get(name)) : []) add(item);
  const invoke = (call: Call) => {
    if (call.name === "Add") add(call.args[0]);
    return undefined;
  };
  holder.fields.set(name, parserObject(holder.node, holder.native?.subject, invoke));
}

function option(call: Call, resolver: Resolver): Value {
  const texts = [...call.args, entry(call, "name", "aliases")].flatMap(textsOf);
  const names = texts.filter(isOptionName);
  const draft: OptionDraft = { node: resolver.siteOf(names[0]) ?? call.node, names, type: typeArgumentOf(call.node) };
  const made = parserObject(call.node, draft, (method, self) => {
    if (method.name === "AddAlias") names.push(...textsOf(method.args[0]));
    if (/^(?:FromAmong|AcceptOnlyFromAmong)$/.test(method.name)) draft.choices = method.args.flatMap(textsOf);
    if (method.name === "SetDefaultValue") draft.default = textOf(method.args[0]);
    return self;
  });
  made.fields = call.named;
  collect(made, "Aliases", (alias) => names.push(...textsOf(alias)));
  draft.finish = () => {
    const described = entry(made, "Description", "description");
    const positional = call.args
      .slice(1)
      .findLast((given) => !is(force(given), "closure") && !textsOf(given).some(isOptionName));
    draft.help = helpOf(described === null ? (positional ?? null) : described);
    draft.hidden = isSet(entry(made, "IsHidden", "Hidden"));
    draft.inherited ||= isSet(entry(made, "Recursive"));
  };
  return made;
}

function addSymbol(draft: CommandDraft, symbol: Value, isGlobal = false): void {
  const [added, subject] = [optionOf(symbol), subjectOf(symbol)];
  if (added && isGlobal) added.inherited = true;
  if (added) draft.addOption(added);
  else if (subject instanceof Positional) draft.positionals.push(subject.name);
  else draft.add(commandOf(symbol));
}

function command(call: Call, resolver: Resolver, isRoot: boolean): Value {
  const draft = resolver.command(PARSER, call.node);
  const made = parserObject(call.node, draft, (method) => {
    if (ADDS.test(method.name)) addSymbol(draft, method.args[0], method.name === "AddGlobalOption");
    if (method.name === "AddAlias") draft.aliases.push(...textsOf(method.args[0]));
    if (/^Set(?:Handler|Action)$/.test(method.name)) draft.handlers.push(method.args[0]);
    draft.isParsed ||= PARSES.test(method.name);
    return undefined;
  });
  made.fields = call.named;
  // A collection initialiser's entries follow the constructor's arguments.
  const given = call.args.filter((each) => !subjectOf(each));
  for (const symbol of call.args.filter((each) => subjectOf(each))) addSymbol(draft, symbol);
  for (const name of COLLECTIONS) collect(made, name, (symbol) => addSymbol(draft, symbol));
  collect(made, "Aliases", (alias) => draft.aliases.push(...textsOf(alias)));
  const constructed = { ...call, args: given };
  draft.isParsed = isRoot;
  draft.complete &&= given.length <= (isRoot ? 1 : 2);
  draft.finish = () => {
    draft.name = isRoot ? undefined : textOf(argument(constructed, 0, "name"));
    draft.help = helpOf(argument(constructed, isRoot ? 0 : 1, "description", "Description"));
    draft.hidden = isSet(entry(made, "IsHidden", "Hidden"));
  };
  return made;
}

export const systemCommandLine: ParserAdapter = {
  name: PARSER,
  languages: ["csharp"],
  triggers: ["System.CommandLine", "RootCommand"],
  hints: ["Option<", "new Command(", ": Command", ".Subcommands."],
  methods: /^(?:Add(?:Command|(?:Global)?Option|Argument|Alias)?|Set(?:Handler|Action))$/,
  call(call, resolver) {
    const kind = SYMBOL.exec(call.name)?.[1];
    if (kind === "Option") return option(call, resolver);
    if (kind === "Argument")
      return parserObject(call.node, new Positional(textOf(argument(call, 0, "name")) ?? "value"), (_, self) => self);
    return kind && command(call, resolver, kind === "RootCommand");
  },
};
