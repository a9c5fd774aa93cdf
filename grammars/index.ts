import { extname } from "node:path/posix";
import type { Grammar } from "../src/syntax/grammar.ts";

const grammars: Grammar[] = [];

const byExtension = new Map(grammars.flatMap((grammar) => grammar.extensions.map((ending) => [ending, grammar])));

export function grammarFor(path: string): Grammar | undefined {
  return byExtension.get(extname(path));
}
