import {
  CI,
  csharp,
  go,
  met,
  NODE,
  node,
  python,
  RUST,
  rung,
  rust,
  shellBlock,
  unmet,
  workflow,
} from "../support-cli.mjs";

const INSTALLED = shellBlock("brew install tool");
const tested = (project, command, tests) => [project, INSTALLED, workflow(`run: ${command}`), tests];
const invokes = (name, ...parts) => met(name, tested(...parts), "README.md");
const doesNot = (name, ...parts) => unmet(name, tested(...parts));
const mocha = (source) => [node(""), "mocha", { "test/run.test.js": source }];
const pytest = (source) => [python(""), "pytest", { "tests/test_start.py": source }];
const inlineTest = (body) => {
  const project = rust("");
  return [
    project,
    "cargo test",
    { [RUST]: `${project[RUST]}\n#[cfg(test)]\nmod tests {\n#[test]\nfn runs() { ${body} }\n}\n` },
  ];
};
const launcher = (method, call) => [
  {
    "build.gradle": "plugins { id 'application' }\napplication { mainClass = 'acme.Tool' }\n",
    "src/main/java/acme/Tool.java":
      'package acme;\npublic class Tool { public static void main(String[] args) { if (args[0].equals("--name")) new ToolRunner().run(args); } }',
    "src/main/java/acme/ToolRunner.java": `package acme;\npublic class ToolRunner { public void ${method} {} }`,
  },
  "./gradlew test",
  {
    "src/test/java/acme/StartTest.java": `package acme;\nclass StartTest { @Test void starts() { ToolRunner runner = new ToolRunner(); runner.${call}; } }`,
  },
];
const IMAGE = { Dockerfile: 'FROM alpine\nCOPY . .\nENTRYPOINT ["/tool"]\n' };
const COMPOSED = { ...IMAGE, "compose.yaml": "services:\n  web:\n    build: .\n  db:\n    image: postgres:16\n" };

rung("embeddability.cli.3", [
  invokes("a command line given to a global helper", ...mocha('it("runs", () => exec("node ./bin/tool.js --help"));')),
  doesNot("another script given to that helper", ...mocha('it("runs", () => exec("node ./scripts/seed.js"));')),
  invokes(
    "the launcher for development",
    ...mocha(
      'import { spawn } from "node:child_process";\nit("runs", () => spawn("node", ["./bin/dev.js", "--help"]));',
    ),
  ),
  invokes(
    "the exported parser, given a line",
    {
      ...node(""),
      [NODE]:
        '#!/usr/bin/env node\nimport yargs from "yargs";\nexport const parser = yargs().option("name", {});\nparser.parse();\n',
    },
    "mocha",
    {
      "test/run.test.js": 'import { parser } from "../bin/tool.js";\nit("runs", () => parser.parseAsync("--name a"));',
    },
  ),
  doesNot(
    "a parser of something else",
    ...mocha('import { url } from "../bin/url.js";\nit("parses", () => url.parse("a"));'),
  ),
  invokes(
    "python -m with its module",
    ...pytest('import subprocess, sys\ndef test_help():\n    subprocess.run([sys.executable, "-m", "tool.cli"])\n'),
  ),
  doesNot(
    "python -m with another module",
    ...pytest('import subprocess, sys\ndef test_env():\n    subprocess.run([sys.executable, "-m", "venv"])\n'),
  ),
  invokes(
    "a test in main.rs that gives a command line",
    ...inlineTest('let line = ["tool", "--name", "a"]; run(Args::parse_from(line.iter()));'),
  ),
  doesNot("a test in main.rs of a helper", ...inlineTest("assert_eq!(sorted(2, 1), (1, 2));")),
  invokes("a runner that takes the arguments", ...launcher("run(String... args)", 'run("--name")')),
  doesNot("a runner of jobs", ...launcher("run(Job job)", "run(null)")),
  invokes(
    "a test driver that is handed the binary",
    rust(""),
    "tester/target/release/smoke_test target/debug/tool",
    {},
  ),
  doesNot("another tool that go run fetches", go(""), "go run golang.org/x/tools/cmd/goimports@latest -w .", {}),
  invokes(
    "a path in a template",
    ...mocha('const TOOL = "../bin/tool.js";\nit("runs", () => execCommand(`node ${TOOL} -V`));'),
  ),
  met(
    "npm's option before its verb",
    [node(""), shellBlock("npm -g install tool"), workflow("run: node bin/tool.js")],
    "README.md",
  ),
  doesNot("a test script that CI leaves out", go(""), "go test ./...", {
    "main_test.go": "package main\n",
    "script/test_db.sh": "./tool -name a\n",
  }),
  doesNot("a binary that is only stripped", rust(""), "strip target/release/tool", {}),
  invokes("its own image", go(""), "docker run --rm -p 80:80 acme/tool:ci --help", IMAGE),
  doesNot("its image with another entry point", go(""), "docker run --entrypoint ls acme/tool:ci", IMAGE),
  doesNot("a database that is named after it", go(""), "docker run --name tool postgres:16", IMAGE),
  invokes("Compose brings it up", go(""), "docker compose up --wait", COMPOSED),
  doesNot("Compose brings up only its database", go(""), "docker compose up -d db", COMPOSED),
  doesNot("a recorded output that holds a command", node(""), "mocha", {
    "test/sort.test.js": 'it("sorts", () => {});',
    "test/__snapshots__/help.js": 'exec("node ./bin/tool.js --help");',
  }),
]);

const runsAnd = (...steps) => [go(""), workflow("run: go run . -name a", ...steps)];
const imageAction = (push) => `uses: docker/build-push-action@v6\nwith:\n  push: ${push}`;

rung("embeddability.cli.3", [
  met("CI pushes its image", [...runsAnd(imageAction(true)), IMAGE], CI),
  unmet("CI only builds its image", [...runsAnd(imageAction(false)), IMAGE]),
  unmet("CI pushes an image of something else", runsAnd(imageAction(true))),
  met("a wrapper of its name on npm", runsAnd("run: cd npm/tool && npm publish"), CI),
  unmet("a client on npm", runsAnd("run: cd sdk && npm publish")),
  met(
    "a release script",
    [python(""), workflow("run: tool --help"), { "scripts/release.sh": "twine upload dist/*\n" }],
    "scripts/release.sh",
  ),
]);

const LIBRARY = {
  "Tool/Tool.csproj": '<Project Sdk="Microsoft.NET.Sdk"></Project>',
  "Tool/Sorter.cs": `namespace Tool;\npublic class Sorter {\n${"// Sorts things.\n".repeat(40)}}`,
  "Tool.Tests/SorterTests.cs": "public class SorterTests { [Fact] public void Sorts() {} }",
};
const GO_TESTS = { ...go(""), "main_test.go": "package main\nfunc TestSort(t *testing.T) {}" };
const PYTHON_TESTS = { ...python(""), "tests/test_sort.py": "def test_sort():\n    assert True\n" };
const npmTest = (test) => [
  node("", "", { scripts: { test } }),
  { "package-lock.json": "{}", "test/sort.test.js": 'test("sorts", () => {});' },
  workflow("run: npm test"),
];
const cake = (dependency) => ({
  "build.cake": `Task("Run-Tests");\nTask("Default")\n  .IsDependentOn("${dependency}");\n`,
});
const MAGE = { "magefile.go": "//go:build mage\npackage main\nfunc Check() {\n\tmg.Deps(Vet, Test)\n}\n" };
const tox = (sections) => [PYTHON_TESTS, { "tox.ini": `[tox]\n${sections}\n` }];
const TYPE_CHECKS = "[testenv]\ncommands = pytest\n[testenv:py{311,312}-types]\ncommands = mypy tool";

rung("changeability.all.2", [
  met("Cake's default target", [LIBRARY, cake("Run-Tests"), workflow("run: dotnet cake")], CI),
  met("Cake's action", [LIBRARY, cake("Run-Tests"), workflow("uses: cake-build/cake-action@v3")], CI),
  unmet("a Cake target that only packs", [LIBRARY, cake("Run-Tests"), workflow("run: dotnet cake --target=Pack")]),
  met(
    "psake behind a script",
    [
      LIBRARY,
      { "run.ps1": "Invoke-psake ./tasks.ps1\n", "tasks.ps1": "task default -depends Build,Test\n" },
      workflow("run: ./run.ps1"),
    ],
    CI,
  ),
  met("a Mage target that does everything", [GO_TESTS, MAGE, workflow("run: mage check")], CI),
  unmet("a Mage target that builds", [GO_TESTS, MAGE, workflow("run: mage build")]),
  met("tox's default beside a section with factors", [...tox(TYPE_CHECKS), workflow("run: tox")], CI),
  unmet("the environment that those factors name", [...tox(TYPE_CHECKS), workflow("run: tox -e py312-types")]),
  unmet("a forwarding rule with nothing to forward to", [
    GO_TESTS,
    { Makefile: "%: common-% ;\ncommon-verify:\n\tgo vet ./...\ncommon-unit:\n\tgo test ./...\n" },
    workflow("run: make verify"),
  ]),
  met(
    "a wrapper's option that no table has",
    [PYTHON_TESTS, workflow("run: coverage run --debug config -m pytest")],
    CI,
  ),
  met("several such options", npmTest("nyc --exclude docs --exclude bench --all mocha"), CI),
  met("a program that is given a command", npmTest("vault-env --profile ci -- jest"), CI),
  unmet("a package's own arguments", npmTest("npx --yes depcheck --ignores jest")),
  met("a runner of its own, given test files", npmTest("zora test/*.test.js"), CI),
  unmet("a linter that is given test files", npmTest("eslint test/*.test.js")),
  met("an Nx target", npmTest("nx run-many --target=test --all"), CI),
  unmet("an Nx target that lints", npmTest("nx run-many --target=lint --all")),
  met("parallel steps", [GO_TESTS, workflow("parallel:\n  - run: go vet ./...\n  - run: go test ./...")], CI),
  met("a runner that go run fetches", [GO_TESTS, workflow("run: go run gotest.tools/gotestsum@latest -- ./...")], CI),
  met("a wrapper in a variable", [GO_TESTS, workflow("run: $DOCKER_RUN go test ./...")], CI),
  unmet("a printer in a variable", [GO_TESTS, workflow("run: $LOG go test ./...")]),
  met("a runner behind stdbuf", [GO_TESTS, workflow("run: stdbuf -oL go test ./...")], CI),
]);

const nix = (body) => [csharp(""), { "flake.nix": `{ outputs = { nixpkgs, ... }: {\n${body}\n}; }\n` }];
const innoSetup = (line) => [csharp(""), { "setup.iss": `[Setup]\nAppName=tool\n${line}\n` }];

rung("embeddability.cli.2", [
  met("a Nix package", nix('packages.default = buildDotnetModule { meta.mainProgram = "tool"; };'), "flake.nix"),
  unmet("a Nix shell for developers", nix("devShells.default = mkShell { packages = [ dotnet-sdk ]; };")),
  met("an installer that changes the path", innoSetup("ChangesEnvironment=yes"), "setup.iss"),
  unmet("an installer that leaves the path alone", innoSetup("")),
]);

const goTest = (call) => [
  go(""),
  "go test ./...",
  { "e2e/start_test.go": `package e2e\nimport "os/exec"\nfunc TestStart(t *testing.T) { ${call}.Run() }\n` },
];
const evaluating = (line) => [node(""), workflow("run: node bin/tool.js --name a", `run: eval "${line}"`)];

rung("embeddability.cli.3", [
  invokes("a variable named after its binary", ...goTest('exec.CommandContext(ctx, TOOL_BINARY, "-name=a")')),
  invokes("a field named after its binary", ...goTest('exec.Command(suite.toolExe, "-name=a")')),
  doesNot("a variable named after another binary", ...goTest('exec.CommandContext(ctx, PROXY_BINARY, "-port=0")')),
  doesNot("its binary given to another program", ...goTest("exec.Command(signer, toolBinary)")),
  met("publishing in a line that eval runs", evaluating("npx npm@10 publish --access public"), CI),
  unmet("packing in a line that eval runs", evaluating("npm pack --dry-run")),
]);

const buildProject = (targets, given = "") => [
  csharp(""),
  { "packages.lock.json": "{}", "tests/SortTests.cs": "public class SortTests { [Fact] public void Sorts() {} }" },
  { "build/Program.cs": `Target(Test, [Build], () => Run("dotnet", "test"));\n${targets}\n` },
  workflow(`run: dotnet run --project build/build.csproj${given}`),
];

rung("changeability.all.2", [
  met("a script named without its ending", [...npmTest("node scripts/test"), { "scripts/test.js": "runAll();" }], CI),
  unmet("a build named without its ending", [...npmTest("node scripts/build"), { "scripts/build.js": "bundle();" }]),
  met("a Bullseye target that needs the tests", buildProject('Target("default", [Format, Test]);'), CI),
  met("a Frosting task that needs the tests", buildProject("[IsDependentOn(typeof(TestTask))]\nclass Default {}"), CI),
  unmet("a Bullseye default that only builds", buildProject('Target("default", [Build]);')),
  unmet("another Bullseye target", buildProject('Target("default", [Test]);', " -- format")),
]);

const goSuite = (body) => [
  go("", "", "func Execute(args []string) {}"),
  "go test ./...",
  {
    "main_test.go": `package main\nimport "testing"\n// Process the arguments.\nfunc TestRuns(t *testing.T) {\n${body}\n}\n`,
  },
];

rung("embeddability.cli.3", [
  invokes("a Go test that calls its start function", ...goSuite('Execute([]string{"--name", "a"})')),
  invokes("the same in a subtest", ...goSuite('t.Run("a", func(t *testing.T) { Execute(nil) })')),
  invokes("a Go test that gives an app its command line", ...goSuite('app.Run([]string{"tool", "--name", "a"})')),
  doesNot("a Go test that starts something else", ...goSuite('t.Run("a", func(t *testing.T) { server.Start() })')),
]);

const swiftTool = (requirement) => [
  {
    "Package.swift": `let package = Package(name: "tool",
dependencies: [.package(url: "https://example.com/acme/swift-argument-parser", ${requirement})],
targets: [.executableTarget(name: "tool")])`,
    "Sources/tool/main.swift": "print(CommandLine.arguments[1])\n",
    "Tests/toolTests/SortTests.swift": "import XCTest\nclass SortTests: XCTestCase { func testSorts() {} }\n",
  },
  workflow("run: swift test"),
];

rung("changeability.all.2", [
  met("an exact version of a Swift package", swiftTool('exact: "1.5.0"'), CI),
  met("a revision of one", swiftTool('revision: "41982a3656a71c768319979febd796c6fd111d5c"'), CI),
  unmet("a least version of one", swiftTool('from: "1.5.0"')),
]);
