import { expectRung, lib, met, npmPackage, plus, unmet } from "../support-service.mjs";

const CALLS = "makes network calls";
const NO_RETRIES = "can't configure retries";
const PYTHON_CLIENT = "import requests\ndef load(url, timeout):\n    return requests.get(url, timeout=timeout)\n";
const goImport = (path, use) => lib.go(`import "${path}"\nfunc Load(name string) { ${use} }`);

expectRung("ergonomics.library.3", [
  unmet(
    "a request through whichever module fits",
    lib.js(`import http from "node:http";
import https from "node:https";
export function send(options) { return (options.secure ? https : http).request(options); }`),
    CALLS,
  ),
  unmet(
    "a request function that is kept for later",
    lib.js(`import http from "node:http";
import https from "node:https";
export function load(options) { const send = (options.secure ? https : http).request; return send(options); }`),
    CALLS,
  ),
  met(
    "the HTTP module's table of statuses",
    lib.js('import http from "node:http";\nexport const describe = (status) => http.STATUS_CODES[status];'),
  ),
  met("Python's table of statuses", lib.python("import http.client as httplib\nCODES = httplib.responses.copy()\n")),
  unmet(
    "Python's own connection",
    lib.python("from http.client import HTTPSConnection\ndef load(host):\n    return HTTPSConnection(host)\n"),
    CALLS,
  ),
  unmet(
    "a .NET socket that connects",
    lib.csharp("using System.Net.Sockets;\npublic class Link { public void Open(Socket s) { s.Connect(host, 25); } }"),
    CALLS,
  ),
  met(
    "a .NET socket that listens",
    lib.csharp("using System.Net.Sockets;\npublic class Link { public void Open(Socket s) { s.Listen(25); } }"),
  ),
  unmet("a package feed's client", lib.csharp("using NuGet.Protocol;\npublic class Feed { }"), CALLS),
  met("a parser of versions", lib.csharp("using NuGet.Versioning;\npublic class Feed { }")),
  unmet(
    "a container registry's client",
    goImport("github.com/google/go-containerregistry/pkg/v1/remote", "remote.Image(name)"),
    CALLS,
  ),
  met("a parser of image names", goImport("github.com/google/go-containerregistry/pkg/name", "name.NewTag(name)")),
  unmet("a client among grouped imports", lib.rust("use gix::{remote, Repository};\npub fn sync() {}"), CALLS),
  unmet("a PHP client", lib.php("use Predis\\Client;\nclass Tally { }"), CALLS),
  unmet(
    "a request function from another package",
    lib.js({
      "index.js": 'export * from "./http.js";',
      "http.js": 'import { request } from "acme-tooling";\nexport const load = (url) => request(url);',
    }),
    CALLS,
  ),
  unmet(
    "running git clone",
    lib.python('import subprocess\ndef load(url):\n    subprocess.run(["git", "clone", url])\n'),
    CALLS,
  ),
  met(
    "running git status, and advising a clone",
    lib.python('import subprocess\nHINT = "git clone it first"\ndef load():\n    subprocess.run(["git", "status"])\n'),
  ),
  unmet(
    "the delay that it tells its own clients",
    lib.python(`${PYTHON_CLIENT}def refuse(settings):\n    return settings["retry_after_seconds"]\n`),
    NO_RETRIES,
  ),
  unmet(
    "the retry field of an event",
    lib.python(`${PYTHON_CLIENT}class ServerEvent:\n    retry: int = 0\n`),
    NO_RETRIES,
  ),
  met("the retry field of the options", lib.python(`${PYTHON_CLIENT}class Options:\n    retry: int = 0\n`)),
]);

const JS = (body) => lib.js(`function Overflow(message) { this.message = message; }\n${body}\nexport { Overflow };`);

expectRung(
  "ergonomics.library.1",
  [
    met("an error's prototype", JS("Overflow.prototype = Object.create(Error.prototype);")),
    met("Node's inherits", JS("util.inherits(Overflow, Error);")),
    unmet("an emitter's heir", JS("util.inherits(Overflow, EventEmitter); // no error"), "no error types"),
    met(
      "a PHP script beside the classes exits",
      plus(lib.php("class Overflow extends \\RuntimeException { }"), {
        "bin/tools.php": "<?php\nfunction panic() { exit(1); }",
      }),
    ),
  ],
  { hasParts: true },
);

const UNNAMED = "names the argument";

expectRung("ergonomics.library.2", [
  met(
    "a message that is kept in a variable first",
    lib.python(`import os
def build(source_dir):
    if not os.path.isdir(source_dir):
        msg = f"Source {source_dir} is not a directory"
        raise BuildProblem(msg)
    msg = "done"
`),
  ),
  met(
    "a lookup by the argument that finds nothing",
    lib.js(`export function configure(presetName) {
  const preset = presets[presetName];
  if (!preset) throw new Error("Wrong preset " + presetName);
}`),
  ),
  met(
    "a field of the options",
    lib.go(`import "fmt"
func (options *Options) Validate() error {
  if !exists(options.SecretFile) { return fmt.Errorf("secret file %s does not exist", options.SecretFile) }
  return nil
}`),
  ),
  met(
    "C++'s own error, built with braces",
    lib.cpp('void run(int method) { throw std::invalid_argument{"file argument is only valid for downloads"}; }'),
  ),
  met("a sentinel that names the setting", lib.go('import "errors"\nvar ErrTopic = errors.New("invalid topic")')),
  unmet("a sentinel about its state", lib.go('import "errors"\nvar ErrShut = errors.New("invalid state")'), UNNAMED),
  unmet(
    "a failure that is not the argument's",
    lib.js('export function save(record) {\n  if (!isOpen()) throw new Error("the store is not open");\n}'),
    UNNAMED,
  ),
]);

const DEBUG =
  'import createDebug from "debug";\nconst debug = createDebug("tally");\nexport function watch() { debug("changed"); }';
const withWatcher = (entry) =>
  plus(lib.js(), {
    "package.json": npmPackage({ type: "module", exports: "./index.js", bin: "run.js", dependencies: { debug: "4" } }),
    "README.md": '```js\nimport { add } from "tally";\n```',
    "index.js": entry,
    "run.js": '#!/usr/bin/env node\nimport { watch } from "./watcher.js";\nif (process.argv[2]) watch();',
    "watcher.js": DEBUG,
  });

expectRung("observability.library.1", [
  unmet("a test helper's output", lib.go('import "testing"\nfunc Skip(t *testing.T) { t.Logf("skipping %d", 1) }')),
  unmet("only the command's modules log", withWatcher("export const add = (a, b) => a + b;")),
  met("a module that the entry offers logs", withWatcher('export * from "./watcher.js";'), "watcher.js"),
]);

expectRung("observability.library.2", [
  met(
    "slog's levels as arguments",
    lib.go(`import "log/slog"
func (h *Hub) Send() {
  h.logger.LogAttrs(ctx, slog.LevelInfo, "sent")
  h.logger.LogAttrs(ctx, slog.LevelError, "lost")
}`),
  ),
]);

expectRung("observability.library.3", [
  met(
    "a tracing channel that is loaded late",
    lib.js(`const channels = process.getBuiltinModule("node:diagnostics_channel");
const channel = channels.tracingChannel("tally");
export const run = (work) => channel.tracePromise(work);`),
  ),
  met(
    "the caller's HTTP trace",
    lib.go('import "net/http/httptrace"\nfunc Dial(ctx Context) { httptrace.ContextClientTrace(ctx).GetConn("host") }'),
  ),
  met("a profiling callback", lib.rust("pub fn profile(each: Option<fn(&str, Duration)>) {}")),
  unmet("a profile by name", lib.rust("pub fn profile(name: &str) {}")),
]);
