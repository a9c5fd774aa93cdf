import { grammarFor } from "../../grammars/index.ts";
import { clis } from "../commands/clis.ts";
import { productSources, testSources } from "../files/roles.ts";
import {
  absent,
  type Code,
  codeOf,
  collectCode,
  type Fact,
  foundIn,
  type Node,
  type Project,
  present,
  stemOf,
} from "../kit/index.ts";
import type { Program } from "../packages/package.ts";
import { invokingScript, locatesProgram, pathWords, startsInProcess, startWords } from "./invocation-signs.ts";
import { HARNESS_OF_LIBRARY, invokingCalls, LIKELY_FRONT, PROCESS_WORDS, START_FUNCTION } from "./invoking-calls.ts";

const HARNESS_WORDS = [
  "cargo_bin",
  "CARGO_BIN_EXE",
  "assert_cmd",
  "trycmd",
  "CliRunner",
  "cli_runner",
  "SetArgs",
  "ExecuteC",
  "testscript",
  "Tester",
  "run_module",
  "scripttest",
  "script_runner",
  "cmdtest",
  "parseAsRoot",
  "AssertExecuteCommand",
  "CliFx",
  "CommandLine(",
  "CLI.",
  "run_command",
  "main(",
  "Main(",
];
const LIKELY_TEST = /cli|cmd|command|main|integration|e2e|util|helper|conftest/i;
/** Data for tests, and programs that only measure or fuzz. */
const NOT_A_SUITE = /snapshot|fixture|testdata|(?:^|\/)(?:bench|fuzz)\w*\//i;
const ANY_ENTRY = /^(?:main|index|__main__|__init__|lib|mod|app|program|server|root|run)$/;
/** Calls that may invoke a program, whatever they are given. `t.Run` only starts a subtest. */
const GO_INVOCATION =
  /\b(?:SetArgs|ExecuteC|RunMain|[mM]ain|Command|CommandContext|exec\w{0,12}|spawn\w{0,4}|(?<!\b[tb]\.)Run|RunContext)\(|\b(?:testscript|cmdtest)\./;
const GO_CALLEE = /\b(?!Run\()\w{3,16}(?=\()/g;

/** The files where the programs start or declare their command lines. */
function frontFiles(project: Project, programs: Program[]): string[] {
  const roots = project.get(clis).flatMap(({ program, commands: [root] }) => {
    return root && programs.includes(program) ? codeOf(root.node).path : [];
  });
  return [...new Set([...programs.map(({ entry }) => entry.path), ...roots])];
}

function invocationWords(programs: Program[], front: string[]): string[] {
  return [
    ...HARNESS_WORDS,
    ...HARNESS_OF_LIBRARY.values(),
    ...PROCESS_WORDS,
    "runCli",
    "run_cli",
    "cli.",
    "cli(",
    "/cli",
    ".Run([]",
    "parse_from",
    "bin/",
    "Runner(",
    ...programs.flatMap(({ entry, language }) =>
      language === "python" && entry.function ? `import ${entry.function}` : [],
    ),
    ...front
      .map((path) => stemOf(path).toLowerCase())
      .filter((stem) => !ANY_ENTRY.test(stem) && !programs.some(({ name }) => name === stem)),
  ];
}

/** Go spells out each call, so a test's text shows whether it can start anything. Its suites run to megabytes. */
function* worthParsing(project: Project, tests: string[], triggers: string[], front: string[]): Generator<string> {
  const homes = project
    .get(productSources)
    .filter((path) => path.endsWith(".go") && (front.includes(path) || LIKELY_FRONT.test(path)));
  const isDeclared = (name: string) => homes.some((path) => project.mentions(path, [` ${name}(`]));
  const startsCalledIn = (path: string) =>
    foundIn(project, path, "calls of start functions", () =>
      [...new Set(project.text(path)?.match(GO_CALLEE))].filter((name) => START_FUNCTION.test(name)),
    );
  for (const path of tests) {
    const isGoCandidate = path.endsWith(".go") && project.mentions(path, triggers);
    if (!isGoCandidate || project.matches(path, GO_INVOCATION) || startsCalledIn(path).some(isDeclared)) yield path;
  }
}

/** A test that starts one of the programs, or calls its entry point. */
export function invokingTest(project: Project, programs: Program[]): Fact {
  const front = frontFiles(project, programs);
  const tests = project.get(testSources).filter((path) => grammarFor(path) && !NOT_A_SUITE.test(path));
  const files = [...new Set([...tests, ...front.filter((path) => path.endsWith(".rs"))])];
  files.sort((a, b) => Number(LIKELY_TEST.test(b)) - Number(LIKELY_TEST.test(a)));
  const triggers = invocationWords(programs, front);
  const { hits, gap } = collectCode(project, {
    files: worthParsing(project, files, triggers, front),
    triggers,
    find: (code) => invokingCalls(project, code, programs, front),
    limit: 1,
  });
  const first = (triggers: string[], find: (code: Code) => Node[]) =>
    collectCode(project, { files: tests, triggers, find, limit: 1 }).hits[0];
  const startsProcesses = () => tests.some((path) => project.mentions(path, PROCESS_WORDS));
  const hit =
    hits[0] ??
    first(startWords(project, programs), (code) => startsInProcess(project, code, programs)) ??
    (startsProcesses() ? first(pathWords(programs), (code) => locatesProgram(code, programs)) : undefined);
  const invocation = hit ? project.cite(hit) : invokingScript(project, programs);
  return invocation ? present([invocation]) : (gap ?? absent());
}
