import { expect, test } from "vitest";
import { constantOf, heldBy, nameOf, originOf } from "../detectors/kit/index.ts";
import { openProject } from "../src/open-project.ts";
import { makeRepository } from "./support/repository.mjs";

/** What is known of the first argument of each `probe(…)` in the first file. */
async function probe(files, ask) {
  const { project } = await openProject(makeRepository(files), { cache: false });
  const calls = project.code(Object.keys(files)[0]).all("call");
  return calls.filter((call) => nameOf(call) === "probe").map((call) => ask(project, call.args[0]));
}

const origins = {
  "an imported framework, a global and a parameter": [
    {
      "a.js": `import express from "express"; import { readFile as read } from "node:fs";
        const app = express(); probe(app.get); probe(read); probe(console.log);
        function handle(app) { probe(app.get); }`,
    },
    ["express().get", "fs.readFile", "console.log", "?app.get"],
  ],
  "re-exports, aliases, factories and fields in TypeScript": [
    {
      "src/a.ts": `import { server, make } from "@/lib"; import type { Router } from "koa";
        probe(server.get); probe(make().post);
        class A { constructor(private router: Router) {} run() { probe(this.router.get); } }`,
      "src/lib/index.ts": `export * from "./server.js";`,
      "src/lib/server.ts": `import { Hono } from "hono"; export const server = new Hono(); export function make() { return server; }`,
    },
    ["hono.Hono().get", "hono.Hono().post", "koa.Router().get"],
  ],
  "CommonJS and late assignment": [
    {
      "a.js": `const router = require("./router"); const { log } = require("./log"); let late;
        function start() { late = require("fastify")(); }
        probe(router.get); probe(log.info); probe(late.get);`,
      "router.js": `module.exports = require("express").Router();`,
      "log.js": `const log = require("pino")(); module.exports = { log };`,
    },
    ["express.Router().get", "pino().info", "fastify().get"],
  ],
  "Python packages, attributes and bases": [
    {
      "src/p/a.py": `import os.path\nimport click as c\nfrom . import web\nfrom p.web import app
probe(os.path.join)\nprobe(c.echo)\nprobe(web.app.route)\nprobe(app.route)
class G(c.Group):\n  def __init__(self):\n    self.web = app\n  def run(self):\n    probe(self.web.run)\n    probe(self.add_command)`,
      "src/p/__init__.py": "",
      "src/p/web.py": "from flask import Flask\napp = Flask(__name__)",
    },
    [
      "os.path.join",
      "click.echo",
      ...["route", "route", "run"].map((name) => `flask.Flask().${name}`),
      "click.Group().add_command",
    ],
  ],
  "Go packages, fields and results": [
    {
      "a.go": `package a\nimport ("github.com/gin-gonic/gin"; "x.y/m/web")
func f(r *gin.Engine, s *web.Server) { probe(r.GET); probe(s.Mux.Handle); m, err := web.New(); probe(m.Handle); probe(log.Info) }`,
      "b.go": `package a\nimport "log/slog"\nvar log = slog.Default()`,
      "go.mod": "module x.y/m",
      "web/w.go": `package web\nimport "net/http"\ntype Server struct { Mux *http.ServeMux }\nfunc New() (*http.ServeMux, error) { return nil, nil }`,
    },
    [
      "github.com/gin-gonic/gin.Engine().GET",
      "net/http.ServeMux().Handle",
      "net/http.ServeMux().Handle",
      "log/slog.Default().Info",
    ],
  ],
  "Rust modules and impls": [
    {
      "src/main.rs": `mod net; use std::process; use crate::net::Api;
        fn main() { probe(process::exit); probe(std::env::var); probe(net::client().get); let api = Api::new(); probe(api.http.get); }`,
      "src/net.rs": `use reqwest::Client; pub struct Api { pub http: Client } impl Api { pub fn new() -> Self { todo!() } }
        pub fn client() -> Client { Client::new() }`,
    },
    ["std.process.exit", "std.env.var", "reqwest.Client().get", "reqwest.Client().get"],
  ],
  "Java imports and fields": [
    {
      "a/A.java": `package a; import org.slf4j.Logger; import b.Log;
        class A { Logger log; void f() { probe(log.info); probe(Log.write); probe(System.out); } }`,
      "b/Log.java": "package b;\npublic class Log { static void write() {} }",
    },
    ["org.slf4j.Logger().info", "#write", "System.out"],
  ],
  "a Swift type from another file": [
    {
      "a.swift": "func f() { probe(Store.shared.defaults.set) }",
      "b.swift": "class Store { static let shared = Store()\n let defaults = UserDefaults.standard }",
    },
    ["UserDefaults.standard.set"],
  ],
  "names that refer to each other": [{ "a.js": "const a = b, b = a; probe(a.get);" }, ["?a.get"]],
};

test.each(Object.entries(origins))("origins: %s", async (_, [files, expected]) => {
  expect(await probe(files, originOf)).toEqual(expected);
});

test("constants are followed across files, but a variable that changes is not one", async () => {
  const files = {
    "a.ts": `import { names } from "./b"; let mode = "a"; mode = "b";
      probe(\`--\${names.json}\`); probe(names.json + "l"); probe(mode); (path = "x") => probe(path);`,
    "b.ts": `export const names = { json: "json" } as const;`,
  };
  expect(await probe(files, constantOf)).toEqual(["--json", "jsonl", undefined, undefined]);
});

test("a name gives the list that it holds", async () => {
  const files = { "a.py": "from b import NAMES\nprobe(NAMES)", "b.py": "NAMES = ['a']" };
  expect(await probe(files, (project, node) => heldBy(project, node).kind)).toEqual(["array"]);
});
