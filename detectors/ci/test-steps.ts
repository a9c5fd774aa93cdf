// What is left when no table knows a command: the step's title and the command's own words both say that it tests.
import { filesUnder } from "../files/tree.ts";
import { joinPath, type Project } from "../kit/index.ts";
import type { RunCommand } from "../tasks/script.ts";
import type { CiAction } from "./pipeline.ts";

const TEST_TITLE =
  /^(?:(?:run|running|execute|(?:build|lint|linting) (?:and|&)(?: run)?) )?(?:(?:the|all|unit|integration|e2e|end-to-end|functional|acceptance)[ -])*(?:tests?|testing|specs|test suite)(?:$| (?:\(|with |on |in |for |and |\$))/;
const RUNNER_NAME =
  /(?:^|\/)(?:pytest|unittest|nunit|xunit|mstest|vstest|junit|testng|phpunit|rspec|mocha|jest|vitest|cypress|gotestsum|nextest|ctest)(?:$|[/:@.-])/;
const STARTS_OTHERS = /^(?:docker|podman|dotnet|mono|java|node|php|ruby|python)$/;
const TEST_GOAL = /^(?:run[-_]?)?(?:unit[-_]?)?tests?(?:[:.](?:unit|all|ci|cov|coverage|integration|e2e|functional))?$/;
const PREPARES =
  /^(?:install|add|i|ci|sync|get|download|pull|build|--build|compile|vet|restore|publish|create|setup|exec|db:\S+)$|migrat/;
const NO_RUNNER =
  /^(?:c\+\+|cc|gcc|g\+\+|clang|cmake|msbuild|curl|wget|tee|set|unset|which|type|createdb|dropdb|psql|mysql|kill|pkill|export|source|\.|case|codecov|coveralls)$/;

const REPORTS_ON_TESTS =
  /^codecov\/|coveralls|test-reporter$|junit-report$|publish-unit-test-result|^publishtestresults$/;

/** The step hands on what only a run of tests leaves behind: its results or its coverage. */
export const reportsOnTests = ({ name }: CiAction) => REPORTS_ON_TESTS.test(name);

/** The task that a step or job stands for, by its title. */
export function taskOfTitle(title: string | undefined): string | undefined {
  const plain = title?.toLowerCase().replace(/^[^a-z]+/, "");
  return plain && TEST_TITLE.test(plain) ? "test" : undefined;
}

/** The command is handed a test runner, or a goal that is named for tests and is no file. */
export function speaksOfTests(project: Project, { program, text, folder }: RunCommand): boolean {
  const words = text.split(" ");
  if (NO_RUNNER.test(program) || words.slice(1, 4).some((word) => PREPARES.test(word))) return false;
  const isPath = (word: string) => filesUnder(project, joinPath(folder, word)).length > 0;
  const isGoal = (word: string, index: number) =>
    TEST_GOAL.test(word) && !/^-(?!m$)/.test(words[index - 1] ?? "") && (words[index - 1] === "-m" || !isPath(word));
  // Other tools are told a runner's name too, as a package to look at or leave out.
  const isRunner = (word: string, index: number) =>
    RUNNER_NAME.test(word) && (index === 0 || STARTS_OTHERS.test(program) || words[index - 1] === "-m");
  return words.some((word, index) => !word.startsWith("-") && (isRunner(word, index) || isGoal(word, index)));
}
