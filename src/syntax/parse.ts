import { readFileSync } from "node:fs";
import type * as TreeSitter from "web-tree-sitter";
import { builtFile } from "../package-files.ts";
import { precompiled } from "../precompiled.ts";
import { memo } from "../project/memo.ts";
import { limits } from "../safety/limits.ts";
import { stopOptimisingWasm } from "../v8-flags.ts";
import { type CopiedTree, copyTree } from "./copy-tree.ts";
import type { Grammar } from "./grammar.ts";
import { LimitError } from "./limit-error.ts";
import type { Shape } from "./shape.ts";

const parsers = new Map<string, TreeSitter.Parser>();
/** Emscripten keeps a current view of its memory on the object that it is started with. */
const runtime = {
  HEAP_DATA_VIEW: new DataView(new ArrayBuffer(0)),
  // By itself it would do this asynchronously.
  instantiateWasm(imports: WebAssembly.Imports, done: (...made: [WebAssembly.Instance, WebAssembly.Module]) => void) {
    const module = compiled("parser");
    done(new WebAssembly.Instance(module, imports), module);
    return {};
  },
};
let library: typeof TreeSitter | undefined;

const compiled = (name: string) => new WebAssembly.Module(readFileSync(builtFile(`grammars/${name}.wasm`)));

function startLibrary(): typeof TreeSitter {
  const started = precompiled<typeof TreeSitter>("tree-sitter");
  // `scripts/tree-sitter.mjs` has made this synchronous.
  void started.Parser.init(runtime);
  stopOptimisingWasm();
  return started;
}

export function parserFor({ wasm }: Grammar): TreeSitter.Parser {
  return memo(parsers, wasm, () => {
    library ??= startLibrary();
    return new library.Parser().setLanguage(library.Language.loadSync(compiled(wasm)));
  });
}

/** Throws a `LimitError` for a file that is too deep or too slow to parse. */
export function parse(grammar: Grammar, text: string): Shape {
  // A grammar takes a NUL, even in a comment, for the end of the file.
  const source = text.replaceAll("\0", " ");
  const { root, errors } = parseTree(grammar, grammar.prepare?.(source) ?? source);
  return { body: grammar.lower(root), errors: errors.map((node) => [node.line, node.endLine]) };
}

export function parseTree(grammar: Grammar, text: string): CopiedTree {
  const parser = parserFor(grammar);
  const deadline = process.uptime() + limits.parseMilliseconds / 1000;
  const tree = parser.parse(text, null, { progressCallback: () => process.uptime() > deadline });
  if (!tree) {
    parser.reset();
    throw new LimitError(`took over ${limits.parseMilliseconds / 1000} s to parse`);
  }
  try {
    return copyTree(tree, text, runtime.HEAP_DATA_VIEW);
  } finally {
    tree.delete();
  }
}
