// Parsers that mark a field by a Go struct tag, a Rust attribute or the call that gives its value.

import {
  type BindingNode,
  type ClassNode,
  chainOf,
  constantOf,
  dotted,
  fieldOf,
  type Node,
  nameOf,
} from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import { kebabCase } from "../../resolver/reading.ts";
import { force, is } from "../../resolver/values.ts";
import { fieldValueIn, givenAt, helpAt, isTrue, listed, textsAt } from "../as-written.ts";
import type { ClassCommands } from "../class-commands.ts";
import { tagsOf } from "../go/struct-tags.ts";
import { imported, SCRIPT_LANGUAGES } from "../javascript/triggers.ts";
import { type Mark, type Member, markedParser } from "./tree.ts";

const typeOf = ({ type }: BindingNode) => (/^\*?bool$/i.test(type ?? "") ? "boolean" : undefined);
const ofField =
  (read: (field: BindingNode, resolver: Resolver) => Mark | undefined) => (resolver: Resolver, member: Member) =>
    member.kind === "binding" ? read(member, resolver) : undefined;

function goFlagsMark(field: BindingNode): Mark | undefined {
  const tags = tagsOf(field);
  const [long, short, command] = ["long", "short", "command"].map((key) => tags.get(key));
  const about = { help: tags.get("description"), hidden: tags.has("hidden") };
  if (command) return { role: "command", names: [command], ...about };
  if (tags.has("group")) return { role: "group", names: [] };
  const names = [long && `--${long}`, short && `-${short}`].flatMap((name) => name || []);
  const value = { type: typeOf(field), default: tags.get("default"), env: tags.get("env") };
  return names.length > 0 ? { role: "option", names, ...about, ...value, inherited: true } : undefined;
}

function goArgMark(field: BindingNode): Mark | undefined {
  const tags = tagsOf(field);
  if (!(tags.has("arg") || tags.has("help")) || tags.get("arg") === "-") return undefined;
  const parts = tags.get("arg")?.split(/, ?/) ?? [];
  const settingOf = (key: string) => parts.find((part) => part.startsWith(`${key}:`))?.slice(key.length + 1);
  const [help, lowerCase] = [tags.get("help"), field.name.toLowerCase()];
  if (parts.includes("positional")) return { role: "positional", names: [] };
  if (parts.some((part) => part.startsWith("subcommand")))
    return { role: "command", names: (settingOf("subcommand") ?? lowerCase).split("|"), help };
  const given = parts.filter((part) => /^--?\w/.test(part));
  const names = parts.some((part) => part.startsWith("--")) ? given : [`--${lowerCase}`, ...given];
  return { role: "option", names, help, type: typeOf(field), env: settingOf("env"), default: tags.get("default") };
}

/** The bare words and the settings of an item's `#[argh(…)]`. */
function arghSettings(item: BindingNode | ClassNode, { project }: Resolver) {
  const entries = (item.annotations ?? []).flatMap((attribute) => (nameOf(attribute) === "argh" ? attribute.args : []));
  const textOf = (entry: Node) => (entry.kind === "field" ? constantOf(project, entry.value) : undefined);
  return new Map(entries.map((entry) => [nameOf(entry), textOf(entry)]));
}

function arghMark(field: BindingNode, resolver: Resolver): Mark | undefined {
  const settings = arghSettings(field, resolver);
  if (settings.has("subcommand")) return { role: "group", names: [] };
  if (settings.has("positional")) return { role: "positional", names: [] };
  if (!settings.has("option") && !settings.has("switch")) return undefined;
  const short = settings.get("short");
  return {
    role: "option",
    names: [`--${settings.get("long") ?? kebabCase(field.name)}`, ...(short ? [`-${short}`] : [])],
    help: settings.get("description") ?? field.doc,
    type: settings.has("switch") ? "boolean" : undefined,
    hidden: settings.has("hidden_help"),
  };
}

/** `force = Option.Boolean("-f,--force", { description })` */
function clipanionMark({ value }: BindingNode, resolver: Resolver): Mark | undefined {
  if (value?.kind !== "call" || !dotted(value).startsWith("Option.")) return undefined;
  const names = textsAt(resolver.project, value.args[0]).flatMap((text) => text.split(","));
  const settings = value.args.find((given) => given.kind === "object");
  if (names.length === 0) return { role: "positional", names };
  return {
    role: "option",
    names,
    help: helpAt(resolver, settings && fieldOf(settings, "description")),
    hidden: isTrue(settings && fieldOf(settings, "hidden")),
    type: nameOf(value) === "Boolean" ? "boolean" : undefined,
  };
}

function clipanionCommand(resolver: Resolver, { members }: ClassNode): Mark | undefined {
  const [path] = listed(resolver.project, fieldValueIn(members, "paths"));
  const usage = fieldValueIn(members, "usage");
  const about = usage?.kind === "call" ? usage.args[0] : usage;
  const name = textsAt(resolver.project, path).join(" ");
  const help = helpAt(resolver, about?.kind === "object" ? fieldOf(about, "description") : about);
  // Help lists only the commands that have a usage.
  return path && { role: "command", names: name ? [name] : [], help, hidden: !usage };
}

/** `val force by option(ArgType.Boolean, shortName = "f", description = "…")` */
function kotlinxMark(field: BindingNode, resolver: Resolver): Mark | undefined {
  const option = chainOf(field.value).find((call) => nameOf(call) === "option");
  if (!option) return undefined;
  const textAt = (position: number, key: string) => constantOf(resolver.project, givenAt(option, position, key));
  const short = textAt(2, "shortName");
  return {
    role: "option",
    names: [`--${textAt(1, "fullName") ?? field.name}`, ...(short ? [`-${short}`] : [])],
    help: helpAt(resolver, givenAt(option, 3, "description")),
  };
}

function kotlinxCommand(resolver: Resolver, { bases, members }: ClassNode): Mark | undefined {
  const base = members.find((member) => nameOf(member) === "super");
  if (!bases.includes("Subcommand") || base?.kind !== "call") return undefined;
  const help = helpAt(resolver, givenAt(base, 1, "actionDescription"));
  return { role: "command", names: textsAt(resolver.project, givenAt(base, 0, "name")), help };
}

/** `parser.AddCommand("name", "short", "long", &data)` */
function registerGoFlags(resolver: Resolver, commands: ClassCommands): void {
  for (const call of resolver.codeWith([".AddCommand("]).flatMap((code) => code.all("call"))) {
    const [name, help, , data] = nameOf(call) === "AddCommand" ? call.args : [];
    const made = data && resolver.valueOf(data);
    const type = is(made, "thing") ? force(made.type) : undefined;
    if (is(type, "type"))
      Object.assign(commands.of(type.node), { name: constantOf(resolver.project, name), help: helpAt(resolver, help) });
  }
}

export const markedFields: ParserAdapter[] = [
  markedParser({
    name: "go-flags",
    languages: ["go"],
    triggers: ['/go-flags"'],
    hints: ['long:"'],
    ofMember: ofField(goFlagsMark),
    register: registerGoFlags,
  }),
  markedParser({
    name: "go-arg",
    languages: ["go"],
    triggers: ['/go-arg"'],
    hints: ['arg:"'],
    ofMember: ofField(goArgMark),
  }),
  markedParser({
    name: "argh",
    languages: ["rust"],
    triggers: ["#[argh("],
    ofMember: ofField(arghMark),
    ofType(resolver, type) {
      const name = arghSettings(type, resolver).get("name");
      return name ? { role: "command", names: [name], help: type.doc } : undefined;
    },
  }),
  markedParser({
    name: "clipanion",
    languages: SCRIPT_LANGUAGES,
    triggers: imported("clipanion"),
    ofMember: ofField(clipanionMark),
    ofType: clipanionCommand,
  }),
  markedParser({
    name: "kotlinx-cli",
    languages: ["kotlin"],
    triggers: ["kotlinx.cli"],
    ofMember: ofField(kotlinxMark),
    ofType: kotlinxCommand,
  }),
];
