import {
  CSHARP,
  csharp,
  GO,
  go,
  inapplicable,
  JAVA,
  java,
  met,
  NODE,
  node,
  PYTHON,
  python,
  RUBY,
  RUST,
  ruby,
  rung,
  rust,
  unmet,
} from "../support-cli.mjs";

const GO_WATCH = 'watch := flag.Bool("watch", false, "keep running and watch for changes")';
const goWatch = (onEvent, options = "") =>
  go(
    `import "github.com/fsnotify/fsnotify"
      if *watch {
        watcher, _ := fsnotify.NewWatcher()
        for event := range watcher.Events { ${onEvent} }
      }`,
    `${GO_WATCH}\n${options}`,
  );
const nodeWatch = (onEvent, options = "") =>
  node(
    `import chokidar from "chokidar";
      import { spawn } from "node:child_process";
      if (options.watch) chokidar.watch(".").on("change", (path) => { ${onEvent} });`,
    `.option("-w, --watch", "watch for changes")${options}`,
  );
const pythonFollow = (onEvent, options = "") =>
  python(
    `while args.follow:\n    entry = poll()\n    ${onEvent}\n    time.sleep(1)`,
    `parser.add_argument("-f", "--follow", action="store_true", help="keep printing new entries")\n${options}`,
  );

const awaitsSignal = go(`import "os/signal"
      quit := make(chan os.Signal, 1)
      signal.Notify(quit, os.Interrupt)
      slog.Info("started")
      <-quit`);
const SERVER_MODULE = {
  "modules/api/api.go": `package api\nimport "net/http"
func Start() { http.HandleFunc("/api/orders", orders); http.ListenAndServe(":80", nil) }`,
};

rung("events.cli.1", [
  met("it waits for a signal while a module serves", [awaitsSignal, SERVER_MODULE], GO),
  inapplicable("it handles a signal and has no server", awaitsSignal),
  met("fsnotify events are logged", goWatch('log.Println("changed", event.Name)'), GO),
  met("chokidar changes are printed", nodeWatch('console.log("changed", path);'), NODE),
  met("a --follow loop prints", pythonFollow("print(entry)"), PYTHON),
  met(
    "the notify crate",
    rust(
      `use notify::recommended_watcher;
      if args.watch { let watcher = recommended_watcher(tx).unwrap(); for event in rx { println!("changed: {event:?}"); } }`,
      "/// Watch for changes\n#[arg(long)]\nwatch: bool,",
    ),
    RUST,
  ),
  met(
    "the listen gem",
    ruby(
      `require "listen"
      if options[:watch]
        Listen.to(".") { |changed| puts "changed: #{changed}" }.start
        sleep
      end`,
      'opts.on("--watch", "Watch for changes")',
    ),
    RUBY,
  ),
  met(
    "Java's WatchService",
    java(
      "while (watch) { for (var event : service.take().pollEvents()) System.out.println(event.context()); }",
      '@Option(names = "--watch", description = "Watch for changes") boolean watch;',
    ),
    JAVA,
  ),
  met(
    "FileSystemWatcher",
    csharp(
      'using System.IO;\nvar watcher = new FileSystemWatcher(".");\nwatcher.Changed += (sender, change) => Console.WriteLine(change.Name);',
      'root.AddOption(new Option<bool>("--watch", "Watch for changes"));',
    ),
    CSHARP,
  ),
  unmet("a watcher that says nothing", goWatch("os.Remove(event.Name)")),
  inapplicable("--follow is about links", go("", 'flag.Bool("follow", false, "follow symbolic links")')),
  inapplicable(
    "--server names what to connect to",
    python("print(args.server)", 'parser.add_argument("--server", help="address of the server")'),
  ),
  inapplicable(
    "a retry loop ends",
    python('while True:\n    if sort():\n        break\n    print("retrying")\n    time.sleep(1)'),
  ),
  inapplicable(
    "--watch subscribes to something",
    go("", 'flag.Bool("watch", false, "subscribe to the repository\'s notifications")'),
  ),
]);

rung("events.cli.2", [
  met("one JSON object for each event", goWatch("json.NewEncoder(os.Stdout).Encode(event)"), GO),
  met(
    "NDJSON behind an option",
    nodeWatch(
      "console.log(options.json ? JSON.stringify({ path }) : path);",
      '.option("--json", "print events as JSON lines")',
    ),
    NODE,
  ),
  met("JSON logs", goWatch('slog.New(slog.NewJSONHandler(os.Stderr, nil)).Info("changed", "path", event.Name)'), GO),
  unmet("JSON is only read", pythonFollow('print(json.loads(entry)["text"])')),
  unmet(
    "JSON is only saved as state",
    goWatch('state, _ := json.Marshal(event); os.WriteFile("state", state, 0o600); fmt.Println("saved")'),
  ),
]);

rung("events.cli.3", [
  met(
    "--exec runs on each change",
    goWatch(
      'exec.Command("sh", "-c", *command).Run()',
      'command := flag.String("exec", "", "command to run on each change")',
    ),
    GO,
  ),
  met(
    "--on-success",
    nodeWatch(
      "spawn(options.onSuccess, { shell: true });",
      '.option("--on-success <command>", "run after each rebuild")',
    ),
    NODE,
  ),
  met(
    "--webhook-url",
    pythonFollow(
      "requests.post(args.webhook_url, json=entry)",
      'import requests\nparser.add_argument("--webhook-url", help="post each entry here")',
    ),
    PYTHON,
  ),
  unmet("a fixed command runs", nodeWatch('spawn("make");')),
  unmet(
    "--editor is no event hook",
    goWatch("fmt.Println(event)", 'flag.String("editor", "vi", "command that edits the settings")'),
  ),
]);

const SCHEMA = '{ "$schema": "http://json-schema.org/draft-07/schema#", "type": "object", "properties": {} }';
const streams = pythonFollow("print(json.dumps(entry))");

rung("events.cli.4", [
  met("a JSON Schema of events", [streams, { "docs/event.schema.json": SCHEMA }], "docs/event.schema.json"),
  met(
    "a protobuf event",
    [streams, { "proto/events.proto": 'syntax = "proto3";\nmessage ChangeEvent { string path = 1; }\n' }],
    "proto/events.proto",
  ),
  unmet("only the settings have a schema", [streams, { "config.schema.json": SCHEMA }]),
]);
