// Copies a tree by reading tree-sitter's own structures in WebAssembly memory. The public cursor costs six calls
// across that boundary for each node, as much time as parsing itself. The offsets are those of `subtree.h`, `tree.h`
// and `parser.h` on wasm32, so web-tree-sitter is pinned, and a test holds this copy against the cursor's.
import type { Tree } from "web-tree-sitter";
import { limits } from "../safety/limits.ts";
import { tooDeep } from "./limit-error.ts";
import { SourceText, TreeNode } from "./tree.ts";

const TREE = { root: 0, language: 8 };
const LANGUAGE = { fieldCount: 32, aliasLength: 36, fieldSlices: 64, fieldEntries: 68, metadata: 72, aliases: 84 };
/** A subtree is eight bytes: a small leaf held inline, or a pointer to data that follows its children. */
const SUBTREE_BYTES = 8;
const INLINE = { flags: 0, symbol: 1, padding: 6, size: 7 };
const POINTED = { padding: 4, size: 16, childCount: 36, symbol: 40, flags: 44, production: 66 };
/** An inline subtree's flags are these, one bit higher. */
const FLAG = { visible: 1, extra: 4 };
const FIELD_ENTRY = { bytes: 4, childIndex: 2, isInherited: 3 };
const METADATA = { bytes: 3, isNamed: 1 };
const ERROR_SYMBOL = 0xffff;
const BYTES_PER_CHARACTER = 2;

export interface CopiedTree {
  root: TreeNode;
  /** The nodes that did not parse. */
  errors: TreeNode[];
}

export function copyTree(tree: Tree, text: string, memory: DataView): CopiedTree {
  return new TreeCopier(tree, text, memory).copy();
}

class TreeCopier {
  readonly #memory: DataView;
  readonly #source: SourceText;
  readonly #tree: number;
  readonly #language: number;
  readonly #types: string[];
  readonly #roles: (string | null)[];
  readonly #errors: TreeNode[] = [];

  constructor(tree: Tree, text: string, memory: DataView) {
    this.#memory = memory;
    this.#source = new SourceText(text);
    this.#tree = (tree as unknown as [address: number])[0];
    this.#language = this.#word(this.#tree + TREE.language);
    this.#types = tree.language.types;
    this.#roles = tree.language.fields;
  }

  copy(): CopiedTree {
    const holder: TreeNode[] = [];
    this.#visit(this.#tree + TREE.root, 0, 0, 0, undefined, holder, 0);
    return { root: holder[0] as TreeNode, errors: this.#errors };
  }

  /** Adds a subtree, or a hidden one's children, to `siblings`. Gives the byte at which it ends. */
  #visit(
    slot: number,
    position: number,
    alias: number,
    field: number,
    parent: TreeNode | undefined,
    siblings: TreeNode[],
    depth: number,
  ): number {
    const memory = this.#memory;
    const isInline = (memory.getUint8(slot) & 1) === 1;
    const data = isInline ? slot : this.#word(slot);
    const start = position + (isInline ? memory.getUint8(data + INLINE.padding) : this.#word(data + POINTED.padding));
    const end = start + (isInline ? memory.getUint8(data + INLINE.size) : this.#word(data + POINTED.size));
    const hasChildren = !isInline && this.#word(data + POINTED.childCount) > 0;

    if (alias === 0 && depth > 0 && (this.#flags(slot) & FLAG.visible) === 0) {
      if (hasChildren) this.#visitChildren(data, position, field, parent, siblings, depth);
      return end;
    }
    if (depth > limits.nesting) throw tooDeep();
    const symbol = alias || (isInline ? memory.getUint8(data + INLINE.symbol) : this.#half(data + POINTED.symbol));
    const isError = symbol === ERROR_SYMBOL;
    const isNamed =
      isError || memory.getUint8(this.#table(LANGUAGE.metadata) + symbol * METADATA.bytes + METADATA.isNamed) === 1;
    const type = isError ? "ERROR" : (this.#types[symbol] ?? "");
    const role = this.#roles[field] ?? null;
    const node = new TreeNode(
      type,
      isNamed,
      role,
      start / BYTES_PER_CHARACTER,
      end / BYTES_PER_CHARACTER,
      parent,
      this.#source,
    );
    siblings.push(node);
    if (isError) this.#errors.push(node);
    if (hasChildren) {
      node.children = [];
      this.#visitChildren(data, position, 0, node, node.children, depth + 1);
    }
    return end;
  }

  /** The children of a hidden node take its field unless they have their own. Extras, such as comments, have none. */
  #visitChildren(
    data: number,
    start: number,
    outerField: number,
    parent: TreeNode | undefined,
    siblings: TreeNode[],
    depth: number,
  ): void {
    const production = this.#half(data + POINTED.production);
    const aliases = this.#table(LANGUAGE.aliases) + 2 * production * this.#half(this.#language + LANGUAGE.aliasLength);
    let position = start;
    let index = 0;
    for (let slot = data - this.#word(data + POINTED.childCount) * SUBTREE_BYTES; slot < data; slot += SUBTREE_BYTES) {
      const isExtra = (this.#flags(slot) & FLAG.extra) !== 0;
      const alias = isExtra || production === 0 ? 0 : this.#half(aliases + 2 * index);
      const field = isExtra ? 0 : this.#fieldOf(production, index++) || outerField;
      position = this.#visit(slot, position, alias, field, parent, siblings, depth);
    }
  }

  #fieldOf(production: number, childIndex: number): number {
    if (production === 0 || this.#word(this.#language + LANGUAGE.fieldCount) === 0) return 0;
    const slice = this.#table(LANGUAGE.fieldSlices) + 4 * production;
    const first = this.#table(LANGUAGE.fieldEntries) + this.#half(slice) * FIELD_ENTRY.bytes;
    const end = first + this.#half(slice + 2) * FIELD_ENTRY.bytes;
    for (let entry = first; entry < end; entry += FIELD_ENTRY.bytes) {
      const isOwn = this.#memory.getUint8(entry + FIELD_ENTRY.isInherited) === 0;
      if (isOwn && this.#memory.getUint8(entry + FIELD_ENTRY.childIndex) === childIndex) return this.#half(entry);
    }
    return 0;
  }

  #flags(slot: number): number {
    const first = this.#memory.getUint8(slot + INLINE.flags);
    return first & 1 ? first >> 1 : this.#memory.getUint8(this.#word(slot) + POINTED.flags);
  }

  #table(offset: number): number {
    return this.#word(this.#language + offset);
  }

  #word(address: number): number {
    return this.#memory.getUint32(address, true);
  }

  #half(address: number): number {
    return this.#memory.getUint16(address, true);
  }
}
