import {
  actix,
  aspnet,
  axum,
  chi,
  django,
  echo,
  expectRung,
  express,
  fastapi,
  fastify,
  flask,
  gin,
  hono,
  ktor,
  laravel,
  met,
  nest,
  php,
  rails,
  spring,
  symfony,
  unmet,
  vapor,
} from "../support-service.mjs";

expectRung("observability.service.1", [
  met("a probe on a router that can't be followed", gin('admin.Get(prefix+"/-/healthy", probe)')),
  unmet("a probe that a client asks for", gin('client.Get("/-/healthy", options)')),
  met("a probe in a switch", gin('switch path {\ncase "/livez":\nok()\n}')),
  met(
    "a health controller",
    rails({
      "app/controllers/health_controller.rb":
        "class HealthController < ApplicationController\ndef show\nhead :ok\nend\nend",
    }),
  ),
  met("Rails' built-in health controller", rails('get "up" => "rails/health#show", as: :rails_health_check')),
  met(
    "Laravel's health argument",
    laravel({
      "bootstrap/app.php": php`use Illuminate\Foundation\Application;
return Application::configure(basePath: dirname(__DIR__))->withRouting(api: __DIR__.'/../routes/api.php', health: '/up')->create();`,
    }),
  ),
  met("Spring's actuator starter", spring("", "org.springframework.boot:spring-boot-starter-actuator"), "pom.xml"),
  met("ASP.NET health checks", aspnet('builder.Services.AddHealthChecks();\n---\napp.MapHealthChecks("/hc");')),
  met(
    "chi's Heartbeat middleware",
    chi('import "github.com/go-chi/chi/v5/middleware"\n---\nr.Use(middleware.Heartbeat("/ping"))'),
  ),
  met(
    "django-health-check's URLs",
    django(
      {
        "shop/urls.py": `from django.urls import include, path
urlpatterns = [path("ht/", include("health_check.urls")), path("api/orders/", orders)]`,
      },
      "django-health-check",
    ),
  ),
  met(
    "a Nest controller's prefix",
    nest({
      "src/probe.ts": `import { Controller, Get } from "@nestjs/common";
@Controller("health") export class Probe { @Get() check() { return "ok"; } }`,
    }),
  ),
  met("Vapor path segments", vapor('app.get("health", "ready") { _ in HTTPStatus.ok }')),
  met("an actix resource", actix('.service(web::resource("/livez").to(HttpResponse::Ok))')),
  met("Ktor nested routes", ktor('routing { route("/internal") { get("readiness") { call.respondText("ok") } } }')),
  met(
    "a Dockerfile's HEALTHCHECK",
    flask({ Dockerfile: "FROM python\nCOPY . .\nHEALTHCHECK CMD curl -f localhost/\nCMD flask run" }),
  ),
  unmet("HEALTHCHECK NONE", flask({ Dockerfile: "FROM python\nCOPY . .\nHEALTHCHECK NONE\nCMD flask run" })),
  unmet(
    "only the database is checked in Compose",
    express({
      "compose.yaml":
        "services:\n  app: { build: . }\n  db:\n    image: postgres\n    healthcheck: { test: pg_isready }",
    }),
  ),
  unmet("calling another server's health endpoint", gin('http.Get("http://search:9200/health")')),
  unmet(
    "patients' health records",
    fastapi('@app.get("/patients/{id}/health-records")\ndef records(id):\n    return []'),
  ),
  unmet("an order's status", express('app.get("/api/orders/:id/status", (req, res) => res.json({}));')),
  met(
    "a Kubernetes probe",
    axum({
      "deploy/app.yaml":
        "kind: Deployment\nspec:\n  template:\n    spec:\n      containers:\n        - image: acme/shop\n          readinessProbe:\n            tcpSocket: { port: 80 }",
    }),
  ),
  met(
    "Fastify's under-pressure",
    fastify(
      'import underPressure from "@fastify/under-pressure";\n---\napp.register(underPressure, { exposeStatusRoute: true });',
    ),
  ),
  unmet("health checks registered and never mapped", aspnet("builder.Services.AddHealthChecks();\n---\n")),
  unmet("a pet's health", express('app.get("/api/pets/:id/health", (req, res) => res.json({}));')),
  unmet(
    "a path constant for another server",
    gin({
      "search/httpclient.go": 'package search\nconst healthPath = "/health"\nfunc Up() { http.Get(base + healthPath) }',
    }),
  ),
]);

expectRung("observability.service.2", [
  met(
    "a logger's formatter named JSON",
    rails({ "lib/shop/logger.rb": "module Formatters\nclass JSON < Base\nend\nend" }),
  ),
  unmet("a renderer named JSON", rails({ "lib/shop/render.rb": "module Formatters\nclass JSON < Base\nend\nend" })),
  met("a variable for JSON logs", express("const asJson = process.env.LOG_JSON;")),
  unmet("a file of JSON", express('const saved = read("log.json");')),
  met(
    "a formatter that dumps JSON",
    flask(
      "import json, logging\n---\nclass Lines(logging.Formatter):\n    def format(self, record):\n        return json.dumps(record.__dict__)",
    ),
  ),
  unmet(
    "a formatter of colours",
    flask(
      "import json, logging\n---\nclass Colours(logging.Formatter):\n    def format(self, record):\n        return RED + record.msg\nsaved = json.dumps({})",
    ),
  ),
  met("Charm's logger", gin('import "github.com/charmbracelet/log"\n---\nlog.Info("started", "port", 80)')),
  met(
    "slog's JSON handler",
    chi('import ("log/slog"; "os")\n---\nslog.SetDefault(slog.New(slog.NewJSONHandler(os.Stdout, nil)))'),
  ),
  met("zerolog fields", gin('import "github.com/rs/zerolog/log"\n---\nlog.Info().Str("port", port).Msg("listening")')),
  met(
    "winston's JSON format",
    express(
      'import winston from "winston";\n---\nconst log = winston.createLogger({ format: winston.format.json() });',
      "winston",
    ),
  ),
  met(
    "Fastify's built-in logger",
    fastify({ "src/app.js": 'import Fastify from "fastify";\nexport const build = () => Fastify({ logger: true });' }),
  ),
  met(
    "a JSON formatter named in Django's LOGGING",
    django(
      'LOGGING = {"formatters": {"json": {"()": "pythonjsonlogger.jsonlogger.JsonFormatter"}}}',
      "python-json-logger",
    ),
  ),
  met(
    "loguru's serialize",
    fastapi("import sys\nfrom loguru import logger\n---\nlogger.add(sys.stderr, serialize=True)", "loguru"),
  ),
  met(
    "lograge turned on",
    rails(
      { "config/environments/production.rb": "Rails.application.configure do\nconfig.lograge.enabled = true\nend" },
      "lograge",
    ),
  ),
  met(
    "Monolog's formatter in Laravel's config",
    laravel({
      "config/logging.php": php`return ['channels' => ['stderr' => ['driver' => 'monolog', 'formatter' => Monolog\Formatter\JsonFormatter::class]]];`,
    }),
  ),
  met(
    "Monolog's formatter in Symfony's config",
    symfony({
      "config/packages/monolog.yaml":
        "monolog:\n  handlers:\n    main:\n      type: stream\n      formatter: monolog.formatter.json",
    }),
  ),
  met(
    "Spring Boot's structured format",
    spring({ "src/main/resources/application.yml": "logging:\n  structured:\n    format:\n      console: ecs" }),
  ),
  met(
    "Logback's Logstash encoder",
    ktor({
      "src/main/resources/logback.xml":
        '<configuration><appender name="out"><encoder class="net.logstash.logback.encoder.LogstashEncoder"/></appender></configuration>',
    }),
  ),
  met(".NET's JSON console", aspnet("builder.Logging.AddJsonConsole();\n---\n")),
  met("tracing-subscriber's json()", axum("tracing_subscriber::fmt().json().init();", "tracing-subscriber")),
  met("swift-log metadata", vapor('app.logger.info("started", metadata: ["port": "80"])')),
  unmet("Go's plain log", gin('import "log"\n---\nlog.Printf("listening on %s", port)')),
  unmet(
    "winston with a printf format",
    express(
      'import winston from "winston";\n---\nconst log = winston.createLogger({ format: winston.format.printf((i) => i.message) });',
      "winston",
    ),
  ),
  unmet(
    "lograge turned off",
    rails(
      { "config/environments/production.rb": "Rails.application.configure do\nconfig.lograge.enabled = false\nend" },
      "lograge",
    ),
  ),
  unmet(
    "an encoder in a comment",
    ktor({
      "src/main/resources/logback.xml":
        '<configuration>\n<!--\n<encoder class="net.logstash.logback.encoder.LogstashEncoder"/>\n-->\n</configuration>',
    }),
  ),
  unmet("pino is installed and never imported", express("", "pino")),
  met("structlog", flask('import structlog\n---\nstructlog.get_logger().info("started", port=80)', "structlog")),
  met(
    "zap's production logger",
    echo(
      'import "go.uber.org/zap"\n---\nlogger, _ := zap.NewProduction()\nlogger.Info("started", zap.Int("port", 80))',
    ),
  ),
  met(
    "Nest's JSON console",
    nest('import { ConsoleLogger } from "@nestjs/common";\n---\napp.useLogger(new ConsoleLogger({ json: true }));'),
  ),
  met(
    "Serilog's compact formatter",
    aspnet(
      "builder.Host.UseSerilog((_, log) => log.WriteTo.Console(new CompactJsonFormatter()));\n---\n",
      "Serilog.AspNetCore",
    ),
  ),
  unmet("env_logger", actix('fn start() { env_logger::init(); log::info!("up on {}", 80); }\n---\n', "env_logger")),
  unmet(
    "morgan's combined format",
    express('import morgan from "morgan";\n---\napp.use(morgan("combined"));', "morgan"),
  ),
  unmet(
    "Fastify with its logger off",
    fastify({ "src/app.js": 'import Fastify from "fastify";\nexport const build = () => Fastify({ logger: false });' }),
  ),
  unmet(
    "a JSON formatter for responses",
    flask({
      "shop/output.py":
        "import json\nclass JsonFormatter:\n    def render(self, order):\n        return json.dumps(order)",
    }),
  ),
]);

expectRung("observability.service.3", [
  met(
    "StatsD lines written by hand",
    gin({ "stats.go": 'package main\nfunc count() { fmt.Fprintf(conn, "%s:%d|c", name, n) }' }),
  ),
  met("a broker's system topics", gin('publish("$SYS/broker/clients/total", count)')),
  unmet("a filter for system topics", gin('subscribe("$SYS/broker/#")')),
  met(
    "promhttp behind gin",
    gin(
      'import "github.com/prometheus/client_golang/prometheus/promhttp"\n---\nr.GET("/m", gin.WrapH(promhttp.Handler()))',
    ),
  ),
  met(
    "Echo's Prometheus middleware",
    echo('import "github.com/labstack/echo-contrib/echoprometheus"\n---\nr.Use(echoprometheus.NewMiddleware("shop"))'),
  ),
  met(
    "FastAPI's instrumentator",
    fastapi(
      "from prometheus_fastapi_instrumentator import Instrumentator\n---\nInstrumentator().instrument(app).expose(app)",
    ),
  ),
  met("django-prometheus as an app", django('INSTALLED_APPS = ["django_prometheus"]', "django-prometheus")),
  met(
    "StatsD through hot-shots",
    express('import StatsD from "hot-shots";\n---\nnew StatsD().increment("orders");', "hot-shots"),
  ),
  met(
    "a Fastify plugin",
    fastify('import metrics from "fastify-metrics";\n---\nawait app.register(metrics);', "fastify-metrics"),
  ),
  met(
    "Yabeda",
    rails({ "config/initializers/yabeda.rb": "Yabeda.configure do\ncounter :orders_total\nend" }, "yabeda"),
  ),
  met(
    "an injected MeterRegistry",
    spring(
      'import io.micrometer.core.instrument.MeterRegistry;\n---\nOrderController(MeterRegistry registry) { registry.counter("orders").increment(); }',
    ),
  ),
  met(
    "Ktor's Micrometer plugin",
    ktor("import io.ktor.server.metrics.micrometer.*\n---\ninstall(MicrometerMetrics) { registry = prometheus }"),
  ),
  met("prometheus-net", aspnet("app.UseHttpMetrics();\napp.MapMetrics();", "prometheus-net.AspNetCore")),
  met("the metrics crate's macro", axum('metrics::counter!("starts").increment(1);', "metrics")),
  met("swift-metrics", vapor('import Metrics\n---\nCounter(label: "starts").increment()')),
  met(
    "PHP's Prometheus client",
    symfony(String.raw`use Prometheus\CollectorRegistry;
---
public function count() { CollectorRegistry::getDefault()->getOrRegisterCounter('shop', 'orders', '')->inc(); }`),
  ),
  unmet("collections.Counter", flask('from collections import Counter\n---\nmetrics = Counter(["a"])')),
  unmet("scikit-learn's metrics", fastapi("from sklearn import metrics\n---\nscore = metrics.f1_score(a, b)")),
  unmet(
    "querying Prometheus",
    chi(
      'import "github.com/prometheus/client_golang/api"\n---\nclient, _ := api.NewClient(api.Config{Address: address})',
    ),
  ),
  unmet(
    "a campaign's business metrics",
    express('app.get("/api/campaigns/:id/metrics", (req, res) => res.json({ clicks: 1 }));'),
  ),
  unmet(
    "parsing another server's metrics",
    flask(
      "from prometheus_client.parser import text_string_to_metric_families\n---\ndef read(text):\n    return list(text_string_to_metric_families(text))",
    ),
  ),
  unmet(
    "Actuator with metrics not exposed",
    spring(
      { "src/main/resources/application.properties": "management.endpoints.web.exposure.include=health,info" },
      "org.springframework.boot:spring-boot-starter-actuator",
    ),
  ),
]);

expectRung("observability.service.4", [
  met("Brave", spring("import brave.Tracing;\n---\nTracing tracing() { return Tracing.newBuilder().build(); }")),
  met(
    "an OTLP exporter",
    gin(
      'import "go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"\n---\nexporter, _ := otlptracegrpc.New(ctx)',
    ),
  ),
  unmet(
    "otelgin with no provider to export its spans",
    gin(
      'import "go.opentelemetry.io/contrib/instrumentation/github.com/gin-gonic/gin/otelgin"\n---\nr.Use(otelgin.Middleware("shop"))',
    ),
  ),
  met(
    "a Go provider",
    echo(
      'import sdktrace "go.opentelemetry.io/otel/sdk/trace"\n---\nprovider := sdktrace.NewTracerProvider(sdktrace.WithBatcher(exporter))',
    ),
  ),
  met(
    "Flask's instrumentor",
    flask(
      "from opentelemetry.instrumentation.flask import FlaskInstrumentor\n---\nFlaskInstrumentor().instrument_app(app)",
    ),
  ),
  met(
    "the Node SDK",
    nest({
      "src/tracing.ts": 'import { NodeSDK } from "@opentelemetry/sdk-node";\nnew NodeSDK({ traceExporter }).start();',
    }),
  ),
  met("dd-trace, required and started", express('require("dd-trace").init();', "dd-trace")),
  met("Hono's middleware", hono('import { otel } from "@hono/otel";\n---\napp.use("*", otel());', "@hono/otel")),
  met(
    "Ruby's SDK",
    rails(
      { "config/initializers/otel.rb": "OpenTelemetry::SDK.configure do |c|\nc.use_all\nend" },
      "opentelemetry-sdk",
    ),
  ),
  met(
    "Micrometer's bridge",
    spring("", "io.micrometer:micrometer-tracing-bridge-otel", "io.opentelemetry:opentelemetry-exporter-otlp"),
    "pom.xml",
  ),
  met(
    ".NET's WithTracing",
    aspnet(
      "builder.Services.AddOpenTelemetry().WithTracing(t => t.AddOtlpExporter());\n---\n",
      "OpenTelemetry.Extensions.Hosting",
    ),
  ),
  met(
    "tracing's OpenTelemetry layer",
    axum(
      "tracing_subscriber::registry().with(tracing_opentelemetry::layer().with_tracer(tracer)).init();",
      "tracing-opentelemetry",
    ),
  ),
  met(
    "swift-distributed-tracing",
    vapor("import Tracing\n---\nInstrumentationSystem.bootstrap(tracer)\napp.middleware.use(TracingMiddleware())"),
  ),
  unmet(
    "tracing used only as a logger",
    axum('tracing_subscriber::fmt::init();\ntracing::info!("up");', "tracing", "tracing-subscriber"),
  ),
  unmet(
    "OpenTelemetry for metrics only",
    aspnet(
      "builder.Services.AddOpenTelemetry().WithMetrics(m => m.AddPrometheusExporter());\n---\n",
      "OpenTelemetry.Extensions.Hosting",
    ),
  ),
  unmet(
    "a Go meter without a tracer",
    chi('import "go.opentelemetry.io/otel"\n---\notel.Meter("shop").Int64Counter("orders")'),
  ),
  unmet("Sentry for errors only", flask("import sentry_sdk\n---\nsentry_sdk.init(dsn=DSN)")),
  unmet("Go's execution tracer", chi('import "runtime/trace"\n---\ntrace.Start(file)')),
  unmet(
    "Sentry's sample rate at zero",
    fastapi("import sentry_sdk\n---\nsentry_sdk.init(dsn=DSN, traces_sample_rate=0.0)"),
  ),
  unmet("Datadog's profiler alone", gin('import "gopkg.in/DataDog/dd-trace-go.v1/profiler"\n---\nprofiler.Start()')),
]);
