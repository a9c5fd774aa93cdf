import type { Node } from "../src/syntax/shape.ts";
import type { TreeNode } from "../src/syntax/tree.ts";

/** What a rule uses to lower the parts of its node. */
export interface Lower {
  /** Exactly one node: a block where there are several or none. */
  one(node: TreeNode | undefined): Node;
  optional(node: TreeNode | undefined): Node | undefined;
  /** A flat list, as for a body or arguments. */
  many(nodes: TreeNode | (TreeNode | undefined)[] | undefined): Node[];
}

/** Returning nothing drops the node and all it holds. */
export type Rule = (node: TreeNode, lower: Lower) => Node | Node[] | undefined;
export type Rules = Record<string, Rule>;

/** Makes a grammar's `lower` from rules by node type. A node without a rule is replaced by its named children. */
export function lowering(rules: Rules): (root: TreeNode) => Node[] {
  const byType = new Map(Object.entries(rules));
  const collect = (node: TreeNode, into: Node[]): void => {
    const rule = node.isNamed ? byType.get(node.type) : undefined;
    if (!rule) {
      for (const child of node.children) if (child.isNamed) collect(child, into);
      return;
    }
    const lowered = rule(node, lower);
    if (Array.isArray(lowered)) for (const part of lowered) into.push(part);
    else if (lowered) into.push(lowered);
  };
  const lower: Lower = {
    many(nodes) {
      const lowered: Node[] = [];
      for (const node of Array.isArray(nodes) ? nodes : [nodes]) if (node) collect(node, lowered);
      return lowered;
    },
    one(node) {
      const body = lower.many(node);
      return body.length === 1 ? (body[0] as Node) : { kind: "block", line: node?.line ?? 1, body };
    },
    optional: (node) => node && lower.one(node),
  };
  return lower.many;
}
