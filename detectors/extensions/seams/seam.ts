import { type BindingNode, codeOf, type FunctionNode, type Node } from "../../kit/index.ts";

/** A place where the product lets others add behaviour. */
export interface Seam {
  node: Node;
  /** What users call, as the docs would show it. Empty where they call nothing. */
  name: string;
  /** What is added there: `plugin`, `formatter`. */
  parts: string[];
}

const PRIVATE_BY_DEFAULT = ["go", "rust"];

export function isPublic(node: FunctionNode | BindingNode, name: string): boolean {
  const has = (modifier: RegExp) => node.modifiers?.some((written) => modifier.test(written)) ?? false;
  if (PRIVATE_BY_DEFAULT.includes(codeOf(node).language)) return has(/^(?:export|pub)/);
  return !name.startsWith("_") && !has(/^(?:private|test)$/);
}
