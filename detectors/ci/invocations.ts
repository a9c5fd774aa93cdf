import { grammarFor } from "../../grammars/index.ts";
import { projectFiles, testSources } from "../files/roles.ts";
import {
  absent,
  type CallNode,
  type Code,
  codeOf,
  collectCode,
  definitionsOf,
  dotted,
  type Evidence,
  type Fact,
  fileNameOf,
  nameOf,
  type Project,
  present,
  within,
} from "../kit/index.ts";
import type { Program } from "../packages/package.ts";
import { splitShell } from "../shell/split.ts";
import { isShellFile } from "../tasks/script-files.ts";
import { programOf } from "../tasks/wrappers.ts";

/** Calls that exist to run a command from its tests. */
const HARNESS =
  /^(?:cargo_bin|cargo_bin_cmd|get_cargo_bin|assert_cmd_snapshot|CliRunner|test_cli_runner|SetArgs|ExecuteC|RunMain|CommandTester|ApplicationTester|CommandAppTester|run_command_and_stop)$/;
const HARNESS_IN_FULL =
  /^(?:trycmd\.TestCases\.new|testscript\.(?:Run|Main)|CommandLine\(\)\.execute|(?:\w{1,40}\.){0,4}C(?:LI|li)(?:\.\w{1,40})?\.(?:start|new\(\)\.run))$|(?:^|\.)(?:Main|Program|App)\.[mM]ain$/;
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
  "CommandLine(",
  "CLI.",
  "run_command",
  "main(",
  "Main(",
];
const PROCESS_WORDS = [
  "subprocess",
  "child_process",
  "execa",
  "tinyexec",
  "spawn",
  "exec.Command",
  "process::",
  "Command::new",
  "Open3",
  "popen",
  "system(",
  "Process",
  "Deno.Command",
  "pexpect",
  "CliWrap",
  "zx",
];
const STARTS_A_PROCESS =
  /^(?:check_call|check_output|Popen|exec\w{0,12}|spawn\w{0,4}|fork|x|\$|Command(?:Context)?|capture[23]e?|popen\w{0,2}|system|Wrap|Process\w{0,9})$/;
const STARTS_IN_FULL = /Command\.new$|^(?:(?:subprocess|sp|pexpect|ctx)\.)?(?:run|call)$/;
const START_FUNCTION = /^(?:main|run|cli|execute|start|runCli|runMain|run_cli|run_main|realMain|Run|Main|Execute)$/;
const TAKES_ARGUMENTS = /^(?:Run|RunContext|parse|parseAsync|try_parse_from|parse_from)$/;
const INTERPRETER = /^(?:node|python3?|php|ruby|bun|npx|dotnet|java|go run|go$)(?: |$)/;
const CLI_FILE = /(?:^|\/)cli\w{0,10}\.\w+$/;
const LIKELY_TEST = /cli|cmd|command|main|integration|e2e|util|helper|conftest/i;
const TEST_SCRIPT = /(?:^|\/)[^./]+$|\.(?:sh|bash|bats|t|ps1|exp|txtar|zsh)$/;
const SCRIPTS_READ = 60;

/** Whether a command line or a path starts with one of the programs. */
function namesProgram(text: string, programs: Program[]): boolean {
  const stemOf = (path: string) =>
    fileNameOf(path)
      .replace(/\.\w{1,4}$/, "")
      .toLowerCase();
  const first = text.split(" ")[0] ?? "";
  const stem = stemOf(first);
  return programs.some(({ name, entry }) => {
    const isItsScript = /\.[cm]?[jt]s$/.test(first) && stem !== "index" && ["cli", stemOf(entry.path)].includes(stem);
    return stem === name.toLowerCase() || isItsScript || text.includes(`-m ${name}`);
  });
}

function startsAsProcess(project: Project, call: CallNode, programs: Program[]): boolean {
  const code = codeOf(call);
  const isStart =
    call.args.length > 0 && (STARTS_A_PROCESS.test(nameOf(call)) || STARTS_IN_FULL.test(dotted(call.callee)));
  if (!isStart || !project.mentions(code.path, PROCESS_WORDS)) return false;
  const [given] = call.args[0]?.kind === "array" ? call.args[0].items : call.args;
  const first = given?.kind === "template" ? given.parts[0] : given;
  if (first?.kind === "string" && !INTERPRETER.test(first.value)) return namesProgram(first.value, programs);
  // The program's path is in a variable or a later argument.
  return code.all("string").some(({ value }) => namesProgram(value.replace(INTERPRETER, ""), programs));
}

function passesItsArguments(call: CallNode, programs: Program[]): boolean {
  const starts = call.args.flatMap((list) => (list.kind === "array" ? list.items.slice(0, 2) : []));
  return (
    TAKES_ARGUMENTS.test(nameOf(call)) &&
    starts.some((item) => item.kind === "string" && namesProgram(item.value, programs))
  );
}

function callsItsStart(project: Project, call: CallNode, programs: Program[]): boolean {
  if (!START_FUNCTION.test(nameOf(call))) return false;
  return definitionsOf(project, call).some((definition) => {
    const { path } = codeOf(definition);
    if (programs.some(({ entry }) => entry.path === path)) return true;
    const isProduct = project.get(projectFiles).get(path)?.role === "product";
    return isProduct && (/^main$/i.test(nameOf(call)) || CLI_FILE.test(path));
  });
}

function usesHarness(call: CallNode): boolean {
  const readsVariable = /^(?:env|var|var_os)$/.test(nameOf(call));
  if (readsVariable) return within(call, "string").some(({ value }) => value.startsWith("CARGO_BIN_EXE"));
  return HARNESS.test(nameOf(call)) || HARNESS_IN_FULL.test(dotted(call.callee));
}

function invokingCalls(project: Project, code: Code, programs: Program[]): CallNode[] {
  // Rust's `#[test]` functions are not among a file's own code.
  return [...code.all("call"), ...within(code.inlineTests, "call")].filter(
    (call) =>
      usesHarness(call) ||
      startsAsProcess(project, call, programs) ||
      passesItsArguments(call, programs) ||
      callsItsStart(project, call, programs),
  );
}

function invokingScript(project: Project, names: string[]): Evidence | undefined {
  const scripts = [...project.get(projectFiles).values()].filter(
    ({ path, role }) => role === "test" && TEST_SCRIPT.test(path),
  );
  for (const { path } of scripts.slice(0, SCRIPTS_READ)) {
    const text = project.text(path) ?? "";
    if (!isShellFile(path, text) && !path.includes(".")) continue;
    const command = splitShell(text).find(({ words }) =>
      words.slice(0, /^(?:\$|run$|exec$)/.test(words[0] ?? "") ? 3 : 1).some((word) => names.includes(programOf(word))),
    );
    if (command) return project.citeLine(path, command.offset + 1);
  }
  return undefined;
}

/** A test that starts one of the programs, or calls its entry point. */
export function invokingTest(project: Project, programs: Program[]): Fact {
  const files = project.get(testSources).filter((path) => grammarFor(path));
  const { hits, gap } = collectCode(project, {
    files: files.toSorted((a, b) => Number(LIKELY_TEST.test(b)) - Number(LIKELY_TEST.test(a))),
    triggers: [
      ...HARNESS_WORDS,
      ...PROCESS_WORDS,
      "runCli",
      "run_cli",
      "cli.",
      "cli(",
      "/cli",
      ".Run([]",
      "parse_from",
    ],
    find: (code) => invokingCalls(project, code, programs),
    limit: 1,
  });
  const invocation = hits[0]
    ? project.cite(hits[0])
    : invokingScript(
        project,
        programs.map(({ name }) => name),
      );
  return invocation ? present([invocation]) : (gap ?? absent());
}
