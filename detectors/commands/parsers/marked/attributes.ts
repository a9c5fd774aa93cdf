// The JVM's, .NET's and TypeScript's parsers of annotated classes.

import {
  ancestorsOf,
  annotationOf,
  type CallNode,
  type ClassNode,
  chainOf,
  constantOf,
  type Declared,
  fieldOf,
  heldBy,
  type Node,
  nameOf,
  parentOf,
  positionalArguments,
  within,
} from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import { dashed } from "../../drafts.ts";
import { kebabCase } from "../../resolver/reading.ts";
import { helpAt, isTrue, listed, methodsNamed, textsAt } from "../as-written.ts";
import type { ClassCommands } from "../class-commands.ts";
import { imported, SCRIPT_LANGUAGES } from "../javascript/triggers.ts";
import { type Mark, type Marking, type Member, markedParser } from "./tree.ts";

/** The annotations of one library. */
interface Vocabulary extends Pick<Marking, "name" | "languages" | "triggers" | "hints"> {
  option: string[];
  positional: string[];
  command: string[];
  group?: string[];
  /** The long name of a member whose annotation gives none. Without this, it is a positional argument. */
  derive?(member: string): string;
}

const NAME_KEYS = ["names", "name", "commandNames", "flags", "Name", "Template", "LongName", "ShortName", "longName"];
const MORE_NAME_KEYS = ["shortName", "aliases", "Aliases"];
const HELP_KEYS = ["description", "commandDescription", "descriptionKey", "usage", "HelpText", "Description"];
const OPTION_NAME = /^-{0,2}[\w?][\w.:-]{0,60}$/;
const REGISTERS = /^(?:[aA]ddCommand|SetDefaultCommand|CommandApp)$/;
const JVM = ["java", "kotlin"];

/** A decorator takes one object where an annotation takes named arguments. */
function settingOf(annotation: CallNode, ...keys: string[]): Node | undefined {
  const [first] = annotation.args;
  return fieldOf(first?.kind === "object" ? first : annotation, ...keys);
}

function markOf(resolver: Resolver, role: Mark["role"], declaration: Declared, annotation: CallNode): Mark {
  const [first, ...later] = positionalArguments(annotation);
  const textsOf = (node: Node | undefined) => textsAt(resolver.project, node);
  const sentence = later.find((node) => textsOf(node).some((text) => /^[^-]\S{0,60} /.test(text)));
  const keyed = [...NAME_KEYS, ...MORE_NAME_KEYS].map((key) => settingOf(annotation, key));
  const written = settingOf(annotation, ...HELP_KEYS) ?? sentence ?? annotationOf(declaration, "Description")?.args[0];
  return {
    role,
    names: [first, ...later.filter((node) => node !== sentence), ...keyed].flatMap(textsOf),
    help: helpAt(resolver, written),
    hidden: isTrue(settingOf(annotation, "hidden", "Hidden", "IsHidden")),
    deprecated: annotationOf(declaration, "Deprecated", "Obsolete") !== undefined,
    env: textsOf(settingOf(annotation, "EnvironmentVariable", "env"))[0],
  };
}

/** A program that registers its commands in a loop asks each for its name. */
function namedByMethod({ project }: Resolver, { members }: ClassNode, mark: Mark): Mark {
  const [result] = within(methodsNamed(members, /^(?:name|get(?:Command)?Name)$/), "jump");
  return mark.names.length > 0 ? mark : { ...mark, names: textsAt(project, result?.value) };
}

function memberMark(resolver: Resolver, vocabulary: Vocabulary, member: Member): Mark | undefined {
  if (annotationOf(member, ...vocabulary.positional)) return { role: "positional", names: [] };
  if (annotationOf(member, ...(vocabulary.group ?? []))) return { role: "group", names: [] };
  const annotation = annotationOf(member, ...vocabulary.option);
  if (!annotation) return undefined;
  const mark = markOf(resolver, "option", member, annotation);
  const words = mark.names.flatMap((text) => text.split(/[|, ]/)).filter((word) => OPTION_NAME.test(word));
  const isTemplate = words.some((word) => word.startsWith("-"));
  const names = isTemplate ? words.filter((word) => word.startsWith("-")) : words.map(dashed);
  const derived = isTemplate || names.some((name) => name.length > 2) ? "" : vocabulary.derive?.(member.name ?? "");
  if (derived) names.push(`--${derived}`);
  if (names.length === 0 && !settingOf(annotation, ...NAME_KEYS)) return { role: "positional", names };
  const isFlag = member.kind === "binding" && /^bool/i.test(member.type ?? "");
  return { ...mark, names, type: isFlag ? "boolean" : undefined };
}

/** `addCommand("name", new Add())`, or `AddCommand<Add>("name")` inside any `AddBranch("group", …)`. */
function registerCall(resolver: Resolver, commands: ClassCommands, call: CallNode): void {
  const { project } = resolver;
  const reference = call.typeArguments?.[0] ?? (call.args[1] && heldBy(project, call.args[1]));
  const draft = reference && commands.named(reference, call);
  const name = constantOf(project, call.args[0]);
  if (!draft || !name) return;
  const branches = ancestorsOf(call).flatMap((outer) =>
    outer.kind === "call" && nameOf(outer) === "AddBranch" ? (constantOf(project, outer.args[0]) ?? []) : [],
  );
  draft.name = [...branches.reverse(), name].join(" ");
  const links = ancestorsOf(call).filter((outer) => outer.kind === "call" && chainOf(outer).includes(call));
  for (const link of links.filter((each) => each.kind === "call")) {
    if (nameOf(link) === "WithDescription") draft.help = helpAt(resolver, link.args[0]);
    draft.hidden ||= nameOf(link) === "IsHidden";
  }
}

function register(resolver: Resolver, commands: ClassCommands, { triggers }: Vocabulary): void {
  for (const call of resolver.codeWith(triggers).flatMap((code) => code.all("call"))) {
    if (REGISTERS.test(nameOf(call))) registerCall(resolver, commands, call);
    const parent = call.flavor === "annotation" ? parentOf(call) : undefined;
    if (parent?.kind !== "class") continue;
    const below =
      nameOf(call) === "Subcommand"
        ? call.args
        : listed(resolver.project, settingOf(call, "groupCommands", "subCommands"));
    for (const given of below) {
      const subcommand = commands.named(
        nameOf(given) === "typeof" ? (within(given, "name").at(-1) ?? given) : given,
        call,
      );
      if (subcommand) subcommand.name ??= kebabCase(nameOf(subcommand.node).replace(/Command$/, ""));
      commands.of(parent).add(subcommand);
    }
  }
}

const VOCABULARIES: Vocabulary[] = [
  {
    name: "JCommander",
    languages: JVM,
    triggers: [".jcommander."],
    option: ["Parameter", "DynamicParameter"],
    positional: [],
    command: ["Parameters"],
    group: ["ParametersDelegate"],
  },
  { name: "args4j", languages: JVM, triggers: [".args4j."], option: ["Option"], positional: ["Argument"], command: [] },
  {
    name: "Airline",
    languages: JVM,
    triggers: ["airlift.airline", "rvesse.airline"],
    option: ["Option"],
    positional: ["Arguments"],
    command: ["Command"],
  },
  {
    name: "Aesh",
    languages: JVM,
    triggers: ["org.aesh.command"],
    option: ["Option", "OptionList", "OptionGroup"],
    positional: ["Argument", "Arguments"],
    command: ["CommandDefinition", "GroupCommandDefinition"],
    group: ["Mixin"],
    derive: (member) => member,
  },
  {
    name: "CommandLineParser",
    languages: ["csharp"],
    triggers: ["using CommandLine;"],
    hints: ["[Option(", "[Verb("],
    option: ["Option"],
    positional: ["Value"],
    command: ["Verb"],
    derive: (member) => member.toLowerCase(),
  },
  {
    name: "Spectre.Console.Cli",
    languages: ["csharp"],
    triggers: ["Spectre.Console.Cli"],
    hints: ["[CommandOption(", "AddCommand<"],
    option: ["CommandOption"],
    positional: ["CommandArgument"],
    command: [],
  },
  {
    name: "CommandLineUtils",
    languages: ["csharp"],
    triggers: ["Extensions.CommandLineUtils"],
    option: ["Option"],
    positional: ["Argument"],
    command: ["Command"],
    derive: kebabCase,
  },
  {
    name: "CliFx",
    languages: ["csharp"],
    triggers: ["using CliFx"],
    option: ["CommandOption"],
    positional: ["CommandParameter"],
    command: ["Command"],
  },
  {
    name: "nest-commander",
    languages: SCRIPT_LANGUAGES,
    triggers: imported("nest-commander").slice(0, 2),
    option: ["Option"],
    positional: [],
    command: ["Command", "SubCommand"],
  },
];

export const annotatedClasses: ParserAdapter[] = VOCABULARIES.map((vocabulary) =>
  markedParser({
    ...vocabulary,
    ofMember: (resolver, member) => memberMark(resolver, vocabulary, member),
    ofType(resolver, type) {
      const annotation = annotationOf(type, ...vocabulary.command);
      if (annotation) return namedByMethod(resolver, type, markOf(resolver, "command", type, annotation));
      const described = vocabulary.command.length === 0 && annotationOf(type, "Description");
      return described ? { role: "command", names: [], help: helpAt(resolver, described.args[0]) } : undefined;
    },
    register: (resolver, commands) => register(resolver, commands, vocabulary),
  }),
);
