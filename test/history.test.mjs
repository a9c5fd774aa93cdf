import { join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compareVersions, readTagName } from "../detectors/contracts/tag-names.ts";
import { scan } from "../dist/index.js";
import { commit, git, makeRepository, scratchFolder, writeFiles } from "./support/repository.mjs";

const offering = (...names) => ({ "tool/__init__.py": `__all__ = ${JSON.stringify(names)}\n` });
const library = (releases) => makeRepository({ "pyproject.toml": "[project]\nname = 'tool'\n" }, releases);
const stability = (folder, options) => scan(folder, { only: ["stability"], ...options });
const lastRung = (report) => report.ladders[0].surfaces[0].rungs[3];

test("a removal names the item, both releases and the line in the earlier one", async () => {
  const report = await stability(library({ "v1.0.0": offering("a", "b"), "v1.1.0": offering("a") }));
  expect(report.contracts.removals).toEqual([
    {
      kind: "export",
      item: "tool.b",
      lastRelease: "v1.0.0",
      droppedIn: "v1.1.0",
      deprecated: false,
      evidence: [{ path: "tool/__init__.py", line: 1, excerpt: '__all__ = ["a","b"]', ref: "v1.0.0" }],
    },
  ]);
});

test("a removal in the work tree is about to ship", async () => {
  const folder = library({ "v1.0.0": offering("a", "b"), "v1.1.0": {} });
  writeFiles(folder, offering("a"));
  const { contracts } = await stability(folder);
  expect(contracts.pending).toMatchObject([{ item: "tool.b", lastRelease: "v1.1.0", droppedIn: null }]);
});

test("a branch that parted before a release has not removed what that release added", async () => {
  const folder = library({ "v1.0.0": offering("a"), "v2.0.0": offering("a", "b") });
  git(folder, "checkout", "--quiet", "-b", "maintenance", "v1.0.0");
  commit(folder, { "README.md": "fix" });
  expect((await stability(folder)).contracts.pending).toEqual([]);
});

test("a revision knows nothing of later releases", async () => {
  const folder = library({ "v1.0.0": offering("a", "b"), "v1.1.0": {}, "v2.0.0": offering("a") });
  const report = await stability(folder, { ref: "v1.1.0" });
  expect(report.contracts.releases).toEqual(["v1.0.0", "v1.1.0"]);
  expect(lastRung(report).verdict).toBe("met");
});

test("only the 20 highest releases count", async () => {
  const later = Array.from({ length: 20 }, (_, minor) => [`v1.${minor}.0`, offering("a")]);
  const report = await stability(library({ "v0.9.0": offering("a", "b"), ...Object.fromEntries(later) }));
  expect(report.contracts.releases).toHaveLength(20);
  expect(lastRung(report).verdict).toBe("met");
});

test("a shallow clone is unknown, with the command that settles it", async () => {
  const origin = library({ "v1.0.0": offering("a", "b"), "v1.1.0": offering("a") });
  const parent = scratchFolder();
  git(parent, "clone", "--quiet", "--depth=1", pathToFileURL(origin).href, "tool");
  expect(lastRung(await stability(join(parent, "tool")))).toMatchObject({
    verdict: "unknown",
    fix: "run git fetch --unshallow --tags",
  });
});

test.each([
  ["pkg@1.2.3", "pkg", [1, 2, 3], true],
  ["@scope/pkg@1.2.3", "@scope/pkg", [1, 2, 3], true],
  ["ignore-0.4.33", "ignore", [0, 4, 33], true],
  ["api/v1.2.0", "api", [1, 2, 0], true],
  ["8.1", "", [8, 1], true],
  ["21.04.1", "", [21, 4, 1], true],
  ["release-3.2", "", [3, 2], true],
  ["curl-8_5_0", "curl", [8, 5, 0], true],
  ["v5.3.9.RELEASE", "", [5, 3, 9], true],
  ["2.0.0rc1", "", [2, 0, 0], false],
  ["v1.0.0-beta.2", "", [1, 0, 0], false],
  ["1.5.x", "", [1, 5], false],
])("the tag %s", (name, series, version, isStable) => {
  expect(readTagName(name)).toEqual({ series, version, isStable });
});

test("any package, separator and version are read back, and versions are ordered by number", () => {
  const version = fc.array(fc.nat(9999), { minLength: 2, maxLength: 4 });
  const series = fc.constantFrom("core", "my-lib", "@a/b", "s3", "log4j");
  const separator = fc.constantFrom("@", "-", "-v", "/v", "_");
  const property = fc.property(series, separator, version, (name, mark, parts) => {
    expect(readTagName(name + mark + parts.join("."))).toEqual({ series: name, version: parts, isStable: true });
    expect(readTagName(`${name}${mark}${parts.join(".")}-rc.1`).isStable).toBe(false);
    expect(compareVersions(parts, parts.with(-1, parts.at(-1) + 1))).toBeLessThan(0);
  });
  fc.assert(property, { seed: 1 });
});

test("no text makes the tag reader throw or give a version that is not numbers", () => {
  const property = fc.property(fc.string({ unit: fc.constantFrom(..."v1.0-_/@rc+é") }), (name) => {
    expect((readTagName(name)?.version ?? []).every(Number.isInteger)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  ["met", 'Object.defineProperty(module.exports, "decode", { value: decode });'],
  ["unmet", 'Object.defineProperty(cache, "decode", { value: decode });'],
])("an export that leaves the literal is %s after %s", async (verdict, line) => {
  const exporting = (names, rest = "") => ({
    "index.js": `function sign() {}\nfunction decode() {}\nmodule.exports = { ${names} };\n${rest}\n`,
  });
  const folder = makeRepository(
    { "package.json": '{ "name": "tool", "main": "index.js" }' },
    { "v1.0.0": exporting("sign, decode"), "v2.0.0": exporting("sign", line) },
  );
  expect(lastRung(await stability(folder)).verdict).toBe(verdict);
});
