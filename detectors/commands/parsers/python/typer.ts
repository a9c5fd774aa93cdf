import type { BindingNode } from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import type { CommandDraft } from "../../drafts.ts";
import {
  argument,
  commandOf,
  defaultOf,
  entry,
  examplesIn,
  helpOf,
  isSet,
  textOf,
  textsOf,
  typeNameOf,
} from "../../resolver/reading.ts";
import { type Call, callOf, force, is, parserObject, type Value } from "../../resolver/values.ts";
import { spellingsOf, typedName } from "./click.ts";

const TYPE_WRAPPER = /^(?:\w{1,20}\.)?(?:Annotated|Optional|Union|List|list)\[\s*/;
const PARAMETER = /^typer\.(?:params\.)?(Option|Argument)\(\)$/;

function plainType(written = "str"): string {
  let type = written;
  while (TYPE_WRAPPER.test(type)) type = type.replace(TYPE_WRAPPER, "");
  return /^[\w.]+/.exec(type)?.[0] ?? "str";
}

interface Parameter {
  type: string;
  /** Its `typer.Option(…)` or `typer.Argument(…)`. */
  info?: Call;
  declarations: string[];
  initial: Value;
}

/** The settings are in `Annotated[…]`, perhaps behind an alias, or stand in the place of the default. */
function parameterOf(node: BindingNode, resolver: Resolver): Parameter {
  const infoIn = (value: Value) => {
    const settled = force(value);
    return is(settled, "external") && PARAMETER.test(settled.name) ? settled.call : undefined;
  };
  const alias = /^[\w.]+$/.test(node.type ?? "") ? force(resolver.named(node.type ?? "", node)) : undefined;
  const [aliased, ...extras] = is(alias, "list") ? alias.items : [];
  const annotated = [...(node.annotations ?? []).map((annotation) => resolver.valueOf(annotation)), ...extras]
    .map(infoIn)
    .find(Boolean);
  const value = node.value ? resolver.valueOf(node.value) : null;
  const info = annotated ?? infoIn(value);
  const type = is(alias, "list")
    ? (typeNameOf(aliased) ?? "str")
    : plainType(node.type ?? (typeof force(value) === "boolean" ? "bool" : undefined));
  const initial = info && !annotated ? argument(info, 0, "default") : value;
  return { type, info, declarations: info?.args.slice(annotated ? 0 : 1).flatMap(textsOf) ?? [], initial };
}

function addParameter(draft: CommandDraft, node: BindingNode, resolver: Resolver): void {
  const { type, info, declarations, initial } = parameterOf(node, resolver);
  if (type.endsWith("Context") || node.modifiers) return;
  if (info ? info.name.endsWith("Argument") : !node.value) {
    draft.positionals.push(node.name);
    return;
  }
  const settings = info ?? callOf(node, []);
  const name = typedName(node.name);
  const spellings = spellingsOf(declarations);
  const choices = force(resolver.named(type, node));
  const members = is(choices, "type") ? choices.node.members.filter((member) => member.kind === "binding") : [];
  draft.addOption({
    node,
    names: spellings.length > 0 ? spellings : [`--${name}`, ...(type === "bool" ? [`--no-${name}`] : [])],
    help: helpOf(entry(settings, "help")),
    type: type === "bool" ? "boolean" : isSet(entry(settings, "count")) ? "count" : type,
    choices:
      members.length > 0 ? members.map((member) => textOf(resolver.valueOf(member.value)) ?? member.name) : undefined,
    default: defaultOf(force(initial) || null),
    env: textsOf(entry(settings, "envvar"))[0],
    hidden: isSet(entry(settings, "hidden")),
    variable: node.name,
  });
}

function describe(draft: CommandDraft, call: Call): void {
  const help = entry(call, "short_help", "help");
  if (help !== null) draft.help = helpOf(help);
  draft.examples.push(...examplesIn(entry(call, "epilog")));
  draft.hidden ||= isSet(entry(call, "hidden"));
  draft.deprecated ||= isSet(entry(call, "deprecated"));
}

function readFunction(draft: CommandDraft, value: Value, resolver: Resolver): void {
  const target = force(value);
  draft.complete &&= is(target, "closure");
  if (!is(target, "closure")) return;
  draft.handlers.push(target);
  draft.help ??= target.node.doc ?? null;
  draft.examples.push(...examplesIn(target.node.doc));
  for (const parameter of target.node.parameters) addParameter(draft, parameter, resolver);
}

function commandFrom(call: Call, value: Value, resolver: Resolver): CommandDraft {
  const draft = resolver.command("typer", call.node);
  draft.name = textOf(argument(call, 0, "name")) ?? typeNameOf(value)?.toLowerCase().replaceAll("_", "-");
  describe(draft, call);
  readFunction(draft, value, resolver);
  return draft;
}

function appObject(call: Call, resolver: Resolver): Value {
  const app = resolver.command("typer", call.node);
  app.name = textOf(entry(call, "name"));
  describe(app, call);
  if (call.named.has("callback")) readFunction(app, entry(call, "callback"), resolver);
  app.finish = () => {
    // A program with one command and no callback is that command.
    const [only, second] = app.subcommands;
    if (only && !second && !app.isAttached && app.handlers.length === 0 && only.handlers.length > 0)
      Object.assign(only, { isDefault: true, name: undefined });
  };
  return parserObject(call.node, app, (method) => {
    app.isParsed ||= method.name === "";
    if (method.name === "add_typer") {
      const inner = commandOf(argument(method, 0, "typer_instance"));
      if (inner) {
        inner.name = textOf(entry(method, "name")) ?? inner.name;
        describe(inner, method);
      }
      app[inner?.name ? "add" : "include"](inner);
    }
    if (method.name !== "command" && method.name !== "callback") return undefined;
    return parserObject(method.node, undefined, ({ args: [target] }) => {
      if (method.name === "command") app.add(commandFrom(method, target, resolver));
      else {
        describe(app, method);
        readFunction(app, target, resolver);
      }
      return target;
    });
  });
}

export const typer: ParserAdapter = {
  name: "typer",
  languages: ["python"],
  triggers: ["import typer", "from typer"],
  hints: [".command(", ".add_typer("],
  methods: /^(?:command|callback|add_typer)$/,
  call(call, resolver) {
    if (/^typer\.(?:main\.)?Typer$/.test(call.name)) return appObject(call, resolver);
    if (call.name === "typer.main.get_command") return call.args[0];
    if (call.name !== "typer.run") return undefined;
    commandFrom(callOf(call.node, []), call.args[0], resolver).isParsed = true;
    return null;
  },
};
