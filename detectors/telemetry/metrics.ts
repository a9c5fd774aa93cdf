import { absent, type FactDetector, firstOf, nameOf } from "../kit/index.ts";
import { server } from "../service/server.ts";
import { type Claim, searchClaim } from "../signs/documented.ts";
import { contextOf } from "../signs/positions.ts";
import { callTo, library, type Sign, searchSigns } from "../signs/signs.ts";
import { OPENTELEMETRY } from "./tracing.ts";

const METRICS: Sign[] = [
  library(
    "Prometheus",
    `github.com/prometheus/client_golang/prometheus github.com/VictoriaMetrics/metrics github.com/zsais/go-gin-prometheus github.com/labstack/echo-contrib/echoprometheus prom-client express-prom-bundle
     fastify-metrics @willsoto/nestjs-prometheus @hono/prometheus prometheus_client prometheus_flask_exporter prometheus_fastapi_instrumentator starlette_exporter
     metrics_exporter_prometheus axum_prometheus actix_web_prom io.prometheus prometheus/client prometheus_exporter prometheus/registry.h aioprometheus
     @opentelemetry/exporter-prometheus express-prometheus-middleware swagger-stats @promster github.com/ansrivas/fiberprometheus github.com/grpc-ecosystem/go-grpc-prometheus github.com/docker/go-metrics
     rocket_prometheus starlette_prometheus prometheus-api-metrics github.com/penglongli/gin-metrics github.com/slok/go-http-metrics`,
    { where: (node) => !nameOf(node).endsWith("_to_metric_families") },
  ),
  {
    label: "Prometheus",
    triggers: ["prometheus::"],
    languages: ["rust"],
    uses: /^prometheus\b/,
    calls: /^prometheus\./,
  },
  { label: "Prometheus", triggers: ["Prometheus\\"], uses: /^Prometheus\b/ },
  { label: "Prometheus", triggers: ["django_prometheus"], languages: ["python"], text: /^django_prometheus\b/ },
  callTo(
    "Prometheus",
    "UseHttpMetrics MapMetrics UseMetricServer Metrics.CreateCounter AddPrometheusExporter Yabeda.configure Prometheus.Client.registry",
  ),
  { label: "Prometheus text", triggers: ["# TYPE ", "# HELP "], text: /^# TYPE |^# HELP [a-z%{]\w{0,80}[ _}]/m },
  {
    label: "Prometheus text",
    triggers: ["version=0.0.4"],
    text: /^text\/plain; ?version=0\.0\.4/,
    where: (node) => !/\b(?:accept|scrap\w{1,3}|client)\b/.test(contextOf(node)),
  },
  { label: "system topics", triggers: ["$SYS/broker/"], text: /^\$SYS\/broker\/(?:clients|messages|bytes)\/\w/ },
  {
    label: "StatsD",
    triggers: ["|c", "|ms"],
    path: /stat|metric/i,
    text: /^(?:%\w{1,3}|\{\w{0,20}\})[\w.%{}]{0,40}:(?:%\w{1,3}|\{\w{0,20}\})\|(?:c|g|ms)\b/,
  },
  { label: "StatsD", triggers: ["|c"], path: /statsd/i, text: /^:?(?:%\w{1,3}|\{\w{0,20}\})?\|c$/ },
  callTo(
    "OpenTelemetry",
    "getMeter get_meter Meter WithMetrics MeterProvider NewMeterProvider meterBuilder global.meter",
    { triggers: OPENTELEMETRY },
  ),
  callTo("System.Diagnostics.Metrics", "CreateCounter CreateHistogram CreateObservableGauge", {
    languages: ["csharp"],
  }),
  library(
    "a metrics library",
    `io.micrometer.core com.codahale.metrics io.ktor.server.metrics org.eclipse.microprofile.metrics hot-shots node-statsd statsd datadog.dogstatsd
     github.com/DataDog/datadog-go github.com/armon/go-metrics github.com/hashicorp/go-metrics github.com/rcrowley/go-metrics github.com/uber-go/tally
     github.com/cactus/go-statsd-client go.opencensus.io/stats expvar cadence::`,
  ),
  { label: "Micrometer", triggers: ["MeterRegistry"], declares: /^MeterRegistry$/ },
  {
    label: "the metrics crate",
    triggers: ["counter!", "histogram!", "gauge!"],
    calls: /^(?:metrics\.)?(?:counter|histogram|gauge)$/,
  },
  callTo("StatsD", "Datadog.Statsd Statsd.new"),
  {
    label: "a metrics client",
    triggers: ["statsd", "librato", "appsignal", "newrelic", "metrics.", "metrics::", "metrics->", "graphite"],
    pattern:
      /(?:statsd|librato|appsignal|agent|newrelic|metrics|graphite)(?:_?client)?(?:\.|::|->)(?:incr|gauge|set_gauge|histogram|timing|measure|distribution|record_?(?:custom_?)?metric)/i,
    calls:
      /(?:statsd|librato|appsignal|newrelic(?:\.agent)?|graphite|sentry(?:_sdk)?\.metrics)(?:_?client)?\.(?:incr(?:ement)?(?:_counter)?|(?:set_)?gauge|histogram|timing|measure|distribution|record_?(?:custom_?)?metric)$/i,
  },
  callTo("CloudWatch", "put_metric_data putMetricData PutMetricData PutMetricDataAsync PutMetricDataCommand"),
  { label: "swift-metrics", triggers: ["import Metrics"], calls: /^(?:Counter|Gauge|Recorder|Timer)$/ },
  {
    label: "the protocol's statistics",
    triggers: ["STAT ", "# Stats"],
    languages: ["c", "cpp", "go", "rust"],
    text: /^STAT %s|^# Stats\r\n/,
  },
  {
    label: "the protocol's statistics",
    triggers: ['"stats', '"INFO"'],
    languages: ["c", "cpp", "go", "rust"],
    beside: ["uptime"],
    text: /^(?:stats|STATS|INFO)\s{0,2}$/,
    where: (node, project) =>
      project.get(server)?.hasWireProtocol === true && !/\b(?:log|client)/.test(contextOf(node)),
  },
  { label: "Actuator", setting: /^management\.endpoints\.web\.exposure\.include=.{0,200}(?:\*|metrics|prometheus)/ },
  { label: "a metrics registry", starter: /micrometer-registry-|quarkus-micrometer|smallrye-metrics|^yabeda-/ },
  {
    label: "an endpoint",
    route:
      /^(?:GET|ANY) (?:\/?\{\}|\/-|\/debug|\/internal|\/monitoring|\/actuator)?\/(?:metrics|prometheus)$|^GET [\w/]{0,40}\/(?:monitoring|stats)\/prometheus$|^GET .{0,80}\/(?:prometheus\/metrics|metrics\/prometheus)$/,
  },
];

/** Prometheus is named in the docs, and the path that it scrapes in the code. */
const DOCUMENTED_METRICS: Claim = {
  triggers: ["prometheus", "openmetrics"],
  says: /\b(?:prometheus|openmetrics)\b.{0,60}\b(?:metrics|endpoint)\b|\bmetrics\b.{0,60}\bprometheus\b/i,
  signs: [
    { label: "an endpoint", route: /^(?:GET|ANY) [\w/-]{0,60}\/(?:metrics|prometheus)\/?$/ },
    {
      label: "an endpoint",
      triggers: ["/metrics"],
      path: /server|rout|http|metric|api/i,
      text: /^(?:\/[\w-]{1,20}){0,2}\/metrics$/,
    },
  ],
};

export const metrics: FactDetector = {
  id: "telemetry.metrics",
  detect: (project, surface) =>
    firstOf(
      () => searchSigns(project, surface, METRICS),
      () => (surface.kind === "service" ? searchClaim(project, surface, DOCUMENTED_METRICS) : absent()),
    ),
};
