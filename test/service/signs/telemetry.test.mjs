import { axum, express, rails, spring, vapor } from "../../idioms/support-service.mjs";
import { csharp, documented, expectFact, go, inC, java, js, py, ruby } from "./support.mjs";

const OVER_HTTP = "mg_http_listen(&manager, address, answer, 0);";
const STATISTICS = "the protocol's statistics";

expectFact("telemetry.health", [
  ["a library", "an endpoint", js('import { make } from "<<lightship~lighthouse>>";\nmake();')],
  ["a router's constant", "an endpoint", go('const probe = "/healthz"', "<<router~http_client>>.go")],
  ["a procedure", "a health method", js("export const all = router({ get<<Health~Wealth>>: procedure.query(run) });")],
  ["a status route", "an endpoint", express('app.get("/api<<~/orders>>/status", show);')],
  [
    "a path in an unread router",
    "an endpoint",
    inC('void add() { on("/v1/<<health~healthcare>>"); }', OVER_HTTP, "src/routes.c"),
  ],
  ["a protocol's ping", "a ping command", inC("void <<ping~get>>Command(client *c) {}")],
  ["a protocol's pong", "a ping command", inC('void run() { <<reply(~check(line == >>"+PONG"); }')],
]);

expectFact("telemetry.structured-logs", [
  ["slog with fields", "slog", go('import "log/slog"\nfunc save() { slog.Info("saved"<<, slog.Int("id", id)~>>) }')],
  [
    "logrus with fields",
    "logrus",
    go('import "<<github.com/sirupsen/logrus~fmt>>"\nfunc save() { log.WithField("id", id) }'),
  ],
  ["logrus", "logrus", go('import "github.com/<<sirupsen~acme>>/logrus"\nfunc save() { logrus.Info("saved") }')],
  ["klog", "klog", go('func save() { klog.<<InfoS~Infof>>("saved", "id", id) }')],
  ["a crate", "a structured logger", axum("use <<json_~>>env_logger::init;\n---\ninit();")],
  [
    "SLF4J's pairs",
    "key-value logging",
    java('class Extra { void save() { log.atInfo().add<<KeyValue~Argument>>("id", id); } }'),
  ],
  ["a gem", "a JSON log format", rails("", "rails_<<semantic~stdout>>_logger")],
  ["a layout", "a JSON log format", csharp("class Lines : <<Json~Simple>>Layout {}")],
  ["Ougai", "a structured logger", ruby("logger = <<Ougai~ActiveSupport>>::Logger.new($stdout)")],
  ["tslog", "tslog", js('import { Logger } from "tslog";\nnew Logger({ type: "<<json~pretty>>" });')],
  ["the journal", "the journal", inC('void note() { sd_journal_<<send~print>>("MESSAGE=saved", 0); }')],
]);

expectFact("telemetry.metrics", [
  ["the Prometheus crate", "Prometheus", axum("let all = <<prometheus~orders>>::gather();")],
  ["StatsD", "StatsD", ruby("client = Datadog::<<Statsd~Tags>>.new(host)")],
  ["a protocol's report", STATISTICS, inC('void report() { add("<<STAT~VALUE>> %s %d"); }')],
  ["a protocol's command", STATISTICS, inC('int uptime;\nvoid <<run~log_line>>() { strcmp(word, "stats"); }')],
  [
    "a registry",
    "a metrics registry",
    spring("", "io.micrometer:<<micrometer-registry-prometheus~context-propagation>>"),
  ],
  ["a route", "an endpoint", express('app.get("<<~/api/orders>>/metrics", show);')],
  [
    "a path that the docs offer",
    "an endpoint",
    documented(go('const scraped = "/metrics"', "server.go"), "Prometheus metrics are <<served~planned>>."),
  ],
]);

expectFact("telemetry.tracing", [
  ["an exporter", "a tracer", go("func setUp() { trace.<<RegisterExporter~Start>>(out) }")],
  ["Sentry's rate", "Sentry tracing", js("Sentry.init({ tracesSampleRate: <<0.2~0>> });")],
  ["Sentry's sampler", "Sentry tracing", py("sentry_sdk.init(<<traces~error>>_sampler=choose)")],
  ["Swift's bootstrap", "a tracer", vapor("<<Instrumentation~Logging>>System.bootstrap(backend)")],
]);
