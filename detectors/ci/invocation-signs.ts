// Signs that tests invoke a program, where no single call shows it.
import { projectFiles } from "../files/roles.ts";
import {
  type CallNode,
  type Code,
  dotted,
  type Evidence,
  enclosing,
  fileNameOf,
  type Node,
  nameOf,
  type Project,
  receiverOf,
  squeezed,
  within,
} from "../kit/index.ts";
import type { Program } from "../packages/package.ts";
import { splitShell } from "../shell/split.ts";
import { isShellFile } from "../tasks/script-files.ts";
import { programOf } from "../tasks/wrappers.ts";

const ARGUMENTS_WORDS = ["argv", "os.Args"];
const PROCESS_ARGUMENTS = /^(?:sys\.argv|os\.Args|process\.argv)$/;
const PATCHES = /^(?:setattr|patch|object|stub_const)$/;
const STARTS = /(?:^|_)(?:main|run|cli|execute|start|entry_?point)(?:$|_)|^(?:Main|Run|Execute|Start)/;
const HANDS_OVER = /^(?:main|run!?|start|execute!?|call|invoke|bootstrap|launch|dispatch)$/i;
/** A launcher with more calls than this does work of its own. */
const LAUNCHER_CALLS = 12;
const PATH_VARIABLE = /^(\w+?)_(?:E2E_|TEST_)?(?:BIN|BINARY|BIN_PATH|BINARY_PATH|EXE|EXECUTABLE|PATH)$/;
const PROGRAM_FOLDER = /(?:^|\/)(?:\.?bin|exe|debug|release)\/[^/]+$/i;
const TEST_SCRIPT = /(?:^|\/)[^./]+$|\.(?:sh|bash|bats|t|test|ps1|exp|txtar|zsh|feature|tcl|pm|pl|lua|robot)$/;
/** No runner discovers these, so CI runs them only where it names them. */
const RUN_BY_NAME = /^(?:scripts?|tools|hack|ci)\//;
const SCRIPTS_READ = 60;
/** Languages that tests of native programs are written in, and that have no grammar here. */
const UNPARSED_TEST = /\.(?:tcl|pm|pl|lua|robot)$/;
const BUILT_PATH = /(?:\.|src|bin|build|dir\}?)\/([\w-]+?)(?:-debug)?(?=$|[\s"'\]])/;
const GHERKIN_RUN = /\bI (?:successfully )?run [`"]([^\s`"]+)/;

/** The class and method that a launcher script hands over to, as `Tool::Commandline.start`. */
function handovers(project: Project, programs: Program[]): { owner: string; method: string }[] {
  return programs.flatMap(({ entry, language }) => {
    const calls = language === "ruby" || language === "php" ? (project.code(entry.path)?.all("call") ?? []) : [];
    return (calls.length > LAUNCHER_CALLS ? [] : calls).flatMap((call) => {
      const owner = nameOf(receiverOf(call));
      return HANDS_OVER.test(nameOf(call)) && /^[A-Z]/.test(owner) ? { owner, method: nameOf(call) } : [];
    });
  });
}

export function startWords(project: Project, programs: Program[]): string[] {
  return [...ARGUMENTS_WORDS, ...handovers(project, programs).map(({ owner, method }) => `${owner}.${method}`)];
}

function patchesArguments(call: CallNode): boolean {
  const isArguments = (arg: Node) => arg.kind === "string" && /^(?:sys\.)?argv$|\.sys\.argv$/.test(arg.value);
  return PATCHES.test(nameOf(call)) && call.args.some(isArguments);
}

/** A test does what the launcher does, or sets the process's arguments and names a function that starts a program. */
export function startsInProcess(project: Project, code: Code, programs: Program[]): Node[] {
  const launched = handovers(project, programs);
  const asLauncher = code
    .all("call")
    .filter((call) =>
      launched.some(
        ({ owner, method }) =>
          nameOf(call) === method && nameOf(receiverOf(call)).toLowerCase().endsWith(owner.toLowerCase()),
      ),
    );
  const isStart = (name: string) => STARTS.test(name) || programs.some(({ entry }) => entry.function === name);
  const startsAfter = (setting: Node) => {
    const test = enclosing(setting, "function");
    // `t.Run` and `m.Run` belong to Go's test runner.
    const calls = (test ? within(test, "call") : code.all("call")).filter(
      (call) => !/^[tm]\./.test(dotted(call.callee)),
    );
    return calls.some((call) => isStart(nameOf(call)) || call.args.some((arg) => nameOf(arg) === "main"));
  };
  const settings = [
    ...code.all("assign").filter(({ target }) => PROCESS_ARGUMENTS.test(dotted(target))),
    ...code.all("call").filter(patchesArguments),
  ];
  return [...asLauncher, ...settings.filter(startsAfter)];
}

export function pathWords(programs: Program[]): string[] {
  return programs.flatMap(({ name }) => {
    const variable = name.toUpperCase().replace(/\W/g, "_");
    const paths = ["bin/", "exe/", "debug/", "release/"].map((folder) => folder + name.toLowerCase());
    return [...paths, `/${name}.dll`, ...["BIN", "EXE", "E2E", "PATH"].map((ending) => `${variable}_${ending}`)];
  });
}

/** Where a test finds the built program, for a helper that starts whatever it is given. */
export function locatesProgram(code: Code, programs: Program[]): Node[] {
  const isOwn = (word: string | undefined) => programs.some(({ name }) => squeezed(name) === squeezed(word ?? ""));
  return code.all("string").filter(({ value }) => {
    if (value.includes(" ") || /^\/(?:usr|opt|home|tmp|bin)\//.test(value)) return false;
    const file = fileNameOf(value).replace(/\.(?:[cm]?js|py|rb|php|exe|dll)$/, "");
    const isPath = PROGRAM_FOLDER.test(value) || (value.includes("/") && value.endsWith(".dll"));
    return isPath ? isOwn(file) : isOwn(PATH_VARIABLE.exec(value)?.[1]);
  });
}

function lineInvoking(path: string, text: string, names: string[]): number | undefined {
  const isOwn = (word: string) => names.includes(programOf(word));
  const form = path.endsWith(".feature") ? GHERKIN_RUN : UNPARSED_TEST.test(path) && BUILT_PATH;
  if (form) {
    const isCode = (line: string) => !/^\s*(?:#|--)/.test(line);
    const index = text.split("\n").findIndex((line) => isOwn(form.exec(line)?.[1] ?? "") && isCode(line));
    return index === -1 ? undefined : index + 1;
  }
  if (!isShellFile(path, text) && !path.includes(".")) return undefined;
  // The built program may be kept in a variable, or handed to a function of the script.
  const isBuiltCopy = (word: string) => /(?:^|-|DIR(?:NAME)?\}?\/)\.\.?\//.test(word) && isOwn(word.replace(/\}$/, ""));
  const command = splitShell(text).find(({ words, assigns }) => {
    const [first = ""] = words;
    const isHelper = text.includes(`${first}()`) || text.includes(`${first} ()`);
    return (
      words.slice(0, /^(?:\$|run$|exec$)/.test(first) ? 3 : 1).some(isOwn) ||
      (isHelper && words.some(isBuiltCopy)) ||
      assigns.some(([name, value]) => isBuiltCopy(value) && !/dir|root|src/i.test(name))
    );
  });
  return command && command.offset + 1;
}

/** A test in shell, Gherkin or another language without a grammar that runs one of the programs. */
export function invokingScript(project: Project, programs: Program[]): Evidence | undefined {
  const names = programs.map(({ name }) => name);
  const scripts = [...project.get(projectFiles).values()].filter(
    ({ path, role }) => role === "test" && TEST_SCRIPT.test(path) && !RUN_BY_NAME.test(path),
  );
  for (const { path } of scripts.filter((file) => project.mentions(file.path, names)).slice(0, SCRIPTS_READ)) {
    const line = lineInvoking(path, project.text(path) ?? "", names);
    if (line) return project.citeLine(path, line);
  }
  return undefined;
}
