// The handler that an error comes to when nothing else dealt with it. It says most about how a run fails.
import { functionsReached } from "../../commands/behaviour/callers.ts";
import type { Cli } from "../../commands/inventory.ts";
import { exits, functionIn, logs, prints, type Stream } from "../../effects/index.ts";
import {
  type CallNode,
  definitionsOf,
  enclosing,
  type FunctionNode,
  type Node,
  nameOf,
  type Project,
  receiverOf,
  within,
} from "../../kit/index.ts";
import { mainOf } from "../fact.ts";
import { type ErrorMessage, isErrorIn, leadsToFailure, messagesIn } from "./diagnostics.ts";
import { runsOfCommandTree } from "./failure-status.ts";
import { streamsIn } from "./logged-errors.ts";

export interface LastResort {
  node: Node;
  stream: Stream;
}

const SILENCED = /SilenceErrors ?[:=] {0,20}true/;
const ANY_ERROR = /^(?:Throwable|(?:Base)?Exception|StandardError|exception)$/;
const SHOWS = /err|exception|fail|fatal|report|print|show|display|render|echo/i;
const STACK_TRACE = /^(?:printStackTrace|print_exc(?:eption)?)$/;
const MOST_STARTS = 12;

/** Where Cobra is left to print the errors that commands return. */
export function reportingRuns(project: Project, cli: Cli): Node[] {
  const isSilenced = (path: string) => project.mentions(path, ["SilenceErrors"]) && project.matches(path, SILENCED);
  return /cobra/i.test(cli.parser) && !cli.program.files.some(isSilenced) ? runsOfCommandTree(project, cli) : [];
}

/** Errors that are handed to a function of the program, which prints them, before the run fails. */
function handedOver(project: Project, scope: readonly Node[]): ErrorMessage[] {
  return within(scope, "call").flatMap((node): ErrorMessage[] => {
    if (!SHOWS.test(nameOf(node)) || !isErrorIn(node, node.args) || prints.of(project, node)) return [];
    const handlers = leadsToFailure(project, node) ? definitionsOf(project, node).flatMap(functionIn) : [];
    const reached = [...functionsReached(project, handlers, 1)];
    const streams = streamsIn(project, reached);
    const isOnStdout = prints.in(project, reached).length > 0 && logs.in(project, reached).length === 0;
    const stream = streams.has("stderr") ? "stderr" : isOnStdout ? "stdout" : undefined;
    return stream ? [{ node, stream, text: "{}", isWarning: false, isFatal: true, showsError: true }] : [];
  });
}

const errorsIn = (project: Project, scope: readonly Node[]) =>
  [...messagesIn(project, scope).filter(({ isWarning }) => !isWarning), ...handedOver(project, scope)].sort(
    (a, b) => a.node.line - b.node.line,
  );

const isEnding = ({ isFatal, showsError }: ErrorMessage) => isFatal && showsError;

/** `main` tells kinds of error apart and prints each to stdout. A stack trace is for bugs, not for users. */
function printedByCases(project: Project, messages: ErrorMessage[]): ErrorMessage | undefined {
  const shown = messages.filter(({ node, showsError }) => showsError && !STACK_TRACE.test(nameOf(node)));
  const isCaseOnStdout = ({ node, stream }: ErrorMessage) => stream === "stdout" && enclosing(node, "case");
  // One case is enough when it is for the program's own kind of error.
  const catchesOwn = ({ node }: ErrorMessage) =>
    enclosing(node, "case")?.patterns.some((type) => definitionsOf(project, type).some(({ kind }) => kind === "class"));
  return (shown.length > 1 || shown.some(catchesOwn)) && shown.every(isCaseOnStdout) ? shown[0] : undefined;
}

function inMain(project: Project, cli: Cli, body: readonly Node[]): LastResort | undefined {
  const messages = errorsIn(project, body);
  const ending = messages.filter(isEnding);
  const onStandardError = ending.findLast(({ stream }) => stream === "stderr");
  const last = ending.at(-1);
  if (onStandardError) return onStandardError;
  if (!last) return printedByCases(project, messages);
  const failures = exits.in(project, body).filter(({ status }) => status !== 0);
  const isAlone =
    messages.every(({ stream }) => stream === "stdout") &&
    failures.filter(({ node }) => node.line >= last.node.line).length === 1;
  // A parser that has printed the error to stderr leaves only an echo for `main`.
  return isAlone && reportingRuns(project, cli).length === 0 ? last : undefined;
}

/** A PHP launcher imports nothing and calls `Vendor\App::run()`, which the autoloader finds by its file's name. */
function startedBy(project: Project, { program }: Cli, call: CallNode): FunctionNode[] {
  const defined = definitionsOf(project, call).flatMap(functionIn);
  if (defined.length > 0 || program.language !== "php") return defined;
  const [path, other] = program.files.filter((file) => file.endsWith(`/${nameOf(receiverOf(call))}.php`));
  const functions = path && !other ? project.code(path)?.all("function") : undefined;
  return functions?.filter(({ name }) => name === nameOf(call)) ?? [];
}

/** The program's start ends in a `try` that catches everything, or in a call of a function that does. */
function inCatchAll(project: Project, cli: Cli, start: readonly Node[]): LastResort | undefined {
  const called = within(start.slice(-1), "call")
    .slice(0, MOST_STARTS)
    .flatMap((call) => startedBy(project, cli, call));
  const endings = [start, ...called.map(({ body }) => body)].flatMap((body) => {
    const last = body.at(-1);
    const handlers = last?.kind === "try" ? last.handlers : [];
    const general = handlers.filter(({ patterns }) => patterns.every((type) => ANY_ERROR.test(nameOf(type))));
    return errorsIn(project, general).filter(isEnding);
  });
  return endings.find(({ stream }) => stream === "stderr") ?? endings[0];
}

/** A `main` of one call leaves its work to that function, as with `cmd.Execute()`. */
function inDelegate(project: Project, cli: Cli, { body }: FunctionNode): LastResort | undefined {
  const [only, other] = body;
  const [delegate] = only?.kind === "call" && !other ? startedBy(project, cli, only) : [];
  return delegate && inMain(project, cli, delegate.body);
}

/** The message for an error that nothing else handled. */
export function lastResort(project: Project, cli: Cli): LastResort | undefined {
  const main = mainOf(project, cli);
  const start = main?.body ?? project.code(cli.program.entry.path)?.body ?? [];
  return (
    (main && inMain(project, cli, start)) ?? inCatchAll(project, cli, start) ?? (main && inDelegate(project, cli, main))
  );
}
