// Parsers that are given one table of options, and leave writing the help to the program.
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import { type CommandDraft, dashed } from "../../drafts.ts";
import {
  choicesOf,
  defaultOf,
  entry,
  externalName,
  itemsOf,
  kebabCase,
  textOf,
  textsOf,
} from "../../resolver/reading.ts";
import { type Call, force, is, type Value } from "../../resolver/values.ts";
import { imported, quoted, SCRIPT_LANGUAGES } from "./triggers.ts";

/** The rows of a table of options. One that is not wholly known makes the command incomplete. */
export function rowsOf(draft: CommandDraft, table: Value): [string, Value][] {
  const settled = force(table);
  draft.complete &&= settled === null || (is(settled, "thing") && !settled.isOpen);
  return is(settled, "thing") ? [...settled.fields] : [];
}

function readSettings(draft: CommandDraft, table: Value, spell: (key: string) => string): void {
  for (const [key, row] of rowsOf(draft, table)) {
    const settings = force(row);
    const aliases = ["short", "shortFlag", "alias", "aliases"].flatMap((name) => textsOf(entry(settings, name)));
    draft.addOption({
      node: is(settings, "thing") ? settings.node : draft.node,
      names: [`--${spell(key)}`, ...aliases.map(dashed)],
      help: entry(settings, "description", "help"),
      type: textOf(entry(settings, "type")),
      choices: choicesOf(entry(settings, "choices")),
      default: defaultOf(entry(settings, "default") || null),
      variable: key,
    });
  }
}

/** `{ "--port": Number, "-p": "--port" }` */
function readArg(draft: CommandDraft, { args }: Call, resolver: Resolver): void {
  const rows = rowsOf(draft, args[0]);
  for (const [name, value] of rows) {
    if (textOf(value) !== undefined) continue;
    const aliases = rows.flatMap(([alias, target]) => (textOf(target) === name ? [alias] : []));
    const type = externalName(itemsOf(value)[0]).toLowerCase().replace("arg.", "") || "string";
    draft.addOption({ node: resolver.siteOf(name) ?? draft.node, names: [name, ...aliases], type });
  }
}

/** minimist takes any option, so its settings name only some. */
function readMinimist(draft: CommandDraft, { args, node: call }: Call): void {
  const settings = force(args[1]);
  const node = is(settings, "thing") ? settings.node : call;
  draft.complete = false;
  draft.takesAnyOption = true;
  const declare = (names: string[], type?: string) => {
    const known = names.map((name) => draft.option(dashed(name))).find(Boolean);
    if (known) known.names.push(...names.map(dashed));
    else draft.addOption({ node, names: names.map(dashed), type });
  };
  for (const type of ["boolean", "string"]) {
    for (const name of itemsOf(entry(args[1], type))) if (typeof name === "string") declare([name], type);
  }
  for (const [name, aliases] of rowsOf(draft, entry(args[1], "alias"))) declare([name, ...textsOf(aliases)]);
  for (const [name] of rowsOf(draft, entry(args[1], "default"))) declare([name]);
}

function tableParser(
  name: string,
  triggers: string[],
  callee: RegExp,
  read: (draft: CommandDraft, call: Call, resolver: Resolver) => void,
): ParserAdapter {
  return {
    name,
    languages: SCRIPT_LANGUAGES,
    triggers,
    methods: /^parseArgs$/,
    call(call, resolver) {
      if (!callee.test(call.name)) return undefined;
      const draft = Object.assign(resolver.command(name, call.node), { isParsed: true, hasOwnHelp: true });
      read(draft, call, resolver);
      return { kind: "external", name: `${call.name}()` };
    },
  };
}

export const optionTables: ParserAdapter[] = [
  tableParser("util.parseArgs", ["parseArgs"], /^(?:util|@pkgjs\/parseargs)\.parseArgs$/, (draft, { args }) =>
    readSettings(draft, entry(args[0], "options"), (key) => key),
  ),
  tableParser("meow", quoted("meow"), /^meow$/, (draft, { args }) =>
    readSettings(draft, entry(args.at(-1), "flags"), kebabCase),
  ),
  tableParser("arg", imported("arg"), /^arg$/, readArg),
  tableParser("minimist", quoted("minimist", "mri"), /^(?:minimist|mri)$/, readMinimist),
];
