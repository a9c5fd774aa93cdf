// Usage: npm run bench:accuracy -- CLONES [--misses] [SET...]
// Scans CLONES/SET/OWNER+NAME at each key's commit, cloning what is missing, and prints each set's figures.
import { execFile, execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { parseArgs, promisify } from "node:util";
import { observeCommands, observeLadders } from "./scoring.mjs";

const KEYS = "bench/keys";
const { values, positionals } = parseArgs({ options: { misses: { type: "boolean" } }, allowPositionals: true });
const [clones, ...chosen] = positionals;
if (!clones) throw new Error("Give the folder that holds, or is to hold, the clones.");

function cloneOf(set, { repo, commit }) {
  const folder = join(clones, set, repo.replace("/", "+"));
  if (!existsSync(folder)) {
    execFileSync("git", ["clone", "--quiet", "--no-checkout", `https://github.com/${repo}`, folder], {
      stdio: "inherit",
    });
    execFileSync("git", ["-C", folder, "checkout", "--quiet", "--detach", commit], { stdio: "inherit" });
  }
  return folder;
}

async function observe(set, file) {
  const key = JSON.parse(readFileSync(join(KEYS, set, file), "utf8"));
  // With --ref, releases made since the key was written don't count.
  const args = [
    "dist/bin.cjs",
    cloneOf(set, key),
    "--ref",
    key.commit,
    "--json",
    "--quiet",
    "--no-threads",
    ...(key.commands ? ["--only", "automation"] : []),
  ];
  const { stdout } = await promisify(execFile)(process.execPath, args, { maxBuffer: 2 ** 28 });
  const report = JSON.parse(stdout);
  const observations = (key.commands ? observeCommands : observeLadders)(key, report);
  for (const { isRight, note } of values.misses ? observations : [])
    if (!isRight && note) console.log(`${key.repo}: ${note}`);
  return observations;
}

/** One scan to a core. */
async function observeAll(set) {
  const waiting = readdirSync(join(KEYS, set));
  const observations = [];
  const work = async () => {
    while (waiting.length > 0) observations.push(...(await observe(set, waiting.shift())));
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return observations;
}

function sharesOf(observations) {
  const measures = [...new Set(observations.map(({ measure }) => measure))];
  return Object.fromEntries(
    measures.map((name) => {
      const all = observations.filter(({ measure }) => measure === name);
      const right = all.filter(({ isRight }) => isRight).length;
      return [name, `${(right / all.length).toFixed(3)} (${right}/${all.length})`];
    }),
  );
}

for (const set of chosen.length > 0 ? chosen : readdirSync(KEYS)) {
  const observations = await observeAll(set);
  const ladders = [...new Set(observations.flatMap(({ ladder }) => ladder ?? []))];
  const rows = ladders.map((name) => [name, sharesOf(observations.filter(({ ladder }) => ladder === name))]);
  console.log(`\n${set}`);
  console.table({ ...Object.fromEntries(rows), all: sharesOf(observations) });
}
