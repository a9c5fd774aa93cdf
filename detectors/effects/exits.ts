import { heldBy, type Node, nameOf, type Project, parentOf } from "../kit/index.ts";
import { callList, callTable } from "./call-table.ts";
import { defineEffect, passedFor } from "./effect.ts";

export interface Exit {
  /** Nothing when it is decided at run time. */
  status?: number;
  /** The expression that gives the status. */
  argument?: Node;
  /** False when it only sets the status that the process will end with, as `process.exitCode = 1` does. */
  isImmediate: boolean;
}

const ABORTED = 134;

/** The status of a call that takes none, or `argument`. */
const exitCalls = callTable<number | "argument">([
  [
    "argument",
    {
      go: "os.Exit syscall.Exit",
      python: "sys.exit os._exit exit quit SystemExit click.{exit,Exit} typer.Exit argparse.exit",
      javascript: "process.exit Deno.exit electron.app.exit exit-hook.gracefulExit",
      rust: "process.exit libc.exit",
      java: "System.exit Runtime.{exit,halt} exitProcess kotlin.system.exitProcess",
      csharp: "Environment.Exit Shutdown Application.Current.Shutdown",
      swift: "exit _exit Darwin.exit Glibc.exit Foundation.exit",
      ruby: "exit exit! Kernel.{exit,exit!} Process.{exit,exit!}",
      php: "exit die",
      c: "exit _exit _Exit quick_exit err errx ExitProcess",
    },
  ],
  [
    1,
    {
      go: "log.{Fatal,Fatalf,Fatalln} logrus.{Fatal,Fatalf,Fatalln} klog.{Fatal,Fatalf,Exit,Exitf} zap.{Fatal,Fatalf} cobra.CheckErr",
      ruby: "abort Kernel.abort",
    },
  ],
  [2, { python: "argparse.error" }],
  [ABORTED, { c: "abort", rust: "process.abort", javascript: "process.abort", csharp: "Environment.FailFast" }],
]);

/** Values that become the status once they are returned or thrown. */
const statusMakers = callList({
  rust: "ExitCode.from",
  swift: "ExitCode ArgumentParser.ExitCode",
  kotlin: "clikt.ProgramResult",
});

const NAMED_STATUSES = new Map([
  ["EXIT_SUCCESS", 0],
  ["EX_OK", 0],
  ["SUCCESS", 0],
  ["EXIT_FAILURE", 1],
  ["FAILURE", 1],
  ["EX_USAGE", 64],
]);

/** The exit status that an expression stands for, where it is a constant. A message counts as a failure. */
export function statusOf(project: Project, expression: Node | undefined): number | undefined {
  if (!expression) return 0;
  const value = heldBy(project, expression.kind === "field" ? expression.value : expression);
  if (value.kind === "string" || value.kind === "template") return 1;
  if (value.kind !== "literal") return NAMED_STATUSES.get(nameOf(value));
  // A variable's first value says nothing of its last.
  const isVariable =
    expression.kind === "name" && /^[a-z_]+$|^(?:exit|status|ret)(?:Code|Status|Val)$/.test(expression.name);
  if (isVariable) return undefined;
  return typeof value.value === "number" ? value.value : Number(value.value === false);
}

/** Ending the process. */
export const exits = defineEffect<Exit>({
  triggers: ["exit", "Fatal", "abort", "die", "CheckErr", "FailFast", "errx", "Shutdown(", ".halt("],
  kinds: ["call", "assign"],
  direct(project, node) {
    if (node.kind === "assign") {
      const { target, value } = node;
      const setsStatus = target.kind === "member" && /^(?:process|Environment)$/.test(nameOf(target.object));
      if (!setsStatus || !/^exitCode$/i.test(target.name)) return undefined;
      return { status: statusOf(project, value), argument: value, isImmediate: false };
    }
    if (node.kind !== "call") return undefined;
    const [argument] = node.args;
    if (statusMakers(project, node)) return { status: statusOf(project, argument), argument, isImmediate: false };
    const status = exitCalls(project, node)?.value;
    if (status === undefined) return undefined;
    if (status !== "argument") return { status, isImmediate: true };
    return { status: statusOf(project, argument), argument, isImmediate: true };
  },
  wrapperName: /exit|^die|fatal|abort|^fail|^bail|^quit/i,
  wrapped(project, call, sites, wrapper) {
    const last = sites.findLast(
      ({ node }) => parentOf(node) === wrapper || parentOf(parentOf(node) ?? node) === wrapper,
    );
    if (!last?.argument) return last;
    const argument = passedFor(last.argument, wrapper, call);
    return { status: statusOf(project, argument), argument, isImmediate: last.isImmediate };
  },
});
