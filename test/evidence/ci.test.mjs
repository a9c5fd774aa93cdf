import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { ciCommands } from "../../detectors/ci/commands.ts";
import { runsTests } from "../../detectors/ci/test-commands.ts";
import { splitShell } from "../../detectors/shell/split.ts";
import { openProject } from "../../src/open-project.ts";
import { makeRepository } from "../support/repository.mjs";

const WORKFLOW = ".github/workflows/ci.yml";
const SEEDED = { seed: 7, numRuns: 30 };

const workflow = (job) => ({ [WORKFLOW]: stringify({ jobs: { ci: job } }) });
const running = (run) => workflow({ steps: [{ run }] });

async function commandsOf(files) {
  const { project } = await openProject(makeRepository(files), { cache: false });
  const commands = project.get(ciCommands);
  return { commands, tests: commands.find((command) => runsTests(project, command)) };
}

/** The files, then the test command and the place where it is written. */
const ways = {
  "make, with an include and variables": [
    {
      ...running("make -C api check"),
      "api/Makefile": "GO ?= go\ninclude t.mk\ncheck: t\n",
      "api/t.mk": "t:\n\t@$(GO) test \\\n\t./...\n",
    },
    "go test ./... api/t.mk:2",
  ],
  just: [
    { ...running("just ci"), justfile: "ci: unit\n\nunit *args:\n  @cargo nextest run\n" },
    "cargo nextest run justfile:4",
  ],
  Taskfile: [
    {
      ...running("task"),
      "Taskfile.yml": "tasks:\n  default:\n    deps: [unit]\n  unit:\n    cmds:\n      - go test\n",
    },
    "go test Taskfile.yml:6",
  ],
  tox: [
    { ...running("uvx tox -e py312"), "tox.ini": "[testenv]\ncommands =\n  pytest {posargs}\n" },
    "pytest tox.ini:3",
  ],
  nox: [
    {
      ...running("nox -s unit"),
      "noxfile.py": "import nox\n@nox.session\ndef unit(session):\n    session.run('pytest')\n",
    },
    "pytest noxfile.py:4",
  ],
  "a workspace under turbo": [
    {
      ...running("pnpm verify"),
      "package.json": '{ "scripts": { "verify": "turbo run unit" } }',
      "packages/a/package.json": '{\n"scripts": {\n"unit": "cross-env CI=1 vitest"\n} }',
    },
    "vitest packages/a/package.json:3",
  ],
  composer: [
    {
      ...running("composer ci"),
      "composer.json": '{ "scripts": { "ci": ["@unit"],\n"unit": "@php vendor/bin/phpunit" } }',
    },
    "phpunit composer.json:2",
  ],
  rake: [
    { ...running("bundle exec rake"), Rakefile: "RSpec::Core::RakeTask.new\ntask default: :spec\n" },
    "rspec Rakefile:1",
  ],
  "Rails's default task": [{ ...running("rake"), Rakefile: "Rails.application.load_tasks\n" }, "rails test Rakefile:1"],
  "a shell script": [
    { ...running("./ci/run.sh"), "ci/run.sh": "cd app\nif true; then ctest; fi\n" },
    "ctest ci/run.sh:2",
  ],
  "a local action's input": [
    {
      ...workflow({ steps: [{ uses: "./.github/actions/go", with: { goal: "test" } }] }),
      ".github/actions/go/action.yml": "runs:\n  steps:\n    - run: go ${{ inputs.goal }}\n",
    },
    "go test .github/actions/go/action.yml:3",
  ],
  "a reusable workflow": [
    {
      ...workflow({ uses: "./.github/workflows/unit.yml" }),
      ".github/workflows/unit.yml": "jobs: { a: { steps: [run: swift test] } }",
    },
    "swift test .github/workflows/unit.yml:1",
  ],
  "a variable and a matrix": [
    workflow({
      steps: [{ run: "${{ env.TOOL }} ${{ matrix.goal }}" }],
      env: { TOOL: "cargo" },
      strategy: { matrix: { goal: ["build", "test"] } },
    }),
    `cargo test ${WORKFLOW}:4`,
  ],
  "a working directory": [
    {
      ...workflow({ steps: [{ run: "npm test", "working-directory": "web" }] }),
      "web/package.json": '{ "scripts": { "test": "jest" } }',
    },
    "jest web/package.json:1",
  ],
  "a BOM, CRLF and an anchor": [
    { ".gitlab-ci.yml": "\uFEFF.base: &base\r\n  script:\r\n    - dotnet test\r\nunit:\r\n  <<: *base\r\n" },
    "dotnet test .gitlab-ci.yml:3",
  ],
  CircleCI: [
    { ".circleci/config.yml": "jobs:\n  a:\n    steps:\n      - run: { command: mvn verify }\n" },
    "mvn verify .circleci/config.yml:4",
  ],
  "Travis's default": [{ ".travis.yml": "language: rust\n" }, "cargo test .travis.yml:1"],
  Azure: [
    { "azure-pipelines.yml": "steps:\n- task: DotNetCoreCLI@2\n  inputs: { command: test }\n" },
    "dotnet test azure-pipelines.yml:2",
  ],
  AppVeyor: [{ "appveyor.yml": "test_script:\n- cmd: .\\gradlew.bat check\n" }, "gradle check appveyor.yml:2"],
  Jenkins: [{ Jenkinsfile: "node {\n  // sh 'pytest'\n  sh '''\n    rspec\n  '''\n}\n" }, "rspec Jenkinsfile:4"],
  Woodpecker: [{ ".woodpecker/a.yml": "steps:\n  a:\n    commands: [go test]\n" }, "go test .woodpecker/a.yml:3"],
};

test.each(Object.entries(ways))("finds tests run through %s", async (_, [files, expected]) => {
  const { tests } = await commandsOf(files);
  const { path, line } = tests?.chain.at(-1) ?? {};
  expect(`${tests?.text} ${path}:${line}`).toBe(expected);
});

test("an environment of tox that only lints runs no tests", async () => {
  const ini = "[testenv]\ncommands = pytest\n[testenv:lint]\ncommands = ruff check\n";
  const { commands } = await commandsOf({ ...running("tox -e lint"), "tox.ini": ini });
  expect(commands.map(({ program }) => program)).toEqual(["tox", "ruff"]);
});

test("a command is cited where it stands whole, not where a longer one starts alike", async () => {
  const { commands } = await commandsOf(workflow({ steps: [{ run: "rake db:create" }, { run: "rake" }] }));
  expect(commands.map(({ chain }) => chain[0].line)).toEqual([4, 5]);
});

const TASKS = 6;
const graphs = fc.array(fc.array(fc.nat(TASKS - 1), { maxLength: 2 }), { minLength: TASKS, maxLength: TASKS });
const runners = {
  prerequisites: (graph) => ({
    ...running("make t0"),
    Makefile: graph.map((needs, n) => `t${n}: ${needs.map((to) => `t${to}`).join(" ")}\n\tstep ${n}\n`).join(""),
  }),
  "recursive make": (graph) => ({
    ...running("make t0"),
    Makefile: graph
      .map((needs, n) => `t${n}:\n\tstep ${n}\n${needs.map((to) => `\t$(MAKE) t${to}\n`).join("")}`)
      .join(""),
  }),
  "npm scripts": (graph) => ({
    ...running("npm run t0"),
    "package.json": JSON.stringify({
      scripts: Object.fromEntries(
        graph.map((needs, n) => [`t${n}`, [`step ${n}`, ...needs.map((to) => `npm run t${to}`)].join(" && ")]),
      ),
    }),
  }),
  "local actions": (graph) => ({
    ...workflow({ steps: [{ uses: "./t0" }] }),
    ...Object.fromEntries(
      graph.map((needs, n) => [
        `t${n}/action.yml`,
        stringify({ runs: { steps: [{ run: `step ${n}` }, ...needs.map((to) => ({ uses: `./t${to}` }))] } }),
      ]),
    ),
  }),
};

test.each(Object.entries(runners))("through %s, exactly the reachable steps run, and loops end", async (_, filesOf) => {
  const property = fc.asyncProperty(graphs, async (graph) => {
    const reached = new Set([0]);
    for (const task of reached) for (const need of graph[task]) reached.add(need);
    const steps = (await commandsOf(filesOf(graph))).commands.filter(({ program }) => program === "step");
    expect(new Set(steps.map(({ args }) => Number(args[0])))).toEqual(reached);
    for (const { chain } of steps) expect(chain[0].path).toBe(WORKFLOW);
  });
  await fc.assert(property, SEEDED);
});

test("quoted words come back as they were, on their lines", () => {
  const word = fc.stringMatching(/^[a-z ;|&#<>"()]{1,8}$/);
  const scripts = fc.array(fc.array(word, { maxLength: 3 }), { maxLength: 4 });
  const property = fc.property(scripts, (lines) => {
    const script = lines.map((words) => ["run", ...words.map((one) => `'${one}'`)].join(" ")).join("\n");
    expect(splitShell(script)).toEqual(
      lines.map((words, offset) => ({ words: ["run", ...words], assigns: [], offset })),
    );
  });
  fc.assert(property, { seed: 7 });
});

test("any text splits into commands that lie within it", () => {
  const pieces = fc.constantFrom("a", " ", "\n", "'", '"', "\\", "$(", "${", ")", "}", "<<A", "A", "#", ";", ">", "`");
  const property = fc.property(fc.array(pieces, { maxLength: 30, size: "max" }), (parts) => {
    const script = parts.join("");
    expect(splitShell(script).every(({ offset }) => offset < script.split("\n").length)).toBe(true);
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});

test("a here-document holds no commands", () => {
  const commands = splitShell("cat <<'END' >notes\npytest\nEND\nA=1 make 2>&1 | tee log");
  expect(commands.map(({ words }) => words.join(" "))).toEqual(["cat", "make", "tee log"]);
});
