import { extname } from "node:path/posix";
import type { Grammar } from "../src/syntax/grammar.ts";
import { c, cHeader, cpp } from "./c/index.ts";
import { csharp } from "./csharp/index.ts";
import { go } from "./go/index.ts";
import { java } from "./java/index.ts";
import { flow, isFlow, javascriptFamily } from "./javascript/index.ts";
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

/** Each row: a program that a `#!` line names, and the language that it runs. */
const INTERPRETERS: [RegExp, string][] = [
  [/\b(?:ts-node|tsx)\b/, "typescript"],
  [/\b(?:node(?:js)?|bun|deno|gjs|zx)\b/, "javascript"],
  [/\b(?:python|pypy|uv run\b)/, "python"],
  [/\b(?:j?ruby|truffleruby)[\d.]{0,8}\b/, "ruby"],
  [/\bphp[\d.]{0,8}\b/, "php"],
  [/\bperl\b/, "perl"],
  [/\b(?:ba|z|da|k|fi)?sh\b/, "shell"],
];

/** The language that a script's `#!` line names, with or without a grammar. */
export function scriptLanguage(text: string): string | undefined {
  const line = /^#!.{0,100}/.exec(text)?.[0];
  return line && INTERPRETERS.find(([pattern]) => pattern.test(line))?.[1];
}

/** By the file's ending or, when it has none, by its `#!` line. */
export function grammarFor(path: string, text?: () => string | undefined): Grammar | undefined {
  const ending = extname(path);
  const named = byExtension.get(ending);
  if (named?.language === "javascript" && isFlow(text?.() ?? "")) return flow;
  if (ending || !text) return named;
  const language = scriptLanguage(text() ?? "");
  return grammars.find((grammar) => grammar.language === language);
}
