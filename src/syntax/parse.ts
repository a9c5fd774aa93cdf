import { readFileSync } from "node:fs";
import { Language, Parser } from "web-tree-sitter";
import { builtFile } from "../package-files.ts";
import { limits } from "../safety/limits.ts";
import { stopOptimisingWasm } from "../v8-flags.ts";
import { type CopiedTree, copyTree } from "./copy-tree.ts";
import type { Grammar } from "./grammar.ts";
import { LimitError } from "./limit-error.ts";
import type { Shape } from "./shape.ts";

const parsers = new Map<string, Parser>();
/** Emscripten keeps a current view of its memory on the object that it is started with. */
const runtime = {
  HEAP_DATA_VIEW: new DataView(new ArrayBuffer(0)),
  // By itself it would wait for another thread to do this, which takes longer.
  instantiateWasm(imports: WebAssembly.Imports, done: (...made: [WebAssembly.Instance, WebAssembly.Module]) => void) {
    const module = compiled("parser");
    done(new WebAssembly.Instance(module, imports), module);
    return {};
  },
};
let started: Promise<void> | undefined;

const compiled = (name: string) => new WebAssembly.Module(readFileSync(builtFile(`grammars/${name}.wasm`)));

/** Must be awaited once before `parse`. */
export function startParsing(): Promise<void> {
  started ??= Parser.init(runtime).then(stopOptimisingWasm);
  return started;
}

export function parserFor({ wasm }: Grammar): Parser {
  let parser = parsers.get(wasm);
  if (!parser) {
    parser = new Parser();
    parser.setLanguage(Language.loadSync(compiled(wasm)));
    parsers.set(wasm, parser);
  }
  return parser;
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
  const deadline = performance.now() + limits.parseMilliseconds;
  const tree = parser.parse(text, null, { progressCallback: () => performance.now() > deadline });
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
