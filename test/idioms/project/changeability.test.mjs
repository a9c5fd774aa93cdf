import {
  AGENT_DOCS,
  CI,
  c,
  csharp,
  GO,
  go,
  java,
  met,
  node,
  PYTHON,
  python,
  RUST,
  readme,
  ruby,
  rung,
  rust,
  swift,
  unknown,
  unmet,
  workflow,
} from "../support-cli.mjs";

const README = readme("Run it.");
const hasTests = (name, project, path, source) => met(name, [README, project, { [path]: source }], ["README.md", path]);

rung("changeability.all.1", [
  hasTests("RSpec", ruby(""), "spec/tool_spec.rb", 'RSpec.describe("tool") { it("sorts") { expect(1).to eq(1) } }'),
  hasTests(
    "an xUnit project",
    { ...csharp(""), "Tool.Tests/Tool.Tests.csproj": '<Project Sdk="Microsoft.NET.Sdk"></Project>' },
    "Tool.Tests/SorterTests.cs",
    "public class SorterTests { [Fact] public void Sorts() {} }",
  ),
  hasTests("Bats", c(""), "test/tool.bats", '@test "sorts" {\n  run ./tool\n}\n'),
  met(
    "tests inside a Rust file",
    [README, rust("", "", "#[cfg(test)]\nmod tests { #[test] fn sorts() { assert!(true); } }")],
    "README.md",
  ),
  unmet("a test folder with only data", [README, go(""), { "testdata/input.txt": "b\na\n" }]),
  unmet("an empty test package", [README, python(""), { "tests/__init__.py": "" }]),
  unmet("a README only in a subfolder", [
    go(""),
    {
      "main_test.go": "package main\nfunc TestSort(t *testing.T) {}",
      "scripts/README.md": "# Scripts\n\nFor releases.\n",
    },
  ]),
]);

const A_TEST = { "test/tool.bats": '@test "sorts" {\n  run tool\n}\n' };
const withTests = (row) => ({ ...row, files: [A_TEST, row.files].flat() });
const lockedCrate = { ...rust(""), "Cargo.lock": 'version = 3\n[[package]]\nname = "clap"\nversion = "1.0.0"\n' };
const runsIn = (system, project, path, source) => met(system, [project, { [path]: source }], path);
const lockedNode = (scripts) => ({ ...node("", "", { scripts }), "pnpm-lock.yaml": "lockfileVersion: '9.0'\n" });

rung(
  "changeability.all.2",
  [
    met(
      "a goal that a pattern hands on",
      [
        go(""),
        { "main_test.go": "package main\n", Makefile: "%: common-% ;\ncommon-verify:\n\tgo test ./...\n" },
        workflow("run: make verify"),
      ],
      CI,
    ),
    met(
      "rake's default task, started through ruby",
      [
        ruby(""),
        {
          "Gemfile.lock": "GEM\n",
          Rakefile: "Rake::TestTask.new(:test)\ntask default: :test\n",
          [CI]: "on: push\njobs:\n  main:\n    steps:\n      - run: ruby -I lib -S rake\n",
        },
      ],
      CI,
    ),
    runsIn(
      "CircleCI and gotestsum",
      go(""),
      ".circleci/config.yml",
      "version: 2.1\njobs:\n  main:\n    steps:\n      - run:\n          command: gotestsum ./...\n",
    ),
    runsIn(
      "GitLab and nextest",
      lockedCrate,
      ".gitlab-ci.yml",
      ".check:\n  script: [cargo nextest run]\nlinux:\n  extends: .check\n",
    ),
    runsIn(
      "Azure's DotNetCoreCLI task",
      csharp(""),
      "azure-pipelines.yml",
      "steps:\n  - task: DotNetCoreCLI@2\n    inputs:\n      command: test\n",
    ),
    runsIn(
      "Jenkins and gradle check",
      java(""),
      "Jenkinsfile",
      "pipeline { stages { stage('Check') { steps { sh './gradlew check' } } } }",
    ),
    runsIn("Travis's default script", lockedCrate, ".travis.yml", "language: rust\n"),
    runsIn(
      "Woodpecker and ctest",
      { ...c(""), "test/CMakeLists.txt": "add_test(NAME sorts COMMAND tool)\n" },
      ".woodpecker.yml",
      "steps:\n  check:\n    image: gcc\n    commands:\n      - ctest --test-dir build\n",
    ),
    runsIn("Buildkite and swift test", swift(""), ".buildkite/pipeline.yml", "steps:\n  - command: swift test\n"),
    runsIn(
      "Bitbucket and RSpec",
      ruby(""),
      "bitbucket-pipelines.yml",
      "pipelines:\n  default:\n    - step:\n        script:\n          - bundle exec rspec\n",
    ),
    runsIn("Cirrus and uv", python(""), ".cirrus.yml", "task:\n  check_script: uv run --frozen pytest\n"),
    met(
      "a chain of pnpm scripts",
      [lockedNode({ ci: "run-s lint unit", lint: "eslint .", unit: "vitest run" }), workflow("run: pnpm run ci")],
      [CI, "package.json"],
    ),
    met(
      "a just recipe",
      [lockedCrate, workflow("run: just ci"), { justfile: "ci: unit\n\nunit:\n    cargo test\n" }],
      [CI, "justfile"],
    ),
    unmet("npm's placeholder script", [
      lockedNode({ test: 'echo "Error: no test specified" && exit 1' }),
      workflow("run: npm test"),
    ]),
    unmet("Gradle without its tests", [java(""), workflow("run: ./gradlew build -x test")]),
    unmet("tests that are only compiled", [lockedCrate, workflow("run: cargo test --no-run")]),
    unmet("pytest is only installed", [python(""), workflow("run: pip install pytest", "run: test -f README.md")]),
    unmet("a binary crate without its lockfile", [rust(""), workflow("run: cargo test")]),
    unknown("only a badge", [
      go(""),
      readme(
        "[![Build](https://ci.appveyor.com/api/projects/status/abc?svg=true)](https://ci.appveyor.com/project/acme/tool)",
      ),
    ]),
  ].map(withTests),
);

const repeated = (line, times) => ({ repeat: `${line}\n`, times });
const GO_TESTS = {
  "main_test.go": `package main\n${"func TestSort(t *testing.T) { check(t, 1, 2, 3) }\n".repeat(20)}`,
};
const PYTHON_TESTS = { "tests/test_sort.py": repeated("def test_sort():\n    assert sort([2, 1]) == [1, 2]", 60) };
const pythonWith = (signature) => [
  python(""),
  { "tool/sort.py": repeated(`def ${signature}:\n    return sorted(rows)`, 60) },
  PYTHON_TESTS,
];
const TABLE = `package main\nvar table = []int{\n${"1, 2, 3, 4,\n".repeat(1500)}}\n`;

rung("changeability.all.3", [
  met(
    "a generated file may be large",
    [go(""), GO_TESTS, { "table.go": `// Code generated by gen. DO NOT EDIT.\n\n${TABLE}` }],
    GO,
  ),
  met("annotated Python", pythonWith("sort(rows: list[int]) -> list[int]"), ["tool/sort.py", PYTHON]),
  met(
    "Rust's inline tests count as tests",
    rust("", "", `#[cfg(test)]\nmod tests {\n${"#[test] fn sorts() { assert_eq!(1, 1); }\n".repeat(1200)}}`),
    RUST,
  ),
  unmet("a large file written by hand", [go(""), GO_TESTS, { "table.go": TABLE }]),
  unmet("Python without annotations", pythonWith("sort(rows)")),
  unmet("fixtures are not tests", [
    go(""),
    { "main_test.go": "package main\n", "testdata/rows.json": repeated("[1, 2, 3]", 500) },
  ]),
]);

const noCycle = (name, project, files) =>
  met(name, [AGENT_DOCS, project, files], [...Object.keys({ ...project, ...files }), "AGENTS.md"]);
const cycle = (name, project, files) => unmet(name, [AGENT_DOCS, project, files], Object.keys(files));

rung("changeability.all.4", [
  cycle("Ruby files on a load path of their own", ruby(""), {
    "core/order.rb": 'require "item"\nclass Order; end\n',
    "core/item.rb": 'require "order"\nclass Item; end\n',
  }),
  noCycle("a gem's file that is named like a standard library", ruby(""), {
    "lib/tool/json.rb": 'require "tool/writer"\n',
    "lib/tool/writer.rb": 'require "json"\n',
  }),
  noCycle("a namespace that a comment declares", csharp(""), {
    "A.cs": "/*\nnamespace Tool.Old\n*/\nusing Tool.Store;\nnamespace Tool.Web;\nclass A {}",
    "B.cs": "using Tool.Old;\nnamespace Tool.Store;\nclass B {}",
  }),
  noCycle("import type", node('import "../src/a.ts";'), {
    "src/a.ts": 'import { b } from "./b.js";\nexport type A = typeof b;',
    "src/b.ts": 'import type { A } from "./a.js";\nexport const b = 1;',
  }),
  noCycle("TYPE_CHECKING", python(""), {
    "tool/a.py": "from tool.b import B\n",
    "tool/b.py": "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from tool.a import A\n",
  }),
  noCycle("a require inside a function", node(""), {
    "lib/a.cjs": 'const b = require("./b.cjs");',
    "lib/b.cjs": 'exports.load = () => require("./a.cjs");',
  }),
  cycle("through a barrel", node('import "../src/index.js";'), {
    "src/index.js": 'export * from "./a.js";',
    "src/a.js": 'import { b } from "./index.js";\nexport const a = b;',
  }),
  cycle("relative Python imports", python(""), {
    "tool/a.py": "from . import b\n",
    "tool/b.py": "from .a import first\n",
  }),
  cycle("require_relative", ruby('require "tool/a"'), {
    "lib/tool/a.rb": 'require_relative "b"\n',
    "lib/tool/b.rb": 'require_relative "a"\n',
  }),
  cycle("Java packages", java(""), {
    "src/main/java/acme/a/A.java": "package acme.a;\nimport acme.b.B;\npublic class A { B b; }",
    "src/main/java/acme/b/B.java": "package acme.b;\nimport acme.a.A;\npublic class B { A a; }",
  }),
  cycle("C headers", c('#include "a.h"'), { "a.h": '#include "b.h"\n', "b.h": '#include "a.h"\n' }),
  noCycle("a Python import inside a function", python(""), {
    "tool/a.py": "from tool.b import second\n",
    "tool/b.py": "def second():\n    from tool.a import first\n",
  }),
  unmet("empty agent docs", [go(""), { "CLAUDE.md": "\n" }]),
  cycle("Rust modules", rust("", "", "mod a;\nmod b;"), {
    "src/a.rs": "use crate::b::second;\npub fn first() { second() }",
    "src/b.rs": "use crate::a::first;\npub fn second() { first() }",
  }),
]);
