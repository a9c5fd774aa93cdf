import type { Node } from "../kit/index.ts";
import type { SecretKind } from "./names.ts";

/** A way in for a credential that is neither a prompt nor an argument's value. */
export interface Source {
  way: "environment" | "keyring" | "standard file" | "file or stdin" | "settings";
  /** What the docs would call it: a variable, a file, an option or a key. Empty when it is chosen at run time. */
  name: string;
  /** Nothing when it can hold any kind. */
  kind?: SecretKind | "key file";
  node: Node;
}
