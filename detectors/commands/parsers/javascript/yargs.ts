import { codeOf, folderOf, joinPath, memo, type Node } from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import { type CommandDraft, dashed, type OptionDraft } from "../../drafts.ts";
import {
  choicesOf,
  defaultOf,
  firstWordOf,
  helpOf,
  isSet,
  itemsOf,
  partialText,
  placeholdersOf,
  textOf,
  textsOf,
} from "../../resolver/reading.ts";
import { byName } from "../../resolver/standard-methods.ts";
import { type Call, force, is, parserObject, type Thing, type Value } from "../../resolver/values.ts";
import { SCRIPT_LANGUAGES } from "./triggers.ts";
import { camelCase } from "./usage-flags.ts";

const COMMAND_FILE = /(?<!\.d|\.test|\.spec)\.[cm]?[jt]s$/;
const TYPES = ["boolean", "string", "number", "array", "count"];

/** Each is both a key of an option's settings and a method that takes the option's name first. */
const SETTINGS = byName<(option: OptionDraft, value: Value) => unknown>({
  alias: (option, value) => option.names.push(...textsOf(value).map(dashed)),
  "describe description desc": (option, value) =>
    Object.assign(option, { help: helpOf(value), hidden: option.hidden || force(value) === false }),
  type: (option, value) => Object.assign(option, { type: textOf(value) }),
  choices: (option, value) => Object.assign(option, { choices: choicesOf(value) }),
  default: (option, value) => Object.assign(option, { default: defaultOf(force(value) || null) }),
  "hidden hide": (option, value) => Object.assign(option, { hidden: force(value) === true }),
  "deprecated deprecate deprecateOption": (option, value) =>
    Object.assign(option, { deprecated: force(value) !== false }),
  global: (option, value) => Object.assign(option, { inherited: force(value) !== false }),
  ...Object.fromEntries(
    TYPES.map((type) => [type, (option: OptionDraft, value: Value) => isSet(value) && Object.assign(option, { type })]),
  ),
});

/** Naming an option in any way declares it. */
function optionNamed(draft: CommandDraft, name: string | undefined, node: Node): OptionDraft | undefined {
  if (name !== undefined && draft.positionals.includes(name)) return undefined;
  const known = name === undefined ? undefined : draft.option(dashed(name));
  const option =
    known ?? (name ? { node, names: [dashed(name)], inherited: true, variable: camelCase(name) } : undefined);
  if (!known) draft.addOption(option);
  return option;
}

function configure(draft: CommandDraft, method: string, [first, ...rest]: Value[], node: Node): void {
  const table = force(first);
  const isDeclaration = /^options?$/.test(method);
  if (is(table, "thing") && table.isOpen) draft.complete = false;
  const pairs: [string | undefined, Value][] = is(table, "thing")
    ? [...table.fields]
    : itemsOf(table).map((name) => [textOf(name), rest.length > 0 ? rest[0] : true]);
  for (const [name, given] of pairs) {
    const value = force(given);
    // Either side of an alias may be the name that was declared.
    const other =
      method === "alias"
        ? textsOf(value)
            .map((alias) => draft.option(dashed(alias)))
            .find(Boolean)
        : undefined;
    if (other && name) other.names.push(dashed(name));
    const option = other ?? optionNamed(draft, name, isDeclaration && is(value, "thing") ? value.node : node);
    if (!option) continue;
    if (!isDeclaration) SETTINGS.get(method)?.(option, value);
    else if (is(value, "thing")) for (const [key, setting] of value.fields) SETTINGS.get(key)?.(option, setting);
  }
}

function addCommand(parent: CommandDraft, args: Value[], node: Node, resolver: Resolver): void {
  const first = force(args[0]);
  const isModule = (value: Value) =>
    is(force(value), "module") ||
    (is(force(value), "thing") && Boolean(resolver.member(value, "handler") || resolver.member(value, "builder")));
  if (is(first, "list") && typeof force(first.items[0]) !== "string") {
    for (const each of itemsOf(first)) addCommand(parent, [each], node, resolver);
    return;
  }
  const isWhole = is(first, "module") || is(first, "thing");
  const module = isWhole ? first : args.slice(1, 3).find(isModule);
  const part = (...names: string[]) =>
    names.map((name) => force(resolver.member(module, name))).find((value) => value !== undefined && value !== null);
  const [usage, ...aliases] = itemsOf(isWhole ? part("command") : first);
  const help = isWhole ? part("describe", "description", "desc") : force(args[1]);
  const [builder, handler] = module ? [part("builder"), part("handler")] : [force(args[2]), args[3]];
  const draft = resolver.command(
    "yargs",
    is(first, "thing") ? first.node : is(builder, "closure") && isWhole ? builder.node : node,
  );
  const names = [firstWordOf(usage), ...[...aliases, ...itemsOf(part("aliases"))].map(firstWordOf)];
  draft.isDefault = names.includes("$0") || names.includes("*");
  [draft.name, ...draft.aliases] = names[0]
    ? names.filter((name): name is string => Boolean(name) && name !== "$0" && name !== "*")
    : [];
  Object.assign(draft, { hidden: help === false, help: help === false ? null : helpOf(help), handlers: [handler] });
  draft.deprecated = isSet(part("deprecated") ?? args[5]);
  draft.positionals = placeholdersOf(partialText(usage));
  parent.add(draft);
  if (is(builder, "thing") && !builder.native) configure(draft, "options", [builder], node);
  else if (is(builder, "closure") || is(builder, "thing")) resolver.invoke(builder, [objectFor(draft, resolver)], node);
  else if (!module && args.length > 2 && builder !== null) draft.complete = false;
}

function addFolder(draft: CommandDraft, { args, node }: Call, resolver: Resolver): void {
  const folder = joinPath(folderOf(codeOf(node).path), partialText(args[0]));
  const files = resolver.project.paths.filter((path) => folderOf(path) === folder && COMMAND_FILE.test(path));
  draft.complete &&= files.length > 0;
  for (const path of files) {
    const module = resolver.load(`./${joinPath(partialText(args[0]), path.slice(folder.length + 1))}`, node);
    if (resolver.member(module, "command")) addCommand(draft, [module], node, resolver);
  }
}

function objectFor(draft: CommandDraft, resolver: Resolver): Thing {
  return parserObject(draft.node, draft, (call, self) => {
    const { name, args, node } = call;
    if (name === "command" || name === "commands") addCommand(draft, args, node, resolver);
    else if (name === "commandDir") addFolder(draft, call, resolver);
    else if (name === "positional") draft.positionals.push(...textsOf(args[0]));
    else if (name === "example") draft.examples.push(...itemsOf(args[0]).map((example) => itemsOf(example)[0]));
    else if (name === "usage" && args.length > 2) addCommand(draft, args, node, resolver);
    else if (/^options?$/.test(name) || (SETTINGS.has(name) && name !== "global")) configure(draft, name, args, node);
    else if (name === "version" && force(args[0]) !== false)
      Object.assign(optionNamed(draft, "version", node) ?? {}, { type: "boolean", help: helpOf(undefined) });
    else if (name === "config")
      Object.assign(optionNamed(draft, textOf(args[0]) ?? "config", node) ?? {}, { help: helpOf(args[1]) });
    else if (name.startsWith("parse") && name !== "parserConfiguration") draft.isParsed = true;
    return name.startsWith("get") || name === "terminalWidth" ? undefined : self;
  });
}

const sharedParsers = new WeakMap<Resolver, Thing>();

function rootObject(node: Node, resolver: Resolver): Thing {
  const draft = resolver.command("yargs", node);
  // Reading `.argv` parses too, and that is no call.
  draft.isParsed = true;
  return objectFor(draft, resolver);
}

export const yargs: ParserAdapter = {
  name: "yargs",
  languages: SCRIPT_LANGUAGES,
  triggers: ['yargs"', "yargs'"],
  methods: /^(?:commands?|commandDir|options?|positional|describe)$/,
  call(call, resolver) {
    const found = /^yargs(?:\/yargs)?(?:\.(\w+))?$/.exec(call.name);
    if (!found) return undefined;
    const name = found[1];
    if (!name || (name === "default" && call.args.length < 2)) return rootObject(call.node, resolver);
    const shared = memo(sharedParsers, resolver, () => rootObject(call.node, resolver));
    return shared.native?.invoke?.({ ...call, name }, shared);
  },
};
