import { projectFiles } from "../files/roles.ts";
import {
  type CallNode,
  type Code,
  codeOf,
  definitionsOf,
  dotted,
  type FunctionNode,
  fileNameOf,
  folderOf,
  heldBy,
  type Node,
  nameOf,
  type Project,
  stemOf,
  within,
  wordsOf,
} from "../kit/index.ts";
import type { Program } from "../packages/package.ts";
import { unwrap } from "../tasks/wrappers.ts";

/** Calls that exist to run a command from its tests. */
const HARNESS =
  /^(?:cargo_bin|cargo_bin_cmd|get_cargo_bin|assert_cmd_snapshot|CliRunner|test_cli_runner|SetArgs|ExecuteC|RunMain|CommandTester|ApplicationTester|CommandAppTester|run_command_and_stop|run_module|TestFileEnvironment|parseAsRoot|AssertExecuteCommand|FakeInMemoryConsole|FakeConsole)$/;
const HARNESS_IN_FULL =
  /^(?:trycmd\.TestCases\.new|script_runner\.run|cmdtest\.Read|testscript\.(?:Run|Main)|CommandLine\(\)\.execute|(?:\w{1,40}\.){0,4}C(?:LI|li)(?:\.\w{1,40})?\.(?:start|new\(\)\.run))$|(?:^|\.)(?:Main|Program|App)\.[mM]ain$/;
/** Calls with ordinary names that run a command in a file which uses that library. */
export const HARNESS_OF_LIBRARY = new Map([
  ["runCommand", "@oclif/test"],
  ["test", "clikt.testing"],
  ["InvokeAsync", "System.CommandLine"],
  ["execute", "picocli.CommandLine"],
]);
export const PROCESS_WORDS = [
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
  "shelljs",
  "shell_exec",
  "proc_open",
  "node-pty",
  "duct::",
  "xshell",
  "icmd.",
  "gexec.",
  "aruba",
  "cli-testing-library",
  "nixt",
  "Medallion",
  "rexpect",
];
const STARTS_A_PROCESS =
  /^(?:check_call|check_output|Popen|exec\w{0,12}|spawn\w{0,4}|fork|x|\$|Command(?:Context)?|capture[23]e?|popen\w{0,2}|system|Wrap|Process\w{0,9})$/;
const STARTS_IN_FULL = /Command\.new$|^(?:(?:subprocess|sp|pexpect|ctx)\.)?(?:run|call)$/;
export const START_FUNCTION =
  /^_?(?:(?:run|real|do|inner|try|exec|execute|start|cli)_?)?(?:main|run|cli|execute|exec|start|app|cmd|command|args)$/i;
const ARGUMENT_LIST = /^(?:argv|args|arguments|raw_?args|cli_?args)$/i;
export const LIKELY_FRONT = /cli|cmd|command|main|runner|launcher|application/i;
const TAKES_ARGUMENTS = /^(?:Run|RunContext|parse|parseAsync|try_parse_from|parse_from)$/;
const INTERPRETER = /^(?:node|python3?|php|ruby|bun|npx|dotnet|java|go run|go$)(?: |$)/;
const CLI_FILE = /(?:^|\/)cli\w{0,10}\.\w+$/;
const HOLDS_A_PROGRAM = /^(?:built |compiled |test )?(.{1,60}?) (?:bin|binary|exe|executable)(?: path)?$/;

/** A longer one is part of a dotted name, such as the module `tool.config`. */
const PROGRAM_ENDING = /\.\w{1,5}$/;
/** Whether a command line or a path starts with one of the programs. */
function namesProgram(text: string, programs: Program[]): boolean {
  const first = text.split(" ")[0] ?? "";
  const stem = fileNameOf(first).replace(PROGRAM_ENDING, "").toLowerCase();
  return programs.some(({ name, entry }) => {
    const isInItsBin = folderOf(entry.path).endsWith("bin") && /(?:^|\/)bin\/(?:dev|run)\b/.test(first);
    const isItsScript =
      /\.(?:[cm]?[jt]s|py|rb|php)$/.test(first) &&
      (first.endsWith(entry.path) ||
        /^cli\b/.test(stem) ||
        (stem !== "index" && stem === stemOf(entry.path).toLowerCase()));
    return (
      [stem, stem.replace(/-(?:cli|debug)$/, "")].includes(name.toLowerCase()) ||
      isItsScript ||
      isInItsBin ||
      text.includes(`-m ${name}`)
    );
  });
}

/** `[sys.executable, "-m", "tool.cli"]`, or the same list built for a helper. */
function runsItsModule(code: Code, programs: Program[]): boolean {
  const isOwn = (module: string) =>
    programs.some(({ entry }) => {
      const folder = `/${module.replaceAll(".", "/")}`;
      return [`${folder}.py`, `${folder}/`].some((part) => `/${entry.path}`.includes(part));
    });
  return code.all("array").some(({ items: [, flag, module] }) => {
    return flag?.kind === "string" && flag.value === "-m" && module?.kind === "string" && isOwn(module.value);
  });
}

/** `TOOL_BINARY` or `toolExe`, whose value often comes from the environment. */
function isNamedAfterProgram(node: Node | undefined, programs: Program[]): boolean {
  const held = HOLDS_A_PROGRAM.exec(wordsOf(nameOf(node)))?.[1];
  return programs.some(({ name }) => wordsOf(name) === held);
}

/** The strings that a call's command line starts with. */
function wordsGiven({ args }: CallNode): string[] {
  const given = args.flatMap((arg) => (arg.kind === "array" ? arg.items : arg));
  return given
    .map((one) => (one.kind === "template" ? one.parts[0] : one))
    .flatMap((one) => (one?.kind === "string" ? one.value.split(" ") : "?"));
}

function startsAsProcess(project: Project, call: CallNode, programs: Program[]): boolean {
  const code = codeOf(call);
  const isStart =
    call.args.length > 0 && (STARTS_A_PROCESS.test(nameOf(call)) || STARTS_IN_FULL.test(dotted(call.callee)));
  if (!isStart) return false;
  const [given] = call.args[0]?.kind === "array" ? call.args[0].items : call.args;
  const first = given?.kind === "template" ? given.parts[0] : given;
  const line = first?.kind === "string" ? first.value : undefined;
  const isInterpreted = line !== undefined && INTERPRETER.test(line);
  // A line that starts an interpreter speaks for itself, whichever helper runs it.
  if (!isInterpreted && !project.mentions(code.path, PROCESS_WORDS)) return false;
  if (line !== undefined && !isInterpreted) return namesProgram(unwrap(wordsGiven(call)).join(" "), programs);
  if (isNamedAfterProgram(nameOf(call) === "CommandContext" ? call.args[1] : first, programs)) return true;
  // The program's path is in a variable or a later argument.
  const strings = [...code.all("string"), ...within(code.inlineTests, "string")];
  return (
    runsItsModule(code, programs) || strings.some(({ value }) => namesProgram(value.replace(INTERPRETER, ""), programs))
  );
}

/** The list that an argument is, also through a variable and a call such as `iter()`. */
function listBehind(project: Project, argument: Node): Node[] {
  const receiver = argument.kind === "call" && argument.callee.kind === "member" ? argument.callee.object : argument;
  const list = heldBy(project, receiver);
  return list.kind === "array" ? list.items : [];
}

function passesItsArguments(project: Project, call: CallNode, programs: Program[]): boolean {
  if (!TAKES_ARGUMENTS.test(nameOf(call))) return false;
  const starts = call.args.flatMap((argument) => listBehind(project, argument).slice(0, 2));
  return starts.some((item) => item.kind === "string" && namesProgram(item.value, programs));
}

const takesCommandLine = ({ parameters }: FunctionNode) =>
  parameters.some(({ name, type = "" }) => name === "argv" || (ARGUMENT_LIST.test(name) && /str/i.test(type)));

/** The test calls the function that takes the command line. */
function callsItsStart(project: Project, call: CallNode, programs: Program[], front: string[]): boolean {
  const isEntry = programs.some(({ entry }) => entry.function === nameOf(call));
  if (!isEntry && !START_FUNCTION.test(nameOf(call))) return false;
  return definitionsOf(project, call).some((definition) => {
    const { path } = codeOf(definition);
    if (project.get(projectFiles).get(path)?.role !== "product") return false;
    if (/^main$/i.test(nameOf(call))) return true;
    const isGivenArguments = definition.kind === "function" && takesCommandLine(definition);
    return front.includes(path) || CLI_FILE.test(path) || (isGivenArguments && LIKELY_FRONT.test(path));
  });
}

/** yargs and commander run a command's handler when they parse its line. */
function drivesItsParser(project: Project, call: CallNode, front: string[]): boolean {
  if (!TAKES_ARGUMENTS.test(nameOf(call)) || call.args.length === 0 || call.callee.kind !== "member") return false;
  return (
    /script$/.test(codeOf(call).language) &&
    definitionsOf(project, call.callee.object).some(
      (definition) => definition.kind === "binding" && front.includes(codeOf(definition).path),
    )
  );
}

function usesHarness(project: Project, call: CallNode): boolean {
  const library = HARNESS_OF_LIBRARY.get(nameOf(call));
  if (library && project.mentions(codeOf(call).path, [library])) return true;
  const readsVariable = /^(?:env|var|var_os)$/.test(nameOf(call));
  if (readsVariable) return within(call, "string").some(({ value }) => value.startsWith("CARGO_BIN_EXE"));
  return HARNESS.test(nameOf(call)) || HARNESS_IN_FULL.test(dotted(call.callee));
}

export function invokingCalls(project: Project, code: Code, programs: Program[], front: string[]): CallNode[] {
  // Rust's `#[test]` functions are not among a file's own code.
  const own = project.get(projectFiles).get(code.path)?.role === "product" ? [] : code.all("call");
  return [...own, ...within(code.inlineTests, "call")].filter(
    (call) =>
      usesHarness(project, call) ||
      startsAsProcess(project, call, programs) ||
      passesItsArguments(project, call, programs) ||
      callsItsStart(project, call, programs, front) ||
      drivesItsParser(project, call, front),
  );
}
