import {
  ancestorsOf,
  type CallNode,
  chainOf,
  codeOf,
  definitionsOf,
  dotted,
  type FunctionNode,
  familyOf,
  importsAny,
  memo,
  type Node,
  nameOf,
  originOf,
  type Project,
  receiverOf,
  remembering,
  within,
  wordsOf,
} from "../kit/index.ts";
import { callTable, originHas } from "./call-table.ts";
import { defineEffect, functionIn } from "./effect.ts";
import { shiftedOperands } from "./prints.ts";

export type Level = "trace" | "debug" | "info" | "warning" | "error" | "fatal";

export interface LogStatement {
  /** `supplied` is a logger of unknown making, such as a parameter or a field that the caller sets. */
  source: "standard" | "supplied" | "home-made";
  /** The logging library, for a standard one. */
  library?: string;
  /** Nothing where the statement has none, as in Go's `log.Printf`. */
  level?: Level;
  /** What is logged, with the fields of a chain such as `log.With(…).Info(…)`. */
  values: Node[];
}

/** Segments of a logger's origin, the more specific first. */
const LIBRARIES = new Map(
  Object.entries({
    go: "slog logrus zap zerolog klog glog logr go-hclog go-kit/log charmbracelet/log apex/log log15 log",
    python: "structlog loguru logbook logging twisted.logger flask.logger",
    javascript: `pino winston bunyan loglevel log4js consola electron-log signale tslog roarr npmlog @logtape/logtape
      @nestjs/common.Logger fastify.log debug util.debuglog`,
    rust: "tracing slog defmt log",
    java: "slf4j log4j java.util.logging commons.logging jboss.logging flogger tinylog kotlinlogging KotlinLogging timber android.util.Log kermit System.Logger",
    csharp: "Serilog NLog log4net ILogger ILog Microsoft.Extensions.Logging LogManager Trace",
    swift: "Logger OSLog Logging SwiftyBeaver XCGLogger",
    ruby: "Logger Rails.logger SemanticLogger Logging Ougai",
    php: "Psr.Log Monolog Facades.Log",
    c: "spdlog Poco.Logger",
  }).map(([family, libraries]) => [family, libraries.split(/\s+/)]),
);

const logFunctions = callTable<string>([
  ["os_log", { swift: "os_log" }],
  ["NSLog", { swift: "NSLog" }],
  ["CocoaLumberjack", { swift: "DDLogVerbose DDLogDebug DDLogInfo DDLogWarn DDLogError" }],
  ["syslog", { c: "syslog sd_journal_print", php: "syslog", python: "syslog.syslog" }],
  ["error_log", { php: "error_log" }],
  ["glib", { c: "g_debug g_info g_message g_warning g_critical g_error g_log" }],
  ["qt", { c: "qDebug qInfo qWarning qCritical qFatal qCDebug qCInfo qCWarning qCCritical" }],
  ["glog", { c: "LOG VLOG DLOG PLOG ABSL_LOG" }],
  ["boost.log", { c: "BOOST_LOG_TRIVIAL BOOST_LOG_SEV" }],
  ["spdlog", { c: "SPDLOG_TRACE SPDLOG_DEBUG SPDLOG_INFO SPDLOG_WARN SPDLOG_ERROR SPDLOG_CRITICAL" }],
  ["log", { rust: "trace debug info warn error" }],
]);

const LEVELS: [Level, RegExp][] = [
  ["trace", /\b(?:trace[fw]?|traceln|verbose|finest|finer|silly|v)\b/],
  ["debug", /\b(?:debug[fw]?|debugln|fine|dbg|d)\b/],
  ["info", /\b(?:info[fw]?|infoln|information|notice|success|i)\b/],
  ["warning", /\b(?:warn(?:ing)?(?:f|w|ln)?|w)\b/],
  ["error", /\b(?:error[fw]?|errorln|err|exception|severe|e)\b/],
  ["fatal", /\b(?:(?:fatal|panic)(?:f|w|ln)?|critical|crit|fault|emergency|alert)\b/],
];
const LOG_METHOD =
  /^(?:log_?)?(?:trace|verbose|silly|debug|info(?:rmation)?|notice|success|warn(?:ing)?|error|exception|severe|fine(?:r|st)?|fatal|panic|critical|fault|log|print|write_?(?:line|exception)|msg|[vdiwe])(?:f|w|s|ln|context|attrs|format)?$/i;
const LOG_FUNCTION =
  /^_?(?:[a-z]{1,12}_)?(?:log_?(?:trace|debug|info|warn(?:ing)?|error|err|fatal|message|msg)f?|logf?|debug(?:f|_?log|_?print)?)$|^(?:trace|info|warn(?:ing)?|error)$/i;
const LOG_MACRO = /^(?:[A-Z\d]{1,12}_)?LOG_?(?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERR(?:OR)?|FATAL)$/;
const LOGGER_NAME = /\b(?:logs?|logger|logging|slog|debug|debug helper)$|^(?:log|logger)\b/;

const levelRowOf = remembering((name) => LEVELS.findIndex(([, pattern]) => pattern.test(wordsOf(name))));
const levelNamed = (name: string): Level | undefined => LEVELS[levelRowOf(name)]?.[0];

/** The first of several arguments, or its default where it is a parameter such as `level = "info"`. */
function levelArgument(call: CallNode): Node | undefined {
  const [first] = call.args;
  if (first?.kind !== "name" || !/level$/i.test(first.name)) return first;
  const parameters = ancestorsOf(call).flatMap((outer) => (outer.kind === "function" ? outer.parameters : []));
  return parameters.find(({ name }) => name === first.name)?.value ?? first;
}

function levelOf(call: CallNode): Level | undefined {
  const first = levelArgument(call);
  const named = chainOf(call).findLast((link) => levelNamed(nameOf(link)));
  const isConstant = first?.kind === "member" || (first?.kind === "name" && /^[A-Z_]+$/.test(first.name));
  if (named) return levelNamed(nameOf(named));
  if (first?.kind === "string" && call.args.length > 1 && /^\w{4,9}$/.test(first.value)) return levelNamed(first.value);
  return isConstant ? levelNamed(nameOf(first)) : undefined;
}

function libraryOf(project: Project, call: CallNode): string | undefined {
  if (call.flavor === "annotation") return undefined;
  const listed = logFunctions(project, call)?.value;
  if (listed === "log") return importsAny(codeOf(call), "tracing") ? "tracing" : listed;
  if (listed) return listed;
  const name = nameOf(call);
  if (!LOG_METHOD.test(name)) return undefined;
  const origin = originOf(project, call.callee);
  const owner = origin.endsWith(")") ? origin : origin.slice(0, Math.max(0, origin.lastIndexOf(".")));
  // `zap.Error(err)` makes a field, and zerolog's `log.Info()` only starts a statement.
  if (origin.endsWith("/zap.Error") || (call.args.length === 0 && familyOf(call) !== "ruby")) return undefined;
  return LIBRARIES.get(familyOf(call))?.find((library) => originHas(owner, library));
}

const knownWrappers = () => new Map<FunctionNode, string | undefined>();

const libraryBehind = (project: Project, wrapper: FunctionNode) =>
  memo(project.get(knownWrappers), wrapper, () =>
    within(wrapper.body, "call")
      .map((inner) => libraryOf(project, inner))
      .find(Boolean),
  );

function logOfCall(project: Project, call: CallNode): LogStatement | undefined {
  const statement = () => ({
    level: levelOf(call),
    values: chainOf(call)
      .reverse()
      .flatMap(({ args }) => args),
  });
  const library = libraryOf(project, call);
  if (library) return { source: "standard", library, ...statement() };

  const receiver = receiverOf(call);
  const name = nameOf(call);
  if (call.args.length === 0 || call.flavor === "new" || call.flavor === "annotation") return undefined;
  if (!receiver && LOG_MACRO.test(name) && familyOf(call) === "c") return { source: "home-made", ...statement() };
  if (!(receiver ? LOG_METHOD : LOG_FUNCTION).test(name)) return undefined;
  if (receiver && !/^log./i.test(name) && !LOGGER_NAME.test(wordsOf(dotted(receiver)))) return undefined;

  const origin = originOf(project, call.callee);
  if ((!receiver && !origin.startsWith("#")) || /^(?:console\.|@clack\/)/.test(origin)) return undefined;
  const wrapped = definitionsOf(project, call)
    .flatMap(functionIn)
    .map((wrapper) => libraryBehind(project, wrapper))
    .find(Boolean);
  if (wrapped) return { source: "standard", library: wrapped, ...statement() };
  return { source: origin.startsWith("#") ? "home-made" : "supplied", ...statement() };
}

/** Statements of a logger. `console` and `print` are prints, not logs. */
export const logs = defineEffect<LogStatement>({
  triggers: ["log", "debug", "tracing", "warn", "info!", "error!", "qInfo", "qCritical", "consola", "Timber"],
  pattern:
    /(?<!dia|cata|change|ana)log(?!in(?!f)|out|ic|o\b|y\b)|debug|tracing|warn|info!|error!|qInfo|qCritical|consola|Timber/i,
  kinds: ["call", "operation"],
  direct(project, node) {
    if (node.kind === "call") return logOfCall(project, node);
    const [start, ...values] = (node.kind === "operation" && shiftedOperands(node)) || [];
    const statement = start?.kind === "call" ? logOfCall(project, start) : undefined;
    return statement && { ...statement, values };
  },
});
