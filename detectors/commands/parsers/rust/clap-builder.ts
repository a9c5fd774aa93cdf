import { type FunctionNode, memo, type Node } from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import type { CommandDraft } from "../../drafts.ts";
import { commandOf, helpOf, itemsOf, optionOf, textOf } from "../../resolver/reading.ts";
import { type Call, force, is, parserObject, type Thing, type Value } from "../../resolver/values.ts";
import { namingSite } from "../naming-site.ts";
import { ARGUMENT_SETTINGS, type Argument, addArgument, argumentAt, COMMAND_SETTINGS } from "./clap-settings.ts";

const CONSTRUCTOR =
  /^(?:clap\.(?:builder\.)?)?(?:(Command|App|SubCommand|Arg)\.(new|with_name|from_usage|from)|(command|app_from_crate|clap_app|arg))$/;
const USAGE_WORD = /(?<![\w-])(?:--\s?"?([\w-]{1,60})|-\s?'?(\w)'?(?!\w))|[<[]"?([\w-]{1,60})/g;

const extensionMethods = new WeakMap<Resolver, Map<string, FunctionNode>>();

/** Follows a method that a trait of the program adds to clap's types. */
function callExtension({ name, args, node }: Call, self: Thing, resolver: Resolver): Value {
  const methods = memo(extensionMethods, resolver, () => {
    const codes = resolver.codeWith(["Ext for Command", "Ext for App", "Ext for Arg", " for clap::"]);
    const traits = codes
      .flatMap((code) => code.all("class"))
      .filter(
        ({ flavor, name }) => flavor === "interface" || (flavor === "extension" && /^(?:Command|App|Arg)$/.test(name)),
      );
    const functions = traits.flatMap(({ members }) => members.filter((member) => member.kind === "function"));
    return new Map(functions.filter(({ body }) => body.length > 0).map((method) => [method.name ?? "", method]));
  });
  const method = force(resolver.valueOf(methods.get(name)));
  return is(method, "closure") ? resolver.invoke({ ...method, self }, args, node) : undefined;
}

function argumentObject(argument: Argument, resolver: Resolver): Thing {
  return parserObject(argument.node, argument, (call, self) => {
    ARGUMENT_SETTINGS.get(call.name)?.(argument, call.args[0]);
    return callExtension(call, self, resolver) ?? self;
  });
}

/** `-c --config <FILE>`, as `arg!` and `Arg::from_usage` take it. Before version 4 the help follows in quotes. */
function fromUsage(node: Node, usage: string, help: Value): Argument {
  const [words = "", quoted] = usage.split(/ '(?=..)/);
  const argument = { ...argumentAt(node, undefined), type: "boolean", help: help ?? quoted?.replace(/'$/, "") };
  for (const [, long, short, placeholder] of words.matchAll(USAGE_WORD)) {
    if (long ?? short) ARGUMENT_SETTINGS.get(long ? "long" : "short")?.(argument, long ?? short);
    else if (argument.isNamed) argument.type = "string";
    argument.id ??= long ?? placeholder;
  }
  return { ...argument, variable: argument.id };
}

function invoke(command: CommandDraft, { name, args, node }: Call, self: Thing): Value {
  if (name === "arg" || name === "args") {
    for (const given of itemsOf(args[0])) addArgument(command, optionOf(given) as Argument | undefined);
  } else if (name === "subcommand" || name === "subcommands") {
    for (const given of itemsOf(args[0])) command.add(commandOf(given));
  } else if (name.endsWith("_from_usage")) {
    const lines = textOf(args[0])?.split("\n") ?? [undefined];
    for (const line of lines) addArgument(command, line === undefined ? undefined : fromUsage(node, line.trim(), null));
  } else if (name.includes("get_matches")) {
    command.isParsed = true;
    return undefined;
  } else if (name.startsWith("get_")) return undefined;
  COMMAND_SETTINGS.get(name)?.(command, args[0]);
  return self;
}

export function builderFor(command: CommandDraft, resolver: Resolver): Thing {
  return parserObject(
    command.node,
    command,
    (call, self) => callExtension(call, self, resolver) ?? invoke(command, call, self),
  );
}

function commandObject(call: Call, resolver: Resolver): Thing {
  const command = resolver.command("clap", call.node);
  command.name = textOf(call.args[0]);
  // That macro has a syntax of its own.
  command.complete = !call.name.endsWith("clap_app");
  return builderFor(command, resolver);
}

export const clapBuilder: ParserAdapter = {
  name: "clap",
  languages: ["rust"],
  triggers: [
    "Arg::new(",
    "Arg::with_name(",
    "Arg::from_usage(",
    " arg!(",
    "(arg!(",
    "clap::Command::new(",
    "clap_app!",
    "args_from_usage(",
  ],
  hints: ["get_matches", ".subcommand("],
  methods: /^(?:args?|subcommands?|(?:try_)?get_matches\w{0,12})$/,
  call(call, resolver) {
    const [, type, how, macro] = CONSTRUCTOR.exec(call.name) ?? [];
    const [first, second] = call.args;
    if (macro === "arg" || (type === "Arg" && how?.startsWith("from"))) {
      const usage = textOf(first);
      return usage === undefined
        ? undefined
        : argumentObject(fromUsage(call.node, usage, call.args.length > 1 ? helpOf(second) : null), resolver);
    }
    if (type !== "Arg") return type || macro ? commandObject(call, resolver) : undefined;
    const id = textOf(first);
    const node = namingSite(resolver, call.node, id);
    // Since version 4 an option takes a value unless its action says otherwise.
    return argumentObject(
      { ...argumentAt(node, id), type: how === "new" ? "string" : "boolean", variable: id },
      resolver,
    );
  },
};
