// The real values of these limits take too long to reach.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { openRepository } from "../../src/repository/open.ts";
import { limits } from "../../src/safety/limits.ts";
import { rungOf } from "../support/reports.mjs";
import { makePipe, makeRepository } from "../support/repository.mjs";
import { scanFromSource } from "./source-scan.mjs";
import { kindsOf, noticesOf, objectFile, TOOL } from "./support.mjs";

vi.mock("node:child_process", { spy: true });

function lower(name, value) {
  const real = limits[name];
  limits[name] = value;
  onTestFinished(() => {
    limits[name] = real;
  });
}

test("a repository of too many files is refused, as a work tree and as a revision", () => {
  const folder = makeRepository(TOOL, { "v1.0.0": {} });
  const count = Object.keys(TOOL).length;
  lower("files", count);
  expect(openRepository(folder).snapshot.entries.size).toBe(count);
  lower("files", count - 1);
  for (const ref of [undefined, "v1.0.0"]) expect(() => openRepository(folder, ref)).toThrow("scan one of its folders");
});

test("a file that takes too long to parse gets a notice, and leaves the parser fit for the next", async () => {
  const folder = makeRepository({ ...TOOL, "src/cli.js": TOOL["src/cli.js"] + "run(1, 2);\n".repeat(500) });
  const whole = await scanFromSource(folder);
  lower("parseMilliseconds", -1000);
  const report = await scanFromSource(folder);
  expect(noticesOf(report)["src/cli.js"]).toMatch(/^skipped: took over .* to parse$/);
  const help = (scanned) => rungOf(scanned, "automation.cli.2").verdict;
  expect([help(whole), help(report)]).toEqual(["met", "unknown"]);
  lower("parseMilliseconds", 20_000);
  expect(await scanFromSource(folder)).toEqual(whole);
});

test("when git lists too much, the folder is read without it and a revision is refused", async () => {
  const many = Array.from({ length: 20 }, (_, index) => [`notes/${index}.txt`, "note"]);
  const folder = makeRepository({ ...TOOL, ...Object.fromEntries(many) }, { "v1.0.0": {} });
  lower("gitOutputBytes", 200);
  expect(noticesOf(await scanFromSource(folder))[".git"]).toContain("git listed over");
  expect(() => openRepository(folder, "v1.0.0")).toThrow("git listed over");
});

test.each([
  ["the index", (folder) => join(folder, ".git/index")],
  ["a tag", (folder) => join(folder, ".git/refs/tags/v1.0.0")],
  ["a file of every release", (folder) => objectFile(folder, "HEAD:package.json")],
])("when %s is a named pipe, git is waited for at most twice", async (_, pathIn) => {
  const folder = makeRepository(TOOL, { "v1.0.0": {}, "v1.1.0": {}, "v1.2.0": {} });
  makePipe(pathIn(folder));
  lower("gitSeconds", 2);
  lower("gitOpeningSeconds", 2);
  spawnSync.mockClear();
  const report = await scanFromSource(folder);
  const waits = spawnSync.mock.results.filter(({ value }) => value.error?.code === "ETIMEDOUT");
  expect(waits.length).toBeOneOf([1, 2]);
  expect(kindsOf(report)).toEqual(["cli"]);
  expect(rungOf(report, "stability.all.4")).toMatchObject({
    verdict: "unknown",
    reason: expect.stringContaining("named pipe"),
  });
});
