import { partialText, proseOf } from "./reading.ts";
import { force, GAP, is, list, peek, type Settled, type Value } from "./values.ts";

/** Text and lists stop growing here, so that a loop which doubles one stays cheap. */
export const LONGEST_TEXT = 20_000;
export const LONGEST_LIST = 5_000;

const PERCENT_PLACEHOLDER = /%(?:\[(\d)\]|\((\w{1,40})\))?[-+# 0-9.]{0,6}([a-zA-Z%])/g;
const BRACE_PLACEHOLDER = /\{(\w{0,40})(?:[:!][^{}]{0,20})?\}/g;

/** Nothing when it is not known. */
export function truthOf(value: Value, language: string): boolean | undefined {
  const seen = peek(value);
  if (seen === undefined) return undefined;
  if (seen === null || typeof seen !== "object") return Boolean(seen);
  if (seen.kind === "lazy" || seen.kind === "external" || seen.kind === "guess") return undefined;
  if (language !== "python" && language !== "php") return true;
  if (seen.kind === "list") return seen.items.length > 0 || (seen.isOpen && undefined);
  if (seen.kind === "thing" && !seen.type && !seen.native) return seen.fields.size > 0 || (seen.isOpen && undefined);
  return true;
}

/** Text made of parts: a string when all are known, otherwise a guess. */
export function joined(parts: Value[], separator = ""): Value {
  const texts: string[] = [];
  let length = 0;
  for (const part of parts) {
    const text = is(force(part), "external") ? `${proseOf(part) ?? ""}${GAP}` : partialText(part);
    length += text.length + separator.length;
    if (length > LONGEST_TEXT) return { kind: "guess", text: texts.join(separator) + GAP };
    texts.push(text);
  }
  const text = texts.join(separator);
  return parts.every((part) => ["string", "number", "boolean"].includes(typeof force(part)))
    ? text
    : { kind: "guess", text };
}

/** Fills `%s` or `{}` placeholders. */
export function formatted(template: Value, args: Value[], named: Map<string, Value>, style: "%" | "{}"): Value {
  const text = proseOf(template);
  if (text === undefined) return undefined;
  const parts: Value[] = typeof force(template) === "string" ? [] : [{ kind: "guess", text: "" }];
  let done = 0;
  let next = 0;
  for (const found of text.matchAll(style === "%" ? PERCENT_PLACEHOLDER : BRACE_PLACEHOLDER)) {
    const key = found[2] ?? found[1] ?? "";
    parts.push(text.slice(done, found.index));
    if (found[3] === "%") parts.push("%");
    else if (/^\d/.test(key)) parts.push(args[Number(key) - (style === "%" ? 1 : 0)]);
    else parts.push(key ? named.get(key) : args[next++]);
    done = found.index + found[0].length;
  }
  return joined([...parts, text.slice(done)]);
}

export function concatenated(lists: Settled[]): Value {
  const items = lists.flatMap((each) => (is(each, "list") ? each.items : []));
  const isOpen = lists.some((each) => each !== null && (!is(each, "list") || each.isOpen));
  return list(items.slice(0, LONGEST_LIST), isOpen || items.length > LONGEST_LIST);
}

export function equals(left: Value, right: Value): boolean | undefined {
  const sides = [peek(left), peek(right)];
  const [first, second] = sides;
  if (is(first, "external") && is(second, "external") && !first.call && first.name === second.name) return true;
  const isVague = (side: Value) => side === undefined || is(side, "lazy") || is(side, "guess") || is(side, "external");
  if (sides.some(isVague)) return undefined;
  if (first === second) return true;
  // A field that a struct literal leaves out is null here, and its type's zero value in the program.
  if (sides.includes(null))
    return (
      sides.some(
        (side) => side === "" || side === 0 || side === false || (is(side, "thing") && side.isOpen && !side.native),
      ) && undefined
    );
  return sides.every((side) => is(side, "list")) && undefined;
}

/** The text under which a value is a map's key. */
export function keyOf(value: Value): string | undefined {
  const settled = force(value);
  if (is(settled, "thing")) return keyOf(settled.fields.get("_name_"));
  if (is(settled, "external")) return settled.call ? undefined : settled.name;
  if (is(settled, "guess")) return settled.text.includes(GAP) ? undefined : settled.text;
  return typeof settled === "object" || settled === undefined ? undefined : String(settled);
}

export function contains(holder: Settled, item: Settled): boolean | undefined {
  if (typeof holder === "string") return typeof item === "string" ? holder.includes(item) : undefined;
  if (is(holder, "list")) {
    const matches = holder.items.map((each) => equals(each, item));
    return matches.includes(true) || ((holder.isOpen || matches.includes(undefined)) && undefined);
  }
  const key = keyOf(item);
  return is(holder, "thing") && key !== undefined ? holder.fields.has(key) || (holder.isOpen && undefined) : undefined;
}

export const negated = (truth: boolean | undefined): boolean | undefined => (truth === undefined ? undefined : !truth);

const ARITHMETIC = new Map<string, (left: number, right: number) => Value>([
  ["+", (left, right) => left + right],
  ["-", (left, right) => left - right],
  ["*", (left, right) => left * right],
  ["<", (left, right) => left < right],
  [">", (left, right) => left > right],
  ["<=", (left, right) => left <= right],
  [">=", (left, right) => left >= right],
]);

export function operate(operator: string, operands: Settled[]): Value {
  const [left, right] = operands;
  if (typeof left === "number" && typeof right === "number") return ARITHMETIC.get(operator)?.(left, right);
  if (operator === "in") return contains(right, left);
  if (operator === "not in") return negated(contains(right, left));
  if (operator === "%")
    return formatted(
      left,
      is(right, "list") ? right.items : [right],
      is(right, "thing") ? right.fields : new Map(),
      "%",
    );
  if (operator !== "+") return undefined;
  if (operands.some((operand) => is(operand, "list"))) return concatenated(operands);
  return operands.some((operand) => proseOf(operand) !== undefined) ? joined(operands) : undefined;
}
