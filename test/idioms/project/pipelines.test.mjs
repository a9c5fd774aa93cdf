import { CI, c, go, met, node, python, ruby, rung, shellBlock, unmet, workflow } from "../support-cli.mjs";

const GO_TESTS = { ...go(""), "main_test.go": "package main\nfunc TestSort(t *testing.T) {}" };
const PYTHON_TESTS = { ...python(""), "tests/test_sort.py": "def test_sort():\n    assert True\n" };
const CMAKE_TESTS = {
  ...c(""),
  "CMakeLists.txt": `${c("")["CMakeLists.txt"]}add_test(NAME sorts COMMAND tool)\n`,
  "tests/test_sort.c": "int main(void) { assert(1); }",
};
const withSubmodule = (path) => ({
  ...CMAKE_TESTS,
  "CMakeLists.txt": `${CMAKE_TESTS["CMakeLists.txt"]}find_package(ZLIB REQUIRED)\ntarget_link_libraries(tool ZLIB::ZLIB)\n`,
  ".gitmodules": `[submodule "${path}"]\n\tpath = ${path}\n`,
});
const CODECOV = "uses: codecov/codecov-action@v5";
const step = (title, command) => workflow(`name: ${title}\nrun: ${command}`);
const runs = (name, ...files) => met(name, files, CI);
const runsNone = (name, ...files) => unmet(name, files);
const cmakeAction = (inputs) => workflow(`uses: ashutoshvarma/action-cmake-build@v1\nwith:\n  ${inputs}`);
const withPoe = (tasks) => ({ "pyproject.toml": `${python("")["pyproject.toml"]}[tool.poe.tasks]\n${tasks}\n` });

rung("changeability.all.2", [
  runs("an unknown runner in a step for tests", GO_TESTS, step("Run unit tests", "builder test:unit")),
  runs("a runner's image in a step for tests", GO_TESTS, step("Tests", "docker run cypress/included:13 --headless")),
  runsNone("that command in another step", GO_TESTS, step("Prepare", "builder test:unit")),
  runsNone("a step for tests that only builds", GO_TESTS, step("Test", "go build ./...")),
  runsNone("a step for tests that installs the runner", PYTHON_TESTS, step("Run tests", "pip install pytest")),
  runsNone("a step for tests that checks their style", PYTHON_TESTS, step("Run tests", "pyflakes tests")),
  runsNone("a step that tests the build", GO_TESTS, step("Test the release", "builder test")),
  runsNone("an image that is only tagged for tests", GO_TESTS, step("Test", "docker build -t test .")),
  met(
    "a titled step of another system",
    [GO_TESTS, { "azure-pipelines.yml": "steps:\n  - script: builder test\n    displayName: Run tests\n" }],
    "azure-pipelines.yml",
  ),
  met(
    "a part that GitLab includes",
    [
      GO_TESTS,
      {
        ".gitlab-ci.yml": "include:\n  - local: .ci/linux.gitlab-ci.yml\n",
        ".ci/linux.gitlab-ci.yml": "check:\n  script:\n    - go test ./...\n",
      },
    ],
    ".ci/linux.gitlab-ci.yml",
  ),
  runs("a line given to nix-shell", GO_TESTS, workflow("run: nix-shell -A ci --run 'go test ./...'")),
  runsNone("a build given to nix-shell", GO_TESTS, workflow("run: nix-shell --run 'go build ./...'")),
  runs("make's quiet prefix", GO_TESTS, { Makefile: "verify:\n\t$Q go test ./...\n" }, workflow("run: make verify")),
  runs(
    "a container engine that make chooses",
    GO_TESTS,
    { Makefile: "ENGINE := $(shell command -v podman)\nverify:\n\t$(ENGINE) run --rm dev go test ./...\n" },
    workflow("run: make verify"),
  ),
  runs("options in a variable", PYTHON_TESTS, workflow("run: coverage run $options -m pytest")),
  runs("a suite run as a module", PYTHON_TESTS, workflow("run: python -m tests.unit")),
  runsNone("a helper run as a module", PYTHON_TESTS, workflow("run: python -m tests.make_data")),
  runs(
    "tox commands of another section",
    PYTHON_TESTS,
    { "tox.ini": "[testenv]\ncommands = pytest\n[testenv:old]\ncommands = {[testenv]commands}\n" },
    workflow("run: tox -e old"),
  ),
  runs("Poe's list of tables", PYTHON_TESTS, withPoe('verify = [{ cmd = "pytest" }]'), workflow("run: poe verify")),
  runsNone(
    "such a list that lints",
    PYTHON_TESTS,
    withPoe('verify = [{ cmd = "ruff ." }]'),
    workflow("run: poe verify"),
  ),
  runs("an unread task whose coverage is uploaded", GO_TESTS, workflow("run: gulp coverage", CODECOV)),
  runsNone("that task alone", GO_TESTS, workflow("run: gulp coverage")),
  runsNone("an upload after only a build", GO_TESTS, workflow("run: go build ./...", CODECOV)),
  runs("a library pinned as a submodule", withSubmodule("lib/zlib"), workflow("run: ctest")),
  runsNone("a submodule only for packaging", withSubmodule("flatpak/modules"), workflow("run: ctest")),
  runs("an action that is told to test", CMAKE_TESTS, cmakeAction("run-test: true")),
  runsNone("that action left to build", CMAKE_TESTS, cmakeAction("build-type: Release")),
]);

const tested = (project, command, tests) => [
  project,
  shellBlock("brew install tool"),
  workflow(`run: ${command}`),
  tests,
];
const invokes = (name, ...parts) => met(name, tested(...parts), "README.md");
const doesNot = (name, ...parts) => unmet(name, tested(...parts));
const pytest = (body) => [
  python(""),
  "pytest",
  { "tests/test_start.py": `import sys\ndef test_it(monkeypatch):\n${body}` },
];
const goTest = (body) => [
  go(""),
  "go test ./...",
  { "main_test.go": `package main\nimport "os"\nfunc TestIt(t *testing.T) {\n${body}\n}\n` },
];
const rspec = (body, project = ruby("")) => [project, "rspec", { "spec/tool_spec.rb": `it "runs" do\n${body}\nend\n` }];
const LAUNCHED = {
  ...ruby(""),
  "exe/tool": '#!/usr/bin/env ruby\nrequire "tool/front"\nTool::Front.start\n',
  "lib/tool/front.rb":
    'require "optparse"\nmodule Tool\nclass Front\ndef self.start\nOptionParser.new { |o| o.on("--name N", "Who") }.parse!\nend\nend\nend\n',
};
const STARTER = 'import { spawn } from "node:child_process";\nexport const start = (file) => spawn(file);\n';
const withStarter = (path) => [
  node(""),
  "mocha",
  { "test/start.js": STARTER, "test/run.test.js": `it("runs", () => start(resolve(here, "${path}")));` },
];
const shellTest = (source) => [go(""), "./tests/run.sh", { "tests/run.sh": `#!/bin/sh\n# test\n${source}\n` }];
const tclTest = (line) => [c(""), "make test", { "tests/test_server.tcl": `${line}\n` }];
const cucumber = (line) => [
  ruby(""),
  "cucumber",
  { "features/tool.feature": `Scenario: help\n  When I run \`${line}\`\n` },
];

rung("embeddability.cli.3", [
  invokes(
    "patched arguments, then a start",
    ...pytest('    monkeypatch.setattr(sys, "argv", ["x"])\n    entry_point()\n'),
  ),
  doesNot("patched arguments for a helper", ...pytest('    monkeypatch.setattr(sys, "argv", ["x"])\n    settings()\n')),
  invokes("os.Args, then main", ...goTest('os.Args = []string{"tool"}\nassert.Panics(t, main)')),
  doesNot("os.Args around a subtest", ...goTest('os.Args = []string{"tool"}\nt.Run("loads", loads)')),
  invokes("a command behind bundle exec", ...rspec('spawn "bundle", "exec", "tool", "--name"')),
  doesNot("another command behind it", ...rspec('spawn "bundle", "exec", "rackup"')),
  invokes("the call that its launcher makes", ...rspec("Tool::Front.start", LAUNCHED)),
  doesNot("the same method of another class", ...rspec("Tool::Timer.start", LAUNCHED)),
  invokes("its path, for a helper in another file", ...withStarter("../bin/tool.js")),
  doesNot("another path for that helper", ...withStarter("../bin/seed.js")),
  invokes("a script's variable that holds it", ...shellTest('program=../tool\n"$program" -name a')),
  invokes("a script's function that is given it", ...shellTest('start() {\n"$1" &\n}\nstart ../tool')),
  doesNot("a script that only removes it", ...shellTest("rm -f ../tool")),
  invokes("oclif's harness", node(""), "mocha", {
    "test/run.test.js": 'import { runCommand } from "@oclif/test";\nit("runs", () => runCommand("sort"));',
  }),
  doesNot("a helper of that name", node(""), "mocha", { "test/run.test.js": 'it("runs", () => runCommand("ls"));' }),
  invokes("a Tcl suite", ...tclTest("set cmd [list src/tool $config]")),
  doesNot("a comment in that suite", ...tclTest("# needs src/tool")),
  doesNot("a source file that it reads", ...tclTest("set source [open src/tool.c]")),
  invokes("a Gherkin step", ...cucumber("tool --help")),
  doesNot("a Gherkin step for another program", ...cucumber("git init")),
  doesNot("a benchmark that starts it", node(""), "mocha", {
    "test/sort.test.js": 'it("sorts", () => {});',
    "bench/index.js": 'import { spawn } from "node:child_process";\nspawn("node", ["../bin/tool.js"]);',
  }),
]);
