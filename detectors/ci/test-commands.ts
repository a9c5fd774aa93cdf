// Whether one command runs tests.

import { repositoryName } from "../files/repository-name.ts";
import { projectFiles } from "../files/roles.ts";
import { filesUnder } from "../files/tree.ts";
import { fileNameOf, joinPath, type Model, type Project } from "../kit/index.ts";
import { operandsOf, optionOf, type RunCommand } from "../tasks/script.ts";
import { fileRunBy } from "../tasks/script-files.ts";
import { speaksOfTests } from "./test-steps.ts";

const RUNNERS = [
  /^(?:pytest|unittest|nosetests|nose2|trial|stestr|green|behave|robot|ward|jest|vitest|mocha|_mocha|ava|tap|tape|uvu|jasmine|qunit|borp|lab|wtr|web-test-runner|karma|testem|nightwatch|wdio|electron-mocha|vscode-test|rspec|rspec-queue|turbo_tests|flatware|minitest|minitest-queue|jasmine-node|nodeunit|cypress-parallel|testcafe|aegir test|japa|poku|atoum|kahlan|xctest|cucumber|cucumber-js|parallel_(?:test|rspec)|phpunit|simple-phpunit|paratest|pest|behat|codecept|phpspec|ctest|gotestsum|ginkgo|bats|prove|shellspec|busted|cram|tclsh .{0,40}test\S{0,40}|vstest\.console|nunit3?-console|xunit\.console|dotnet[ -](?:nunit|xunit|vstest|fixie)|twisted\.trial|tornado\.testing|Invoke-Pester)(?:\.[cm]?js|\.phar)?(?: |$)/,
  /^(?:go|richgo|gotest|swift|dotnet|deno|bun|mix|dart|flutter|meson|bazel|buck2?|stack|cabal|sbt|lein|hatch|rye|ng|ember|playwright|react-scripts|craco|vue-cli-service|rails|django(?:-admin)?|wasm-pack|tuist|xmake|zig build|rebar3|crystal|nimble|dune)(?: [-+]\S{1,80}){0,4} (?:test|spec|runtest|eunit)\b/,
  /^cargo(?: [-+]\S{1,60}){0,3} (?:test|t|nextest run|nextest r|tarpaulin|llvm-cov(?! report| clean| show-env)|(?:hack|miri|insta|careful|minimal-versions|xtask|all-features)(?: \S{1,60}){0,8} (?:test|nextest)|test-all-features)(?: |$)/,
  /^(?:node|tsx)(?: \S{1,80}){0,6} --test\b|^cypress run|^bazel coverage|^fastlane (?:\w{1,20} )?(?:scan|\w{0,20}tests?|tests?_\w{1,20})\b/,
  /^(?:python|php)(?: -\S{1,20}){0,3} (?:\S{0,80}(?:manage\.py|setup\.py|artisan) test|\S{0,80}\b(?:phpunit|pest|paratest|pytest)\b)|^(?:manage\.py|artisan) test/,
  /^node(?: -\S{1,60}){0,4} \S{0,80}\b(?:jest|mocha|vitest)(?:\.[cm]?js)?(?: |$)/,
  /^xcodebuild(?: .{0,600})? (?:test|test-without-building)(?: |$)/,
  /^cmake --build .{0,200}(?:--target|-t)[ =](?:test|check|RUN_TESTS)\b|^cmake --workflow|^flatpak-builder --run-tests=true/,
  /^msbuild .{0,200}[-/]t(?:arget)?:\S{0,40}test/i,
];
const JVM_GOAL: Record<string, RegExp> = {
  mvn: /^(?:test|verify|package|install|deploy|integration-test|surefire:test)$/,
  gradle:
    /(?:^|:)(?:build|check|test|test(?!Classes|Fixtures|Jar|Compile)[A-Z]\w{1,60}|allTests|(?!compile|assemble|ktlint|lint|detekt)\w{1,60}(?:Test|Tests)|connected\w{0,30}Check|kover\w{1,20}Report)$/,
};
const RUNS_NOTHING =
  / (?:--no-run|--notest|--install-only|--run-tests=false|--collect-only|--co|--version|--help|--list|--listTests|-list|--list-tests|--showConfig|-DskipTests(?:=true)?|-Dmaven\.test\.skip(?:=true)?|(?:-x|--exclude-task) :?(?:test|check))(?: |$)|^go test (?:.{0,200} )?(?:-c|-run[ =]\^\$)(?: |$)/;
const TASK_RUNNERS =
  /^(?:make|ninja|just|task|npm|pnpm|yarn|bun|turbo|nx|lerna|rake|composer|tox|nox|hatch|pdm|poe|pixi|mise|mage|invoke|inv|gulp|grunt|ant|nuke|rush|moon|earthly|dagger|scons|spin|xtask|build\.(?:sh|ps1)|build)$/;
const TEST_TASK =
  /^(?:[\w-]{1,40}[:#])?(?:(?:run|unit|integration|e2e|ci|all)[-_:]?)?(?:tests?|specs?|unit|unittests?)(?:$|[-_:.])/i;
const NOT_RUNNING_TESTS =
  /lint|format|fmt|style|type|tsc|build|compile|setup|install|deps|prepare|clean|generate|download|fixture|report|upload|merge|pypi|release|publish|server|data|matrix|docs?\b/i;
const TEST_PROGRAM = /(?:^|[-_./])(?:run[-_]?|unit[-_]?|all[-_]?|self)?tests?(?:[-_]?(?:runner|suite))?(?:$|[-_./])/i;
/** What `python -m` is given to run a suite. */
const TEST_MODULE = /^(?:\w+\.)?tests?\.(?:unit|all|run\w*|test_\w+)$/;
const MAY_TEST = /^(?:cov|cover|coverage|check|verify|all)(?:$|[-_:.])/;
const SUITE_FILE = /^(?:run|index\.|all\b|suite|e2e|integration)|[._-]spec\.|test/i;
const TEST_GLOB = /^(?:\.\/)?(?:tests?|spec)\/[\w/.-]{0,80}\*|^[\w/.*-]{0,80}\*[._-](?:test|spec)\.[\w{},]{1,20}$/;
const ONLY_READS_FILES =
  /lint|fmt|format|^(?:tsc|tsd|xo|standard|prettier|biome|flow|babel|esbuild|swc|rollup|webpack|browserify|black|ruff|flake8|isort|mypy|pyright|rubocop|phpcs|phpstan|psalm|shellcheck|rm|rimraf|del|cp|cpy|mv|ln|ls|cat|chmod|touch|mkdir|sed|grep|find|git|diff|tar|zip|for|gpg|docker)$/;

/** Without a registered test, ctest finds nothing to run and succeeds. */
const hasNoCmakeTests: Model<boolean> = (project) => {
  const scripts = project.paths.filter((path) => /(?:CMakeLists\.txt|\.cmake)$/.test(path));
  const registrations = ["add_test", "addtest", "_test(", "_tests("];
  return scripts.length > 0 && !scripts.some((path) => project.mentions(path, registrations));
};

/** A runner that no table has is known by being given test files in a task that is named for tests. */
function namesTests(project: Project, { args, folder }: RunCommand): boolean {
  return args.some((arg) => {
    const isTestFile =
      project.get(projectFiles).get(joinPath(folder, arg))?.role === "test" && SUITE_FILE.test(fileNameOf(arg));
    return (
      (isTestFile && !arg.startsWith("-") && /\.(?:[cm]?[jt]sx?|py|rb|php|lua|t)$/.test(arg)) || TEST_GLOB.test(arg)
    );
  });
}

const isTestTask = (name: string) => TEST_TASK.test(name) && !NOT_RUNNING_TESTS.test(name);

const findsNothingToRun = (project: Project, { program, text }: RunCommand) =>
  RUNS_NOTHING.test(text) || (program === "ctest" && project.get(hasNoCmakeTests));

/** A command that no table knows, in a step or task for tests. */
export function isUnknownRunner(project: Project, command: RunCommand): boolean {
  return (
    !command.isFollowed &&
    isTestTask(command.tasks.at(-1) ?? "") &&
    !ONLY_READS_FILES.test(command.text.startsWith("docker run ") ? "" : command.program) &&
    !findsNothingToRun(project, command) &&
    speaksOfTests(project, command)
  );
}

/** A task or script that isn't read, and whose name leaves open whether it tests. */
export const isUnreadTestTask = ({ isFollowed, program, args }: RunCommand) =>
  !isFollowed && [program, ...args.slice(0, 2)].some((word) => MAY_TEST.test(word));

/** What a generated makefile or an unread runner does can only be told from the task's name. */
function asksForTestTask({ program, args }: RunCommand): boolean {
  const names = operandsOf(args, ["-C", "--filter"]).filter((word) => !/^(?:run|run-many|affected)$/.test(word));
  if (/^(?:install|add|i|ci)$/.test(names[0] ?? "")) return false;
  names.push(...(optionOf(args, "--target", "--targets")?.split(",") ?? []));
  return names.some((name) => isTestTask(name) || (/^(?:make|ninja)$/.test(program) && /^(?:dist)?check$/.test(name)));
}

export function runsTests(project: Project, command: RunCommand): boolean {
  const { program, args, text, tasks, isFollowed } = command;
  if (findsNothingToRun(project, command)) return false;
  if (RUNNERS.some((runner) => runner.test(text))) return true;
  if (Object.hasOwn(JVM_GOAL, program)) return args.some((arg) => JVM_GOAL[program]?.test(arg));
  const file = fileRunBy(project, command);
  if (file && project.get(projectFiles).get(file)?.role === "test")
    return SUITE_FILE.test(fileNameOf(file)) && !NOT_RUNNING_TESTS.test(file);
  // A script of the repository may only wrap the runner that it is given.
  const handed = file ? args.slice(args.findIndex((arg) => file.endsWith(fileNameOf(arg))) + 1).join(" ") : "";
  if (tasks.some(isTestTask) && RUNNERS.some((runner) => runner.test(handed))) return true;
  if (isFollowed) return false;
  if (TEST_MODULE.test(program)) return true;
  if (TASK_RUNNERS.test(program)) return asksForTestTask(command);
  // A tool may test itself with a subcommand of its own. A folder of that name would be its input.
  const [first = ""] = args;
  if (program === repositoryName(project) && /^(?:self-?)?tests?$/.test(first))
    return filesUnder(project, joinPath(command.folder, first)).length === 0;
  if (!file && isTestTask(tasks.at(-1) ?? "") && !ONLY_READS_FILES.test(program) && namesTests(project, command))
    return true;
  const executed = file ?? (command.executable.includes("/") ? program : "");
  if (executed === "" || NOT_RUNNING_TESTS.test(executed.replace(/^build\//, ""))) return false;
  return TEST_PROGRAM.test(executed) || (file !== undefined && [tasks.at(-1) ?? "", args[1] ?? ""].some(isTestTask));
}
