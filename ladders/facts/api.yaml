api.error-shape:
  present: errors come in one machine-readable shape
  absent: errors have no single machine-readable shape
  counts: >-
    A shared error type, handler or helper that writes JSON, a framework's JSON errors that the code raises, or a wire
    protocol's own. Where handlers write their own bodies, two thirds of those read must be JSON.
  fix:
    default: answer every error from one handler, as application/problem+json
    java: add a @RestControllerAdvice that returns ProblemDetail
    csharp: call AddProblemDetails, and return Problem() on failure
api.validation:
  present: validation errors name the field
  absent: no request validation names the faulty field
  counts: A validation library applied to requests, or handlers' own messages that name a field. Validating configuration doesn't count.
  fix: validate each request against a schema, and name the faulty field in the error
api.pagination:
  present: lists are paginated
  absent: lists aren't paginated
  counts: Page, offset or cursor parameters that the server reads, or a framework's paginator. Paging through another service doesn't count.
  fix: accept a limit and a cursor on routes that return lists
api.error-codes:
  present: errors carry stable codes
  absent: errors carry no stable code beyond the HTTP status
  counts: RFC 9457 problem details, or a code or type in the error body.
  fix: give each error a stable code or type, as in RFC 9457
api.idempotency:
  present: writes accept an idempotency key
  absent: writes accept no idempotency key
  counts: The server reads an `Idempotency-Key` header or field. Sending one to another service doesn't count.
  fix: accept an Idempotency-Key header on writes, and replay the first answer
api.rate-limit:
  present: rate limits are signalled
  absent: it never answers 429
  counts: The server answers 429, itself or through a rate limiter. Handling a 429 from another service doesn't count.
  fix: limit request rates, and answer 429 with Retry-After
api.dry-run:
  present: it has a dry run
  absent: it has no dry run
  counts: A dry-run or validate-only parameter or route. An option of a command doesn't count here.
  fix: accept a dry_run parameter on writes
api.conditional-requests:
  present: it answers conditional requests
  absent: it answers no conditional requests
  counts: The server reads `If-Match`, `If-None-Match` or `If-Modified-Since`, or turns on its framework's handling of them.
  fix: send ETags, and honour If-None-Match and If-Match
