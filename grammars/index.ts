import { extname } from "node:path/posix";
import type { Grammar } from "../src/syntax/grammar.ts";
import { c, cHeader, cpp } from "./c/index.ts";
import { csharp } from "./csharp/index.ts";
import { go } from "./go/index.ts";
import { java } from "./java/index.ts";
import { javascriptFamily } from "./javascript/index.ts";
import { kotlin } from "./kotlin/index.ts";
import { php } from "./php/index.ts";
import { python } from "./python/index.ts";
import { ruby } from "./ruby/index.ts";
import { rust } from "./rust/index.ts";
import { swift } from "./swift/index.ts";

const grammars: Grammar[] = [
  go,
  python,
  ...javascriptFamily,
  rust,
  java,
  kotlin,
  csharp,
  swift,
  ruby,
  php,
  c,
  cHeader,
  cpp,
];

const byExtension = new Map(grammars.flatMap((grammar) => grammar.extensions.map((ending) => [ending, grammar])));

const INTERPRETER = /^#![^\n]{0,100}?\b(python|node|ruby|php)[\d.]*\b/;
const SCRIPT_ENDINGS: Record<string, string> = { python: ".py", node: ".js", ruby: ".rb", php: ".php" };

/** By the file's ending or, when it has none, by its `#!` line. */
export function grammarFor(path: string, text?: () => string | undefined): Grammar | undefined {
  return byExtension.get(extname(path) || (SCRIPT_ENDINGS[INTERPRETER.exec(text?.() ?? "")?.[1] ?? ""] ?? ""));
}
