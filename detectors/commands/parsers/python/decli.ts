import type { ParserAdapter, Resolver } from "../../adapter.ts";
import type { CommandDraft } from "../../drafts.ts";
import { entry, helpOf, itemsOf, textsOf } from "../../resolver/reading.ts";
import { callOf, is, parserObject, type Thing } from "../../resolver/values.ts";
import { addArgument, runnerOf } from "./argparse.ts";

const DEEPEST_NESTING = 10;

function commandFrom(table: Thing, resolver: Resolver, depth: number): CommandDraft {
  const draft = resolver.command("decli", table.node);
  [draft.name, ...draft.aliases] = textsOf(entry(table, "name", "prog"));
  draft.help = helpOf(entry(table, "help", "description"));
  draft.handlers.push(runnerOf(entry(table, "func"), resolver));
  for (const given of itemsOf(entry(table, "arguments"))) {
    if (!is(given, "thing")) draft.complete = false;
    else addArgument(draft, { ...callOf(given.node, itemsOf(entry(given, "name"))), named: given.fields }, resolver);
  }
  for (const inner of itemsOf(entry(entry(table, "subcommands"), "commands")))
    draft.add(is(inner, "thing") && depth < DEEPEST_NESTING ? commandFrom(inner, resolver, depth + 1) : undefined);
  return draft;
}

/** decli builds an argparse parser from one table. */
export const decli: ParserAdapter = {
  name: "decli",
  languages: ["python"],
  triggers: ["import decli", "from decli "],
  call({ name, args, node }, resolver) {
    const [table] = name === "decli.cli" ? itemsOf(args[0]) : [];
    if (!is(table, "thing")) return undefined;
    return parserObject(node, Object.assign(commandFrom(table, resolver, 0), { isParsed: true }));
  },
};
