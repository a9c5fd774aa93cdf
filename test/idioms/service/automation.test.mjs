import {
  actix,
  aspnet,
  axum,
  chi,
  django,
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
  plus,
  pom,
  rails,
  spring,
  symfony,
  unmet,
  vapor,
} from "../support-service.mjs";

const withoutApi = (project, route) =>
  plus(project, { [project.subject]: project.files[project.subject].replace(route, "") });
const openapi = (...paths) =>
  `openapi: 3.0.3\ninfo: { title: Shop, version: '1' }\npaths:\n${paths.map((path) => `  ${path}:\n    get: { responses: {} }\n`).join("")}`;

expectRung("automation.service.1", [
  met(
    "a DRF router",
    django({
      "shop/urls.py":
        'from rest_framework.routers import DefaultRouter\nrouter = DefaultRouter()\nrouter.register("orders", OrderViewSet)\nurlpatterns = router.urls',
    }),
  ),
  met(
    "Django Ninja",
    django({
      "shop/urls.py":
        'from ninja import NinjaAPI\napi = NinjaAPI()\n@api.get("/orders")\ndef orders(request):\n    return []',
    }),
  ),
  met("Rails resources under api", rails()),
  met("Laravel's API routes", laravel()),
  met("a Symfony attribute", symfony()),
  met("a Nest controller", nest(), "src/orders.controller.ts"),
  met("an actix attribute", actix()),
  met("Vapor path segments", vapor()),
  unmet(
    "Flask templates",
    withoutApi(
      flask(
        'from flask import render_template\n---\n@app.route("/orders")\ndef page():\n    return render_template("orders.html")',
      ),
      /@app.route\("\/api.+/s,
    ),
  ),
  unmet(
    "Express views",
    withoutApi(express('app.get("/orders", (req, res) => res.render("orders"));'), /app.get\("\/api.+/),
  ),
  unmet(
    "gin's HTML",
    withoutApi(
      gin('r.GET("/orders", func(c *gin.Context) { c.HTML(http.StatusOK, "orders.tmpl", nil) })'),
      /r.GET\("\/api.+/,
    ),
  ),
  unmet(
    "a Spring MVC view",
    withoutApi(
      spring({
        "src/main/java/shop/OrderController.java": "",
        "src/main/java/shop/Pages.java": `import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
@Controller class Pages { @GetMapping("/orders") String orders(Model model) { return "orders"; } }`,
      }),
      /@GetMapping.+/,
    ),
  ),
  met(
    "a gRPC service",
    plus(withoutApi(chi(), /r.Get\(.+/), {
      "orders.go":
        'package main\nimport "google.golang.org/grpc"\nfunc serve() {\ns := grpc.NewServer()\npb.RegisterOrdersServer(s, &orders{})\ns.Serve(listener)\n}',
    }),
    "orders.go",
  ),
  unmet(
    "Laravel's web routes with views",
    plus(
      laravel({
        "routes/web.php": php`use Illuminate\Support\Facades\Route;
Route::get('/orders', fn () => view('orders'));`,
      }),
      { "routes/api.php": null },
    ),
  ),
  unmet(
    "Ktor's HTML",
    withoutApi(ktor('routing {\nget("/orders") { call.respondHtml { body { } } }\n}'), /get\("\/api.+/),
  ),
  unmet(
    "Vapor's Leaf views",
    withoutApi(
      vapor('app.get("orders") { req async throws -> View in try await req.view.render("orders") }'),
      /app.get\("api.+/,
    ),
  ),
  unmet(
    "FastAPI serving only templates",
    withoutApi(
      fastapi(
        'from fastapi.responses import HTMLResponse\n---\n@app.get("/orders", response_class=HTMLResponse)\ndef page(request):\n    return templates.TemplateResponse(request, "orders.html")',
      ),
      /@app.get\("\/api.+/s,
    ),
  ),
]);

expectRung("automation.service.2", [
  met("FastAPI's own document", fastapi()),
  met(
    "drf-spectacular",
    django('REST_FRAMEWORK = {"DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema"}', "drf-spectacular"),
  ),
  met(
    "a Strawberry schema",
    flask(
      "import strawberry\nfrom strawberry.flask.views import GraphQLView\n---\napp.add_url_rule('/graphql', view_func=GraphQLView.as_view('gql', schema=strawberry.Schema(Query)))",
    ),
  ),
  met(
    "Nest's SwaggerModule",
    nest(
      'import { SwaggerModule } from "@nestjs/swagger";\n---\nSwaggerModule.setup("docs", app, SwaggerModule.createDocument(app, config));',
      "@nestjs/swagger",
    ),
  ),
  met(
    "@fastify/swagger, imported in place",
    fastify('await app.register(import("@fastify/swagger"));', "@fastify/swagger"),
  ),
  met("springdoc's starter", spring("", "org.springdoc:springdoc-openapi-starter-webmvc-ui"), "pom.xml"),
  met(
    ".NET's MapOpenApi",
    aspnet("builder.Services.AddOpenApi();\n---\napp.MapOpenApi();", "Microsoft.AspNetCore.OpenApi"),
  ),
  met(
    "utoipa's derive",
    axum("use utoipa::OpenApi;\n#[derive(OpenApi)]\n#[openapi(paths(orders))]\nstruct ApiDoc;\n---\n", "utoipa"),
  ),
  met("Scramble", laravel("", "dedoc/scramble"), "composer.json"),
  met(
    "API Platform",
    symfony(
      {
        "src/Entity/Order.php": php`use ApiPlatform\Metadata\ApiResource;
#[ApiResource] class Order {}`,
      },
      "api-platform/core",
    ),
  ),
  met("rswag's output", rails({ "swagger/v1/swagger.yaml": openapi("/api/orders") })),
  met(
    "Swagger 2 as JSON",
    gin({ "docs/swagger.json": '{ "swagger": "2.0", "basePath": "/api", "paths": { "/orders": { "get": {} } } }' }),
  ),
  unmet(
    "FastAPI with the document turned off",
    plus(fastapi(), {
      "shop/main.py":
        'from fastapi import FastAPI\napp = FastAPI(openapi_url=None)\n@app.get("/api/orders")\ndef orders():\n    return []',
    }),
  ),
  unmet("another service's document", express({ "third_party/stripe/openapi.yaml": openapi("/v1/charges") })),
  unmet("GraphQL queries sent to GitHub", express({ "src/issues.graphql": "query Issues { viewer { login } }" })),
  unmet(
    "protobuf messages for storage",
    gin({ "store/record.proto": 'syntax = "proto3";\nmessage Record { string id = 1; }' }),
  ),
  unmet("a Postman collection", gin({ "shop.postman_collection.json": '{ "info": { "name": "Shop" }, "item": [] }' })),
  met(
    "Hono's OpenAPI app",
    hono(
      'import { OpenAPIHono } from "@hono/zod-openapi";\n---\nconst api = new OpenAPIHono();\napi.doc("/doc", { openapi: "3.0.0" });',
    ),
  ),
  met(
    "graphql-ruby's schema",
    rails(
      { "app/graphql/shop_schema.rb": "class ShopSchema < GraphQL::Schema\nquery(Types::QueryType)\nend" },
      "graphql",
    ),
  ),
  met(
    "Hot Chocolate",
    aspnet(
      "builder.Services.AddGraphQLServer().AddQueryType<Query>();\n---\napp.MapGraphQL();",
      "HotChocolate.AspNetCore",
    ),
  ),
  unmet(
    "springdoc for tests only",
    plus(spring(), {
      "pom.xml": pom("shop", [
        "org.springframework.boot:spring-boot-starter-web",
        "org.springdoc:springdoc-openapi-starter-webmvc-ui",
      ]).replace("-ui</artifactId>", "-ui</artifactId><scope>test</scope>"),
    }),
  ),
  unmet("a stale document of other paths", express({ "docs/openapi.yaml": openapi("/pets", "/pets/{id}") })),
]);

expectRung("automation.service.3", [
  met(
    "parameters spelled differently",
    express({
      "openapi.yaml": openapi("/api/orders", "/api/orders/{orderId}"),
      "src/server.js": 'app.get("/api/orders/:id", (req, res) => res.json({}));',
    }),
  ),
  met(
    "Flask converters",
    flask({
      "openapi.yaml": openapi("/api/orders", "/api/orders/{id}"),
      "shop/app.py": '@app.get("/api/orders/<int:id>")\ndef one(id):\n    return jsonify({})',
    }),
  ),
  met(
    "a prefix in servers",
    chi({
      "openapi.yaml": `${openapi("/orders", "/carts/{id}")}servers: [{ url: /api }]`,
      "main.go": 'r.Route("/api/carts", func(r chi.Router) { r.Get("/{id:[0-9]+}", cart) })',
    }),
  ),
  met(
    "pages and probes are left out",
    express({
      "openapi.yaml": openapi("/api/orders"),
      "src/server.js":
        'app.get("/", (req, res) => res.render("home"));\napp.get("/about", (req, res) => res.render("about"));',
    }),
  ),
  unmet(
    "two routes of three",
    gin({
      "openapi.yaml": openapi("/api/orders", "/api/carts"),
      "main.go": 'r.GET("/api/carts", carts)\nr.GET("/api/users", users)',
    }),
  ),
  unmet(
    "the path is there but not its writes",
    laravel({
      "openapi.yaml": openapi("/api/orders"),
      "routes/api.php":
        "Route::post('/orders', [Orders::class, 'store']);\nRoute::delete('/orders', [Orders::class, 'clear']);",
    }),
  ),
]);

expectRung("automation.service.4", [
  met(
    "FastMCP",
    fastapi({
      "shop/mcp.py":
        'from mcp.server.fastmcp import FastMCP\nmcp = FastMCP("shop")\n@mcp.tool()\ndef orders():\n    return []',
    }),
  ),
  met(
    "mcp-go",
    gin(
      'import "github.com/mark3labs/mcp-go/server"\n---\nr.Any("/mcp", gin.WrapH(server.NewStreamableHTTPServer(server.NewMCPServer("shop", "1"))))',
    ),
  ),
  met("Spring AI's starter", spring("", "org.springframework.ai:spring-ai-starter-mcp-server-webmvc"), "pom.xml"),
  met(
    ".NET's AddMcpServer",
    aspnet(
      "builder.Services.AddMcpServer().WithHttpTransport();\n---\napp.MapMcp();",
      "ModelContextProtocol.AspNetCore",
    ),
  ),
  met(
    "a Python SDK beside a Go server",
    gin({
      "sdk/python/pyproject.toml": '[project]\nname = "shop-sdk"\nversion = "1"',
      "sdk/python/shop_sdk/__init__.py":
        'import requests\ndef orders(url):\n    return requests.get(url + "/api/orders").json()',
    }),
  ),
  unmet(
    "an MCP client",
    express(
      'import { Client } from "@modelcontextprotocol/sdk/client/index.js";\n---\nconst tools = new Client({ name: "shop" });',
      "@modelcontextprotocol/sdk",
    ),
  ),
  unmet(
    "the web front end, named client",
    gin({
      "client/package.json": '{ "name": "client", "private": true, "dependencies": { "react": "19" } }',
      "client/src/api.js": 'export const orders = () => fetch("/api/orders");',
    }),
  ),
]);
