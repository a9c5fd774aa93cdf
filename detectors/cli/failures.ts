import { namedFunctionOf } from "../commands/behaviour/callers.ts";
import type { Cli } from "../commands/inventory.ts";
import { callList, collectEffect, exits, type LogStatement, logs, prints, statusOf } from "../effects/index.ts";
import {
  absent,
  type Code,
  codeOf,
  collectCode,
  type Fact,
  type Node,
  nameOf,
  type Project,
  parentOf,
  present,
  unknown,
  within,
} from "../kit/index.ts";
import { colourOf } from "./colour.ts";
import { type ErrorMessage, errorMessages } from "./diagnostics.ts";
import { citeAll, citeStart, cliFact, mainOf } from "./fact.ts";
import { visibleOptions } from "./options.ts";

/** Languages whose runtime prints an uncaught exception to stderr and ends with a failure status. */
const THROWING = new Set(["python", "javascript", "typescript", "ruby", "java", "kotlin", "csharp", "swift", "php"]);
/** Languages whose loggers write to stderr unless they are given a handler that doesn't. */
const LOGS_TO_STDERR = new Set(["python", "go", "rust"]);
const OWN_HANDLER = /Handler\((?:stream=)?(?:sys\.stdout|os\.Stdout)|\(logging\.Handler\)|RichHandler/;
const SAMPLE = 12;
const HAND_WRITTEN = /hand|getopt/i;
const MAIN_FILE = /(?:^|\/)(?:_*main_*|cli\w{0,10}|cmd|root|run|app|program|core|index)\.\w+$/i;

/** A program's files with those where it starts first. */
function startFirst({ program, commands }: Cli): string[] {
  const starts = [program.entry.path, ...commands.slice(0, 1).map(({ node }) => codeOf(node).path)];
  return [...new Set([...starts, ...program.files.filter((path) => MAIN_FILE.test(path)), ...program.files])];
}

const userErrors = callList({
  python: "click.{ClickException,UsageError,BadParameter} typer.BadParameter",
  go: "log.{Fatal,Fatalf,Fatalln} cli.Exit kong.FatalIfErrorf",
  ruby: "Thor.Error.new",
  swift: "ValidationError",
  kotlin: "clikt.{CliktError,UsageError}",
  java: "picocli.ParameterException",
});

/** Errors that the parser or the runtime writes to stderr for the program. */
function raisedErrors(project: Project, cli: Cli): Node[] {
  const main = mainOf(project, cli);
  if (cli.program.language === "rust" && main?.returns?.includes("Result")) return [main];
  const isMessageExit = (node: Node) =>
    cli.program.language === "python" && /^(?:string|template)$/.test(exits.of(project, node)?.argument?.kind ?? "");
  return collectCode(project, {
    files: startFirst(cli),
    triggers: [
      "UsageError",
      "Exception",
      "Fatal",
      "exit",
      "BadParameter",
      "Thor::Error",
      "ValidationError",
      "CliktError",
    ],
    limit: SAMPLE,
    find: (code) => code.all("call").filter((call) => userErrors(project, call) || isMessageExit(call)),
  }).hits;
}

/** Errors sent to a logger, and whether that is known to write to stderr. */
function loggedErrors(project: Project, cli: Cli): { nodes: Node[]; areOnStderr: boolean } {
  const { files, language } = cli.program;
  const keep = ({ level }: LogStatement) => level === "error" || level === "fatal";
  const { hits } = collectEffect(project, logs, { files: startFirst(cli), keep, limit: SAMPLE });
  const isRedirected = files.some(
    (path) => project.mentions(path, ["Handler"]) && OWN_HANDLER.test(project.text(path) ?? ""),
  );
  const areOnStderr =
    LOGS_TO_STDERR.has(language) && !isRedirected && hits.every(({ source }) => source !== "home-made");
  return { nodes: hits.map(({ node }) => node), areOnStderr };
}

/** `tolerated` is the share of messages that may stray to stdout. */
function onStderr(project: Project, cli: Cli, counts: (message: ErrorMessage) => boolean, tolerated: number): Fact {
  const order = startFirst(cli);
  const { hits, gap } = errorMessages(project, cli.program.files);
  const rank = ({ node, text, isWarning, isFatal }: ErrorMessage) =>
    order.indexOf(codeOf(node).path) +
    (isWarning ? order.length : 0) -
    (isFatal ? 0.3 : 0) -
    (/error|^\{/i.test(text) ? 0.5 : 0);
  const messages = hits.filter(counts).sort((a, b) => rank(a) - rank(b));
  const stray = messages.filter(({ stream }) => stream === "stdout");
  const sound = messages.filter(({ stream }) => stream === "stderr").map(({ node }) => node);
  const isMostlySound = () => sound.length > 0 && stray.length <= tolerated * (sound.length + stray.length);
  if (!isMostlySound()) sound.push(...raisedErrors(project, cli));
  if (isMostlySound()) return present(citeAll(project, sound));
  const logged = loggedErrors(project, cli);
  if (logged.areOnStderr) sound.push(...logged.nodes);
  if (isMostlySound()) return present(citeAll(project, sound));
  const isUnsettled = !logged.areOnStderr && logged.nodes.length > stray.length;
  if (stray.length > 0 && !isUnsettled)
    return absent(`${stray.length} of ${stray.length + sound.length} go to stdout`, citeAll(project, stray));

  const written = collectEffect(project, prints, { files: order, keep: ({ stream }) => stream === "stderr", limit: 3 });
  if (written.hits.length > 0) return present(citeAll(project, written.hits));
  if (isUnsettled)
    return unknown(
      "errors go to a logger whose destination could not be followed",
      "check that a failing run writes to stderr",
      citeAll(project, logged.nodes),
    );
  return HAND_WRITTEN.test(cli.parser) ? (gap ?? absent()) : present(citeStart(project, cli), `through ${cli.parser}`);
}

export const errorsOnStderr = cliFact("cli.errors-on-stderr", (project, cli) =>
  onStderr(project, cli, ({ isWarning }) => !isWarning, 1 / 2),
);

export const diagnosticsOnStderr = cliFact("cli.diagnostics-on-stderr", (project, cli) =>
  onStderr(project, cli, () => true, 1 / 3),
);

const runsCommandTree = callList({ go: "cobra.{Execute,ExecuteC,ExecuteContext} urfave/cli.{Run,RunContext}" });

/** In Go, running the command tree as a statement drops the error that a command returned. */
function droppedErrors(project: Project, cli: Cli): Node[] {
  if (!cli.commands.some(({ handlers }) => handlers.some(({ returns }) => returns?.includes("error")))) return [];
  const find = (code: Code) => code.all("call").filter((call) => runsCommandTree(project, call));
  const runs = collectCode(project, { files: cli.program.files, triggers: [".Execute", "(os.Args)"], find }).hits;
  const isDropped = (run: Node) => {
    const user = parentOf(run);
    return user?.kind === "function" || (user?.kind === "assign" && nameOf(user.target) === "_");
  };
  return runs.every(isDropped) ? runs : [];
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

export const failureStatus = cliFact("cli.failure-status", (project, cli) => {
  const dropped = cli.program.language === "go" ? droppedErrors(project, cli) : [];
  if (dropped.length > 0) return absent("the error that a command returns is dropped", citeAll(project, dropped));

  const files = startFirst(cli);
  const { hits, gap } = collectEffect(project, exits, { files, keep: ({ status }) => status !== 0, limit: 3 });
  const sites = [...hits.map(({ node }) => node), ...returnedStatuses(project, cli)];
  const isInEntry = (node: Node) => Number(codeOf(node).path === cli.program.entry.path);
  if (sites.length > 0)
    return present(
      citeAll(
        project,
        sites.sort((a, b) => isInEntry(b) - isInEntry(a)),
      ),
    );
  if (!THROWING.has(cli.program.language)) {
    const fatal = collectCode(project, {
      files,
      triggers: ["Fatal", "panic"],
      limit: 1,
      find: (code) => code.all("call").filter((call) => /^(?:Fatal|panic$)/.test(nameOf(call))),
    });
    return fatal.hits.length > 0 ? present(citeAll(project, fatal.hits)) : (gap ?? absent());
  }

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
  return reportsErrors || HAND_WRITTEN.test(cli.parser)
    ? (gap ?? absent())
    : present(citeStart(project, cli), `through ${cli.parser}`);
});

export const colourFollowsTerminal = cliFact("cli.colour-follows-terminal", (project, cli) => {
  const { uses, uncheckedUses, terminalChecks, gap } = colourOf(project, cli.program.files);
  if (uses.length === 0) {
    if (terminalChecks.length > 0) return present(citeAll(project, terminalChecks));
    if (/symfony|picocli|thor/i.test(cli.parser)) return present(citeStart(project, cli), `${cli.parser} checks`);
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
