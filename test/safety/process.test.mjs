import { once } from "node:events";
import { chmodSync, readdirSync, readFileSync, rmSync, symlinkSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { startScan } from "../support/processes.mjs";
import { commit, makeRepository, scratchFolder } from "../support/repository.mjs";
import { serveRepository } from "../support/servers.mjs";
import { boundByPermissions, filesUnder, TOOL } from "./support.mjs";

let folder;
let expected;
const scanWith = async (cache, target = folder, launcher = []) =>
  (await startScan([target, "-q", "--json"], { XDG_CACHE_HOME: cache }, undefined, launcher).ended).stdout;

beforeAll(async () => {
  folder = makeRepository(TOOL, { "v1.0.0": {}, "v1.1.0": { "NOTES.txt": "more" } });
  expected = (await startScan([folder, "--json", "--no-cache"]).ended).stdout;
});

test("a cache that is shared or damaged changes no result", async () => {
  const cache = scratchFolder();
  expect(await Promise.all([1, 2, 3].map(() => scanWith(cache)))).toEqual([expected, expected, expected]);
  const entries = filesUnder(cache);
  expect(entries.length).toBeGreaterThan(3);
  for (const file of entries) writeFileSync(file, readFileSync(file, "utf8").replaceAll("list", "lost").slice(0, -1));
  expect(await scanWith(cache)).toBe(expected);

  // An entry that leads into a folder that is gone can be neither read nor written.
  for (const file of entries) {
    rmSync(file);
    symlinkSync(join(cache, "gone/entry"), file);
  }
  expect(await scanWith(cache)).toBe(expected);
});

test("a cache that fills up in the middle of its entries changes no result, then or later", async () => {
  const cache = scratchFolder();
  const withOneBlockPerFile = ["sh", "-c", 'ulimit -f 1 && exec "$@"', "sh"];
  expect(await scanWith(cache, folder, withOneBlockPerFile)).toBe(expected);
  const bytesKept = () => filesUnder(cache).reduce((sum, file) => sum + readFileSync(file).length, 0);
  const cutShort = bytesKept();
  expect(await scanWith(cache)).toBe(expected);
  expect(bytesKept()).toBeGreaterThan(cutShort);
});

const bound = boundByPermissions();

bound.test("a read-only cache changes no result, also when its copy of a URL is out of date", async () => {
  const [cache, origin] = [scratchFolder(), makeRepository(TOOL, { "v1.0.0": {} })];
  const url = pathToFileURL(origin).href;
  await scanWith(cache, url);
  commit(origin, { "AGENTS.md": "Run `npm test`.\n" }, "v1.1.0");
  const setModes = (mode) => {
    for (const path of readdirSync(cache, { recursive: true })) chmodSync(join(cache, path), mode);
  };
  setModes(0o500);
  onTestFinished(() => setModes(0o700));
  expect(await scanWith(cache, folder, bound.launcher)).toBe(expected);
  expect(await scanWith(cache, url, bound.launcher)).toBe(await scanWith(scratchFolder(), url));
});

test("a cache that can't be made changes no result, for a URL too", async () => {
  const blocked = join(scratchFolder(), "file");
  writeFileSync(blocked, "");
  expect(await scanWith(blocked)).toBe(expected);
  expect(await scanWith(blocked, pathToFileURL(folder).href)).toBe(expected);
});

test("Ctrl-C during a fetch ends the scan at once, and leaves no clone", async () => {
  const { server, host } = await serveRepository(folder, () => true);
  const temporary = scratchFolder();
  const url = `http://${host}/team/tool.git`;
  const { child, ended } = startScan([url, "-q", "--no-cache"], { TMPDIR: temporary, no_proxy: "*" });
  await once(server, "request");
  expect(readdirSync(temporary)).toHaveLength(1);
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ signal: "SIGINT", stdout: "", stderr: "" });
  await vi.waitFor(() => expect(readdirSync(temporary)).toEqual([]), { timeout: 20_000 });
});

test("Ctrl-C in the middle of a scan leaves the repository as it was, and a cache that still serves", async () => {
  const [cache, temporary] = [scratchFolder(), scratchFolder()];
  const before = filesUnder(folder);
  const firstEntry = watch(cache);
  onTestFinished(() => firstEntry.close());
  const { child, ended } = startScan([folder, "-q", "--json"], { XDG_CACHE_HOME: cache, TMPDIR: temporary });
  await once(firstEntry, "change");
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ stderr: "" });
  expect([filesUnder(folder), readdirSync(temporary)]).toEqual([before, []]);
  expect(await scanWith(cache)).toBe(expected);
});

test("a closed pipe ends the scan quietly, and leaves no clone", async () => {
  const temporary = scratchFolder();
  const { child, ended } = startScan([pathToFileURL(folder).href, "--json", "--no-cache"], { TMPDIR: temporary });
  child.stdout.destroy();
  child.stderr.destroy();
  expect(await ended).toMatchObject({ status: 0 });
  expect(readdirSync(temporary)).toEqual([]);
});

test("a closed stderr doesn't change the exit status", async () => {
  const { child, ended } = startScan([join(folder, "gone")]);
  child.stderr.destroy();
  expect(await ended).toMatchObject({ status: 3 });
});
