// Skeletons of services and libraries. Each gives `{ files, subject }`, so a row knows the file to cite.
import {
  cargo,
  cmake,
  composer,
  csproj,
  each,
  gemspec,
  goMod,
  gradle,
  npmPackage,
  pom,
  pyproject,
  swiftPackage,
  versions,
} from "./manifests.mjs";

export { cargo, cmake, csproj, gemspec, gradle, npmPackage, pom, swiftPackage } from "./manifests.mjs";
export { rung as expectRung } from "./rows.mjs";

/** `cited` defaults to the first file that the row itself gives. */
export const met = (name, { files, subject }, cited = subject) => ({ name, files, verdict: "met", cited });
/** `says` is words of the reason, which tell the part that is missing. */
export const unmet = (name, { files }, says) => ({ name, files, verdict: "unmet", says });
export const unknown = (name, { files }) => ({ name, files, verdict: "unknown" });
export const notApplicable = (name, { files }) => ({ name, files, verdict: "n/a" });

export const php = (...template) => `<?php\n${String.raw(...template)}`;

/**
 * Makes `(source, ...dependencies) => project`. The source is more files, or code for the main file: what is above
 * a `---` line goes at its top, and the rest in its body.
 */
function skeleton(main, render, others) {
  return (source = "", ...dependencies) => {
    const own = typeof source === "string" ? { [main]: source } : source;
    const [body, top = ""] = (own[main] ?? "").split(/\n *---\n?/).reverse();
    const files = { ...others(dependencies), ...own, [main]: render(top, body) };
    return { files, subject: Object.keys(own)[0] };
  };
}

/** The project with more files, which are not the ones to cite. */
export const plus = (project, files) => ({ ...project, files: { ...project.files, ...files } });

const README = "# Shop\n\nShop is a self-hosted server for taking orders.\n";
const server = (main, render, others) =>
  skeleton(main, render, (dependencies) => ({ "README.md": README, ...others(dependencies) }));
const library = (main, render, others) =>
  skeleton(main, render, (dependencies) => ({ "README.md": "# Tally\n\nA library.\n", ...others(dependencies) }));
const asWritten = (fallback) => (top, body) => `${top}${body}` || fallback;

const npmApp = (framework) => (more) => ({
  "package.json": JSON.stringify({
    name: "shop",
    private: true,
    type: "module",
    dependencies: versions([...framework, ...more]),
  }),
});
const pythonApp = (framework) => (more) => ({
  "requirements.txt": [...framework, ...more].join("\n"),
  "shop/__init__.py": "",
});

export const express = server(
  "src/server.js",
  (top, body) => `import express from "express";\n${top}\nconst app = express();\n${body}
app.get("/api/orders", (req, res) => res.json([]));\napp.listen(3000);\n`,
  npmApp(["express"]),
);
export const fastify = server(
  "src/server.js",
  (top, body) => `import Fastify from "fastify";\n${top}\nconst app = Fastify();\n${body}
app.get("/api/orders", async () => []);\nawait app.listen({ port: 3000 });\n`,
  npmApp(["fastify"]),
);
export const hono = server(
  "src/index.ts",
  (top, body) => `import { Hono } from "hono";\n${top}\nconst app = new Hono();\n${body}
app.get("/api/orders", (c) => c.json([]));\nexport default app;\n`,
  npmApp(["hono"]),
);
export const nest = server(
  "src/main.ts",
  (top, body) => `import { NestFactory } from "@nestjs/core";\nimport { AppModule } from "./app.module";\n${top}
async function bootstrap() {\nconst app = await NestFactory.create(AppModule);\n${body}\nawait app.listen(3000);\n}\nbootstrap();`,
  (more) => ({
    ...npmApp(["@nestjs/core", "@nestjs/common"])(more),
    "src/orders.controller.ts": `import { Controller, Get } from "@nestjs/common";
@Controller("orders") export class OrdersController { @Get() list() { return []; } }`,
  }),
);
export const fastapi = server(
  "shop/main.py",
  (top, body) => `from fastapi import FastAPI\n${top}\napp = FastAPI()\n${body}
@app.get("/api/orders")\ndef orders():\n    return []\n`,
  pythonApp(["fastapi"]),
);
export const flask = server(
  "shop/app.py",
  (top, body) => `from flask import Flask, jsonify, request\n${top}\napp = Flask(__name__)\n${body}
@app.route("/api/orders")\ndef orders():\n    return jsonify([])\n`,
  pythonApp(["flask"]),
);
export const django = server(
  "shop/settings.py",
  (top, body) => `${top}\nROOT_URLCONF = "shop.urls"\n${body}\n`,
  (more) => ({
    ...pythonApp(["django", "djangorestframework"])(more),
    "manage.py":
      "import sys\nfrom django.core.management import execute_from_command_line\nexecute_from_command_line(sys.argv)\n",
    "shop/orders.py": "from django.http import JsonResponse\ndef orders(request):\n    return JsonResponse({})\n",
    "shop/urls.py":
      'from django.urls import path\nfrom .orders import orders\nurlpatterns = [path("api/orders/", orders)]\n',
  }),
);
export const rails = server(
  "config/routes.rb",
  (_, body) =>
    `Rails.application.routes.draw do\n${body}\nnamespace :api do\nresources :orders, only: :index\nend\nend\n`,
  (more) => ({
    Gemfile: each(["rails", ...more], (gem) => `gem "${gem}"`),
    "config/application.rb": "module Shop\nclass Application < Rails::Application\nend\nend\n",
    "app/controllers/api/orders_controller.rb":
      "class Api::OrdersController < ApplicationController\ndef index\nrender json: []\nend\nend\n",
  }),
);
export const laravel = server(
  "routes/api.php",
  (_, body) => php`use Illuminate\Support\Facades\Route;
${body}
Route::get('/orders', fn () => response()->json([]));`,
  (more) => ({
    "composer.json": composer("acme/shop", "project", { "App\\": "app/" }, ["laravel/framework", ...more]),
    artisan: "#!/usr/bin/env php\n<?php\nrequire __DIR__.'/vendor/autoload.php';\n",
  }),
);
export const symfony = server(
  "src/Controller/OrderController.php",
  (top, body) => php`namespace App\Controller;
use Symfony\Bundle\FrameworkBundle\Controller\AbstractController;
use Symfony\Component\Routing\Attribute\Route;
${top}
class OrderController extends AbstractController {
${body}
#[Route('/api/orders', methods: ['GET'])] public function list() { return $this->json([]); }
}`,
  (more) => ({
    "composer.json": composer("acme/shop", "project", { "App\\": "src/" }, ["symfony/framework-bundle", ...more]),
    "public/index.php": php`return fn (array $context) => new App\Kernel($context['APP_ENV'], false);`,
  }),
);
export const spring = server(
  "src/main/java/shop/OrderController.java",
  (top, body) => `package shop;\nimport org.springframework.web.bind.annotation.*;\n${top}
@RestController public class OrderController {\n${body}\n@GetMapping("/api/orders") List<Order> list() { return List.of(); }\n}`,
  (more) => ({
    "pom.xml": pom("shop", ["org.springframework.boot:spring-boot-starter-web", ...more]),
    "src/main/java/shop/ShopApplication.java": `package shop;
import org.springframework.boot.SpringApplication;\nimport org.springframework.boot.autoconfigure.SpringBootApplication;
@SpringBootApplication public class ShopApplication {
public static void main(String[] args) { SpringApplication.run(ShopApplication.class, args); } }`,
  }),
);
export const ktor = server(
  "src/main/kotlin/shop/Application.kt",
  (top, body) => `package shop
${each(["application", "engine", "netty", "response", "routing"], (name) => `import io.ktor.server.${name}.*`)}\n${top}
fun main() { embeddedServer(Netty, port = 8080, module = Application::module).start(wait = true) }
fun Application.module() {\n${body}\nrouting {\nget("/api/orders") { call.respond(listOf<Order>()) }\n}\n}\n`,
  (more) => ({ "build.gradle.kts": gradle('kotlin("jvm"); application', ["io.ktor:ktor-server-netty", ...more]) }),
);
export const aspnet = server(
  "Shop/Program.cs",
  (
    services,
    body,
  ) => `var builder = WebApplication.CreateBuilder(args);\n${services}\nvar app = builder.Build();\n${body}
app.MapGet("/api/orders", () => Results.Ok(new List<Order>()));\napp.Run();\n`,
  (more) => ({ "Shop/Shop.csproj": csproj("Microsoft.NET.Sdk.Web", more) }),
);
const goServer = (module, create, serve) =>
  server(
    "main.go",
    (top, body) =>
      `package main\nimport "net/http"\nimport "${module}"\n${top}\nfunc main() {\nr := ${create}\n${body}\n${serve}\n}\n`,
    (more) => ({ "go.mod": goMod("shop", [module, ...more]) }),
  );
export const gin = goServer(
  "github.com/gin-gonic/gin",
  "gin.Default()",
  'r.GET("/api/orders", func(c *gin.Context) { c.JSON(http.StatusOK, orders) })\nr.Run()',
);
export const echo = goServer(
  "github.com/labstack/echo/v4",
  "echo.New()",
  'r.GET("/api/orders", func(c echo.Context) error { return c.JSON(http.StatusOK, orders) })\nr.Start(":80")',
);
export const chi = goServer(
  "github.com/go-chi/chi/v5",
  "chi.NewRouter()",
  'r.Get("/api/orders", listOrders)\nhttp.ListenAndServe(":80", r)',
);
export const axum = server(
  "src/main.rs",
  (top, body) => `use axum::{routing::{get, post}, Json, Router};\n${top}
async fn orders() -> Json<Vec<Order>> { Json(vec![]) }
#[tokio::main]\nasync fn main() {\nlet app = Router::new().route("/api/orders", get(orders));\n${body}
axum::serve(tokio::net::TcpListener::bind("0.0.0.0:80").await.unwrap(), app).await.unwrap();\n}\n`,
  (more) => ({ "Cargo.toml": cargo("shop", ["axum", "tokio", ...more]) }),
);
export const actix = server(
  "src/main.rs",
  (top, chain) => `use actix_web::{get, post, web, App, HttpResponse, HttpServer};\n${top}
#[get("/api/orders")]\nasync fn orders() -> HttpResponse { HttpResponse::Ok().json(all()) }
#[actix_web::main]\nasync fn main() -> std::io::Result<()> {
HttpServer::new(|| App::new()${chain}.service(orders)).bind(("0.0.0.0", 80))?.run().await\n}\n`,
  (more) => ({ "Cargo.toml": cargo("shop", ["actix-web", ...more]) }),
);
export const vapor = server(
  "Sources/App/routes.swift",
  (top, body) => `import Vapor\n${top}\nfunc routes(_ app: Application) throws {\n${body}
app.get("api", "orders") { req async throws -> [Order] in [] }\n}\n`,
  () => ({
    "Package.swift": `// swift-tools-version:5.9\nimport PackageDescription
let package = Package(name: "shop", dependencies: [.package(url: "https://github.com/vapor/vapor.git", from: "4.0.0")],
targets: [.executableTarget(name: "App", dependencies: [.product(name: "Vapor", package: "vapor")])])`,
    "Sources/App/main.swift": "import Vapor\nlet app = Application(try .detect())\ntry routes(app)\ntry app.run()\n",
  }),
);

/** A library in each language. The code given is its whole main file, less the package line. */
export const lib = {
  js: library("index.js", asWritten("export function add(a, b) { return a + b; }"), (more) => ({
    "package.json": npmPackage({ type: "module", main: "index.js", dependencies: versions(more) }),
  })),
  ts: library("src/index.ts", asWritten("export const add = (a: number, b: number) => a + b;"), (more) => ({
    "package.json": npmPackage({ main: "dist/index.js", types: "dist/index.d.ts", dependencies: versions(more) }),
    "tsconfig.json": '{ "compilerOptions": { "declaration": true, "outDir": "dist", "rootDir": "src" } }',
  })),
  python: library("tally/__init__.py", asWritten("def add(a, b):\n    return a + b\n"), (more) => ({
    "pyproject.toml": pyproject("tally", more),
  })),
  go: library(
    "tally.go",
    (_, body) => `package tally\n${body || "func Add(a, b int) int { return a + b }"}\n`,
    (more) => ({ "go.mod": goMod("tally", more) }),
  ),
  rust: library("src/lib.rs", asWritten("pub fn add(a: u8, b: u8) -> u8 { a + b }"), (more) => ({
    "Cargo.toml": cargo("tally", more),
  })),
  java: library(
    "src/main/java/tally/Tally.java",
    (_, body) => `package tally;\n${body || "public class Tally { public int add(int a) { return a; } }"}\n`,
    (more) => ({ "pom.xml": pom("tally", more) }),
  ),
  kotlin: library(
    "src/main/kotlin/tally/Tally.kt",
    (_, body) => `package tally\n${body || "fun add(a: Int, b: Int) = a + b"}\n`,
    (more) => ({ "build.gradle.kts": gradle('kotlin("jvm"); `maven-publish`', more) }),
  ),
  csharp: library(
    "src/Tally/Counter.cs",
    asWritten("public class Counter { public int Add(int a) => a; }"),
    (more) => ({
      "src/Tally/Tally.csproj": csproj("Microsoft.NET.Sdk", more, "<PackageId>Tally</PackageId>"),
    }),
  ),
  ruby: library("lib/tally.rb", asWritten("module Tally\ndef self.add(a, b)\na + b\nend\nend\n"), (more) => ({
    "tally.gemspec": gemspec(each(more, (gem) => `s.add_dependency "${gem}"`)),
  })),
  php: library(
    "src/Tally.php",
    (_, body) =>
      `<?php\nnamespace Tally;\n${body || "class Tally { public function add($a, $b) { return $a + $b; } }"}\n`,
    (more) => ({ "composer.json": composer("acme/tally", "library", { "Tally\\": "src/" }, more) }),
  ),
  swift: library("Sources/Tally/Tally.swift", asWritten("public func add(_ a: Int) -> Int { a }"), () => ({
    "Package.swift": swiftPackage(),
  })),
  c: library("src/tally.c", asWritten("int tally_add(int a, int b) { return a + b; }"), () => ({
    "CMakeLists.txt": cmake("src/tally.c"),
    "include/tally.h": "int tally_add(int a, int b);\n",
  })),
  cpp: library("src/tally.cpp", asWritten("namespace tally { int add(int a, int b) { return a + b; } }"), () => ({
    "CMakeLists.txt": cmake("src/tally.cpp"),
    "include/tally.hpp": "namespace tally { int add(int a, int b); }\n",
  })),
};
