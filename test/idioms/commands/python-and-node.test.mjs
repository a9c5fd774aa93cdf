import { inventories } from "./support.mjs";

const PYTHON = {
  "pyproject.toml": '[project]\nname = "tool"\n[project.scripts]\ntool = "tool.cli:main"\n',
  "tool/__init__.py": "",
  "tool/commands/__init__.py": "",
};

inventories(PYTHON, [
  [
    "argparse: a call into a compiled module of the package",
    {
      "tool/cli.py": `import argparse
      from .native import checksum
      def main():
          parser = argparse.ArgumentParser()
          checksum(parser.prog)
          parser.add_argument("--force")
          parser.parse_args()`,
      "tool/native.pyx": "def checksum(text): pass",
    },
    ["--force"],
  ],
  [
    "argparse: modules that register themselves, with a parent parser",
    {
      "tool/cli.py": `import argparse
      from .commands import pull, push
      def main():
          common = argparse.ArgumentParser(add_help=False)
          common.add_argument("-q", "--quiet", action="store_true")
          parser = argparse.ArgumentParser()
          commands = parser.add_subparsers()
          for module in (pull, push):
              module.register(commands, [common])
          parser.parse_args()`,
      "tool/commands/pull.py":
        'def register(commands, parents):\n    commands.add_parser("pull", parents=parents).add_argument("remote")',
      "tool/commands/push.py": `def register(commands, parents):
          parser = commands.add_parser(__name__.rsplit(".", 1)[-1])
          parser.add_mutually_exclusive_group().add_argument("--force")`,
      "tool/commands/draft.py": 'def register(commands, parents):\n    commands.add_parser("draft")',
    },
    ["pull --quiet/-q", "push --force"],
  ],
  [
    "argparse: command classes that extend their base's options",
    {
      "tool/cli.py": `from argparse import ArgumentParser
      from tool.commands.sync import Sync
      COMMANDS = {"sync": Sync}
      def main():
          parser = ArgumentParser()
          commands = parser.add_subparsers()
          for name, command in COMMANDS.items():
              command().add_arguments(commands.add_parser(name))
          parser.parse_args()`,
      "tool/commands/base.py": `class Base:
          def add_arguments(self, parser):
              parser.add_argument("--project")`,
      "tool/commands/sync.py": `import argparse
      from .base import Base
      class Sync(Base):
          def add_arguments(self, parser):
              super().add_arguments(parser)
              parser.add_argument("--clean", action=argparse.BooleanOptionalAction)`,
    },
    ["sync --clean --no-clean --project"],
  ],
  [
    "argparse: commands that plugins add are not known",
    {
      "tool/cli.py": `import argparse
      from importlib.metadata import entry_points
      def main():
          parser = argparse.ArgumentParser()
          commands = parser.add_subparsers()
          commands.add_parser("check")
          for plugin in entry_points(group="tool.commands"):
              plugin.load()(commands.add_parser(plugin.name))
          parser.parse_args()`,
    },
    ["…", "check"],
  ],
  [
    "click: shared decorators, and commands added under another name",
    {
      "tool/cli.py": `import click
      from .commands import db
      @click.group()
      def main(): pass
      main.add_command(db.cli, name="db")`,
      "tool/options.py": `import click
      verbose = click.option("-v", "--verbose", count=True)
      def connection(command):
          for option in reversed([click.option("--host"), click.option("--port")]):
              command = option(command)
          return command`,
      "tool/commands/db.py": `import click
      from ..options import connection, verbose
      @click.group()
      def cli(): pass
      @cli.command()
      @connection
      @verbose
      @click.argument("target")
      def roll_back(**options): pass`,
    },
    ["db", "db roll-back --host --port --verbose/-v"],
  ],
  [
    "click: modules imported for their effect, through rich-click",
    {
      "tool/cli.py": "from tool.app import main\nimport tool.commands.show  # noqa",
      "tool/app.py": "import rich_click as click\n@click.group()\ndef main(): pass",
      "tool/commands/show.py":
        'import rich_click as click\nfrom tool.app import main\n@main.command("show")\n@click.option("--pager/--no-pager")\ndef show_all(pager): pass',
    },
    ["show --no-pager --pager"],
  ],
  [
    "typer: nested applications and an Annotated alias",
    {
      "tool/cli.py": `import typer
      from .commands import users, version
      main = typer.Typer(add_completion=False)
      main.add_typer(users.app, name="users")
      main.command("version")(version.show)`,
      "tool/options.py":
        'from typing import Annotated\nimport typer\nForce = Annotated[bool, typer.Option("--force", "-f")]',
      "tool/commands/users.py": `import typer
      from ..options import Force
      app = typer.Typer()
      @app.callback()
      def common(team: str = "all"): pass
      @app.command()
      def delete(context: typer.Context, name: str, force: Force = False): pass`,
      "tool/commands/version.py": "def show(short: bool = False): pass",
    },
    ["users --team", "users delete --force/-f", "version --no-short --short"],
  ],
]);

inventories(
  {
    "package.json": '{ "name": "tool", "bin": "dist/cli.js" }',
    "tsconfig.json": '{ "compilerOptions": { "outDir": "dist", "rootDir": "src", "paths": { "@/*": ["./src/*"] } } }',
  },
  [
    [
      "commander: commands behind a barrel file and a path alias",
      {
        "src/cli.ts":
          'import { Command } from "commander";\nimport { add, debug } from "@/commands";\nnew Command().addCommand(add).addCommand(debug, { hidden: true }).parse();',
        "src/commands/index.ts": 'export * from "./add.js";\nexport { default as debug } from "./debug.js";',
        "src/commands/add.ts":
          'import { Command } from "commander";\nexport const add = new Command().name("add").argument("[names...]").option("-y, --yes");',
        "src/commands/debug.ts": 'import { Command } from "commander";\nexport default new Command("debug");',
      },
      ["add --yes/-y", "(debug)"],
    ],
    [
      "commander: a subclass that gives each command its options",
      {
        "src/cli.ts":
          'import { Base } from "./base";\nimport { register } from "./deploy";\nconst program = new Base();\nregister(program);\nawait program.parseAsync();',
        "src/base.ts": `import { Command, Option } from "commander";
      export class Base extends Command {
        createCommand(name: string) { return new Base(name).addOption(new Option("--trace").hideHelp()); }
      }`,
        "src/deploy.ts": 'export const register = (program) => program.command("deploy <site>").option("--no-build");',
      },
      ["deploy (--trace) --no-build"],
    ],
    [
      "commander: a namespace import's functions, and another object's command method",
      {
        "src/cli.ts": `import { program } from "@commander-js/extra-typings";
      import { Telegraf } from "telegraf";
      import * as commands from "./commands";
      [commands.up, commands.down].forEach((register) => register(program));
      new Telegraf().command("start", greet);
      program.parse();`,
        "src/commands.ts":
          'export function up(program) { program.command("up").requiredOption("--to <n>"); }\nexport function down(program) { program.command("down"); }',
      },
      ["up --to", "down"],
    ],
    [
      "yargs: command modules with spread options",
      {
        "src/cli.ts":
          'import yargs from "yargs";\nimport * as remote from "./remote";\nyargs(process.argv.slice(2)).version(false).command(remote).parse();',
        "src/remote.ts":
          'import { AddCommand } from "./add";\nexport const command = "remote <command>";\nexport const describe = "Manage remotes";\nexport const builder = (yargs) => yargs.command(new AddCommand());',
        "src/add.ts": `import { shared } from "./shared";
      export class AddCommand {
        command = "add <name>";
        describe = "Add one";
        builder(yargs) { return yargs.positional("name", {}).options({ ...shared, fetch: { alias: "f", type: "boolean" } }); }
        handler() {}
      }`,
        "src/shared.ts": 'export const shared = { cwd: { type: "string", hidden: true } } as const;',
      },
      ["remote", "remote add (--cwd) --fetch/-f"],
    ],
    [
      "yargs: a folder of commands, with a default and an undescribed one",
      {
        "src/cli.js": 'require("yargs").version(false).commandDir("commands").argv;',
        "src/commands/run.js":
          'exports.command = "$0 [file]";\nexports.desc = "Run it";\nexports.builder = { watch: { type: "boolean" } };\nexports.handler = () => {};',
        "src/commands/probe.js": 'module.exports = { command: "probe", describe: false, handler() {} };',
        "src/commands/nested/other.js": 'module.exports = { command: "other", describe: "Not loaded", handler() {} };',
      },
      ["--watch", "(probe)"],
    ],
  ],
);
