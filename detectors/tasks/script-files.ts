import { projectFiles } from "../files/roles.ts";
import {
  type CallNode,
  codeOf,
  fileNameOf,
  groupBy,
  joinPath,
  type Model,
  type Node,
  nameOf,
  type Project,
  positionalArguments,
} from "../kit/index.ts";
import { type Follower, type Invocation, operandsOf, optionOf, type Script } from "./script.ts";

const SHELLS = new Set(["sh", "bash", "zsh", "dash", "source", ".", "pwsh", "cmd"]);
const INTERPRETERS = new Set([
  "python",
  "node",
  "tsx",
  "ts-node",
  "bun",
  "zx",
  "ruby",
  "php",
  "perl",
  "deno",
  "jiti",
  "tclsh",
  "tcl",
  "lua",
]);
/** `node scripts/test` runs `scripts/test.js`. */
const COMPLETES_PATHS = new Set(["node", "tsx", "ts-node"]);
const LEFT_OFF = ["", ".js", ".ts", "/index.js", "/index.ts"];
const SHELL_FILE = /\.(?:sh|bash|zsh|ps1|bat|cmd)$/i;
const SHELL_SHEBANG = /^#![^\n]{0,40}\b(?:ba|z|da|k)?sh\b/;
/** Generated launchers, which stand for the tool itself. */
const LAUNCHER = /^(?:gradlew|mvnw|configure|dotnet-install)\b/;
const RUNS_A_PROCESS =
  /^(?:run|run_always|sh|system|exec|execSync|execa|execaSync|execFile|execFileSync|spawn|spawnSync|call|check_call|check_output|Popen|passthru|Command|\$)$/;
const PROCESS_WORDS = [
  "subprocess",
  "child_process",
  "execa",
  "os.system",
  "os/exec",
  "system(",
  "passthru",
  "zx",
  ".run(",
];

/** Shell files, `sh -c`, and the processes that a maintenance script in another language starts. */
export const followScriptFile: Follower = (project, command) => {
  const { program, args, folder } = command;
  const inline = SHELLS.has(program) ? optionOf(args, "-c", "-lc", "-ec", "-Command", "/c", "/C") : undefined;
  if (inline) return [{ text: inline, path: "", folder }];
  const path = fileRunBy(project, command);
  if (!path || LAUNCHER.test(fileNameOf(path))) return undefined;
  const text = project.text(path) ?? "";
  if (isShellFile(path, text)) {
    const given = args.slice(args.findIndex((arg) => arg.endsWith(fileNameOf(path))) + 1);
    const variables = new Map(given.slice(0, 9).map((arg, index) => [String(index + 1), [arg]]));
    variables.set("@", [given.join(" ")]);
    return [{ text, path, line: 1, folder, task: fileNameOf(path), variables }];
  }
  if (project.get(projectFiles).get(path)?.role !== "script" || !project.mentions(path, PROCESS_WORDS))
    return undefined;
  const scripts = scriptsInCode(project.code(path)?.all("call") ?? [], folder);
  return scripts.length > 0 ? scripts.map((script) => ({ ...script, task: fileNameOf(path) })) : undefined;
};

export function isShellFile(path: string, text: string): boolean {
  return SHELL_FILE.test(path) || SHELL_SHEBANG.test(text);
}

const byFileName: Model<Map<string, string[]>> = (project) => groupBy(project.paths, fileNameOf);

/** `$ROOT/ci/test.sh` names a file by the end of its path. */
function onlyFileEndingLike(project: Project, written: string): string | undefined {
  const known = written.split("/").filter((part, index) => index > 0 && !/[$%)]|^\.\.?$/.test(part));
  const name = known.at(-1);
  const namesakes = (name && project.get(byFileName).get(name)) || [];
  const [only, other] = namesakes.filter((path) => `/${path}`.endsWith(`/${known.join("/")}`));
  return other ? undefined : only;
}

/** The repository's file that a command executes or hands to an interpreter. */
export function fileRunBy(project: Project, { program, executable, args, folder }: Invocation): string | undefined {
  const isInterpreted = SHELLS.has(program) || INTERPRETERS.has(program);
  const candidates = isInterpreted
    ? operandsOf(args, ["-r", "--require", "--import", "--loader"]).slice(0, 2)
    : [executable];
  for (const written of candidates) {
    if (!isInterpreted && !/[/.]/.test(written)) continue;
    const endings = COMPLETES_PATHS.has(program) ? LEFT_OFF : [""];
    const direct = [joinPath(folder, written), joinPath(written)]
      .flatMap((path) => endings.map((ending) => path + ending))
      .find((path) => project.has(path));
    if (direct) return direct;
    const guessed = /[$%]/.test(written) ? onlyFileEndingLike(project, written) : undefined;
    if (guessed) return guessed;
  }
  return undefined;
}

/** The command lines that calls such as `subprocess.run([…])` spell out. */
export function scriptsInCode(calls: readonly CallNode[], folder: string): Script[] {
  return calls.flatMap((call) => {
    const text = RUNS_A_PROCESS.test(nameOf(call)) ? positionalArguments(call).map(spelled).join(" ") : "";
    return /^[\w.]/.test(text) ? [{ text, path: codeOf(call).path, line: call.line, folder }] : [];
  });
}

function spelled(node: Node): string {
  if (node.kind === "string") return node.value.replaceAll("\n", " ");
  if (node.kind === "array") return node.items.map(spelled).join(" ");
  if (node.kind === "template") return node.parts.map(spelled).join("");
  return nameOf(node) === "executable" ? "python" : "$_";
}
