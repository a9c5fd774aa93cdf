import { closeSync, existsSync, openSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { renderReport, scan } from "../../dist/index.js";
import { commit, makeRepository, runScan } from "../support/repository.mjs";
import { LEVEL_TWO, STEWARDSHIP, scanStewardship } from "../support/stewardship.mjs";

const TOOL = {
  ...LEVEL_TWO,
  "README.md": "# tool\n\nRun `tool list`.\n",
  "package.json": '{ "name": "tool", "bin": "cli.js", "dependencies": { "commander": "14" } }',
  "cli.js": `import { program } from "commander";
program.command("list").option("--json", "Print JSON").action(() => console.log("[]"));
program.parse();
`,
};

describe("an error is one line on stderr", () => {
  test.each([
    [["no/such/folder"], 3, "no such folder: no/such/folder"],
    [["package.json"], 3, "is a file"],
    [["--jsno"], 2, "unknown option '--jsno'"],
    [["--format", "pdf"], 2, "text, json, markdown, html, sarif"],
    [["one", "two"], 2, "too many arguments"],
    [["--ref"], 2, "argument missing"],
    [["examples", "--only", "automaton"], 2, 'no ladder is named "automaton"'],
    [["explain", "automation.cli.9"], 2, "automation.cli.9"],
    [["diff", "one.json"], 2, "missing required argument"],
    [["--fail-under", "automation=4", "schema"], 2, "--fail-under can't stand before the command schema"],
    [["schema", "nothing"], 2, "report, diff, settings"],
  ])("%j", (args, status, words) => {
    const result = runScan(args);
    expect(result).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(/^error: .*\n$/) });
    expect(result.stderr).toContain(words);
  });

  test.each([[["--json"]], [["--format", "json"]], [["--format=json"]], [["-fjson"]]])("and JSON with %j", (flags) => {
    expect(JSON.parse(runScan(["no/such/folder", ...flags]).stdout)).toEqual({
      error: { kind: "unreadable", status: 3, message: "no such folder: no/such/folder" },
    });
  });
});

test("--help lists the exit statuses, and --version prints one", () => {
  expect(runScan(["--help"])).toMatchObject({ status: 0, stdout: expect.stringContaining("1  a gate failed") });
  expect(runScan(["--version"]).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test("the report is the same bytes cold, cached, uncached, from another folder and from scan()", async () => {
  const folder = makeRepository(TOOL, { "v1.0.0": {} });
  const { stdout } = runScan([folder, "--json"]);
  expect(runScan([folder, "--format", "json"]).stdout).toBe(stdout);
  expect(runScan(["--json", "--no-cache"], { cwd: folder }).stdout).toBe(stdout);
  expect(await scan(folder)).toEqual(JSON.parse(stdout));
  expect(stdout).not.toContain(folder);
});

test("--ref reads a revision, and without it the work tree is read", () => {
  const folder = makeRepository({ LICENSE: "MIT\n" }, { v1: {} });
  commit(folder, LEVEL_TWO);
  expect(scanStewardship(folder).stdout).toMatch(/^stewardship +●●○○ {2}L2/m);
  expect(scanStewardship(folder, "--ref", "v1").stdout).toMatch(/^stewardship +●○○○ {2}L1/m);
  expect(scanStewardship(folder, "--ref", "v9")).toMatchObject({ status: 3, stderr: expect.stringContaining("v9") });
});

test("the brief report has a line a ladder; --verbose and --only add the rungs", () => {
  const folder = makeRepository(TOOL);
  const brief = runScan([folder]).stdout;
  expect(brief.match(/^[a-z]+ {2,}(?:[●○?]{4}|n\/a)/gm)).toHaveLength(10);
  expect(brief).not.toContain("changeability.all.1");
  expect(runScan([folder, "--verbose"]).stdout).toContain("changeability.all.1");
  const only = scanStewardship(folder).stdout;
  expect(only).toContain("LICENSE:1  MIT License");
  expect(only).not.toContain("changeability");
});

test("a pipe gets no colour, and a terminal's colour adds no text", async () => {
  const folder = makeRepository(TOOL);
  const piped = runScan([folder]).stdout;
  const coloured = await renderReport(await scan(folder), "text", { colour: true });
  expect(piped).not.toContain("\x1b");
  expect(coloured).toContain("\x1b[1m");
  expect(coloured.replaceAll("\x1b", "ESC").replace(/ESC\[\d+m/g, "")).toBe(piped);
});

test("explain says what a rung asks, a plugin's too", () => {
  expect(runScan(["explain", "changeability.all.1"]).stdout).toContain("It has a README and some tests.");
  const { stdout } = runScan(["explain", "stewardship.all.1", "--json", ...STEWARDSHIP.slice(0, 2)]);
  expect(JSON.parse(stdout)).toMatchObject([{ id: "stewardship.all.1", fixes: ["add a LICENSE file"] }]);
});

test("the printed schemas accept real output, and refuse what is wrong", () => {
  const validator = (...name) => new Ajv({ strict: false }).compile(JSON.parse(runScan(["schema", ...name]).stdout));
  const settings = "ignore: [old]\nwaivers: [{ rung: changeability.all.4, reason: later }]\n";
  const folder = makeRepository({ ...TOOL, ".ladderscan.yaml": settings }, { v1: {}, v2: { "README.md": null } });

  const isReport = validator();
  const report = JSON.parse(runScan([folder, "--json", "--fail-under", "changeability=4"]).stdout);
  expect(isReport(report), JSON.stringify(isReport.errors)).toBe(true);
  expect(isReport({ ...report, ladders: [{ id: "automation" }] })).toBe(false);

  expect(validator("diff")(JSON.parse(runScan(["diff", "v1", "v2", "--repo", folder, "--json"]).stdout))).toBe(true);

  const isSettings = validator("settings");
  expect(isSettings({ roles: { test: ["checks"] }, waivers: [{ rung: "a", reason: "b" }] })).toBe(true);
  expect(isSettings({ plugins: ["x"] })).toBe(false);
});

test.skipIf(!existsSync("/dev/full"))("output that can't be written is a fault, said in one line", () => {
  const full = openSync("/dev/full", "w");
  const { status, stderr } = runScan([makeRepository({ "README.md": "# Tool" })], { stdio: ["ignore", full, "pipe"] });
  closeSync(full);
  expect([status, stderr]).toEqual([4, expect.stringMatching(/^error: can't write the output: ENOSPC.*\n$/)]);
});
