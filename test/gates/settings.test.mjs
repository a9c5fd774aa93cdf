import fc from "fast-check";
import { expect, test } from "vitest";
import { scan } from "../../dist/index.js";
import { makeRepository, runScan, writeFiles } from "../support/repository.mjs";
import { EXAMPLE_PLUGIN, LEVEL_TWO } from "../support/stewardship.mjs";

const FILE = ".ladderscan.yaml";
const OPTIONS = { plugins: [EXAMPLE_PLUGIN], only: ["stewardship"] };
const scanWith = (text, files = LEVEL_TWO) => scan(makeRepository({ ...files, [FILE]: text }), OPTIONS);

test("lists the settings that had an effect, and notices those that look mistyped", async () => {
  const report = await scanWith(`
ignore: [/CONTRIBUTING.md, nothing/]
surfaces: { service: true, desktop: false }
waivers:
  - { rung: stewardship.all.1, reason: it is met }
  - { rung: stewardship.all.3, reason: in the organisation's repository }
  - { rung: stewardship.all.7, reason: a slip }
`);
  expect(report.ladders[0].level).toBe(1);
  expect(report.surfaces.map(({ kind }) => kind)).toEqual(["service"]);
  expect(report.settings).toEqual({
    path: FILE,
    effects: ["ignore: CONTRIBUTING.md", "surfaces: service was added"],
    waivers: [{ rung: "stewardship.all.3", reason: "in the organisation's repository" }],
  });
  expect(report.notices.map(({ message }) => message)).toEqual([
    "ignore: nothing hides no file",
    "waivers: no rung is named stewardship.all.7",
  ]);
});

test("a role from the settings counts, and --no-settings leaves the file unread", () => {
  const files = { "README.md": "# tool\n\nIt adds.\n", "add.py": "def add(a, b):\n    return a + b\n" };
  const probe = "from add import add\n\ndef test_add():\n    assert add(1, 2) == 3\n";
  const folder = makeRepository({ ...files, "probes/adding.py": probe, [FILE]: "roles:\n  test: [probes]\n" });
  const { stdout } = runScan([folder, "--only", "changeability"]);
  expect(stdout).toContain("changeability.all.1 met");
  expect(stdout).toMatch(/\.ladderscan\.yaml: roles: .* as test/);
  writeFiles(folder, { [FILE]: "roles: [" });
  expect(runScan([folder, "--only", "changeability", "--no-settings"]).stdout).toContain("changeability.all.1 unmet");
});

test("a revision is scanned with its own settings", async () => {
  const folder = makeRepository(LEVEL_TWO, { v1: { [FILE]: "ignore: [LICENSE]" }, v2: { [FILE]: null } });
  expect((await scan(folder, { ...OPTIONS, ref: "v1" })).ladders[0].level).toBe(0);
  expect(await scan(folder, OPTIONS)).not.toHaveProperty("settings");
});

test.each([
  "\ufeff# why\r\nignore:\r\n  - LICENSE  # old\r\n",
  '{ "ignore": ["./LICENSE"] }',
  "---\nignore: ['LIC*']\nwaivers:\n  # - rung: a\n",
])("reads %j", async (text) => {
  expect((await scanWith(text)).ladders[0].level).toBe(0);
});

test.each([
  ["ignore: []\nignored: [a]", ':2: Unrecognized key: "ignored"'],
  ["plugins: [./evil.mjs]", ':1: Unrecognized key: "plugins"'],
  ["roles:\n  test: [a]\n  tests: [b]", ":3: roles"],
  ["surfaces:\n  cli: no", ":2: surfaces.cli"],
  ["waivers:\n  - rung: a\n    reason: b\n  - rung: c", ":4: waivers.1.reason: a waiver needs a reason"],
  ["waivers:\n  - rung: a\n    reason: ' '", ":3: waivers.0.reason: a waiver needs a reason"],
  ["waivers:\n  - reason: b", ":2: waivers.0: a waiver names either"],
  ["ignore: [a]\nignore: [b]", ":2: Map keys must be unique"],
  ["ignore:\n  - a\n  - *.min.js", ":3: aliases are not read; a glob that starts with * needs quotes"],
  ["ignore:\n  - '*a*a*a*a*a*a*b'", ":2: ignore.0: a glob may have at most 2 of *"],
  ["ignore:\n  - '**/a/**/a/**/b'", ":2: ignore.0: a glob may have at most 2 of **/"],
  ["ignore:\n  - '+(a|aa)b'", ":2: ignore.0: a glob knows only"],
  ["ignore: [/]", ":1: ignore.0: a glob must name something"],
  ["- a", ":1: Invalid input"],
  [Buffer.from("ignore: [a]", "utf16le"), "it is not UTF-8 text"],
  [{ link: "LICENSE" }, "it is not a readable, regular file"],
  [{ repeat: "# note\n", times: 10_000 }, "it is over 64 KB"],
])("refuses %j", async (text, words) => {
  await expect(scanWith(text)).rejects.toMatchObject({ kind: "unreadable", message: expect.stringContaining(words) });
});

test("any glob is either applied or refused with its line", async () => {
  const folder = makeRepository({ ...LEVEL_TWO, [`${"a".repeat(200)}/${"a".repeat(200)}`]: "" });
  const globs = fc.string({ unit: fc.constantFrom(..."aaa**/?.+@!({[,|)}]^$\\ "), maxLength: 12 });
  const isHandled = async (glob) => {
    writeFiles(folder, { [FILE]: JSON.stringify({ ignore: [glob] }) });
    const outcome = await scan(folder, OPTIONS).catch((error) => error);
    expect(outcome.settings?.path ?? outcome.message).toMatch(/^\.ladderscan\.yaml(?:$|:1: ignore\.0)/);
  };
  await fc.assert(fc.asyncProperty(globs, isHandled), { seed: 6, numRuns: 40 });
});
