import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { rungsOf } from "../support/reports.mjs";
import { git } from "../support/repository.mjs";
import { needTool } from "../support/tools.mjs";

/** A small command-line tool with docs, tests and CI, so that most detectors have something to read. */
export const TOOL = {
  "package.json": `${JSON.stringify(
    {
      name: "dock",
      version: "1.0.0",
      bin: { dock: "src/cli.js" },
      scripts: { test: "vitest run" },
      dependencies: { commander: "^14.0.0" },
      devDependencies: { vitest: "^4.0.0" },
    },
    null,
    2,
  )}\n`,
  "README.md": "# dock\n\nLists berths.\n\n## Install\n\n```sh\nnpm install -g dock\ndock list --json\n```\n",
  "src/cli.js": `#!/usr/bin/env node
import { Command } from "commander";
const program = new Command("dock").version("1.0.0");
program.command("list").description("List the berths").option("--json", "Print JSON").action(() => {
  console.log(JSON.stringify([]));
});
program.parse();
`,
  "test/cli.test.js": 'import { expect, test } from "vitest";\ntest("lists", () => expect([]).toEqual([]));\n',
  ".github/workflows/ci.yml": `on: [push, pull_request]
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: npm test
`,
};

export const linesOf = (count, lineAt) => Array.from({ length: count }, (_, index) => `${lineAt(index)}\n`).join("");

export const verdictsOf = (report) => Object.fromEntries(rungsOf(report).map(({ id, verdict }) => [id, verdict]));
export const noticesOf = (report) => Object.fromEntries(report.notices.map(({ path, message }) => [path, message]));
export const kindsOf = (report) => report.surfaces.map(({ kind }) => kind);

/** Where git keeps an object that is in no pack. */
export function objectFile(folder, name) {
  const id = git(folder, "rev-parse", name);
  return join(folder, ".git/objects", id.slice(0, 2), id.slice(2));
}

/** A `test`, and a launcher for `startScan`, under which permissions stop the scan even when root runs it. */
export function boundByPermissions() {
  if (process.getuid?.() !== 0) return { test, launcher: [] };
  const setpriv = needTool("setpriv");
  const dropped = "-dac_override,-dac_read_search";
  return { test: setpriv.test, launcher: [setpriv.path, `--bounding-set=${dropped}`, `--inh-caps=${dropped}`] };
}

/** A `test`, and a launcher for `startScan` that caps the scan's memory on Linux. */
export function cappedAt(bytes) {
  if (process.platform !== "linux") return { test, launcher: [] };
  const prlimit = needTool("prlimit");
  // WebAssembly reserves gigabytes of addresses that it never uses, so the cap is on writable memory.
  return { test: prlimit.test, launcher: [prlimit.path, `--data=${bytes}`] };
}

export function filesUnder(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
}

export const textUnder = (folder) =>
  filesUnder(folder)
    .map((file) => readFileSync(file, "latin1"))
    .join("\n");
