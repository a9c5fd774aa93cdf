// Usage: node bench/site.mjs REPORT.json [PROJECTS] [REPORTS]
// Builds the site from a generated store whose reports are variations of a real one, and times it and its index.
import { spawnSync } from "node:child_process";
import { linkSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [reportFile, projects = 5_000, reports = 50] = process.argv.slice(2);
const sample = JSON.parse(readFileSync(reportFile, "utf8"));
const folder = mkdtempSync(join(tmpdir(), "ladderscan-bench-"));
const [store, out] = [join(folder, "store"), join(folder, "site")];
const LANGUAGES = ["go", "rust", "python", "typescript", "java"];
const PEAK_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(String(process.resourceUsage().maxRSS)))';

function entryOf(project, night) {
  return {
    takenAt: new Date(Date.UTC(2026, 0, 1 + night, 0, 0, project)).toISOString(),
    report: `${night.toString(16).padStart(16, "0")}.json`,
    commit: sample.repository.commit,
    rubric: { ...sample.rubric, hash: night < reports / 2 ? "earlier" : sample.rubric.hash },
    levels: Object.fromEntries(
      sample.ladders.map(({ id }, index) => [id, (project * (index + 1) + Math.floor((night + index) / 10)) % 5]),
    ),
    changes: [{ id: "automation.cli.3", before: "unmet", after: "met", reason: "the docs list the exit statuses" }],
  };
}

function writeProject(index) {
  const name = `owner${index}/project`;
  const home = join(store, "projects", `project-${index}`);
  const history = Array.from({ length: reports }, (_, night) => entryOf(index, night));
  const [first, ...later] = history.map(({ report }) => join(home, "reports", report));
  mkdirSync(join(home, "reports"), { recursive: true });
  writeFileSync(
    first,
    JSON.stringify({ ...sample, repository: { ...sample.repository, name, language: LANGUAGES[index % 5] } }, null, 2),
  );
  // Links spare the disk tens of gigabytes, and read like any other file.
  for (const file of later) linkSync(first, file);
  writeFileSync(
    join(home, "project.json"),
    JSON.stringify({ storeVersion: 1, name, url: "", fingerprint: "", history }, null, 2),
  );
}

async function timed(work) {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

async function timeIndex() {
  const executablePath = spawnSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).stdout.trim();
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage();
  const times = {
    loadMs: await timed(() => page.goto(pathToFileURL(join(out, "index.html")).href)),
    sortMs: await timed(() => page.getByRole("button", { name: "stability" }).click()),
    filterMs: await timed(() => page.getByLabel("Language").selectOption("rust")),
  };
  await browser.close();
  return times;
}

try {
  for (let index = 0; index < projects; index++) writeProject(index);
  writeFileSync(join(store, "store.json"), '{ "storeVersion": 1 }');
  let run;
  const milliseconds = await timed(() => {
    run = spawnSync(
      process.execPath,
      ["--import", PEAK_MEMORY, "dist/bin.cjs", "site", "--store", store, "--out", out],
      { encoding: "utf8" },
    );
  });
  if (run.status !== 0) throw new Error(run.stderr);
  console.log({
    projects,
    reports,
    seconds: milliseconds / 1000,
    megabytes: Math.round(run.stderr / 1024),
    ...(await timeIndex()),
  });
} finally {
  rmSync(folder, { recursive: true, force: true });
}
