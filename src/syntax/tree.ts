import type { Tree } from "web-tree-sitter";
import { limits } from "../safety/limits.ts";
import { LimitError } from "./limit-error.ts";

const NO_CHILDREN: TreeNode[] = [];

/** A tree-sitter node copied out of WebAssembly once, so that lowering it costs no further calls. */
export class TreeNode {
  /** Named and anonymous children, comments included. */
  children: TreeNode[] = NO_CHILDREN;

  constructor(
    readonly type: string,
    readonly isNamed: boolean,
    /** The field under which its parent holds it. */
    readonly role: string | null,
    readonly start: number,
    readonly end: number,
    readonly parent: TreeNode | undefined,
    private readonly source: SourceText,
  ) {}

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  get line(): number {
    return this.source.lineAt(this.start);
  }

  get endLine(): number {
    return this.source.lineAt(Math.max(this.start, this.end - 1));
  }

  /** Named children, without comments. */
  get named(): TreeNode[] {
    return this.children.filter((child) => child.isNamed && !child.type.endsWith("comment"));
  }

  field(role: string): TreeNode | undefined {
    return this.children.find((child) => child.role === role);
  }

  fields(role: string): TreeNode[] {
    return this.children.filter((child) => child.role === role && child.isNamed);
  }

  /** The first child of any of these types. Keywords and punctuation are types too. */
  child(...types: string[]): TreeNode | undefined {
    return this.children.find((child) => types.includes(child.type));
  }

  childrenOf(...types: string[]): TreeNode[] {
    return this.children.filter((child) => types.includes(child.type));
  }
}

class SourceText {
  readonly #lineStarts = [0];

  constructor(readonly text: string) {
    for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) this.#lineStarts.push(at + 1);
  }

  lineAt(offset: number): number {
    let low = 0;
    let high = this.#lineStarts.length;
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if ((this.#lineStarts[middle] as number) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }
}

/** Copies a parsed tree, and lists the nodes that did not parse. */
export function copyTree(tree: Tree, text: string): { root: TreeNode; errors: TreeNode[] } {
  const source = new SourceText(text);
  const errors: TreeNode[] = [];
  const { language } = tree;
  const namedTypes: boolean[] = [];
  const cursor = tree.walk();
  const copy = (parent: TreeNode | undefined, depth: number): TreeNode => {
    if (depth > limits.nesting) throw new LimitError(`nested over ${limits.nesting} levels deep`);
    const typeId = cursor.nodeTypeId;
    const type = language.types[typeId] ?? "ERROR";
    namedTypes[typeId] ??= cursor.nodeIsNamed;
    const role = language.fields[cursor.currentFieldId] ?? null;
    const node = new TreeNode(type, namedTypes[typeId], role, cursor.startIndex, cursor.endIndex, parent, source);
    if (type === "ERROR") errors.push(node);
    if (cursor.gotoFirstChild()) {
      node.children = [];
      do node.children.push(copy(node, depth + 1));
      while (cursor.gotoNextSibling());
      cursor.gotoParent();
    }
    return node;
  };
  try {
    return { root: copy(undefined, 0), errors };
  } finally {
    cursor.delete();
  }
}
