import fc from "fast-check";
import { getEncoding } from "js-tiktoken";
import { expect, test } from "vitest";
import { splitRuns } from "../../src/clux/transcript/runs.ts";
import { makeRepository } from "../support/repository.mjs";
import { BERTHS, commanderTool, reviewOf, session } from "./support.mjs";

const folder = makeRepository(BERTHS);
const HELP = "Usage: tool [options]\n\nOptions:\n  --json  Print JSON\n\nExamples:\n  $ tool list";
const CLEAN = `$ tool --help\n${HELP}\n$ tool list\nnorth    3\nsouth    4\n$ tool --nope\nerror: unknown option '--nope'\n$ echo $?\n2\n`;
const rows = (count) => Array.from({ length: count }, (_, index) => `berth ${index} is free`).join("\n");
const runsIn = (text) => splitRuns({ name: "t", text });
const footprintOf = async (text, options, files = folder) =>
  (await reviewOf(files, { ...session(text), ...options })).footprint;
const measure = ({ measures }, id) => measures.find((candidate) => candidate.id === id);

test.each([
  ["$ tool help list\nLists berths", "help"],
  ["$ tool list -h\nLists berths", "help"],
  ["$ tool -h localhost list\nnorth", "output"],
  ["$ tool check\n0 errors\nerror: none of note", "output"],
  ["$ tool x\n\nfatal: no berth", "error"],
  ['$ tool x\nunknown command "x" for "tool"', "error"],
  ["$ tool list\nnorth  has an unknown option on it", "output"],
  ["$ tool moor\nusage: tool moor <boat>", "error"],
  ["$ tool moor\nno berth is free\n$ echo $?\n1", "error"],
  ["$ tool moor; echo $?\n3", "error"],
  ["$ tool moor\n$ echo $?\n0", "silent"],
  ["Usage: tool [options]", "help"],
  ["Moors boats\nOptions:\n  --all", "help"],
  ["error: north is taken", "unclassified"],
])("%j is one run of kind %s", (text, kind) => {
  expect(runsIn(text).map((run) => run.kind)).toEqual([kind]);
});

test.each([
  ["CRLF and a BOM", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["a long prompt", CLEAN.replace(/^\$ /gm, "user@host:~/my tool$ ")],
  ["a bracketed prompt", CLEAN.replace(/^\$ /gm, "(venv) [user@host tool]$ ")],
  ["zsh's prompt", CLEAN.replace(/^\$ /gm, "user@host tool % ")],
  [
    "escape codes",
    CLEAN.replace(/^\$ /gm, "\x1b]0;user@host: ~\x07\x1b[01;32muser@host\x1b[00m:~$ ").replace(
      "error:",
      "\x1b[31merror:\x1b[0m",
    ),
  ],
  ["the shell's own commands and a last prompt", `${CLEAN}$ ls\nREADME.md\n$ `],
])("a transcript with %s gives the same footprint", async (_, text) => {
  expect(await footprintOf(text)).toEqual(await footprintOf(CLEAN));
});

test("any text splits into runs that cite its own lines", () => {
  const line = fc.oneof(fc.constantFrom("$ tool \\", "$ echo $?", "1", "", "$", "\x1b[31m", "error: x"), fc.string());
  const property = fc.property(fc.array(line), (lines) => {
    for (const run of runsIn(["$ tool", ...lines].join("\n"))) {
      expect(run.outputLine + run.lines.length - 1).toBeLessThanOrEqual(lines.length + 1);
    }
  });
  fc.assert(property, { seed: 3 });
});

test("each measure names its runs, or the run that would settle it", async () => {
  const footprint = await footprintOf(CLEAN);
  expect(measure(footprint, "help")).toMatchObject({
    value: getEncoding("o200k_base").encode(HELP).length,
    runs: ["session.txt:1"],
  });
  expect(measure(footprint, "structured")).toMatchObject({
    value: null,
    shown: "not measured",
    settledBy: expect.any(String),
  });
  expect(measure(footprint, "layout").value).toBeGreaterThanOrEqual(0);
  expect(footprint).toMatchObject({ boundedOutput: "small", opportunities: [] });

  const paired = await footprintOf('$ tool list\nnorth\n$ tool list --json\n[{"name": "north"}]');
  expect(measure(paired, "structured").value).toBeGreaterThan(1);
});

test("nothing that comes from a truncated run is exact", async () => {
  const footprint = await footprintOf(`$ tool list\n${rows(5)}\n… truncated at 80 characters`);
  expect(measure(footprint, "typical-call").shown).toMatch(/^≥ \d+ tokens$/);
  expect(measure(footprint, "layout").value).toBeNull();
  expect(footprint).toMatchObject({ boundedOutput: null, cost: { atLeast: true } });
});

test("large output has no limiter, one declared, or one seen working", async () => {
  const large = `$ tool list\n${rows(600)}\n`;
  const limited = commanderTool('program.command("list").option("-n, --limit <n>", "Most rows");');
  expect(await footprintOf(large)).toMatchObject({
    boundedOutput: "no-limiter",
    opportunities: [{ run: "session.txt:1" }],
  });
  expect((await footprintOf(large, {}, limited)).boundedOutput).toBe("limiter-declared");
  expect((await footprintOf(`${large}$ tool list -n 2\n${rows(2)}`, {}, limited)).boundedOutput).toBe("limiter-seen");
});

test("a cost keeps its price's date and source, and needs a listed model", async () => {
  const prices = { name: "prices.yaml", text: "date: 2026-01-31\nsource: our contract\nmodels:\n  house: 1000000\n" };
  const footprint = await footprintOf(CLEAN, { prices });
  const [call, help] = ["typical-call", "help"].map((id) => measure(footprint, id).value);
  expect(footprint.cost).toMatchObject({
    date: "2026-01-31",
    source: "our contract",
    typicalCallUsd: call,
    hundredCallsUsd: help + 100 * call,
  });
  expect(await footprintOf(CLEAN, { model: "constructor" })).toMatchObject({
    cost: null,
    noCostReason: expect.stringContaining("no price"),
  });
});

test.each([
  ["ERR-7", CLEAN, 4],
  ["ERR-7", '$ tool list\nTraceback (most recent call last):\n  File "a.py", line 1\nKeyError: 1', 0],
  ["ERR-7", "$ tool list\nnorth", "unverified"],
  ["ACC-2", "$ tool list | cat\nnorth", 4],
  ["ACC-2", "$ tool list | cat\n\x1b[32mnorth\x1b[0m", 0],
  ["ACC-2", "$ tool list --color=always | cat\n\x1b[32mnorth\x1b[0m", "unverified"],
  ["ACC-2", "$ tool list\n\x1b[32mnorth\x1b[0m", "unverified"],
  ["ACC-6", CLEAN, 4],
  ["ACC-6", `$ tool list\n${"north ".repeat(20)}`, 0],
  ["EFF-4", `${CLEAN}$ tool list\nerror: no disk\n$ echo $?\n1`, 4],
  ["EFF-4", `${CLEAN}$ tool list\nerror: no disk\n$ echo $?\n2`, 2],
  ["EFF-4", "$ tool list\nerror: no disk\n$ echo $?\n0", 0],
  ["EFF-4", `${CLEAN}$ tool list x\nerror: no lane x; choose from a, b\n$ echo $?\n2`, "unverified"],
  ["EFF-5", "$ tool x >/dev/null\nerror: no disk", 4],
  ["EFF-5", "$ tool x 2>/dev/null\nerror: no disk", 1],
])("%s from %j is %s", async (id, text, rating) => {
  expect((await reviewOf(folder, { ...session(text), audience: "human" })).rating(id)).toBe(rating);
});

test("a transcript's token counts never move the grade", async () => {
  const graded = async (count) => {
    const { grade, score, low, high, coverage, findings } = await reviewOf(
      folder,
      session(`${CLEAN}$ tool list\n${rows(count)}`),
    );
    return { grade, score, low, high, coverage, findings };
  };
  const baseline = await graded(1);
  const property = fc.asyncProperty(fc.integer({ min: 1, max: 2000 }), async (count) => {
    expect(await graded(count)).toEqual(baseline);
  });
  await fc.assert(property, { seed: 4, numRuns: 8 });
});

test("the order of transcripts doesn't matter", async () => {
  const transcripts = [CLEAN, "$ tool x\npanic: at the disco"].map((text, index) => ({ name: `${index}.txt`, text }));
  const [first, second] = await Promise.all(
    [transcripts, transcripts.toReversed()].map((list) => reviewOf(folder, { transcripts: list })),
  );
  expect(JSON.stringify(first)).toBe(JSON.stringify(second));
});

test.each([
  ["$ dock list\nnorth", "dock"],
  ["$ dock\nnorth", "dock"],
  ["user@host work % dock list\nnorth", "dock"],
  ["root@host:/work# COLUMNS=60 dock list\nnorth", "dock"],
  ["$ tool --help\nExamples:\n  $ dock list", "tool"],
  ["$ docker ps\nnothing", "tool"],
])("of two programs, %j is a transcript of %s", async (text, program) => {
  const manifest = { ...JSON.parse(BERTHS["package.json"]), bin: { tool: "cli.js", dock: "dock.js" } };
  const files = { ...BERTHS, "package.json": JSON.stringify(manifest), "dock.js": BERTHS["cli.js"] };
  expect((await reviewOf(files, session(text))).program).toBe(program);
});

test.each([
  ["$ tool list --help\nUsage: tool list [--limit=N]", "limiter-declared"],
  ["$ tool tidy --help\nUsage: tool tidy [--limit=N]", "no-limiter"],
  [`$ tool list --limit=2\n${rows(2)}`, "limiter-seen"],
  [`$ tool list --limit=2\n${rows(2)}\n… truncated at 30 characters`, "no-limiter"],
  [`$ tool tidy --limit=2\n${rows(2)}`, "no-limiter"],
])("beside a large list, %j gives %s", async (run, bound) => {
  expect((await footprintOf(`$ tool list\n${rows(600)}\n${run}`)).boundedOutput).toBe(bound);
});

test("data on stderr is a finding, and a message there is none", async () => {
  const findingOf = async (output) =>
    (await reviewOf(folder, session(`$ tool list >/dev/null\n${output}`))).finding("EFF-5");
  expect(await findingOf('[{"name": "north"}]')).toMatchObject({ basis: "transcript", evidence: [{ line: 2 }] });
  expect(await findingOf("2 berths listed")).toBeUndefined();
});
