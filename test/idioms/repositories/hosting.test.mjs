import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scan } from "../../../dist/index.js";
import { makeRepository } from "../../support/repository.mjs";
import { cargo, gradle } from "../support-service.mjs";

/** The surfaces of a repository that is named `shop`. */
async function surfacesOf(parts) {
  const root = join(makeRepository({}), "shop");
  cpSync(makeRepository(Object.assign({}, ...parts)), root, { recursive: true });
  return (await scan(root, { only: ["portability"], cache: false })).surfaces;
}

const says = (...lines) => ({ "README.md": `# Shop\n\n${lines.join("\n\n")}\n` });
const TOOL = "A command-line tool that shares notes.";
const ON_A_PORT = "Open http://localhost:9000 to see them.";
const PROXIED = "It works behind a reverse proxy.";
const WEB_UI = "Notes are edited in the web UI.";
const IMAGE = { Dockerfile: 'FROM alpine\nCOPY . .\nEXPOSE 9000\nCMD ["shop"]\n' };
const CHART = { "charts/shop/Chart.yaml": "name: shop\n" };
const GO_MODULE = { "go.mod": "module github.com/acme/shop\n\ngo 1.22\n" };
const goFile = (name, start, body) => `package ${name}\nimport "net/http"\nfunc ${start}() {\n${body}\n}\n`;
const goProgram = (body) => ({
  ...GO_MODULE,
  "main.go": 'package main\nimport "github.com/acme/shop/notes"\nfunc main() { notes.Run() }\n',
  "notes/notes.go": goFile("notes", "Run", body),
});
const handling = (prefix) =>
  ["notes", "tags", "users", "books", "links"].map((noun) => `http.HandleFunc("${prefix}/${noun}", list)`).join("\n");
const LISTEN = 'http.ListenAndServe(":9000", nil)';
const SOCKET = 'l, _ := net.Listen("tcp", ":9000")\nl.Accept()';
const METRICS = `http.Handle("/metrics", exporter)\n${LISTEN}`;
const besideCommand = (name) => ({
  ...goProgram("println()"),
  [`cmd/${name}/main.go`]: goFile("main", "main", `${handling("")}\n${LISTEN}`),
});
const rustProgram = (body) => ({ "Cargo.toml": cargo("shop"), "src/main.rs": `fn main() { ${body} }` });
const STATIC_SITE = {
  "package.json": '{ "name": "shop", "private": true, "dependencies": { "vue": "3" } }',
  "index.html": '<div id="app"></div>',
  "src/main.js": 'import { createApp } from "vue";\ncreateApp({}).mount("#app");',
};

test.each([
  ["a tool with an image and a local address", "notes/notes.go", says(TOOL, ON_A_PORT), IMAGE, goProgram(LISTEN)],
  ["a tool with a local address alone", undefined, says(TOOL, ON_A_PORT), goProgram(LISTEN)],
  ["three signs and a socket", "notes/notes.go", says(TOOL, ON_A_PORT, PROXIED), CHART, goProgram(SOCKET)],
  ["three signs and nothing that listens", undefined, says(TOOL, ON_A_PORT, PROXIED), CHART, goProgram("println()")],
  [
    "a tool with a web mode and an API",
    "notes/notes.go",
    says(TOOL, WEB_UI),
    goProgram(`${handling("/api")}\n${LISTEN}`),
  ],
  ["a tool with a web mode and pages", undefined, says(TOOL, WEB_UI), goProgram(`${handling("")}\n${LISTEN}`)],
  ["a tool whose API no sign supports", undefined, says(TOOL), goProgram(`${handling("/api")}\n${LISTEN}`)],
  [
    "routes that a host server mounts",
    "notes/notes.go",
    says(TOOL, ON_A_PORT, PROXIED),
    CHART,
    goProgram(handling("")),
  ],
  ["an unknown framework", "src/main.rs", says(TOOL, ON_A_PORT), IMAGE, rustProgram("rare::App::new().listen(port);")],
  ["a call that takes no address", undefined, says(TOOL, ON_A_PORT), IMAGE, rustProgram("keys.listen(handler);")],
  [
    "a dependency that does the listening",
    "Dockerfile",
    says(TOOL, ON_A_PORT, WEB_UI),
    IMAGE,
    rustProgram("hub::go();"),
  ],
  ["an image of static pages", undefined, says("It keeps your notes.", ON_A_PORT, PROXIED), IMAGE, STATIC_SITE],
  ["a deployed worker's metrics", undefined, says(TOOL, ON_A_PORT), IMAGE, CHART, goProgram(METRICS)],
  ["a preview server", undefined, says("A fast static site generator.", ON_A_PORT), IMAGE, goProgram(LISTEN)],
  [
    "a framework that shows its users' servers",
    undefined,
    says("A framework for notes.", "Start the server.", ON_A_PORT, PROXIED),
    goProgram(LISTEN),
  ],
  ["a server that is someone else's", undefined, says("A tool that deploys to your server."), goProgram(SOCKET)],
  ["a client and server", "notes/notes.go", says("A client/server system for notes."), goProgram(SOCKET)],
  ["an SDK in the next sentence", "notes/notes.go", says("A small note server. Install the SDK."), goProgram(LISTEN)],
  ["a side program", undefined, says("It counts your notes."), besideCommand("badges")],
  ["the product's second program", "cmd/shop-hub/main.go", says("It counts your notes."), besideCommand("shop-hub")],
])("service: %s", async (_name, cited, ...parts) => {
  const service = (await surfacesOf(parts)).find(({ kind }) => kind === "service");
  expect(service?.evidence[0].path).toBe(cited);
});

const running = (command) => says("It keeps your notes.", `\`\`\`sh\n${command}\n\`\`\``);
const UNKNOWN_BUILD = {
  "BUILD.bazel": 'go_binary(name = "shop")\n',
  "app/main.go":
    'package main\nimport "flag"\nfunc main() {\nflag.String("out", "", "where to write")\nflag.Parse()\n}\n',
};
const JAR = {
  "settings.gradle.kts": 'include("core")\n',
  "core/build.gradle.kts": `${gradle('kotlin("jvm"); `maven-publish`', [])}\ntasks.jar { manifest { attributes["Main-Class"] = "shop.Main" } }`,
  "core/src/main/java/shop/Main.java":
    "package shop;\npublic class Main { public static void main(String[] args) { Options.read(args); } }",
};

test.each([
  ["an unknown build, run with options", "shop", running("shop --out notes.txt"), UNKNOWN_BUILD],
  ["an unknown build that nothing runs", undefined, running("bazel test //..."), UNKNOWN_BUILD],
  ["a jar from a module with a plain name", "shop", running("java -jar shop-1.0-all.jar [--check] FILE"), JAR],
  ["a jar that nothing runs", undefined, running("gradle build"), JAR],
  ["parsing out of sight, shown with options", "shop", running("shop -list hosts.txt"), goProgram("println()")],
  ["a program shown without options", undefined, running("shop"), goProgram("println()")],
])("cli: %s", async (_name, expected, ...parts) => {
  expect((await surfacesOf(parts)).find(({ kind }) => kind === "cli")?.name).toBe(expected);
});
