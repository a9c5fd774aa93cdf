import { expect, test } from "vitest";
import { review } from "../../dist/index.js";
import { makeRepository } from "../support/repository.mjs";

const toolWith = (work, setup = "") => ({
  "pyproject.toml": '[project]\nname = "tool"\n[project.scripts]\ntool = "tool.cli:main"\n',
  "tool/__init__.py": "",
  "tool/cli.py": `import argparse
def main():
    parser = argparse.ArgumentParser(prog="tool")
    parser.add_argument("--password", help="Your password")
    ${setup}
    parser.parse_args()
`,
  "tool/work.py": `import json, logging, os, shlex, subprocess, tempfile, requests, yaml\n${work}\n`,
});
const inFunction = (...lines) => `def work(args, password):\n${lines.map((line) => `    ${line}`).join("\n")}`;
const withCommands = (...names) =>
  toolWith(
    "",
    `commands = parser.add_subparsers(); ${names.map((name) => `commands.add_parser("${name}")`).join("; ")}`,
  );
// In parts, so that no secret scanner takes this file for a leak.
const issuedToken = ["ghp", "k8Tq2ZmR7vLw9Xc4Nb6Hs3Jd5Fg1Ya"].join("_");

// A signal, a tool that falls short with the place of its finding, and a near miss that rates 4.
const signals = [
  ["SEC-1", toolWith(""), "tool/cli.py:4", toolWith('os.environ.get("TOOL_PASSWORD")')],
  [
    "SEC-2",
    toolWith(inFunction('logging.debug("as %s", password)')),
    "tool/work.py:3",
    toolWith(inFunction('logging.debug("as %s", mask(password))')),
  ],
  [
    "SEC-3",
    toolWith(inFunction('open("credentials.json", "w")')),
    "tool/work.py:3",
    toolWith(inFunction('os.open("credentials.json", os.O_WRONLY, 0o600)')),
  ],
  [
    "SEC-4",
    toolWith(inFunction("requests.get(args.url, verify=False)")),
    "tool/work.py:3",
    toolWith(inFunction("if args.insecure:", "    requests.get(args.url, verify=False)")),
  ],
  [
    "SEC-5",
    toolWith(inFunction('os.system(f"git log {args.ref}")')),
    "tool/work.py:3",
    toolWith(inFunction('os.system(f"git log {shlex.quote(args.ref)}")', "os.system(args.hook)")),
  ],
  ["SEC-6", withCommands("login"), "tool/cli.py:5", toolWith('os.environ.get("TOOL_PASSWORD")')],
  [
    "SEC-7",
    toolWith(`key = "${issuedToken}"`),
    "tool/work.py:2",
    toolWith(`os.environ.get("TOOL_TOKEN", "ghp_${"x".repeat(30)}1")`),
  ],
  [
    "SEC-8",
    toolWith('open(os.path.join(tempfile.gettempdir(), "tool.txt"), "w")'),
    "tool/work.py:2",
    toolWith('os.makedirs("out", 0o777)\nopen(os.path.join(tempfile.mkdtemp(), "tool.txt"), "w")'),
  ],
  ["SEC-8", toolWith('os.chmod("out", 0o777)'), "tool/work.py:2", toolWith('os.chmod("out", 0o755)')],
  [
    "SEC-9",
    toolWith(inFunction("yaml.load(args.file)")),
    "tool/work.py:3",
    toolWith(inFunction("yaml.load(args.file, Loader=yaml.SafeLoader)", 'eval("1 + 1")', "json.loads(args.text)")),
  ],
];

async function reviewOf(files) {
  const { clux } = await review(makeRepository(files), { cache: false });
  return clux[0];
}

test.each(signals)("%s finds the site, with a before and after", async (id, files, place) => {
  const result = await reviewOf(files);
  const [{ path, line, before, after }] = result.findings.find((finding) => finding.signal === id).evidence;
  expect(`${path}:${line}`).toBe(place);
  expect(before).toBeTruthy();
  expect(after).not.toBe(before);
  expect(JSON.stringify(result)).not.toContain(issuedToken);
});

test.each(signals)("%s rates its near miss 4", async (id, _files, _place, nearMiss) => {
  const { signals: ratings } = await reviewOf(nearMiss);
  expect(ratings.find((signal) => signal.id === id).rating).toBe(4);
});

test("signals about a subject that the tool lacks are not applicable", async () => {
  const { signals: ratings } = await reviewOf(toolWith(""));
  const skipped = ratings.filter(({ id, rating }) => id.startsWith("SEC") && rating === "n/a");
  expect(skipped.map(({ id }) => id)).toEqual(["SEC-4", "SEC-5", "SEC-8"]);
});
