// citty, cleye and gunshi, where one object describes a command with its options and subcommands.

import type { ParserAdapter, Resolver } from "../../adapter.ts";
import { type CommandDraft, dashed } from "../../drafts.ts";
import { commandOf, entry, helpOf, isSet, itemsOf, kebabCase, textOf, textsOf } from "../../resolver/reading.ts";
import { type Call, force, is, parserObject, type Thing, type Value } from "../../resolver/values.ts";
import { rowsOf } from "./option-tables.ts";
import { imported, SCRIPT_LANGUAGES } from "./triggers.ts";

const LIBRARY = /^(citty|cleye|gunshi)\.(defineCommand|define|command|cli|runMain|createMain)$/;

function readOptions(draft: CommandDraft, table: Value): void {
  for (const [key, written] of rowsOf(draft, table)) {
    const row = force(written);
    const type = textOf(entry(row, "type"));
    if (type === "positional") draft.positionals.push(key);
    else
      draft.addOption({
        node: is(row, "thing") ? row.node : draft.node,
        names: [draft.parser === "cleye" ? kebabCase(key) : key, ...textsOf(entry(row, "alias", "short"))].map(dashed),
        help: helpOf(row === undefined ? row : entry(row, "description")),
        type,
        variable: key,
      });
  }
}

/** A subcommand may be given as a function that imports it. */
function subcommandIn(written: Value, at: Thing, resolver: Resolver): CommandDraft | undefined {
  const given = force(written);
  const loaded = is(given, "closure") ? resolver.invoke(given, [], at.node) : given;
  return commandOf(is(loaded, "module") ? loaded.member("default") : loaded);
}

function readSubcommands(draft: CommandDraft, settings: Thing, resolver: Resolver): void {
  const given = entry(settings, "subCommands", "commands");
  if (!is(given, "thing")) for (const item of itemsOf(given)) draft.add(commandOf(item));
  else {
    draft.complete &&= !given.isOpen;
    for (const [name, written] of given.fields) {
      const shared = subcommandIn(written, settings, resolver);
      draft.add(shared && Object.assign(shared, { name }));
    }
  }
}

function commandFrom(parser: string, { node, args }: Call, settings: Thing, resolver: Resolver): CommandDraft {
  const draft = resolver.command(parser, node);
  const about = entry(settings, "meta", "help") ?? settings;
  draft.name = textOf(entry(settings, "name"));
  draft.help = helpOf(entry(about, "description"));
  draft.hidden = isSet(entry(about, "hidden"));
  draft.aliases = textsOf(entry(settings, "alias"));
  draft.handlers = [settings.fields.get("run") ?? args[1]];
  readOptions(draft, entry(settings, "args", "flags"));
  draft.finish = () => readSubcommands(draft, settings, resolver);
  return draft;
}

export const commandObjects: ParserAdapter = {
  name: "citty",
  languages: SCRIPT_LANGUAGES,
  triggers: imported("citty", "cleye", "gunshi"),
  call(call, resolver) {
    const [, parser, name = ""] = LIBRARY.exec(call.name) ?? [];
    const isGunshiEntry = parser === "gunshi" && name === "cli";
    const settings = parser ? force(call.args[isGunshiEntry ? 1 : 0]) : undefined;
    if (!parser || !is(settings, "thing")) return undefined;
    const draft = commandOf(settings) ?? commandFrom(parser, call, settings, resolver);
    const more = isGunshiEntry ? force(call.args[2]) : undefined;
    if (is(more, "thing")) readSubcommands(draft, more, resolver);
    draft.isParsed ||= /^cli$|Main$/.test(name);
    return parserObject(call.node, draft);
  },
};
