import type { ParserAdapter, Resolver } from "../../adapter.ts";
import type { CommandDraft } from "../../drafts.ts";
import {
  commandOf,
  entry,
  firstWordOf,
  helpOf,
  isSet,
  partialText,
  placeholdersOf,
  textsOf,
} from "../../resolver/reading.ts";
import { type Call, parserObject, type Thing, type Value } from "../../resolver/values.ts";
import { FLAG_SET_METHODS, flagsOf } from "./flag-sets.ts";

const COMMAND = /^github\.com\/(?:spf13\/cobra|muesli\/coral)\.Command$/;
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

export const cobra: ParserAdapter = {
  name: "cobra",
  languages: ["go"],
  triggers: ['spf13/cobra"', 'muesli/coral"'],
  hints: [".AddCommand(", "PersistentFlags()"],
  methods: new RegExp(
    `^(?:AddCommand|(?:Persistent)?Flags|Execute(?:C|Context|ContextC)?)$|${FLAG_SET_METHODS.source}`,
  ),
  call(call, resolver) {
    for (const root of RUNNER.test(call.name) ? call.args.flatMap((given) => commandOf(given) ?? []) : [])
      root.isParsed = true;
    if (!COMMAND.test(call.name)) return undefined;
    const draft = resolver.command("cobra", call.node);
    const command = {
      ...parserObject(call.node, draft, (method) => invoke(draft, method, resolver)),
      fields: call.named,
    };
    draft.finish = () => finish(draft, command);
    return command;
  },
};
