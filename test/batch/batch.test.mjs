import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { makeBatch, makeProject, storedFiles, storedProjects, WITH_TESTS } from "../support/batch.mjs";
import { start } from "../support/processes.mjs";
import { commit, git, runScan } from "../support/repository.mjs";
import { askForLogin, serveRepository } from "../support/servers.mjs";

const summaryOf = (args) => JSON.parse(runScan(args).stdout);

test("later nights rescan only what has a new commit or tag, and say what rose and fell", () => {
  const [alpha, beta] = ["alpha", "beta"].map(makeProject);
  const { store, args } = makeBatch([alpha, pathToFileURL(beta).href, `${alpha}/.git # again`]);
  expect(summaryOf(args)).toMatchObject({ scanned: ["alpha", "beta"], unchanged: 0, failed: [] });
  const firstNight = storedFiles(store);
  expect(summaryOf(args)).toMatchObject({ scanned: [], unchanged: 2 });
  expect(storedFiles(store)).toEqual(firstNight);

  commit(alpha, WITH_TESTS);
  const rise = { project: "alpha", ladder: "changeability", before: 0, after: 1, rubricChanged: false };
  expect(summaryOf(args)).toMatchObject({ scanned: ["alpha"], unchanged: 1, rose: [rise], fell: [] });
  commit(alpha, { "README.md": null });
  git(beta, "tag", "nightly");
  expect(runScan(args.slice(0, -1)).stdout).toBe(
    "Fell\n  alpha: changeability L1 → L0\n\n2 scanned, 0 unchanged, 0 failed\n",
  );
  // The new tag changed nothing in beta's report, so no second one is kept.
  expect(storedProjects(store).map(({ history }) => history.length)).toEqual([3, 1]);
});

test("a failure, a bad line and a damaged project leave the rest, and the damaged file, alone", () => {
  const [alpha, beta] = ["alpha", "beta"].map(makeProject);
  const { store, args } = makeBatch([alpha, "./nowhere", "not a target", beta]);
  expect(runScan(args).status).toBe(3);
  const [damaged] = Object.keys(storedFiles(store, "projects/alpha*/project.json"));
  writeFileSync(join(store, damaged), "<<<<<<< HEAD");
  const { unchanged, failed } = summaryOf(args);
  expect(unchanged).toBe(1);
  expect(failed.map(({ project }) => project)).toEqual(["line 3", "alpha", "nowhere"]);
  expect(storedFiles(store)[damaged]).toBe("<<<<<<< HEAD");
});

test("a project's own settings count only with --settings", () => {
  const alpha = makeProject("alpha");
  commit(alpha, { ...WITH_TESTS, ".ladderscan.yaml": "ignore: [tests]\n" });
  const { args } = makeBatch([alpha]);
  runScan(args);
  expect(summaryOf([...args, "--settings"]).fell).toMatchObject([{ ladder: "changeability", after: 0 }]);
});

test("a scan past its memory limit fails by itself", () => {
  const { args } = makeBatch([makeProject("alpha")]);
  expect(summaryOf([...args, "--max-memory", "30"]).failed).toEqual([
    { project: "alpha", message: expect.stringContaining("--max-memory") },
  ]);
});

test("a passing fault is retried, a login is never asked for, and no password is kept", async () => {
  let faults = 1;
  const { host } = await serveRepository(makeProject("alpha"), ({ url, headers }, response) => {
    if (!headers.authorization) return askForLogin(response);
    return url.includes("alpha") && faults-- > 0 && response.writeHead(503).end();
  });
  const { store, args } = makeBatch([`http://user:hunter2pass@${host}/team/alpha`, `http://${host}/team/locked`]);
  const { stdout, stderr } = await start(args).ended;
  expect(JSON.parse(stdout)).toMatchObject({
    scanned: ["team/alpha"],
    failed: [{ message: expect.stringContaining("credentials") }],
  });
  const kept = [
    storedFiles(store, "**"),
    storedFiles(process.env.XDG_CACHE_HOME, "ladderscan/clones/*/alpha.git/config"),
  ];
  expect(JSON.stringify([kept, stdout, stderr])).not.toContain("hunter2pass");
});

test("a second run is refused while the first lives, and takes over once it is killed", async () => {
  let isStalled = true;
  const { server, host } = await serveRepository(makeProject("alpha"), () => isStalled);
  const { store, args } = makeBatch([makeProject("beta"), `http://${host}/team/alpha`]);
  const first = start([...args, "--jobs", "1"]);
  await once(server, "request");
  expect(await start(args).ended).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("another run is using the store"),
  });

  first.child.kill("SIGKILL");
  await first.ended;
  const { stdout } = await start([...args, "--timeout", "1"]).ended;
  expect(JSON.parse(stdout)).toMatchObject({
    unchanged: 1,
    failed: [{ message: expect.stringContaining("--timeout") }],
  });
  isStalled = false;
  expect((await start(args).ended).status).toBe(0);
  expect(storedProjects(store).map(({ history }) => history.length)).toEqual([1, 1]);
});

test("a store from a later release is refused untouched", () => {
  const { store, args } = makeBatch(["./nowhere"]);
  runScan(args);
  writeFileSync(join(store, "store.json"), '{ "storeVersion": 2 }');
  expect(runScan(args)).toMatchObject({ status: 3, stderr: expect.stringContaining("store version 2") });
  expect(storedFiles(store)).toEqual({ "store.json": '{ "storeVersion": 2 }' });
});
