import { namedFunctionOf } from "../../commands/behaviour/callers.ts";
import type { Cli } from "../../commands/inventory.ts";
import { callList, collectEffect, exits, statusOf } from "../../effects/index.ts";
import {
  absent,
  type CallNode,
  type Code,
  codeOf,
  collectCode,
  dotted,
  type Fact,
  folderOf,
  type Node,
  nameOf,
  type Project,
  parentOf,
  present,
  within,
} from "../../kit/index.ts";
import { citeAll, citeStart, isHandWritten, mainOf, programFact, startFirst } from "../fact.ts";
import { type ErrorMessage, errorMessages } from "./diagnostics.ts";
import { swallowedByCommands } from "./swallowed-errors.ts";

/** Languages whose runtime prints an uncaught exception to stderr and ends with a failure status. */
const THROWING = new Set(["python", "javascript", "typescript", "ruby", "java", "kotlin", "csharp", "swift", "php"]);
const ABOUT_A_BUG = /NotImplemented|Argument(?:Null|OutOf)/;
const FATAL_WORDS = ["Fatal", "panic", "Exit", ".exit("];
const KEPT_EXIT = /^(?:os)?Exit(?:er|Func|Fn)?$/i;
/** The library exits with a failure status for these. */
const exitsThroughParser = callList({
  go: "urfave/cli.{Exit,NewExitError,RunAndExitOnError} mow.cli.Exit",
  rust: "clap.exit",
});
const runsCommandTree = callList({ go: "cobra.{Execute,ExecuteC,ExecuteContext} urfave/cli.{Run,RunContext}" });

/** In Go, the calls that give back the error which a command returned. */
export function runsOfCommandTree(project: Project, cli: Cli): Node[] {
  if (!cli.commands.some(({ handlers }) => handlers.some(({ returns }) => returns?.includes("error")))) return [];
  const find = (code: Code) => code.all("call").filter((call) => runsCommandTree(project, call));
  const pattern = /\.ExecuteC?\(\)|\.ExecuteContext\(|\(os\.Args\)/;
  return collectCode(project, { files: cli.program.files, triggers: [".Execute", "(os.Args)"], pattern, find }).hits;
}

/** Running the command tree as a statement drops that error. */
function droppedErrors(project: Project, cli: Cli): Node[] {
  const runs = runsOfCommandTree(project, cli);
  const isDropped = (run: Node) => {
    const user = parentOf(run);
    return user?.kind === "function" || (user?.kind === "assign" && nameOf(user.target) === "_");
  };
  return runs.every(isDropped) ? runs : [];
}

const RETURNS_STATUS = /^(?:execute|Invoke(?:Async)?)$/;

/** picocli and System.CommandLine catch what a command throws and return a status, which a bare statement drops. */
function droppedStatuses(project: Project, { parser, program }: Cli): Node[] {
  const calls = /picocli|System\.CommandLine/i.test(parser) ? project.code(program.entry.path)?.all("call") : [];
  const runs = (calls ?? []).filter(
    (call) => RETURNS_STATUS.test(nameOf(call)) && within(call.args, "name").some(({ name }) => name === "args"),
  );
  // C# also has statements outside any function.
  const isStatement = (run: Node) => (parentOf(run)?.kind ?? "function") === "function";
  return runs.every(isStatement) ? runs : [];
}

/** Failure statuses that `main` returns. */
function returnedStatuses(project: Project, cli: Cli): Node[] {
  const main = mainOf(project, cli);
  const isTopLevelReturn = (node: Node) => node.kind === "jump" && node.value !== undefined;
  if (!main) return project.code(cli.program.entry.path)?.body.filter(isTopLevelReturn) ?? [];
  if (cli.program.language === "go") return [];
  if (main.returns?.includes("Result")) return [main];
  const givesStatus = cli.program.language === "python" || /int|ExitCode/i.test(main.returns ?? "");
  const returns = givesStatus ? within(main.body, "jump") : [];
  return returns.filter(({ flavor, value }) => flavor === "return" && statusOf(project, value) !== 0);
}

/** Symfony Console exits with what a command returns. */
function statusesOfCommands(project: Project, cli: Cli): Node[] {
  const handlers = /symfony/i.test(cli.parser) ? cli.commands.flatMap((command) => command.handlers) : [];
  return within(handlers, "jump").filter(({ flavor, value }) => flavor === "return" && statusOf(project, value));
}

function isCallee(node: Node): boolean {
  const holder = parentOf(node);
  return holder?.kind === "call" && holder.callee === node;
}

/** Other ways in which a run fails, in a language without exceptions. */
function byFatalCall(project: Project, cli: Cli): Fact | undefined {
  const { language, entry } = cli.program;
  // A panic deep in Go code is about a bug, and is not how a run reports its failure.
  const isPanic = (call: CallNode) =>
    nameOf(call) === "panic" && (language !== "go" || folderOf(codeOf(call).path) === folderOf(entry.path));
  // Tests replace `os.Exit` where it is passed on as a value.
  const isPassedExit = (member: Node) => nameOf(member) === "Exit" && dotted(member) === "os.Exit" && !isCallee(member);
  // Parsers and test seams keep it in a field or a variable, as in Kong's `ctx.Exit(1)`.
  const isKeptExit = (call: CallNode) =>
    KEPT_EXIT.test(nameOf(call)) && call.args.length === 1 && Boolean(statusOf(project, call.args[0]));
  const isFatal = (call: CallNode) => nameOf(call).startsWith("Fatal") || exitsThroughParser(project, call);
  const find = (code: Code) => [
    ...code.all("member").filter(isPassedExit),
    ...code.all("call").filter((call) => isFatal(call) || isPanic(call) || isKeptExit(call)),
  ];
  const { hits } = collectCode(project, { files: startFirst(cli), triggers: FATAL_WORDS, limit: 1, find });
  return hits.length > 0 ? present(citeAll(project, hits)) : undefined;
}

/** A message in the outermost handler, which throws nothing on. */
function isSwallowed(project: Project, cli: Cli, { node }: ErrorMessage): boolean {
  const holder = parentOf(node);
  const isHandler = holder?.kind === "case" || (holder?.kind === "function" && nameOf(parentOf(holder)) === "catch");
  if (!isHandler || codeOf(node).path !== cli.program.entry.path) return false;
  const owner = namedFunctionOf(node);
  return (!owner || owner === mainOf(project, cli)) && within(holder, "jump").every(({ flavor }) => flavor !== "throw");
}

/** Without an exit call, a failure shows only if an exception gets out. Nothing when no sign points either way. */
function byException(project: Project, cli: Cli): Fact | undefined {
  const unused = droppedStatuses(project, cli);
  if (unused.length > 0) return absent("the status that its parser returns is dropped", citeAll(project, unused));
  const { hits: messages } = errorMessages(project, cli.program.files);
  const swallowed = messages.filter((message) => isSwallowed(project, cli, message));
  if (swallowed.length > 0) return absent("an error is printed and the run ends normally", citeAll(project, swallowed));
  const find = (code: Code) =>
    code.all("jump").filter(({ flavor, value }) => flavor === "throw" && !ABOUT_A_BUG.test(nameOf(value)));
  const thrown = collectCode(project, { files: startFirst(cli), triggers: ["raise", "throw"], limit: 3, find }).hits;
  if (thrown.length > 0) return present(citeAll(project, thrown), "through an uncaught exception");
  const isLeftToParser = !isHandWritten(cli) && messages.every(({ isWarning }) => isWarning);
  return isLeftToParser ? present(citeStart(project, cli), `through ${cli.parser}`) : undefined;
}

export const failureStatus = programFact("cli.failure-status", (project, cli) => {
  const { language, entry } = cli.program;
  const dropped = language === "go" ? droppedErrors(project, cli) : [];
  if (dropped.length > 0) return absent("the error that a command returns is dropped", citeAll(project, dropped));
  const ignored = swallowedByCommands(project, cli);
  if (ignored.length > 0) return absent("commands report an error and end normally", citeAll(project, ignored));

  const files = startFirst(cli);
  const { hits, gap } = collectEffect(project, exits, { files, keep: ({ status }) => status !== 0, limit: 3 });
  const isInEntry = (node: Node) => Number(codeOf(node).path === entry.path);
  const sites = [
    ...hits.map(({ node }) => node),
    ...returnedStatuses(project, cli),
    ...statusesOfCommands(project, cli),
  ].sort((a, b) => isInEntry(b) - isInEntry(a));
  if (sites.length > 0) return present(citeAll(project, sites));
  return (THROWING.has(language) ? byException : byFatalCall)(project, cli) ?? gap ?? absent();
});
