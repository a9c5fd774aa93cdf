import {
  C,
  c,
  GO,
  go,
  inapplicable,
  met,
  NODE,
  node,
  PYTHON,
  python,
  RUBY,
  readme,
  ruby,
  rung,
  SWIFT,
  swift,
  unmet,
} from "../support-cli.mjs";

const reportsThrough = (print) =>
  python(
    'if not args.name:\n    error_message("a name is needed")\n    return 1',
    "",
    `def error_message(text):\n    ${print}`,
  );

const exitsThrough = (status) =>
  go(
    `import "github.com/acme/runner"
      if err := runner.Run(*name); err != nil {
        fmt.Fprintln(os.Stderr, err)
        runner.Context().Exit(${status})
      }`,
  );

const SKIPS = 'do { try load() } catch { print("Skipped: \\(error)") }';
const THROWS = "if name.isEmpty { throw Failure.noName }\nif name.count > 9 { throw Failure.tooLong }";

rung("observability.cli.1", [
  met("Ruby's abort, whatever it says", ruby('abort "give a name" unless options[:name]'), RUBY),
  unmet("Ruby's puts before an exit", ruby('unless options[:name]\nputs "give a name"\nexit 1\nend')),
  met("C's errx, whatever it says", c('#include <err.h>\nif (opt < 0) errx(1, "give a name");'), C),
  met("an error function on stderr", reportsThrough("print(text, file=sys.stderr)"), PYTHON),
  unmet("an error function on stdout", reportsThrough("print(text)")),
  met("a parser's own Exit with a failure status", exitsThrough(1), GO),
  unmet("a parser's own Exit with status 0", exitsThrough(0)),
  met("errors thrown to a Swift parser", swift(`${SKIPS}\n${THROWS}`), SWIFT),
  unmet("a Swift command that only prints its errors", swift(SKIPS)),
]);

const GROUPS = `func group(define func(*flag.FlagSet)) {
  set := flag.NewFlagSet("", flag.PanicOnError)
  define(set)
  set.VisitAll(func(one *flag.Flag) { all.Var(one.Value, one.Name, one.Usage) })
}
var all = flag.NewFlagSet(os.Args[0], flag.ExitOnError)`;
const grouped = (name) => ({
  "go.mod": "module github.com/acme/tool\n\ngo 1.22\n",
  [GO]: `package main\nimport "flag"\nimport "os"\n${GROUPS}
func main() {
  group(func(set *flag.FlagSet) { set.String("from", "", "where to read"); set.String("to", "", "where to write") })
  group(func(set *flag.FlagSet) { set.Bool("${name}", false, "say more") })
  all.Parse(os.Args[1:])
}\n`,
});

const annotated = (pragma, option) => ({
  ...node(""),
  [NODE]: `#!/usr/bin/env node
${pragma}
import type {Settings} from "./settings.js";
import typeof Reporter from "./reporter.js";
import { program } from "commander";
type Flags = {| name: ?string, sizes: Array<?number> |};
async function main({args}: {args: Array<string>}, flags: ?Flags): Promise<?Settings> {
  program.option("${option}", "say more");
  program.parse(args);
}
main({args: process.argv});\n`,
});

rung("observability.cli.2", [
  met("a flag in the second of two groups", grouped("verbose"), GO),
  unmet("groups of flags without one for verbosity", grouped("long")),
  met("an option declared in a Flow file", annotated("/* @flow */", "--verbose"), NODE),
  unmet("a Flow file without one", annotated("// @flow strict", "--long")),
]);

const REPORT = "tool/formatters/json.py";
const reportWith = (line) => [
  python("", 'parser.add_argument("--format", choices=["json", "text"], help="output format")'),
  {
    [REPORT]: `import json\ndef report(run):\n    output = {}\n    output["results"] = run.results\n    ${line}\n    print(json.dumps(output))\n`,
  },
];

rung("observability.cli.3", [
  met("a JSON report that is given metrics", reportWith('output["metrics"] = run.counts'), REPORT),
  unmet("metrics that stay out of the report", reportWith('run.cache["metrics"] = None')),
  met("--json for the log", node("", '.option("--json", "format log messages as lines of JSON")'), NODE),
  unmet("--json for the results", node("", '.option("--json", "print the list as JSON")')),
]);

const serverWith = (option) =>
  go('log.Println("listening")', `flag.String("listen", ":80", "address to listen on")\n${option}`);

rung("events.cli.3", [
  met("a folder of hook scripts", serverWith('flag.String("hooks-dir", "", "where the hook scripts are")'), GO),
  met("an endpoint for hooks", serverWith('flag.String("hooks-http", "", "the endpoint that gets events")'), GO),
  unmet("a setting of hooks that names none", serverWith('flag.String("hooks-interval", "", "time between runs")')),
]);

const loadedOptions = python(
  'logging.info("started")',
  "from settings import load\nfor setting in load():\n    parser.add_argument(setting.flag)",
);

rung("events.cli.1", [
  met("the docs bind it to every interface", [loadedOptions, readme("```\ntool app --bind 0.0.0.0:80\n```")], PYTHON),
  inapplicable("the docs bind another program", [loadedOptions, readme("```\nother app --bind 0.0.0.0:80\n```")]),
  inapplicable("a page of the docs is too large to read", [
    loadedOptions,
    { "docs/data.md": "word\n".repeat(500_000) },
  ]),
]);
