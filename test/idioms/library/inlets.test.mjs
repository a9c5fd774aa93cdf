import { expectRung, lib, met, unmet } from "../support-service.mjs";

expectRung("observability.library.1", [
  met("lines streamed to a logger", lib.ruby("class Tally\n  def add(logger, line)\n    logger << line\n  end\nend")),
  unmet("lines added to a list", lib.ruby("class Tally\n  def add(lines, line)\n    lines << line\n  end\nend")),
  met("a log callback", lib.c("void tally_log_callback_set(void (*callback)(const char *)) { on_line = callback; }")),
  unmet("a log file", lib.c("void tally_log_file_set(const char *path) { file = path; }")),
]);

expectRung("observability.library.2", [
  met(
    "levels as constants",
    lib.c('void add(void) { log__printf(0, TALLY_LOG_DEBUG, "adding"); log__printf(0, TALLY_LOG_ERR, "full"); }'),
  ),
  unmet("one level as a constant", lib.c('void add(void) { log__printf(0, TALLY_LOG_ERR, "full"); }')),
  met(
    "levels as conditions",
    lib.go(
      'func Add() {\nif LogLevel.InfoOrAbove() { Logger.Printf("adding") }\nif LogLevel.WarnOrAbove() { Logger.Printf("full") }\n}',
    ),
  ),
  unmet(
    "levels that are only set",
    lib.go("func Quiet() { SetLogLevel(LogLevelError) }\nfunc Loud() { SetLogLevel(LogLevelDebug) }"),
  ),
]);

expectRung("observability.library.3", [
  met(
    "a tracing channel",
    lib.js(
      'import channels from "node:diagnostics_channel";\nconst adding = channels.tracingChannel("add");\nexport const add = (work) => adding.traceSync(work);',
    ),
  ),
  met("a chain around jobs", lib.ruby("class Config\n  def server_middleware\n    yield @chain\n  end\nend")),
  met("a query tracer", lib.go("type QueryTracer interface { Start(sql string) }")),
  met("a trace callback", lib.python("def set_trace_callback(callback):\n    hooks.append(callback)\n")),
  met("a trace of statements", lib.swift("public class Tally { public func trace(_ each: (TraceEvent) -> Void) {} }")),
  unmet("a logger's lowest level", lib.swift("public class Tally { public func trace(_ message: String) {} }")),
  met("metrics to read", lib.c("int tally_metrics_info(tally_t *tally, counts_t *counts) { return 0; }")),
  unmet("a font's metrics", lib.python("def get_metrics(font):\n    return font.ascent\n")),
  met(
    "a built request chain",
    lib.rust("#[derive(TypedBuilder)]\npub struct Options { plugin_request_chain: RequestChain }"),
  ),
  unmet("a private request chain", lib.rust("pub struct Client { request_chain: RequestChain }")),
]);

const EXCEPTION = "class TallyException extends \\Exception {}";

expectRung("ergonomics.library.1", [
  met("a PHP script's exit", lib.php(`${EXCEPTION}\nif (!isset($_GET["code"])) { exit("No code"); }`)),
  met(
    "a Ruby script's exit",
    lib.ruby("class TallyError < StandardError; end\nARGV.each { |path| exit 1 unless path }"),
  ),
  unmet(
    "a Ruby class's exit",
    lib.ruby("class TallyError < StandardError; end\nclass Tally\n  def add\n    exit 1 if ARGV.empty?\n  end\nend"),
  ),
  unmet("a PHP function's exit", lib.php(`${EXCEPTION}\nfunction add() { exit(1); }`)),
  met(
    "an exit in the file that parses arguments",
    lib.python("import argparse\nimport sys\nclass TallyError(Exception):\n    pass\ndef run():\n    sys.exit(1)\n"),
  ),
]);

expectRung("ergonomics.library.2", [
  met("a catalogue of errors", lib.js('export const BAD = createError("BAD", "parser option should be a function");')),
  unmet("a catalogue that names nothing", lib.js('export const BAD = createError("BAD", "an option should be set");')),
]);

const FETCHES = 'pub async fn fetch(timeout: u64) { reqwest::get("https://example.com").await; }';

expectRung("ergonomics.library.3", [
  met(
    "retries in a generated builder",
    lib.rust(`#[derive(TypedBuilder)]\npub struct Options { max_retries: u64 }\n${FETCHES}`),
  ),
  unmet("retries in a private field", lib.rust(`pub struct Client { max_retries: u64 }\n${FETCHES}`)),
  unmet(
    "a Swift task without retries",
    lib.swift("public func load(request: URLRequest) { session.dataTask(with: request) }"),
  ),
  met("a Swift fetch from its own store", lib.swift("public func load(request: Query) { store.fetch(request) }")),
  met("attempts to reconnect", lib.rust(`pub struct Options { pub max_reconnects: u64 }\n${FETCHES}`)),
]);
