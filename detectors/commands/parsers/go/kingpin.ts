import type { Node } from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import type { CommandDraft, OptionDraft } from "../../drafts.ts";
import { commandOf, defaultOf, helpOf, textOf, textsOf } from "../../resolver/reading.ts";
import { type Call, parserObject, type Value } from "../../resolver/values.ts";
import { globalCommand } from "../global-command.ts";

const PARSER = "kingpin";
const LIBRARY = /\/(?:kingpin|fisk)(?:[./]v\d)?(?:-unstable)?\.(?:CommandLine\.)?(\w+)$/;
/** The flags that the libraries shared by Prometheus programs add. */
const LIBRARY_FLAGS: [helper: RegExp, flags: string[]][] = [
  [/\/proms?log\/flag\.AddFlags$/, ["--log.level", "--log.format"]],
  [/\/web\/kingpinflag\.AddFlags$/, ["--web.listen-address", "--web.config.file", "--web.systemd-socket"]],
];

function flagObject(draft: CommandDraft, { node, args }: Call): Value {
  const long = textOf(args[0]);
  const option: OptionDraft = { node, names: long ? [`--${long}`] : [], help: helpOf(args[1]), inherited: true };
  draft.addOption(option);
  return parserObject(node, option, ({ name, args: given }, self) => {
    if (name === "Short" && long) option.names.push(...textsOf(given[0]).map((letter) => `-${letter}`));
    if (name === "Hidden") option.hidden = true;
    if (name === "Default") option.default = defaultOf(given[0]);
    if (name.endsWith("Envar")) option.env = textOf(given[0]);
    if (/^(?:UnNegatable)?Bool(?:Var)?$/.test(name)) option.type = "boolean";
    if (/^Enums?(?:Var)?$/.test(name)) option.choices = given.slice(name.endsWith("Var") ? 1 : 0).flatMap(textsOf);
    return self;
  });
}

function invoke(draft: CommandDraft, call: Call, resolver: Resolver): Value {
  const { name, node, args } = call;
  if (name === "Flag") return flagObject(draft, call);
  if (name === "Command") {
    const subcommand = resolver.command(PARSER, node);
    subcommand.name = textOf(args[0]);
    subcommand.help = helpOf(args[1]);
    draft.add(subcommand);
    return commandObject(subcommand, node, resolver);
  }
  if (name === "Arg") draft.positionals.push(...textsOf(args[0]));
  if (/^(?:Arg|Get\w{3,7})$/.test(name)) return parserObject(node, undefined, (_, self) => self);
  if (name === "Alias") draft.aliases.push(...textsOf(args[0]));
  if (name === "Hidden") draft.hidden = true;
  if (name === "Action") draft.handlers.push(args[0]);
  if (name === "Version") draft.addOption({ node, names: ["--version"], help: "Show the version.", type: "boolean" });
  draft.isParsed ||= /^(?:Must)?Parse/.test(name);
  return undefined;
}

function commandObject(draft: CommandDraft, node: Node, resolver: Resolver): Value {
  return parserObject(node, draft, (call, self) => invoke(draft, call, resolver) ?? self);
}

export const kingpin: ParserAdapter = {
  name: PARSER,
  languages: ["go"],
  triggers: ["/kingpin", '/fisk"'],
  methods: /^(?:Flag|Command|Parse)$/,
  call(call, resolver) {
    const { node, args } = call;
    const added = LIBRARY_FLAGS.find(([helper]) => helper.test(call.name))?.[1];
    if (added) {
      const draft = commandOf(args[0]) ?? globalCommand(resolver, PARSER, node);
      for (const flag of added) draft.addOption({ node, names: [flag], help: helpOf(undefined) });
      return null;
    }
    const name = LIBRARY.exec(call.name)?.[1] ?? "";
    if (name === "New")
      return commandObject(Object.assign(resolver.command(PARSER, node), { help: helpOf(args[1]) }), node, resolver);
    if (!/^(?:Flag|Command|Arg|Parse|Version)$/.test(name)) return undefined;
    return invoke(globalCommand(resolver, PARSER, node), { ...call, name }, resolver);
  },
};
