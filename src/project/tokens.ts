import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { GptEncoding } from "gpt-tokenizer/GptEncoding";
import { builtFile } from "../package-files.ts";
import { limits } from "../safety/limits.ts";

const ONE_RUN = /^(?:[\p{L}\p{M}]+|[^\p{L}\p{N}]+)$/u;

let encoding: GptEncoding | undefined;

/** The build saves the library's vocabulary as JSON, which loads several times as fast as the script it comes in. */
function loadEncoding(): GptEncoding {
  const library: { GptEncoding: typeof GptEncoding } = createRequire(import.meta.url)("gpt-tokenizer/GptEncoding");
  return library.GptEncoding.getEncodingApi("o200k_base", () =>
    JSON.parse(readFileSync(builtFile("o200k_base.json"), "utf8")),
  );
}

/** The exact `o200k_base` count. Special tokens count as the text they are. */
export function countTokens(text: string): number {
  encoding ??= loadEncoding();
  let count = 0;
  for (const part of cutInLongRuns(text)) count += encoding.countTokens(part, { disallowedSpecial: new Set() });
  return count;
}

/** The tokenizer's time grows with the square of a word's length. A cut can change the count by a token or two. */
function* cutInLongRuns(text: string): Generator<string> {
  let start = 0;
  for (let at = limits.wordLength; at < text.length; at += limits.wordLength) {
    if (!ONE_RUN.test(text.slice(at - limits.wordLength, at))) continue;
    yield text.slice(start, at);
    start = at;
  }
  yield text.slice(start);
}
