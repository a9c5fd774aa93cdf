import type { BindingNode, Declared, JumpNode, Node } from "../src/syntax/shape.ts";
import type { TreeNode } from "../src/syntax/tree.ts";
import { name, operation, prefixed } from "./builders.ts";
import type { Rule, Rules } from "./lowering.ts";

/** One rule for several node types, given with spaces between them. */
export function sameRule(types: string, rule: Rule): Rules {
  return Object.fromEntries(types.split(" ").map((type) => [type, rule]));
}

/** The parts of a declaration that it has, so that empty ones take no room in the cache. */
export function declaredParts({ annotations, doc, modifiers }: Omit<Declared, "line">): Omit<Declared, "line"> {
  const parts: Omit<Declared, "line"> = {};
  if (annotations?.length) parts.annotations = annotations;
  if (doc) parts.doc = doc;
  if (modifiers?.length) parts.modifiers = modifiers;
  return parts;
}

export function variable(identifier: TreeNode, type?: TreeNode, value?: Node): BindingNode {
  const binding: BindingNode = { kind: "binding", line: identifier.line, name: identifier.text };
  if (type) binding.type = type.text.replace(/^:\s*/, "");
  if (value) binding.value = value;
  return binding;
}

/** The variables that a lowered pattern declares, in order. */
export function variablesIn(pattern: Node): BindingNode[] {
  if (pattern.kind === "name") return [{ kind: "binding", line: pattern.line, name: pattern.name }];
  if (pattern.kind === "field") return variablesIn(pattern.value);
  if (pattern.kind === "array") return pattern.items.flatMap(variablesIn);
  if (pattern.kind === "object") return pattern.fields.flatMap(variablesIn);
  if (pattern.kind === "operation") return pattern.operands.flatMap(variablesIn);
  return pattern.kind === "call" ? pattern.args.flatMap(variablesIn) : [];
}

export function returning(value: Node): JumpNode {
  return { kind: "jump", line: value.line, flavor: "return", value };
}

export function jumpRule(flavor: JumpNode["flavor"]): Rule {
  return (node, lower) => {
    const value = flavor === "break" || flavor === "continue" ? undefined : lower.optional(node.named[0]);
    return { kind: "jump", line: node.line, flavor, ...(value && { value }) };
  };
}

export const thisRule: Rule = (node) => name("this", node.line);

export const arrayRule: Rule = (node, lower) => ({ kind: "array", line: node.line, items: lower.many(node.children) });

export const spreadRule: Rule = (node, lower) => operation("...", lower.many(node.children), node.line);

/** A unary or binary operation whose operator is its first token. */
export const operationRule: Rule = (node, lower) => {
  const operator = node.children.find((child) => !child.isNamed)?.type ?? "";
  const operands = node.named.map(lower.one);
  if (operands.length === 1 && (operator === "&" || operator === "*")) return operands;
  const [only, second] = operands;
  return only && !second ? prefixed(operator, only, node.line) : operation(operator, operands, node.line);
};

export function assigned(node: TreeNode, target: Node, value: Node): Node {
  const operator = node.field("operator")?.text ?? "=";
  return { kind: "assign", line: node.line, target, value, ...(operator !== "=" && { operator }) };
}

export const assignmentRule: Rule = (node, lower) =>
  assigned(node, lower.one(node.field("left")), lower.one(node.field("right")));

/** Joins `case a: case b: …` into one arm with both patterns. */
export function joiningFallthrough<Arm extends Node>(arms: Arm[]): Arm[] {
  const joined: Arm[] = [];
  for (const next of arms) {
    const last = joined.at(-1);
    const fallsThrough = last?.kind === "case" && last.body.length === 0 && last.patterns.length > 0;
    if (fallsThrough && next.kind === "case" && next.patterns.length > 0) {
      last.patterns.push(...next.patterns);
      last.body = next.body;
    } else joined.push(next);
  }
  return joined;
}

export const ifRule: Rule = (node, lower) => ({
  kind: "if",
  line: node.line,
  condition: lower.one(node.field("condition")),
  body: lower.many(node.field("consequence")),
  otherwise: lower.many(node.field("alternative")),
});

export const whileRule: Rule = (node, lower) => {
  const condition = lower.optional(node.field("condition"));
  const body = lower.many(node.field("body"));
  return { kind: "loop", line: node.line, variables: [], ...(condition && { condition }), body };
};
