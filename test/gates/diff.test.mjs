import { expect, test } from "vitest";
import { makeRepository, runScan, writeFiles } from "../support/repository.mjs";
import { LEVEL_TWO, STEWARDSHIP, savedReport, UNREADABLE } from "../support/stewardship.mjs";

const CHANGES = { "CONTRIBUTING.md": null, "SECURITY.md": UNREADABLE, CODEOWNERS: "* @ada\n" };
const diff = (args, cwd) => runScan(["diff", ...args, ...STEWARDSHIP], { cwd });

test("tells lost, unknown and gained rungs apart between two revisions", () => {
  const folder = makeRepository(LEVEL_TWO, { v1: {}, v2: CHANGES });
  expect(JSON.parse(diff(["v1", "v2", "--repo", folder, "--json"]).stdout)).toMatchObject({
    rubricChanged: false,
    levels: [{ ladder: "stewardship", before: 2, after: 1 }],
    rungs: [
      { id: "stewardship.all.2", change: "regressed", lostEvidence: [{ path: "CONTRIBUTING.md", line: 1 }] },
      { id: "stewardship.all.3", change: "unknown" },
      { id: "stewardship.all.4", change: "improved" },
    ],
  });
  const { status, stdout } = diff(["v1", "v2"], folder);
  expect(status).toBe(0);
  expect(stdout).toContain("stewardship L2 → L1");
  expect(stdout).toMatch(/Lost\n {2}stewardship.all.2 met → unmet.*\n {4}was: CONTRIBUTING.md:1/);
  expect(diff(["v1", "v2", "--format", "markdown"], folder).stdout).toContain("  - was: `CONTRIBUTING.md:1`");
});

test("a side is a saved report, a revision or the work tree; a bare name is never a folder", () => {
  const folder = makeRepository({ ...LEVEL_TWO, "docs/index.md": "# Docs\n" }, { docs: {} });
  const report = savedReport(folder);
  writeFiles(folder, CHANGES);
  expect(diff([report, "docs"], folder).stdout).toContain("No verdict changed.");
  expect(diff([report, "."], folder).stdout).toContain("stewardship L2 → L1");
  expect(diff(["absent.json", "."], folder)).toMatchObject({
    status: 3,
    stderr: expect.stringMatching(/no such file/),
  });
  expect(diff(["v9", "."], folder)).toMatchObject({ status: 3, stderr: expect.stringMatching(/no revision/) });
});

test("says when the rubric changed, and refuses another major version", () => {
  const folder = makeRepository(LEVEL_TWO);
  const current = savedReport(folder);
  const under = (rubric) => savedReport(folder, (report) => Object.assign(report.rubric, rubric));
  expect(diff([under({ hash: "other" }), current]).stdout).toContain("The rubric changed");
  expect(diff([under({ version: "99.0.0" }), current])).toMatchObject({ status: 2, stdout: "" });
});
