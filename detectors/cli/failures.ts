import { namedFunctionOf } from "../commands/behaviour/callers.ts";
import type { Cli } from "../commands/inventory.ts";
import { callList, collectEffect, exits, statusOf } from "../effects/index.ts";
import {
  absent,
  type CallNode,
  type Code,
  codeOf,
  collectCode,
  dotted,
  folderOf,
  type Node,
  nameOf,
  type Project,
  parentOf,
  present,
  unknown,
  within,
} from "../kit/index.ts";
import { colourOf } from "./colour.ts";
import { errorMessages } from "./errors/diagnostics.ts";
import { swallowedByCommands } from "./errors/swallowed-errors.ts";
import { citeAll, citeStart, isHandWritten, mainOf, programFact, startFirst } from "./fact.ts";
import { visibleOptions } from "./options.ts";

/** Languages whose runtime prints an uncaught exception to stderr and ends with a failure status. */
const THROWING = new Set(["python", "javascript", "typescript", "ruby", "java", "kotlin", "csharp", "swift", "php"]);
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
  return runs.every((run) => parentOf(run)?.kind === "function") ? runs : [];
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

export const failureStatus = programFact("cli.failure-status", (project, cli) => {
  const dropped = cli.program.language === "go" ? droppedErrors(project, cli) : [];
  if (dropped.length > 0) return absent("the error that a command returns is dropped", citeAll(project, dropped));

  const ignored = swallowedByCommands(project, cli);
  if (ignored.length > 0) return absent("commands report an error and end normally", citeAll(project, ignored));

  const files = startFirst(cli);
  const { hits, gap } = collectEffect(project, exits, { files, keep: ({ status }) => status !== 0, limit: 3 });
  const sites = [
    ...hits.map(({ node }) => node),
    ...returnedStatuses(project, cli),
    ...statusesOfCommands(project, cli),
  ];
  const isInEntry = (node: Node) => Number(codeOf(node).path === cli.program.entry.path);
  if (sites.length > 0)
    return present(
      citeAll(
        project,
        sites.sort((a, b) => isInEntry(b) - isInEntry(a)),
      ),
    );
  if (!THROWING.has(cli.program.language)) {
    // A panic deep in Go code is about a bug, and is not how a run reports its failure.
    const isPanic = (call: Node) =>
      nameOf(call) === "panic" &&
      (cli.program.language !== "go" || folderOf(codeOf(call).path) === folderOf(cli.program.entry.path));
    // Tests replace `os.Exit` where it is passed on as a value.
    const isPassedExit = (member: Node) =>
      nameOf(member) === "Exit" && dotted(member) === "os.Exit" && !isCallee(member);
    // Parsers and test seams keep it in a field or a variable, as in Kong's `ctx.Exit(1)`.
    const isKeptExit = (call: CallNode) =>
      KEPT_EXIT.test(nameOf(call)) && call.args.length === 1 && Boolean(statusOf(project, call.args[0]));
    const isFatal = (call: CallNode) => nameOf(call).startsWith("Fatal") || exitsThroughParser(project, call);
    const fatal = collectCode(project, {
      files,
      triggers: ["Fatal", "panic", "Exit"],
      limit: 1,
      find: (code) => [
        ...code.all("member").filter(isPassedExit),
        ...code.all("call").filter((call) => isFatal(call) || isPanic(call) || isKeptExit(call)),
      ],
    });
    return fatal.hits.length > 0 ? present(citeAll(project, fatal.hits)) : (gap ?? absent());
  }

  const unused = droppedStatuses(project, cli);
  if (unused.length > 0) return absent("the status that its parser returns is dropped", citeAll(project, unused));

  // Without an exit call, a failure shows only if an exception gets out.
  const swallowed = errorMessages(project, cli.program.files).hits.filter(({ node }) => {
    const holder = parentOf(node);
    const isHandler = holder?.kind === "case" || (holder?.kind === "function" && nameOf(parentOf(holder)) === "catch");
    const owner = namedFunctionOf(node);
    const isOutermost = isInEntry(node) && (!owner || owner === mainOf(project, cli));
    return isHandler && isOutermost && within(holder, "jump").every(({ flavor }) => flavor !== "throw");
  });
  if (swallowed.length > 0) return absent("an error is printed and the run ends normally", citeAll(project, swallowed));
  const thrown = collectCode(project, {
    files,
    triggers: ["raise", "throw"],
    limit: 3,
    find: (code) =>
      code
        .all("jump")
        .filter(
          ({ flavor, value }) => flavor === "throw" && !/NotImplemented|Argument(?:Null|OutOf)/.test(nameOf(value)),
        ),
  });
  if (thrown.hits.length > 0) return present(citeAll(project, thrown.hits), "through an uncaught exception");
  const reportsErrors = errorMessages(project, cli.program.files).hits.some(({ isWarning }) => !isWarning);
  return reportsErrors || isHandWritten(cli)
    ? (gap ?? absent())
    : present(citeStart(project, cli), `through ${cli.parser}`);
});

export const colourFollowsTerminal = programFact("cli.colour-follows-terminal", (project, cli) => {
  const { uses, uncheckedUses, terminalChecks, gap } = colourOf(project, cli.program.files);
  if (uses.length === 0) {
    if (terminalChecks.length > 0) return present(citeAll(project, terminalChecks));
    if (/symfony|picocli|thor|click|typer/i.test(cli.parser))
      return present(citeStart(project, cli), `${cli.parser} checks`);
    const choice = visibleOptions(cli).filter(({ long = "" }) => /^--(?:no-)?colou?r$/.test(long));
    if (choice.length === 0) return gap ?? present(citeStart(project, cli), "it uses none");
    return unknown(
      "it has a colour option, but its colouring could not be followed",
      "check its piped output for escape codes",
      citeAll(project, choice),
    );
  }
  if (terminalChecks.length > 0 && uncheckedUses.length > 0) return present(citeAll(project, terminalChecks));
  if (uncheckedUses.length < uses.length)
    return present(
      citeAll(
        project,
        uses.filter((use) => !uncheckedUses.includes(use)),
      ),
      "its colour library checks",
    );
  return gap ?? absent(undefined, citeAll(project, uncheckedUses));
});
