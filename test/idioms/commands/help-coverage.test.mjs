import { met, rung, text, unmet } from "../support-cli.mjs";
import { CMAKE, GO_MODULE, inventories, NPM, PYPROJECT } from "./support.mjs";

const NAMES = ["port", "host", "store", "theme"];
const DOCS = { "README.md": "# tool\n\n```sh\ntool --port 80\n```\n" };
const wrapped = (helpOf) => ({
  ...PYPROJECT,
  ...DOCS,
  "tool.py": `import argparse\nfrom kit import parser\ndef main():\n${NAMES.map((name) => `    parser.add_argument("--${name}"${helpOf(name)})\n`).join("")}`,
});
const tabled = (helpOf) => ({
  ...NPM,
  ...DOCS,
  "cli.js":
    '#!/usr/bin/env node\nimport "commander";\nimport { start } from "kit";\nimport rows from "./options.js";\nstart(rows);\n',
  "options.js": `export default {\n${NAMES.map((name) => `${name}: { env: "TOOL_${name}"${helpOf(name)} },\n`).join("")}};\n`,
});

rung("automation.cli.2", [
  met(
    "options given to a parser that can't be followed",
    wrapped((name) => `, help="The ${name}"`),
    "tool.py",
  ),
  unmet(
    "such options without help",
    wrapped(() => ""),
  ),
  met(
    "a table that a dependency turns into options",
    tabled((name) => `, help: "The ${name}"`),
    "options.js",
  ),
  unmet(
    "such a table with little help",
    tabled((name) => (name === "port" ? ', help: "The port"' : "")),
  ),
]);

const flagSet = (name) => `func ${name}(args []string) {
fs := flag.NewFlagSet("tool-${name}", flag.ContinueOnError)
fs.Bool("json", false, "print JSON")
fs.Usage = usage
fs.Parse(args)
}`;

inventories(
  GO_MODULE,
  [
    [
      "flag sets named tool-verb, which the usage text describes",
      {
        "main.go":
          text(`package main
      import ("flag"; "fmt"; "os")
      func main() { switch os.Args[1] { case "start": start(os.Args[2:]); case "stop": stop(os.Args[2:]) } }
      func usage() { fmt.Println(\`Usage:
        start   starts it
        stop    stops it
        -json   print JSON\`) }`) + flagSet("start").concat("\n", flagSet("stop")),
      },
      ["start -json", "stop -json"],
    ],
  ],
  { marksHelp: true },
);

inventories(CMAKE, [
  [
    "GOption rows in a std::array",
    {
      "main.cpp": `int main(int argc, char **argv) {
      std::array options = {GOptionEntry{"page", 'n', 0, G_OPTION_ARG_INT, &page, "Jump to a page", "N"}, GOptionEntry{nullptr}};
      }`,
    },
    ["--page/-n"],
  ],
]);
