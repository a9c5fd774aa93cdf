import fc from "fast-check";
import { expect, test } from "vitest";
import { splitRuns } from "../../src/clux/transcript/runs.ts";
import { excerptOf, printable, withoutHighControls } from "../../src/safety/text.ts";

const SEEDED = { seed: 5, numRuns: 300 };
const UNPRINTABLE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/u;
const marked = fc.string({
  unit: fc.constantFrom(...'a 😀"\\\n\t\0\x1b\x7f\x85\x9b\u2028\u202e\u2066'),
  maxLength: 40,
});

test("any text gives a whole, printable excerpt within its length", () => {
  const property = fc.property(marked, fc.integer({ min: 1, max: 30 }), (text, length) => {
    const excerpt = excerptOf(text, length);
    expect(printable(text) + excerpt).not.toMatch(UNPRINTABLE);
    expect([excerpt.length <= length, excerpt.isWellFormed()]).toEqual([true, true]);
  });
  fc.assert(property, SEEDED);
});

test("JSON holds no control character, and keeps its value", () => {
  const property = fc.property(marked, (text) => {
    const json = withoutHighControls(JSON.stringify(text));
    expect(json).not.toMatch(UNPRINTABLE);
    expect(JSON.parse(json)).toBe(text);
  });
  fc.assert(property, SEEDED);
});

test("a transcript gives back its commands, output and statuses, whatever its prompt, colours and line ends", () => {
  const words = fc.stringMatching(/^[a-z]{1,6}( [a-z\d-]{1,6}){0,3}$/);
  const run = fc.record(
    { command: words, lines: fc.array(words, { maxLength: 3 }), status: fc.nat(255) },
    { requiredKeys: ["command", "lines"] },
  );
  const prompts = fc.constantFrom("$ ", "me@host:~/dock$ ", "(venv) [me@host dock]$ ", "me@host dock % ");
  const [colours, ends] = [fc.constantFrom("", "\x1b[31m"), fc.constantFrom("\n", "\r\n", "\r")];
  const property = fc.property(fc.array(run, { minLength: 1 }), prompts, colours, ends, (runs, prompt, colour, end) => {
    const shown = runs.flatMap(({ command, lines, status }) => [
      prompt + command,
      ...lines.map((line) => colour + line),
      ...(status === undefined ? [] : [`${prompt}echo $?`, status]),
    ]);
    expect(splitRuns({ name: "session", text: shown.join(end) })).toMatchObject(runs);
  });
  fc.assert(property, SEEDED);
});
