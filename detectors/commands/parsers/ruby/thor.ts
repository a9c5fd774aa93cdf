import {
  type CallNode,
  type ClassNode,
  constantOf,
  fieldOf,
  membersOf,
  type Node,
  nameOf,
  within,
} from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import { type CommandDraft, dashed, type OptionDraft } from "../../drafts.ts";
import { placeholdersOf } from "../../resolver/reading.ts";
import { extendsAny, helpAt, isTrue, lineageOf, textsAt } from "../as-written.ts";
import { type ClassCommands, commandPerClass } from "../class-commands.ts";

const dasherized = (name: string) => dashed(name.replaceAll("_", "-"));

function optionOf(resolver: Resolver, call: CallNode): OptionDraft {
  const { project } = resolver;
  const name = constantOf(project, call.args[0]);
  const long = name && dasherized(name);
  const type = constantOf(project, fieldOf(call, "type"));
  const isNegatable = type === "boolean" && long && !/^--(?:force$|no-|skip-)/.test(long);
  const choices = textsAt(project, fieldOf(call, "enum"));
  return {
    node: call,
    names: long
      ? [
          long,
          ...textsAt(project, fieldOf(call, "aliases")).map(dashed),
          ...(isNegatable ? [`--no-${long.slice(2)}`] : []),
        ]
      : [],
    help: helpAt(resolver, fieldOf(call, "desc") ?? (type === "boolean" ? fieldOf(call, "banner") : undefined)),
    type,
    choices: choices.length > 0 ? choices : undefined,
    default: constantOf(project, fieldOf(call, "default")),
    hidden: isTrue(fieldOf(call, "hide")),
    inherited: nameOf(call) === "class_option",
    variable: name,
  };
}

function optionsOf(resolver: Resolver, call: CallNode): OptionDraft[] {
  if (!nameOf(call).endsWith("s")) return [optionOf(resolver, call)];
  const entries = call.args.filter((entry) => entry.kind === "field");
  return entries.map((entry) => ({
    node: entry,
    names: (entry.key ? textsAt(resolver.project, entry.key) : [entry.name]).map(dasherized),
  }));
}

/** `desc` and `option` describe the next method, or the next `subcommand`. */
function readBody(resolver: Resolver, parent: CommandDraft, members: Node[], commands: ClassCommands): void {
  const { project } = resolver;
  const byMethod = new Map<string, CommandDraft>();
  let description: CallNode | undefined;
  let options: OptionDraft[] = [];
  const close = (method: string, node: Node): CommandDraft | undefined => {
    const [described, own] = [description, options];
    [description, options] = [undefined, []];
    if (!described) return undefined;
    const usage = constantOf(project, described.args[0]) ?? method;
    const draft = resolver.command("Thor", described);
    Object.assign(draft, { options: own, positionals: placeholdersOf(usage), handlers: [node] });
    draft.name = /^[\w:-]{1,60}/.exec(usage)?.[0] ?? method;
    draft.help = helpAt(resolver, described.args[1]);
    draft.hidden = isTrue(fieldOf(described, "hide"));
    byMethod.set(method, draft);
    parent.add(draft);
    return draft;
  };
  for (const member of members) {
    if (member.kind === "function" && member.name !== "constructor" && !member.modifiers)
      close(member.name ?? "", member);
    if (member.kind !== "call") continue;
    const name = nameOf(member);
    if (name === "desc") description = member;
    else if (/^(?:method_)?options?$/.test(name)) options.push(...optionsOf(resolver, member));
    else if (/^class_options?$/.test(name)) parent.options.push(...optionsOf(resolver, member));
    else if (name === "subcommand" && member.args[1]) {
      close(constantOf(project, member.args[0]) ?? "", member)?.include(commands.named(member.args[1], member));
    }
  }
  const mappings = members.flatMap((member) =>
    member.kind === "call" && nameOf(member) === "map" ? within(member, "field") : [],
  );
  for (const { name, key, value } of mappings) {
    byMethod.get(constantOf(project, value) ?? "")?.aliases.push(...(key ? textsAt(project, key) : [name]));
  }
}

function fill(resolver: Resolver, draft: CommandDraft, type: ClassNode, commands: ClassCommands): void {
  const { project, program } = resolver;
  for (const each of lineageOf(project, type)) readBody(resolver, draft, membersOf(project, each), commands);
  draft.isParsed = project.mentions(program.entry.path, [`${type.name}.start`]);
}

export const thor: ParserAdapter = {
  name: "Thor",
  languages: ["ruby"],
  triggers: ["< Thor", "< ::Thor"],
  read(resolver) {
    const commands = commandPerClass(resolver, "Thor", fill);
    for (const type of resolver.codeWith(["Thor", "desc "]).flatMap((code) => code.all("class"))) {
      if (extendsAny(resolver.project, type, /^(?:::)?Thor$/)) commands.of(type);
    }
  },
};
