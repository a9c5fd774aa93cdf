import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { builtInDetectors } from "../detectors/index.ts";
import { referencePage } from "../scripts/reference.mjs";
import { builtInRubric, factsOf, rungsOf } from "../src/rubric/rubric.ts";
import { readCases } from "./support/cases.mjs";

const rungs = builtInRubric.ladders.flatMap(rungsOf);
const needed = [...new Set(rungs.flatMap(({ needs }) => factsOf(needs)))];

test("every fact that a rung needs has one detector", () => {
  const detected = builtInDetectors.facts.map(({ id }) => id);
  expect(needed.filter((fact) => detected.filter((id) => id === fact).length !== 1)).toEqual([]);
});

test("every fact that a rung needs is worded, and every worded fact is detected", () => {
  const worded = Object.keys(builtInRubric.facts);
  expect(needed.filter((fact) => !worded.includes(fact))).toEqual([]);
  expect(worded.filter((fact) => !builtInDetectors.facts.some(({ id }) => id === fact))).toEqual([]);
});

test.each(["met", "unmet"])("every rung has a case in which it is %s", (verdict) => {
  const cases = readCases();
  expect(rungs.map(({ id }) => id).filter((id) => !cases.some(({ verdicts }) => verdicts?.[id] === verdict))).toEqual(
    [],
  );
});

test("the reference page is what `npm run reference` writes", () => {
  expect(readFileSync("docs/rungs.md", "utf8").replaceAll("\r\n", "\n")).toBe(referencePage());
});
