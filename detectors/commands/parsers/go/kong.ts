import { type BindingNode, type ClassNode, codeOf, definitionsOf, type Node, typeNamed } from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import type { CommandDraft } from "../../drafts.ts";
import { kebabCase } from "../../resolver/reading.ts";
import { force, is, parserObject } from "../../resolver/values.ts";
import { tagsOf } from "./struct-tags.ts";

const ENTRY = /^github\.com\/alecthomas\/kong\.(?:Parse|New|Must)$/;
const DEEPEST_NESTING = 12;

const listed = (text = ""): string[] => text.split(",").flatMap((word) => word.trim() || []);

function addOption(draft: CommandDraft, field: BindingNode, tags: Map<string, string>, prefix: string): void {
  const name = prefix + (tags.get("name") ?? kebabCase(field.name));
  const negation = tags.has("negatable") ? [tags.get("negatable")?.replace(/^true$/, "") || `no-${name}`] : [];
  const type = field.type?.replace(/^\*/, "");
  const choices = tags.get("enum")?.includes("${") ? [] : listed(tags.get("enum"));
  draft.addOption({
    node: field,
    names: [
      ...[name, ...listed(tags.get("aliases")), ...negation].map((long) => `--${long}`),
      ...listed(tags.get("short")).map((short) => `-${short}`),
    ],
    help: tags.get("help"),
    type: type === "bool" || type?.endsWith("VersionFlag") ? "boolean" : type,
    choices: choices.length > 0 ? choices : undefined,
    default: tags.get("default"),
    env: listed(tags.get("env"))[0],
    hidden: tags.has("hidden"),
    inherited: true,
    variable: field.name,
  });
}

/** Looked up from the top of the file first, because a field may have the name of its type. */
function structNamed({ project }: Resolver, written: string, at: Node): ClassNode | undefined {
  return typeNamed(project, written, codeOf(at).body[0] ?? at) ?? typeNamed(project, written, at);
}

/** `holder` is a struct type, or a field or variable whose type is one. */
function readStruct(
  resolver: Resolver,
  draft: CommandDraft,
  holder: BindingNode | ClassNode,
  prefix: string,
  depth: number,
): void {
  const type =
    holder.kind === "class" ? holder : holder.members ? undefined : structNamed(resolver, holder.type ?? "", holder);
  const members = type?.members ?? holder.members;
  if (depth > DEEPEST_NESTING || !members) {
    draft.complete &&= holder.kind === "binding" && holder.type?.startsWith("struct") === true;
    return;
  }
  if (type) draft.handlers.push(resolver.member(resolver.valueOf(type), "Run"));
  const fields = members.filter((member) => member.kind === "binding");
  for (const base of type?.bases ?? []) {
    const embedded = type && structNamed(resolver, base, type);
    if (fields.some((field) => field.type === base && base.endsWith(field.name))) continue;
    if (embedded) readStruct(resolver, draft, embedded, prefix, depth + 1);
    else draft.complete = false;
  }
  for (const field of fields) {
    const tags = tagsOf(field);
    const isEmbedded =
      tags.has("embed") ||
      (type?.bases.includes(field.type ?? "") && field.type?.endsWith(field.name) && !tags.has("cmd"));
    if (tags.get("kong") === "-" || (!isEmbedded && !field.modifiers?.includes("export"))) continue;
    if (tags.has("cmd")) draft.add(subcommandOf(resolver, field, tags, depth));
    else if (isEmbedded) readStruct(resolver, draft, field, prefix + (tags.get("prefix") ?? ""), depth + 1);
    else if (tags.has("arg")) draft.positionals.push(tags.get("name") ?? kebabCase(field.name));
    else addOption(draft, field, tags, prefix);
  }
}

function subcommandOf(resolver: Resolver, field: BindingNode, tags: Map<string, string>, depth: number): CommandDraft {
  const draft = resolver.command("kong", field);
  draft.name = tags.get("name") ?? (tags.get("cmd") || kebabCase(field.name));
  draft.help = tags.get("help") ?? null;
  draft.aliases = listed(tags.get("aliases"));
  draft.hidden = tags.has("hidden");
  draft.isDefault = tags.get("default") === "withargs";
  readStruct(resolver, draft, field, "", depth + 1);
  return draft;
}

export const kong: ParserAdapter = {
  name: "kong",
  languages: ["go"],
  triggers: ['alecthomas/kong"'],
  methods: /^(?:Parse|Must)$/,
  call({ name, node, args }, resolver) {
    if (!ENTRY.test(name)) return undefined;
    const draft = resolver.command("kong", node);
    const grammar = force(args[0]);
    const type = is(grammar, "thing") ? force(grammar.type) : undefined;
    const [written] = node.kind === "call" ? node.args : [];
    const variable = written && definitionsOf(resolver.project, written).find((each) => each.kind === "binding");
    const holder = is(type, "type") ? type.node : variable;
    if (holder) readStruct(resolver, draft, holder, "", 0);
    else draft.complete = false;
    const description = args
      .map(force)
      .find((option) => is(option, "external") && option.name.endsWith(".Description()"));
    draft.help = description ?? null;
    draft.isParsed = true;
    return parserObject(node, draft);
  },
};
