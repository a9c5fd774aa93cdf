import {
  AGENT_DOCS,
  C,
  c,
  GO,
  go,
  inapplicable,
  met,
  PYTHON,
  python,
  RUBY,
  readme,
  ruby,
  rung,
  unmet,
} from "../support-cli.mjs";

/** A Go program that reads its arguments in a way that gives no command tree. */
const unread = (body = "", imports = "") => ({
  "go.mod": "module github.com/acme/tool\n",
  "README.md": "# tool\n\nA command-line tool.\n\n```sh\ntool status\n```\n",
  [GO]: `package main
import ("fmt"; "os"; "log/slog"; "github.com/acme/parser"${imports})
func main() {
  ${body}
  if err := dispatch(os.Args); err != nil {
    fmt.Fprintln(os.Stderr, "error:", err)
    os.Exit(1)
  }
}
`,
});
const manual = (page) => ({ "docs/usage.md": `# Usage\n\n${page}\n` });
const MANUAL = "docs/usage.md";
const STATUSES = { "docs/status.md": "# Exit codes\n\n- 0: success\n- 1: failure\n- 2: misuse\n" };
const PROMETHEUS_FLAGS = '; "github.com/prometheus/common/promslog/flag"';
const LOGS_START = 'slog.Info("started")';
const readsLevel = go('slog.Info("level", settings.LogLevel)');

rung("observability.cli.2", [
  met("an unknown parser declares --debug", unread('parser.Bool(&debug, "d", "debug", "show what happens")'), GO),
  met("a list in the docs has --verbose", [unread(), manual("* `--verbose (-v)`: say more")], MANUAL),
  met("a table in the docs has --quiet", [unread(), manual("| `-q`, `--quiet` | say less |")], MANUAL),
  met("the docs run it with --log-level", [unread(), manual("```sh\ntool --log-level debug\n```")], MANUAL),
  met("a man page has --debug", [unread(), { "tool.1": ".TH TOOL 1\n.TP\n.B \\-\\-debug\nSay more.\n" }], "tool.1"),
  met("it takes on Prometheus' log flags", unread("flag.AddFlags(app, &settings)", PROMETHEUS_FLAGS), GO),
  met(
    "a sample settings file has a level under log",
    [readsLevel, { "config-example.yaml": "log:\n  # debug, info or warn\n  level: info\n" }],
    "config-example.yaml",
  ),
  met("the docs name a log_level setting", [readsLevel, manual("Set `log_level` to `debug` to see more.")], MANUAL),
  met("the docs name a variable after it", [unread(), manual("Set `TOOL_DEBUG=1` to see more.")], MANUAL),
  unmet("the docs name another program's variable", [unread(), manual("Set `CURL_DEBUG=1` to see more.")]),
  unmet("no option is spelled anywhere", unread()),
  unmet("the docs run another program with --verbose", [unread(), manual("```sh\ncurl --verbose localhost\n```")]),
  unmet("--debug goes on with another command", [unread(), manual("```sh\ndocker run \\\n  --debug tool\n```")]),
  unmet("--verbose is passed to another program", unread('run("git", "fetch", "--verbose")')),
  unmet("the level is that of compression", [readsLevel, { "config-example.yaml": "gzip:\n  level: 9\ninfo: x\n" }]),
  unmet("only contributors are told of --debug", [unread(), { "CONTRIBUTING.md": "- `--debug`: for the tests\n" }]),
]);

const takesFormat = ruby("puts options", 'opts.on("--format FORMATTER", "Choose a formatter")');

rung("automation.cli.3", [
  met("the docs show a format that the help doesn't", [takesFormat, STATUSES, manual("$ tool --format json")], MANUAL),
  met("no tree, and the docs list --json", [unread(), STATUSES, manual("--json\n: Print the result as JSON")], MANUAL),
  unmet("the docs show only a format for people", [takesFormat, STATUSES, manual("$ tool --format table")]),
  unmet("--json is about the input", [unread(), STATUSES, manual("--json\n: Parse the request body as JSON")]),
]);

const mcpTool = (schema) => ({ "tool/mcp_server.py": `TOOLS = [{"name": "sort", "inputSchema": ${schema}}]\n` });
const usesMcp = python("from tool import mcp_server\nprint(mcp_server.TOOLS)");

rung("automation.cli.4", [
  met(
    "an MCP server without a library writes out its tools' schemas",
    [usesMcp, mcpTool('{"type": "object", "properties": {"path": {"type": "string"}}}')],
    "tool/mcp_server.py",
  ),
  unmet("an MCP client fills in an empty schema", [usesMcp, mcpTool('{"type": "object", "properties": {}}')]),
  unmet("no tree and no schema", unread()),
]);

const REMOVES = 'os.RemoveAll("data")';
const TIMEOUT = "- `--timeout`: how long to wait";

rung("ergonomics.cli.4", [
  met("the docs list both options", [unread(REMOVES), AGENT_DOCS, manual(`- \`--dry-run\`: show\n${TIMEOUT}`)], MANUAL),
  unmet("it changes files and no dry run is spelled", [unread(REMOVES), AGENT_DOCS, manual(TIMEOUT)]),
]);

const ROUTES = {
  "api.go": `package main\nimport "net/http"
func serve() { http.HandleFunc("/api/orders", orders); http.ListenAndServe(":80", nil) }`,
};
const JSON_LINES = "# Format\n\nRecords are written as JSON lines.\n";
const QUEUE = 'opts.on("--queue NAME", "Queues to process")';
const WORKS = 'loop { puts "done" }';
const logsJson = { "config-example.yaml": "log:\n  # text or json\n  format: text\n" };
const server = [go(`${LOGS_START}\nserve()`), ROUTES];
const follower = (options) =>
  python(
    "for entry in entries():\n    print(entry)",
    `events = parser.add_subparsers().add_parser("events", help="Stream the events in real time")\n${options}`,
  );

rung("events.cli.1", [
  met("the docs show a watch command", [unread(LOGS_START), manual("```sh\ntool watch\n```")], GO),
  met("the docs list --daemon", [unread(LOGS_START), manual("- `--daemon`: run in the background")], GO),
  met("a queue's worker", ruby(WORKS, `${QUEUE}\nopts.on("--concurrency N", "Threads to use")`), RUBY),
  met("a command streams events", follower(""), PYTHON),
  met("a C daemon logs through its own macro", c('TOOL_LOG_NOTICE("started");', '{"daemon", no_argument, 0, 0}, '), C),
  inapplicable("it only puts things on a queue", ruby(WORKS, QUEUE)),
  inapplicable("prose speaks of a server", [unread(LOGS_START), manual("The tool server is another project.")]),
]);

rung("events.cli.2", [
  met("a server's log format is a setting", [...server, logsJson], "config-example.yaml"),
  met("a following command has --json", follower('events.add_argument("--json", help="print JSON")'), PYTHON),
  met("the page on a mode says JSON lines", [follower(""), { "docs/events.md": JSON_LINES }], "docs/events.md"),
  unmet("another page says JSON lines", [follower(""), { "docs/import.md": JSON_LINES }]),
  unmet("a server's export format is a setting", [...server, { "config-example.yaml": "export:\n  format: json\n" }]),
]);

const DAEMON = "- `--daemon`: run in the background";

rung("events.cli.3", [
  met("the docs list a hook", [unread(), manual(`${DAEMON}\n- \`--on-complete\`: the command to run`)], MANUAL),
  unmet("--on-conflict takes no command", [unread(), manual(`${DAEMON}\n- \`--on-conflict\`: skip or keep`)]),
]);

const screen = (options) => go('import "github.com/rivo/tview"\ntview.NewApplication().Run()', options);
const IS_TUI = readme("A terminal UI for your things.");

rung("automation.cli.1", [
  unmet("its only work is a full-screen interface", [screen(""), IS_TUI], GO),
  unmet("it is a terminal file manager", [screen(""), readme("A terminal file manager.")], GO),
  met("a full-screen interface has a batch mode", [screen('flag.Bool("batch", false, "print once")'), IS_TUI], GO),
  met(
    "it has a picker, and is no terminal UI",
    [go('import "github.com/gdamore/tcell"\ntcell.NewScreen()'), readme("It sorts.")],
    GO,
  ),
]);
