import { extname } from "node:path/posix";
import type { Grammar } from "../src/syntax/grammar.ts";
import { go } from "./go/index.ts";
import { javascriptFamily } from "./javascript/index.ts";
import { python } from "./python/index.ts";
import { rust } from "./rust/index.ts";

const grammars: Grammar[] = [go, python, ...javascriptFamily, rust];

const byExtension = new Map(grammars.flatMap((grammar) => grammar.extensions.map((ending) => [ending, grammar])));

export function grammarFor(path: string): Grammar | undefined {
  return byExtension.get(extname(path));
}
