import { electron } from "../desktop/apps.mjs";
import { C, c, go, met, node, python, readme, rung, shellBlock, unmet, workflow } from "../support-cli.mjs";

const server = (more = "") => ({
  "package.json": '{ "name": "tool", "private": true, "main": "server.js", "dependencies": { "express": "5" } }',
  "server.js": `const express = require("express");\nconst app = express();\napp.get("/api/items", (req, res) => res.json([]));\n${more}\napp.listen(3000);\n`,
});
const image = (command) => `FROM node:22\nCOPY . .\nCMD ${command}\n`;
const SERVES = image('["node", "server.js"]');
const pushes = (tags, file = "Dockerfile") =>
  workflow(`uses: docker/build-push-action@v6\nwith:\n  push: true\n  file: ${file}\n  tags: ${tags}`);
const composed = (name) => ({ "compose.yaml": `services:\n  app:\n    image: ${name}\n` });

rung("embeddability.service.1", [
  met("its own command that sets it up", [server(), shellBlock("tool initialize")], "README.md"),
  met("Composer fetches what it needs", [server(), shellBlock("php composer.phar install --no-dev")], "README.md"),
  unmet("a command in a folder's note", [server(), { "keys/README.md": "Make keys with `tool --keys`.\n" }]),
]);

const settings = (source) => [
  server('require("./config.js");'),
  { "config.js": source, ".env.example": "STORE_BUCKET=files\n" },
];

rung("embeddability.service.2", [
  met("a schema names the variable", settings('convict({ bucket: { env: "STORE_BUCKET" } });'), "config.js"),
  met("a helper looks it up", settings('exports.bucket = readString("STORE_BUCKET");'), "config.js"),
  unmet("a message has its name", settings('report("STORE_BUCKET");')),
  met(
    "a placeholder in its settings file",
    [server(), { "config.yml": "bucket: $(STORE_BUCKET)\n", ".env.example": "STORE_BUCKET=files\n" }],
    "config.yml",
  ),
]);

rung("embeddability.service.3", [
  met(
    "a Dockerfile kept out of the language statistics",
    [server(), { Dockerfile: SERVES, ".gitattributes": "Dockerfile linguist-vendored\n" }],
    "Dockerfile",
  ),
  met(
    "one among the developers' files that CI pushes",
    [server(), { "dev/Dockerfile": SERVES }, pushes("acme/tool:1", "dev/Dockerfile")],
    "dev/Dockerfile",
  ),
  unmet("one that is pushed as a tool", [
    server(),
    { "dev/Dockerfile": SERVES },
    pushes("acme/builder", "dev/Dockerfile"),
  ]),
  unmet("an image that serves a test's app", [
    server(),
    { Dockerfile: `EXPOSE 80\n${image('["serve", "test/app.js"]')}` },
  ]),
  unmet("an image that is defined elsewhere", [server(), shellBlock("docker run acme/tool")]),
]);

rung("embeddability.service.4", [
  met(
    "the image that CI pushes, under another name",
    [server(), { Dockerfile: SERVES }, pushes("ghcr.io/acme/sorter:1"), composed("ghcr.io/acme/sorter:latest")],
    "compose.yaml",
  ),
  unmet("an image that it doesn't push", [
    server(),
    { Dockerfile: SERVES },
    pushes("acme/sorter"),
    composed("acme/mail"),
  ]),
  met(
    "a ReplicationController",
    [server(), { "deploy/rc.yml": "kind: ReplicationController\nspec:\n  containers:\n    - image: acme/tool\n" }],
    "deploy/rc.yml",
  ),
]);

rung("embeddability.cli.2", [
  met(
    "a makefile for one system",
    {
      ...c(""),
      "CMakeLists.txt": "add_executable(tool main.c)\n",
      "Makefile.bsd": `install: ${C}\n\tinstall tool /bin\n`,
    },
    "Makefile.bsd",
  ),
]);

rung("embeddability.cli.4", [
  unmet("an image that runs the tests", [python(""), { Dockerfile: image("/tool/scripts/test.sh") }]),
  unmet("an image of its playground", [node(""), { Dockerfile: image('["node", "playground.js"]') }]),
  met("an image that the docs run", [node(""), shellBlock("docker run --rm acme/tool")], "README.md"),
  met("PyApp", [python(""), workflow("run: hatch build -t binary")], ".github/workflows/ci.yml"),
  unmet("only a wheel", [python(""), workflow("run: hatch build -t wheel")]),
  met("GoReleaser's default build", [go(""), { ".goreleaser.yml": "archives:\n  - format: zip\n" }], ".goreleaser.yml"),
]);

const goLibrary = (module, more = {}) => ({
  "go.mod": `module ${module}\n`,
  "tally.go": "package tally\nfunc Count() {}\n",
  ...readme(`\`\`\`go\nimport "${module}"\n\`\`\``),
  ...more,
});
const goPackage = (name) => goLibrary("github.com/acme/tally", { [`${name}/a.go`]: `package ${name}\nfunc A() {}\n` });

rung("embeddability.library.3", [
  met("a Go module that the docs import by its address", goLibrary("github.com/acme/tally"), "README.md"),
  unmet("a Go module without an address", goLibrary("tally")),
]);

rung("embeddability.library.4", [
  met("a Go package beside the main one", goPackage("yaml"), "yaml/a.go"),
  unmet("a Go package for a fuzzer", goPackage("ossfuzz")),
]);

rung("embeddability.desktop.2", [
  met(
    "a script that calls a bundler",
    [electron(), { "scripts/pack.js": 'require("appdmg")({});' }],
    "scripts/pack.js",
  ),
  unmet("a script that only zips", [electron(), { "scripts/pack.js": 'require("cross-zip").zip();' }]),
]);

rung("embeddability.desktop.4", [
  met("its file in the home folder", [electron(), readme("Create `~/.tool/init.lua` to set it up.")], "README.md"),
  unmet("the shell's file there", [electron(), readme("Add it to `~/.bashrc`.")]),
  unmet("another program's settings file", [electron(), readme("Edit Firefox's settings file.")]),
  unmet("a plugin's settings file", [electron(), readme("You can edit the plugin config file.")]),
  unmet("an agent's skill", [
    electron(),
    { ".opencode/skills/plan/SKILL.md": "Edit the config file to add a hook.\n" },
  ]),
]);

const checked = (typed) => [
  node(""),
  {
    "tsconfig.json": '{ "compilerOptions": { "checkJs": true } }',
    "lib/sort.js": Array.from({ length: 40 }, (_, index) => {
      return `${index < typed ? "/** @param {number[]} list */\n" : ""}export function sort${index}(list) {\n  return list;\n}\n`;
    }).join(""),
    "test/sort.test.js": 'it("sorts", () => assert.ok(sort0([2, 1])));\n'.repeat(60),
  },
];

rung("changeability.all.3", [
  met("checked JavaScript with types in comments", checked(40), ["lib/sort.js", "test/sort.test.js"]),
  unmet("checked JavaScript with few of them", checked(4)),
]);
