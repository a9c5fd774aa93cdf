import type { ParserAdapter, Resolver } from "../../adapter.ts";
import type { CommandDraft } from "../../drafts.ts";
import { defaultOf, entry, helpOf, partialText, placeholdersOf, textsOf } from "../../resolver/reading.ts";
import { type Call, GAP, parserObject, type Thing } from "../../resolver/values.ts";
import { quoted, SCRIPT_LANGUAGES } from "./triggers.ts";
import { optionFromUsage, siteOf } from "./usage-flags.ts";

function subcommandOf(call: Call, resolver: Resolver): CommandDraft {
  const draft = resolver.command("cac", siteOf(call, resolver));
  const usage = partialText(call.args[0]);
  const name = usage.split(/[<[]/, 1)[0]?.trim();
  draft.isDefault = name === "";
  draft.name = name && !name.includes(GAP) ? name : undefined;
  draft.help = call.args.length > 1 ? helpOf(call.args[1]) : null;
  draft.positionals = placeholdersOf(usage);
  return draft;
}

function objectFor(draft: CommandDraft, root: CommandDraft, resolver: Resolver): Thing {
  return parserObject(draft.node, draft, (call, self) => {
    const { name, args } = call;
    if (name === "command") {
      const subcommand = subcommandOf(call, resolver);
      root.add(subcommand);
      return objectFor(subcommand, root, resolver);
    }
    if (name === "option") {
      const inherited = draft === root || undefined;
      draft.addOption({
        ...optionFromUsage(call, resolver),
        default: defaultOf(entry(args[2], "default") || null),
        inherited,
      });
    }
    if (name === "version")
      draft.addOption({
        ...optionFromUsage({ ...call, args: [args[1] ?? "-v, --version", undefined] }, resolver),
        node: call.node,
      });
    if (name === "alias") draft.aliases.push(...textsOf(args[0]));
    if (name === "example") draft.examples.push(args[0]);
    if (name === "action") draft.handlers.push(args[0]);
    root.isParsed ||= name === "parse";
    return self;
  });
}

export const cac: ParserAdapter = {
  name: "cac",
  languages: SCRIPT_LANGUAGES,
  triggers: quoted("cac"),
  methods: /^(?:command|option)$/,
  call(call, resolver) {
    if (!/^cac(?:\.(?:cac|CAC|default))?$/.test(call.name)) return undefined;
    const root = resolver.command("cac", call.node);
    return objectFor(root, root, resolver);
  },
};
