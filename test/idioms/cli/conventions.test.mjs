// Verdicts that rest on two loose signs together, such as the docs' word and the code's shape.
import {
  C,
  CSHARP,
  c,
  csharp,
  GO,
  go,
  inapplicable,
  KOTLIN,
  kotlin,
  met,
  NODE,
  node,
  PHP,
  PYTHON,
  php,
  python,
  readme,
  rung,
  text,
  unmet,
} from "../support-cli.mjs";

const FOLLOW = 'parser.add_argument("--follow", action="store_true", help="keep printing new entries")';
const HOOKS = "tool/hooks.py";
const hooked = (fire) => [
  python("from tool import hooks\nwhile args.follow:\n    print(hooks.run_hook(load(), poll()))", FOLLOW),
  { [HOOKS]: `import subprocess\nimport requests\n\ndef run_hook(settings, entry):\n    ${fire}\n` },
];
const RUNS_GIVEN = 'subprocess.run(settings["command"], shell=True)';
const PROMISE = readme("Hooks let you run commands in response to these events.");
const watcher = (description) => ({
  "package.json": '{ "name": "tool", "type": "module", "bin": "bin/tool.js", "dependencies": { "commander": "1" } }',
  [NODE]: text(`#!/usr/bin/env node
      import { program } from "commander";
      program.description("${description}").option("--dir <path>", "where to look").parse();`),
});

rung("events.cli.3", [
  met("the docs promise hooks, and the code runs a given command", [...hooked(RUNS_GIVEN), PROMISE], HOOKS),
  met(
    "a section on callbacks, and a request to a given URL",
    [...hooked('requests.post(settings["url"], json=entry)'), readme("## Callbacks\n\nSet `url` in the settings.")],
    HOOKS,
  ),
  met("a watcher whose help says that it runs commands", watcher("Execute commands when watched files change"), NODE),
  unmet("a watcher that does its own work", watcher("Sort files when they change")),
  unmet("the docs say nothing of the hook", hooked(RUNS_GIVEN)),
  unmet("the hook's command is written in the code", [...hooked('subprocess.run(["make", "index"])'), PROMISE]),
  unmet("the docs speak of Git's hooks", [
    ...hooked(RUNS_GIVEN),
    readme("A git hook can run the command on each change."),
  ]),
]);

const WATCH = 'flag.Bool("watch", false, "keep running and watch for changes")';
const zerolog = (setUp) =>
  go(
    `import "github.com/rs/zerolog"
      import "github.com/rs/zerolog/log"
      ${setUp}
      for { log.Info().Msg("changed") }`,
    WATCH,
  );
const TO_CONSOLE = "log.Logger = log.Output(zerolog.ConsoleWriter{Out: os.Stderr})";
const templated = go('for { fmt.Println("changed") }', `${WATCH}\nflag.String("log-format", "", "the log's template")`);
const SAYS_JSON = readme("A JSON log format is also supported.");

rung("events.cli.2", [
  met("zerolog as it comes", zerolog(""), GO),
  met("zerolog with a console writer for development", zerolog(`if os.Getenv("DEV") != "" { ${TO_CONSOLE} }`), GO),
  unmet("zerolog that always has a console writer", zerolog(TO_CONSOLE)),
  met("a log template that the docs make JSON", [templated, SAYS_JSON], GO),
  unmet("a log template without a word of JSON", templated),
]);

const fsnotify = go(`import "github.com/fsnotify/fsnotify"
      watcher, _ := fsnotify.NewWatcher()
      for event := range watcher.Events { fmt.Println(event) }`);

rung("events.cli.1", [
  met("a C program that becomes a daemon", c('daemon(1, 0);\nfor (;;) { printf("tick %d\\n", opt); }'), C),
  met("a file watcher that the docs speak of", [fsnotify, readme("It reloads on changes.")], GO),
  inapplicable("a file watcher that they don't", [fsnotify, readme("Shows a page.")]),
]);

const streams = python("while args.follow:\n    print(json.dumps(poll()))", FOLLOW);
const SCHEMA = '{ "$schema": "http://json-schema.org/draft-07/schema#", "type": "object", "properties": {} }';

rung("events.cli.4", [
  unmet("an event in an HTTP API's schemas", [streams, { "swagger/schemas/serve-event.json": SCHEMA }]),
]);

const STATUSES = readme("## Exit status\n\n- 0: success\n- 1: failure\n- 2: misuse");
const REPORTER = "tool/reporters/json_reporter.py";
const PICKS = 'parser.add_argument("--reporter", help="which reporter to use")';
const reporting = (options, report = '{"files": files}') => [
  python("from tool.reporters import json_reporter\njson_reporter.write(args)", options),
  {
    "tool/reporters/__init__.py": "",
    [REPORTER]: `import json\n\ndef write(files, run=None):\n    save(json.dumps(${report}))\n`,
  },
];
const option = (name, help) => python("print(args.name)", `parser.add_argument("${name}", help="${help}")`);

rung("automation.cli.3", [
  met("a reporter option, and a JSON reporter", [...reporting(PICKS), STATUSES], PYTHON),
  unmet("a JSON reporter that no option picks", [...reporting(""), STATUSES]),
  unmet("a reporter option without such a reporter", [python("print(args.name)", PICKS), STATUSES]),
  met("help that saves the results as JSON", [option("--save", "Save the results as JSON"), STATUSES], PYTHON),
  met("a JUnit report", [option("--junit-xml", "create a report at this path"), STATUSES], PYTHON),
  unmet("help that saves the settings as JSON", [option("--save", "Save the settings as JSON"), STATUSES]),
  unmet("a style that may be a JSON file", [option("--style", "style name or JSON path"), STATUSES]),
]);

const serving = (schema) => [
  python("from tool import mcp_server\nprint(mcp_server.describe_tool(args))"),
  { "tool/mcp_server.py": `def describe_tool(properties):\n    return {"name": "sort", "inputSchema": ${schema}}\n` },
];
const OUTPUT_SCHEMA = "docs/schemas/reports/schema.json";

rung("automation.cli.4", [
  met(
    "MCP tools made from the commands",
    serving('{"type": "object", "properties": properties}'),
    "tool/mcp_server.py",
  ),
  unmet("an MCP client that passes a schema on", serving("properties")),
  met("a schema in a folder for reports", [...reporting(PICKS), { [OUTPUT_SCHEMA]: SCHEMA }], OUTPUT_SCHEMA),
  unmet("a schema in a folder for rules", [...reporting(PICKS), { "docs/schemas/rules/schema.json": SCHEMA }]),
]);

rung("observability.cli.3", [
  met("a log template that the docs make JSON", [templated, SAYS_JSON], GO),
  met("the final stats as JSON", option("--json", "Prints the final stats in JSON format"), PYTHON),
  met("a JSON report with the run's duration", reporting(PICKS, '{"files": files, "duration": run.seconds}'), REPORTER),
  met("a JSON report of the run's summary", reporting(PICKS, "omit(run.summary)"), REPORTER),
  unmet("a JSON report of findings alone", reporting(PICKS)),
]);

const letters = (page) => [
  c(""),
  {
    [C]: text(`#include <unistd.h>
      int main(int argc, char **argv) {
        int opt;
        while ((opt = getopt(argc, argv, "n:v")) != -1) switch (opt) { case 'n': break; case 'v': break; }
        return 0;
      }`),
    "tool.1": `.Dd today\n.Dt TOOL 1\n.Sh DESCRIPTION\n.Bl -tag\n.It Fl v\n${page}\n.El\n`,
  },
];

const usage = (line) =>
  csharp(`Console.WriteLine(@"Usage: tool [switches]\n\nSwitches:\n  /U - Unattended mode\n  ${line}\n");`);

rung("observability.cli.2", [
  met("a Windows switch in the usage text", usage("/V - Verbose logging mode"), CSHARP),
  unmet("a Windows switch for the version", usage("/V - Show the version")),
  met("an option that suppresses messages", option("--hush", "Suppresses all informational messages"), PYTHON),
  unmet("an option that suppresses findings", option("--hush", "Suppresses all findings of this kind")),
  met("a letter that the man page explains", letters("Request verbose logging."), "tool.1"),
  unmet("a letter that shows the version", letters("Report the version.")),
]);

const ending = (print) =>
  go(
    `import "github.com/sirupsen/logrus"
      ${"if err := step(); err != nil { exitWithMessage(err.Error()) }\n".repeat(3)}`,
    "",
    `func step() error { logrus.Error("slow"); return nil }\nfunc exitWithMessage(message string) {\n${print}\nos.Exit(1)\n}`,
  );
const reported = (calls) => [
  python("from tool import steps\nsteps.run(args)"),
  {
    "tool/steps.py": `import sys\nfrom tool.ui import ui\n\ndef run(args):\n    if args.old:\n        print("Error: too old")\n        sys.exit(1)\n${'    args.ui.error("no name")\n'.repeat(calls)}`,
    "tool/ui.py":
      "import sys\n\nclass Ui:\n    def error(self, text):\n        self.line(text, sys.stderr)\n\nui = Ui()\n",
  },
];
const byCases = (print) => [
  kotlin(""),
  {
    [KOTLIN]: text(`import com.github.ajalt.clikt.core.CliktCommand
      import com.github.ajalt.clikt.parameters.options.*
      import kotlin.system.exitProcess
      class Tool : CliktCommand(help = "Sorts things") {
        val name by option(help = "Who to greet")
        override fun run() {}
      }
      fun main(args: Array<String>) {
        val result = attempt { Tool().main(args) }
        when (val error = result.error) {
          is BadSettings -> ${print}(error.message)
          is BadArgument -> ${print}(error.usage)
          else -> error.printStackTrace()
        }
        exitProcess(result.status)
      }`),
  },
];
const throwsMostly = php(`$output->writeln('<error>Not installed.</error>');
      ${"if (broken()) { throw new \\RuntimeException('broken'); }\n".repeat(4)}return 1;`);

rung("ergonomics.cli.2", [
  met("a helper that ends the run on stderr", ending('fmt.Fprintln(os.Stderr, "Error:", message)'), GO),
  unmet("a helper that ends the run on stdout", ending('fmt.Println("Error:", message)')),
  met("a much used error function outweighs a stray", reported(8), "tool/ui.py"),
  unmet("a little used one doesn't", reported(1)),
  met("main prints each kind of error to stderr", byCases("System.err.println"), KOTLIN),
  unmet("main prints each kind of error to stdout", byCases("println")),
  met("Symfony prints what commands throw", throwsMostly, PHP),
  met(
    "os.Exit is passed on as a value",
    go("run(os.Exit)", "", 'func run(exit func(int)) {\nfmt.Fprintln(os.Stderr, "Error: no name")\nexit(1)\n}'),
    GO,
  ),
]);

const asks = (parameter, condition) =>
  go(
    'install(*name == "")',
    "",
    `func install(${parameter} bool) {\nif ${condition} {\nvar answer string\nfmt.Print("Continue? ")\nfmt.Scanln(&answer)\n}\n}`,
  );
const CHOOSES = `func choose(out io.Writer) {
  fmt.Fprintln(out, "Choose a namespace by number")
  bufio.NewReader(os.Stdin).ReadString(10)
}`;
const twoQuestions = node(`import inquirer from "inquirer";
      const { confirmed } = await earlier();
      if (!confirmed) return;
      await inquirer.prompt({ name: "version", message: "Which version?" });`);

rung("ergonomics.cli.1", [
  met("a parameter turns the question off", asks("prompt", "prompt"), GO),
  unmet("a parameter that is about something else", asks("fresh", "fresh")),
  unmet("a question on a writer that is passed in", go('import "io"\nchoose(os.Stdout)', "", CHOOSES), GO),
  unmet("an earlier answer guards nothing", twoQuestions, NODE),
]);

const tview = (options) => go('import "github.com/rivo/tview"\ntview.NewApplication().Run()', options);

rung("automation.cli.1", [
  unmet("the entry file draws a full screen", tview(""), GO),
  met("it also has a batch mode", tview('flag.Bool("batch", false, "print once and exit")'), GO),
]);
