import { expect, test } from "vitest";
import { go, python, ruby, rust } from "../support-cli.mjs";
import {
  aspnet,
  axum,
  csproj,
  django,
  express,
  fastapi,
  gin,
  gradle,
  laravel,
  lib,
  pom,
  rails,
  spring,
} from "../support-service.mjs";
import {
  C_MAIN,
  crate,
  fenced,
  GO_MAIN,
  NODE_MAIN,
  npm,
  PYTHON_MAIN,
  RUST_MAIN,
  surfaceKinds,
  under,
} from "./support.mjs";

const reactApp = {
  "package.json": npm("web", { private: true, dependencies: { react: "18", "react-dom": "18" } }),
  "index.html": '<div id="root"></div><script type="module" src="/src/main.jsx"></script>',
  "src/main.jsx":
    'import { createRoot } from "react-dom/client";\ncreateRoot(document.getElementById("root")).render(<p>Hi</p>);',
};
const electronApp = {
  "package.json": npm("notes", { main: "src/main.js", devDependencies: { electron: "30" } }),
  "src/main.js":
    'const { app, BrowserWindow } = require("electron");\napp.whenReady().then(() => new BrowserWindow().loadFile("index.html"));',
};
const WORKSPACE = { "package.json": npm("root", { private: true, workspaces: ["apps/*", "packages/*"] }) };
const JAVA_MAIN =
  'package acme;\npublic class Main { public static void main(String[] args) { if (args[0].equals("--fast")) run(); } }';
const CSHARP_MAIN = 'class Program { static void Main(string[] args) { if (args[0] == "--fast") Run(); } }';
const EXE = "<OutputType>Exe</OutputType>";
const cmakeWith = (lines) => ({ "CMakeLists.txt": `${lib.c().files["CMakeLists.txt"]}${lines}\n` });

/** Each row: the repository, all its surfaces in the order of the alphabet, and its files. */
const rows = [
  [
    "a gem's command, and a part of it that the docs require",
    "cli library",
    ruby(""),
    { "lib/tool.rb": "module Tool; end" },
    fenced("ruby", 'require "tool/tasks"'),
  ],
  [
    "a gem's command, whose docs require another gem",
    "cli",
    ruby(""),
    { "lib/tool.rb": "module Tool; end" },
    fenced("ruby", 'require "toolbox/tasks"'),
  ],
  [
    "a server and its published client",
    "library service",
    WORKSPACE,
    under("apps/api", express()),
    under("packages/client", lib.ts()),
  ],
  [
    "a server, its web app and a private shared package",
    "service",
    WORKSPACE,
    under("apps/api", express()),
    under("apps/web", reactApp),
    {
      "packages/ui/package.json": npm("@shop/ui", { private: true, main: "index.js" }),
      "packages/ui/index.js": "export const gap = 4;",
    },
  ],
  [
    "pnpm packages with a playground",
    "library",
    {
      "package.json": npm("root", { private: true }),
      "pnpm-workspace.yaml": "packages:\n  - packages/*\n  - playground\n",
    },
    under("packages/core", lib.ts()),
    under("playground", reactApp),
  ],
  [
    "a library whose Next.js site is in apps/www",
    "library",
    WORKSPACE,
    under("packages/core", lib.ts()),
    {
      "apps/www/package.json": npm("www", { private: true, dependencies: { next: "14", nextra: "2", react: "18" } }),
      "apps/www/app/page.tsx": "export default function Page() { return <h1>Tally</h1>; }",
      "apps/www/app/api/search/route.ts": "export async function GET() { return Response.json([]); }",
    },
  ],
  [
    "a Node web framework",
    "library",
    lib.js(
      'import http from "node:http";\nexport class App {\nget(path, handler) { this.routes.push([path, handler]); }\nlisten(port) { return http.createServer(this.handle).listen(port); }\n}',
    ),
  ],
  [
    "Express middleware that mounts a dashboard",
    "library",
    lib.js(
      'import express from "express";\nexport function dashboard() {\nconst router = express.Router();\nrouter.get("/api/queues", (req, res) => res.json([]));\nreturn router;\n}',
      "express",
    ),
    {
      "package.json": npm("tally", { exports: "./index.js", files: ["index.js"], peerDependencies: { express: "4" } }),
    },
  ],
  [
    "a project generator with a server template",
    "cli",
    { "package.json": npm("create-shop", { bin: "index.js" }), "index.js": NODE_MAIN },
    under("template-express", express()),
  ],
  [
    "a command with a callback port for signing in",
    "cli",
    {
      "package.json": npm("tool", { bin: "cli.js", dependencies: { express: "4" } }),
      "cli.js": `${NODE_MAIN}\nrequire("./login");`,
      "login.js":
        'const app = require("express")();\napp.get("/callback", (req, res) => res.send(req.query.code));\napp.listen(8976);',
    },
  ],
  [
    "an Angular application",
    "frontend",
    {
      "package.json": npm("board", {
        private: true,
        dependencies: { "@angular/core": "17", "@angular/platform-browser": "17" },
      }),
      "angular.json": '{ "projects": { "board": { "projectType": "application" } } }',
      "src/index.html": "<app-root></app-root>",
      "src/main.ts":
        'import { bootstrapApplication } from "@angular/platform-browser";\nbootstrapApplication(AppComponent);',
    },
  ],
  [
    "a page with scripts and no manifest",
    "frontend",
    {
      "index.html": '<canvas></canvas><script src="js/game.js"></script>',
      "js/game.js": 'document.querySelector("canvas").addEventListener("click", play);',
    },
  ],
  [
    "a web app with a mock server for development",
    "frontend",
    reactApp,
    { "mock/server.js": express().files["src/server.js"] },
  ],
  [
    "a React Native app",
    "",
    {
      "package.json": npm("walk", {
        private: true,
        main: "index.js",
        dependencies: { react: "18", "react-native": "0.74" },
      }),
      "index.js": 'import { AppRegistry } from "react-native";\nAppRegistry.registerComponent("walk", () => App);',
    },
  ],
  ["an Electron app with a release script", "desktop", electronApp, { "scripts/release.js": NODE_MAIN }],
  [
    "a Tauri app with its web view and an xtask",
    "desktop",
    reactApp,
    {
      "src-tauri/Cargo.toml": crate("notes", '[dependencies]\ntauri = "2"'),
      "src-tauri/tauri.conf.json": '{ "productName": "Notes" }',
      "src-tauri/src/main.rs": "fn main() { tauri::Builder::default().run(tauri::generate_context!()).unwrap(); }",
      "xtask/Cargo.toml": crate("xtask", "publish = false"),
      "xtask/src/main.rs": RUST_MAIN,
    },
  ],

  [
    "a Django site with a management command",
    "service",
    django(),
    {
      "shop/__init__.py": "",
      "shop/management/commands/reindex.py":
        'from django.core.management.base import BaseCommand\nclass Command(BaseCommand):\n    def add_arguments(self, parser):\n        parser.add_argument("--all")\n',
    },
  ],
  [
    "a reusable Django app with a test project",
    "library",
    lib.python(),
    {
      "pyproject.toml": '[project]\nname = "tally"\nclassifiers = ["Framework :: Django"]\ndependencies = ["django"]\n',
      "tally/urls.py":
        'from django.urls import path\nfrom . import views\nurlpatterns = [path("counts/", views.counts)]\n',
    },
    under("testproject", { ...django().files, "pyproject.toml": null }),
  ],
  [
    "a FastAPI server with a Python SDK",
    "library service",
    under("server", fastapi()),
    under("sdk/python", lib.python()),
  ],
  [
    "a Python library with a self-test under __main__",
    "library",
    lib.python('def add(a, b):\n    return a + b\nif __name__ == "__main__":\n    print(add(1, 2))\n'),
  ],
  ["a Python library with argparse in tools", "library", lib.python(), { "tools/generate_tables.py": PYTHON_MAIN }],
  ["a Textual terminal interface", "cli", python("from textual.app import App\nApp().run()")],
  [
    "a Rails app with binstubs and Thor tasks",
    "service",
    rails(),
    {
      "bin/rails": '#!/usr/bin/env ruby\nrequire "rails/commands"\n',
      "bin/setup": '#!/usr/bin/env ruby\nexec "bin/dev" unless ARGV.include?("--skip-server")\n',
      "lib/tasks/users.thor": 'class Users < Thor\ndesc "list", "List"\ndef list; end\nend\n',
    },
  ],
  [
    "a Rails engine with a dummy app",
    "library",
    lib.ruby("module Tally\nclass Engine < ::Rails::Engine\nend\nend\n", "rails"),
    {
      "config/routes.rb": "Tally::Engine.routes.draw do\nresources :counts\nend\n",
      "bin/console": '#!/usr/bin/env ruby\nrequire "irb"\nIRB.start\n',
    },
    under("spec/dummy", rails()),
  ],
  [
    "a Laravel app with Vue assets",
    "service",
    laravel(),
    {
      "package.json": '{ "private": true, "devDependencies": { "vue": "3", "vite": "5" } }',
      "resources/js/app.js": 'import { createApp } from "vue";\ncreateApp({}).mount("#app");',
    },
  ],
  [
    "a Laravel package that brings routes",
    "library",
    lib.php(),
    {
      "composer.json": JSON.stringify({
        name: "acme/tally",
        description: "Counts visits",
        require: { "illuminate/support": "^11" },
        autoload: { "psr-4": { "Tally\\": "src/" } },
      }),
      "routes/web.php": laravel().files["routes/api.php"],
    },
  ],

  [
    "a Go library with a generator that builds ignore",
    "library",
    lib.go(),
    { "gen.go": `//go:build ignore\n\n${GO_MAIN}` },
  ],
  ["a Go library with an internal tool", "library", lib.go(), { "internal/cmd/gentables/main.go": GO_MAIN }],
  [
    "a Go library with a command of its own name",
    "cli library",
    lib.go(),
    { "cmd/tally/main.go": GO_MAIN },
    fenced("go", 'import "github.com/acme/tally"'),
  ],
  [
    "a Go command with pkg and a profiling port",
    "cli",
    go('import _ "net/http/pprof"\ngo http.ListenAndServe("localhost:6060", nil)'),
    { "pkg/sorter/sorter.go": "package sorter\nfunc Sort() {}\n" },
  ],
  ["a Go server without options, and its hack folder", "service", gin(), { "hack/seed/main.go": GO_MAIN }],
  [
    "a Go server with options",
    "cli service",
    go('http.HandleFunc("GET /api/orders", list)\nhttp.ListenAndServe(*name, nil)'),
  ],
  [
    "a Cargo workspace with fuzz targets and a code generator",
    "library",
    {
      "Cargo.toml": '[workspace]\nmembers = ["tally", "fuzz", "codegen"]\n',
      "fuzz/Cargo.toml": crate(
        "tally-fuzz",
        'publish = false\n[[bin]]\nname = "parse"\npath = "fuzz_targets/parse.rs"',
      ),
      "fuzz/fuzz_targets/parse.rs": "#![no_main]\n",
      "codegen/Cargo.toml": crate("tally-codegen", "publish = false"),
      "codegen/src/main.rs": RUST_MAIN,
    },
    under("tally", lib.rust()),
  ],
  [
    "a Rust command split into main.rs and lib.rs",
    "cli",
    rust("tool::run();"),
    { "src/lib.rs": "pub fn run() {}\n" },
    fenced("sh", "cargo install tool"),
  ],
  [
    "a Rust server with a SeaORM migration crate",
    "service",
    axum(),
    {
      "migration/Cargo.toml": crate("migration", "publish = false"),
      "migration/src/lib.rs": "pub struct Migrator;",
      "migration/src/main.rs":
        "use sea_orm_migration::prelude::*;\n#[async_std::main]\nasync fn main() { cli::run_cli(migration::Migrator).await; }",
    },
  ],

  [
    "Maven modules of one Spring application",
    "service",
    {
      "pom.xml": pom(
        "parent",
        [],
        "<packaging>pom</packaging><modules><module>common</module><module>web</module></modules>",
      ),
    },
    under("common", lib.java()),
    under("web", spring("", "com.acme:tally")),
  ],
  [
    "a Maven library with a JMH module",
    "library",
    {
      "pom.xml": pom(
        "parent",
        [],
        "<packaging>pom</packaging><modules><module>core</module><module>tally-jmh</module></modules>",
      ),
      "tally-jmh/pom.xml": pom(
        "tally-jmh",
        ["org.openjdk.jmh:jmh-core"],
        "<properties><exec.mainClass>acme.Main</exec.mainClass></properties>",
      ),
      "tally-jmh/src/main/java/acme/Main.java": JAVA_MAIN,
    },
    under("core", lib.java()),
  ],
  [
    "a Spring Boot starter with an endpoint",
    "library",
    lib.java(
      'import org.springframework.web.bind.annotation.*;\n@RestController public class Tally { @GetMapping("/v3/api-docs") String docs() { return ""; } }',
    ),
    {
      "pom.xml": pom(
        "tally",
        ["org.springframework.boot:spring-boot-autoconfigure"],
        "<distributionManagement><repository><id>ossrh</id></repository></distributionManagement>",
      ),
    },
  ],
  [
    "Gradle modules: a published core and a command",
    "cli library",
    {
      "settings.gradle.kts": 'include(":core", ":cli")',
      "cli/build.gradle.kts": `${gradle("application", [])}application { mainClass.set("acme.Main") }`,
      "cli/src/main/java/acme/Main.java": JAVA_MAIN,
    },
    under("core", lib.kotlin()),
  ],
  [
    "an Android app with a feature module",
    "",
    {
      "settings.gradle.kts": 'include(":app", ":data")',
      "app/build.gradle.kts": gradle('id("com.android.application")', []),
      "app/src/main/java/walk/MainActivity.kt": "package walk\nclass MainActivity : ComponentActivity()",
      "data/build.gradle.kts": gradle('id("com.android.library")', []),
      "data/src/main/java/walk/Steps.kt": "package walk\nclass Steps",
    },
  ],
  [
    "a layered ASP.NET solution",
    "service",
    aspnet(),
    { "Shop.Domain/Shop.Domain.csproj": csproj("Microsoft.NET.Sdk"), "Shop.Domain/Order.cs": "public class Order {}" },
  ],
  [
    "a NuGet library with a Nuke build and a sandbox",
    "library",
    lib.csharp(),
    {
      "build/_build.csproj": csproj("Microsoft.NET.Sdk", ["Nuke.Common"], EXE),
      "build/Build.cs": CSHARP_MAIN,
      "src/Tally.Sandbox/Tally.Sandbox.csproj": csproj("Microsoft.NET.Sdk", [], `${EXE}<IsPackable>false</IsPackable>`),
      "src/Tally.Sandbox/Program.cs": CSHARP_MAIN,
    },
  ],
  [
    "a WPF app with its updater",
    "desktop",
    {
      "Notes/Notes.csproj": csproj("Microsoft.NET.Sdk", [], "<OutputType>WinExe</OutputType><UseWPF>true</UseWPF>"),
      "Notes/App.xaml.cs": "using System.Windows;\npublic partial class App : Application {}",
      "Notes.Updater/Notes.Updater.csproj": csproj("Microsoft.NET.Sdk", [], EXE),
      "Notes.Updater/Program.cs": CSHARP_MAIN,
    },
  ],
  [
    "a Blazor WebAssembly app",
    "frontend",
    {
      "Board.csproj": csproj("Microsoft.NET.Sdk.BlazorWebAssembly", ["Microsoft.AspNetCore.Components.WebAssembly"]),
      "wwwroot/index.html": '<div id="app"></div><script src="_framework/blazor.webassembly.js"></script>',
      "Program.cs": "var builder = WebAssemblyHostBuilder.CreateDefault(args);\nawait builder.Build().RunAsync();",
    },
  ],

  [
    "a CMake library with an installed tool",
    "cli library",
    lib.c(),
    cmakeWith("add_subdirectory(tools)"),
    {
      "tools/CMakeLists.txt": "add_executable(tallyfmt fmt.c)\ninstall(TARGETS tallyfmt RUNTIME DESTINATION bin)\n",
      "tools/fmt.c": C_MAIN,
    },
  ],
  [
    "a CMake library with a table generator that is not installed",
    "library",
    lib.c(),
    cmakeWith("add_executable(mktables src/mktables.c)\nadd_custom_command(OUTPUT tables.h COMMAND mktables)"),
    { "src/mktables.c": C_MAIN },
  ],
  [
    "a CMake program with a private static library",
    "cli",
    {
      "CMakeLists.txt":
        "project(tool C)\nadd_library(core STATIC src/core.c)\nadd_executable(tool src/main.c)\ntarget_link_libraries(tool core)\ninstall(TARGETS tool)\n",
      "include/core.h": "int run(void);\n",
      "src/core.c": "int run(void) { return 0; }\n",
      "src/main.c": C_MAIN,
    },
  ],
  [
    "a header-only C++ library",
    "library",
    {
      "CMakeLists.txt":
        "project(tally CXX)\nadd_library(tally INTERFACE)\ninstall(DIRECTORY include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})\n",
      "include/tally/tally.hpp": "template <class T> T add(T a, T b) { return a + b; }\n",
    },
  ],
  [
    "an Objective-C framework with a helper app",
    "",
    {
      "Glow.podspec": 'Pod::Spec.new do |s|\n  s.name = "Glow"\nend\n',
      "Glow/Updater.m": "@implementation Updater\n@end\n",
      "Glow/Progress/Info.plist": "<plist><dict><key>LSUIElement</key><true/></dict></plist>",
    },
  ],
  [
    "a JUCE app",
    "desktop",
    {
      "CMakeLists.txt": "project(synth)\n",
      "Source/Main.cpp": "class Synth : public juce::JUCEApplication { void initialise() {} };\n",
    },
  ],
  [
    "a WPF app that starts in a way of its own",
    "desktop",
    {
      "Shop.csproj":
        '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><OutputType>WinExe</OutputType></PropertyGroup></Project>',
      "Program.cs": "using System.Windows;\nclass Program { static void Main() { Shell.Start(); } }",
    },
  ],
  [
    "a Swift package with a macOS demo app",
    "library",
    lib.swift(),
    {
      "TallyDemo/TallyDemo.xcodeproj/project.pbxproj":
        'SDKROOT = macosx;\nproductType = "com.apple.product-type.application";',
      "TallyDemo/App.swift": "import AppKit\n@main class AppDelegate: NSObject, NSApplicationDelegate {}",
    },
  ],
];

test.each(rows)("%s has the surfaces [%s]", async (_name, expected, ...parts) => {
  expect(await surfaceKinds(parts)).toBe(expected);
});
