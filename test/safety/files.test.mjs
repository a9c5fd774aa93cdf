import { chmodSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { scan } from "../../dist/index.js";
import { startScan } from "../support/processes.mjs";
import { rungsOf } from "../support/reports.mjs";
import { makePipe, makeRepository, writeFiles } from "../support/repository.mjs";
import { boundByPermissions, kindsOf, noticesOf, TOOL, verdictsOf } from "./support.mjs";

const WORKFLOW = ".github/workflows/ci.yml";
const FIRST = { "v1.0.0": {} };
const LFS_POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 12\n`;
const uncached = (folder, options) => scan(folder, { cache: false, ...options });
const scanFiles = (files) => uncached(makeRepository(files));
const eachText = (change) => Object.fromEntries(Object.entries(TOOL).map(([path, text]) => [path, change(text)]));

let clean;
beforeAll(async () => {
  clean = await scanFiles(TOOL);
});

test.each([
  ["a BOM", (text) => `\ufeff${text}`],
  ["CR", (text) => text.replaceAll("\n", "\r")],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
])("%s changes nothing in the report", async (_, change) => {
  expect(await scanFiles(eachText(change))).toEqual(clean);
});

test.each([
  ["JSON with comments", { "package.json": `// dock\n${TOOL["package.json"].replace(/\n}/, ", /* end */\n}")}` }],
  [
    "YAML anchors and merges",
    {
      [WORKFLOW]: `on: [push, pull_request]
x: &job
  runs-on: ubuntu-latest
  steps: [{ run: npm test }]
jobs:
  test:
    <<: *job
`,
    },
  ],
  ["several YAML documents", { [WORKFLOW]: `---\n# The gate.\n---\n${TOOL[WORKFLOW]}---\n` }],
])("%s gives the same verdicts", async (_, files) => {
  const report = await scanFiles({ ...TOOL, ...files });
  expect([verdictsOf(report), report.notices]).toEqual([verdictsOf(clean), []]);
});

test.each(["mes outils/ré sumé.js", "src/two\nlines.js"])("the path %j is read, in git and out", async (path) => {
  const manifest = TOOL["package.json"].replace('"src/cli.js"', JSON.stringify(path));
  const files = { ...TOOL, "package.json": manifest, "src/cli.js": null, [path]: TOOL["src/cli.js"] };
  const inGit = makeRepository(files, FIRST);
  for (const report of [await scanFiles(files), await uncached(inGit), await uncached(inGit, { ref: "HEAD" })]) {
    expect(report.clis[0].commands[1].at.path).toBe(path);
  }
});

const DAMAGE = {
  "doesn't parse": '{ "name": [\n',
  "is a dangling link": { link: "gone" },
  "is an LFS pointer": LFS_POINTER,
};
const damagedFiles = ["package.json", WORKFLOW, "README.md", "src/cli.js", "test/cli.test.js"].flatMap((path) =>
  Object.keys(DAMAGE)
    .filter((how) => how !== "doesn't parse" || /json$|yml$/.test(path))
    .map((how) => [path, how]),
);

function expectOnlyUnknowns(report, before = clean) {
  const verdicts = verdictsOf(before);
  const turned = rungsOf(report).filter(
    ({ id, verdict }) => verdict !== "unknown" && (verdicts[id] ?? verdict) !== verdict,
  );
  expect(turned.map(({ id, reason }) => `${id}: ${reason}`)).toEqual([]);
  const dropped = report.ladders.filter(({ applicable }, index) => !applicable && before.ladders[index].applicable);
  expect(dropped.map(({ id }) => id)).toEqual([]);
}

test.each(damagedFiles)("when %s %s, it is named and what depended on it is unknown", async (path, how) => {
  const report = await scanFiles({ ...TOOL, [path]: DAMAGE[how] });
  expect(Object.keys(noticesOf(report))).toEqual([path]);
  expectOnlyUnknowns(report);
});

const bound = boundByPermissions();

for (const [closed, releases, named] of [
  ["src/cli.js", FIRST, "src/cli.js"],
  [WORKFLOW, undefined, WORKFLOW],
  [".github", FIRST, WORKFLOW],
  ["src", FIRST, "src/cli.js"],
  ["src", undefined, "src"],
]) {
  bound.test(`when ${closed} may not be read, it is named and what depended on it is unknown`, async () => {
    const folder = makeRepository(TOOL, releases);
    // The report of a scan that could read it is in the cache.
    const before = await scan(folder);
    chmodSync(join(folder, closed), 0);
    onTestFinished(() => chmodSync(join(folder, closed), 0o700));
    const report = JSON.parse((await startScan(["--json"], {}, folder, bound.launcher).ended).stdout);
    expect(Object.keys(noticesOf(report))).toEqual([named]);
    expectOnlyUnknowns(report, before);
  });
}

bound.test("without git, a folder that may not be listed is named", async () => {
  const folder = makeRepository(TOOL);
  chmodSync(join(folder, "test"), 0);
  onTestFinished(() => chmodSync(join(folder, "test"), 0o700));
  const report = JSON.parse((await startScan(["--json"], {}, folder, bound.launcher).ended).stdout);
  expect([Object.keys(noticesOf(report)), kindsOf(report)]).toEqual([["test"], ["cli"]]);
});

test.each([
  ["nothing", {}],
  ["only docs", { "README.md": "# Notes\n", "docs/guide.md": "# Guide\n" }],
  ["only tests", { "test/cli.test.js": TOOL["test/cli.test.js"] }],
])("a repository of %s has no surface", async (_, files) => {
  for (const releases of [undefined, {}, FIRST]) {
    const report = await uncached(makeRepository(files, releases));
    expect([report.surfaces, report.notices, report.ladders.length]).toEqual([[], [], 10]);
    expect(JSON.stringify(report)).not.toContain("failed");
  }
});

test("nothing outside is read through a link, $ref, include, extends or workspace glob", async () => {
  const folder = makeRepository(
    {
      ...TOOL,
      "package.json": JSON.stringify({
        ...JSON.parse(TOOL["package.json"]),
        workspaces: ["../*"],
        main: "../out/a.js",
      }),
      "tsconfig.json": '{ "extends": "../out/tsconfig.json" }',
      Makefile: "include ../out/Makefile\n",
      [WORKFLOW]: `${TOOL[WORKFLOW]}      - run: make test && sh ../out/run.sh\n      - uses: ./../out\n`,
      "openapi.yaml": "openapi: 3.1.0\npaths:\n  /a:\n    $ref: ../out/paths.yaml\n",
      "AGENTS.md": { link: "../out/notes.md" },
      "lib/a.js": "export {};\n",
    },
    FIRST,
  );
  const outside = join(dirname(folder), "out");
  rmSync(join(folder, "lib"), { recursive: true });
  writeFiles(folder, { lib: { link: outside }, "CHANGELOG.md": { link: join(outside, "notes.md") } });
  const without = await uncached(folder);
  writeFiles(outside, {
    "package.json": '{ "name": "outside", "bin": "a.js" }',
    "a.js": "export const outside = process.env.OUTSIDE_TOKEN;\n",
    "tsconfig.json": '{ "compilerOptions": { "strict": true } }',
    Makefile: "test:\n\teslint outside\n",
    "run.sh": "eslint outside\n",
    "action.yml": "runs: { steps: [{ run: eslint outside }] }\n",
    "paths.yaml": "get: { summary: outside }\n",
    "notes.md": "# Outside\n\n## 1.0.0\n\nRun `npm test`.\n",
  });
  expect(await uncached(folder)).toEqual(without);
  renameSync(join(folder, ".git"), join(outside, "moved"));
  expect(JSON.stringify(await uncached(folder))).not.toMatch(/OUTSIDE|Outside|eslint outside/);
});

test.each([[undefined], [FIRST]])("loops, pipes and names that are not UTF-8 get a notice (%j)", async (releases) => {
  const loops = { "AGENTS.md": { link: "CLAUDE.md" }, "CLAUDE.md": { link: "AGENTS.md" }, "src/pipe.js": "" };
  const folder = makeRepository({ ...TOOL, ...loops }, releases);
  symlinkSync("..", join(folder, "src/up"));
  rmSync(join(folder, "src/pipe.js"));
  makePipe(join(folder, "src/pipe.js"));
  const named = ["AGENTS.md", "src/pipe.js"];
  // Other systems refuse such a name.
  if (process.platform === "linux") {
    writeFileSync(Buffer.concat([Buffer.from(join(folder, "src/")), Buffer.from("é.js", "latin1")]), "");
    named.push("src/\ufffd.js");
  }
  const report = await uncached(folder);
  expect(Object.keys(noticesOf(report))).toEqual(expect.arrayContaining(named));
  expect(kindsOf(report)).toEqual(["cli"]);
});

test("a $ref, include, extends or workspace that leads back to itself ends", async () => {
  const manifest = { ...JSON.parse(TOOL["package.json"]), workspaces: [".", "**"], scripts: { test: "make test" } };
  const report = await scanFiles({
    ...TOOL,
    "package.json": JSON.stringify(manifest),
    Makefile: "include Makefile\nAGAIN = $(AGAIN)\ntest: test\n\t$(AGAIN) npm test\n\tvitest run\n",
    "tsconfig.json": '{ "extends": "./tsconfig.json" }',
    "src/types.ts": "export type Berth = string;\n",
    "openapi.yaml": 'openapi: 3.1.0\npaths:\n  /a:\n    $ref: "openapi.yaml#/paths/~1a"\n',
  });
  expect(JSON.stringify(report)).not.toContain("failed:");
  expect(kindsOf(report)).toContain("cli");
});

test("a name from the repository is never read as a regular expression", async () => {
  const source = `${TOOL["src/cli.js"]}if (process.env["(A_DEBUG"]) console.error("listing");\n`;
  const report = await scanFiles({ ...TOOL, "src/cli.js": source });
  expect(JSON.stringify(report)).not.toContain("Invalid regular expression");
  expect(verdictsOf(report)).toEqual(verdictsOf(clean));
});
