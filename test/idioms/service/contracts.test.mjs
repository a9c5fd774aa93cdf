import { axum, chi, expectRung, express, flask, gin, met, php, plus, rails, unmet } from "../support-service.mjs";

const README = "# Shop\n\nShop is a self-hosted server for taking orders.\n";
const project = (files, subject = Object.keys(files)[0]) => ({ files: { "README.md": README, ...files }, subject });
const NOUNS = ["orders", "carts", "items", "prices", "refunds"];
const forNouns = (line) => NOUNS.map(line).join("\n");
const repeated = (count, line) => Array.from({ length: count }, () => line).join("\n");
const goServer = (body, more = {}) =>
  project({
    "main.go": `package main\nimport "net/http"\nimport "example.com/route"\nfunc main() {\nr := route.New()\n${body}\nhttp.ListenAndServe(":80", r)\n}\n`,
    "go.mod": "module github.com/acme/shop\n\ngo 1.22\n",
    ...more,
  });
const cServer = (source) =>
  project({
    "src/http_server.c": `${source}\nint serve(int fd) { return accept(fd, &peer, &size); }\n`,
    "src/main.c": "int main(int argc, char **argv) { return serve(3); }\n",
    "CMakeLists.txt": "project(shop)\nadd_executable(shop src/main.c src/http_server.c)\ninstall(TARGETS shop)\n",
  });
const JSON_RPC = 'void refuse(void) { send_error(-32600, "Invalid Request."); }';
const swagger = (title) =>
  `swagger: "2.0"\ninfo: { title: ${title}, version: "1" }\npaths:\n  /alerts:\n    get: { responses: {} }\n`;

expectRung("automation.service.1", [
  met("verbs on an unknown router", goServer(forNouns((noun) => `r.Put(prefix+"/api/${noun}", save)`))),
  met("go-restful's chains", goServer(forNouns((noun) => `r.Route(r.GET("/api/${noun}").To(list))`))),
  unmet("a client's calls", goServer(forNouns((noun) => `client.Put("/api/${noun}", order)`))),
  unmet("calls whose result is used", goServer(forNouns((noun) => `${noun} := r.Get("/api/${noun}", order)`))),
  met(
    "actions named in strings, below a group",
    project({
      "index.php": php`require 'vendor/autoload.php';
$app->group('/api/v1', function () {
${forNouns((noun) => `$this->get('/${noun}', 'Shop:${noun}');`)}
});`,
    }),
  ),
  met("hand-written JSON-RPC", cServer(JSON_RPC)),
  met("a media type in its own HTTP code", cServer('const char *TYPE = "application/json";')),
  unmet("its own HTTP code with only pages", cServer('const char *TYPE = "text/html";')),
]);

expectRung("automation.service.2", [
  met(
    "a document in the usual place",
    goServer('serve("/alerts")', { "api/openapi.yaml": swagger("Alerts") }),
    "api/openapi.yaml",
  ),
  unmet("another product's document", goServer('call("/alerts")', { "billing/stripe-api.yaml": swagger("Payments") })),
  met(
    "a document kept as a module",
    plus(express(), {
      "docs/api/api.js": 'module.exports = {\nopenapi: "3.0.0",\npaths: { "/orders": { get: { tags: ["a"] } } } };',
    }),
    "docs/api/api.js",
  ),
  met("Juniper's objects", axum({ "src/query.rs": "use juniper::graphql_object;\n#[graphql_object]\nimpl Query {}" })),
  met(
    "Ariadne's schema",
    flask({ "shop/graph.py": "from ariadne import make_executable_schema\nschema = make_executable_schema(types)" }),
  ),
  unmet("a GraphQL client", flask({ "shop/graph.py": "from gql import Client\nclient = Client(transport=remote)" })),
]);

expectRung("automation.service.3", [
  met(
    "a server that go-swagger made",
    goServer("", {
      "api/v2/openapi.yaml": swagger("Alerts"),
      "api/v2/api.go":
        'package v2\nimport "github.com/go-openapi/loads"\nfunc New(spec *loads.Document) { operations.NewShopAPI(spec) }\n',
    }),
    "api/v2/openapi.yaml",
  ),
]);

const GO_CLIENT = 'package api\nimport "net/http"\ntype Client struct { http *http.Client }\n';
expectRung("automation.service.4", [
  met("a Go client beside the API's types", gin({ "api/client.go": GO_CLIENT })),
  met("a versioned Go client", gin({ "client/v3/client.go": GO_CLIENT })),
  unmet("the client of a provider", gin({ "internal/stripe/client.go": GO_CLIENT })),
]);

const API_ERROR = { "errors.go": 'package main\ntype apiError struct { Message string `json:"message"` }\n' };
const handlers = (...lines) => ({
  ...API_ERROR,
  "handler/orders.go": `package handler\nfunc Save(c *gin.Context) {\n${lines.join("\n")}\n}\n`,
});
const PLAIN = repeated(10, 'c.String(http.StatusBadRequest, "no such order")');
const controller = (body) => ({
  "app/controllers/orders_controller.rb": `class OrdersController < ApplicationController\ndef show\n${body}\nend\nend\n`,
});
const RAILS_JSON = repeated(2, 'render json: { error: "gone" }, status: 404');
expectRung("ergonomics.service.1", [
  met("JSON-RPC's own errors", cServer(JSON_RPC)),
  unmet("a JSON-RPC error that is only tested for", cServer("int is_refusal(int code) { return code == -32600; }")),
  unmet("handlers that bypass the error type", gin(handlers(PLAIN)), "plain text"),
  met("handlers that mostly use a helper", gin(handlers(PLAIN, repeated(20, "respondError(c, err)")))),
  unmet(
    "Rails' plain bodies",
    rails(controller(`${RAILS_JSON}\n${repeated(10, 'render plain: "no", status: 400')}`)),
    "plain text",
  ),
  met("Rails' plain successes", rails(controller(`${RAILS_JSON}\n${repeated(10, 'render plain: "ok"')}`))),
]);

const JOI = 'import Joi from "joi";\nexport const check = (req) => Joi.object({}).validate(req.body);';
const listing = (body) => express({ "src/routes/orders.js": `${JOI}\nexport function list(req) {\n${body}\n}` });
expectRung(
  "ergonomics.service.2",
  [
    met("Joi, and a limit with an offset", listing('return find(number("limit"), number("offset"));')),
    unmet("a limit and an offset that are sent", listing('url.set("limit", 5);\nurl.set("offset", 9);'), "paginated"),
  ],
  { hasParts: true },
);

const huma = (path) =>
  plus(
    chi({
      "api/policy.go": `package api\nimport "github.com/danielgtaylor/huma/v2"\nfunc Add(api huma.API) {
huma.Register(api, huma.Operation{Method: http.MethodPost, Path: "${path}"}, handle)\n}
func stale(r *http.Request) string { return r.Header.Get("If-Match") }\n`,
    }),
    { "AGENTS.md": "# Shop\n\nRun `go test ./...` before each commit, and keep the handlers in the api folder.\n" },
  );
expectRung(
  "ergonomics.service.4",
  [
    met("a route that only checks a policy", huma("/api/policy/check")),
    unmet("a route that checks a token", huma("/api/token/check"), "dry run"),
  ],
  { hasParts: true },
);
