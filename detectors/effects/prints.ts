import {
  type CallNode,
  dotted,
  familyOf,
  fieldOf,
  heldBy,
  type Node,
  nameOf,
  type OperationNode,
  type Project,
  parentOf,
  positionalArguments,
  receiverOf,
  wordsOf,
} from "../kit/index.ts";
import { callTable } from "./call-table.ts";
import { defineEffect } from "./effect.ts";

export type Stream = "stdout" | "stderr";

export interface Print {
  stream: Stream;
  /** What is printed, with its format string. */
  values: Node[];
}

const COLOURS = "{Red,Green,Yellow,Blue,Cyan,Magenta,White,HiRed,HiGreen,HiYellow,HiBlack}";

const printers = callTable<Stream | "firstArgument" | "lastArgument">([
  [
    "stdout",
    {
      go: `fmt.{Print,Printf,Println} fatih/color.${COLOURS} fatih/color.{Print,Printf,Println} pterm.{Print,Printf,Println,Printfln}
        cobra.{Print,Printf,Println}`,
      python: "print click.{echo,secho,echo_via_pager} typer.{echo,secho} rich.{print,print_json} pprint.{pprint,pp}",
      javascript: `console.{log,info,debug,table,dir} @clack/prompts.{note,intro,outro} @clack/prompts.log.{error,warn,warning}
        @oclif/core.{stdout,logJson}`,
      rust: "println print anstream.{println,print}",
      kotlin: "println print echo",
      csharp: "AnsiConsole.{Write,WriteLine,Markup,MarkupLine,MarkupLineInterpolated}",
      swift: "print debugPrint dump Swift.print",
      ruby: "puts print printf p pp say say_status print_table Kernel.{puts,print}",
      php: "*.writeln echo print printf print_r var_dump WP_CLI.{line,log,success}",
      c: "printf vprintf wprintf puts putchar g_print",
    },
  ],
  [
    "stderr",
    {
      go: "println print cobra.{PrintErr,PrintErrf,PrintErrln,CheckErr}",
      python: "traceback.{print_exc,print_exception} argparse.error",
      javascript: "console.{error,warn,trace} @oclif/core.{stderr,logToStderr}",
      rust: "eprintln eprint dbg anstream.{eprintln,eprint}",
      java: "*.printStackTrace",
      ruby: "warn abort say_error Kernel.{warn,abort}",
      php: "WP_CLI.{error,warning} *.writeError",
      c: "perror warn warnx err errx error g_printerr",
    },
  ],
  [
    "firstArgument",
    {
      go: "fmt.{Fprint,Fprintf,Fprintln} io.{WriteString,Copy} fatih/color.{Fprint,Fprintf,Fprintln}",
      rust: "write writeln serde_json.{to_writer,to_writer_pretty}",
      php: "fwrite fputs fprintf file_put_contents",
      c: "fprintf vfprintf fwprintf dprintf write fmt.{print,println} std.{print,println} g_fprintf",
    },
  ],
  ["lastArgument", { c: "fputs fwrite", swift: "fputs", python: "json.dump yaml.{dump,safe_dump}" }],
]);

/** A project's own macros and methods with these names write to stderr. */
const PRINTS_ERROR = /^eprint(?:ln|f)?(?:_\w{1,20})?$|^write_?error_?line$|^line_error$/i;
const WRITE_METHOD = /^(?:write(?:_?(?:line|ln|all|fmt|string|error))?s?(?:async)?|print(?:ln|f)?|puts|encode)$/i;
const STANDARD_ERROR =
  /\b(?:stderr|std err|cerr|clog|err out|err writer|err or stderr|standard error|system err|console error|error output|err console|error console|get err|err stream|color error)\b|^err$/;
const STANDARD_OUTPUT =
  /\b(?:stdout|std out|cout|standard output|system out|console out|get out|out stream|app writer|(?:io|ios|streams|io streams) out)\b|^(?:system )?console$|^(?:this )?output$/;

/** The standard stream that an expression stands for, by its name or by the value that it was given. */
function streamOf(project: Project, node: Node | undefined): Stream | undefined {
  if (!node) return undefined;
  // `file or sys.stdout` is the last of them unless the caller says otherwise.
  if (node.kind === "operation" && ["||", "??"].includes(node.operator)) return streamOf(project, node.operands.at(-1));
  return streamNamed(node) ?? streamNamed(heldBy(project, node));
}

function streamNamed(node: Node): Stream | undefined {
  const words = wordsOf(node.kind === "string" ? node.value : dotted(node));
  if (STANDARD_ERROR.test(words)) return "stderr";
  // In Go a bare `output` is a buffer.
  if (STANDARD_OUTPUT.test(words)) return words === "output" && familyOf(node) === "go" ? undefined : "stdout";
  // A writer made around a stream, as in `NewEncoder(os.Stdout)`.
  const wrapped = node.kind === "call" && /writer|encoder|stream/i.test(dotted(node)) ? node.args[0] : undefined;
  return wrapped && streamNamed(wrapped);
}

/** A C project's own `PRINT(stderr, …)` or `xfprintf(stderr, …)`. */
const isPrintMacro = (call: CallNode) =>
  call.args.length > 1 &&
  /^std(?:err|out)$/.test(nameOf(call.args[0])) &&
  /print/i.test(nameOf(call)) &&
  !receiverOf(call);

/** A helper that is told where to write, as in `printer.Error(os.Stderr, …)`. */
const isGivenStream = (call: CallNode) =>
  call.args.length > 1 &&
  call.args[0]?.kind === "member" &&
  /^(?:(?:os|sys|process)\.[Ss]td(?:err|out)|color\.Error)$/.test(dotted(call.args[0])) &&
  /err|warn|fatal/i.test(nameOf(call));

function printOfCall(project: Project, call: CallNode): Print | undefined {
  const target = printers(project, call)?.value ?? (PRINTS_ERROR.test(nameOf(call)) ? "stderr" : undefined);
  if (target === "stdout") {
    const stream = streamOf(project, receiverOf(call)) === "stderr" ? "stderr" : chosenStream(project, call);
    return stream && { stream, values: call.args };
  }
  if (target === "stderr") return { stream: target, values: call.args };
  const values = positionalArguments(call);
  let destination: Node | undefined;
  if (target === "firstArgument") destination = values.shift();
  else if (target === "lastArgument") destination = values.pop();
  else if (isPrintMacro(call) || isGivenStream(call)) destination = values.shift();
  else if (WRITE_METHOD.test(nameOf(call))) destination = fieldOf(call, "file") ?? receiverOf(call);
  const stream = streamOf(project, destination);
  return stream && { stream, values: target || isPrintMacro(call) ? values : call.args };
}

/** `kwargs.setdefault("err", True)` or `kwargs["err"] = True`, before Click's `echo(…, **kwargs)`. */
function errorSwitchBefore(call: CallNode): Node | undefined {
  const owner = nameOf(call).endsWith("echo") && call.args.length > 1 ? parentOf(call) : undefined;
  const isKey = (key: Node | undefined) => key?.kind === "string" && key.value === "err";
  for (const step of owner?.kind === "function" ? owner.body : []) {
    if (step.kind === "call" && nameOf(step) === "setdefault" && isKey(step.args[0])) return step.args[1];
    if (step.kind === "assign" && step.target.kind === "index" && isKey(step.target.index)) return step.value;
  }
  return undefined;
}

/** A call that prints to stdout unless an argument, or the making of its console, says otherwise. */
function chosenStream(project: Project, call: CallNode): Stream | undefined {
  const file = fieldOf(call, "file", "to", "stream");
  if (file) return streamOf(project, file);
  const receiver = receiverOf(call);
  const console = receiver && nameOf(call) === "print" ? heldBy(project, receiver) : undefined;
  const switched =
    fieldOf(call, "err") ?? (console?.kind === "call" ? fieldOf(console, "stderr") : errorSwitchBefore(call));
  return switched && !(switched.kind === "literal" && !switched.value) ? "stderr" : "stdout";
}

/** The operands of a whole `a << b << c`, or nothing for a part of one. */
export function shiftedOperands(operation: OperationNode): Node[] | undefined {
  const isShift = (node: Node | undefined): node is OperationNode =>
    node?.kind === "operation" && node.operator === "<<";
  if (operation.operator !== "<<" || isShift(parentOf(operation))) return undefined;
  const flatten = (node: Node): Node[] => (isShift(node) ? node.operands.flatMap(flatten) : [node]);
  return flatten(operation);
}

/** Writing to standard output or standard error. */
export const prints = defineEffect<Print>({
  triggers: [
    "print",
    "echo",
    "console",
    "puts",
    "stdout",
    "stderr",
    "cout",
    "cerr",
    "perror",
    "warn",
    "writeln",
    "write_error",
    "line_error",
    "say",
    "abort",
    "@clack",
  ],
  kinds: ["call", "operation"],
  direct(project, node) {
    if (node.kind === "call") return printOfCall(project, node);
    const [destination, ...values] = (node.kind === "operation" && shiftedOperands(node)) || [];
    const stream = streamOf(project, destination);
    return stream && { stream, values };
  },
  wrapperName:
    /^e?(?:print|echo|say|puts|out(?:put)?$|warn|err(?:or)?(?:f|_?(?:msg|message|exit))?$|die$|fatal|exit_?(?:with|on|err)|fail$|bail$|(?:show|report|display|handle|check)_?err(?:or)?$)|(?:print(?:ln|f)?|_echo|std(?:err|out))$/i,
  wrapped(project, call, [first, ...others]) {
    if (fieldOf(call, "file", "err")) return { stream: chosenStream(project, call) ?? "stdout", values: call.args };
    return first && others.every(({ stream }) => stream === first.stream)
      ? { stream: first.stream, values: call.args }
      : undefined;
  },
});
