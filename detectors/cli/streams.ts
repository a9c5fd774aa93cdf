import type { Cli } from "../commands/inventory.ts";
import { callList, collectEffect, exits, logs, prints, type Stream } from "../effects/index.ts";
import {
  absent,
  type Code,
  codeOf,
  collectCode,
  enclosing,
  type Fact,
  type Node,
  nameOf,
  type Project,
  present,
  unknown,
} from "../kit/index.ts";
import { type ErrorMessage, endsInFailure, errorMessages, messagesIn } from "./diagnostics.ts";
import { errorReporter } from "./error-reporter.ts";
import { citeAll, citeStart, isHandWritten, mainOf, programFact, startFirst } from "./fact.ts";
import { runsOfCommandTree } from "./failures.ts";
import { logConsoleOf } from "./log-streams.ts";
import { isLoggedError, loggedErrors, streamsIn, withStreams } from "./logged-errors.ts";

const SAMPLE = 12;
const NEAR_START = 8;
const SILENCED = /SilenceErrors ?[:=] {0,20}true/;
const IN_BROWSER = /\.(?:vue|svelte)$|(?:^|\/)(?:static|public|assets|frontend|webui)\/.{1,200}\.[jt]sx?$/;
const FEW_STRAYS = 4;
const OUTWEIGHS = 5;
/** These catch what a command throws, and print it to stderr. */
const REPORTS_EXCEPTIONS = /symfony|oclif|cleo/i;

const userErrors = callList({
  python: "click.{ClickException,UsageError,BadParameter} typer.BadParameter",
  go: "log.{Fatal,Fatalf,Fatalln} cli.Exit kong.FatalIfErrorf",
  ruby: "Thor.Error.new",
  swift: "ValidationError",
  kotlin: "clikt.{CliktError,UsageError}",
  java: "picocli.ParameterException",
});

/** Swift's parsers print whatever a command throws to stderr. */
const hasSwiftParser = (project: Project, { program }: Cli) =>
  program.language === "swift" &&
  program.files.some((path) => project.mentions(path, ["import SwiftCLI", "import ArgumentParser"]));

/** Errors that the parser or the runtime writes to stderr for the program. */
function raisedErrors(project: Project, cli: Cli): Node[] {
  const main = mainOf(project, cli);
  if (cli.program.language === "rust" && main?.returns?.includes("Result")) return [main];
  if (REPORTS_EXCEPTIONS.test(cli.parser) || hasSwiftParser(project, cli)) {
    const find = (code: Code) => code.all("jump").filter(({ flavor }) => flavor === "throw");
    return collectCode(project, { files: startFirst(cli), triggers: ["throw", "raise"], limit: SAMPLE, find }).hits;
  }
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

interface Standard {
  counts(message: ErrorMessage): boolean;
  /** The share of messages that may stray to stdout. */
  tolerated: number;
  /** With this many errors left to the parser, the logger's stream doesn't matter. */
  raisedEnough: number;
}

/** `main` tells kinds of error apart and prints each to stdout. A stack trace is for bugs, not for users. */
function printedByCases(messages: ErrorMessage[]): ErrorMessage | undefined {
  const shown = messages.filter(({ node, showsError }) => showsError && nameOf(node) !== "printStackTrace");
  const isCaseOnStdout = ({ node, stream }: ErrorMessage) => stream === "stdout" && enclosing(node, "case");
  return shown.length > 1 && shown.every(isCaseOnStdout) ? shown[0] : undefined;
}

/** The message in `main` for an error that nothing else handled. */
function lastResort(project: Project, cli: Cli): ErrorMessage | undefined {
  const main = mainOf(project, cli);
  const messages = main ? messagesIn(project, main.body).filter(({ isWarning }) => !isWarning) : [];
  const ending = messages.filter(({ isFatal, showsError }) => isFatal && showsError);
  const onStandardError = ending.findLast(({ stream }) => stream === "stderr");
  const last = ending.at(-1);
  if (onStandardError || !main) return onStandardError;
  if (!last) return printedByCases(messages);
  const failures = exits.in(project, main.body).filter(({ status }) => status !== 0);
  const isAlone =
    messages.every(({ stream }) => stream === "stdout") &&
    failures.filter(({ node }) => node.line >= last.node.line).length === 1;
  // A parser that has printed the error to stderr leaves only an echo for `main`.
  return isAlone && reportingRuns(project, cli).length === 0 ? last : undefined;
}

/** Where Cobra is left to print the errors that commands return. */
function reportingRuns(project: Project, cli: Cli): Node[] {
  const isSilenced = (path: string) =>
    project.mentions(path, ["SilenceErrors"]) && SILENCED.test(project.text(path) ?? "");
  return /cobra/i.test(cli.parser) && !cli.program.files.some(isSilenced) ? runsOfCommandTree(project, cli) : [];
}

/** The program's start leaves its errors to a logger that writes to stdout. */
function loggedToStdout(project: Project, cli: Cli): Fact | undefined {
  const start = project.code(cli.program.entry.path);
  // Go's own `log` is on stderr, whichever other logger the program has.
  const logged = start ? logs.in(project, start).filter((site) => isLoggedError(site) && site.library !== "log") : [];
  if (!start || logged.length <= messagesIn(project, start).filter(({ stream }) => stream === "stderr").length)
    return undefined;
  const console = logConsoleOf(project, cli);
  const ending = console
    ? logged
    : logged.filter(({ node, level }) => level === "fatal" || endsInFailure(project, node));
  const isOnStdout = ending.length > 0 && withStreams(project, cli, ending).every(({ stream }) => stream === "stdout");
  if (!isOnStdout) return undefined;
  return absent("its logger writes to stdout", [...(console ? [console.evidence] : []), ...citeAll(project, ending)]);
}

/** A script without `main` catches what is left at its top level. */
const outermostCatch = (messages: ErrorMessage[]) =>
  messages.find(({ node, stream, showsError }) => stream === "stderr" && showsError && !enclosing(node, "function"))
    ?.node;

function onStderr(project: Project, cli: Cli, { counts, tolerated, raisedEnough }: Standard): Fact {
  const last = lastResort(project, cli);
  if (last?.stream === "stdout") return absent("the error that ends a run goes to stdout", citeAll(project, [last]));
  const misdirected = last ? undefined : loggedToStdout(project, cli);
  if (misdirected) return misdirected;
  const order = startFirst(cli);
  const { hits, gap } = errorMessages(project, cli.program.files);
  const rank = ({ node, text, isWarning, isFatal }: ErrorMessage) =>
    order.indexOf(codeOf(node).path) +
    (isWarning ? order.length : 0) -
    (isFatal ? 0.3 : 0) -
    (/error|^\{/i.test(text) ? 0.5 : 0);
  const messages: { node: Node; stream?: Stream }[] = hits
    .filter((message) => counts(message) && !IN_BROWSER.test(codeOf(message.node).path))
    .sort((a, b) => rank(a) - rank(b));
  const on = (wanted: Stream | undefined) => messages.filter(({ stream }) => stream === wanted);
  const isMostlySound = () =>
    on("stderr").length > on(undefined).length && on("stdout").length <= tolerated * messages.length;
  if (!isMostlySound()) {
    const raised = raisedErrors(project, cli);
    // What ends the run is its error, wherever the log goes.
    const fatal = hits.filter((message) => counts(message) && message.isFatal);
    if (fatal.length > FEW_STRAYS + raised.length && fatal.every(({ stream }) => stream === "stdout"))
      return absent(`${fatal.length} fatal errors go to stdout`, citeAll(project, fatal));
    messages.push(...raised.map((node) => ({ node, stream: "stderr" as const })));
    // Where failures are raised as a rule, what is logged on the way is not the error.
    const byParser = raised.filter((node) => !exits.of(project, node));
    if (byParser.length < raisedEnough || !isMostlySound()) messages.push(...loggedErrors(project, cli));
  }
  const place = ({ node }: { node: Node }) => Math.min(order.indexOf(codeOf(node).path), NEAR_START);
  const nearestFirst = on("stderr").toSorted((a, b) => place(a) - place(b));
  if (isMostlySound())
    return present(citeAll(project, [...(last ? [last] : reportingRuns(project, cli)), ...nearestFirst]));

  // Most errors come up to one handler in `main`, which outweighs a few that are printed on the way.
  const main = mainOf(project, cli);
  const inMain = main ? streamsIn(project, main.body).get("stderr") : outermostCatch(hits);
  const stray = on("stdout");
  if (inMain && stray.length <= FEW_STRAYS) return present(citeAll(project, [inMain]));
  const reporter = errorReporter(project, cli);
  if (reporter && reporter.calls >= OUTWEIGHS * Math.max(1, stray.length)) return present(citeAll(project, [reporter]));
  // A few prints deep in the code, which end nothing, are not how the program reports failure.
  const isAside = (message: ErrorMessage) => !message.isFatal && place(message) >= NEAR_START;
  const strayMessages = hits.filter((message) => stray.includes(message));
  const areAsides = stray.length <= FEW_STRAYS && strayMessages.filter(isAside).length === stray.length;
  if (areAsides && REPORTS_EXCEPTIONS.test(cli.parser))
    return present(citeStart(project, cli), `through ${cli.parser}`);
  if (areAsides && stray.length > 0 && nearestFirst.length > 0) return present(citeAll(project, nearestFirst));
  if (stray.length > on(undefined).length)
    return absent(`${stray.length} of ${messages.length} go to stdout`, citeAll(project, stray));

  const written = collectEffect(project, prints, { files: order, keep: ({ stream }) => stream === "stderr", limit: 3 });
  if (written.hits.length > 0) return present(citeAll(project, written.hits));
  if (messages.length > 0)
    return unknown(
      "errors go to a logger whose destination could not be followed",
      "check that a failing run writes to stderr",
      citeAll(project, on(undefined)),
    );
  return isHandWritten(cli) ? (gap ?? absent()) : present(citeStart(project, cli), `through ${cli.parser}`);
}

export const errorsOnStderr = programFact("cli.errors-on-stderr", (project, cli) =>
  onStderr(project, cli, { counts: ({ isWarning }) => !isWarning, tolerated: 1 / 2, raisedEnough: SAMPLE / 2 }),
);

export const diagnosticsOnStderr = programFact("cli.diagnostics-on-stderr", (project, cli) =>
  onStderr(project, cli, { counts: () => true, tolerated: 1 / 3, raisedEnough: Infinity }),
);
