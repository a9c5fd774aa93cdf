// Usage: node bench/scaling.mjs
// Times a cold scan of a generated command-line tool, and of one with ten times the source and commands.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const SIZES = [100, 1_000];
const RUNS = 3;

const step = (index) => `
def step${index}(records: list[str], token: str) -> int:
    kept = [record.strip() for record in records if record and not record.startswith("#${index}")]
    if not kept:
        print("error: nothing to do in step ${index}", file=sys.stderr)
        sys.exit(2)
    return len(kept) + len(token)
`;

const command = (index) => `import sys
import click
from tool.cli import cli
${Array.from({ length: 20 }, (_, inner) => step(inner)).join("")}
@cli.command(help="Run job ${index}")
@click.option("--limit", help="How many")
def job${index}(limit: str) -> None:
    click.echo(step0([limit], "${index}"))
`;

function secondsFor(modules) {
  const folder = mkdtempSync(join(tmpdir(), "ladderscan-bench-"));
  const files = {
    "pyproject.toml": "[project]\nname = 'tool'\ndependencies = ['click']\n[project.scripts]\ntool = 'tool.cli:cli'\n",
    "tool/__init__.py": "",
    "tool/cli.py": "import click\n@click.group()\ndef cli(): pass\n",
    ...Object.fromEntries(
      Array.from({ length: modules }, (_, index) => [`tool/part${index % 50}/job${index}.py`, command(index)]),
    ),
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const times = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    execFileSync(process.execPath, ["dist/bin.cjs", folder, "--no-cache", "--quiet"]);
    return Math.round(performance.now() - start) / 1000;
  });
  rmSync(folder, { recursive: true });
  return times.sort((a, b) => a - b)[Math.floor(RUNS / 2)];
}

const [small, large] = SIZES.map(secondsFor);
console.log({ modules: SIZES, seconds: [small, large], ratio: Number((large / small).toFixed(1)) });
