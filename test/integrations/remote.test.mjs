import { execFile } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import glob from "fast-glob";
import { expect, test } from "vitest";
import { BIN, commit, git, makeRepository, scratchFolder } from "../support/repository.mjs";
import { askForLogin, serveRepository } from "../support/servers.mjs";
import { LEVEL_TWO, STEWARDSHIP } from "../support/stewardship.mjs";

const PASSWORD = "open-sesame";

/** Asynchronous, so that a server in this process can answer. Everything it writes is under `home`. */
function scanFrom(home, ...args) {
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home };
  return new Promise((resolve) => {
    execFile(process.execPath, [BIN, ...STEWARDSHIP, "--json", ...args], { env, cwd: home }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr, report: JSON.parse(stdout) }),
    );
  });
}

test("a URL is cloned into the cache, and later scans follow its commits, tags and default branch", async () => {
  const folder = makeRepository({ LICENSE: "MIT\n" }, { v1: {} });
  const [home, url] = [scratchFolder(), pathToFileURL(folder).href];
  expect((await scanFrom(home, url)).report).toMatchObject({ repository: { name: "tool" }, ladders: [{ level: 1 }] });

  git(folder, "checkout", "--quiet", "-b", "trunk");
  commit(folder, LEVEL_TWO, "v2");
  git(folder, "tag", "--delete", "v1");
  expect((await scanFrom(home, url)).report).toEqual((await scanFrom(home, folder)).report);
  expect((await scanFrom(home, url, "--ref", "main")).report.ladders[0].level).toBe(1);
  expect((await scanFrom(home, url, "--ref", "v1")).status).toBe(3);

  const [head, ...others] = glob.sync(".cache/ladderscan/clones/*/tool.git/HEAD", { cwd: home });
  expect(others).toEqual([]);
  writeFileSync(join(home, head), "damaged");
  expect((await scanFrom(home, url)).report.ladders[0].level).toBe(2);
});

test("--no-cache leaves no clone behind", async () => {
  const home = scratchFolder();
  expect((await scanFrom(home, pathToFileURL(makeRepository(LEVEL_TWO, { v1: {} })).href, "--no-cache")).status).toBe(
    0,
  );
  expect(readdirSync(home)).toEqual([]);
});

test("a URL's password is used, but never stored or printed; without one nothing waits", async () => {
  const { host } = await serveRepository(
    makeRepository(LEVEL_TWO, { v1: {} }),
    ({ headers }, response) => headers.authorization !== `Basic ${btoa(`ada:${PASSWORD}`)}` && askForLogin(response),
  );
  const address = `${host}/team/tool.git`;
  const home = scratchFolder();
  writeFileSync(join(home, ".gitconfig"), "[credential]\n\thelper = store\n");
  const allowed = await scanFrom(home, `http://ada:${PASSWORD}@${address}`);
  expect(allowed.report).toMatchObject({ repository: { name: "team/tool" }, ladders: [{ level: 2 }] });
  const refused = [
    await scanFrom(home, `http://bob:${PASSWORD}@${address}`),
    await scanFrom(home, `http://${address}`),
  ];
  expect(refused).toMatchObject(Array(2).fill({ status: 3, stderr: expect.stringContaining("needs credentials") }));

  const stored = glob.sync("**", { cwd: home, dot: true }).map((path) => readFileSync(join(home, path), "latin1"));
  expect(JSON.stringify([allowed, refused, stored])).not.toContain(PASSWORD);
});

test("what git would take for an option or a command stays data", async () => {
  const home = scratchFolder();
  for (const [target, status] of [
    ["ext::touch ran", 3],
    ["--upload-pack=touch ran", 3],
    ["ssh://-V/tool", 2],
    ["ext://touch/ran", 2],
  ]) {
    expect((await scanFrom(home, "--", target)).status, target).toBe(status);
  }
  expect(readdirSync(home)).toEqual([]);
});

test("a repository that is missing or empty gets one line, and leaves no copy", async () => {
  const [home, empty] = [scratchFolder(), makeRepository({}, {})];
  expect((await scanFrom(home, pathToFileURL(empty).href)).stderr).toMatch(
    /^error: can't fetch .*no default branch.*\n$/,
  );
  expect((await scanFrom(home, pathToFileURL(join(dirname(empty), "absent")).href)).status).toBe(3);
  expect(readdirSync(join(home, ".cache/ladderscan/clones"))).toEqual([]);
});
