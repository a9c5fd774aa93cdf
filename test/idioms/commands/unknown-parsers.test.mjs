import { met, rung, unmet } from "../support-cli.mjs";
import { CMAKE, GEM, GO_MODULE, inventories, NPM, PYPROJECT } from "./support.mjs";

const NAMES = ["host", "port", "store", "theme"];
const ALL = ["--host --port --store --theme …"];
const each = (lineOf) => NAMES.map(lineOf).join("\n");
const SHEBANG = "#!/usr/bin/env node\n";
const HELP = { marksHelp: true };

inventories(
  PYPROJECT,
  [
    [
      "switches as class attributes",
      {
        "tool.py": `from plumbum import cli\nclass App(cli.Application):\n${each((name) => `    ${name} = cli.SwitchAttr(["--${name}"], str, help="The ${name}")`)}\ndef main():\n    App.run()`,
      },
      ALL,
    ],
    [
      "a wrapper of click beside the one option that click itself is given",
      {
        "tool.py": `import click, wrapper\nclass Args:\n${each((name) => `    ${name} = wrapper.option("--${name}", help="The ${name}")`)}\n@click.command()\n@click.option("--debug")\ndef main(debug):\n    pass`,
      },
      ["--debug? --host --port --store --theme …"],
    ],
    [
      "traitlets' flags",
      {
        "tool.py": `from traitlets.config import Application\nflags = {\n${each((name) => `"${name}": ({"App": {"${name}": True}}, "Turns on the ${name}"),`)}\n}\ndef main():\n    Application.launch_instance()`,
      },
      ALL,
    ],
    [
      "a docstring with slashes between the spellings",
      {
        "tool.py": `"""Usage: tool [options]\n\nOptions:\n${each((name) => `-${name[0]}/--${name} VALUE -- sets the ${name}`)}\n"""\nimport sys\ndef main():\n    realize(sys.argv, __doc__)`,
      },
      ["--host/-h --port/-p --store/-s --theme/-t"],
    ],
  ],
  HELP,
);

inventories(
  NPM,
  [
    [
      "a parser that another package exports again",
      {
        "cli.js": `${SHEBANG}import { Command } from "@acme/kit";\nnew Command()\n${each((name) => `.option("--${name} <value>", "The ${name} to use")`)}\n.option("-q, --quiet").parse();`,
      },
      ["--host --port --quiet/-q? --store --theme …"],
    ],
    [
      "settings in an object",
      {
        "cli.js": `${SHEBANG}import argparse from "argparse";\nconst cli = new argparse.ArgumentParser();\n${each((name) => `cli.add_argument("--${name}", { help: "The ${name}" });`)}`,
      },
      ALL,
    ],
    [
      "a help text in a file of its own",
      {
        "cli.js": `${SHEBANG}import fs from "node:fs";\nimport parse from "kit";\nif (parse(process.argv).help) console.log(fs.readFileSync("./help.txt", "utf8"));`,
        "help.txt": `Usage: tool\n\n${each((name) => `  -${name[0]}/--${name} VALUE\n\t\t\t\t\t\t\t\t\t\tSets the ${name}`)}`,
      },
      ["--host/-h --port/-p --store/-s --theme/-t"],
    ],
    [
      "descriptions that are coloured",
      {
        "cli.js": `${SHEBANG}import { parseArgs } from "node:util";\nparseArgs({ options: { force: { type: "boolean" }, init: { type: "boolean" } } });
      console.log(["  --force   " + dim("Overwrite files"), "  --init    " + dim("Write a config")].join("\\n"));`,
      },
      ["--force --init"],
    ],
  ],
  HELP,
);

inventories(
  GEM,
  [
    [
      "rows that are spread into a parser",
      {
        "exe/tool": `#!/usr/bin/env ruby\nrequire "optparse"\n${each((name) => `def ${name}\n["--${name} VALUE", "Sets the ${name}", lambda { |value| value }]\nend`)}\nOptionParser.new { |opts| Kit.rows.each { |row| opts.on(*row) } }.parse!`,
      },
      ALL,
    ],
  ],
  HELP,
);

inventories(
  GO_MODULE,
  [
    [
      "the flag set of a library without an adapter",
      {
        "main.go": `package main\nimport "example.org/goflags"\nfunc main() {\nflagSet := goflags.NewFlagSet()\n${each((name) => `flagSet.StringVar(&${name}, "${name}", "", "the ${name} to use")`)}\n}`,
      },
      ALL,
    ],
    [
      "a file that an old build constraint leaves out",
      {
        "main.go": 'package main\nimport "flag"\nfunc main() { flag.Bool("sort", false, "sorts keys"); flag.Parse() }',
        "cert.go":
          '// +build cert windows\n\npackage main\nimport "flag"\nfunc init() { flag.Bool("ca", false, "be a CA") }',
        "unix.go":
          '// +build linux,!cert\n\npackage main\nimport "flag"\nfunc init() { flag.Bool("fork", false, "forks") }',
      },
      ["-fork -sort"],
    ],
    [
      "a usage text beside the defaults that the parser prints",
      {
        "main.go": `package main
      import ("flag"; "fmt")
      func main() {
        flag.Bool("monochrome", false, "")
        flag.Bool("sort", false, "")
        flag.Bool("trace", false, "")
        flag.Usage = func() { fmt.Print("Usage:\\n  --monochrome Leaves out the colours\\n  -sort   Sorts keys\\n"); flag.PrintDefaults() }
        flag.Parse()
      }`,
      },
      ["-monochrome -sort -trace?"],
    ],
  ],
  HELP,
);

inventories(
  CMAKE,
  [
    [
      "a usage text of single letters",
      {
        "main.cpp": `#include <stdio.h>\nvoid usage() { puts("Options:\\n"\n${each((name) => `" -${name[0]} ARG   sets the ${name}\\n"`)}); }\nint main(int argc, char **argv) { return parse(argv); }`,
      },
      ["-h -p -s -t"],
    ],
  ],
  HELP,
);

const wrapping = (call) => ({
  ...NPM,
  "README.md": "# tool\n\n```sh\ntool --port 80\n```\n",
  "cli.js": `${SHEBANG}import { kit } from "@acme/kit";\nkit.parse(process.argv);\n${each(call)}\n`,
});

rung("automation.cli.2", [
  met(
    "help in a chained call",
    wrapping((name) => `kit.flag("--${name}").required().help("The ${name}");`),
    "cli.js",
  ),
  unmet(
    "help for one declaration in four",
    wrapping((name) => `kit.flag("--${name}"${name === "port" ? ', "The port to use"' : ""});`),
  ),
]);
