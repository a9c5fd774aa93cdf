// Each folder of `fixtures/stored` holds files as one format version wrote them. They are never regenerated:
// what users have saved must open whole in every later release.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseReport } from "../src/report/stored.ts";
import { makeBatch, makeProject, storedFiles } from "./support/batch.mjs";
import { makeRepository, runScan, scratchFolder } from "./support/repository.mjs";

const TOOL = {
  "pyproject.toml": "[project]\nname = 'tool'\n[project.scripts]\ntool = 'tool.cli:main'\n",
  "tool/__init__.py": "",
  "tool/cli.py": `import argparse
def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--fast", help="Go fast")
    parser.parse_args()
`,
};

describe.each(readdirSync("fixtures/stored"))("format version %s", (version) => {
  const stored = (name) => join("fixtures/stored", version, name);

  test("a report opens with none of its fields lost", () => {
    const text = readFileSync(stored("report.json"), "utf8");
    expect(parseReport(text, "report.json")).toEqual(JSON.parse(text));
  });

  test("a report is one side of a diff", () => {
    const { stdout } = runScan(["diff", stored("report.json"), makeRepository(TOOL), "--json"]);
    expect(JSON.parse(stdout).rungs).toContainEqual(
      expect.objectContaining({ id: "changeability.all.1", change: "regressed" }),
    );
  });

  test("ratings are taken", () => {
    const { stdout } = runScan(["review", makeRepository(TOOL), "--ratings", stored("ratings.json"), "--json"]);
    expect(JSON.parse(stdout).clux[0].signals).toContainEqual(expect.objectContaining({ id: "LRN-3", rating: 4 }));
  });

  test("a store gives a site with its history, and a new night leaves its files alone", () => {
    const { store, args } = makeBatch([makeProject("alpha")]);
    cpSync(stored("store"), store, { recursive: true });
    const before = storedFiles(store);
    expect(runScan(args).status).toBe(0);
    expect(storedFiles(store)).toMatchObject(before);

    const out = scratchFolder();
    expect(JSON.parse(runScan(["site", "--store", store, "--out", out, "--json"]).stdout)).toMatchObject({
      projects: 2,
      skipped: [],
    });
    expect(readFileSync(join(out, "changes.html"), "utf8")).toContain("changeability rose from L0 to L1");
  });
});
