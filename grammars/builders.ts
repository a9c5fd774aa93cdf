import type { CallNode, FieldNode, MemberNode, NameNode, Node, StringNode } from "../src/syntax/shape.ts";
import type { TreeNode } from "../src/syntax/tree.ts";
import type { Rule } from "./lowering.ts";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", e: "\x1b", "0": "\0", "\n": "" };
const ESCAPE = /\\(x[\da-f]{2}|u[\da-f]{4}|u\{[\da-f]{1,5}\}|0[0-7]{2}|[ntre0\n"'`\\$])/gi;
const OPERATORS: Record<string, string> = { and: "&&", or: "||", not: "!", "===": "==", "!==": "!=" };

export const drop: Rule = () => undefined;

export const identifier: Rule = (node) => name(node.text, node.line);

export function constant(value: boolean | null): Rule {
  return (node) => ({ kind: "literal", line: node.line, value });
}

export const boolean: Rule = (node) => ({
  kind: "literal",
  line: node.line,
  value: node.text.toLowerCase() === "true",
});

export const number: Rule = (node) => {
  // A leading zero is taken for octal in every language, because file modes are written that way.
  const digits = node.text.replaceAll(/[_']/g, "").replace(/^0(?=\d+$)/, "0o");
  const value = [Number(digits), Number.parseFloat(digits)].find(Number.isFinite) ?? 0;
  return { kind: "literal", line: node.line, value };
};

export function name(text: string, line: number): NameNode {
  return { kind: "name", line, name: text };
}

export function string(value: string, line: number): StringNode {
  return { kind: "string", line, value };
}

export function member(object: Node, property: TreeNode | undefined): MemberNode {
  return { kind: "member", line: property?.line ?? object.line, object, name: property?.text ?? "" };
}

/** A qualified name such as `a.b`, `a::b` or `A\B`, as members. */
export function path(text: string, line: number): Node {
  const [first = "", ...rest] = text.split(/::|[.\\]/).filter(Boolean);
  return rest.reduce<Node>((object, part) => ({ kind: "member", line, object, name: part }), name(first, line));
}

export function indexed(object: Node, index: Node, line: number): Node {
  return { kind: "index", line, object, index };
}

export function call(callee: Node, args: Node[], flavor?: CallNode["flavor"]): CallNode {
  return { kind: "call", line: callee.line, callee, args, ...(flavor && { flavor }) };
}

export function withTypeArguments(made: CallNode, list: TreeNode | undefined): CallNode {
  const typeArguments = list?.named.map((type) => type.text) ?? [];
  return typeArguments.length > 0 ? { ...made, typeArguments } : made;
}

/** A decorator's expression, called or not. */
export function asAnnotation(value: Node): CallNode {
  return value.kind === "call" ? { ...value, flavor: "annotation" } : call(value, [], "annotation");
}

export function field(key: Node, value: Node): FieldNode {
  if (key.kind === "string") return { kind: "field", line: key.line, name: key.value, value };
  return { kind: "field", line: key.line, name: "", key, value };
}

export function namedField(fieldName: string, value: Node, line: number): FieldNode {
  return { kind: "field", line, name: fieldName, value };
}

export function operation(operator: string, operands: Node[], line: number): Node {
  return { kind: "operation", line, operator: OPERATORS[operator] ?? operator, operands };
}

/** A negative number is one literal. */
export function prefixed(operator: string, operand: Node, line: number): Node {
  if (operator === "-" && operand.kind === "literal" && typeof operand.value === "number") {
    return { ...operand, value: 0 - operand.value };
  }
  return operation(operator, [operand], line);
}

/** A string when all parts are text, otherwise a template. */
export function interpolated(parts: Node[], line: number): Node {
  const merged: Node[] = [];
  for (const part of parts) {
    const last = merged.at(-1);
    if (part.kind === "string" && last?.kind === "string") last.value += part.value;
    else merged.push(part);
  }
  const [only = string("", line)] = merged;
  return merged.length <= 1 && only.kind === "string" ? { ...only, line } : { kind: "template", line, parts: merged };
}

export function decodeEscapes(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(ESCAPE, (all, code: string) => {
    if (code.length === 1) return ESCAPES[code] ?? (/\w/.test(code) ? all : code);
    const point = code.startsWith("0") ? Number.parseInt(code, 8) : Number.parseInt(code.replace(/^.\{?/, ""), 16);
    return String.fromCodePoint(point);
  });
}
