import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { GptEncoding } from "gpt-tokenizer/GptEncoding";
import { builtFile } from "../package-files.ts";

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
  return encoding.countTokens(text, { disallowedSpecial: new Set() });
}
