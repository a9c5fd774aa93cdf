// Usage: npm run bench -- CLONES [RUNS]
// Times ladderscan and its fastest peer in turn, as whole processes, on each clone in a folder.
import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const PEER = "@kodus/agent-readiness";
// Without --no-web the peer opens a server on every interface.
const PEER_FLAGS = ["--no-web", "--ci", "--format", "json"];
const PEAK_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error("peak "+process.resourceUsage().maxRSS))';

const [clones, runs = 3] = process.argv.slice(2);
if (!clones) throw new Error("Give a folder of clones; npm run bench:accuracy fills one.");
const scratch = mkdtempSync(join(tmpdir(), "ladderscan-bench-"));

function run(args) {
  const start = performance.now();
  const env = { ...process.env, XDG_CACHE_HOME: join(scratch, "cache") };
  const result = spawnSync(process.execPath, args, { encoding: "utf8", maxBuffer: 2 ** 28, env });
  if (!result.stdout.includes("{")) throw new Error(`${args.join(" ")}\n${result.stderr}`);
  return { ...result, seconds: (performance.now() - start) / 1000 };
}

/** Adds a line, for the length of one scan, to a large source file: the first that the size rung cites. */
function withEdit(folder, report, work) {
  const sized = report.ladders.at(-1).surfaces[0].rungs[2].evidence.find(({ line }) => line === 1);
  const file = join(folder, sized.path);
  const original = readFileSync(file);
  appendFileSync(file, `\n${/\.(?:py|rb)$/.test(file) ? "#" : "//"} ${Math.random()}\n`);
  try {
    return work();
  } finally {
    writeFileSync(file, original);
  }
}

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
const geometricMean = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
const rounded = (value) => Number(value.toFixed(2));

function measure(folder) {
  const scan = ["dist/bin.cjs", folder, "--json", "--quiet"];
  const report = JSON.parse(run(scan).stdout);
  const ways = {
    peer: () => run([join(scratch, "node_modules/.bin/agent-readiness"), folder, ...PEER_FLAGS]),
    cold: () => run([...scan, "--no-cache"]),
    unchanged: () => run(scan),
    edited: () => withEdit(folder, report, () => run(scan)),
  };
  const rounds = Array.from({ length: runs }, () => Object.values(ways).map((way) => way().seconds));
  const times = Object.keys(ways).map((name, index) => [name, rounded(median(rounds.map((round) => round[index])))]);
  const peaks = [...run(["--import", PEAK_MEMORY, ...scan, "--no-cache"]).stderr.matchAll(/peak (\d+)/g)];
  return { ...Object.fromEntries(times), megabytes: Math.round(Math.max(...peaks.map((peak) => peak[1])) / 1024) };
}

try {
  execFileSync("npm", ["install", "--prefix", scratch, "--ignore-scripts", "--silent", PEER], { stdio: "inherit" });
  const results = Object.fromEntries(readdirSync(clones).map((name) => [name, measure(resolve(clones, name))]));
  console.table(results);
  const rows = Object.values(results);
  const meanOf = (way) => geometricMean(rows.map((row) => row[way]));
  for (const way of ["peer", "cold", "unchanged", "edited"]) {
    console.log(`${way}: ${rounded(meanOf(way))} s, ${rounded(meanOf(way) / meanOf("peer"))} times the peer's`);
  }
  console.log(`peak memory: ${Math.max(...rows.map(({ megabytes }) => megabytes))} MB`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
