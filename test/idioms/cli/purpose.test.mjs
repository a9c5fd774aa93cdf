import { expect, test } from "vitest";
import {
  C,
  c,
  GO,
  go,
  met,
  NODE,
  node,
  PYTHON,
  python,
  RUST,
  ruby,
  rung,
  rust,
  scanFiles,
  unmet,
} from "../support-cli.mjs";

const about = (sentence) => ({ "README.md": `# tool\n\n${sentence}\n` });
const ACCEPTS = "struct sockaddr peer;\nsocklen_t size;\nfor (;;) { int client = accept(opt, &peer, &size); }";
const WATCHES = "#include <sys/inotify.h>\nint queue = inotify_init();\nfor (;;) { read(queue, argv, 1); }";
const SERVES = "http.ListenAndServe(*name, nil)";
const UVICORN = "from uvicorn import Config, Server\nServer(Config(args.name)).run()";
const command = (name, help) => `parser.add_subparsers().add_parser("${name}", help="${help}")`;

test.each([
  [true, "a queue that accepts connections", [c(ACCEPTS), about("A simple and fast work queue for Unix.")]],
  [false, "a queue's description with no listener", [c(""), about("A simple and fast work queue for Unix.")]],
  [false, "a listener in a tool that says nothing of serving", [c(ACCEPTS), about("Copies your files quickly.")]],
  [true, "a watcher on the system's calls", [c(WATCHES), about("Runs any command when files change.")]],
  [false, "a watcher that refreshes a listing", [c(WATCHES), about("Lists the files of a folder in colour.")]],
  [false, "a build that reruns when sources change", [c(""), about("Rebuilds a target only when sources change.")]],
  [true, "a log follower", [go(""), about("Tail the logs of many containers at once.")]],
  [false, "tail calls", [go(""), about("Finds the tail calls in your programs.")]],
  [true, "a tunnel", node("", "", { description: "Expose your local server to the internet" })],
  [false, "exposing mistakes", node("", "", { description: "Expose mistakes in your translations" })],
  [true, "a supervisor", [ruby(""), about("A process manager for applications with many parts.")]],
  [false, "a package manager", [ruby(""), about("A package manager for applications with many parts.")]],
  [true, "an option to stop following", go("", 'flag.Bool("no-follow", false, "Exit when all logs are shown")')],
  [false, "an option to leave links alone", go("", 'flag.Bool("no-follow", false, "Stop at symbolic links")')],
  [true, "a web mode", go(SERVES, 'flag.Bool("web", false, "Run the web UI instead of printing")')],
  [false, "opening a web page", go(SERVES, 'flag.Bool("web", false, "Open the issue in a browser")')],
  [true, "an address to bind", go(SERVES, 'flag.String("http-addr", "", "HTTP bind address")')],
  [false, "a profiler's address", go(SERVES, 'flag.String("http-addr", "", "serve pprof on this address")')],
  [true, "a port to run on", python(UVICORN, 'parser.add_argument("--port", help="The port to run the site on")')],
  [false, "a port to connect to", python(UVICORN.split("\n")[0], 'parser.add_argument("--port", help="The port")')],
  [
    true,
    "a start command and a listener",
    python("from flask import Flask\nFlask(__name__).run()", command("start", "Go")),
  ],
  [false, "a start command for a timer", python("", command("start", "Start the timer"))],
  [true, "a framework's runner", python("from pyramid.scripts import pserve\npserve.main(argv=[args.name])")],
  [true, "forwarding a port", python("", command("port-forward", "Forward a local port"))],
  [false, "an MCP mode", python("", command("serve-mcp", "Answer an agent"))],
])("longRunning is %s for %s", async (expected, _name, files) => {
  expect((await scanFiles(files, "events")).traits.longRunning).toBe(expected);
});

const WATCH = '.option("--watch", "Sort again on each change")';
rung("events.cli.1", [
  met("news through a channel of its own", node('options.screen.show("Watching for changes");', WATCH), NODE),
  met(
    "a line that tells what happened, before any other",
    [
      node('import "../lib/loop.js";\nfor (const name of options.names) console.log(name);', WATCH),
      { "lib/loop.js": 'console.log("Restarted");\n' },
    ],
    "lib/loop.js",
  ),
  unmet("a constant that nothing shows", node('const unused = "Watching for changes";', WATCH)),
]);

const reporter = (name) => ({
  [`lib/reporters/${name}.js`]: "export default (event) => process.stdout.write(JSON.stringify(event));\n",
});
const reporting = (name) => [
  node(`import report from "../lib/reporters/${name}.js";\nreport(options);`, WATCH),
  reporter(name),
];
rung("events.cli.2", [
  met("a streaming reporter", reporting("json-stream"), "lib/reporters/json-stream.js"),
  met(
    "a follower's JSON",
    go("", 'flag.Bool("no-follow", false, "Exit when all logs are shown")\nflag.Bool("json", false, "Print JSON")'),
    GO,
  ),
  unmet("a reporter for the end of a run", reporting("json")),
]);

const RUNS = "use std::process::Command;\nlet on_failure = load();\nCommand::new(on_failure).status();";
const RUST_WATCH = "/// Sort again on each change\n#[arg(long)]\nwatch: bool,";
const setting = (meaning) => about(`Sorts things.\n\n| Key | Meaning |\n| --- | --- |\n| on_failure | ${meaning} |`);
const notifier = (script) => [
  node('import "../lib/notifier.js";', WATCH),
  {
    "lib/notifier.js": `import { exec } from "node:child_process";\nexport const notify = (settings) => exec(${script});\n`,
  },
];
rung("events.cli.3", [
  met("a notifier that runs the user's script", notifier("settings.command"), "lib/notifier.js"),
  unmet("a notifier that runs the system's", notifier('"notify-send done"')),
  met("a setting that takes a command", [rust(RUNS, RUST_WATCH), setting("the command to run")], "README.md"),
  unmet("a setting that takes a policy", [rust(RUNS, RUST_WATCH), setting("stop or continue")]),
  unmet("a setting that the code lacks", [rust("", RUST_WATCH), setting("the command to run")]),
  unmet(
    "the signal for a command",
    go(
      "",
      'flag.Bool("serve", false, "Serve")\nflag.String("signal", "", "Signal to send to the command when it exits")',
    ),
  ),
]);

const usage = (line) => ({
  "CMakeLists.txt": "project(tool C)\nadd_executable(tool main.c)\ninstall(TARGETS tool)\n",
  [C]: `#include <stdio.h>\nstatic void usage(void) { fprintf(stderr, "Usage: tool [OPTIONS]\\n -h  show this help\\n${line}\\n"); }
int main(int argc, char **argv) { if (argc > 1 && argv[1][0] == '-') usage(); return 0; }\n`,
  ...about("Sorts things.\n\n```sh\ntool -h\n```"),
});
const CUSTOM_VARIABLE = rust('pretty_env_logger::init_custom_env("SORT_LOG");');
const DEBUG_SWITCH = about("Sorts things.\n\n* `--enable-debug`: more checks and messages");
rung("observability.cli.2", [
  met("a letter in a usage text", usage(" -V  increase verbosity"), C),
  unmet("a letter for the version", usage(" -V  show the version")),
  met("one part's log level", go("", 'flag.String("raft-log-level", "", "Least level")'), GO),
  met("a debug log", python("", 'parser.add_argument("--log-file", help="Write debug information here")'), PYTHON),
  unmet("a log's place", python("", 'parser.add_argument("--log-file", help="Where to write the log")')),
  met("a logger's own variable", [CUSTOM_VARIABLE, about("Set `SORT_LOG` to see more.")], RUST),
  unmet("the same, undocumented", CUSTOM_VARIABLE),
  met(
    "a template of settings",
    [rust("let log_level = load();"), { ".env.template": "# LOG_LEVEL=info\n" }],
    ".env.template",
  ),
  unmet("a switch of the build", [c(""), DEBUG_SWITCH, { "configure.ac": "AC_INIT([tool], [1.0])\n" }]),
]);

const JSON_OPTION = 'flag.Bool("json", false, "Print the output as JSON")';
const writer = (field) => ({
  "report/json.go": `package report\nimport "encoding/json"\ntype Report struct {\nIssues []string\n${field}\n}
func Write(data *Report) ([]byte, error) { return json.Marshal(data) }\n`,
});
const WRITES = go('import "github.com/acme/tool/report"\nreport.Write(nil)', JSON_OPTION);
const record = (type) =>
  node(
    `const stats = count();\nconsole.log(JSON.stringify({ type: "${type}", fields: stats }));`,
    '.option("--json", "Print JSON")',
  );
rung("observability.cli.3", [
  met("a load test's results", [go("", JSON_OPTION), about("An HTTP load generator for busy sites.")], GO),
  unmet("a load test without JSON", [go(""), about("An HTTP load generator for busy sites.")]),
  met("a report type with statistics", [WRITES, writer("Stats map[string]int")], "report/json.go"),
  unmet("a report of findings alone", [WRITES, writer("Version string")]),
  met("a closing record", record("summary"), NODE),
  unmet("any other record", record("match")),
]);

const schema = (description) => ({
  "schema.json": JSON.stringify({ $schema: "https://json-schema.org/schema", description, properties: {} }, null, 2),
});
rung("automation.cli.4", [
  met("a schema that says what it is for", [go("", JSON_OPTION), schema("The output of tool --json")], "schema.json"),
  unmet("a schema of settings", [go("", JSON_OPTION), schema("The config file, with its output folder")]),
]);
