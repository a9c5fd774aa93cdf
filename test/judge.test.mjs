import fc from "fast-check";
import { expect, test } from "vitest";
import { absent, present, unknown } from "../src/project/fact.ts";
import { WordFilter } from "../src/project/word-filter.ts";
import { climbOf } from "../src/rubric/climb.ts";
import { judgeRung } from "../src/rubric/judge.ts";

const FACTS = { present: present([]), absent: absent(), unknown: unknown("unread", "read it") };
const name = fc.constantFrom("a", "b", "c");
const { need } = fc.letrec((tie) => {
  const parts = fc.array(tie("need"), { minLength: 2, maxLength: 3 });
  const shapes = [name, fc.record({ none: name }), fc.record({ all: parts }), fc.record({ any: parts })];
  return { need: fc.oneof({ maxDepth: 3 }, ...shapes) };
});
const state = fc.constantFrom(...Object.keys(FACTS));
const verdictOf = (needs, states) => judgeRung("x", needs, { fact: (id) => FACTS[states[id]], wording: {} }).verdict;

test("settling an unknown fact never overturns a met or unmet verdict", () => {
  const property = fc.property(
    need,
    fc.record({ a: state, b: state, c: state }),
    fc.boolean(),
    (needs, states, found) => {
      const settled = Object.entries(states).map(([id, was]) => [
        id,
        was === "unknown" ? (found ? "present" : "absent") : was,
      ]);
      const after = verdictOf(needs, Object.fromEntries(settled));
      expect(after).not.toBe("unknown");
      expect([after, "unknown"]).toContain(verdictOf(needs, states));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("the level stops at the first rung that is not met, and the ceiling at the first that is unmet", () => {
  const rungs = ["met", "unknown", "unmet", "met"].map((verdict) => ({ verdict }));
  expect(climbOf("cli", rungs)).toMatchObject({ level: 1, ceiling: 2 });
});

test("the word filter agrees with a plain search", () => {
  const letters = fc.constantFrom(..."abAB_.é");
  const property = fc.property(
    fc.string({ unit: letters, maxLength: 60 }),
    fc.string({ unit: letters, maxLength: 6 }),
    (text, word) => {
      const haystack = word === word.toLowerCase() ? text.toLowerCase() : text;
      if (!word.includes("é")) expect(new WordFilter(text).hasAny([word])).toBe(haystack.includes(word));
      expect(new WordFilter(text + word).hasAny([word])).toBe(true);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});
