import type { Node } from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import type { CommandDraft, OptionDraft } from "../../drafts.ts";
import {
  argument,
  choicesOf,
  commandOf,
  defaultOf,
  entry,
  examplesIn,
  helpOf,
  isSet,
  itemsOf,
  optionOf,
  subjectOf,
  textOf,
  textsOf,
  typeNameOf,
} from "../../resolver/reading.ts";
import {
  type Call,
  type Closure,
  force,
  is,
  list,
  parserObject,
  type Thing,
  type Value,
} from "../../resolver/values.ts";

const LIBRARY =
  /^(?:click|rich_click|asyncclick|cloup|click_default_group|click_help_colors|click_aliases|click_didyoumean|click_option_group\.optgroup)\.(?:\w+\.)?(\w+)$/;
const COMMAND_CLASS = /^(?:\w*(?:Command|Group)|CommandCollection)$/;
/** click drops these from a function's name. */
const COMMAND_SUFFIX = /-(?:command|cmd|group|grp)$/;
/** Options that a decorator names and describes by itself. */
const READY_MADE = new Map([
  ["version_option", "--version"],
  ["help_option", "--help"],
  ["confirmation_option", "--yes"],
  ["password_option", "--password"],
]);

/** A function's or parameter's name as users type it. */
export const typedName = (name: string): string => name.toLowerCase().replaceAll("_", "-");

/** `--shout/--no-shout` and `-v` are spellings; a bare word names the variable. */
export function spellingsOf(declarations: string[]): string[] {
  return declarations
    .flatMap((each) => each.split("/").map((name) => name.trim()))
    .filter((name) => name.startsWith("-"));
}

function optionFrom(call: Call, declared: Value[], readyMade: string | undefined, resolver: Resolver): OptionDraft {
  const declarations = declared.flatMap(textsOf);
  const spellings = spellingsOf(declarations);
  const names = spellings.length === 0 && readyMade ? [readyMade] : spellings;
  const type = entry(call, "type");
  const isFlag =
    isSet(entry(call, "is_flag")) ||
    entry(call, "flag_value") !== null ||
    declarations.some((each) => each.includes("/"));
  const isValueless = isFlag || (readyMade !== undefined && readyMade !== "--password");
  const long = names.find((name) => name.startsWith("--")) ?? names[0];
  const isLiteral = call.node.kind === "call" && call.node.args.some(({ kind }) => kind === "string");
  return {
    node: (!isLiteral && resolver.siteOf(long)) || call.node,
    names,
    help: helpOf(readyMade && !call.named.has("help") ? undefined : entry(call, "help")),
    type: isValueless ? "boolean" : isSet(entry(call, "count")) ? "count" : (typeNameOf(type) ?? "string"),
    choices: is(type, "external") && type.name.endsWith("Choice()") ? choicesOf(type.call?.args[0]) : undefined,
    default: defaultOf(entry(call, "default") || null),
    env: textsOf(entry(call, "envvar"))[0],
    hidden: isSet(entry(call, "hidden")),
    deprecated: isSet(entry(call, "deprecated")),
    variable: declarations.find((each) => /^\w/.test(each)) ?? long?.replace(/^-+/, "").replaceAll("-", "_"),
  };
}

/** An option or argument. Called with a function or a command, it attaches itself. */
function parameterObject(node: Node, subject: OptionDraft | { positional: string }): Thing {
  return parserObject(node, subject, ({ name, args }, self) => {
    const target = name ? undefined : force(args[0]);
    if (is(target, "closure")) target.notes = [self, ...(target.notes ?? [])];
    const parameters = entry(target, "params");
    if (is(parameters, "list")) parameters.items.unshift(self);
    return target;
  });
}

function finish(draft: CommandDraft, command: Thing): void {
  draft.help = helpOf(entry(command, "short_help", "help"));
  draft.examples = [...examplesIn(entry(command, "help")), ...examplesIn(entry(command, "epilog"))];
  draft.hidden = isSet(entry(command, "hidden"));
  draft.deprecated = isSet(entry(command, "deprecated"));
  draft.aliases = textsOf(entry(command, "aliases"));
  draft.handlers = [command.fields.get("callback")];
  for (const parameter of itemsOf(entry(command, "params"))) {
    const subject = subjectOf(parameter) as { positional?: string } | undefined;
    if (subject?.positional === undefined) draft.addOption(optionOf(parameter));
    else draft.positionals.push(subject.positional);
  }
}

/** The same command may be added under a second name. */
function addCommand(group: CommandDraft, value: Value, name: string | undefined): void {
  const command = commandOf(value);
  if (command?.isAttached && name && name !== command.name) command.aliases.push(name);
  else if (command && name) command.name = name;
  group.add(command);
}

function commandObject(call: Call, resolver: Resolver): Thing {
  const draft = resolver.command("click", call.node);
  const command = parserObject(call.node, draft, (method) => {
    if (method.name === "command" || method.name === "group") return decorator(method, resolver, draft);
    if (method.name === "add_command")
      addCommand(draft, argument(method, 0, "cmd"), textOf(argument(method, 1, "name")));
    draft.isParsed ||= method.name === "" || method.name === "main";
    return undefined;
  });
  command.fields = new Map([...call.named, ["params", list(itemsOf(entry(call, "params")))]]);
  draft.name = textOf(argument(call, 0, "name"));
  const given = entry(call, "commands", "sources");
  if (is(given, "thing")) for (const [name, value] of given.fields) addCommand(draft, value, name);
  else for (const each of itemsOf(given)) draft[call.named.has("sources") ? "include" : "add"](commandOf(each));
  draft.finish = () => finish(draft, command);
  return command;
}

function fromFunction(target: Closure, call: Call, resolver: Resolver): Thing {
  const { name = "", doc } = target.node;
  const named = new Map<string, Value>([...(doc ? [["help", doc] as const] : []), ...call.named, ["callback", target]]);
  named.set("params", list([...itemsOf(entry(call, "params")), ...(target.notes ?? [])]));
  const given = argument(call, 0, "name");
  named.set("name", given === null ? typedName(name).replace(COMMAND_SUFFIX, "") : given);
  named.delete("cls");
  const made = { ...call, args: [], named };
  const custom = entry(call, "cls");
  const instance = is(custom, "type") ? force(resolver.invoke(custom, [], call.node, named)) : undefined;
  const command = is(instance, "thing") && commandOf(instance) ? instance : commandObject(made, resolver);
  const draft = commandOf(command) as CommandDraft;
  draft.node = call.node;
  // Such a group finds its commands while it runs.
  draft.complete &&= !is(force(resolver.member(custom, "list_commands")), "closure") || call.name.endsWith("command");
  return command;
}

function decorator(call: Call, resolver: Resolver, parent?: CommandDraft): Value {
  const apply = (value: Value, settings: Call): Value => {
    const target = force(value);
    const command = is(target, "closure") ? fromFunction(target, settings, resolver) : undefined;
    parent?.add(commandOf(command));
    return command;
  };
  if (is(force(call.args[0]), "closure")) return apply(call.args[0], { ...call, args: [] });
  return parserObject(call.node, undefined, ({ args }) => apply(args[0], call));
}

/** As in `import sys, click`. Comments and event handlers speak of clicks too, and Tk menus have `add_command`. */
const AMONG_IMPORTS = [", click\n", ", click,", ", click)", ", click as ", ", click #", ", click  #"];

export const click: ParserAdapter = {
  name: "click",
  languages: ["python"],
  triggers: ["import click", "from click", "rich_click", "import cloup", "asyncclick", ...AMONG_IMPORTS],
  hints: [".command(", ".add_command("],
  methods: /^(?:command|group|add_command)$/,
  call(call, resolver) {
    const name = LIBRARY.exec(call.name)?.[1] ?? "";
    if (name === "command" || (name === "group" && !call.name.includes("optgroup"))) return decorator(call, resolver);
    if (COMMAND_CLASS.test(name)) return commandObject(call, resolver);
    if (name === "argument" || name === "Argument")
      return parameterObject(call.node, { positional: textsOf(call.args[0])[0] ?? "" });
    if (name !== "option" && name !== "Option" && !READY_MADE.has(name)) return undefined;
    const declared =
      name === "Option" ? [argument(call, 0, "param_decls")] : call.args.slice(name === "version_option" ? 1 : 0);
    return parameterObject(call.node, optionFrom(call, declared, READY_MADE.get(name), resolver));
  },
};
