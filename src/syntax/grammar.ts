import type { Node } from "./shape.ts";
import type { TreeNode } from "./tree.ts";

export interface Grammar {
  /** The language that detectors see. TSX, Vue and Svelte are all `typescript`. */
  language: string;
  extensions: string[];
  /** The file under `dist/grammars`, without `.wasm`. */
  wasm: string;
  /** Rewrites the text before parsing, keeping every line where it is. */
  prepare?(text: string): string;
  lower(root: TreeNode): Node[];
}
