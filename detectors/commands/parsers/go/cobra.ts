import type { Node } from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import type { CommandDraft } from "../../drafts.ts";
import {
  commandOf,
  entry,
  firstWordOf,
  helpOf,
  isSet,
  itemsOf,
  partialText,
  placeholdersOf,
  textsOf,
} from "../../resolver/reading.ts";
import { type Call, callOf, is, parserObject, type Thing, thing, type Value } from "../../resolver/values.ts";
import { FLAG_SET_METHODS, flagsOf } from "./flag-sets.ts";

const COMMAND = /\/(?:cobra|coral)\.Command$/;
const DEEPEST_NESTING = 10;
const RUNNER =
  /^(?:github\.com\/charmbracelet\/fang|charm\.land\/fang\/v\d|k8s\.io\/component-base\/cli)\.(?:Execute|Run)/;

function finish(draft: CommandDraft, command: Thing): void {
  const use = entry(command, "Use");
  draft.name = firstWordOf(use);
  draft.positionals = placeholdersOf(partialText(use));
  draft.aliases = textsOf(entry(command, "Aliases"));
  draft.help = helpOf(entry(command, "Short", "Long"));
  draft.examples = [entry(command, "Example")];
  draft.deprecated = isSet(entry(command, "Deprecated"));
  draft.hidden = draft.deprecated || isSet(entry(command, "Hidden"));
  draft.handlers = ["RunE", "Run", "PreRunE", "PreRun"].flatMap((name) => command.fields.get(name) ?? []);
  // With nothing to run, it is a help topic, which `help NAME` shows.
  const isTopic =
    draft.subcommands.length === 0 && draft.complete && !command.fields.has("Run") && !command.fields.has("RunE");
  draft.hidden ||= isTopic && draft.options.length === 0;
}

function invoke(draft: CommandDraft, call: Call, resolver: Resolver): Value {
  if (/^(?:Local|Persistent)?Flags$/.test(call.name)) return flagsOf(draft, call.name === "PersistentFlags", resolver);
  if (call.name === "AddCommand") {
    for (const subcommand of call.args) if (subcommand !== null) draft.add(commandOf(subcommand));
    draft.complete &&= !call.isOpen;
  }
  if (call.name.startsWith("Execute")) draft.isParsed = true;
  return undefined;
}

function commandObject(call: Call, resolver: Resolver): Thing {
  const draft = resolver.command("cobra", call.node);
  const command = {
    ...parserObject(call.node, draft, (method) => invoke(draft, method, resolver)),
    fields: call.named,
  };
  draft.finish = () => finish(draft, command);
  return command;
}

/** simplecobra makes a command for each `Commander`, which names it, sets it up and lists those below it. */
function fromCommander(commander: Value, at: Node, resolver: Resolver, above: Thing[]): Thing | undefined {
  const [self] = itemsOf(commander);
  if (!is(self, "thing") || above.length > DEEPEST_NESTING) return undefined;
  const ask = (method: string, ...args: Value[]) => resolver.invoke(resolver.member(self, method), args, at);
  const command = commandObject(callOf(self.node, []), resolver);
  command.fields.set("Use", ask("Name")).set("RunE", resolver.member(self, "Run"));
  ask(
    "Init",
    thing(at, Object.entries({ CobraCommand: command, Root: thing(at, [["Command", above[0] ?? self]], true) }), true),
  );
  const draft = commandOf(command) as CommandDraft;
  draft.isParsed = above.length === 0;
  for (const inner of itemsOf(ask("Commands")))
    draft.add(commandOf(fromCommander(inner, at, resolver, [...above, self])));
  return command;
}

export const cobra: ParserAdapter = {
  name: "cobra",
  languages: ["go"],
  triggers: ['/cobra"', 'muesli/coral"', 'bep/simplecobra"'],
  hints: [".AddCommand(", "PersistentFlags()"],
  methods: new RegExp(
    `^(?:AddCommand|(?:Persistent)?Flags|Execute(?:C|Context|ContextC)?)$|${FLAG_SET_METHODS.source}`,
  ),
  call(call, resolver) {
    for (const root of RUNNER.test(call.name) ? call.args.flatMap((given) => commandOf(given) ?? []) : [])
      root.isParsed = true;
    if (call.name === "github.com/bep/simplecobra.New") return fromCommander(call.args[0], call.node, resolver, []);
    return COMMAND.test(call.name) ? commandObject(call, resolver) : undefined;
  },
};
