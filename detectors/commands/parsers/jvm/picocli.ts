import {
  annotationOf,
  type BindingNode,
  type CallNode,
  type ClassNode,
  constantOf,
  type FunctionNode,
  fieldOf,
  heldBy,
  type Node,
  nameOf,
  positionalArguments,
  typeNamed,
  within,
} from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import type { CommandDraft, OptionDraft } from "../../drafts.ts";
import { helpAt, isTrue, lineageOf, listed, methodsNamed, textsAt } from "../as-written.ts";
import { type ClassCommands, commandPerClass } from "../class-commands.ts";

type Member = BindingNode | FunctionNode;

const FROM_ENVIRONMENT = /^\$\{(?:env:)?([A-Z_\d]{1,80})/;

function optionOf(resolver: Resolver, member: Member, option: CallNode): OptionDraft {
  const { project } = resolver;
  const names = textsAt(project, fieldOf(option, "names"));
  const negate = (name: string) => (name.startsWith("--no-") ? `--${name.slice(5)}` : `--no-${name.slice(2)}`);
  const negations = isTrue(fieldOf(option, "negatable"))
    ? names.filter((name) => name.startsWith("--")).map(negate)
    : [];
  const holder = member.kind === "function" ? member.parameters[0] : member;
  const enumeration = holder?.type ? typeNamed(project, holder.type, member) : undefined;
  const constants =
    enumeration?.flavor === "enum" ? enumeration.members.filter((each) => each.kind === "binding" && !each.type) : [];
  const fallback = constantOf(project, fieldOf(option, "defaultValue") ?? holder?.value);
  return {
    node: option,
    names: [...names, ...negations],
    help: helpAt(resolver, fieldOf(option, "description", "descriptionKey")),
    type: /^boolean/i.test(holder?.type ?? "") ? "boolean" : holder?.type,
    choices: constants.length > 0 ? constants.map(nameOf) : undefined,
    default: fallback?.startsWith("${") ? undefined : fallback,
    env: FROM_ENVIRONMENT.exec(fallback ?? "")?.[1],
    hidden: isTrue(fieldOf(option, "hidden")),
    deprecated: annotationOf(member, "Deprecated") !== undefined,
    inherited: nameOf(fieldOf(option, "scope")) === "INHERIT",
    variable: member.name,
  };
}

function describe(resolver: Resolver, draft: CommandDraft, command: CallNode, commands: ClassCommands): void {
  const { project } = resolver;
  draft.name = constantOf(project, fieldOf(command, "name")) ?? draft.name;
  draft.aliases = textsAt(project, fieldOf(command, "aliases"));
  draft.help = helpAt(resolver, fieldOf(command, "header", "description"));
  draft.hidden = isTrue(fieldOf(command, "hidden"));
  if (isTrue(fieldOf(command, "mixinStandardHelpOptions"))) {
    draft.addOption({
      node: command,
      names: ["--version", "-V"],
      help: "Print version information and exit.",
      type: "boolean",
    });
  }
  for (const subcommand of listed(project, fieldOf(command, "subcommands"))) {
    const isBuiltIn = [...within(subcommand, "member"), ...within(subcommand, "name")].some(
      ({ name }) => name === "HelpCommand",
    );
    if (!isBuiltIn) draft.add(commands.named(subcommand, subcommand));
  }
}

function addMembers(resolver: Resolver, draft: CommandDraft, members: Node[], commands: ClassCommands): void {
  for (const member of members.filter((each) => each.kind === "binding" || each.kind === "function")) {
    const option = annotationOf(member, "Option");
    if (option) draft.addOption(optionOf(resolver, member, option));
    if (annotationOf(member, "Parameters")) draft.positionals.push(member.name ?? "");
    if (member.kind === "binding" && annotationOf(member, "Mixin", "ArgGroup")) {
      draft.include(
        commands.named(/<([\w.]{1,80})>/.exec(member.type ?? "")?.[1] ?? member.type ?? member.value ?? "", member),
      );
    }
    const command = annotationOf(member, "Command");
    if (!command || member.kind !== "function") continue;
    const subcommand = resolver.command("picocli", member);
    subcommand.name = member.name;
    subcommand.handlers = [member];
    describe(resolver, subcommand, command, commands);
    addMembers(resolver, subcommand, member.parameters, commands);
    draft.add(subcommand);
  }
}

function fill(resolver: Resolver, draft: CommandDraft, type: ClassNode, commands: ClassCommands): void {
  const lineage = lineageOf(resolver.project, type);
  for (const each of lineage.toReversed()) {
    const command = annotationOf(each, "Command");
    if (command) describe(resolver, draft, command, commands);
    addMembers(resolver, draft, each.members, commands);
  }
  draft.handlers = lineage.flatMap(({ members }) => methodsNamed(members, /^(?:call|run|execute|doCall)$/));
}

export const picocli: ParserAdapter = {
  name: "picocli",
  languages: ["java", "kotlin"],
  triggers: ["import picocli", "import static picocli"],
  read(resolver) {
    const commands = commandPerClass(resolver, "picocli", fill);
    const files = resolver.codeWith(["picocli"]);
    for (const type of files.flatMap((code) => code.all("class"))) {
      const isCommand =
        annotationOf(type, "Command") ||
        type.members.some((member) => member.kind === "binding" && annotationOf(member, "Option"));
      if (isCommand) commands.of(type);
    }
    const calls = resolver.project.code(resolver.program.entry.path)?.all("call") ?? [];
    const commandAt = (given: Node | undefined) => given && commands.named(heldBy(resolver.project, given), given);
    const root = commandAt(calls.find((call) => nameOf(call) === "CommandLine")?.args[0]);
    if (!root) return;
    root.isParsed = true;
    for (const call of calls.filter((each) => nameOf(each) === "addSubcommand")) {
      const given = positionalArguments(call);
      const name = constantOf(resolver.project, given[0]);
      const subcommand = commandAt(given[name ? 1 : 0]);
      if (subcommand && name) subcommand.name = name;
      root.add(subcommand);
    }
  },
};
