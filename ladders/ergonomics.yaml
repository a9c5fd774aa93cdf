id: ergonomics
question: Can an automated caller use it without guessing, and recover from failure?
notApplicable: no service, cli, library or desktop surface
climbs:
  - surface: service
    rungs:
      - asks: Errors come in one machine-readable shape.
        needs: api.error-shape
      - asks: Validation errors name the field, and lists are paginated.
        needs: { all: [api.validation, api.pagination] }
      - asks: Errors carry stable codes, writes accept an idempotency key, and rate limits are signalled.
        needs: { all: [api.error-codes, api.idempotency, api.rate-limit] }
      - asks: It has a dry run, conditional requests and agent docs.
        needs: { all: [api.dry-run, api.conditional-requests, docs.for-agents] }
  - surface: cli
    rungs:
      - asks: It never waits on a prompt when no terminal is attached.
        needs: { none: cli.unguarded-prompt }
      - asks: Diagnostics go to stderr, and failure exits non-zero.
        needs: { all: [cli.diagnostics-on-stderr, cli.failure-status] }
      - asks: The docs give two or more failure statuses, errors can be machine-readable, and colour is off without a terminal.
        needs: { all: [docs.distinct-failure-statuses, cli.machine-errors, cli.colour-follows-terminal] }
      - asks: Commands that change things have a dry run, there is a timeout or limit option, and there are agent docs.
        needs: { all: [cli.dry-run, cli.limit-option, docs.for-agents] }
  - surface: library
    rungs:
      - asks: It defines its own error types, and never exits the process.
        needs: { all: [library.error-types, { none: library.exits-process }] }
      - asks: It validates arguments with errors that name the argument.
        needs: library.validates-arguments
      - asks: Timeouts or cancellation, and retries, are configurable, or it makes no network calls.
        needs: { any: [{ all: [library.timeouts, library.retries] }, { none: library.network-calls }] }
      - asks: It has agent docs, and documentation examples that run as tests.
        needs: { all: [docs.for-agents, library.tested-examples] }
  - surface: desktop
    rungs:
      - asks: In headless mode a failure exits non-zero instead of opening a dialog.
        needs: desktop.headless-failure-status
      - asks: In headless mode data goes to stdout and diagnostics to stderr.
        needs: desktop.headless-streams
      - asks: The docs give distinct failure statuses, and headless output can be JSON.
        needs: { all: [docs.distinct-failure-statuses, desktop.headless-json] }
      - asks: Operations that change things have a dry run, and there are agent docs.
        needs: { all: [desktop.headless-dry-run, docs.for-agents] }
