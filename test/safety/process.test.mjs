import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { makeRepository, scratchFolder } from "../support/repository.mjs";
import { filesUnder, startScan, TOOL } from "./support.mjs";

let folder;
let expected;
const scanWith = async (cache, target = folder) =>
  (await startScan([target, "-q", "--json"], { XDG_CACHE_HOME: cache }).ended).stdout;

beforeAll(async () => {
  folder = makeRepository(TOOL, { "v1.0.0": {}, "v1.1.0": { "NOTES.txt": "more" } });
  expected = (await startScan([folder, "--json", "--no-cache"]).ended).stdout;
});

test("a cache that is shared, damaged or full changes no result", async () => {
  const cache = scratchFolder();
  expect(await Promise.all([1, 2, 3].map(() => scanWith(cache)))).toEqual([expected, expected, expected]);
  const entries = filesUnder(cache);
  expect(entries.length).toBeGreaterThan(3);
  for (const file of entries) writeFileSync(file, readFileSync(file, "utf8").replaceAll("list", "lost").slice(0, -1));
  expect(await scanWith(cache)).toBe(expected);

  // An entry that leads into a folder that is gone can be neither read nor written, as on a full disk.
  for (const file of entries) {
    rmSync(file);
    symlinkSync(join(cache, "gone/entry"), file);
  }
  expect(await scanWith(cache)).toBe(expected);
});

test("a cache that can't be written changes no result, for a URL too", async () => {
  // Permissions would not stop root.
  const blocked = join(scratchFolder(), "file");
  writeFileSync(blocked, "");
  expect(await scanWith(blocked)).toBe(expected);
  expect(await scanWith(blocked, pathToFileURL(folder).href)).toBe(expected);
});

test("Ctrl-C during a fetch ends the scan at once, and leaves no clone", async () => {
  const server = createServer(() => {});
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const temporary = scratchFolder();
  const url = `http://127.0.0.1:${server.address().port}/tool.git`;
  const { child, ended } = startScan([url, "-q", "--no-cache"], { TMPDIR: temporary, no_proxy: "*" });
  await once(server, "request");
  expect(readdirSync(temporary)).toHaveLength(1);
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ signal: "SIGINT", stdout: "", stderr: "" });
  await vi.waitFor(() => expect(readdirSync(temporary)).toEqual([]), { timeout: 20_000 });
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
