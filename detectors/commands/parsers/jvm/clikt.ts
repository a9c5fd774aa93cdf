import {
  type BindingNode,
  type CallNode,
  type ClassNode,
  chainOf,
  constantOf,
  enclosing,
  fieldOf,
  heldBy,
  type Node,
  nameOf,
  positionalArguments,
  receiverOf,
  within,
} from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import type { CommandDraft, OptionDraft } from "../../drafts.ts";
import { kebabCase } from "../../resolver/reading.ts";
import { allMembersOf, extendsAny, helpAt, isTrue, methodsNamed, textsAt } from "../as-written.ts";
import { type ClassCommands, commandPerClass } from "../class-commands.ts";

function optionOf(resolver: Resolver, property: BindingNode, option: CallNode, chain: CallNode[]): OptionDraft {
  const { project } = resolver;
  const link = (name: string) => chain.find((call) => nameOf(call) === name);
  const textsOf = (call: CallNode | undefined) =>
    call ? positionalArguments(call).flatMap((given) => textsAt(project, given)) : [];
  const switches = within(link("switch")?.args ?? [], "string").flatMap(({ value }) =>
    value.startsWith("-") ? value : [],
  );
  const given = [...textsOf(option), ...switches];
  return {
    node: property,
    names: [...(given.length > 0 ? given : [`--${kebabCase(property.name)}`]), ...textsOf(link("flag"))],
    help: helpAt(resolver, fieldOf(option, "help") ?? link("help")?.args[0]),
    type: link("flag") ? "boolean" : undefined,
    choices: link("choice") && textsOf(link("choice")),
    default: textsOf(link("default"))[0],
    env: constantOf(project, fieldOf(option, "envvar")),
    hidden: isTrue(fieldOf(option, "hidden")),
    deprecated: link("deprecated") !== undefined,
    variable: property.name,
  };
}

function fill(resolver: Resolver, draft: CommandDraft, type: ClassNode, commands: ClassCommands): void {
  const members = allMembersOf(resolver.project, type);
  const base = type.members.find((member): member is CallNode => member.kind === "call" && nameOf(member) === "super");
  const help = members.find((member) => nameOf(member) === "help" && member.kind === "function");
  draft.name =
    constantOf(resolver.project, base && (fieldOf(base, "name") ?? positionalArguments(base)[0])) ??
    kebabCase(type.name.replace(/Command$/, ""));
  draft.help = helpAt(resolver, (base && fieldOf(base, "help")) ?? (help && within(help, "jump")[0]?.value));
  draft.hidden = isTrue(base && fieldOf(base, "hidden"));
  draft.handlers = methodsNamed(members, /^run$/);
  for (const property of members.filter((member) => member.kind === "binding")) {
    const chain = chainOf(property.value);
    const [first] = chain;
    if (property.name === "hiddenFromHelp") draft.hidden = isTrue(property.value);
    if (!first) continue;
    if (nameOf(first) === "option") draft.addOption(optionOf(resolver, property, first, chain));
    else if (nameOf(first) === "argument") draft.positionals.push(property.name);
    else if (/(?:Options|Group)$/.test(nameOf(first))) draft.include(commands.named(first, property));
  }
}

export const clikt: ParserAdapter = {
  name: "Clikt",
  languages: ["kotlin"],
  triggers: ["ajalt.clikt"],
  read(resolver) {
    const { project } = resolver;
    const commands = commandPerClass(resolver, "Clikt", fill);
    const commandAt = (node: Node) => commands.named(chainOf(heldBy(project, node))[0] ?? node, node);
    for (const code of resolver.codeWith(["ajalt.clikt"])) {
      for (const type of code.all("class")) if (extendsAny(project, type, /CliktCommand$/)) commands.of(type);
      for (const call of code.all("call").filter((each) => /^(?:subcommands|main)$/.test(nameOf(each)))) {
        const [receiver, owner] = [receiverOf(call), enclosing(call, "class")];
        const parent = receiver ? commandAt(receiver) : owner && commands.of(owner);
        if (parent && nameOf(call) === "main") parent.isParsed = true;
        else for (const subcommand of call.args) parent?.add(commandAt(subcommand));
      }
    }
  },
};
