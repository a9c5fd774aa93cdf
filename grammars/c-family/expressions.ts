import type { Node } from "../../src/syntax/shape.ts";
import type { TreeNode } from "../../src/syntax/tree.ts";
import { decodeEscapes, indexed, interpolated, name, operation, prefixed, string } from "../builders.ts";
import type { Lower, Rule } from "../lowering.ts";
import { together } from "./statements.ts";

const TRANSPARENT_PREFIXES = new Set(["&", "*"]);
const grouped = new WeakSet<Node>();

export const character: Rule = (node) =>
  string(decodeEscapes(node.text.slice(node.text.indexOf("'") + 1, -1)), node.line);

/** Keeps only one part of a node, such as the value of a cast. */
export function only(role: string): Rule {
  return (node, lower) => lower.many(node.fields(role));
}

/** Any binary expression whose operator is its second child. */
export const binary: Rule = (node, lower) => {
  const { named } = node;
  const operator = node.field("operator") ?? node.field("op") ?? node.children[1];
  return operation(operator?.text ?? "", [lower.one(named[0]), lower.one(named.at(-1))], node.line);
};

export const unary: Rule = (node, lower) => {
  const operator = node.children.find((child) => !child.isNamed)?.text ?? "";
  const operand = lower.one(node.named.at(-1));
  if (TRANSPARENT_PREFIXES.has(operator)) return operand;
  return prefixed(operator, operand, node.line);
};

/** `(a, b) = value`, where it declares the names. */
export function destructuring(node: TreeNode, names: TreeNode[], value: Node): Node {
  const items = names.map((identifier) => name(identifier.text, identifier.line));
  return { kind: "assign", line: node.line, target: { kind: "array", line: node.line, items }, value, declares: true };
}

export const subscript: Rule = (node, lower) => {
  const [object, ...indices] = node.named;
  return indexed(lower.one(object), together(lower.many(indices), node.line), node.line);
};

/** A string whose children are text and escapes of the given types, between expressions. */
export function textOf(node: TreeNode, lower: Lower, textTypes: ReadonlySet<string>): Node {
  const parts = node.named.flatMap((part) =>
    textTypes.has(part.type) ? string(decodeEscapes(part.text), part.line) : lower.many(part),
  );
  return interpolated(parts, node.line);
}

export function parenthesized(inner: Node): Node {
  grouped.add(inner);
  return inner;
}

/**
 * The Swift and Kotlin grammars read `!a.b()` as `(!a).b()` and `a + f(x)` as `(a + f)(x)`.
 * This attaches a call or member where the language does: to the last operand.
 */
export function withSuffix(target: Node, attach: (operand: Node) => Node): Node {
  const operands = target.kind === "operation" ? target.operands : target.kind === "if" ? target.otherwise : [];
  const last = operands.at(-1);
  if (!last || grouped.has(target)) return attach(target);
  operands[operands.length - 1] = withSuffix(last, attach);
  return target;
}
