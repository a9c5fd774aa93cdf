// Options and commands that are values of the program's own `…Option` and `…Command` types.
import {
  type Code,
  constantOf,
  definitionsOf,
  type FunctionNode,
  fieldOf,
  type Node,
  nameOf,
  type Project,
} from "../../../kit/index.ts";
import type { Resolver } from "../../adapter.ts";
import { type CommandDraft, dashed, type OptionDraft } from "../../drafts.ts";
import { helpOf } from "../../resolver/reading.ts";
import { helpAt, isTrue, textsAt } from "../as-written.ts";
import { cellsOf } from "./literals.ts";

export const OPTION_CONSTANT = /(?:Option|Flag|Switch) [A-Z_]{3,60} ?[{(]|OptionSet\b/;
const OPTION_TYPE = /(?:Option|Flag|Switch)$/;
const OPTION_NAME = /^[a-z][a-z\d-]{1,60}$/;
const PROTOTYPE = /^[\w?-]{1,60}(?:\|[\w?-]{1,60}){0,4}[=:]?$/;
const COMMAND_TYPE = /(?:Cmd|[cC]ommand)$/;
const LEAST_OPTIONS = 3;

const textIn = (node: Node | undefined) => (node?.kind === "string" ? node.value : "");

/** `const BoolOption QUIET {"quiet", 'q'}`, whose help is put together elsewhere. */
export function optionConstants(code: Code): OptionDraft[] {
  const options = code.all("binding").flatMap((constant): OptionDraft[] => {
    const cells = constant.value && OPTION_TYPE.test(constant.type ?? "") ? cellsOf(constant.value) : [];
    const [long = "", ...others] = cells.map(textIn);
    if (!OPTION_NAME.test(long)) return [];
    const names = [long, ...others.filter((text) => text.length === 1)].map(dashed);
    const help = others.find((text) => text.includes(" ")) ?? helpOf(undefined);
    return [
      { node: constant, names, help, type: /bool|flag|switch/i.test(constant.type ?? "") ? "boolean" : undefined },
    ];
  });
  return options.length >= LEAST_OPTIONS ? options : [];
}

/** `{ "o|out=", "Where to write", value => … }`, as Mono.Options takes it. Projects keep a copy of that library. */
export function optionSetRows(resolver: Resolver, code: Code): OptionDraft[] {
  const added = code.all("call").filter((call) => nameOf(call) === "Add");
  return (code.language === "csharp" ? [...code.all("array"), ...added] : []).flatMap((row) => {
    const [prototype, second, third, fourth] = cellsOf(row);
    if (!PROTOTYPE.test(textIn(prototype)) || (third ?? second)?.kind !== "function") return [];
    const names = textIn(prototype).replace(/[=:]$/, "").split("|").map(dashed);
    return { node: row, names, help: third ? helpAt(resolver, second) : null, hidden: isTrue(fourth) };
  });
}

/** Go's `&Command{Name: "allow", Desc: "…", Run: …}`. */
export function commandLiterals(resolver: Resolver, parser: string): CommandDraft[] {
  const { project, program } = resolver;
  const files = program.language === "go" ? resolver.codeWith(["Cmd{", "ommand{"]) : [];
  const literals = files.flatMap((code) => code.all("object")).filter(({ type = "" }) => COMMAND_TYPE.test(type));
  const drafts = literals.flatMap((literal) => {
    const field = (role: RegExp) => fieldOf(literal, ...literal.fields.map(nameOf).filter((name) => role.test(name)));
    const name = /^[a-z][\w-]{0,40}/.exec(constantOf(project, field(/^(?:name|use|usageLine)$/i)) ?? "")?.[0];
    const action = field(/^(?:action|run|exec|func|fn|handler)$/i);
    if (!name || !action || name === program.name) return [];
    const draft = resolver.command(parser, literal);
    draft.name = name;
    draft.help = helpAt(resolver, field(/^(?:desc(?:ription)?|short(?:Help|Desc)?|help|summary|synopsis|usage)$/i));
    draft.aliases = textsAt(project, field(/^aliases$/i));
    draft.hidden = isTrue(field(/^(?:hidden|private)$/i));
    draft.handlers = [() => functionsAt(project, action)];
    // Its flags are in a set of its own.
    draft.complete = !field(/^flag/i);
    return draft;
  });
  return drafts.length > 1 ? drafts : [];
}

/** The function that is written there, named there, or handed to a wrapper there. */
function functionsAt(project: Project, action: Node): FunctionNode[] {
  const given = action.kind === "call" ? action.args : [action];
  return given
    .flatMap((node) => (node.kind === "function" ? node : definitionsOf(project, node)))
    .filter((node) => node.kind === "function");
}
