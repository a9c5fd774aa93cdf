import type { Plugin } from "./plugins/api.ts";
import type { SurfaceKind } from "./report/schema.ts";

export interface ScanOptions {
  /** Scan this revision instead of the work tree, ignoring releases made after it. */
  ref?: string;
  /** Judge only these ladders, and leave out the CLUX review. */
  only?: string[];
  /** The surface whose level stands for each ladder that applies to it. */
  primary?: SurfaceKind;
  /** False reads and writes no cache. */
  cache?: boolean;
  /** False keeps the scan on one thread. */
  threads?: boolean;
  /** False ignores the repository's settings file. */
  settings?: boolean;
  /** Plugins, or the paths or package names of their modules. They run with the caller's rights. */
  plugins?: (string | Plugin)[];
  /** Told each step as it starts. */
  onProgress?: (step: string) => void;
}
