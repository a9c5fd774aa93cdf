import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { scan } from "../../../dist/index.js";
import { makeRepository } from "../../support/repository.mjs";
import { cargo, lib, npmPackage, pom } from "../support-service.mjs";

const says = (text) => ({ "README.md": `# Shop\n\n${text}\n` });
const numbered = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");
const DOCKERFILE = { Dockerfile: 'FROM alpine\nCOPY . .\nEXPOSE 9000\nCMD ["shop"]\n' };
const unit = (service = "") => ({
  "packaging/shop.service": `[Unit]\nAfter=network.target\n[Service]\n${service}\nExecStart=/usr/bin/shop\n[Install]\nWantedBy=multi-user.target\n`,
});
const goProgram = (module, body, path = "relay/relay.go") => ({
  "go.mod": "module github.com/acme/shop\n\ngo 1.22\n",
  "main.go": 'package main\nimport "github.com/acme/shop/relay"\nfunc main() { relay.Run() }\n',
  [path]: `package relay\nimport "${module}"\nfunc Run() {\n${body}\n}\n`,
});
const goRelay = goProgram("net", 'l, _ := net.Listen("tcp", ":9000")\nfor { c, _ := l.Accept()\ngo serve(c) }');
const goMetrics = goProgram("net/http", 'http.Handle("/metrics", exporter)\nhttp.ListenAndServe(":9000", nil)');
const goDns = goProgram("github.com/miekg/dns", 's := &dns.Server{Addr: ":53"}\ns.ListenAndServe()');
const cProgram = (path) => ({
  "CMakeLists.txt": `project(shop)\nadd_executable(shop src/main.c ${path})\ninstall(TARGETS shop)\n`,
  "src/main.c": "int main(int argc, char **argv) { return serve(3); }\n",
  [path]: "int serve(int fd) { return accept(fd, &peer, &size); }\n",
});
const pythonProgram = (source) => ({
  "pyproject.toml": '[project]\nname = "shop"\nversion = "1"\n[project.scripts]\nshop = "shop.main:main"\n',
  "shop/__init__.py": "",
  "shop/main.py": source,
});
const flaskPlatform = {
  "requirements.txt": "flask\n",
  "shop/views.py": `from flask import Blueprint\nviews = Blueprint("views", __name__)\n${numbered(20, (n) => `@views.route("/page${n}")\ndef page${n}():\n    return ""`)}`,
};
const WSGI = { "wsgi.py": "from shop import create_app\napp = create_app()\n" };
const serverPackage = (fields) => ({
  "package.json": npmPackage({ main: "index.js", license: "MIT", files: ["index.js"], ...fields }),
  "index.js": "module.exports = () => ({});",
  "check/server.js":
    'const app = require("express")();\napp.get("/orders", (req, res) => res.json([]));\napp.listen(3000);',
});
const VAGUE = "It keeps your notes.";
const goHttp = goProgram("net/http", 'http.ListenAndServe(":9000", dispatcher)');
const dockerRun = (rest) => says(`${VAGUE}\n\n    docker run -d \\\n      ${rest}`);
const compose = (image) => ({ "compose.yml": `services:\n  main:\n    image: ${image}\n    ports:\n      - 80:80\n` });
const springRoutes = (source) => ({
  "pom.xml": pom("shop", ["org.springframework.boot:spring-boot-starter-web"]),
  "src/main/java/shop/Notes.java": `package shop;\nimport org.springframework.web.bind.annotation.*;
@RestController class Notes {\n${source}\n}`,
});
const THREE_MAPPINGS = numbered(3, (n) => `@GetMapping("/notes${n}") Note note${n}() { return null; }`);
const SPRING_MAIN = {
  "src/main/java/shop/Main.java":
    "package shop;\n@SpringBootApplication\npublic class Main { public static void main(String[] args) { SpringApplication.run(Main.class, args); } }",
};
const ADMIN_PORT = {
  "relay/admin.go":
    'package relay\nimport "net/http"\nfunc admin() { http.HandleFunc("/stats", stats)\nhttp.ListenAndServe(":81", nil) }\n',
};
const PARSER = { "relay/parser.go": "package relay\nfunc parse(line []byte) {}\n" };
const TOOL = "A command-line tool that sends files.";

async function serviceOf(parts) {
  const report = await scan(makeRepository(Object.assign({}, ...parts)), { only: ["automation"], cache: false });
  if (!report.surfaces.some(({ kind }) => kind === "service")) return "no service";
  const rungs = report.ladders.flatMap(({ surfaces }) => surfaces).flatMap((climb) => climb.rungs);
  const { reason } = rungs.find(({ id }) => id === "automation.service.1");
  return reason.includes("(a wire protocol)") ? "a wire protocol" : "HTTP";
}

test.each([
  [
    "a standalone server, said late",
    "HTTP",
    says(`${VAGUE}${" More praise.".repeat(50)} Run it as a standalone server.`),
    goHttp,
  ],
  [
    "a server started on a local port",
    "HTTP",
    says(`${VAGUE}${" More praise.".repeat(50)} Start the server and open localhost:9000.`),
    goHttp,
  ],
  ["a program that says nothing of serving", "no service", says(VAGUE), goHttp],
  ["a search engine", "HTTP", says("A typo-tolerant search engine."), goHttp],
  ["a server made with a named framework", "HTTP", says("A Gin framework based note server."), goHttp],
  [
    "a Spring application called a toolkit",
    "HTTP",
    says("A toolkit for notes."),
    springRoutes(THREE_MAPPINGS),
    SPRING_MAIN,
  ],
  ["a Spring toolkit that starts nothing", "no service", says("A toolkit for notes."), springRoutes(THREE_MAPPINGS)],
  [
    "a server with a parser and an admin port",
    "a wire protocol",
    says("A small chat server."),
    goRelay,
    ADMIN_PORT,
    PARSER,
  ],
  [
    "a protocol between a cluster's nodes",
    "HTTP",
    says("A small chat server."),
    goProgram("net", 'l, _ := net.Listen("tcp", ":9000")\nl.Accept()', "cluster/peers.go"),
    ADMIN_PORT,
    { "cluster/parser.go": "package cluster\nfunc parse(line []byte) {}\n" },
  ],
  ["a server that accepts but parses nothing", "HTTP", says("A small chat server."), goRelay, ADMIN_PORT],
  ["a tool with a systemd unit", "a wire protocol", says(TOOL), goRelay, unit()],
  ["a tool whose unit runs once", "no service", says(TOOL), goRelay, unit("Type=oneshot")],
  ["a tool that only accepts a peer", "no service", says(TOOL), goRelay],
  ["a tool with a self-hosted relay", "a wire protocol", says(`${TOOL}\n\n## Self-host`), goRelay, DOCKERFILE],
  ["a tool whose image opens a port", "no service", says(TOOL), goRelay, DOCKERFILE],
  ["an agent with a unit and a metrics port", "no service", says("It keeps disks tidy."), goMetrics, unit()],
  ["a DNS library's server", "a wire protocol", says("A fast DNS proxy for home networks."), goDns],
  ["a DNS lookup tool", "no service", says("A command-line DNS client."), goDns],
  ["a command that is a file server", "HTTP", says("A command-line static HTTP server."), cProgram("src/net.c")],
  ["a server with plugins", "a wire protocol", says("A chat server with plugin support."), goRelay],
  ["a plugin for a server", "no service", says("A chat server plugin for teams."), goRelay],
  ["a self-hosted library", "a wire protocol", says("A self-hosted comics library manager."), goRelay],
  ["a PHP application", "HTTP", says("It keeps your notes."), { "index.php": "<?php\nrequire 'inc/init.php';" }],
  [
    "a PHP library's index",
    "no service",
    says("A library for notes."),
    { "index.php": "<?php\nrequire 'src/Notes.php';" },
  ],
  [
    "a servlet application",
    "HTTP",
    says("It keeps your notes."),
    {
      "pom.xml": pom("shop"),
      "src/main/webapp/WEB-INF/web.xml": "<web-app/>",
      "src/main/java/shop/Notes.java": "package shop;\npublic class Notes extends HttpServlet {}",
    },
  ],
  ["a cache server", "a wire protocol", says("An in-memory cache server."), cProgram("src/net.c")],
  ["a server that parses HTTP itself", "HTTP", says("A small media server."), cProgram("src/http/server.c")],
  [
    "a utility with a daemon mode and an RPC interface",
    "HTTP",
    says("It downloads files.\n\n* JSON-RPC interface\n* Run as a daemon"),
    cProgram("src/http_server.c"),
  ],
  [
    "a utility with only a daemon mode",
    "no service",
    says("It downloads files.\n\n* Run as a daemon"),
    cProgram("src/net.c"),
  ],
  [
    "a manager with a built-in balancer",
    "no service",
    says("A process manager with a built-in load balancer."),
    goRelay,
  ],
  ["a load balancer", "a wire protocol", says("A small TCP load balancer."), goRelay],
  [
    "an asyncio protocol",
    "a wire protocol",
    says("A chat server for small teams."),
    pythonProgram("async def main():\n    await loop.create_server(Chat, port=9000)\n"),
  ],
  [
    "a socket of the local machine",
    "no service",
    says("A daemon that remaps keys."),
    pythonProgram("def main():\n    listener = socket(AF_UNIX)\n    listener.accept()\n"),
  ],
  [
    "a UDP server",
    "a wire protocol",
    says("An NTP server for small networks."),
    {
      "Cargo.toml": cargo("shop"),
      "src/main.rs":
        'fn main() { let socket = UdpSocket::bind("0.0.0.0:123").unwrap(); socket.recv_from(&mut packet); }',
    },
  ],
  [
    "a deployed application called a framework",
    "HTTP",
    says("A quiz framework for schools."),
    flaskPlatform,
    WSGI,
    DOCKERFILE,
  ],
  [
    "a framework with routes of its own",
    "no service",
    says("A quiz framework for schools."),
    flaskPlatform,
    DOCKERFILE,
  ],
  [
    "a package that its README imports",
    "no service",
    says('A faster server makes happy users.\n\n```js\nconst tally = require("tally");\n```'),
    serverPackage(),
  ],
  [
    "a package that its manifest calls a framework",
    "no service",
    says("It is very fast."),
    serverPackage({ description: "A web framework" }),
  ],
  [
    "Armeria's annotations",
    "HTTP",
    says("A server that keeps traces."),
    {
      "pom.xml": pom("shop", ["com.linecorp.armeria:armeria"]),
      "src/main/java/shop/Api.java":
        'package shop;\nimport com.linecorp.armeria.server.annotation.Get;\nclass Api { @Get("/api/v2/traces") Object list() { return null; } }',
    },
  ],
  [
    "a library for servers",
    "no service",
    lib.go("func Serve(l net.Listener) { l.Accept() }").files,
    says("A library for servers."),
    unit(),
  ],
])("%s: %s", async (_name, expected, ...parts) => {
  expect(await serviceOf(parts)).toBe(expected);
});

test.each([
  ["its own image in the README", "HTTP", (name) => dockerRun(`-p 80:80 acme/${name}:latest`)],
  ["its own image without a port", "no service", (name) => dockerRun(`acme/${name}:latest`)],
  ["another image with its folder mounted", "no service", (name) => dockerRun(`-p 80:80 -v /src/${name}:/src redis`)],
  ["its own image in Compose", "HTTP", (name) => ({ ...says(VAGUE), ...compose(`acme/${name}`) })],
  ["a database in Compose", "no service", () => ({ ...says(VAGUE), ...compose("library/postgres") })],
])("%s: %s", async (_name, expected, filesFor) => {
  const root = makeRepository({ ...goHttp, ...says(VAGUE) });
  for (const [path, text] of Object.entries(filesFor(basename(root)))) writeFileSync(join(root, path), text);
  const { surfaces } = await scan(root, { only: ["automation"], cache: false });
  expect(surfaces.some(({ kind }) => kind === "service") ? "HTTP" : "no service").toBe(expected);
});
