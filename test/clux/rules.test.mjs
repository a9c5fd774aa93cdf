import { expect, test } from "vitest";
import { BERTHS, commanderTool, reviewOf } from "./support.mjs";

const team = (text) => ({ rules: { name: "team.yaml", text } });
const resultsOf = async (files, options) =>
  Object.fromEntries((await reviewOf(files, options)).rules.results.map((rule) => [rule.id, rule]));

test("the unix set passes, fails or doesn't apply, and never moves the score", async () => {
  const files =
    commanderTool(`program.command("run").option("-h, --host <name>", "Host").option("--max_size <n>", "Size")
  .action(() => { console.log("error: no berth"); process.exit(1); });`);
  const results = await resultsOf(files, { rules: "unix" });
  expect(results["UNIX-01"].result).toBe("pass");
  expect(results["UNIX-02"]).toMatchObject({
    result: "violation",
    evidence: [{ before: "--max_size", after: "--max-size" }],
  });
  expect(results["UNIX-04"].result).toBe("violation");
  expect(results["UNIX-06"].result).toBe("n/a");
  expect(results["UNIX-09"]).toMatchObject({ result: "violation", fix: expect.any(String) });

  const [plain, ruled] = [await reviewOf(files), await reviewOf(files, { rules: "unix" })];
  expect(plain.rules).toBeUndefined();
  expect([ruled.score, ruled.findings]).toEqual([plain.score, plain.findings]);
});

test("a team requires and forbids options on matching commands, and is told what a fix would hurt", async () => {
  const results = await resultsOf(
    BERTHS,
    team(`\ufeffextends: unix\r
rules: # ours\r
  - { id: A, commands: list, require: --json }\r
  - { id: B, require: --json }\r
  - { id: C, commands: "* create", require: --dry-run }\r
  - { id: D, forbid: --json }\r
  - { id: E, commandNames: "[a-z]{4}" }\r
`),
  );
  expect(["A", "B", "C", "D", "E", "UNIX-01"].map((id) => results[id].result)).toEqual([
    "pass",
    "violation",
    "n/a",
    "violation",
    "pass",
    "pass",
  ]);
  expect(results.B.evidence).toMatchObject([{ note: "tool tidy lacks --json" }]);
  expect(results.D.hurts).toEqual(["EFF-3"]);
});

test("a usage pattern that the parser's own lines break would hurt LRN-7", async () => {
  const files = commanderTool('program.option("--all", "All");\nconsole.error("Usage: tool [--all]");');
  const { U } = await resultsOf(files, team('rules: [{ id: U, usageLines: "usage: tool .*" }]'));
  expect(U).toMatchObject({ result: "violation", hurts: ["LRN-7"], evidence: [{ after: "usage: tool [--all]" }] });
});

test("missing evidence is never a pass", async () => {
  const files = commanderTool('import { extra } from "elsewhere";\nprogram.command("list").addOption(extra());');
  const results = await resultsOf(files, team("rules: [{ id: A, require: --json }, { id: B, forbid: --password }]"));
  expect([results.A.result, results.B.result]).toEqual(["unverified", "unverified"]);
});

test.each([
  ["rules:\n  - id: A\n    require: --json\n  - id: B\n    requier: --json\n", /^team\.yaml:5: .*requier/],
  ["rules:\n  - id: A\n    require: json\n", /^team\.yaml:3: .*with its dashes/],
  ["rules:\n  - id: A\n    optionNames: '('\n", /^team\.yaml:3: .*regular expression/],
  ["rules:\n  - id: A\n    forbid: -x\n  - id: A\n    forbid: -y\n", /^team\.yaml:4: .*another rule/],
  ["rules:\n  - id: A\n    never: ''\n", /^team\.yaml:3: .*a fact's id/],
  ["rules:\n  - id: A\n", /^team\.yaml:2: .*exactly one of/],
  ["name: a\nrule:\n  - id: A\n", /^team\.yaml:2: .*"rule"/],
  ["rules:\n  - id: A\n   forbid: -x\n", /^team\.yaml:3: /],
])("a bad file names the line: %j", async (text, message) => {
  await expect(reviewOf(BERTHS, team(text))).rejects.toThrow(message);
});

test("a forbidden option is one violation however many commands inherit it", async () => {
  const files = commanderTool(`program.option("--insecure", "Skip checks");
program.command("list").action(() => {});
program.command("tidy").action(() => {});`);
  const { A } = await resultsOf(files, team("rules: [{ id: A, forbid: --insecure }]"));
  expect(A).toMatchObject({ result: "violation", evidence: [{ note: "tool has --insecure" }] });
});

test("a fact that no detector gives is never taken as absent", async () => {
  expect((await resultsOf(BERTHS, team("rules: [{ id: A, never: docs.raedme }]"))).A.result).toBe("unverified");
});

test("a rule may need a fact, or its absence", async () => {
  const results = await resultsOf(
    BERTHS,
    team("rules: [{ id: A, needs: docs.readme }, { id: B, never: docs.readme }, { id: C, needs: docs.for-agents }]"),
  );
  expect(results).toMatchObject({
    A: { asks: "docs.readme", result: "pass", evidence: [{ path: "README.md" }] },
    B: { asks: "never docs.readme", result: "violation" },
    C: { result: "violation", fix: expect.stringContaining("AGENTS.md") },
  });
});
