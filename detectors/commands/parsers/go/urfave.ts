import type { ParserAdapter, Resolver } from "../../adapter.ts";
import { type CommandDraft, dashed, type OptionDraft } from "../../drafts.ts";
import {
  commandOf,
  defaultOf,
  entry,
  helpOf,
  isSet,
  itemsOf,
  optionOf,
  partialText,
  placeholdersOf,
  textOf,
  textsOf,
  variableIn,
} from "../../resolver/reading.ts";
import { type Call, force, is, list, parserObject, type Thing, type Value } from "../../resolver/values.ts";

/** A fork can have any owner, except those whose `cli` is another library. */
const LIBRARY =
  /^(?:github\.com\/(?!mitchellh|hashicorp|docker|cli\/)[\w-]{1,40}\/cli|gopkg\.in\/urfave\/cli\.v\d)(?:\/v\d)?(?:\/altsrc)?\.(\w+)$/;

/** Version 1 writes all of a flag's names in one string. */
const namesOf = (holder: Thing): string[] => [
  ...(textOf(entry(holder, "Name"))?.split(",") ?? []).map((name) => name.trim()),
  ...textsOf(entry(holder, "Aliases", "ShortName")),
];

function environmentOf(flag: Thing): string | undefined {
  const source = entry(flag, "EnvVar", "EnvVars", "Sources");
  if (!is(source, "external")) return textsOf(source)[0];
  return source.name.endsWith(".EnvVars()") ? textOf(source.call?.args[0]) : undefined;
}

function flagObject(kind: string, call: Call): Thing {
  const option: OptionDraft = { node: call.node, names: [], variable: variableIn(call.node, "Destination") };
  const flag = { ...parserObject(call.node, option), fields: call.named };
  option.finish = () => {
    const names = textOf(entry(flag, "Name")) ? namesOf(flag) : [];
    const inverse = kind === "BoolWithInverse" ? names.slice(0, 1).map((name) => `no-${name}`) : [];
    option.names = [...names, ...inverse].map(dashed);
    option.help = helpOf(entry(flag, "Usage"));
    option.type = kind.startsWith("Bool") ? "boolean" : kind.replace(/^./, (letter) => letter.toLowerCase());
    option.default = defaultOf(entry(flag, "Value", "DefaultText"));
    option.env = environmentOf(flag);
    option.hidden = isSet(entry(flag, "Hidden"));
  };
  return flag;
}

function finish(draft: CommandDraft, command: Thing): void {
  [draft.name, ...draft.aliases] = textOf(entry(command, "Name")) ? namesOf(command) : [];
  draft.help = helpOf(entry(command, "Usage", "Description"));
  draft.hidden = isSet(entry(command, "Hidden"));
  draft.positionals = placeholdersOf(` ${partialText(entry(command, "ArgsUsage"))}`);
  draft.handlers = ["Action", "Before"].flatMap((name) => command.fields.get(name) ?? []);
  const exclusive = itemsOf(entry(command, "MutuallyExclusiveFlags")).flatMap((group) =>
    itemsOf(entry(group, "Flags")).flatMap(itemsOf),
  );
  for (const flag of [...itemsOf(entry(command, "Flags")), ...exclusive]) draft.addOption(optionOf(flag));
  for (const subcommand of ["Commands", "Subcommands"].flatMap((name) => itemsOf(entry(command, name))))
    draft.add(commandOf(subcommand));
}

function commandObject(call: Call, resolver: Resolver): Value {
  const draft = resolver.command("urfave/cli", call.node);
  const invoke = ({ name }: Call) => {
    draft.isParsed ||= name.startsWith("Run");
    return undefined;
  };
  const command = { ...parserObject(call.node, draft, invoke), fields: call.named };
  // Programs append to these, so they must be known to start empty.
  for (const name of ["Flags", "Commands", "Subcommands"]) if (!call.named.has(name)) call.named.set(name, list([]));
  draft.finish = () => finish(draft, command);
  return command;
}

export const urfave: ParserAdapter = {
  name: "urfave/cli",
  languages: ["go"],
  triggers: ["urfave/cli", "codegangsta/cli", 'minio/cli"', "cli.NewApp()", "[]cli.Flag{"],
  methods: /^(?:Run(?:Context|AndExitOnError)?|NewApp)$/,
  call(call, resolver) {
    const name = LIBRARY.exec(call.name)?.[1] ?? "";
    if (/^(?:App|NewApp|Command)$/.test(name)) return commandObject(call, resolver);
    if (/^(?:Commands|FlagsByName)$/.test(name)) return list(call.args);
    if (!name.endsWith("Flag") || name === "Flag") return undefined;
    return name.startsWith("New") ? force(call.args[0]) : flagObject(name.slice(0, -"Flag".length), call);
  },
};
