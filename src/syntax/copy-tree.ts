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

/** The children of one subtree, as far as they are copied. A hidden subtree's join those of the node around it. */
interface Children {
  /** The next one's address, and the address after the last. */
  slot: number;
  end: number;
  /** The byte at which the one before ended. */
  position: number;
  /** The next one's place in the production. Extras, such as comments, have none. */
  index: number;
  production: number;
  /** The children of a hidden node take its field unless they have their own. */
  field: number;
  parent: TreeNode | undefined;
  siblings: TreeNode[];
  depth: number;
  outer: Children | undefined;
}

class TreeCopier {
  readonly #memory: DataView;
  readonly #source: SourceText;
  readonly #root: number;
  readonly #language: Record<keyof typeof LANGUAGE, number>;
  readonly #types: string[];
  readonly #roles: (string | null)[];
  readonly #errors: TreeNode[] = [];

  constructor(tree: Tree, text: string, memory: DataView) {
    const address = (tree as unknown as [address: number])[0];
    const language = memory.getUint32(address + TREE.language, true);
    const word = (offset: number) => memory.getUint32(language + offset, true);
    this.#memory = memory;
    this.#source = new SourceText(text);
    this.#root = address + TREE.root;
    this.#language = {
      fieldCount: word(LANGUAGE.fieldCount),
      aliasLength: memory.getUint16(language + LANGUAGE.aliasLength, true),
      fieldSlices: word(LANGUAGE.fieldSlices),
      fieldEntries: word(LANGUAGE.fieldEntries),
      metadata: word(LANGUAGE.metadata),
      aliases: word(LANGUAGE.aliases),
    };
    this.#types = tree.language.types;
    this.#roles = tree.language.fields;
  }

  /** A loop, because recursion would run out of stack before the limit on nesting, and not always at one depth. */
  copy(): CopiedTree {
    const holder: TreeNode[] = [];
    let open: Children | undefined = {
      slot: this.#root,
      end: this.#root + SUBTREE_BYTES,
      position: 0,
      index: 0,
      production: 0,
      field: 0,
      parent: undefined,
      siblings: holder,
      depth: 0,
      outer: undefined,
    };
    while (open) open = open.slot < open.end ? this.#copyNext(open) : open.outer;
    return { root: holder[0] as TreeNode, errors: this.#errors };
  }

  /** Gives the children to go on with: the copied subtree's own, if it has any. */
  #copyNext(open: Children): Children {
    const memory = this.#memory;
    const language = this.#language;
    const { slot, position, production } = open;
    const first = memory.getUint8(slot + INLINE.flags);
    const isInline = (first & 1) === 1;
    const data = isInline ? slot : memory.getUint32(slot, true);
    const flags = isInline ? first >> 1 : memory.getUint8(data + POINTED.flags);
    const padding = isInline ? memory.getUint8(data + INLINE.padding) : memory.getUint32(data + POINTED.padding, true);
    const size = isInline ? memory.getUint8(data + INLINE.size) : memory.getUint32(data + POINTED.size, true);
    const childCount = isInline ? 0 : memory.getUint32(data + POINTED.childCount, true);
    open.slot += SUBTREE_BYTES;
    open.position += padding + size;

    let alias = 0;
    let field = 0;
    if ((flags & FLAG.extra) === 0) {
      const index = open.index++;
      if (production !== 0)
        alias = memory.getUint16(language.aliases + 2 * (production * language.aliasLength + index), true);
      field = (production !== 0 && this.#fieldOf(production, index)) || open.field;
    }

    let { parent, siblings, depth } = open;
    if (alias !== 0 || depth === 0 || (flags & FLAG.visible) !== 0) {
      if (depth++ > limits.nesting) throw tooDeep();
      const symbol =
        alias || (isInline ? memory.getUint8(data + INLINE.symbol) : memory.getUint16(data + POINTED.symbol, true));
      parent = this.#node(symbol, field, position + padding, open.position, parent);
      siblings.push(parent);
      if (childCount > 0) parent.children = [];
      siblings = parent.children;
      field = 0;
    }
    if (childCount === 0) return open;
    return {
      slot: data - childCount * SUBTREE_BYTES,
      end: data,
      position,
      index: 0,
      production: memory.getUint16(data + POINTED.production, true),
      field,
      parent,
      siblings,
      depth,
      outer: open,
    };
  }

  #node(symbol: number, field: number, start: number, end: number, parent: TreeNode | undefined): TreeNode {
    const isError = symbol === ERROR_SYMBOL;
    const node = new TreeNode(
      isError ? "ERROR" : (this.#types[symbol] ?? ""),
      isError || this.#memory.getUint8(this.#language.metadata + symbol * METADATA.bytes + METADATA.isNamed) === 1,
      this.#roles[field] ?? null,
      start / BYTES_PER_CHARACTER,
      end / BYTES_PER_CHARACTER,
      parent,
      this.#source,
    );
    if (isError) this.#errors.push(node);
    return node;
  }

  #fieldOf(production: number, childIndex: number): number {
    const memory = this.#memory;
    const { fieldCount, fieldSlices, fieldEntries } = this.#language;
    if (fieldCount === 0) return 0;
    const slice = fieldSlices + 4 * production;
    const first = fieldEntries + memory.getUint16(slice, true) * FIELD_ENTRY.bytes;
    const end = first + memory.getUint16(slice + 2, true) * FIELD_ENTRY.bytes;
    for (let entry = first; entry < end; entry += FIELD_ENTRY.bytes) {
      const isOwn = memory.getUint8(entry + FIELD_ENTRY.isInherited) === 0;
      if (isOwn && memory.getUint8(entry + FIELD_ENTRY.childIndex) === childIndex) return memory.getUint16(entry, true);
    }
    return 0;
  }
}
