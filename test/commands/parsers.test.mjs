import { describe, expect, test } from "vitest";
import { scan } from "../../dist/index.js";
import { makeRepository } from "../support/repository.mjs";

const inGo = (source, more) => ({
  "go.mod": "module example.com/tool",
  "main.go": `package main\n${source.replace(/^ {6}/gm, "")}\n`,
  ...more,
});
const inRust = (source, more) => ({ "Cargo.toml": '[package]\nname = "tool"', "src/main.rs": source, ...more });
const inPython = (source, more) => ({
  "pyproject.toml": '[project]\nname = "tool"\nscripts = { tool = "tool.cli:main" }',
  "tool/__init__.py": "",
  "tool/cli.py": source,
  ...more,
});
const inNode = (source, more) => ({ "package.json": '{ "name": "tool", "bin": "cli.js" }', "cli.js": source, ...more });

async function cliOf(files) {
  const { clis, notices } = await scan(makeRepository(files), { only: ["automation"] });
  expect(notices).toEqual([]);
  return clis[0];
}

/** Hidden commands and options are in brackets, and an incomplete command ends in `…`. */
function outline({ commands }) {
  const shown = (hidden, text) => (hidden ? `(${text})` : text);
  const spelled = ({ long, short, hidden }) => shown(hidden, [long, short].filter(Boolean).join("/"));
  return commands.map(({ path, hidden, options, complete }) =>
    [shown(hidden, path.join(" ")), ...options.map(spelled), complete ? "" : "…"].filter(Boolean).join(" "),
  );
}

/** By parser: a program, its outline, and all that is known of its `--format`. */
const programs = {
  cobra: [
    inGo(
      `import ("example.com/tool/cmd"; "github.com/spf13/cobra")
      var root = &cobra.Command{Use: "tool"}
      func init() { root.PersistentFlags().BoolP("verbose", "v", false, "Say more") }
      func main() {
        for _, name := range []string{"start", "stop"} { root.AddCommand(cmd.New(name)) }
        root.AddCommand(&cobra.Command{Use: "old", Deprecated: "use stop", Run: run})
        root.Execute()
      }`,
      {
        "cmd/new.go": `package cmd
import "github.com/spf13/cobra"
func New(name string) *cobra.Command {
  command := &cobra.Command{Use: name + " <id>", RunE: run}
  var options Options
  options.Add(command.Flags())
  if name == "stop" { command.Flags().Bool("now", false, ""); command.Flags().MarkHidden("now") }
  return command
}`,
        "cmd/options.go": `package cmd
import ("os"; "github.com/spf13/pflag")
const formatFlag = "format"
type Shared struct{ format string }
type Options struct{ Shared }
func (s *Shared) Add(flags *pflag.FlagSet) { flags.StringVar(&s.format, formatFlag, os.Getenv("FORMAT"), "How to print") }`,
      },
    ),
    ["--verbose/-v", "start --format", "stop --format (--now)", "(old)"],
    { type: "string", env: "FORMAT", at: { path: "cmd/options.go", line: 3 } },
  ],
  flag: [
    inGo(`import "flag"
      func main() {
        flag.String("format", "text", "How to print")
        flag.Parse()
        add := flag.NewFlagSet("add", flag.ExitOnError)
        add.Bool("force", false, "Overwrite")
        add.Parse(flag.Args())
      }`),
    ["-format", "add -force"],
    { default: "text" },
  ],
  "urfave/cli": [
    inGo(`import "github.com/urfave/cli/v2"
      func main() {
        app := cli.NewApp()
        app.Flags = append(app.Flags, &cli.StringFlag{Name: "format", Aliases: []string{"f", "as"}, Usage: "How to print", EnvVars: []string{"FORMAT"}})
        app.Commands = []*cli.Command{{Name: "db", Subcommands: []*cli.Command{{Name: "drop", Hidden: true}}}}
        app.Run(nil)
      }`),
    ["--format/-f --as", "db", "(db drop)"],
    { env: "FORMAT" },
  ],
  kong: [
    inGo(
      [
        'import "github.com/alecthomas/kong"',
        'type Shared struct { Format string `enum:"text,json" default:"text" help:"How to print"` }',
        'type Remove struct {\nDryRun bool `short:"n" negatable:""`\nPath string `arg:""`\nlocal int\n}',
        'var cli struct {\nShared `embed:""`\nRm Remove `cmd:""`\n}',
        "func main() { kong.Parse(&cli) }",
      ].join("\n"),
    ),
    ["--format", "rm --dry-run/-n --no-dry-run"],
    { choices: ["text", "json"], default: "text" },
  ],
  "clap (derive)": [
    inRust("mod args; fn main() { args::Cli::parse(); }", {
      "src/args.rs": `use clap::{Args, Parser, Subcommand, ValueEnum};
        #[derive(Parser)] pub struct Cli { #[command(flatten)] shared: Shared, #[command(subcommand)] action: Option<Action>, file: String }
        #[derive(Args)] struct Shared {
          /// How to print
          #[arg(short, long, env = "FORMAT", alias = "as")] format: Format }
        #[derive(ValueEnum)] enum Format { PlainText, Json }
        #[derive(Subcommand)] #[command(rename_all = "snake_case")]
        enum Action { SelfUpdate { #[arg(long = "dry-run")] dry: bool }, #[command(hide = true)] Debug }`,
    }),
    ["--format/-f (--as)", "self_update --dry-run", "(debug)"],
    { choices: ["plain-text", "json"], env: "FORMAT" },
  ],
  "clap (builder)": [
    inRust(`use clap::{arg, Arg, Command};
      struct Flag { arg: Arg, hidden: bool }
      impl Flag {
        fn new(name: &str) -> Flag { Flag { arg: Arg::new(name).long(name), hidden: false } }
        fn hidden(mut self) -> Flag { self.arg = self.arg.hide(true); self }
      }
      fn main() {
        std::process::Command::new("git").arg("--no-pager");
        let mut app = Command::new("tool").arg(arg!(-f --format <HOW> "How to print").value_parser(["text", "json"]));
        for flag in vec![Flag::new("all"), Flag::new("trace").hidden()] { app = app.arg(flag.arg); }
        app.subcommand(Command::new("list")).get_matches();
      }`),
    ["--format/-f --all (--trace)", "list"],
    { type: "string", choices: ["text", "json"] },
  ],
  argparse: [
    inPython("def main():\n  from .parser import build\n  build().parse_args()\n", {
      "tool/parser.py": `import argparse
TABLE = {"push": [("--tags", {"action": argparse.BooleanOptionalAction})], "gc": [("--raw", {"help": argparse.SUPPRESS})]}
def build():
  shared = argparse.ArgumentParser(add_help=False)
  shared.add_argument("-f", "--format", choices=["text", "json"], help="How to print")
  parser = argparse.ArgumentParser(parents=[shared])
  commands = parser.add_subparsers()
  for name, options in TABLE.items():
    command = commands.add_parser(name)
    for flag, settings in options:
      command.add_argument(flag, **settings)
  return parser
`,
    }),
    ["--format/-f", "push --tags --no-tags", "gc (--raw)"],
    { choices: ["text", "json"] },
  ],
  optparse: [
    inPython(`from optparse import OptionGroup, OptionParser
def main():
  parser = OptionParser()
  OptionGroup(parser, "Output").add_option("--format", default="text", help="How to print")
  parser.parse_args()
`),
    ["--format"],
    { default: "text" },
  ],
  click: [
    inPython(
      `import click
def shared(function):
  return click.option("--format", type=click.Choice(["text", "json"]), envvar="FORMAT", help="How to print")(function)
@click.group()
@click.option("--color/--no-color")
def main(color): pass
from . import sync
`,
      { "tool/sync.py": "from .cli import main, shared\n@main.command()\n@shared\ndef sync_all(format): pass\n" },
    ),
    ["--color --no-color", "sync-all --format"],
    { choices: ["text", "json"], env: "FORMAT" },
  ],
  typer: [
    inPython(`import typer
from typing import Annotated
Format = Annotated[str, typer.Option("--format", "-f", help="How to print")]
main, users = typer.Typer(), typer.Typer()
main.add_typer(users, name="users")
@users.command()
def add_user(name: str, how: Format = "text", admin: bool = False, key: str = typer.Option(None, hidden=True)): pass
`),
    ["", "users", "users add-user --format/-f --admin --no-admin (--key)"],
    { default: "text" },
  ],
  commander: [
    inNode(
      `import { Option, program } from "commander";
      import { register } from "./deploy.js";
      program.addOption(new Option("-f, --format <how>", "How to print").env("FORMAT")).addOption(new Option("--trace").hideHelp());
      register(program);
      program.command("serve", { isDefault: true }).option("--port <number>");
      program.parse();`,
      {
        "deploy.js":
          'export const register = (root) => ["up", "down"].forEach((name) => root.command(`${name} <app>`));',
      },
    ),
    ["--format/-f (--trace) --port", "up", "down", "serve --port"],
    { type: "string", env: "FORMAT" },
  ],
  yargs: [
    inNode(
      `require("yargs").options({ format: { alias: "f", describe: "How to print", choices: ["text", "json"] } })
        .command(require("./get.js")).command("set <key>", false, (yargs) => yargs.boolean("force")).argv;`,
      {
        "get.js":
          'exports.command = "get <key>"; exports.builder = { raw: { hidden: true } }; exports.handler = () => {};',
      },
    ),
    ["--format/-f", "get (--raw)", "(set) --force"],
    { choices: ["text", "json"] },
  ],
  cac: [
    inNode(`import cac from "cac";
      const cli = cac("tool");
      cli.command("[file]").option("--format <how>", "How to print", { default: "text" });
      cli.command("build [root]").option("-w, --watch", "Build again");
      cli.parse();`),
    ["--format", "build --watch/-w"],
    { default: "text" },
  ],
  oclif: [
    inNode('import { execute } from "@oclif/core"; await execute({});', {
      "package.json": '{ "name": "tool", "bin": "cli.js", "oclif": { "commands": "./dist/commands" } }',
      "src/commands/apps/list.ts": `import { Command, Flags } from "@oclif/core";
        const shared = { format: Flags.string({ char: "f", summary: "How to print", options: ["text", "json"] }) };
        export default class List extends Command { static flags = { ...shared, all: Flags.boolean({ allowNo: true }) }; }`,
    }),
    ["", "apps", "apps list --format/-f --all --no-all"],
    { choices: ["text", "json"] },
  ],
  "util.parseArgs": [
    inNode(`import { parseArgs } from "node:util";
      parseArgs({ options: { format: { type: "string", short: "f" }, trace: { type: "boolean" } } });
      console.log("Usage: tool\\n  -f, --format <how>  How to print");`),
    ["--format/-f (--trace)"],
    { type: "string" },
  ],
  meow: [
    inNode(
      'import meow from "meow"; meow(`Options\n  --format  How to print\n  --dry-run`, { flags: { format: { default: "text" }, dryRun: {} } });',
    ),
    ["--format --dry-run"],
    { default: "text" },
  ],
  arg: [
    inNode(
      'import arg from "arg"; arg({ "--format": String, "-f": "--format" }); console.log("  --format  How to print");',
    ),
    ["--format/-f"],
    { type: "string" },
  ],
  minimist: [
    inNode(
      'require("minimist")([], { string: ["format"], alias: { f: "format" } }); console.log("  --format  How to print");',
    ),
    ["--format/-f …"],
    { type: "string" },
  ],
};

test.each(Object.entries(programs))("%s", async (parser, [files, expected, format]) => {
  const cli = await cliOf(files);
  expect(cli.parser).toBe(parser.split(" ")[0]);
  expect(outline(cli)).toEqual(expected);
  const options = cli.commands.flatMap((command) => command.options);
  expect(options.find(({ long }) => long.endsWith("-format"))).toMatchObject({ help: "How to print", ...format });
});

describe("what can't be resolved is marked", () => {
  const withParser = (lines) =>
    inPython(`import argparse, plugins
def main():
  parser = argparse.ArgumentParser()
  parser.add_argument("--known")
  ${lines.join("\n  ")}
  parser.parse_args()
`);

  test.each([
    ["an option's name", ["parser.add_argument(plugins.flag())"]],
    ["a loop's table", ["for name in plugins.names(): parser.add_argument(f'--{name}')"]],
    ["a subcommand's name", ["parser.add_subparsers().add_parser(plugins.name)"]],
    ["a hook that no followed code calls", ["def hook(given): given.add_argument('--late')"]],
    ["a library that is given the parser", ["plugins.add_options(parser)"]],
    [
      "a function that calls itself without end",
      ["def grow(n): parser.add_argument(plugins.x); grow(n); grow(n)", "grow(1)"],
    ],
  ])("%s", async (_, lines) => {
    expect(outline(await cliOf(withParser(lines)))).toEqual(["--known …"]);
  });

  test("but not a library that only reads the parser, nor either arm of a condition", async () => {
    const lines = [
      "plugins.autocomplete(parser)",
      "if plugins.on: parser.add_argument('--a')",
      "else: parser.add_argument('--b')",
    ];
    expect(outline(await cliOf(withParser(lines)))).toEqual(["--known --a --b"]);
  });

  test("loops that multiply end with what was found before them", async () => {
    const loops = `${[..."abcdefgh"].map((name) => `for (const ${name} of ten)`).join(" ")} text = text + text;`;
    const source = `import { program } from "commander"; program.option("--known");
      const ten = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]; let text = "x"; ${loops} program.option("--late").parse();`;
    expect(outline(await cliOf(inNode(source)))).toEqual(["--known …"]);
  });
});

test("each program of a package gets the parser that its own entry reaches", async () => {
  const parserWith = (flag) =>
    `import argparse\ndef main():\n  p = argparse.ArgumentParser()\n  p.add_argument("${flag}")\n  p.parse_args()\n`;
  const files = inPython("from . import small\ndef main(): small.main()\n", {
    "tool/small.py": parserWith("--mine"),
    "tool/other.py": parserWith('--theirs", "--also-theirs'),
  });
  expect(outline(await cliOf(files))).toEqual(["--mine"]);
});

const manifest = '[package]\nname = "tool"\n[features]\ndefault = ["full"]\nfull = ["git"]\ngit = []\ntls = []';
const helpLines = ["port", "host", "open", "cors", "gzip", "no-cache"].map((name) => `  --${name}  About ${name}`);

test.each([
  [
    "what Cargo's default build for Linux leaves out is hidden",
    inRust(
      `use clap::Parser;
      #[derive(Parser)]
      struct Args {
        #[cfg(feature = "git")] #[arg(long)] diff: bool,
        #[cfg(feature = "tls")] #[arg(long)] cert: bool,
        #[cfg(any(windows, target_os = "macos"))] #[arg(long)] service: bool,
        #[cfg(all(unix, not(feature = "tls")))] #[arg(long)] owner: bool,
        #[arg(long, hide = cfg!(not(feature = "tls")))] key: bool,
      }
      fn main() { Args::parse(); }`,
      { "Cargo.toml": manifest },
    ),
    ["--diff (--cert) (--service) --owner (--key)"],
  ],
  [
    "simplecobra's commanders",
    inGo(`import "github.com/bep/simplecobra"
      type command struct { name string; use string; below []simplecobra.Commander }
      func (c *command) Name() string { return c.name }
      func (c *command) Commands() []simplecobra.Commander { return c.below }
      func (c *command) Init(cd *simplecobra.Commandeer) error {
        if c.use != "" { cd.CobraCommand.Use = c.use }
        cd.CobraCommand.Flags().Bool(c.name + "-only", false, "Nothing else")
        return nil
      }
      func main() { simplecobra.New(&command{name: "tool", below: []simplecobra.Commander{&command{name: "list"}}}) }`),
    ["--tool-only", "list --list-only"],
  ],
  [
    "a flag set that peeks at the program's own flags is no subcommand",
    inGo(`import ("os"; "github.com/spf13/pflag")
      func main() {
        early := pflag.NewFlagSet("early", pflag.ContinueOnError)
        early.String("dir", "", "")
        early.Parse(os.Args[1:])
        pflag.String("dir", "", "Where to run")
        pflag.Parse()
      }`),
    ["--dir"],
  ],
  [
    "decli's table",
    inPython(`from decli import cli
data = {"arguments": [{"name": "--debug"}], "subcommands": {"commands": [{"name": ["bump", "b"], "arguments": [{"name": ["-y", "--yes"]}]}]}}
def main(): cli(data).parse_args()`),
    ["--debug", "bump --yes/-y"],
  ],
  [
    "a subcommand with an argparse parser of its own",
    inPython(
      `import argparse
def main():
  parser = argparse.ArgumentParser(prog="tool")
  parser.add_argument("command")
  parser.add_argument("args", nargs=argparse.REMAINDER)
  parser.parse_args()`,
      {
        "tool/upload.py": `import argparse
def main(args):
  parser = argparse.ArgumentParser(prog="tool upload")
  parser.add_argument("--sign")
  parser.parse_args(args)`,
      },
    ),
    ["…", "upload --sign"],
  ],
  [
    "suppressed options that a group's description lists",
    inPython(`import argparse
def main():
  parser = argparse.ArgumentParser()
  group = parser.add_argument_group("General", "  -a, --add URL   bookmark it")
  group.add_argument("-a", "--add", help=argparse.SUPPRESS)
  group.add_argument("--fix", help=argparse.SUPPRESS)
  parser.parse_args()`),
    ["--add/-a (--fix)"],
  ],
  [
    "the options of minimist that only the help names, in another file",
    inNode(
      `import minimist from "minimist"; import "./text.js"; minimist(process.argv, { boolean: ["open", "cache"] });`,
      {
        "text.js": `console.log(\`Usage: tool\n${helpLines.join("\n")}\`);`,
      },
    ),
    ["--open (--cache) --port --host --cors --gzip --no-cache"],
  ],
  [
    "a parser of the program's own that is declared like argparse",
    inPython(`import sys
def declare(parser): parser.addoption("-x", "--exit-first", help="Stop early")
def main(): print(sys.argv)`),
    ["--exit-first/-x"],
  ],
])("%s", async (_, files, expected) => {
  expect(outline(await cliOf(files))).toEqual(expected);
});
