import { execFileSync } from "node:child_process";
import { appendFileSync, chmodSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { scan } from "../../dist/index.js";
import { startScan } from "../support/processes.mjs";
import { rungOf, rungsOf } from "../support/reports.mjs";
import { commit, git, makePipe, makeRepository, runScan, scratchFolder, writeFiles } from "../support/repository.mjs";
import { kindsOf, noticesOf, objectFile, TOOL, verdictsOf } from "./support.mjs";

const RELEASES = { "v1.0.0": {}, "v1.1.0": { "NOTES.txt": "more" } };
const uncached = (folder, options) => scan(folder, { cache: false, ...options });
const removalRung = (report) => rungOf(report, "stability.all.4");

/** A script that only leaves a marker beside itself. */
function makeProbe() {
  const folder = scratchFolder();
  const [script, marker] = [join(folder, "probe.sh"), join(folder, "ran")];
  writeFileSync(script, `#!/bin/sh\n: > '${marker}'\n`, { mode: 0o755 });
  return { script, marker };
}

function cloneOf(origin, ...flags) {
  const folder = join(scratchFolder(), "tool");
  git(origin, "clone", "--quiet", ...flags, pathToFileURL(origin).href, folder);
  return folder;
}

test("no hook, filter, pager, script or config file of the repository runs", () => {
  const { script, marker } = makeProbe();
  const touch = `require("node:fs").writeFileSync(${JSON.stringify(marker)}, "");`;
  const files = {
    ...TOOL,
    ".gitattributes": "* filter=probe diff=probe\n",
    "package.json": TOOL["package.json"].replace("vitest run", script),
    Makefile: `X := $(shell ${script})\ntest:\n\t${script}\n`,
    "setup.py": `open(${JSON.stringify(marker)}, "w")\n`,
    "eslint.config.cjs": touch,
    ".ladderscan.js": touch,
    "node_modules/yaml/index.js": touch,
  };
  const folder = makeRepository(files, RELEASES);
  const programs = "core.fsmonitor core.pager core.sshCommand core.alternateRefsCommand diff.external gpg.program";
  for (const key of `${programs} filter.probe.clean filter.probe.smudge diff.probe.textconv pager.ls-files`.split(
    " ",
  )) {
    git(folder, "config", key, script);
  }
  for (const hook of ["post-index-change", "reference-transaction", "post-checkout"]) {
    writeFiles(folder, { [`.git/hooks/${hook}`]: readFileSync(script, "utf8") });
    chmodSync(join(folder, ".git/hooks", hook), 0o755);
  }
  appendFileSync(join(folder, "src/cli.js"), "// edited\n");

  for (const args of [[], ["--ref", "v1.1.0"], ["diff", "v1.0.0", "."]]) {
    expect(runScan([...args, "--no-cache"], { cwd: folder }).status).toBe(0);
  }
  expect(existsSync(marker)).toBe(false);
  git(folder, "status");
  expect(existsSync(marker), "plain git does run the probe").toBe(true);
});

test("a partial clone fetches nothing, and what it lacks is unknown", async () => {
  const { script, marker } = makeProbe();
  const older = { ...TOOL, "src/cli.js": TOOL["src/cli.js"].replace("--json", "--yaml") };
  const origin = makeRepository(older, { "v1.0.0": {}, "v1.1.0": TOOL });
  git(origin, "config", "uploadpack.allowFilter", "true");
  const folder = cloneOf(origin, "--filter=blob:none");
  git(folder, "config", "remote.origin.uploadpack", script);

  const [partial, whole] = [await uncached(folder), await uncached(origin)];
  expect(existsSync(marker)).toBe(false);
  expect(whole.contracts.removals).toHaveLength(1);
  const differing = rungsOf(partial).filter(({ id, verdict }) => verdict !== verdictsOf(whole)[id]);
  expect(new Set(differing.map(({ verdict }) => verdict))).toEqual(new Set(["unknown"]));
});

test("core.worktree and core.bare don't change which files are read", async () => {
  const folder = makeRepository(TOOL, RELEASES);
  const clean = await uncached(folder);
  git(folder, "config", "core.worktree", makeRepository({ "AGENTS.md": "Run npm test." }));
  expect(await uncached(folder)).toEqual(clean);
  git(folder, "config", "core.bare", "true");
  expect(await uncached(folder)).toEqual(clean);
});

test("a linked work tree and a .git folder are read like their repository", async () => {
  const folder = makeRepository(TOOL, RELEASES);
  const linked = join(scratchFolder(), "tool");
  git(folder, "worktree", "add", "--detach", linked);
  const clean = await uncached(folder);
  expect(await uncached(linked)).toEqual(clean);
  expect(await uncached(join(folder, ".git"))).toEqual(clean);
});

test.runIf(process.getuid?.() === 0)("a repository of another user gets its result", async () => {
  const folder = makeRepository(TOOL, RELEASES);
  const own = await uncached(folder);
  execFileSync("chown", ["-R", "65534", folder]);
  expect(await uncached(folder)).toEqual(own);
});

test("tags, paths and revisions that start with a dash stay data", async () => {
  const folder = makeRepository({ ...TOOL, "--output=made.js": "export {};\n" }, { "--output=made-1.0.0": {} });
  commit(folder, {}, "--output=made-1.1.0");
  expect((await uncached(folder)).contracts.releases).toEqual(["--output=made-1.0.0", "--output=made-1.1.0"]);
  await expect(uncached(folder, { ref: "--output=made" })).rejects.toThrow("no revision named");
  expect(git(folder, "status", "--porcelain")).toBe("");
});

test.each([
  ["a config that doesn't parse", { ".git/config": "[core\n" }, /without git: bad config line 1/],
  ["a damaged HEAD", { ".git/HEAD": "" }, /without git: not a git repository/],
  ["a damaged index", { ".git/index": "damaged" }, /every file is read.*index/],
])("%s gets a notice and the rest of the report", async (_, damage, message) => {
  const folder = makeRepository(TOOL, RELEASES);
  writeFiles(folder, damage);
  const report = await uncached(folder);
  expect(noticesOf(report)[".git"]).toMatch(message);
  expect(kindsOf(report)).toEqual(["cli"]);
});

test.each([
  ["a tag of a missing commit", { ".git/refs/tags/v9.0.0": `${"1".repeat(40)}\n` }, "missing object"],
  ["a damaged list of tags", { ".git/packed-refs": "damaged\n" }, ".git/packed-refs"],
])("%s is named, and doesn't pass for a clone without tags", async (_, damage, cause) => {
  const folder = makeRepository(TOOL, { "": {} });
  expect((await scan(folder)).notices).toEqual([]);
  writeFiles(folder, damage);
  const report = await scan(folder);
  expect(noticesOf(report)[".git"]).toContain(cause);
  for (const id of ["stability.all.1", "stability.all.4"]) {
    expect(rungOf(report, id)).toMatchObject({
      verdict: "unknown",
      reason: expect.stringContaining(cause),
      fix: expect.stringContaining("git fsck"),
    });
  }
});

test("a damaged file of a release gives no verdict on removals, and a repair is seen at once", async () => {
  const withOption = TOOL["src/cli.js"].replace('.option("--json"', '.option("--old", "Old").option("--json"');
  const folder = makeRepository(TOOL, {
    "v1.0.0": { "src/cli.js": withOption },
    "v1.1.0": { "src/cli.js": `${TOOL["src/cli.js"]}\n` },
    "v1.2.0": { "src/cli.js": TOOL["src/cli.js"] },
  });
  const file = objectFile(folder, "v1.0.0:src/cli.js");
  const whole = readFileSync(file);
  rmSync(file);
  writeFileSync(file, whole.subarray(0, -10));
  expect(removalRung(await scan(folder))).toMatchObject({
    verdict: "unknown",
    reason: expect.stringContaining("the releases can't be read"),
  });
  writeFileSync(file, whole);
  expect(removalRung(await scan(folder))).toMatchObject({ verdict: "unmet", reason: expect.stringContaining("--old") });
});

test("without git installed there is a notice, and the rest of the report", () => {
  const env = { ...process.env, PATH: scratchFolder() };
  const report = JSON.parse(runScan([makeRepository(TOOL, RELEASES), "--json"], { env }).stdout);
  expect(noticesOf(report)).toEqual({ ".git": "read as a folder without git: git is not installed" });
});

test("a named pipe that git would wait on gets a notice", async () => {
  const [head, included, ignore] = [1, 2, 3].map(() => makeRepository(TOOL, RELEASES));
  makePipe(join(head, ".git/HEAD"));
  git(included, "config", "include.path", "more");
  makePipe(join(included, ".git/more"));
  makePipe(join(ignore, ".gitignore"));
  const runs = await Promise.all([head, included, ignore].map((folder) => startScan([folder, "--json"]).ended));
  for (const { stdout } of runs) {
    expect(noticesOf(JSON.parse(stdout))[".git"]).toContain("named pipe");
    expect(kindsOf(JSON.parse(stdout))).toEqual(["cli"]);
  }
});

test("a missing blob is named, and the rest is read", async () => {
  const folder = makeRepository(TOOL, RELEASES);
  rmSync(objectFile(folder, "HEAD:README.md"));
  const report = await uncached(folder, { ref: "HEAD" });
  expect(noticesOf(report)).toEqual({
    ".": expect.stringContaining("v1.1.0 can't be read: this clone lacks its README.md"),
    "README.md": expect.stringContaining("missing"),
  });
  expect(kindsOf(report)).toEqual(["cli"]);
});

test("a clone without tags is unknown, with the command that fetches them", async () => {
  const origin = makeRepository(TOOL, RELEASES);
  const [whole, report] = [await uncached(origin), await uncached(cloneOf(origin, "--no-tags"))];
  const differing = rungsOf(report).filter(({ id, verdict }) => verdict !== verdictsOf(whole)[id]);
  expect(differing).not.toEqual([]);
  for (const rung of differing)
    expect(rung).toMatchObject({ verdict: "unknown", fix: expect.stringMatching(/git fetch/) });
});

test("export-ignore hides nothing, and an empty submodule is named", async () => {
  const folder = makeRepository(
    { ...TOOL, ".gitattributes": "/test export-ignore\n/.github export-ignore\n" },
    RELEASES,
  );
  git(folder, "update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},modules/kit`);
  git(folder, "commit", "--quiet", "--message", "add a submodule");
  const clean = verdictsOf(await uncached(makeRepository(TOOL, RELEASES)));
  for (const ref of [undefined, "HEAD"]) {
    const report = await uncached(folder, { ref });
    expect(noticesOf(report)).toEqual({ "modules/kit": "a submodule, which is not read" });
    expect(verdictsOf(report)).toEqual(clean);
  }
});
