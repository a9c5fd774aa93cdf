import { expect, test } from "vitest";
import { scan } from "../dist/index.js";
import { nameOf, searchCode } from "../dist/plugin.js";
import { makeRepository, runScan } from "./support/repository.mjs";

const FACT = "audit.recorded";

/** A ladder whose every rung needs a call of `audit`, to see what a search makes of files that it can't read. */
const plugin = {
  apiVersion: 1,
  name: "audit",
  facts: [
    {
      id: FACT,
      detect: (project, { files }) =>
        searchCode(project, {
          files,
          triggers: ["audit"],
          find: (code) => code.all("call").filter((call) => nameOf(call) === "audit"),
        }),
    },
  ],
  ladders: [
    {
      id: "audit",
      question: "Is it audited?",
      climbs: [{ surface: "all", rungs: Array(4).fill({ asks: "It audits.", needs: FACT }) }],
    },
  ],
  wording: {
    [FACT]: { present: "it audits", absent: "it doesn't audit", counts: "A call of audit.", fix: "call audit" },
  },
};

const PRODUCT = {
  "package.json": '{ "name": "tool", "main": "index.js" }',
  "index.js": "export const run = () => 1;\n".repeat(20),
};

async function firstRung(files) {
  const report = await scan(makeRepository({ ...PRODUCT, ...files }), { plugins: [plugin], only: ["audit"] });
  return report.ladders[0].surfaces[0].rungs[0];
}

test.each([
  ["a call", { "a.js": "audit(event);" }, "met"],
  ["a comment and a string", { "a.js": '// audit(event)\nexport const tip = "audit(event)";' }, "unmet"],
  ["a call in a test", { "test/a.js": "audit(event);" }, "unmet"],
  ["the word in a region that doesn't parse", { "a.js": "class { ] audit ]] @@ }" }, "unknown"],
  ["a broken file without the word", { "a.js": "class { ] other ]] @@ }" }, "unmet"],
  ["the word in a language without a grammar", { "a.lua": "audit(event)" }, "unknown"],
  ["such a file without the word", { "a.lua": "other(event)" }, "unmet"],
  ["most of the product in such a language", { "a.lua": { repeat: "other(event)\n", times: 500 } }, "unknown"],
  ["a call beside a file that can't be read", { "a.lua": "audit(event)", "b.js": "audit(event);" }, "met"],
])("a search over %s", async (_, files, verdict) => {
  expect((await firstRung(files)).verdict).toBe(verdict);
});

test("an unknown rung points at the file that would settle it", async () => {
  expect(await firstRung({ "a.lua": "audit(event)" })).toMatchObject({
    fix: "check a.lua by reading it",
    fixAt: { path: "a.lua" },
  });
});

test("a next step cites no line when only the parts that are met have one", () => {
  const folder = makeRepository({ ...PRODUCT, "README.md": "# Tool" });
  const line = runScan([folder])
    .stdout.split("\n")
    .find((text) => text.startsWith("changeability"));
  expect(line).toContain("next:");
  expect(line).not.toContain("README.md:1");
});

test("an explanation fits 80 columns", () => {
  const lines = runScan(["explain", "ergonomics"]).stdout.split("\n");
  expect(lines.length).toBeGreaterThan(16);
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
});
