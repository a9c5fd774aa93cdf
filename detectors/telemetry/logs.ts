import {
  absent,
  codeOf,
  dotted,
  enclosing,
  type Fact,
  type FactDetector,
  firstOf,
  type Node,
  nameOf,
  type Project,
  parentOf,
  type Surface,
  within,
  wordsOf,
} from "../kit/index.ts";
import { type Claim, searchClaim } from "../signs/documented.ts";
import { contextOf, isCompared, textUnder } from "../signs/positions.ts";
import { callTo, library, type Sign, searchSigns } from "../signs/signs.ts";

const LEVEL = "(?:Debug|Info|Warn|Error|Log)";
const DISCARDS = /^(?:NewNop\w{0,6}|Nop|Discard)$/;
/** `info!(%id, "saved")`, whose sigil the shape drops. */
const SHORT_FIELD = /!\([%?]\w/;
const FIELD_LOG = /(?:info|warn|error|debug)!\(\s{0,40}(?:[\w.]{1,40} = |[%?]\w)/;
const hasFields = (node: Node) => node.kind === "call" && node.args.length > 1;
const hasNamedFields = (node: Node) =>
  node.kind === "call" && node.args.some((argument) => argument.kind === "field" && argument.name !== "target");

/** The words of what a value is compared with, or of its switch's subject. */
function testedWith(node: Node): string {
  const holder = parentOf(node);
  const test = holder?.kind === "case" ? enclosing(node, "switch")?.subject : holder;
  return wordsOf(textUnder(test ?? []));
}

/** `log.Info("saved", "id", id)`: a message that formats nothing, then keys and values. */
function hasPairs(call: Node): boolean {
  const [message, ...pairs] = call.kind === "call" ? call.args : [];
  const isKey = (one: Node) => one.kind === "string" && /^[a-z][\w.-]{0,40}$/i.test(one.value);
  return (
    message?.kind === "string" &&
    !message.value.includes("%") &&
    pairs.length >= 2 &&
    pairs.length % 2 === 0 &&
    pairs.every((one, index) => index % 2 === 1 || isKey(one))
  );
}

/** What is encoded is the line that the formatter gives, not one value inside a line of text. */
function isWholeLine(encoded: Node): boolean {
  const holder = parentOf(encoded);
  const returned = within(enclosing(encoded, "function") ?? [], "jump").map(({ value }) => value);
  return returned.some(
    (value) =>
      value === encoded || (holder?.kind === "binding" && value?.kind === "name" && value.name === holder.name),
  );
}

/** A record with a level and a message, on its way to being encoded. */
function isLogRecord(call: Node): boolean {
  const [record] = call.kind === "call" ? call.args : [];
  const keys = record?.kind === "object" ? record.fields.map(nameOf) : [];
  return keys.some((key) => /^(?:level|severity)$/i.test(key)) && keys.some((key) => /^(?:message|msg)$/i.test(key));
}

const STRUCTURED_LOGGERS: Sign[] = [
  callTo("slog", "slog.New slog.NewJSONHandler slog.NewTextHandler", {
    triggers: ["slog.New"],
    where: (node) => !/\bDiscard/.test(textUnder(node)),
  }),
  {
    label: "slog",
    triggers: ["log/slog"],
    calls: new RegExp(`(?:slog|[lL]og(?:ger)?(?:\\(\\))?)\\.${LEVEL}(?:Context|Attrs)?$`),
    where: hasFields,
  },
  library(
    "a structured logger",
    "go.uber.org/zap github.com/rs/zerolog github.com/go-kit/log github.com/go-kit/kit/log github.com/go-logr/logr github.com/inconshreveable/log15 github.com/charmbracelet/log github.com/apex/log github.com/phuslu/log github.com/go-chi/httplog github.com/prometheus/common/promslog github.com/prometheus/common/promlog golang.org/x/exp/slog code.cloudfoundry.org/lager cdr.dev/slog",
    { where: (node) => !DISCARDS.test(nameOf(parentOf(node))) },
  ),
  // Raft and go-plugin demand this logger, whatever the program logs with.
  library("a structured logger", "github.com/hashicorp/go-hclog", {
    where: (node, project) =>
      !project.mentions(codeOf(node).path, ["FromStandardLogger", "hashicorp/raft", "hashicorp/go-plugin"]),
  }),
  { label: "logrus", triggers: ["sirupsen/logrus"], calls: /\.WithFields?$/ },
  library("logrus", "github.com/sirupsen/logrus"),
  callTo("klog", "klog.InfoS klog.ErrorS"),
  library(
    "a structured logger",
    "pino nestjs-pino hono-pino bunyan roarr @logtape/logtape mozlog bole koa-pino-logger hapi-pino @aws-lambda-powertools/logger @elastic/ecs-winston-format",
    {
      languages: ["javascript", "typescript"],
      pattern:
        /["'](?:(?:\w{1,9}-)?pino(?:-http)?|bunyan|roarr|mozlog|bole|koa-pino-logger|@logtape\/logtape|@aws-lambda-powertools\/logger|@elastic\/ecs-winston-format)["']/,
    },
  ),
  { label: "winston", triggers: ["winston"], calls: /(?:^|format\.)(?:json|logstash)$/ },
  // Given no format, it writes JSON.
  callTo("winston", "createLogger", {
    from: /^winston$/,
    where: (node) =>
      node.kind === "call" &&
      node.args[0]?.kind === "object" &&
      within(node, "call").length > 1 &&
      !/\bformat\b/.test(textUnder(node.args)) &&
      within(node, "operation").every(({ operator }) => operator !== "..."),
  }),
  callTo("Nest's logger", "ConsoleLogger", { given: /\bjson (?!false)/ }),
  callTo("Fastify's logger", "Fastify fastify", { given: /\blogger (?!false)/, pattern: /[fF]astify\(\{/ }),
  library(
    "a structured logger",
    "structlog pythonjsonlogger json_log_formatter ecs_logging json_logging logfmter aws_lambda_powertools.logging logstash_formatter logstash_async graypy pygelf",
  ),
  {
    label: "a JSON formatter",
    triggers: ["jsonlogger", "structlog.", "JSONFormatter"],
    text: /^(?:pythonjsonlogger|structlog|json_log_formatter)\.\w/,
  },
  callTo("loguru", "logger.add", { triggers: ["serialize="], given: /\bserialize (?!false)/ }),
  {
    label: "tracing",
    triggers: ["tracing_subscriber"],
    calls: /(?:fmt|layer|format)\(\)(?:\.\w{1,40}\(\)){0,9}\.json$/,
  },
  {
    label: "tracing",
    triggers: ["tracing"],
    languages: ["rust"],
    pattern: FIELD_LOG,
    calls: /^(?:tracing\.)?(?:info|warn|error|debug)$/,
    where: (node, project) => hasNamedFields(node) || SHORT_FIELD.test(project.cite(node).excerpt),
  },
  library(
    "a structured logger",
    "slog_json tracing_bunyan_formatter json_env_logger tracing_logfmt tracing_stackdriver tracing_loki slog_term slog_async structured_logger net.logstash.logback",
  ),
  callTo("key-value logging", "addKeyValue", { languages: ["java", "kotlin"] }),
  {
    label: "a JSON log format",
    setting:
      /^logging\.structured\.format\.|^quarkus\.log\.console\.json(?:\.enabled)?=true|Logstash\w{0,20}(?:Encoder|Appender)|Json(?:Template)?Layout|JsonEncoder|EcsEncoder|JsonFormatter|FormatterName=json|monolog\.formatter\.json/i,
  },
  { label: "a JSON log format", starter: /quarkus-logging-json|^rails_semantic_logger$/ },
  callTo(
    "a JSON log format",
    "AddJsonConsole CompactJsonFormatter RenderedCompactJsonFormatter WriteTo.Seq WriteTo.Elasticsearch WriteTo.GrafanaLoki WriteTo.OpenTelemetry Logging.AddOpenTelemetry EcsTextFormatter JsonLayout",
  ),
  { label: "a JSON log format", triggers: ["JsonLayout"], languages: ["csharp", "java"], extends: /JsonLayout$/ },
  {
    label: "a JSON log format",
    triggers: ["log_format", "logformat", "log.format"],
    pattern: /log[_.]?format[^\n]{0,40}\s{0,40}(?:case )?["']json["']/i,
    text: /^json$/i,
    where: (node) => isCompared(node) && /\blog\w{0,4} format\b/.test(testedWith(node)),
  },
  {
    label: "a JSON log format",
    triggers: ["JsonFormatter", "LogstashFormatter"],
    beside: ["Monolog", "Serilog"],
    reads: /(?:^|\.)(?:Json|Logstash)Formatter$/,
  },
  {
    label: "lograge",
    triggers: ["lograge.enabled"],
    key: /^enabled$/,
    given: /^(?!false)/,
    where: (node) =>
      node.kind === "assign" && node.target.kind === "member" && nameOf(node.target.object) === "lograge",
  },
  callTo("a structured logger", "Ougai.Logger Klogger GELF.Logger LogStashLogger SemanticLogger.add_appender"),
  {
    label: "swift-log metadata",
    triggers: ["metadata:"],
    pattern: /[lL]ogger\.(?:debug|info|notice|warning|error)\([\s\S]{0,300}?metadata:/,
    languages: ["swift"],
    calls: /[lL]ogger\.(?:debug|info|notice|warning|error)$/,
    given: /\bmetadata\b/,
  },
  {
    label: "a switch for JSON logs",
    triggers: ["log_json", "log-json", "logs_json", "json_log", "json-log", "log.json"],
    text: /^(?:--|[A-Z]{1,20}_)?(?:logs?[-_]json|json[-_]log(?:s|ging)?)$/i,
    reads: /\.(?:[A-Z]{1,20}_)?(?:LOGS?_JSON|JSON_LOG(?:S|GING)?)$/,
  },
  {
    label: "a JSON log format of its own",
    triggers: ["Formatter)"],
    beside: ["json.dumps"],
    from: /^logging\b/,
    extends: /^(?:logging\.)?Formatter$/,
    where: (node) => within(node, "call").some((call) => dotted(call.callee) === "json.dumps" && isWholeLine(call)),
  },
  {
    label: "a JSON log format of its own",
    triggers: ["formatter = proc", "formatter = ->", "formatter = lambda"],
    key: /^(?:log_)?formatter$/,
    where: (node) =>
      within(node, "call").some((call) => /\.to_json$|^JSON\.(?:dump|generate)$/.test(dotted(call.callee))),
  },
  callTo("tracing", "json", {
    triggers: ["tracing_subscriber"],
    calls: /^\w{0,20}(?:layer|subscriber|builder|fmt|format)\.json$/,
    where: (node) => node.kind === "call" && node.args.length === 0,
  }),
  {
    label: "a JSON log format of its own",
    triggers: ["JsonLog", "JSONLog", "StructuredLog", "StructuredFormat", "Logfmt"],
    pattern:
      /(?:class|struct|type) \w{0,20}(?:Json|JSON|Structured|Logfmt)(?:Log(?:ging)?)?(?:Formatter|Layout|Encoder|Logger|ger)/,
    definesType:
      /\b(?:(?:json|structured) log(?:ger|(?:ging)? (?:formatter|layout|encoder))|logfmt (?:formatter|encoder|logger))$/,
  },
  {
    label: "key-value logging",
    triggers: ['.Info("', '.Infow("'],
    languages: ["go"],
    pattern: /\.Infow?\("[^"%\n]{1,200}[^:= ]", "\w{1,40}", /,
    calls: /log(?:ger)?(?:\(\))?\.Infow?$/i,
    where: hasPairs,
  },
  {
    label: "a JSON log format",
    triggers: ["log_format", "logformat", "log-format"],
    pattern: /log[-_]?format[^\n]{0,120}\bjson\b/i,
    calls: /^(?:\w{1,20}\.|\w{1,20}\(\)\.){0,3}(?:add_argument|add_?option|option|String(?:Var)?P?|Flag)$/i,
    given: /(?:^| )(?:--)?log[-_]?format\b.{0,200}\bjson\b/i,
  },
  {
    label: "a key-value log format",
    triggers: ["level=%", "level={", "level=$"],
    text: /^(?=.{0,200}\blevel=[%{$]).{0,300}\b(?:msg|message)=\\?"?[%{$]/,
    where: (node) =>
      /\b(?:format\w{0,4}|fmt|pattern|layout)\b/.test(`${contextOf(node)} ${wordsOf(nameOf(parentOf(node)))}`),
  },
  { label: "tslog", triggers: ["tslog"], key: /^type$/, given: /\bjson\b/ },
  callTo("the journal", "sd_journal_send g_log_structured"),
  {
    label: "a JSON log format of its own",
    triggers: ["json"],
    pattern: /json_?(?:log_?)?(?:format|layout|handler|logger)|format_?json|class JSON </i,
    path: /(?:^|\/)[\w-]{0,20}log(?:s|ger|ging)?(?:\/[\w-]{1,40}|[_-]\w{1,20})?\.\w{1,5}$(?<!(?:dia|change|cata|b|back)logs?\.\w{1,5})/i,
    definesType: /^json(?: (?:log )?(?:formatter|layout|handler|logger))?$/,
    reads: /(?:^|\.)(?:JSONFormat(?:ter)?|FormatJSON|LOG_FORMAT_JSON)$/,
  },
  {
    label: "a JSON log format of its own",
    triggers: ["JSON.stringify(", "json.dumps(", "json_encode(", "JSON.generate(", "json.Marshal("],
    path: /(?:^|[/_.-])log(?:ger|ging)?(?:\/index)?\.\w{1,5}$/i,
    calls: /^(?:JSON\.(?:stringify|generate)|json\.(?:dumps|Marshal)|json_encode)$/,
    where: isLogRecord,
  },
];

/** The docs offer such logs, and the code has a setting for their format. */
const DOCUMENTED_FORMAT: Claim = {
  triggers: [
    "json log",
    "json-formatted log",
    "structured log",
    "logfmt",
    "log-format",
    "log_format",
    "logs_format",
    "logformat",
    "logs in json",
    "logs as json",
  ],
  says: /\b(?:JSON(?:-formatted)?|structured) log(?:s|ging| format| output)\b|\blogs (?:in|as) JSON\b|logs?[-_.]?format\b.{0,80}\b(?:json|logfmt)\b/i,
  signs: [
    {
      label: "a log format that can be JSON",
      triggers: ["log-format", "log_format", "logformat", "log.format", "logging.format", "logs_format"],
      text: /^(?:--|[A-Z]{1,20}_)?log(?:s|ging)?[-_.]?format$/i,
      key: /^log_?format$/i,
    },
  ],
};

const SETS_UP_COMMAND = /(?:^|\/)(?:cmd|cli|main|app|log\w{0,5})[/._]/;

/** For a command, the `slog` of a library that it never turns on is not its log. */
function isIncidental(project: Project, { files }: Surface, label: string | undefined): boolean {
  const turnsOn = (path: string) => project.mentions(path, [SETS_UP_COMMAND.test(path) ? "slog" : "slog.SetDefault"]);
  return label === "slog" && project.surface("library") !== undefined && !files.some(turnsOn);
}

function structuredLogger(project: Project, surface: Surface): Fact {
  const found = searchSigns(project, surface, STRUCTURED_LOGGERS);
  if (surface.kind !== "cli" || found.state !== "present" || !isIncidental(project, surface, found.detail))
    return found;
  const others = STRUCTURED_LOGGERS.filter(({ label }) => label !== found.detail && label !== "key-value logging");
  return searchSigns(project, surface, others);
}

export const structuredLogs: FactDetector = {
  id: "telemetry.structured-logs",
  detect: (project, surface) =>
    firstOf(
      () => structuredLogger(project, surface),
      () => (surface.kind === "service" ? searchClaim(project, surface, DOCUMENTED_FORMAT) : absent()),
    ),
};
