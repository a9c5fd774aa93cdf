import { expect, test } from "vitest";
import { reviewOf } from "./support.mjs";

const LOWER_CASE = [
  "usage: run [--fast <n>] <berth>",
  "usage: tool stop <berth>",
  "usage: moor <boat> <berth>",
  "usage: lane add <name> | lane drop <name>",
  "usage: tool moor --free",
  "usage: stop --all",
];
const BARE = [
  "run [--fast <n>] <berth>",
  "tool stop [--now] <berth>",
  "lane add <name> [--wide]",
  "moor <boat> | moor --free",
];
const REFUSALS = [
  "run needs a file",
  "moor needs <boat>",
  "stop takes no [--fast] option",
  "disk usage: 93% of the quota",
];

function clapTool(lines) {
  const errors = lines.map((line, index) => `    if code == ${index} { return Err("${line}".to_string()); }`);
  return {
    "Cargo.toml":
      '[package]\nname = "tool"\nversion = "1.0.0"\n[dependencies]\nclap = { version = "4", features = ["derive"] }\n',
    "src/main.rs": `fn check(code: u8) -> Result<(), String> {
${errors.join("\n")}
    // usage: run <berth>
    Err("Usage: tool run [--fast <n>] <berth>".to_string())
}
use clap::{Parser, Subcommand};
#[derive(Parser)]
#[command(name = "tool")]
struct Cli { #[command(subcommand)] command: Action }
#[derive(Subcommand)]
enum Action { Run, Stop, Moor, Lane }
fn main() { Cli::parse(); }
#[cfg(test)]
mod tests {
    #[test]
    fn refuses() { assert_eq!(super::check(0), Err("usage: run <berth>".to_string())); }
}
`,
  };
}

test("clap's own shape is the house shape, however many lines differ; rewritten, they rate 4", async () => {
  const before = await reviewOf(clapTool([...LOWER_CASE, ...BARE, ...REFUSALS]));
  const { evidence } = before.finding("LRN-7");
  expect(before.rating("LRN-7")).toBeLessThanOrEqual(2);
  expect(evidence.map(({ line }) => line)).toEqual([2, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
  expect(evidence.map((site) => site.before)).toEqual([...LOWER_CASE, ...BARE]);
  expect(evidence[0].after).toBe("Usage: tool run [--fast <n>] <berth>");
  expect(evidence[3].after).toBe("Usage: tool lane add <name> | tool lane drop <name>");
  expect(evidence[7].after).toBe("Usage: tool stop [--now] <berth>");

  const after = await reviewOf(clapTool([...evidence.map((site) => site.after), ...REFUSALS]));
  expect(after.rating("LRN-7")).toBe(4);
  expect(after.finding("LRN-7")).toBeUndefined();
});

test("each alternative needs the shape, but a choice of words is no alternative", async () => {
  const lines = [
    "Usage: tool run <berth> | stop <berth>",
    "Usage: tool run | stop",
    "Usage: tool lane [add | drop] <name>",
  ];
  const { evidence } = (await reviewOf(clapTool(lines))).finding("LRN-7");
  expect(evidence).toMatchObject([{ line: 2, after: "Usage: tool run <berth> | tool stop <berth>" }]);
});

test("a single-command argparse tool has a lower-case house shape, and a slot may stand for its name", async () => {
  const review = await reviewOf({
    "pyproject.toml": '[project]\nname = "tool"\nversion = "1"\n[project.scripts]\ntool = "tool:main"\n',
    "tool.py": `import argparse, sys
HELP = """Counts boats.

Usage:
  tool [--all] FILE
"""
def main():
    parser = argparse.ArgumentParser(usage="%(prog)s [--all] <file>")
    parser.add_argument("--all", action="store_true", help="Count all")
    parser.parse_args()
    sys.exit(f"usage: {sys.argv[0]} [--all] FILE")
`,
  });
  expect(review.finding("LRN-7").evidence).toMatchObject([{ line: 4, after: "usage: tool [--all] FILE" }]);
});
