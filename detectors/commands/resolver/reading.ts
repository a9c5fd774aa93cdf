// How adapters read values. Each of these forces what it reads.
import { fieldOf, type Node, nameOf, wordsOf } from "../../kit/index.ts";
import { CommandDraft, type OptionDraft } from "../drafts.ts";
import { type Call, force, GAP, is, type Settled, type Value } from "./values.ts";

const SOME_TEXT = new RegExp(`[^\\s${GAP}]`);
const PLACEHOLDER = /[<[]\.{0,3}([A-Za-z][\w-]{0,60})|\s([A-Z][A-Z_-]{1,40})\b/g;
const NOT_AN_ARGUMENT = /^(?:flags|options|(?:sub)?command)$/i;
const EXAMPLES_HEADING = /^[^\n]{0,20}examples?\b[^\n]{0,20}\n/im;

/** A value's text, where unknown parts are gaps. */
export function partialText(value: Value): string {
  const settled = force(value);
  if (is(settled, "guess")) return settled.text;
  if (is(settled, "thing") && settled.fields.has("_name_")) return partialText(settled.fields.get("value"));
  return typeof settled === "object" || settled === undefined ? GAP : String(settled);
}

/** The whole text of a string, number or boolean. */
export function textOf(value: Value): string | undefined {
  const text = partialText(value);
  return text.includes(GAP) && typeof force(value) !== "string" ? undefined : text;
}

/** Text for people. It may have gaps, and is also found inside calls such as `dedent("…")` or `gettext("…")`. */
export function proseOf(value: Value): string | undefined {
  const settled = force(value);
  const text = is(settled, "external") ? settled.call && proseOf(settled.call.args[0]) : partialText(settled);
  return SOME_TEXT.test(text ?? "") || settled === "" ? text : undefined;
}

/** A list's items, or a lone value as a list of one. What may be missing shows as an unknown item. */
export function itemsOf(value: Value): Settled[] {
  const settled = force(value);
  if (!is(settled, "list")) return settled === null ? [] : [settled];
  return [...settled.items.map(force), ...(settled.isOpen ? [undefined] : [])];
}

export function textsOf(value: Value): string[] {
  return itemsOf(value).flatMap((item) => textOf(item) ?? []);
}

/** All of a list's texts, a map's keys or an enum's values; nothing when some are unknown. */
export function choicesOf(value: Value): string[] | undefined {
  const settled = force(value);
  if (is(settled, "thing"))
    return settled.isOpen || settled.type || settled.native ? undefined : [...settled.fields.keys()];
  const texts = textsOf(settled);
  return is(settled, "list") && texts.length > 0 && texts.length === itemsOf(settled).length ? texts : undefined;
}

/** A default as text. An empty one is none. */
export function defaultOf(value: Value): string | undefined {
  return (is(force(value), "list") ? choicesOf(value)?.join(",") : textOf(value)) || undefined;
}

/** The first of these fields or named arguments that is given, or null when none is. */
export function entry(holder: Value | Call, ...names: string[]): Settled {
  const settled = typeof holder === "object" && holder && "named" in holder ? holder : force(holder);
  if (typeof settled !== "object" || !settled) return null;
  const fields = "named" in settled ? settled.named : is(settled, "thing") ? settled.fields : undefined;
  const name = names.find((each) => fields?.has(each));
  return name === undefined ? null : force(fields?.get(name));
}

/** An argument by position or by name, or null when it is not given. */
export function argument(call: Call, position: number, ...names: string[]): Settled {
  return position < call.args.length ? force(call.args[position]) : entry(call, ...names);
}

/** A help value for a draft, where unknown must differ from absent. */
export function helpOf(value: Value): Value {
  return force(value) === undefined ? { kind: "guess", text: GAP } : value;
}

/** Whether a value is known to be true, or to be text such as a deprecation message. */
export function isSet(value: Value): boolean {
  const settled = force(value);
  return settled === true || (is(settled, "guess") && !settled.env) || (typeof settled === "string" && settled !== "");
}

/** The full name of something from outside the program, or the empty string. */
export function externalName(value: Value): string {
  const settled = force(value);
  return is(settled, "external") ? settled.name : "";
}

/** The last word of what a type or function is called: `Path` for `click.Path(exists=True)`. */
export function typeNameOf(value: Value): string | undefined {
  const settled = force(value);
  if (is(settled, "type") || is(settled, "closure")) return settled.node.name;
  if (is(settled, "thing")) return typeNameOf(settled.type);
  return externalName(settled).replace(/\(\)$/, "").split(".").at(-1) || undefined;
}

export function subjectOf(value: Value): unknown {
  const settled = force(value);
  return is(settled, "thing") ? settled.native?.subject : undefined;
}

export function commandOf(value: Value): CommandDraft | undefined {
  const subject = subjectOf(value);
  return subject instanceof CommandDraft ? subject : undefined;
}

export function optionOf(value: Value): OptionDraft | undefined {
  const subject = subjectOf(value);
  return typeof subject === "object" && subject && "names" in subject ? (subject as OptionDraft) : undefined;
}

/** The first word of a usage line such as `clone <repository>`. */
export function firstWordOf(value: Value): string | undefined {
  const [word = ""] = partialText(value).trim().split(/\s/, 1);
  return word && !word.includes(GAP) ? word : undefined;
}

/** The placeholders of a usage line such as `clone <repository> [directory]`. */
export function placeholdersOf(usage: string): string[] {
  const names = [...usage.matchAll(PLACEHOLDER)].map((found) => found[1] ?? found[2] ?? "");
  return names.filter((name) => !NOT_AN_ARGUMENT.test(name));
}

/** The variable or field that a literal's entry names, as in `Destination: &options.Force`. */
export function variableIn(node: Node, key: string): string | undefined {
  return (node.kind === "object" && nameOf(fieldOf(node, key))) || undefined;
}

export const kebabCase = (identifier: string): string => wordsOf(identifier).replaceAll(" ", "-");

/** The lines under an "Examples" heading of a longer help text. */
export function examplesIn(value: Value): string[] {
  const after = proseOf(value)?.split(EXAMPLES_HEADING)[1];
  return after ? [after] : [];
}
