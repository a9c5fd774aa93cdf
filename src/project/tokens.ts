import { createRequire } from "node:module";

let tokenizer: typeof import("gpt-tokenizer/encoding/o200k_base") | undefined;

/** The exact `o200k_base` count. Special tokens count as the text they are. */
export function countTokens(text: string): number {
  tokenizer ??= createRequire(import.meta.url)("gpt-tokenizer/encoding/o200k_base") as NonNullable<typeof tokenizer>;
  return tokenizer.countTokens(text, { disallowedSpecial: new Set() });
}
