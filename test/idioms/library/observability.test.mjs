import { expectRung, lib, met, unmet } from "../support-service.mjs";

const PYTHON_LOGGER = "import logging\nlog = logging.getLogger(__name__)\n";

expectRung("observability.library.1", [
  met(
    "a log function in options",
    lib.ts(
      'export interface Options {\n  log: (entry: Entry) => void;\n}\nexport function add(options: Options) { options.log({ kind: "add" }); }',
    ),
  ),
  unmet(
    "a log switch in options",
    lib.ts(
      'export interface Options {\n  log: boolean;\n}\nexport function add(options: Options) { if (options.log) console.log("add"); }',
    ),
  ),
  met(
    "after call signatures without semicolons",
    lib.ts(
      'export interface Shell<S = false> {\n  (text: string): S\n  <O extends Partial<Options> = Partial<Options>, R = O extends { sync: true } ? Shell<true> : Shell>(opts: O): R\n  sync: {\n    (text: string): S\n  }\n}\nexport function add(options: { logger?: Logger }) { options.logger?.warn("overflow") }',
    ),
  ),
  unmet(
    "a Kotlin constructor on its own line",
    lib.kotlin(
      "class Tally {\n  class Options\n  private constructor(\n    internal val logger: Array<out String>,\n  ) {\n    fun size(): Int { return 1 }\n  }\n}",
    ),
  ),
  met("Python's logging", lib.python(`${PYTHON_LOGGER}def add():\n    log.debug("adding")`)),
  met(
    "the debug package",
    lib.js(
      'import createDebug from "debug";\nconst debug = createDebug("tally");\nexport function add() { debug("adding"); }',
      "debug",
    ),
  ),
  met(
    "a logger in options",
    lib.ts('export function add(options: { logger?: Logger }) { options.logger?.warn("overflow"); }'),
  ),
  met(
    "a Go interface",
    lib.go(
      'type Logger interface { Printf(format string, v ...any) }\ntype Tally struct { Logger Logger }\nfunc (t *Tally) Add() { t.Logger.Printf("adding") }',
    ),
  ),
  met("the log crate", lib.rust('use log::trace;\npub fn add() { trace!("adding"); }', "log")),
  met(
    "Lombok's @Slf4j",
    lib.java(
      'import lombok.extern.slf4j.Slf4j;\n@Slf4j public class Tally { public void add() { log.debug("adding"); } }',
    ),
  ),
  met(
    "kotlin-logging",
    lib.kotlin(
      'import io.github.oshai.kotlinlogging.KotlinLogging\nprivate val logger = KotlinLogging.logger {}\nfun add() { logger.debug { "adding" } }',
    ),
  ),
  met(
    "a LoggerMessage method",
    lib.csharp(
      'using Microsoft.Extensions.Logging;\npublic static partial class Counter { [LoggerMessage(Level = LogLevel.Debug, Message = "adding")] public static partial void Adding(ILogger logger); }',
    ),
  ),
  met("a Ruby accessor", lib.ruby('class Tally\nattr_accessor :logger\ndef add\nlogger&.info("adding")\nend\nend')),
  met(
    "PSR-3",
    lib.php(
      String.raw`use Psr\Log\LoggerAwareTrait;
class Tally { use LoggerAwareTrait; public function add() { $this->logger->info('adding'); } }`,
      "psr/log",
    ),
  ),
  met(
    "os.Logger",
    lib.swift(
      'import os\nlet log = Logger(subsystem: "tally", category: "sum")\npublic func add() { log.debug("adding") }',
    ),
  ),
  met("spdlog", lib.cpp('#include <spdlog/spdlog.h>\nvoid add() { spdlog::debug("adding"); }')),
  unmet(
    "console under another name",
    lib.js('const logger = console;\nexport function add() { logger.warn("overflow"); }'),
  ),
  unmet("Python's warnings", lib.python('import warnings\ndef add():\n    warnings.warn("overflow")')),
  unmet("a logarithm", lib.go('import "math"\nfunc Bits(n float64) float64 { return math.Log(n) }')),
  unmet(
    "a home-made printer",
    lib.java(
      'class Log { static void warn(String m) { System.err.println(m); } }\npublic class Tally { public void add() { Log.warn("overflow"); } }',
    ),
  ),
  unmet("Ruby's Kernel#warn", lib.ruby('module Tally\ndef self.add\nwarn "overflow"\nend\nend')),
  unmet("a git log command", lib.ts("export function history(git: Git) { return git.log({ maxCount: 5 }); }")),
  unmet("NumPy's logarithm", lib.python("import numpy as np\ndef entropy(p):\n    return -p * np.log(p)", "numpy")),
  unmet(
    "a login function",
    lib.php("class Tally { public function run($auth) { $auth->login('me'); $auth->logout('me'); } }"),
  ),
  unmet(
    "Swift's print",
    lib.swift('func log(_ message: String) { print(message) }\npublic func add() { log("adding") }'),
  ),
]);

expectRung("observability.library.2", [
  met(
    "a level parameter's default",
    lib.python(`${PYTHON_LOGGER}def add(level=logging.INFO):\n    log.log(level, "adding")\n    log.error("failed")`),
  ),
  met(
    "levels as strings",
    lib.ts('export function add(logger: Logger) { logger.log("info", "adding"); logger.log("error", "failed"); }'),
  ),
  met(
    "exception and debug",
    lib.python(`${PYTHON_LOGGER}def add():\n    log.debug("adding")\n    log.exception("failed")`),
  ),
  met(
    "java.util.logging's levels as arguments",
    lib.java(
      'import java.util.logging.*;\npublic class Tally { static final Logger LOG = Logger.getLogger("tally");\npublic void add() { LOG.log(Level.FINE, "adding"); LOG.log(Level.SEVERE, "failed"); } }',
    ),
  ),
  met(
    "ILogger's methods",
    lib.csharp(
      'using Microsoft.Extensions.Logging;\npublic class Counter(ILogger<Counter> logger) { public void Add() { logger.LogDebug("adding"); logger.LogError("failed"); } }',
    ),
  ),
  met(
    "slog with a context",
    lib.go(
      'import "log/slog"\nfunc Add(ctx context.Context) {\nslog.DebugContext(ctx, "adding")\nslog.WarnContext(ctx, "overflow")\n}',
    ),
  ),
  met(
    "syslog's priorities",
    lib.c('#include <syslog.h>\nvoid tally_add(void) { syslog(LOG_DEBUG, "adding"); syslog(LOG_ERR, "failed"); }'),
  ),
  unmet(
    "two spellings of one level",
    lib.python(`${PYTHON_LOGGER}def add():\n    log.warn("big")\n    log.warning("bigger")`),
  ),
  unmet("console's levels", lib.js('export function add() { console.info("adding"); console.error("failed"); }')),
  unmet(
    "a second level in Rust tests",
    lib.rust(
      'pub fn add() { log::debug!("adding"); }\n#[cfg(test)]\nmod tests { #[test] fn adds() { log::error!("x"); } }',
      "log",
    ),
  ),
]);

expectRung("observability.library.3", [
  met(
    "a statistics callback",
    lib.ts("export interface Options { onStats?: (stats: Stats) => void }\nexport function load(options: Options) {}"),
  ),
  met(
    "hooks in options",
    lib.ts(
      "export interface Hooks { beforeRequest?: Hook[]; afterResponse?: Hook[] }\nexport async function load(url: string, hooks: Hooks) { for (const hook of hooks.beforeRequest ?? []) hook(url); return fetch(url); }",
    ),
  ),
  met(
    "diagnostics_channel",
    lib.js(
      'import { channel } from "node:diagnostics_channel";\nconst started = channel("tally:request:start");\nexport function load(url) { started.publish({ url }); }',
    ),
  ),
  met(
    "Go's OnBeforeRequest",
    lib.go("func (c *Client) OnBeforeRequest(hook func(*Request) error) { c.before = append(c.before, hook) }"),
  ),
  met(
    "an interceptor",
    lib.kotlin(
      "fun interface Interceptor {\nfun intercept(chain: Chain): Response\n}\nclass Builder {\nfun addInterceptor(interceptor: Interceptor) = apply { interceptors += interceptor }\n}",
    ),
  ),
  met(
    "ActiveSupport's notifications",
    lib.ruby(
      'module Tally\ndef self.load\nActiveSupport::Notifications.instrument("request.tally") { run }\nend\nend',
      "activesupport",
    ),
  ),
  met(
    "a .NET Meter",
    lib.csharp(
      'using System.Diagnostics.Metrics;\npublic class Counter { static readonly Meter Meter = new("Tally"); static readonly Counter<long> Adds = Meter.CreateCounter<long>("adds"); }',
    ),
  ),
  met("an event monitor", lib.swift("public protocol EventMonitor { func requestDidFinish(_ request: Request) }")),
  unmet(
    "React hooks",
    lib.js(
      {
        "index.js": 'export { useTally } from "./hooks.js";',
        "hooks.js": 'import { useState } from "react";\nexport const useTally = () => useState(0);',
      },
      "react",
    ),
  ),
  unmet(
    "font metrics",
    lib.java(
      "import java.awt.FontMetrics;\npublic class Tally { public int width(FontMetrics metrics) { return metrics.stringWidth(label); } }",
    ),
  ),
  unmet(
    "a JSON object_hook",
    lib.python("import json\ndef load(text, object_hook=None):\n    return json.loads(text, object_hook=object_hook)"),
  ),
]);

expectRung("observability.library.4", [
  met(
    "an optional Python import",
    lib.python(
      'try:\n    from opentelemetry import trace\nexcept ImportError:\n    trace = None\ndef add():\n    with trace.get_tracer("tally").start_as_current_span("add"):\n        pass',
    ),
  ),
  met(
    "startActiveSpan",
    lib.ts(
      'import { trace } from "@opentelemetry/api";\nexport const add = () => trace.getTracer("tally").startActiveSpan("add", (span) => span.end());',
      "@opentelemetry/api",
    ),
  ),
  met(
    "a caller's Go tracer",
    lib.go(
      'import "go.opentelemetry.io/otel/trace"\ntype Tally struct { Tracer trace.Tracer }\nfunc (t *Tally) Add(ctx context.Context) { t.Tracer.Start(ctx, "add") }',
    ),
  ),
  met(
    "an ActivitySource",
    lib.csharp(
      'using System.Diagnostics;\npublic class Counter { static readonly ActivitySource Source = new("Tally"); public void Add() { using var activity = Source.StartActivity("add"); } }',
    ),
  ),
  met(
    "Ruby's in_span",
    lib.ruby(
      'module Tally\ndef self.add\nOpenTelemetry.tracer_provider.tracer("tally").in_span("add") { 1 }\nend\nend',
      "opentelemetry-api",
    ),
  ),
  unmet(
    "OpenTracing",
    lib.go('import "github.com/opentracing/opentracing-go"\nfunc Add() { opentracing.StartSpan("add").Finish() }'),
  ),
  unmet("the tracing crate alone", lib.rust("#[tracing::instrument]\npub fn add() {}", "tracing")),
  unmet(
    "OpenTelemetry in an example",
    lib.python({ "examples/traced.py": 'from opentelemetry import trace\ntrace.get_tracer("demo").start_span("add")' }),
  ),
]);
