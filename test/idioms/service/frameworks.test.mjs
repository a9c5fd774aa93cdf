import {
  aspnet,
  axum,
  chi,
  django,
  expectRung,
  express,
  flask,
  gin,
  laravel,
  met,
  php,
  plus,
  rails,
  spring,
  unmet,
} from "../support-service.mjs";

const NOUNS = ["orders", "carts", "items", "prices", "refunds"];
const forNouns = (line) => NOUNS.map(line).join("\n");
const repeated = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");
const project = (files, says = "Shop is a self-hosted server for taking orders.") => ({
  files: { "README.md": `# Shop\n\n${says}\n`, ...files },
  subject: Object.keys(files)[0],
});
const goServer = (body, more = {}, says = undefined) =>
  project(
    {
      ...more,
      "main.go": `package main\nimport "net/http"\nfunc main() {\n${body}\n}\n`,
      "go.mod": "module github.com/acme/shop\n\ngo 1.22\n",
    },
    says,
  );
const SERVE = 'http.ListenAndServe(":80", dispatcher)';
const nodeServer = (routes) =>
  project({
    "server.js": `const express = require("express");\nconst app = express();\n${routes}\napp.listen(3000);`,
    "package.json": '{ "name": "shop", "private": true, "dependencies": { "express": "5" } }',
  });
const python = (source) => flask({ "shop/extra.py": source });
const script = (source) => express({ "src/extra.js": source });
const java = (source) => spring({ "src/main/java/shop/CartController.java": `package shop;\n${source}` });
const go = (module, body) =>
  chi({ "handler/carts.go": `package handler\nimport "${module}"\nfunc Carts(e *Event) error {\n${body}\n}\n` });
const openApi = (...paths) =>
  `openapi: 3.0.0\ninfo: { title: Shop, version: "1" }\npaths:\n${paths.map((path) => `  ${path}: { get: {} }`).join("\n")}\n`;

expectRung("automation.service.1", [
  met(
    "a method given to any helper",
    goServer(`${forNouns((noun) => `table.Add("GET", "/api/${noun}", list)`)}\n${SERVE}`),
  ),
  unmet(
    "a method given to a request",
    goServer(`${forNouns((noun) => `http.NewRequest("GET", "/api/${noun}", reader)`)}\n${SERVE}`),
  ),
  met(
    "entries with a URL and a function",
    goServer(`routes := []Route{\n${forNouns((noun) => `{Url: "/api/${noun}", Func: list},`)}\n}\n${SERVE}`),
  ),
  unmet(
    "links with a URL and a title",
    goServer(`routes := []Route{\n${forNouns((noun) => `{Url: "/api/${noun}", Title: title},`)}\n}\n${SERVE}`),
  ),
  met("a method that forms can't send", nodeServer('app.delete("/orders/:id", (req, res) => res.end());')),
  unmet("a form's method", nodeServer('app.post("/orders", (req, res) => res.end());')),
  met(
    "WebDAV's methods",
    goServer(SERVE, { "dav.go": 'package main\nfunc serve() { switch method {\ncase "PROPFIND":\nlist()\n} }' }),
  ),
  met(
    "a constant for the media type",
    goServer(SERVE, { "server.go": 'package main\nfunc serve() { w.Header().Set("Content-Type", MIME_JSON) }' }),
  ),
]);

const accepting = (name) =>
  goServer(
    "listen()",
    { [name]: 'package main\nimport "net"\nfunc listen() { l, _ := net.Listen("tcp", ":9")\nl.Accept() }' },
    "A small message broker.",
  );
expectRung("automation.service.2", [
  met("a listener named after its protocol", accepting("mqtt.go")),
  unmet("a listener for a protocol of its own", accepting("wire.go")),
  met("a subclass of Ninja's API", python("from ninja import NinjaAPI\nclass Api(NinjaAPI):\n    pass\n")),
  met("flasgger", python("from flasgger import Swagger\nSwagger(app)\n")),
  unmet("flasgger, never used", python("from flasgger import Swagger\n")),
  met("tsoa", script('import { Route } from "tsoa";\nRoute("orders");')),
  met("utoipa", axum({ "src/docs.rs": "use utoipa::OpenApi;\nfn docs() { OpenApi::openapi(); }" })),
  met("springdoc", spring("", "org.springdoc:springdoc-openapi-starter-webmvc-ui"), "pom.xml"),
  met("graphql-go", go("github.com/graphql-go/graphql", "graphql.NewSchema(config)")),
]);

const CARTS_AND_ITEMS =
  'app.get("/api/carts", (req, res) => res.json([]));\napp.get("/api/items", (req, res) => res.json([]));';
const inCode = (paths) =>
  express({
    "src/openapi.js": `export const document = { openapi: "3.0.0", paths: ${paths} };`,
    "src/server.js": CARTS_AND_ITEMS,
  });
const viewSet = (body, ...paths) =>
  django({
    "openapi.yaml": openApi("/api/orders", "/api/carts", "/api/carts/{id}", ...paths),
    "shop/api.py": `from rest_framework import routers, viewsets\nclass CartViewSet(viewsets.ReadOnlyModelViewSet):\n    queryset = []\n${body}
router = routers.DefaultRouter()\nrouter.register("carts", CartViewSet)\n`,
  });
const TOTAL = '    @action(detail=True, url_path="total")\n    def add_up(self, request):\n        pass\n';
const SPEC = "src/main/resources/openapi.yml";
const implementing = (more) =>
  plus(java("@RestController class CartController implements CartsApi {}"), { [SPEC]: openApi("/carts"), ...more });
const GRPC = {
  "shop.proto": 'syntax = "proto3";\nservice Agent {\n  rpc Ping(Empty) returns (Empty);\n}\n',
  "agent.go":
    'package main\nimport "google.golang.org/grpc"\nfunc agent() { pb.RegisterAgentServer(grpc.NewServer(), impl) }',
};
const MANY_ROUTES = repeated(20, (n) => `r.GET("/api/list${n}", list)`);
expectRung("automation.service.3", [
  met("paths computed in code", inCode("describe(app)")),
  met(
    "every path spelled out in code",
    inCode('{ "/api/orders": { get: {} }, "/api/carts": { get: {} }, "/api/items": { get: {} } }'),
  ),
  unmet("one path spelled out in code", inCode('{ "/api/orders": { get: {} } }'), "1 of 3 routes"),
  met("a read-only view set", viewSet("")),
  unmet("an action that the document lacks", viewSet(TOTAL), "3 of 4 routes"),
  met("an action that the document has", viewSet(TOTAL, "/api/carts/{id}/total")),
  met("a controller of a generated interface", implementing({}), SPEC),
  unmet(
    "a controller of its own interface",
    implementing({ "src/main/java/shop/CartsApi.java": "package shop;\ninterface CartsApi {}" }),
  ),
  unmet("RPC methods beside many routes", gin({ ...GRPC, "main.go": MANY_ROUTES }), "1 RPC method"),
]);

const flags = (path) =>
  gin({ [path]: 'package flags\nfunc Parse(arg string) { switch arg {\ncase "--json":\nuse()\n} }' });
expectRung("automation.service.4", [
  met(
    "MCP written by hand",
    python(
      'def handle(method):\n    if method == "tools/list":\n        return tools\n    if method == "tools/call":\n        return run()\n',
    ),
  ),
  unmet("MCP requests that it sends", python('def ask():\n    send("tools/list")\n    send("tools/call")\n')),
  met("fast-mcp's tools", rails({ "app/tools/order_tool.rb": "class OrderTool < FastMcp::Tool\nend\n" })),
  met("a JSON option of a client command", flags("cmd/shopctl/flags/flags.go")),
  unmet("a JSON option of something else", flags("internal/ffprobe/flags.go")),
]);

const failing = (count, key) =>
  repeated(count, (n) => `app.get("/api/${key}${n}", (req, res) => res.status(400).json({ ${key}: "no" }));`);
const middleware = (body) =>
  express(`app.use((err, req, res, next) => {\nconst body = ${body};\nres.status(err.status).send(body);\n});`);
const mapper = (entity) =>
  java(
    `class Failures implements ExceptionMapper<Exception> { Response toResponse(Exception e) { return Response.status(400).entity(${entity}).build(); } }`,
  );
const phpController = (folder) =>
  laravel({
    [`app/Http/Controllers/${folder}/CartController.php`]: php`class CartController { function show() { abort(404); } }`,
  });
const csharp = (mark) =>
  aspnet({
    "Shop/Carts.cs": `${mark} public class Carts : ControllerBase { [HttpGet("api/carts")] public IActionResult Get() { return NotFound(); } }`,
  });
const STATUS = { "agent.go": "package main\nfunc Ping() error { return status.Error(codes.NotFound, reason) }" };
const PAGES = repeated(30, (n) => `app.get("/api/list${n}", (req, res) => res.json([]));`);
expectRung("ergonomics.service.1", [
  met("middleware that sends a record", middleware("{ status: err.status }")),
  unmet("middleware that sends the message", middleware("err.message")),
  met("one key for most errors", express(`${failing(9, "error")}\n${failing(2, "message")}`)),
  unmet("differing keys", express(`${failing(6, "error")}\n${failing(6, "message")}`), "differing keys"),
  unmet("one JSON error in a large API", express(`${PAGES}\n${failing(1, "error")}`)),
  met(
    "an envelope type",
    gin('r.GET("/api/carts", func(c *gin.Context) { c.JSON(http.StatusBadRequest, Reply{Msg: "no"}) })'),
  ),
  met("a mapper with a record", mapper("new Fault(e)")),
  unmet("a mapper with the message", mapper("e.getMessage()")),
  met("Laravel's abort in the API", phpController("Api")),
  unmet("Laravel's abort in a page", phpController("Web")),
  met(
    "Laravel told to render JSON",
    laravel({ "app/Failures.php": php`$exceptions->shouldRenderJsonWhen(fn () => true);` }),
  ),
  met(
    "Spring's status exception",
    java("@RestController class CartController { void find() { throw new ResponseStatusException(NOT_FOUND); } }"),
  ),
  unmet(
    "the same from a page",
    java("@Controller class CartController { void find() { throw new ResponseStatusException(NOT_FOUND); } }"),
  ),
  met("a bare status under ApiController", csharp("[ApiController]")),
  unmet("a bare status without it", csharp("")),
  met("Flask-RESTful's abort", python("from flask_restful import abort\ndef find():\n    abort(404)\n")),
  unmet(
    "Flask's own abort",
    python("from flask import abort\nfrom flask_restful import Resource\ndef find():\n    abort(404)\n"),
  ),
  met("Ninja's error", python('from ninja.errors import HttpError\ndef find():\n    raise HttpError(404, "no")\n')),
  met("Falcon's error", python("import falcon\ndef find():\n    raise falcon.HTTPNotFound()\n")),
  met("Feathers' error", script('import { NotFound } from "@feathersjs/errors";\nthrow new NotFound("no");')),
  met("PocketBase's error", go("github.com/pocketbase/pocketbase/core", 'return e.BadRequestError("no", nil)')),
  met("Kratos' error", go("github.com/go-kratos/kratos/v2/errors", 'return errors.NotFound("CART", "no")')),
  met("gRPC statuses", gin(STATUS)),
  unmet("gRPC statuses beside many routes", gin({ ...STATUS, "main.go": MANY_ROUTES })),
]);

const listing = (body) =>
  express({ "src/routes/orders.js": `export function list(req, res) {\nconst { body } = req;\n${body}\n}` });
const PAGED = "find(body.skip, body.limit);";
const REFUSES = 'res.status(400).send("Invalid request: missing %s parameter");';
expectRung(
  "ergonomics.service.2",
  [
    met("a name that is filled in, and a skip with a limit", listing(`${REFUSES}\n${PAGED}`)),
    unmet("an offset without a limit", listing(`${REFUSES}\nseek(body.offset);`), "paginated"),
    unmet(
      "a message that is only logged",
      listing(`notifier.info("name is required");\n${PAGED}`),
      "names the faulty field",
    ),
    met(
      "field errors, and a paginator type",
      java(
        "class CartController { void fail(BindingResult result) { result.getFieldErrors(); } }\nclass CartPaginator { int offset; int limit; }",
      ),
    ),
  ],
  { hasParts: true },
);

const guarded = (name) =>
  express({
    "src/middleware.js": `export function ${name}(req) { return seen.has(req.headers["x-request-id"]); }
export const failed = (err, req, res, next) => res.status(429).json({ code: err.code, error: err.message });`,
  });
expectRung(
  "ergonomics.service.3",
  [
    met("middleware for idempotency, and the error's code", guarded("ensureIdempotency")),
    unmet("middleware that only traces", guarded("trace"), "idempotency"),
  ],
  { hasParts: true },
);

expectRung("stability.all.3", [
  met("a router mounted under a version", express('app.use("/v1", loadRoutes());')),
  unmet("a version in a request", express('client.get("/v1");')),
]);
