// Usage: node bench/nights.mjs CLONES
// Runs batch mode over a folder of clones: a first night, an unchanged one, two workers on a local Redis, a run
// that is killed 20 times, and one new commit. Each way must store the same reports.
import { deepStrictEqual } from "node:assert";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import glob from "fast-glob";

const KILLS = 20;
const REDIS_PORT = "16399";
const clones = resolve(process.argv[2]);
const folder = mkdtempSync(join(tmpdir(), "ladderscan-bench-"));
const list = join(folder, "targets.txt");
const git = (...args) =>
  execFileSync("git", ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid", ...args], {
    encoding: "utf8",
  }).trim();

/** Each store has a cache of its own, so that its first night is cold. */
function start(store, args) {
  const env = { ...process.env, XDG_CACHE_HOME: join(folder, `${store}-cache`) };
  return spawn(process.execPath, ["dist/bin.cjs", ...args, "--quiet"], { env, stdio: ["ignore", "pipe", "inherit"] });
}

const startNight = (store, ...args) => start(store, ["batch", list, "--store", join(folder, store), "--json", ...args]);

async function night(title, store, ...args) {
  const began = performance.now();
  const { scanned, unchanged, failed } = JSON.parse(await text(startNight(store, ...args).stdout));
  console.log(title, {
    seconds: Math.round(performance.now() - began) / 1000,
    scanned: scanned.length,
    unchanged,
    failed,
  });
}

/** Reads every report that a history names, so a lost or torn file throws. */
function reportsIn(store) {
  return glob
    .sync("projects/*/project.json", { cwd: join(folder, store), absolute: true })
    .sort()
    .flatMap((file) =>
      JSON.parse(readFileSync(file, "utf8")).history.map(({ report }) =>
        JSON.stringify(JSON.parse(readFileSync(join(file, "../reports", report), "utf8"))),
      ),
    );
}

async function withWorkers() {
  const redis = spawn("redis-server", ["--bind", "127.0.0.1", "--port", REDIS_PORT, "--save", ""], {
    cwd: folder,
    stdio: "ignore",
  });
  await pause(1_000);
  const queue = ["--queue", `redis://127.0.0.1:${REDIS_PORT}`];
  const workers = [1, 2].map(() => start("queued", ["worker", ...queue, "--jobs", "1"]));
  await night("two workers", "queued", ...queue);
  await Promise.all(workers.map((worker) => worker.kill() && once(worker, "exit")));
  redis.kill();
}

async function withKills() {
  let kept = [];
  for (let kill = 0; kill < KILLS; kill++) {
    const run = startNight("killed");
    const ended = once(run, "exit");
    await pause(Math.random() * 6_000);
    run.kill("SIGKILL");
    await ended;
    const now = reportsIn("killed");
    deepStrictEqual(
      kept.filter((report) => !now.includes(report)),
      [],
    );
    kept = now;
  }
  await night(`after ${KILLS} kills`, "killed");
}

try {
  // Copies, because one of them gets a commit.
  const origins = readdirSync(clones).map((name) => {
    const origin = join(folder, "origins", `${name}.git`);
    git("clone", "--quiet", "--bare", "--shared", join(clones, name), origin);
    return origin;
  });
  writeFileSync(list, origins.map((origin) => pathToFileURL(origin)).join("\n"));
  await night("first night", "embedded");
  await night("unchanged night", "embedded");
  await withWorkers();
  await withKills();
  for (const store of ["queued", "killed"]) deepStrictEqual(reportsIn(store), reportsIn("embedded"));
  console.log("all three stores hold the same reports");
  git(
    "-C",
    origins[0],
    "update-ref",
    "HEAD",
    git("-C", origins[0], "commit-tree", "HEAD^{tree}", "-p", "HEAD", "-m", "change"),
  );
  await night("one new commit", "embedded");
} finally {
  rmSync(folder, { recursive: true, force: true });
}
