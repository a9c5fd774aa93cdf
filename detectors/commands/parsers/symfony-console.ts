import {
  annotationOf,
  type CallNode,
  type ClassNode,
  constantOf,
  enclosing,
  fieldOf,
  type Node,
  nameOf,
  within,
} from "../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../adapter.ts";
import type { CommandDraft, OptionDraft } from "../drafts.ts";
import { allMembersOf, extendsAny, givenAt, helpAt, isTrue, methodsNamed, textsAt } from "./as-written.ts";

const PARSER = "Symfony Console";
/** An entry of a Laravel signature, such as `{--q|queue= : Where to run}`. */
const SIGNATURE_ENTRY = /\{ ?(--)?(?:(\w)\|)?([\w-]{1,60})(=?)[^}:]{0,80}(?:: ?([^}]{0,400}))?\}/g;

function optionOf(resolver: Resolver, call: CallNode): OptionDraft {
  const { project } = resolver;
  const long = constantOf(project, givenAt(call, 0, "name"))?.replace(/^--/, "");
  const shorts = textsAt(project, givenAt(call, 1, "shortcut")).flatMap((text) => text.replaceAll("-", "").split("|"));
  const mode = givenAt(call, 2, "mode");
  const modes = mode ? within(mode, "member").map(nameOf) : [];
  const negation = modes.includes("VALUE_NEGATABLE") ? [`--no-${long}`] : [];
  return {
    node: call,
    names: long
      ? [`--${long}`, ...negation, ...shorts.filter((short) => short.length === 1).map((short) => `-${short}`)]
      : [],
    help: helpAt(resolver, givenAt(call, 3, "description")),
    type: modes.some((name) => /REQUIRED|OPTIONAL/.test(name)) ? undefined : "boolean",
    default: constantOf(project, givenAt(call, 4, "default")),
  };
}

function applyCall(resolver: Resolver, draft: CommandDraft, call: CallNode): void {
  const { project } = resolver;
  const name = nameOf(call);
  const [first] = call.args;
  if (name === "InputOption" || (name === "addOption" && nameOf(first) !== "InputOption"))
    draft.addOption(optionOf(resolver, call));
  else if (name === "InputArgument" || name === "addArgument") draft.positionals.push(...textsAt(project, first));
  else if (name === "setName" || name === "__construct") draft.name ??= constantOf(project, first);
  else if (name === "setDescription") draft.help ??= helpAt(resolver, first);
  else if (name === "setAliases") draft.aliases = textsAt(project, first);
  else if (name === "setHidden") draft.hidden = !first || isTrue(first);
}

function applySignature(draft: CommandDraft, signature: string, node: Node): void {
  draft.name = /^\s{0,20}([\w:-]{1,80})/.exec(signature)?.[1];
  for (const [, dashes, short, name = "", equals, help] of signature.matchAll(SIGNATURE_ENTRY)) {
    const names = [`--${name}`, ...(short ? [`-${short}`] : [])];
    if (dashes) draft.addOption({ node, names, help: help ?? null, type: equals ? undefined : "boolean" });
    else draft.positionals.push(name);
  }
}

function commandOf(resolver: Resolver, type: ClassNode): CommandDraft {
  const { project } = resolver;
  const draft = resolver.command(PARSER, type);
  const members = allMembersOf(project, type);
  const property = (name: RegExp) => members.find((member) => member.kind === "binding" && name.test(member.name));
  const valueAt = (name: RegExp) => within(property(name) ?? [], "binding")[0]?.value;
  const resultOf = (name: RegExp) => within(methodsNamed(members, name), "jump")[0]?.value;
  const attribute = annotationOf(type, "AsCommand");
  const [name, ...aliases] =
    constantOf(
      project,
      attribute ? givenAt(attribute, 0, "name") : (valueAt(/^defaultName$/) ?? resultOf(/^getDefaultName$/)),
    )?.split("|") ?? [];
  draft.name = name;
  draft.aliases = [...aliases, ...textsAt(project, attribute && givenAt(attribute, 2, "aliases"))];
  draft.help = helpAt(
    resolver,
    (attribute && givenAt(attribute, 1, "description")) ??
      valueAt(/^(?:defaultD|d)escription$/) ??
      resultOf(/^getDefaultDescription$/),
  );
  draft.hidden = isTrue((attribute && fieldOf(attribute, "hidden")) ?? valueAt(/^hidden$/));
  draft.handlers = methodsNamed(members, /^(?:execute|handle|__invoke|interact)$/);
  const signature = valueAt(/^signature$/);
  if (signature) applySignature(draft, constantOf(project, signature) ?? "", signature);
  // A parent's `configure` runs only where the child's calls it.
  for (const configure of methodsNamed(members, /^configure$/)) {
    const calls = within(configure, "call");
    for (const call of calls.toReversed().sort((a, b) => a.line - b.line)) applyCall(resolver, draft, call);
    if (!calls.some((call) => nameOf(call) === "configure")) break;
  }
  for (const call of within(methodsNamed(type.members, /^constructor$/), "call")) applyCall(resolver, draft, call);
  return draft;
}

export const symfonyConsole: ParserAdapter = {
  name: PARSER,
  languages: ["php"],
  triggers: ["Component\\Console", "LaravelZero"],
  read(resolver) {
    const { project } = resolver;
    const files = resolver.codeWith(["Component\\Console", "$signature"]);
    const classes = files.flatMap((code) => code.all("class"));
    const isCommand = (type: ClassNode) => annotationOf(type, "AsCommand") || extendsAny(project, type, /Command$/);
    const commands = classes
      .filter((type) => !type.modifiers?.includes("abstract") && isCommand(type))
      .map((type) => commandOf(resolver, type));
    const application = classes.find(({ bases }) => bases.some((base) => base.endsWith("Application")));
    const entryCalls = project.code(resolver.program.entry.path)?.all("call") ?? [];
    const node = application ?? entryCalls.find((call) => nameOf(call).endsWith("Application")) ?? commands[0]?.node;
    if (!node) return;
    const root = resolver.command(PARSER, node);
    root.isParsed = true;
    const calls = [...entryCalls.filter((call) => !enclosing(call, "class")), ...within(application ?? [], "call")];
    for (const call of calls.filter((each) => /Option$/.test(nameOf(each)))) applyCall(resolver, root, call);
    for (const option of root.options) option.inherited = true;
    const single = calls.find((call) => nameOf(call) === "setDefaultCommand" && isTrue(call.args[1]));
    for (const command of commands) {
      command.isDefault =
        single !== undefined && (commands.length === 1 || command.name === constantOf(project, single.args[0]));
      if (command.isDefault) command.name = undefined;
      root.add(command);
    }
  },
};
