import { expect, test } from "vitest";
import { makeBatch, makeProject, storedFiles, storedProjects } from "../support/batch.mjs";
import { start } from "../support/processes.mjs";
import { runScan, scratchFolder } from "../support/repository.mjs";
import { freePort } from "../support/servers.mjs";
import { needTool } from "../support/tools.mjs";

const redis = needTool("redis-server");

async function startRedis() {
  const port = await freePort();
  const server = start(
    ["--bind", "127.0.0.1", "--port", `${port}`, "--save", "", "--dir", scratchFolder()],
    [redis.path],
  );
  await server.said("Ready to accept");
  return { server, queue: ["--queue", `redis://127.0.0.1:${port}`] };
}

redis.test("workers store the same reports as the embedded run, though one is killed mid-scan", async () => {
  const projects = ["alpha", "beta", "gamma"].map(makeProject);
  const [embedded, queued] = [makeBatch(projects), makeBatch(projects)];
  runScan(embedded.args);
  const { queue } = await startRedis();
  const run = start([...queued.args, ...queue]);
  await run.said("waiting for a worker");
  const doomed = start(["worker", ...queue, "--jobs", "1"]);
  await doomed.said("started");
  doomed.child.kill("SIGKILL");
  const workers = [start(["worker", ...queue]), start(["worker", ...queue])];

  expect(JSON.parse((await run.ended).stdout)).toMatchObject({ scanned: ["alpha", "beta", "gamma"], failed: [] });
  expect(storedFiles(queued.store, "projects/*/reports/*")).toEqual(
    storedFiles(embedded.store, "projects/*/reports/*"),
  );
  expect(storedProjects(queued.store).map(({ history }) => history.length)).toEqual([1, 1, 1]);
  expect(JSON.parse((await start([...queued.args, ...queue]).ended).stdout).unchanged).toBe(3);
  for (const { child, ended } of workers) {
    child.kill("SIGTERM");
    expect((await ended).status).toBe(0);
  }
});

redis.test("losing Redis ends a run and a worker with an error", async () => {
  const { server, queue } = await startRedis();
  const other = await startRedis();
  const run = start([...makeBatch(["./nowhere"]).args, ...queue]);
  const worker = start(["worker", ...other.queue]);
  await Promise.all([run.said("waiting for a worker"), worker.said("waiting for scans")]);
  for (const { child } of [server, other.server]) child.kill("SIGKILL");
  for (const { ended } of [run, worker])
    expect(await ended).toMatchObject({ status: 3, stderr: expect.stringContaining("lost Redis") });
});

test("an unreachable Redis is one line, without its password", async () => {
  const host = `127.0.0.1:${await freePort()}`;
  for (const args of [["worker"], makeBatch(["./nowhere"]).args]) {
    const result = runScan([...args, "--queue", `redis://:hunter2@${host}`]);
    expect(result).toMatchObject({ status: 3, stderr: `error: can't reach Redis at ${host}: ECONNREFUSED\n` });
  }
});
