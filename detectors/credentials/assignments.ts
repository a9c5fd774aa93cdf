import { type Node, nameOf, parentOf } from "../kit/index.ts";

/** Whether a node is written to, not read. */
export function isAssignedTo(node: Node): boolean {
  const user = parentOf(node);
  return user?.kind === "assign" && user.target === node;
}

/** The name of what takes a value: a variable, a field or a called function. */
export function holderNameOf(value: Node): string {
  const holder = parentOf(value);
  return nameOf(holder?.kind === "assign" ? holder.target : holder);
}
