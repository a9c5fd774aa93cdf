import type { TreeNode } from "../../src/syntax/tree.ts";

const bodiesByRoot = new WeakMap<TreeNode, Map<TreeNode, TreeNode>>();

/** A heredoc's text is a separate node wherever the next line starts. Openings and bodies come in the same order. */
export function heredocBodyOf(opening: TreeNode): TreeNode | undefined {
  let root = opening;
  while (root.parent) root = root.parent;
  let bodies = bodiesByRoot.get(root);
  if (!bodies) {
    bodies = pairHeredocs(root);
    bodiesByRoot.set(root, bodies);
  }
  return bodies.get(opening);
}

function pairHeredocs(root: TreeNode): Map<TreeNode, TreeNode> {
  const bodies = new Map<TreeNode, TreeNode>();
  const openings: TreeNode[] = [];
  const visit = (node: TreeNode): void => {
    if (node.type === "heredoc_beginning") openings.push(node);
    const opening = node.type === "heredoc_body" ? openings[bodies.size] : undefined;
    if (opening) bodies.set(opening, node);
    node.children.forEach(visit);
  };
  visit(root);
  return bodies;
}
