// sade and args, where each call on the one parser adds a command or an option.
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import { type CommandDraft, dashed } from "../../drafts.ts";
import { entry, helpOf, itemsOf, partialText, placeholdersOf, textsOf } from "../../resolver/reading.ts";
import { type Call, is, parserObject, type Value } from "../../resolver/values.ts";
import { globalCommand } from "../global-command.ts";
import { placeBelow } from "../nesting.ts";
import { imported, SCRIPT_LANGUAGES } from "./triggers.ts";
import { optionFromUsage } from "./usage-flags.ts";

export const sade: ParserAdapter = {
  name: "sade",
  languages: SCRIPT_LANGUAGES,
  triggers: imported("sade"),
  methods: /^(?:command|option)$/,
  call({ name, node }, resolver) {
    if (name !== "sade") return undefined;
    const root = resolver.command("sade", node);
    let latest = root;
    return parserObject(node, root, (call, self) => {
      const [first, second, third] = call.args;
      if (call.name === "command") {
        const usage = partialText(first);
        latest = resolver.command("sade", call.node);
        latest.help = call.args.length > 1 ? helpOf(second) : null;
        latest.positionals = placeholdersOf(usage);
        latest.aliases = textsOf(entry(third, "alias"));
        placeBelow(resolver, root, usage.split(/[<[]/, 1)[0] ?? "", latest);
      }
      if (call.name === "option")
        latest.addOption({ ...optionFromUsage(call, resolver), type: undefined, inherited: latest === root });
      if (call.name === "describe") latest.help = helpOf(first);
      if (call.name === "alias") latest.aliases.push(...call.args.flatMap(textsOf));
      if (call.name === "example") latest.examples.push(first);
      if (call.name === "action") latest.handlers.push(first);
      root.isParsed ||= call.name === "parse";
      return self;
    });
  },
};

function invokeArgs(root: CommandDraft, { name, node, args }: Call, resolver: Resolver): Value {
  const addOption = (names: Value, help: Value) =>
    root.addOption({ node, names: textsOf(names).map(dashed), help: helpOf(help), inherited: true });
  if (name === "option") addOption(args[0], args[1] ?? null);
  for (const row of name === "options" ? itemsOf(args[0]) : [])
    addOption(is(row, "thing") ? entry(row, "name") : undefined, entry(row, "description"));
  if (name === "command") {
    const command = resolver.command("args", node);
    [command.name] = textsOf(args[0]);
    Object.assign(command, { help: helpOf(args[1] ?? null), handlers: [args[2]], aliases: textsOf(args[3]) });
    root.add(command);
  }
  root.isParsed ||= name === "parse";
  return parserObject(node, root, (call) => invokeArgs(root, call, resolver));
}

export const args: ParserAdapter = {
  name: "args",
  languages: SCRIPT_LANGUAGES,
  triggers: imported("args"),
  methods: /^(?:command|options?)$/,
  call(call, resolver) {
    const name = /^args\.(options?|command|parse|examples?)$/.exec(call.name)?.[1];
    return name && invokeArgs(globalCommand(resolver, "args", call.node), { ...call, name }, resolver);
  },
};
