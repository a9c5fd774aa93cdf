import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Language, Parser } from "web-tree-sitter";
import { builtFile } from "../package-files.ts";
import { limits } from "../safety/limits.ts";
import type { Grammar } from "./grammar.ts";
import { LimitError } from "./limit-error.ts";
import type { Shape } from "./shape.ts";
import { copyTree } from "./tree.ts";

const parsers = new Map<string, Parser>();
let started: Promise<void> | undefined;

/** Must be awaited once before `parse`. */
export function startParsing(): Promise<void> {
  if (!started) {
    // Otherwise V8 recompiles large grammars in the background, which holds up exit for seconds and takes gigabytes.
    for (const flag of ["--liftoff-only", "--no-wasm-tier-up", "--no-wasm-dynamic-tiering"]) setFlagsFromString(flag);
    started = Parser.init();
  }
  return started;
}

function parserFor({ wasm }: Grammar): Parser {
  let parser = parsers.get(wasm);
  if (!parser) {
    parser = new Parser();
    parser.setLanguage(Language.loadSync(new WebAssembly.Module(readFileSync(builtFile(`grammars/${wasm}.wasm`)))));
    parsers.set(wasm, parser);
  }
  return parser;
}

/** Throws a `LimitError` for a file that is too deep or too slow to parse. */
export function parse(grammar: Grammar, original: string): Shape {
  const text = grammar.prepare?.(original) ?? original;
  const parser = parserFor(grammar);
  const deadline = performance.now() + limits.parseMilliseconds;
  const tree = parser.parse(text, null, { progressCallback: () => performance.now() > deadline });
  if (!tree) {
    parser.reset();
    throw new LimitError(`took over ${limits.parseMilliseconds / 1000} s to parse`);
  }
  try {
    const { root, errors } = copyTree(tree, text);
    return { body: grammar.lower(root), errors: errors.map((node) => [node.line, node.endLine]) };
  } finally {
    tree.delete();
  }
}
