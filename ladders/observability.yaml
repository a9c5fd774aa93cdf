id: observability
question: Can an operator, or an orchestrating agent, tell whether it works and why not?
notApplicable: no service, cli, library or desktop surface
climbs:
  - surface: service
    rungs:
      - asks: It has a health or readiness endpoint, or a container health check.
        needs: telemetry.health
      - asks: Its logs are structured.
        needs: telemetry.structured-logs
      - asks: Metrics are exposed or emitted.
        needs: telemetry.metrics
      - asks: It supports distributed tracing.
        needs: telemetry.tracing
  - surface: cli
    rungs:
      - asks: Errors go to stderr, and failure exits non-zero.
        needs: { all: [cli.errors-on-stderr, cli.failure-status] }
      - asks: An option or variable changes how much it reports.
        needs: cli.verbosity
      - asks: It has structured logs, or a machine-readable summary of the run.
        needs: { any: [telemetry.structured-logs, cli.run-summary, cli.json-logs] }
      - asks: It has distributed tracing hooks.
        needs: telemetry.tracing
  - surface: library
    rungs:
      - asks: It logs through a standard or caller-supplied logger.
        needs: library.logger
      - asks: It uses two or more log levels.
        needs: library.log-levels
      - asks: It offers metrics, tracing or request-lifecycle hooks.
        needs: { any: [library.lifecycle-hooks, telemetry.metrics, telemetry.tracing] }
      - asks: It ships OpenTelemetry instrumentation.
        needs: telemetry.opentelemetry
  - surface: desktop
    rungs:
      - asks: Most of its logging goes through a standard logger.
        needs: desktop.standard-logger
      - asks: An option, variable or setting raises log verbosity.
        needs: desktop.verbosity
      - asks: Crashes are reported.
        needs: desktop.crash-reports
      - asks: It has tracing or metrics.
        needs: { any: [telemetry.tracing, telemetry.metrics] }
