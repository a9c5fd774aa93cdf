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

rung("embeddability.service.1", [
  met("Pipenv fetches what it needs", [server(), shellBlock("pipenv install")], "README.md"),
  met("a prompt that names its shell", [server(), shellBlock("cmd $> winget install tool")], "README.md"),
  unmet("how to build a plugin", [server(), { "plugins/README.md": "```sh\ncargo build --release\n```\n" }]),
]);

const READS_PORT = "const port = process.env.PORT;";
const withPrefix = (prefix) => ({
  "go.mod": "module example.com/tool\n\nrequire github.com/spf13/viper v1.19.0\n",
  "README.md": "# tool\n\nSet `TL_CACHE_DIR=/tmp` to move the cache.\n",
  "main.go": `package main
import (
  "net/http"
  "github.com/spf13/viper"
)
func main() {
  viper.SetEnvPrefix("${prefix}")
  viper.AutomaticEnv()
  http.HandleFunc("/api/items", items)
  http.ListenAndServe(":80", nil)
}\n`,
});

rung("embeddability.service.2", [
  met("PORT as code", [server(READS_PORT), readme("Set `PORT` to move it.")], "server.js"),
  met("PORT before a command", [server(READS_PORT), shellBlock("PORT=80 npm start")], "server.js"),
  unmet("PORT in its output", [server(READS_PORT), shellBlock("Server started on PORT :3000")]),
  unmet("PORT as a placeholder", [server(READS_PORT), shellBlock("tool --listen HOST:PORT")]),
  met("a documented name has the prefix that it binds", withPrefix("tl"), "main.go"),
  unmet("no documented name has that prefix", withPrefix("other")),
  met(
    "a folder of Compose files names the variable",
    [
      server("const bucket = process.env.STORE_BUCKET;"),
      { "docker/compose/mysql.yaml": "services:\n  app:\n    environment:\n      STORE_BUCKET: files\n" },
    ],
    "server.js",
  ),
]);

const pushedAs = (name) => [
  server(),
  { "Dockerfile.ci": SERVES },
  {
    ".github/workflows/image.yml": `on: push
jobs:
  image:
    steps:
      - uses: docker/metadata-action@v5
        id: meta
        with:
          images: ${name}
      - uses: docker/build-push-action@v6
        with:
          file: Dockerfile.ci
          push: true
          tags: \${{ steps.meta.outputs.tags }}\n`,
  },
];

rung("embeddability.service.3", [
  met("CI pushes its own Dockerfile under the product's name", pushedAs("acme/tool"), "Dockerfile.ci"),
  unmet("CI pushes an image for its own use", pushedAs("acme/runner")),
  unmet("an image that only checks a build", [server(), { Dockerfile: image('["/verify.sh"]') }]),
]);

const stack = (name) => [server(), { "app.yml": `services:\n  web:\n    image: ${name}\n` }];

rung("embeddability.service.4", [
  met("a stack file of any name", stack("acme/tool:1"), "app.yml"),
  unmet("a stack of other services", stack("postgres:16")),
]);

const pinnedGo = (step) => [
  go(""),
  { "go.sum": "", "main_test.go": "package main\nfunc TestMain() {}\n" },
  workflow(`run: ${step}`),
];
const CI_FILE = Object.keys(workflow("run: true"));

rung("changeability.all.2", [
  met("a Gradle task that starts with test", pinnedGo("./gradlew :server:testCoverage"), CI_FILE),
  unmet("Gradle only compiles the tests", pinnedGo("./gradlew testClasses")),
  unmet("tox only makes its environments", pinnedGo("tox -vv --notest")),
]);

const folded = (title) => [
  go('flag.Bool("json", false, "print JSON")'),
  readme(
    `<details><summary>${title}</summary>\n\nIt exits with code \`1\` on failure, and exits with code \`0\` otherwise.\n\n</details>`,
  ),
];

rung("automation.cli.3", [
  met("statuses in a fold of their own", folded("Scripting"), "main.go"),
  unmet("one subcommand passes or fails", folded("`validate`")),
]);

rung("embeddability.service.3", [
  met("Ktor's image task", [server(), shellBlock("./gradlew :server:publishImageToLocalRegistry")], "README.md"),
  met("Micronaut's image task", [server(), shellBlock("./gradlew dockerBuild")], "README.md"),
  unmet("a task for pictures", [server(), shellBlock("./gradlew buildImageThumbnails")]),
]);
