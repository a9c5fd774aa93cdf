import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { makeRepository, runScan, writeFiles } from "../support/repository.mjs";
import { LEVEL_TWO, saved, savedReport, scanStewardship, UNREADABLE } from "../support/stewardship.mjs";

const waiver = (rung) => ({ ".ladderscan.yaml": `waivers:\n  - rung: ${rung}\n    reason: it moved to the wiki\n` });

function expectGate(result, status, ...phrases) {
  expect(result.status, result.stderr).toBe(status);
  for (const phrase of phrases) expect(result.stderr).toContain(phrase);
}

describe("--fail-under", () => {
  const gate = (files, ...args) => scanStewardship(makeRepository(files), "--fail-under", ...args);

  test("passes at the level, and fails above it with the rung and its fix", () => {
    expectGate(gate(LEVEL_TWO, "stewardship=2, stewardship.all=L1"), 0, "gate passed");
    const failed = gate(LEVEL_TWO, "stewardship=3", "--json");
    expectGate(failed, 1, "stewardship.all.3 is unmet", "fix: add SECURITY.md");
    expect(JSON.parse(failed.stdout).gate).toMatchObject({ checks: [{ subject: "stewardship.all.3" }] });
  });

  test("given twice, keeps both", () => {
    expectGate(gate(LEVEL_TWO, "stewardship=3", "--fail-under", "stewardship=1"), 1);
  });

  test("is undecided when an unknown rung decides it, but fails when even the ceiling is too low", () => {
    const files = { ...LEVEL_TWO, "SECURITY.md": UNREADABLE };
    expectGate(gate(files, "stewardship=3"), 3, "gate undecided", "fix: repair SECURITY.md");
    expectGate(gate(files, "stewardship=4"), 1, "stewardship.all.4 is unmet");
  });

  test.each([
    "",
    "stewardship",
    "stewardship=5",
    "stewardship=two",
    "stewardship=1.5",
    "stewardship=1,",
    "stewardshop=1",
    "stewardship.cli=1",
    "changeability=0",
  ])("%j is misuse", (levels) => {
    expect(gate(LEVEL_TWO, levels)).toMatchObject({ status: 2, stdout: "" });
  });

  test("a ladder that doesn't apply is misuse", () => {
    expectGate(runScan([makeRepository(LEVEL_TWO), "--fail-under", "events=1"]), 2, "events doesn't apply");
  });

  test("a waiver quiets only its own rung, is named, and changes no verdict", () => {
    const files = { ...LEVEL_TWO, ...waiver("stewardship.all.3") };
    const waived = gate(files, "stewardship=3", "--json");
    expectGate(waived, 0, "waived in .ladderscan.yaml: it moved to the wiki");
    expect(JSON.parse(waived.stdout).ladders[0]).toMatchObject({ level: 2, next: "stewardship.all.3" });
    expectGate(gate(files, "stewardship=4"), 1);
    expectGate(gate(files, "stewardship=3", "--no-settings"), 1);
  });

  test("names a setting that shaped the result", () => {
    const files = { ...LEVEL_TWO, ".ladderscan.yaml": "ignore: [LICENSE]\n" };
    expectGate(gate(files, "stewardship=1"), 1, ".ladderscan.yaml: ignore: LICENSE");
  });
});

describe("--baseline", () => {
  function afterChange(changes, edit, releases) {
    const folder = makeRepository(LEVEL_TWO, releases);
    const baseline = savedReport(folder, edit);
    writeFiles(folder, changes);
    return scanStewardship(folder, "--baseline", baseline);
  }
  const otherRubric = (report) => Object.assign(report.rubric, { hash: "other" });

  test("passes when nothing is lost", () => {
    expectGate(afterChange({ CODEOWNERS: "* @ada\n" }), 0, "none of 2 met rungs was lost");
  });

  test("fails with the rung and the evidence that went away", () => {
    const result = afterChange({ "CONTRIBUTING.md": null });
    expectGate(result, 1, "stewardship.all.2 was met and is now unmet", "was: CONTRIBUTING.md:1  # How to help");
  });

  test("fails when a met rung or a whole ladder vanished", () => {
    const withCliRung = ({ ladders }) => Object.assign(ladders[0].surfaces[0].rungs[0], { id: "stewardship.cli.1" });
    expectGate(afterChange({}, withCliRung), 1, "stewardship.cli.1 was met and has vanished");
    const folder = makeRepository(LEVEL_TWO);
    expectGate(runScan([folder, "--baseline", savedReport(folder)]), 1, "the ladder stewardship vanished");
  });

  test("only warns when a rung became unknown", () => {
    expectGate(afterChange({ LICENSE: UNREADABLE }), 0, "warning: stewardship.all.1 was met and is now unknown");
  });

  test("a new waiver quiets it and is named", () => {
    const result = afterChange({ LICENSE: null, ...waiver("stewardship.all.1") });
    expectGate(result, 0, "a setting is new since the baseline: waiver: stewardship.all.1");
  });

  test("under a changed rubric, tells a stricter rule from a regression by judging the old commit again", () => {
    const onceLenient = (report) => {
      otherRubric(report);
      report.ladders[0].surfaces[0].rungs[2].verdict = "met";
    };
    expectGate(afterChange({}, onceLenient, { v1: {} }), 0, "because the rubric changed, not the project");
    expectGate(afterChange({ LICENSE: null }, otherRubric, { v1: {} }), 1, "the rubric changed", "is now unmet");
    expectGate(afterChange({ LICENSE: null }, otherRubric), 3, "the changed rubric may be the cause");
  });

  test("refuses another major version of the rubric", () => {
    const result = afterChange({}, (report) => Object.assign(report.rubric, { version: "0.9.0" }));
    expectGate(result, 2, "differ in their major version");
  });

  test("reads a report with a BOM, and names what is wrong with any other file", () => {
    const folder = makeRepository(LEVEL_TWO);
    const text = readFileSync(savedReport(folder), "utf8");
    const against = (content) => scanStewardship(folder, "--baseline", saved("baseline.json", content));
    expectGate(against(`\ufeff${text}\r\n`), 0);
    expectGate(against(""), 3, "it is empty");
    expectGate(against(text.slice(0, 200)), 3, "it is not JSON");
    expectGate(against(Buffer.from(text, "utf16le")), 3, "it is not UTF-8");
    expectGate(against('{ "error": {} }'), 3, "it is not a report");
    expectGate(against(text.replace('"met"', '"fine"')), 3, "rungs.0.verdict");
    expectGate(scanStewardship(folder, "--baseline", "absent.json"), 3, "no such file");
    expectGate(scanStewardship(folder, "--baseline", ""), 2);
  });
});

describe("--fail-on-removal", () => {
  const library = (names) => ({
    "pyproject.toml": '[project]\nname = "tool"\nversion = "1.0.0"\n',
    "tool/__init__.py": `__all__ = ${JSON.stringify(names)}\n${names.map((name) => `def ${name}(): pass\n`).join("")}`,
  });
  const gate = (folder, ...args) => runScan([folder, "--only", "stability", "--fail-on-removal", ...args]);

  test("fails on an export that the latest release had, until it is waived", () => {
    const folder = makeRepository(library(["load", "dump"]), { "v1.0.0": {}, "v1.1.0": {} });
    expectGate(gate(folder), 0, "nothing of v1.1.0 was removed");
    writeFiles(folder, library(["load"]));
    const failed = gate(folder, "--json");
    expectGate(failed, 1, "dump", "v1.1.0:tool/__init__.py");
    const [{ subject }] = JSON.parse(failed.stdout).gate.checks;
    writeFiles(folder, { ".ladderscan.yaml": JSON.stringify({ waivers: [{ removal: subject, reason: "unsafe" }] }) });
    expectGate(gate(folder), 0, "waived");
  });

  test("one release is enough to compare with", () => {
    const folder = makeRepository(library(["load", "dump"]), { "v1.0.0": {} });
    expectGate(gate(folder), 0, "nothing of v1.0.0 was removed");
    writeFiles(folder, library(["load"]));
    expectGate(gate(folder), 1, "dump");
  });

  test("is undecided without releases, and misuse without the stability ladder", () => {
    expectGate(gate(makeRepository(library(["load"]))), 3, "removals are unknown");
    expectGate(scanStewardship(makeRepository(LEVEL_TWO), "--fail-on-removal"), 2, "needs the stability ladder");
  });
});
