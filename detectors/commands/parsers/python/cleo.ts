import { type ClassNode, constantOf, nameOf, within } from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import type { CommandDraft } from "../../drafts.ts";
import { argument, entry, helpOf, itemsOf, textOf, textsOf } from "../../resolver/reading.ts";
import { is, type Value } from "../../resolver/values.ts";
import { allMembersOf, extendsAny, fieldValueIn, helpAt, isTrue, methodsNamed, textsAt } from "../as-written.ts";
import { placeBelow } from "../nesting.ts";

const BUILT_IN = [["--quiet", "-q"], ["--verbose", "-v"], ["--no-interaction", "-n"], ["--no-ansi"], ["--ansi"]];

function addOption(draft: CommandDraft, made: Value, isInherited = false): void {
  const call = is(made, "external") ? made.call : undefined;
  const long = call && textOf(argument(call, 0, "long_name", "name"))?.replace(/^--/, "");
  const shorts = call ? textsOf(argument(call, 1, "short_name", "shortcut")) : [];
  const isHelper = call?.name.endsWith(".option");
  draft.addOption(
    call && {
      node: call.node,
      names: long ? [`--${long}`, ...shorts.map((short) => short.replace(/^-?/, "-"))] : [],
      help: helpOf(isHelper ? argument(call, 2, "description") : entry(call, "description")),
      type: argument(call, isHelper ? 3 : 2, "flag") === false ? undefined : "boolean",
      inherited: isInherited || undefined,
    },
  );
}

function addCommand(resolver: Resolver, root: CommandDraft, type: ClassNode): void {
  const { project } = resolver;
  const name = constantOf(project, fieldValueIn(type.members, "name"));
  if (!name || !extendsAny(project, type, /Command$/)) return;
  const members = allMembersOf(project, type);
  const listed = (key: string) => {
    const written = fieldValueIn(members, key);
    return written ? itemsOf(resolver.valueOf(written)) : [];
  };
  const draft = resolver.command("cleo", type);
  draft.help = helpAt(resolver, fieldValueIn(members, "description"));
  draft.aliases = textsAt(project, fieldValueIn(members, "aliases"));
  draft.hidden = isTrue(fieldValueIn(members, "hidden"));
  draft.handlers = methodsNamed(members, /^handle$/).slice(0, 1);
  for (const option of listed("options")) addOption(draft, option);
  draft.positionals = listed("arguments").flatMap((made) =>
    is(made, "external") && made.call ? textsOf(argument(made.call, 0, "name")) : [],
  );
  placeBelow(resolver, root, name, draft);
}

export const cleo: ParserAdapter = {
  name: "cleo",
  languages: ["python"],
  triggers: ["from cleo"],
  read(resolver) {
    const classes = resolver.codeWith(["Command):", "Application):"]).flatMap((code) => code.all("class"));
    const application = classes.find(({ bases }) => bases.some((base) => base.endsWith("Application")));
    const node = application ?? classes[0];
    if (!node) return;
    const root = resolver.command("cleo", node);
    for (const type of classes) addCommand(resolver, root, type);
    root.isParsed = root.subcommands.length > 0;
    for (const names of root.isParsed ? BUILT_IN : [])
      root.addOption({ node, names, help: helpOf(undefined), type: "boolean", inherited: true });
    for (const call of within(application ?? [], "call"))
      if (nameOf(call) === "Option") addOption(root, resolver.valueOf(call), true);
  },
};
