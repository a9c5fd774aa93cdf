import { functionsReached } from "../../commands/behaviour/callers.ts";
import type { Cli } from "../../commands/inventory.ts";
import { exits, functionIn, logs, prints } from "../../effects/index.ts";
import {
  type Code,
  collectCode,
  definitionsOf,
  dotted,
  type FunctionNode,
  type Node,
  nameOf,
  type Project,
  parentOf,
  within,
} from "../../kit/index.ts";
import { isPartlyRead } from "../spelled-options.ts";
import { messagesIn, statementsAfter } from "./diagnostics.ts";

const ENOUGH = 3;
const ERROR_RESULT = /^(?:err|Errorf|New|Wrapf?)$|Err(?:or)?$/;
const MOST_HANDLERS = 40;
/** In these a handler that returns nothing has succeeded. */
const SUCCEEDS_BY_RETURNING = /^(?:javascript|typescript|python|go|ruby)$/;

function errorsIn(project: Project, handler: FunctionNode): Node[] {
  const printed = messagesIn(project, handler.body).filter(({ isWarning }) => !isWarning);
  const logged = logs.in(project, handler.body).filter(({ level }) => level === "error");
  const onConsole = prints.in(project, handler.body).filter(({ node }) => nameOf(node) === "error");
  return [...new Set([...printed, ...logged, ...onConsole].map(({ node }) => node))];
}

/** After the message the handler returns nothing, at once. */
function givesUp(project: Project, message: Node, handler: FunctionNode): boolean {
  const rest = statementsAfter(message);
  const last = rest.at(-1);
  const isOwn = within(handler.body, "function").every(
    (inner) => !within(inner, "call").some((call) => call === message),
  );
  const returnsNothing =
    last?.kind === "jump" && last.flavor === "return" && (!last.value || nameOf(last.value) === "nil");
  return isOwn && returnsNothing && parentOf(message) !== handler && exits.in(project, rest).length === 0;
}

const SHOWS_ERROR = /^(?:(?:print|log|show|report|display)_?err|error$|exception$)/i;

/** What the `catch` that ends a handler reports, through functions that can't fail the run either. */
function caughtAtEnd(project: Project, { body }: FunctionNode): Node[] {
  const last = body.at(-1);
  const reports = (last?.kind === "try" ? last.handlers : []).flatMap((one) => (one.body.length === 1 ? one.body : []));
  return reports.filter((report) => {
    if (report.kind !== "call" || !SHOWS_ERROR.test(nameOf(report))) return false;
    const own = definitionsOf(project, report).flatMap(functionIn);
    // A parser's or a framework's `error` ends the run.
    if (own.length === 0) return dotted(report.callee) === "console.error" || logs.of(project, report) !== undefined;
    return [...functionsReached(project, own, 2)].every((one) => !canFail(project, one));
  });
}

/** With those of commands that are loaded lazily, which the tree lacks. */
function handlersOf(project: Project, cli: Cli): FunctionNode[] {
  const find = (code: Code) =>
    code.all("call").flatMap((call) => (nameOf(call) === "action" ? call.args.flatMap(functionIn) : []));
  const search = { files: cli.program.files, triggers: ["commander"], find };
  const unread = cli.parser === "commander" && isPartlyRead(cli) ? collectCode(project, search).hits : [];
  return [...new Set([...cli.commands.flatMap((command) => command.handlers), ...unread])];
}

const canFail = (project: Project, { body }: FunctionNode) =>
  exits.in(project, body).some(({ status }) => status !== 0) ||
  within(body, "jump").some(({ flavor, value }) => flavor === "throw" || (value && ERROR_RESULT.test(nameOf(value))));

/** The messages of the functions that never fail, when those are not outnumbered by the ones that do. */
function habitOf(project: Project, functions: FunctionNode[], messagesOf: (owner: FunctionNode) => Node[]): Node[] {
  const reporting = functions.filter((owner) => messagesOf(owner).length > 0);
  const lenient = reporting.filter((owner) => !canFail(project, owner));
  const messages = lenient.flatMap(messagesOf);
  const isHabit =
    messages.length >= ENOUGH && lenient.length >= functions.filter((owner) => canFail(project, owner)).length;
  return isHabit ? messages : [];
}

/** Where commands report an error and then end as if all were well, when that is their habit. */
export function swallowedByCommands(project: Project, cli: Cli): Node[] {
  const { program } = cli;
  if (!SUCCEEDS_BY_RETURNING.test(program.language)) return [];
  const handlers = handlersOf(project, cli).slice(0, MOST_HANDLERS);
  const catches = (project.code(program.entry.path)?.all("call") ?? []).flatMap((call) =>
    nameOf(call) === "catch" ? call.args.flatMap(functionIn) : [],
  );
  const swallowed = [
    ...habitOf(project, handlers, (handler) => [
      ...errorsIn(project, handler).filter((one) => givesUp(project, one, handler)),
      ...caughtAtEnd(project, handler),
    ]),
    ...habitOf(project, catches, (handler) => errorsIn(project, handler)),
  ];
  // A logger that remembers errors can set the status for all of them.
  const remembers = (path: string) =>
    /log/i.test(path) && project.mentions(path, ["exitCode", "exit_code", "haserrored"]);
  return swallowed.length > 0 && program.files.some(remembers) ? [] : swallowed;
}
