service.routes-for-programs:
  present: it serves programs
  absent: its routes serve only pages
  counts: >-
    A route that answers with JSON or other data, an RPC method, or a wire protocol. A call counts as a route only on a
    web framework's router or the project's own, never on an HTTP client, a cache or a header map.
  fix: add JSON routes for what the pages can do
service.contract:
  present: a machine-readable contract describes it
  absent: it has no machine-readable contract
  counts: >-
    An OpenAPI, GraphQL, protobuf or AsyncAPI contract that is checked in or generated from the code, or a standard wire
    protocol as the main interface. A fixture and another service's document don't count.
  fix:
    default: check in an openapi.yaml that describes the routes
    javascript: generate OpenAPI from the routes' schemas, or check in an openapi.yaml
    python: generate OpenAPI with drf-spectacular or flask-smorest, or check in an openapi.yaml
    go: check in an openapi.yaml, or generate one with swag or huma
    rust: generate OpenAPI with utoipa
    java: add springdoc-openapi, or check in an openapi.yaml
    csharp: call AddOpenApi and MapOpenApi
    ruby: generate OpenAPI with rswag, or check in an openapi.yaml
service.contract-coverage:
  present: the contract covers its routes
  absent: under 80% of its routes are in a contract
  counts: >-
    The share of routes for programs whose method and path are in the contract, whatever their parameters are named. A
    contract that is generated from the code, or that the code is generated from, covers them all.
  fix: describe the missing routes in the contract, or generate it from the code
service.second-way-in:
  present: it offers a second way in
  absent: the repository has no MCP server, client SDK or CLI with machine-readable output
  counts: An MCP server, a client package or a CLI with machine-readable output, in this repository. The web front end is no SDK.
  fix: add a client SDK, an MCP server or a CLI with --json to the repository
service.versioned-api:
  present: its network API is versioned
  absent: it has no versioned network API
  counts: Routes under a version such as `/v1`, or a framework's API versioning that is turned on.
  fix: serve the API under a version, such as /v1
