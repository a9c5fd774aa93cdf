import { clis } from "../commands/clis.ts";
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
  type FactDetector,
  fileNameOf,
  folderOf,
  joinPath,
  nameOf,
  type Project,
  present,
  within,
} from "../kit/index.ts";
import type { Program } from "../packages/package.ts";
import { splitShell } from "../shell/split.ts";
import { programBehind } from "../shipping/names.ts";
import { ends } from "../shipping/sources.ts";
import type { RunCommand } from "../tasks/script.ts";
import { fileRunBy, isShellFile } from "../tasks/script-files.ts";
import { programOf } from "../tasks/wrappers.ts";
import { findInCi } from "./commands.ts";
import { TEST_FILES } from "./runs-tests.ts";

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
  /^(?:run|call|check_call|check_output|Popen|exec\w{0,12}|spawn\w{0,4}|fork|x|\$|Command(?:Context)?|capture[23]e?|popen\w{0,2}|system|Wrap|Process\w{0,9})$/;
const START_FUNCTION = /^(?:main|run|cli|execute|start|runCli|runMain|run_cli|run_main|realMain|Run|Main|Execute)$/;
const TAKES_ARGUMENTS = /^(?:Run|RunContext|parse|parseAsync|try_parse_from|parse_from)$/;
const LIKELY_TEST = /cli|cmd|command|main|integration|e2e|util|helper|conftest/i;
const TEST_SCRIPT = /(?:^|\/)[^./]+$|\.(?:sh|bash|bats|t|ps1|exp|txtar|zsh)$/;
const USES_TOOLS = /deploy|triage|issue|label|stale|auto|bump|homebrew/i;
const SCRIPTS_READ = 60;

function isInvocation(project: Project, command: RunCommand, programs: Program[]): boolean {
  const file = fileRunBy(project, command);
  return programs.some(({ name, entry, language, package: owner }) => {
    if (file)
      return (
        file === entry.path ||
        (/(?:^|\/)(?:bin|exe)\//.test(file) && !command.isFollowed && fileNameOf(file).split(".")[0] === name)
      );
    // A workflow that manages releases or issues may use an installed copy as a tool.
    const isBuiltHere = () => command.executable.includes("/") || !USES_TOOLS.test(command.chain[0]?.path ?? "");
    if (command.program === name || command.program === `${name}.phar`) return isBuiltHere();
    if (language === "python") return entry.path.endsWith(`${command.program}/__main__.py`);
    if (language === "go" && command.text.startsWith("go run ")) {
      return command.args.some(
        (arg) => /^\.|\.go$/.test(arg) && [entry.path, folderOf(entry.path)].includes(joinPath(command.folder, arg)),
      );
    }
    if (!/^(?:cargo|swift|dotnet) run\b/.test(command.text) || command.args.includes("--example")) return false;
    const chooses = command.args.some((arg) => /^(?:-p|--package|--bin|--project|--manifest-path)\b/.test(arg));
    return chooses
      ? command.args.some((arg) => arg === name || arg === owner?.name || arg.includes(`/${name}`))
      : owner?.root === command.folder;
  });
}

function invokingCalls(project: Project, code: Code, programs: Program[]): CallNode[] {
  const entries = new Set(programs.map(({ entry }) => entry.path));
  const namesIt = (text: string) =>
    programs.some(({ name, entry }) => {
      const first = text.split(" ")[0] ?? "";
      const stem = (path: string) => fileNameOf(path).replace(/\.\w{1,4}$/, "");
      return (
        stem(first).toLowerCase() === name.toLowerCase() ||
        text.includes(`-m ${name}`) ||
        (/\.[cm]?[jt]s$/.test(first) &&
          (stem(first) === "cli" || (stem(first) === stem(entry.path) && stem(first) !== "index")))
      );
    });
  const isNamedHere = code.all("string").some(({ value }) => namesIt(value));
  const startsIt = (call: CallNode) => {
    if (dotted(call.callee).endsWith("Command.new")) return isNamedHere;
    if (!STARTS_A_PROCESS.test(nameOf(call)) || !isNamedHere || !project.mentions(code.path, PROCESS_WORDS))
      return false;
    const [given] = call.args[0]?.kind === "array" ? call.args[0].items : call.args;
    const first = given?.kind === "template" ? given.parts[0] : given;
    return (
      first?.kind !== "string" ||
      namesIt(first.value) ||
      /^(?:node|python3?|php|ruby|go|bun|npx|dotnet|java)\b/.test(first.value)
    );
  };
  const passesItsArguments = (call: CallNode) =>
    TAKES_ARGUMENTS.test(nameOf(call)) &&
    call.args.some(
      (list) =>
        list.kind === "array" && list.items.slice(0, 2).some((item) => item.kind === "string" && namesIt(item.value)),
    );
  const callsItsStart = (call: CallNode) =>
    START_FUNCTION.test(nameOf(call)) &&
    definitionsOf(project, call).some((definition) => {
      const { path } = codeOf(definition);
      return (
        project.get(projectFiles).get(path)?.role === "product" &&
        (entries.has(path) || /^main$/i.test(nameOf(call)) || /(?:^|\/)cli\w{0,10}\.\w+$/.test(path))
      );
    });
  return code.all("call").filter((call) => {
    if (/^(?:env|var|var_os)$/.test(nameOf(call)))
      return within(call, "string").some(({ value }) => value.startsWith("CARGO_BIN_EXE"));
    return (
      HARNESS.test(nameOf(call)) ||
      HARNESS_IN_FULL.test(dotted(call.callee)) ||
      startsIt(call) ||
      passesItsArguments(call) ||
      callsItsStart(call)
    );
  });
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

export const ciRunsCommand: FactDetector = {
  id: "ci.runs-command",
  detect(project, surface) {
    const main = programBehind(project, surface);
    if (!main) return absent();
    const programs = [
      main,
      ...project
        .get(clis)
        .map(({ program }) => program)
        .filter((other) => other !== main && other.package === main.package && other.language !== "go"),
    ];
    const direct = findInCi(project, TEST_FILES, ({ commands }) =>
      commands.find((command) => isInvocation(project, command, programs)),
    );
    if (direct) return present(ends(direct.chain));

    const tests = project.fact("ci.runs-tests");
    if (tests.state !== "present") return tests.state === "unknown" ? tests : absent("it runs no tests");
    const names = programs.map(({ name }) => name);
    const files = project.get(testSources).filter((path) => project.get(projectFiles).get(path)?.language !== "shell");
    const { hits, gap } = collectCode(project, {
      files: files.toSorted((a, b) => Number(LIKELY_TEST.test(b)) - Number(LIKELY_TEST.test(a))),
      triggers: [...HARNESS_WORDS, ...PROCESS_WORDS, "runCli", "run_cli", "cli"],
      find: (code) => invokingCalls(project, code, programs),
      limit: 1,
    });
    const invocation = hits[0] ? project.cite(hits[0]) : invokingScript(project, names);
    if (invocation) return present([...tests.evidence.slice(0, 1), invocation], "through its tests");
    return gap ?? absent("no test invokes it", tests.evidence.slice(0, 1));
  },
};
