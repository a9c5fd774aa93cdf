import { join } from "node:path";
import { getEncoding } from "js-tiktoken";
import { expect, test } from "vitest";
import { reviewEvidence, scan } from "../../dist/index.js";
import { cluxSchema } from "../../src/clux/schema.ts";
import { makeRepository, runScan, scratchFolder, writeFiles } from "../support/repository.mjs";
import { BERTHS, commanderTool } from "./support.mjs";

const folder = makeRepository(BERTHS);
const inputs = scratchFolder();
writeFiles(inputs, {
  "session.txt": "$ tool list\nnorth\n$ tool x\nerror: unknown command 'x'\n",
  // As a model answers.
  "ratings.json":
    '```json\r\n{ "ratings": [{ "id": "ERR-5", "rating": "4", "basis": { "quote": "unknown command", "at": null } }] }\r\n```',
  "broken.json": '{\n"ratings": [\n{ "id": "LRN-3" "rating": 1 }\n]\n}',
});
const review = (...args) => runScan(["review", folder, ...args], { cwd: inputs });

test("a scan has the same entry as a review, one line on it, and none under --only", async () => {
  const { clux } = await scan(folder);
  expect(JSON.parse(review("--json").stdout).clux).toEqual(clux);
  expect(runScan([folder]).stdout).toMatch(
    /^CLUX {2}Security .* \d+ findings? on consistency · scan review for more$/m,
  );
  expect((await scan(folder, { only: ["automation"] })).clux).toEqual([]);
});

test("with every input, a review fits the schema, holds no absolute path, and leads with the grade", () => {
  const args = ["--ratings", "ratings.json", "--rules", "unix", "--transcript", join(inputs, "session.txt")];
  const { stdout } = review("--json", ...args);
  const [clux] = JSON.parse(stdout).clux;
  expect(cluxSchema.parse(clux)).toEqual(clux);
  expect(clux.signals.find(({ id }) => id === "ERR-5").rating).toBe(4);
  expect(stdout).not.toContain(inputs);
  expect(review(...args).stdout).toMatch(/^Grade [A-F] .*Token footprint[^\n]*\n {2}Estimated cost/s);
  expect(review("--audience", "human", ...args).stdout).toMatch(
    /^Token footprint: typical call 1 token, largest call 1 token, errors \d+ tokens$/m,
  );
});

test.each([[[]], [["--format", "markdown"]], [["--evidence"]]])(
  "a repository's text stays text, and a secret is masked: %j",
  (args) => {
    const token = `ghp_${"a1".repeat(18)}`;
    const hostile = makeRepository(
      commanderTool(`program.option("--a", "Use it").option("--b", "Keep it")
  .option("--c", "drop <img src=x> \\x1b[2J \`\`\` ${token} it");`),
    );

    const { stdout } = runScan(["review", hostile, ...args]);
    expect(stdout).toContain("ghp_****");
    expect(stdout).not.toContain(token);
    expect(stdout).not.toContain("\x1b");
    if (args.includes("--evidence")) expect(stdout).toContain("````text");
  },
);

test.each([
  [["--ratings", "broken.json"], 2, /^error: broken\.json:3: /],
  [["--ratings", "absent.json"], 3, /can't read absent\.json: no such file/],
  [["--program", "other"], 2, /choose from tool/],
  [["--budget", "500"], 2, /needs --evidence/],
  [["--evidence", "--budget", "50"], 2, /takes at least \d+/],
])("%j exits %i", (args, status, message) => {
  expect(review(...args)).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(message) });
});

test("a repository without a command-line program has nothing to review", () => {
  expect(runScan(["review", makeRepository({ "README.md": "# Notes\n" })]).stderr).toContain("no command-line program");
});

test("the bundle holds the help, the open signals and the form of the answer", async () => {
  const bundle = await reviewEvidence(folder);
  expect(bundle.commands).toContainEqual(expect.objectContaining({ command: "tool tidy", help: "Remove all berths" }));
  expect(bundle.openSignals.map(({ id }) => id)).toContain("LRN-3");
  expect(bundle.openSignals.map(({ id }) => id)).not.toContain("LRN-1");
  expect(bundle).toMatchObject({ omitted: [], answerForm: { program: "tool", rubric: expect.any(String) } });
});

test("the bundle fits its budget in both forms, and says what it left out", () => {
  const commands = Array.from(
    { length: 150 },
    (_, index) =>
      `program.command("c${index}").description("Do work ${index}").option("--o${index} <n>", "A long help text for option number ${index}");`,
  );
  const large = makeRepository(commanderTool(commands.join("\n")));
  const encoding = getEncoding("o200k_base");
  for (const [budget, ...form] of [[6000], [3000, "--json"]]) {
    const { stdout } = runScan(["review", large, "--evidence", "--budget", String(budget), ...form]);
    expect(encoding.encode(stdout).length).toBeLessThanOrEqual(budget);
    expect(encoding.encode(stdout).length).toBeGreaterThan(budget * 0.95);
    expect(stdout).toMatch(/\d+ of 150 options' help texts/);
  }
});

test("scan explain gives a signal's thresholds and fix", () => {
  expect(runScan(["explain", "lrn-7"]).stdout).toMatch(/^LRN-7: Every usage line.*4 from 100%.*How to meet it/s);
});

test("the bundle traces a credential from its option, and has no flow where there is none", async () => {
  const withToken = makeRepository(commanderTool('program.option("--token <token>", "The API token");'));
  expect((await reviewEvidence(withToken)).credentialFlows).toContain("comes in: cli.js:3 tool --token");
  expect((await reviewEvidence(folder)).credentialFlows).toEqual([]);
});
