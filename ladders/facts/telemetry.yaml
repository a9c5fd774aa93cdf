telemetry.health:
  present: its health can be checked
  absent: it has no health endpoint or container health check
  counts: >-
    A health, readiness or ping route, a framework's health module that is turned on, or a health check on the product's
    own container. A database's health check in a Compose file doesn't count.
  fix:
    default: add a GET /healthz route
    java: add spring-boot-starter-actuator, or a GET /health route
    csharp: call AddHealthChecks and MapHealthChecks("/healthz")
telemetry.structured-logs:
  present: its logs are structured
  absent: it writes no structured logs
  counts: >-
    A logger that writes JSON or key-value records, or an ordinary one that is given such a format. `console`, `print`
    and formatted text don't count.
  fix:
    default: offer a JSON log format
    go: log with log/slog and offer its JSON handler
    javascript: write logs as JSON, for example with pino
    python: log with structlog, or give logging a JSON formatter
    rust: log with tracing and offer tracing-subscriber's JSON format
    java: set logging.structured.format.console, or use a JSON encoder in Logback
    csharp: call AddJsonConsole, or give Serilog a JSON formatter
    ruby: turn on lograge, or give the logger a JSON formatter
    php: give Monolog its JsonFormatter
telemetry.metrics:
  present: it reports metrics
  absent: it reports no metrics
  counts: >-
    Operational metrics through Prometheus, StatsD, Micrometer, OpenTelemetry or the like. A dependency that product code
    never uses doesn't count, and neither do figures that are the product's own data.
  fix:
    default: expose Prometheus or OpenTelemetry metrics
    go: expose metrics with prometheus/client_golang
    javascript: expose metrics with prom-client
    python: expose metrics with prometheus_client
    java: expose metrics with Micrometer
telemetry.tracing:
  present: it supports tracing
  absent: it exports no trace spans
  counts: >-
    Spans that users can export, with OpenTelemetry or a like tracer. A Go, Rust or native program must install a
    provider; a library leaves that to its caller.
  fix: create OpenTelemetry spans, and export them when OTEL_EXPORTER_OTLP_ENDPOINT is set
telemetry.opentelemetry:
  present: it ships OpenTelemetry instrumentation
  absent: it ships no OpenTelemetry instrumentation
  counts: Product code that creates spans or meters through the OpenTelemetry API, or .NET activities.
  fix: create spans through the OpenTelemetry API, as an optional dependency
