import type { TreeNode } from "../src/syntax/tree.ts";

const LEADING_MARK = /^[ \t]{0,200}(?:\/\/[/!]?|\/\*[*!]?|\*|#) ?/gm;

export const isComment = (node: TreeNode): boolean => node.type.endsWith("comment");

/** The comments that end on the lines directly above a node, without their marks. `between` types may intervene. */
export function commentAbove(node: TreeNode, between: string[] = []): string | undefined {
  const siblings = node.parent?.children ?? [];
  const lines: string[] = [];
  let next = node;
  for (let index = indexAmong(siblings, node) - 1; index >= 0; index--) {
    const sibling = siblings[index] as TreeNode;
    if (!between.includes(sibling.type)) {
      if (!isComment(sibling) || sibling.endLine < next.line - 1) break;
      const before = siblings[index - 1];
      if (before?.endLine === sibling.line && !isComment(before) && before.text !== "\n") break;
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
  return comment.trimEnd().replace(/\*\/$/, "").replace(LEADING_MARK, "");
}
