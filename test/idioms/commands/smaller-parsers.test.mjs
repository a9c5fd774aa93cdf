import { GO_MODULE, inventories, NPM, PYPROJECT } from "./support.mjs";

inventories(GO_MODULE, [
  [
    "kingpin: commands that helpers add, and a chain of settings",
    {
      "main.go": `package main
      import "github.com/alecthomas/kingpin/v2"
      func addQuery(parent *kingpin.CmdClause) {
        query := parent.Command("query", "Lists silences").Alias("q")
        query.Arg("matcher", "").Strings()
        query.Flag("expired", "Also old ones").Hidden().Bool()
      }
      func main() {
        app := kingpin.New("tool", "Sorts").UsageWriter(os.Stdout)
        app.Flag("output", "The format").Short('o').Default("text").Enum("text", "json")
        app.GetFlag("help").Hidden()
        addQuery(app.Command("silence", "Silences"))
        kingpin.MustParse(app.Parse(os.Args[1:]))
      }`,
    },
    ["--output/-o", "silence", "silence query (--expired)"],
  ],
  [
    "kingpin: the package's own parser, with the flags of a logging library",
    {
      "main.go": `package main
      import (
        "gopkg.in/alecthomas/kingpin.v2"
        "github.com/prometheus/common/promlog/flag"
      )
      var path = kingpin.Flag("web.path", "Where to serve").String()
      func main() { flag.AddFlags(kingpin.CommandLine, config); kingpin.Parse() }`,
    },
    ["--log.format --log.level --web.path"],
  ],
  [
    "flaggy: a subcommand that is attached, and one that is not",
    {
      "main.go": `package main
      import "github.com/integrii/flaggy"
      func main() {
        flaggy.Bool(&debug, "d", "debug", "Says more")
        sync := flaggy.NewSubcommand("sync")
        sync.String(&remote, "", "remote", "Where to")
        flaggy.NewSubcommand("draft")
        flaggy.AttachSubcommand(sync, 1)
        flaggy.Parse()
      }`,
    },
    ["--debug/-d", "sync --remote"],
  ],
  [
    "urfave/cli: a copy inside the project",
    {
      "internal/cli/app.go": "package cli\ntype App struct{}\nfunc NewApp() *App { return &App{} }",
      "main.go": `package main
      import "example.com/tool/internal/cli"
      func main() {
        app := cli.NewApp()
        app.Commands = []*cli.Command{{Name: "send", Flags: []cli.Flag{&cli.BoolFlag{Name: "zip"}}}}
        app.Run(os.Args)
      }`,
    },
    ["send --zip"],
  ],
  [
    "cobra: a fork",
    {
      "main.go": `package main
      import "github.com/acme/cobra"
      func main() { root := &cobra.Command{Use: "tool"}; root.Flags().Bool("all", false, ""); root.Execute() }`,
    },
    ["--all"],
  ],
]);

inventories(NPM, [
  [
    "sade: an option belongs to the latest command",
    {
      "cli.js": `import sade from "sade";
      const program = sade("tool").option("-c, --config", "What to load");
      program.command("remote add <url>").describe("Adds one").option("--fetch", "Fetches it").action(add);
      program.parse(process.argv);`,
    },
    ["--config/-c", "remote", "remote add --fetch"],
  ],
  [
    "args: commands and options",
    {
      "cli.js": `import args from "args";
      args.command("install", "Installs", install, ["i"]).option(["v", "verbose"], "Says more");
      args.options([{ name: "port", description: "Where to listen" }]);
      args.parse(process.argv);`,
    },
    ["--port --verbose/-v", "install"],
  ],
  [
    "citty: a subcommand that is imported when it is needed",
    {
      "cli.js": `import { defineCommand, runMain } from "citty";
      runMain(defineCommand({ args: { cwd: { type: "string" } }, subCommands: { dev: () => import("./dev.js").then((m) => m.default) } }));`,
      "dev.js": `import { defineCommand } from "citty";
      export default defineCommand({ args: { dir: { type: "positional" }, open: { type: "boolean", alias: "o" } } });`,
    },
    ["--cwd", "dev --open/-o"],
  ],
  [
    "gunshi: the entry command is the second argument",
    {
      "cli.js": `import { cli, define } from "gunshi";
      const daily = define({ name: "daily", description: "By day", args: { since: { type: "string", short: "s" } } });
      await cli(process.argv.slice(2), { args: { json: { type: "boolean" } } }, { subCommands: { daily } });`,
    },
    ["--json", "daily --since/-s"],
  ],
  [
    "citty: subcommands from run-time data leave the program incomplete",
    {
      "cli.js": `import { defineCommand, runMain } from "citty";
      import { discover } from "plugins";
      runMain(defineCommand({ args: { cwd: { type: "string" } }, subCommands: discover() }));`,
    },
    ["--cwd …"],
  ],
  [
    "cleye: flags in camel case",
    {
      "cli.js": `import { cli, command } from "cleye";
      cli({ flags: { noCache: Boolean }, commands: [command({ name: "watch", flags: { clearScreen: { type: Boolean } } })] });`,
    },
    ["--no-cache", "watch --clear-screen"],
  ],
]);

inventories(PYPROJECT, [
  [
    "cleo: commands of two words, with options from a base class",
    {
      "tool.py": `from cleo.application import Application
      from cleo.commands.command import Command
      from cleo.helpers import argument, option
      class GroupCommand(Command):
          @staticmethod
          def group_options():
              return [option("only", None, "The groups", flag=False)]
      class UseCommand(GroupCommand):
          name = "env use"
          arguments = [argument("python")]
          options = [*GroupCommand.group_options(), option("force", "f", "Replaces it")]
      def main():
          Application().run()`,
    },
    ["--ansi --no-ansi --no-interaction/-n --quiet/-q --verbose/-v", "env", "env use --force/-f --only"],
  ],
]);
