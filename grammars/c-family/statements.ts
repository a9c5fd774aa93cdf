import type { CaseNode, JumpNode, Node } from "../../src/syntax/shape.ts";
import type { TreeNode } from "../../src/syntax/tree.ts";
import { isComment } from "../comments.ts";
import { ifRule, joiningFallthrough } from "../common-rules.ts";
import type { Lower, Rule } from "../lowering.ts";

export function together(nodes: Node[], line: number): Node {
  return nodes.length === 1 ? (nodes[0] as Node) : { kind: "block", line, body: nodes };
}

/** The named children that follow a keyword or punctuation mark. */
export function after(node: TreeNode, type: string): TreeNode[] {
  const at = node.children.findIndex((child) => child.type === type);
  return at === -1 ? [] : node.children.slice(at + 1).filter((child) => child.isNamed && !isComment(child));
}

export function except(node: TreeNode, ...types: string[]): TreeNode[] {
  return node.named.filter((child) => !types.includes(child.type));
}

/** A `for`, `while` or `do`. What initialises it comes first, and its update ends the body. */
const loop: Rule = (node, lower) => [
  ...lower.many(node.named.filter((child) => child.role?.startsWith("init"))),
  {
    kind: "loop",
    line: node.line,
    variables: [],
    condition: lower.optional(node.field("condition")),
    body: lower.many([...node.fields("body"), ...node.fields("update")]),
  },
];

export function jump(flavor: JumpNode["flavor"]): Rule {
  return (node, lower) => {
    const carriesValue = flavor !== "break" && flavor !== "continue";
    const values = carriesValue ? lower.many(node.named.filter((child) => child.role !== "label")) : [];
    return { kind: "jump", flavor, line: node.line, ...(values.length > 0 && { value: together(values, node.line) }) };
  };
}

export function arm(node: TreeNode, patterns: Node[], body: Node[], variable?: CaseNode["variable"]): CaseNode {
  return { kind: "case", line: node.line, patterns, body, ...(variable && { variable }) };
}

export function switchOf(node: TreeNode, subject: Node | undefined, arms: Node[]): Node {
  return { kind: "switch", line: node.line, subject, cases: arms.filter((part) => part.kind === "case") };
}

const switchStatement: Rule = (node, lower) => {
  const subject = lower.optional(node.field("condition") ?? node.field("value"));
  const parts = lower.many(node.field("body"));
  return [switchOf(node, subject, joiningFallthrough(parts)), ...parts.filter((part) => part.kind !== "case")];
};

/** Catch clauses lower to cases, and everything else, `finally` included, is the body. */
export function tryStatement(node: TreeNode, lower: Lower): Node {
  const parts = lower.many(node.named);
  const handlers = parts.filter((part) => part.kind === "case");
  return { kind: "try", line: node.line, body: parts.filter((part) => part.kind !== "case"), handlers };
}

/** The statements that Java, C#, C, C++ and PHP name and build alike. */
export const statements = {
  if_statement: ifRule,
  for_statement: loop,
  while_statement: loop,
  do_statement: loop,
  switch_statement: switchStatement,
  try_statement: tryStatement,
  return_statement: jump("return"),
  throw_statement: jump("throw"),
  throw_expression: jump("throw"),
  break_statement: jump("break"),
  continue_statement: jump("continue"),
};
