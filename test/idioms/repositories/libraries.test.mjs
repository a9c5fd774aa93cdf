import { expect, test } from "vitest";
import { openProject } from "../../../src/open-project.ts";
import { makeRepository } from "../../support/repository.mjs";
import { python, readme, ruby } from "../support-cli.mjs";
import { express, gin } from "../support-service.mjs";
import { C_MAIN, crate, fenced, GO_MAIN, NODE_MAIN, npm, RUST_MAIN, surfaceKinds, under } from "./support.mjs";

const goTool = {
  "go.mod": "module example.com/seal\n",
  "seal.go": "package seal\nfunc Seal() {}\n",
  "cmd/seal/main.go": GO_MAIN,
};
const referenceBadge = readme("[![Go](badge.svg)](https://pkg.go.dev/example.com/seal)");
const nodeTool = (fields) => ({
  "package.json": npm("tool", { bin: "cli.js", ...fields }),
  "cli.js": NODE_MAIN,
  "api.js": "export const run = () => {};",
});
const gem = { ...ruby(""), "lib/tool.rb": "module Tool; end" };
const gradleBuild = (convention) => ({
  "settings.gradle.kts": 'include("core", "app")',
  "buildSrc/src/main/kotlin/acme-library.gradle.kts": 'plugins {\n  id("acme-base")\n}',
  "buildSrc/src/main/kotlin/acme-base.gradle.kts": `plugins {\n  id("${convention}")\n}`,
  "core/build.gradle.kts": 'plugins {\n  id("acme-library")\n}',
  "core/src/main/java/acme/Core.java": "package acme;\npublic class Core {}",
  "app/build.gradle.kts": 'plugins {\n  application\n}\ndependencies {\n  implementation(project(":core"))\n}',
  "app/src/main/java/acme/Main.java":
    "package acme;\nclass Main { public static void main(String[] args) { run(args[0]); } }",
});
const mavenBuild = (metadata) => ({
  "pom.xml": `<project><artifactId>parent</artifactId><packaging>pom</packaging>${metadata}</project>`,
  "core/pom.xml": "<project><artifactId>core</artifactId></project>",
  "core/src/main/java/Core.java": "public class Core {}",
  "web/pom.xml":
    "<project><artifactId>web</artifactId><packaging>war</packaging><dependencies><dependency><groupId></groupId><artifactId>core</artifactId></dependency></dependencies></project>",
  "web/src/main/java/Web.java": "public class Web { Core core = new Core(); }",
});
const cargoWorkspace = (requirement) => ({
  "Cargo.toml": crate("tool", `[dependencies]\nengine = { path = "engine"${requirement} }`),
  "src/main.rs": RUST_MAIN,
  "engine/Cargo.toml": crate("engine", 'description = "An engine"\nlicense = "MIT"'),
  "engine/src/lib.rs": "pub fn run() {}",
});
const npmWorkspace = (fields) => ({
  ...under("apps/api", express()),
  "apps/api/package.json": npm("api", { private: true, dependencies: { express: "5", "@shop/shared": "*" } }),
  "packages/shared/package.json": npm("@shop/shared", { exports: "./index.js", ...fields }),
  "packages/shared/index.js": "export const tax = 1;",
});
const appWith = (folder) => ({
  "package.json": npm("notes", { main: "main.js", devDependencies: { electron: "30" } }),
  "main.js": 'const { app, BrowserWindow } = require("electron");\napp.whenReady().then(() => new BrowserWindow());',
  [`${folder}/package.json`]: npm("@notes/part", { exports: "./index.js", description: "A part" }),
  [`${folder}/index.js`]: "export const part = 1;",
});
const broker = {
  "CMakeLists.txt": [
    "project(broker C)",
    'add_definitions(-DVERSION=\\"1\\")',
    "add_library(broker SHARED lib/client.c)",
    "add_executable(brokerd src/main.c)",
    "install(TARGETS broker brokerd)",
    `install(FILES $\{broker_SOURCE_DIR}/api/broker.h DESTINATION include)`,
  ].join("\n"),
  "api/broker.h": "int publish(void);\n",
  "lib/client.c": "int publish(void) { return 0; }\n",
  "src/main.c": C_MAIN,
  "src/loop.c": "void loop(void) {}\n",
};

/** Each row: the repository, whether it has a library, and its files. */
const rows = [
  ["a tool that calls itself a library", true, goTool, readme("Seal is an encryption tool and Go library.")],
  ["a tool that can be used as one", true, python(""), readme("It can also be used as a Python library.")],
  ["a tool that must not be used as one", false, python(""), readme("It is not meant to be used as a library.")],
  [
    "a Go module that links its reference",
    true,
    goTool,
    referenceBadge,
    { "example_test.go": "package seal_test\nfunc ExampleSeal() {}\n" },
  ],
  ["a Go command with a reference badge and no examples", false, goTool, referenceBadge],
  ["a section on using it as one", true, python(""), { "docs/use.md": "## Using tool as a library\n" }],
  ["a section on a music library", false, python(""), { "docs/use.md": "## Add a folder as a library\n" }],
  [
    "a developers' page that turns to users' code",
    true,
    python(""),
    { "docs/development.md": "To run it from Python:\n\n```python\nimport tool\n```" },
  ],
  [
    "a developers' page that warns against it",
    false,
    python(""),
    { "docs/development.md": "It has no Python API, so do not do this:\n\n```python\nimport tool\n```" },
  ],
  ["an import in a page's comment", false, python(""), readme("<!-- [[[cog\nimport tool\n]]] -->")],
  ["an import after a page's comment", true, python(""), readme("<!-- toc\n-->\n```python\nimport tool\n```")],
  [
    "an import in a note among its modules",
    false,
    python(""),
    { "tool/jobs/README.md": "```python\nimport tool\n```" },
  ],
  ["an import of the command itself", false, python(""), fenced("python", "from tool import cli")],
  ["an example of embedding it", true, goTool, { "examples/library/main.go": 'import "example.com/seal"' }],
  ["an example of its settings", false, goTool, { "examples/settings/seal.yaml": "seal: true" }],
  ["a command that exports an API too", true, nodeTool({ exports: { ".": "./api.js" } })],
  ["a command that exports only itself", false, nodeTool({ exports: { ".": "./cli.js" } })],
  [
    "a command with declarations written for callers",
    true,
    nodeTool({ main: "api.js", types: "api.d.ts" }),
    { "api.d.ts": "export function run(): void;" },
  ],
  ["a command with a template's declarations", false, nodeTool({ main: "api.js", types: "dist/api.d.ts" })],
  ["a link to its API's manual", true, python(""), readme("See the [Python API](https://tool.example.com/api).")],
  ["a link to another's API", false, python(""), readme("It wraps the [Python API](https://ssh.example.com/api).")],
  ["a command with a leftover main", false, nodeTool({ main: "api.js" })],
  [
    "an entry that says it is one",
    true,
    nodeTool({ main: "api.js" }),
    { "api.js": "// Use tool as a library.\nrun();" },
  ],
  [
    "another project's package that an app keeps a copy of",
    false,
    npmWorkspace({ name: "left-pad", description: "Pads" }),
    { "packages/shared/LICENSE": "MIT" },
  ],
  [
    "a licensed package that the README names",
    true,
    npmWorkspace({ name: "left-pad", description: "Pads" }),
    { "packages/shared/LICENSE": "MIT" },
    readme("We also publish left-pad."),
  ],
  ["a Go module that links another's", false, goTool, readme("See https://pkg.go.dev/time for formats.")],
  ["a gem to bundle", true, gem, fenced("sh", "bundle add tool")],
  ["a gem to bundle but not load", false, gem, fenced("ruby", 'gem "tool", require: false')],
  ["a generated API page", true, python(""), { "docs/api.rst": ".. automodule:: tool.cli\n" }],
  ["a generated page on internals", false, python(""), { "docs/internal/api.rst": ".. automodule:: tool.cli\n" }],
  ["an import on the maintainers' pages", false, python(""), { "docs/dev/style.md": "```python\nimport tool\n```" }],
  ["an import on the developers' API page", true, python(""), { "docs/dev/api.md": "```python\nimport tool\n```" }],
  ["a module that a convention plugin publishes", true, gradleBuild("maven-publish")],
  ["a module that a convention plugin only compiles", false, gradleBuild("java")],
  [
    "a module described for Maven Central",
    true,
    mavenBuild("<scm></scm><licenses></licenses><developers></developers>"),
  ],
  ["a module whose parent only names its repository", false, mavenBuild("<scm></scm>")],
  ["a crate that is required by version", true, cargoWorkspace(', version = "1"')],
  ["a crate that is required by path alone", false, cargoWorkspace("")],
  [
    "a crate built only for the browser",
    false,
    cargoWorkspace(', version = "1"'),
    { "engine/Cargo.toml": crate("engine", 'description = "Pages"\nlicense = "MIT"\n[lib]\ncrate-type = ["cdylib"]') },
  ],
  ["a plugin that a desktop app bundles", false, appWith("plugins/clock")],
  ["the kit that a desktop app's plugins import", true, appWith("plugins/sdk")],
  ["a described package of a workspace", true, npmWorkspace({ description: "Prices" })],
  ["a bare package of a workspace", false, npmWorkspace({})],
  ["headers installed from the project's own folder", true, broker],
];

test.each(rows)("%s has a library: %s", async (_name, expected, ...parts) => {
  expect((await surfaceKinds(parts)).includes("library")).toBe(expected);
});

const goModule = /^module (\S+)/m.exec(gin().files["go.mod"])[1];

/** Each row: the repository, a surface, the files that it has, and the repository's files. */
const owned = [
  [
    "a program that automake links by default",
    "cli",
    ["core.c", "main.c"],
    {
      "Makefile.am":
        "bin_PROGRAMS = tool\ntool_SOURCES = main.c\nnoinst_LIBRARIES = libcore.a\nlibcore_a_SOURCES = core.c\nLDADD = libcore.a\n",
      "main.c": C_MAIN,
      "core.c": "int run(void) { return 0; }\n",
      "unused.c": "int old(void) { return 0; }\n",
    },
  ],
  [
    "a program made of objects, an alias and computed sources",
    "cli",
    ["app/main.c", "app/unix.c", "core/core.c", "text/text.c"],
    {
      "CMakeLists.txt": [
        "project(tool C)",
        "add_library(core OBJECT core/core.c)",
        "add_library(text text/text.c)",
        "add_library(tool::text ALIAS text)",
        "add_library(spare spare/spare.c)",
      ].join("\n"),
      "app/CMakeLists.txt":
        "add_executable(tool main.c $<TARGET_OBJECTS:core>)\nadd_platform_sources(tool)\ntarget_link_libraries(tool tool::text)",
      "app/main.c": C_MAIN,
      "app/unix.c": "",
      "core/core.c": "",
      "text/text.c": "",
      "spare/spare.c": "",
    },
  ],
  [
    "an adapter that requires the server's package",
    "library",
    ["adapter/index.js", "engine/index.js"],
    {
      "engine/package.json": npm("engine", {
        exports: "./index.js",
        description: "Mocks",
        dependencies: { express: "5" },
      }),
      "engine/index.js":
        'import express from "express";\nconst app = express();\napp.get("/mocks", (req, res) => res.json([]));\napp.listen(3000);',
      "adapter/package.json": npm("adapter", { exports: "./index.js", dependencies: { engine: "1" } }),
      "adapter/index.js": 'export * from "engine";',
    },
  ],
  ["a C library beside its server", "library", ["api/broker.h", "lib/client.c"], broker],
  [
    "a Go server with a client",
    "library",
    ["client/client.go"],
    {
      ...gin().files,
      "client/client.go": "package client\n",
      "store/store.go": "package store\n",
      ...fenced("go", `import "${goModule}/client"`),
    },
  ],
  [
    "a Node command with pages to serve",
    "cli",
    ["cli.js", "ui/table.js"],
    {
      "package.json": npm("tool", { bin: "cli.js" }),
      "cli.js": NODE_MAIN,
      "ui/table.js": "exports.table = () => {};",
      "client/index.html": "<p>",
      "client/app.js": 'confirm("Sure?");',
    },
  ],
];

test.each(owned)("%s keeps its %s to its own files", async (_name, kind, expected, files) => {
  const { project } = await openProject(makeRepository(files), { cache: false });
  expect(project.surface(kind).files.toSorted()).toEqual(expected);
});
