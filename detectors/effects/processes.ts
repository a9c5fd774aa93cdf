import {
  type BindingNode,
  type CallNode,
  codeOf,
  constantOf,
  familyOf,
  fieldOf,
  importsAny,
  type Node,
  nameOf,
  originOf,
  type Project,
  parentOf,
  positionalArguments,
} from "../kit/index.ts";
import { callTable } from "./call-table.ts";
import { defineEffect, passedFor } from "./effect.ts";

export interface CommandRun {
  /** The program and its arguments, as far as the call shows them. */
  words: Node[];
  /** The text that a shell interprets, when one does. */
  script?: Node;
}

const runners = callTable<"shell" | "direct" | "shellIfOneString">([
  [
    "shell",
    {
      python: "os.{system,popen} subprocess.{getoutput,getstatusoutput} asyncio.create_subprocess_shell",
      javascript: "child_process.{exec,execSync} shelljs.exec",
      php: "exec shell_exec system passthru popen Process.fromShellCommandline",
      c: "system popen _popen _wsystem",
      swift: "system popen shellOut",
    },
  ],
  [
    "shellIfOneString",
    {
      ruby: "system exec spawn ` IO.popen Process.spawn Kernel.{system,exec,spawn} Open3.{capture2,capture2e,capture3,popen2,popen2e,popen3} PTY.spawn",
      php: "proc_open",
    },
  ],
  [
    "direct",
    {
      go: "os/exec.{Command,CommandContext} execabs.{Command,CommandContext} syscall.Exec os.StartProcess",
      python: `subprocess.{run,call,check_call,check_output,Popen} os.{execv,execve,execvp,execvpe,execl,execlp,spawnv,spawnvp}
        asyncio.create_subprocess_exec pexpect.{spawn,run}`,
      javascript: `child_process.{spawn,spawnSync,execFile,execFileSync,fork} execa execa.{execa,execaSync,execaCommand,execaCommandSync,sync}
        tinyexec.{x,exec} Bun.{spawn,spawnSync} Deno.Command node-pty.spawn`,
      rust: "process.Command.new duct.cmd xshell.cmd subprocess.Exec.cmd",
      java: "ProcessBuilder java.lang.ProcessBuilder Runtime.exec",
      csharp: "Process.Start ProcessStartInfo Cli.Wrap",
      swift: "Process NSTask Process.{run,launchedProcess} posix_spawn",
      php: "Symfony.Component.Process.Process pcntl_exec",
      c: "execv execve execvp execl execlp posix_spawn posix_spawnp CreateProcess CreateProcessA CreateProcessW ShellExecute ShellExecuteW g_spawn_async g_spawn_sync QProcess.{start,startDetached,execute}",
    },
  ],
]);

const SHELL = /(?:^|[/\\])(?:(?:ba|z|da)?sh|cmd|powershell|pwsh)(?:\.exe)?$/i;
const SCRIPT_FLAG = /^(?:-l?c|\/c|-Command)$/i;

/** Node's runners are mostly called through `promisify`, under a name such as `execAsync`. */
function promisedRunner(project: Project, call: CallNode): "shell" | "direct" | undefined {
  const name = nameOf(call);
  if (!/exec|^(?:run|sh|cmd)/i.test(name) || !importsAny(codeOf(call), "child_process")) return undefined;
  const isPromised = (binding: BindingNode) => binding.name === name && nameOf(binding.value) === "promisify";
  const promised = codeOf(call).all("binding").find(isPromised)?.value;
  if (promised?.kind !== "call" || !promised.args[0]) return undefined;
  return originOf(project, promised.args[0]).endsWith(".exec") ? "shell" : "direct";
}

function wordsOfRun(call: CallNode): Node[] {
  const given = positionalArguments(call).slice(nameOf(call) === "CommandContext" ? 1 : 0);
  // A builder adds them one call at a time: `Command::new("sh").arg("-c")`.
  let link: Node = call;
  for (let member = parentOf(link); member?.kind === "member"; member = parentOf(link)) {
    const next = parentOf(member);
    if (next?.kind !== "call") break;
    if (/^(?:args?|command)$/.test(member.name)) given.push(...next.args);
    link = next;
  }
  return given.flatMap((word) => (word.kind === "array" ? word.items : word.kind === "function" ? [] : [word]));
}

function scriptOf(project: Project, call: CallNode, words: Node[]): Node | undefined {
  const options = [call, ...call.args.filter((argument) => argument.kind === "object")];
  const shell = options.map((holder) => fieldOf(holder, "shell")).find(Boolean);
  if (shell?.kind === "string" || (shell?.kind === "literal" && shell.value === true)) return words[0];
  const [program = "", flag = ""] = words.slice(0, 2).map((word) => constantOf(project, word));
  return SHELL.test(program) && SCRIPT_FLAG.test(flag) ? words[2] : undefined;
}

/** Running another program. */
export const commandRuns = defineEffect<CommandRun>({
  triggers: [
    "exec",
    "subprocess",
    "child_process",
    "spawn",
    "system(",
    "system ",
    "popen",
    "Process",
    "Command::new",
    "Open3",
    "passthru",
    "%x",
    "#{",
    "shellOut",
    "duct",
    "xshell",
  ],
  pattern:
    /\bexec\w{0,12}[(. ]|_exec\(|subprocess|child_process|spawn|\bsystem(?:\(| ["'])|[pP]open|\bProcess(?:Builder|StartInfo|\.|\(|::)|[eQ]Process|Command::new|Open3|passthru|%x|`[^`\n]{0,200}#\{|shellOut|duct::|xshell|execa/,
  direct(project, node) {
    if (node.kind !== "call") return undefined;
    const kind = runners(project, node)?.value ?? promisedRunner(project, node);
    if (!kind) return undefined;
    const words = wordsOfRun(node);
    const isOneString = node.args[0]?.kind !== "array" && (words.length === 1 || familyOf(node) === "php");
    const isShell = kind === "shell" || (kind === "shellIfOneString" && isOneString);
    return { words, script: isShell ? words[0] : scriptOf(project, node, words) };
  },
  wrapperName: /^_?(?:run|exec|spawn|sh$|shell|system|cmd)/i,
  wrapped(_project, call, [first, ...others], wrapper) {
    if (!first || others.length > 0) return undefined;
    const script = passedFor(first.script, wrapper, call);
    return { words: [...first.words, ...wordsOfRun(call)], script: script === first.script ? undefined : script };
  },
});
