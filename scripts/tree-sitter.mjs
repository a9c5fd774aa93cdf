// web-tree-sitter starts through promises, while a detector is synchronous. Without its awaits it can start at the
// first file that needs parsing, and so not at all in a scan that finds every shape in the cache.
import { readFileSync } from "node:fs";

const WITHOUT_AWAITS = [
  ["return async function(moduleArg", "return function(moduleArg"],
  // Our `instantiateWasm` answers at once, and the answer sets `wasmExports`.
  ["wasmExports = await createWasm();", "createWasm();"],
  ["async function initializeBinding(", "function initializeBinding("],
  ["Module2 ??= await ", "Module2 ??= "],
  ["static async init(", "static init("],
  ["setModule(await ", "setModule("],
];

/** An esbuild plugin. */
export const synchronousTreeSitter = {
  name: "synchronous-tree-sitter",
  setup({ onLoad }) {
    onLoad({ filter: /web-tree-sitter\.cjs$/ }, ({ path }) => {
      let contents = readFileSync(path, "utf8");
      for (const [waiting, direct] of WITHOUT_AWAITS) {
        const parts = contents.split(waiting);
        if (parts.length !== 2) throw new Error(`web-tree-sitter changed: it no longer has one "${waiting}"`);
        contents = parts.join(direct);
      }
      return { contents };
    });
  },
};
