import { nameOf } from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import type { CommandDraft } from "../../drafts.ts";
import { commandOf, entry, helpOf, isSet, textOf, textsOf } from "../../resolver/reading.ts";
import { type Call, parserObject, type Value } from "../../resolver/values.ts";
import { globalCommand } from "../global-command.ts";

const PARSER = "flaggy";
const LIBRARY = /\/flaggy\.(?:DefaultParser\.)?(\w+)$/;
const DEFINITION = /^(?:String|Bool|Byte|Duration|Float|U?Int|IP|Hardware|Time|URL)\w{0,12}$/;

function invoke(draft: CommandDraft, { name, node, args }: Call): undefined {
  if (DEFINITION.test(name) && args.length === 4) {
    const [short, long] = [textOf(args[1]), textOf(args[2])];
    draft.addOption({
      node,
      names: long === undefined ? [] : [long && `--${long}`, short ? `-${short}` : ""].filter(Boolean),
      help: helpOf(args[3]),
      type: name === "Bool" ? "boolean" : name.toLowerCase(),
      variable: (node.kind === "call" && nameOf(node.args[0])) || undefined,
      inherited: true,
    });
  }
  if (name === "AttachSubcommand") draft.add(commandOf(args[0]));
  if (name === "AddPositionalValue") draft.positionals.push(...textsOf(args[1]));
  if (name === "SetDescription") draft.help = helpOf(args[0]);
  draft.isParsed ||= name.startsWith("Parse");
  return undefined;
}

function commandObject({ node, args }: Call, resolver: Resolver): Value {
  const draft = resolver.command(PARSER, node);
  const command = parserObject(node, draft, (call) => invoke(draft, call));
  draft.name = textOf(args[0]);
  draft.finish = () => {
    draft.help = helpOf(entry(command, "Description"));
    draft.aliases = textsOf(entry(command, "ShortName"));
    draft.hidden = isSet(entry(command, "Hidden"));
  };
  return command;
}

export const flaggy: ParserAdapter = {
  name: PARSER,
  languages: ["go"],
  triggers: ['/flaggy"'],
  methods: /^(?:String|Bool|Int|AttachSubcommand)$/,
  call(call, resolver) {
    const name = LIBRARY.exec(call.name)?.[1];
    if (!name) return undefined;
    if (name.startsWith("New")) return commandObject(call, resolver);
    return invoke(globalCommand(resolver, PARSER, call.node), { ...call, name }) ?? null;
  },
};
