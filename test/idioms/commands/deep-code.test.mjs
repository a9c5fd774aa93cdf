import { expect, test } from "vitest";
import { scanFiles } from "../support-cli.mjs";
import { inventories, NPM, PYPROJECT } from "./support.mjs";

const lines = (count, lineAt) => Array.from({ length: count }, (_, index) => lineAt(index, index + 1)).join("\n");
const START = 'import { Command } from "commander";\nconst root = new Command().option("--a").option("--b");';

const handedDown = (depth) => ({
  "cli.js": `${START}
      ${lines(depth, (step, next) => `const step${step} = (parser) => step${next}(parser);`)}
      const step${depth} = (parser) => parser.option(DEEP);
      const DEEP = "--deep";
      step0(root);
      root.parse();`,
});

const importedThrough = (depth) => ({
  "cli.js": `import "./m0.js";\n${START}\nroot.parse();`,
  ...Object.fromEntries(
    Array.from({ length: depth }, (_, step) => [`m${step}.js`, `import "commander";\nimport "./m${step + 1}.js";`]),
  ),
});

inventories(NPM, [
  ["a chain of 30 imports", importedThrough(30), ["--a --b"]],
  ["a chain of 120 imports", importedThrough(120), ["--a --b …"]],
  ["a parser that is handed down 30 calls", handedDown(30), ["--a --b --deep"]],
  ["a parser that is handed down 400 calls", handedDown(400), ["--a --b …"]],
]);

const chainInto = (given, depth, heading = "") => ({
  "tool.py": `import argparse, texts
def main():
    parser = argparse.ArgumentParser()
    parser.add_argument(${given})
    parser.add_argument("--b", help="Second")
    parser.parse_args()`,
  "texts.py": `${heading}\n${lines(depth, (step, next) => `def step${step}():\n    return "a" + step${next}()`)}
def step${depth}():
    return "z"`,
});

const AS_HELP = '"--a", help=texts.step0()';

inventories(PYPROJECT, [
  ["help from a chain of 30 calls", chainInto(AS_HELP, 30), ["--a --b"]],
  ["help from a chain of 1,500 calls", chainInto(AS_HELP, 1500), ["--a --b"]],
  ["the same in a file that uses the parser", chainInto(AS_HELP, 1500, "import argparse"), ["--a --b …"]],
  ["a name from such a chain", chainInto('"--" + texts.step0()', 1500), ["--b …"]],
]);

test("a long chain of commands whose classes name each other is cut off, and nothing fails", async () => {
  const command = (step, next) =>
    `struct Step${step}: ParsableCommand { static let configuration = CommandConfiguration(subcommands: [Step${next}.self]) }`;
  const files = {
    "Package.swift": 'let package = Package(name: "tool", targets: [.executableTarget(name: "tool")])\n',
    "Sources/tool/Tool.swift": `import ArgumentParser\n@main\n${lines(2000, command)}\n`,
  };
  const { clis, notices } = await scanFiles(files, "portability");
  expect(notices).toEqual([]);
  expect(clis[0].commands.map(({ complete }) => complete)).toEqual([...Array(10).fill(true), false]);
});
