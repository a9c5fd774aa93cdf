import {
  annotationOf,
  type BindingNode,
  type CallNode,
  type ClassNode,
  constantOf,
  fieldOf,
  membersOf,
  type Node,
  nameOf,
  type Project,
  typeNamed,
  within,
} from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import type { CommandDraft, OptionDraft } from "../../drafts.ts";
import { kebabCase } from "../../resolver/reading.ts";
import { givenAt, helpAt, isTrue, lineageOf, listed, methodsNamed, textsAt } from "../as-written.ts";
import { type ClassCommands, commandPerClass } from "../class-commands.ts";

const PARSER = "swift-argument-parser";
const INVERSIONS = new Map([
  ["prefixedNo", ["", "no-"]],
  ["prefixedEnableDisable", ["enable-", "disable-"]],
]);

function spellingsOf(project: Project, specification: Node, property: string): string[] {
  const [long, short] = [`--${kebabCase(property)}`, `-${property[0]}`];
  const custom = specification.kind === "call" ? constantOf(project, specification.args[0]) : undefined;
  const hasOneDash = specification.kind === "call" && isTrue(fieldOf(specification, "withSingleDash"));
  switch (nameOf(specification)) {
    case "shortAndLong":
      return [long, short];
    case "short":
      return [short];
    case "customShort":
      return custom ? [`-${custom}`] : [];
    case "customLong":
      return custom ? [`${hasOneDash ? "-" : "--"}${custom}`] : [];
    default:
      return [long];
  }
}

function withInversion(names: string[], inversion: string): string[] {
  const prefixes = INVERSIONS.get(inversion) ?? [""];
  return names.flatMap((name) =>
    name.startsWith("--") ? prefixes.map((prefix) => `--${prefix}${name.slice(2)}`) : name,
  );
}

function casesOf(project: Project, property: BindingNode): BindingNode[] {
  const type = typeNamed(project, property.type?.replace(/[[\]?]/g, "") ?? "", property);
  const members = type?.flavor === "enum" ? type.members : [];
  return members.filter((member): member is BindingNode => member.kind === "binding" && !member.modifiers);
}

/** The text of a `help:` argument, which may also be an `ArgumentHelp(…)` or a bare `.hidden`. */
function abstractIn(help: Node | undefined): Node | undefined {
  if (help?.kind === "call") return givenAt(help, 0, "abstract");
  return help?.kind === "member" && !nameOf(help.object) ? undefined : help;
}

function optionsOf(resolver: Resolver, property: BindingNode, wrapper: CallNode): OptionDraft[] {
  const { project } = resolver;
  const isFlag = nameOf(wrapper) === "Flag";
  const help = fieldOf(wrapper, "help");
  const cases = casesOf(project, property);
  const shared = {
    node: property,
    help: helpAt(resolver, abstractIn(help)),
    hidden: help !== undefined && within(help, "member").some(({ name }) => name === "hidden" || name === "private"),
    type: isFlag ? "boolean" : property.type,
    variable: property.name,
  };
  // An `EnumerableFlag` has one flag for each case.
  if (isFlag && cases.length > 0)
    return cases.map((each) => ({ ...shared, node: each, names: [`--${kebabCase(each.name)}`] }));
  const specifications = listed(project, fieldOf(wrapper, "name"));
  const names =
    specifications.length > 0
      ? specifications.flatMap((each) => spellingsOf(project, each, property.name))
      : [`--${kebabCase(property.name)}`];
  const choices = cases.length > 0 ? cases.map(({ name, value }) => constantOf(project, value) ?? name) : undefined;
  return [
    {
      ...shared,
      names: withInversion(names, nameOf(fieldOf(wrapper, "inversion"))),
      choices,
      default: constantOf(project, property.value),
    },
  ];
}

function configure(resolver: Resolver, draft: CommandDraft, configuration: CallNode, commands: ClassCommands): void {
  const { project } = resolver;
  draft.name = constantOf(project, fieldOf(configuration, "commandName")) ?? draft.name;
  draft.help = helpAt(resolver, fieldOf(configuration, "abstract"));
  draft.aliases = textsAt(project, fieldOf(configuration, "aliases"));
  const shouldDisplay = fieldOf(configuration, "shouldDisplay");
  draft.hidden = shouldDisplay?.kind === "literal" && !shouldDisplay.value;
  for (const list of within(configuration.args, "field").filter(({ name }) => name === "subcommands")) {
    for (const subcommand of listed(project, list.value)) draft.add(commands.named(subcommand, subcommand));
  }
}

function fill(resolver: Resolver, draft: CommandDraft, type: ClassNode, commands: ClassCommands): void {
  const members = lineageOf(resolver.project, type).flatMap((each) => membersOf(resolver.project, each));
  draft.name = kebabCase(type.name);
  draft.isParsed = annotationOf(type, "main") !== undefined;
  draft.handlers = methodsNamed(members, /^run$/);
  const configuration = members.find((member) => member.kind === "binding" && member.name === "configuration");
  const made =
    configuration && within(configuration, "call").find((call) => /^(?:CommandConfiguration|init)$/.test(nameOf(call)));
  if (made) configure(resolver, draft, made, commands);
  for (const property of members.filter((member) => member.kind === "binding")) {
    const wrapper = annotationOf(property, "Option", "Flag");
    if (wrapper) draft.options.push(...optionsOf(resolver, property, wrapper));
    if (annotationOf(property, "Argument")) draft.positionals.push(kebabCase(property.name));
    if (!annotationOf(property, "OptionGroup")) continue;
    const group = commands.named(property.type ?? "", property);
    // A subcommand may take its parent as a group, to see the parent's options.
    if (!group?.subcommands.length && !group?.handlers.length) draft.include(group);
  }
}

export const swiftArgumentParser: ParserAdapter = {
  name: PARSER,
  languages: ["swift"],
  triggers: ["ParsableCommand"],
  read(resolver) {
    const commands = commandPerClass(resolver, PARSER, fill);
    for (const code of resolver.codeWith(["ParsableCommand"])) {
      for (const type of code.all("class")) {
        const isCommand = type.flavor !== "interface" && type.bases.some((base) => base.endsWith("ParsableCommand"));
        if (isCommand)
          commands.of(type.flavor === "extension" ? (typeNamed(resolver.project, type.name, type) ?? type) : type);
      }
    }
  },
};
