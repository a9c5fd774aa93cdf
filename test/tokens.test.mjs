import fc from "fast-check";
import { getEncoding } from "js-tiktoken";
import { expect, test } from "vitest";
import { limits } from "../src/safety/limits.ts";
import { countTokens } from "../src/tokens/count.ts";

const reference = getEncoding("o200k_base");
const expected = (text) => reference.encode(text, [], []).length;

const CODE = ["const x", " = ", "\n", "\r\n", "\t\t", "  ", "<|endoftext|>", "12345", "'s", "'LL", "//", "HTTPServer"];
const OTHER_SCRIPTS = ["naïve", "日本語", "🙂", "Привет", "e\u0301", "\u00a0", "٣٤", "ǅ", "𝐀"];

test.each([
  ["code", fc.constantFrom(...CODE)],
  ["code among other scripts", fc.constantFrom(...CODE, ...OTHER_SCRIPTS)],
  ["any ASCII", "binary-ascii"],
  ["any printable text", "grapheme"],
])("token counts of %s are those of js-tiktoken", (_, unit) => {
  const property = fc.property(fc.string({ unit, maxLength: 40, size: "max" }), (text) => {
    expect(countTokens(text)).toBe(expected(text));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test.each(["a", "=", " ", "語"])("a run of %j past the limit is counted in parts", (character) => {
  const run = (length) => character.repeat(length);
  expect(countTokens(run(2 * limits.wordLength + 9))).toBe(2 * countTokens(run(limits.wordLength)) + expected(run(9)));
});
