import { expect, test } from "vitest";
import { routes } from "../../detectors/routes/routes.ts";
import { openProject } from "../../src/open-project.ts";
import { makeRepository } from "../support/repository.mjs";

const npm = (name) => ({ "package.json": JSON.stringify({ name: "shop", dependencies: { [name]: "1" } }) });
const go = (imports, body) => ({
  "go.mod": "module example.com/shop",
  "main.go": `package main\nimport (${imports.map((name) => `"${name}"`).join("; ")})\n${body}`,
});

const routeTable = `<?php
  $r->addRoute('GET', '/a', 'A'); $r->addRoute('POST', '/b', 'B'); $r->addRoute('/c', 'C');
  $more = [['path' => '/d', 'middleware' => D::class, 'allowed_methods' => ['GET']], ['path' => '/var/data']];
  class Health { const ROUTE_PATH = '/health'; }`;

const frameworks = {
  "Express, mounted across files": [
    {
      "app.js": `const express = require("express"); const users = require("./users"); const app = express();
        app.use("/api/users", guard, users); app.get("port");`,
      "users.js": `const router = require("express").Router(); router.get("/:id", show);
        router.route("/").get(list).post(create); module.exports = router;`,
    },
    ["GET /api/users/:id", "GET /api/users", "POST /api/users"],
  ],
  "Express, in a router that a class holds": [
    {
      "app.js": `const express = require("express"); const Api = require("./api");
        class Server { constructor() { this.api = new Api(); } start() { express().use("/api", this.api.router); } }`,
      "api.js": `const express = require("express");
        class Api { constructor() { this.router = express(); this.router.get("/users", this.list.bind(this)); } }
        module.exports = Api;`,
    },
    ["GET /api/users"],
  ],
  "routers that are mounted in a circle": [
    {
      "app.js": `import { Router } from "express"; const a = Router(); const b = Router();
        a.use("/b", b); b.use("/a", a); b.get("/x", show);`,
    },
    ["GET /a/b/x"],
  ],
  Koa: [
    { "app.js": `import Router from "@koa/router"; const r = new Router({ prefix: "/v1" }); r.del("/a", drop);` },
    ["DELETE /v1/a"],
  ],
  Fastify: [
    {
      "app.js": `import Fastify from "fastify"; import users from "./users.js"; const app = Fastify();
        app.register(users, { prefix: "/users" }); app.route({ method: "PUT", url: "/a", handler });`,
      "users.js": `export default async function users(fastify) { fastify.get("/:id", { schema }, async () => ({})); }`,
    },
    ["PUT /a", "GET /users/:id"],
  ],
  Hono: [
    {
      "app.ts": `import { Hono } from "hono"; const books = new Hono().get("/", (c) => c.json([]));
        books.post("/:id", (c) => c.json({})); new Hono().route("/books", books);`,
    },
    ["GET /books", "POST /books/:id"],
  ],
  hapi: [
    {
      "app.js": `import Hapi from "@hapi/hapi"; Hapi.server().route([{ method: ["GET", "POST"], path: "/a", handler }]);`,
    },
    ["GET /a", "POST /a"],
  ],
  NestJS: [
    { "a.ts": `@Controller("users") export class Users { @Get(":id") show() {} @Post() create() {} }` },
    ["GET /users/:id", "POST /users"],
  ],
  Next: [
    {
      ...npm("next"),
      "app/(shop)/api/[id]/route.ts": "export async function GET() {} export const DELETE = guard(drop);",
      "pages/api/old.js": "export default function handler() {}",
    },
    ["GET /api/:id", "DELETE /api/:id", "ANY /api/old"],
  ],
  Nuxt: [{ ...npm("nuxt"), "server/api/a.post.ts": "export default defineEventHandler(() => ({}));" }, ["POST /api/a"]],
  SvelteKit: [{ ...npm("@sveltejs/kit"), "src/routes/a/+server.ts": "export const PUT = () => {};" }, ["PUT /a"]],
  Remix: [{ ...npm("@remix-run/node"), "app/routes/api.$id.ts": "export function loader() {}" }, ["GET /api/:id"]],
  tRPC: [{ "a.ts": "export const a = router({ list: publicProcedure.input(s).query(() => []) });" }, ["RPC /list"]],
  "Node's own server": [
    {
      "a.js": `import http from "node:http"; http.createServer((req, res) => {
        if (req.method === "POST" && req.url === "/a") res.end(); });`,
    },
    ["POST /a"],
  ],
  Flask: [
    {
      "app.py": `from flask import Flask, Blueprint\nimport requests\napp = Flask("a")\nbp = Blueprint("b", "b", url_prefix="/b")
@bp.route("/x", methods=["GET", "POST"])\ndef x(): requests.get("/y", params)\napp.add_url_rule("/z", view_func=x)`,
    },
    ["GET /b/x", "POST /b/x", "ANY /z"],
  ],
  FastAPI: [
    {
      "main.py": `from fastapi import FastAPI\nimport users\nFastAPI().include_router(users.router, prefix="/v1")`,
      "users.py": `from fastapi import APIRouter\nrouter = APIRouter(prefix="/users")\n@router.get("", deprecated=True)\ndef a(): ...`,
    },
    ["GET /v1/users deprecated"],
  ],
  aiohttp: [
    {
      "a.py": `from aiohttp import web\napp = web.Application()\napp.router.add_get("/a", a)\nr = [web.post("/b", b)]`,
    },
    ["GET /a", "POST /b"],
  ],
  Django: [
    {
      "shop/urls.py": `from django.urls import path, include\nurlpatterns = [path("api/", include("api.urls"))]`,
      "api/urls.py": `from django.urls import re_path\nurlpatterns = [re_path(r"^a/(?P<id>\\d+)/$", show)]`,
    },
    ["ANY /api/a/:id"],
  ],
  Tornado: [{ "a.py": `import tornado.web\napp = tornado.web.Application([(r"/a", AHandler)])` }, ["ANY /a"]],
  "net/http": [
    go(
      ["net/http"],
      `func main() { m := http.NewServeMux(); m.HandleFunc("GET /a/{id}", a); http.Post("/b", "text/plain", nil); _ = http.HandlerFunc(a) }`,
    ),
    ["GET /a/{id}"],
  ],
  "gin, through a function": [
    go(
      ["github.com/gin-gonic/gin"],
      `func main() { r := gin.New(); v := r.Group("/v1"); users(v.Group("/users")) }
      func users(g *gin.RouterGroup) { g.GET(":id", show) }`,
    ),
    ["GET /v1/users/:id"],
  ],
  chi: [
    go(
      ["github.com/go-chi/chi/v5"],
      `func main() { r := chi.NewRouter(); r.Route("/a", func(r chi.Router) { r.Get("/b", b) }); r.Mount("/c", c()) }
      func c() chi.Router { r := chi.NewRouter(); r.Put("/d", d); return r }`,
    ),
    ["GET /a/b", "PUT /c/d"],
  ],
  gorilla: [
    go(
      ["github.com/gorilla/mux"],
      `func main() { s := mux.NewRouter().PathPrefix("/a").Subrouter(); s.HandleFunc("/b", b).Methods("PUT") }`,
    ),
    ["PUT /a/b"],
  ],
  echo: [go(["github.com/labstack/echo/v4"], `func main() { e := echo.New(); e.POST("/a", a) }`), ["POST /a"]],
  fiber: [
    go(
      ["github.com/gofiber/fiber/v2"],
      `func main() { fiber.New().Get("/a", func(c *fiber.Ctx) error { c.Get("/b", x); return nil }) }`,
    ),
    ["GET /a"],
  ],
  axum: [
    {
      "src/main.rs": `use axum::{routing::get, Router};
        fn api() -> Router { Router::new().route("/a", get(a).post(b)).route("/c", get(c)) }
        fn main() { Router::new().nest("/v1", api()); }`,
    },
    ["GET /v1/a", "POST /v1/a", "GET /v1/c"],
  ],
  "actix and rocket": [
    {
      "src/main.rs": `use actix_web::web; #[get("/a")] fn a() {}
        fn main() { App::new().service(web::scope("/v1").service(web::resource("/b").route(web::put().to(b)))); }`,
    },
    ["GET /a", "PUT /v1/b"],
  ],
  warp: [{ "src/main.rs": `fn main() { warp::path!("a" / u32).and(warp::get()).map(a); }` }, ["GET /a/{}"]],
  "Spring, but not a Feign client": [
    {
      "src/main/java/A.java": `import org.springframework.web.bind.annotation.*;
        @RestController @RequestMapping("/a") class A { @Deprecated @RequestMapping(path = "/b", method = RequestMethod.PUT) void b() {} }
        @FeignClient("c") interface C { @GetMapping("/c") void c(); }`,
    },
    ["PUT /a/b deprecated"],
  ],
  "JAX-RS": [
    { "src/main/java/A.java": `import jakarta.ws.rs.*; @Path("a") class A { @GET @Path("{id}") void b() {} }` },
    ["GET /a/{id}"],
  ],
  Ktor: [
    {
      "src/main/kotlin/A.kt": `import io.ktor.server.routing.*
        fun Route.a() {\n route("/a") {\n get { call.respond(1) }\n post("/b") { client.get("/c") }\n }\n }`,
    },
    ["GET /a", "POST /a/b"],
  ],
  "ASP.NET": [
    {
      "Program.cs": `var api = app.MapGroup("/api"); api.MapGet("/a", () => 1);`,
      "UsersController.cs": `[Route("api/[controller]")] public class UsersController : ControllerBase { [HttpGet("{id}")] public int A() => 1; }`,
    },
    ["GET /api/a", "GET /api/Users/{id}"],
  ],
  Vapor: [
    {
      "Sources/App/a.swift": `import Vapor\nfunc routes(_ app: Application) {\n let v = app.grouped("api", "v1")\n v.get("a", ":id", use: show)\n req.parameters.get("id")\n }`,
    },
    ["GET /api/v1/a/:id"],
  ],
  Rails: [
    {
      "config/routes.rb": `Rails.application.routes.draw do\n namespace :api do\n resources :users, only: [:index] do\n post :ban, on: :member\n end\n end\n get "up" => "a#b"\n end`,
    },
    ["GET /api/users", "POST /api/users/:id/ban", "GET /up"],
  ],
  Sinatra: [{ "app.rb": `require "sinatra"\nget "/a" do\n client.get("/b") { 1 }\nend` }, ["GET /a"]],
  Grape: [
    { "api.rb": `class A < Grape::API\n resource :users do\n get ":id" do\n end\n end\nend` },
    ["GET /users/:id"],
  ],
  Laravel: [
    {
      "routes/api.php": `<?php use Illuminate\\Support\\Facades\\Route;
        Route::prefix('v1')->group(function () { Route::get('a', [A::class, 'a']); });`,
    },
    ["GET /api/v1/a"],
  ],
  Symfony: [
    { "src/A.php": `<?php #[Route('/a')] class A { #[Route('/b', methods: ['POST'])] public function b() {} }` },
    ["POST /a/b"],
  ],
  "Symfony's YAML and doc comments": [
    {
      "config/routes.yaml": `list: { path: /a, controller: 'App\\Controller\\A::list', methods: GET|POST }\nother: { path: /x, controller: 'Vendor\\X' }`,
      "src/Controller/A.php": `<?php\n/** @Route("/c") */\nclass A { public function list() {}\n/** @Route("/d", methods={"PUT"}) */\npublic function d() {} }`,
    },
    ["GET /a", "POST /a", "PUT /c/d"],
  ],
  "a server's own table": [
    { "README.md": "A self-hosted server for notes.", "routes.php": routeTable },
    ["GET /a", "POST /b", "ANY /c", "GET /d", "ANY /health"],
  ],
  "a table in a project that is no server": [{ "README.md": "A library for menus.", "routes.php": routeTable }, []],
  "one Next handler for several methods": [
    {
      ...npm("next"),
      "pages/api/keys.ts": `export default function keys(req) { if (req.method === "GET") a(); else if (req.method === "DELETE") b(); }`,
    },
    ["GET /api/keys", "DELETE /api/keys"],
  ],
  "an ASP.NET attribute of the project's own": [
    { "A.cs": `[V1ApiController("users")] class A : Controller { [HttpGet("all")] public object All() => 1; }` },
    ["GET /api/users/all"],
  ],
  CherryPy: [
    {
      "shop.py": `import cherrypy
class Shop:
    @cherrypy.expose
    def index(self): pass
    @cherrypy.expose
    def orders(self): pass
    def helper(self): pass`,
    },
    ["ANY /", "ANY /orders"],
  ],
  "a table whose keys are request lines": [
    {
      "README.md": "# Shop\n\nShop is a self-hosted server for orders.\n",
      "routes.js": `exports.routes = { "GET /a": "a", "POST /a": "b", "get /b": "c", "PUT /b": "d", "DELETE /b": "e" };`,
      "client.js": `exports.routes = { "GET /other": "a" };`,
    },
    ["GET /a", "POST /a", "GET /b", "PUT /b", "DELETE /b"],
  ],
  Slim: [
    {
      "public/index.php": `<?php use Slim\\Factory\\AppFactory; $app = AppFactory::create();
        $app->group('/a', function ($group) { $group->get('/b', function ($request) {}); });`,
    },
    ["GET /a/b"],
  ],
  "cpp-httplib and Crow": [
    {
      "a.cpp": `#include <httplib.h>\nint main() { httplib::Server s; s.Get("/a", [](auto& q, auto& r) {}); cli.Post("/b", body, "text/plain"); }`,
      "b.cpp": `void f() { CROW_ROUTE(app, "/c")([] { return 1; }); }`,
    },
    ["GET /a", "ANY /c"],
  ],
};

test.each(Object.entries(frameworks))("%s", async (_name, [files, expected]) => {
  const { project } = await openProject(makeRepository(files), { cache: false });
  const found = project
    .get(routes)
    .map(({ method, path, deprecated }) => `${method} ${path}${deprecated ? " deprecated" : ""}`);
  expect(found.sort()).toEqual(expected.toSorted());
});
