import type { Cli } from "../commands/inventory.ts";
import { exits, functionIn, logs, prints } from "../effects/index.ts";
import {
  type Code,
  collectCode,
  type FunctionNode,
  type Node,
  nameOf,
  type Project,
  parentOf,
  within,
} from "../kit/index.ts";
import { messagesIn, statementsAfter } from "./diagnostics.ts";
import { isPartlyRead } from "./spelled-options.ts";

const ENOUGH = 3;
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

/** With those of commands that are loaded lazily, which the tree lacks. */
function handlersOf(project: Project, cli: Cli): FunctionNode[] {
  const find = (code: Code) =>
    code.all("call").flatMap((call) => (nameOf(call) === "action" ? call.args.flatMap(functionIn) : []));
  const search = { files: cli.program.files, triggers: ["commander"], find };
  const unread = cli.parser === "commander" && isPartlyRead(cli) ? collectCode(project, search).hits : [];
  return [...new Set([...cli.commands.flatMap((command) => command.handlers), ...unread])];
}

/** Where commands report an error and then end as if all were well, when that is their habit. */
export function swallowedByCommands(project: Project, cli: Cli): Node[] {
  const { program } = cli;
  if (!SUCCEEDS_BY_RETURNING.test(program.language)) return [];
  const handlers = handlersOf(project, cli).slice(0, MOST_HANDLERS);
  const swallowed = handlers.flatMap((handler) =>
    errorsIn(project, handler).filter((message) => givesUp(project, message, handler)),
  );
  if (swallowed.length < ENOUGH) return [];
  const failures = handlers.flatMap(({ body }) => [
    ...exits.in(project, body).filter(({ status }) => status !== 0),
    ...within(body, "jump").filter(({ flavor, value }) => flavor === "throw" || (value && /err/i.test(nameOf(value)))),
  ]);
  // A logger that remembers errors can set the status for all of them.
  const setsStatusLater = program.files.some(
    (path) => /log/i.test(path) && project.mentions(path, ["exitCode", "exit_code", "SetHasErrored"]),
  );
  return swallowed.length > 2 * failures.length && !setsStatusLater ? swallowed : [];
}
