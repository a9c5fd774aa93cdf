import type { CallNode, FieldNode, MemberNode, NameNode, Node, StringNode } from "../src/syntax/shape.ts";
import type { TreeNode } from "../src/syntax/tree.ts";
import type { Rule } from "./lowering.ts";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", e: "\x1b", "0": "\0", "\n": "" };
const OPERATORS: Record<string, string> = { and: "&&", or: "||", not: "!", "===": "==", "!==": "!=" };

export const drop: Rule = () => undefined;

export const identifier: Rule = (node) => name(node.text, node.line);

export function constant(value: boolean | null): Rule {
  return (node) => ({ kind: "literal", line: node.line, value });
}

export const number: Rule = (node) => {
  // A leading zero means octal in every language here, and file modes are written that way.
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

export function call(callee: Node, args: Node[], flavor?: CallNode["flavor"]): CallNode {
  return { kind: "call", line: callee.line, callee, args, ...(flavor && { flavor }) };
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
  return text.replace(
    /\\(x[\da-f]{2}|u[\da-f]{4}|u\{[\da-f]{1,5}\}|0[0-7]{2}|[ntre0\n"'`\\$])/gi,
    (all, code: string) => {
      if (code.length === 1) return ESCAPES[code] ?? (/\w/.test(code) ? all : code);
      const point = code.startsWith("0") ? Number.parseInt(code, 8) : Number.parseInt(code.replace(/^.\{?/, ""), 16);
      return String.fromCodePoint(point);
    },
  );
}

/** The comments that end on the lines directly above a node, without their marks. `between` types may intervene. */
export function commentAbove(node: TreeNode, between: string[] = []): string | undefined {
  const siblings = node.parent?.children ?? [];
  const lines: string[] = [];
  let next = node;
  for (let index = indexAmong(siblings, node) - 1; index >= 0; index--) {
    const sibling = siblings[index] as TreeNode;
    if (!between.includes(sibling.type)) {
      if (!sibling.type.endsWith("comment") || sibling.endLine < next.line - 1) break;
      const before = siblings[index - 1];
      if (before?.endLine === sibling.line && !before.type.endsWith("comment") && before.text !== "\n") break;
      lines.unshift(withoutCommentMarks(sibling.text));
    }
    next = sibling;
  }
  return lines.join("\n").trim() || undefined;
}

/** By bisection, because a file can hold tens of thousands of siblings. */
export function indexAmong(siblings: TreeNode[], node: TreeNode): number {
  let low = 0;
  let high = siblings.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((siblings[middle] as TreeNode).start < node.start) low = middle + 1;
    else high = middle;
  }
  return siblings.indexOf(node, low);
}

function withoutCommentMarks(comment: string): string {
  return comment
    .trimEnd()
    .replace(/\*\/$/, "")
    .replace(/^[ \t]{0,200}(?:\/\/[/!]?|\/\*[*!]?|\*|#) ?/gm, "");
}
