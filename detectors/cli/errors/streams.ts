import type { Cli } from "../../commands/inventory.ts";
import { callList, collectEffect, exits, logs, prints, type Stream } from "../../effects/index.ts";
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
} from "../../kit/index.ts";
import { citeAll, citeStart, isHandWritten, mainOf, programFact, startFirst } from "../fact.ts";
import { type ErrorMessage, endsInFailure, errorMessages, messagesIn } from "./diagnostics.ts";
import { errorReporter } from "./error-reporter.ts";
import { lastResort, reportingRuns } from "./last-resort.ts";
import { logConsoleOf } from "./log-streams.ts";
import { isLoggedError, loggedErrors, streamsIn, withStreams } from "./logged-errors.ts";
import { mostTellingFirst } from "./telling.ts";

const SAMPLE = 12;
const NEAR_START = 8;
const IN_BROWSER = /\.(?:vue|svelte)$|(?:^|\/)(?:static|public|assets|frontend|webui)\/.{1,200}\.[jt]sx?$/;
const FEW_STRAYS = 4;
const OUTWEIGHS = 5;
const MOSTLY = 2 / 3;
/** These catch what a command throws, and print it to stderr. */
const REPORTS_EXCEPTIONS = /symfony|oclif|cleo/i;

/** These hand back whatever they are given, and report nothing. */
const ONLY_SPLITS = /^(?:minimist|mri|yargs-parser|nopt)$/;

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

/** Rust's runtime prints the error that `main` returns. */
function mainWithResult(project: Project, cli: Cli): Node | undefined {
  const main = cli.program.language === "rust" ? mainOf(project, cli) : undefined;
  return main?.returns?.includes("Result") ? main : undefined;
}

/** Errors that the parser or the runtime writes to stderr for the program. */
function raisedErrors(project: Project, cli: Cli): Node[] {
  const main = mainWithResult(project, cli);
  if (main) return [main];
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
  /** A log on stdout counts against it even when the error that ends a run is on stderr. */
  countsLog: boolean;
}

/** The program's start leaves its errors to a logger that writes to stdout. */
function loggedToStdout(project: Project, cli: Cli, path: string): Fact | undefined {
  const start = project.code(path)?.body ?? [];
  const logged = logs.in(project, start).filter(isLoggedError);
  if (logged.length <= messagesIn(project, start).filter(({ stream }) => stream === "stderr").length) return undefined;
  const console = logConsoleOf(project, cli);
  const main = mainOf(project, cli);
  const isCaughtAtStart = (node: Node) => enclosing(node, "function") === main && enclosing(node, "case") !== undefined;
  const ending = console
    ? logged
    : logged.filter(({ node, level }) => level === "fatal" || endsInFailure(project, node) || isCaughtAtStart(node));
  const onStdout = withStreams(project, cli, ending).filter(({ stream }) => stream === "stdout");
  if (onStdout.length <= MOSTLY * ending.length) return undefined;
  return absent("its logger writes to stdout", [...(console ? [console.evidence] : []), ...citeAll(project, onStdout)]);
}

/** A script without `main` catches what is left at its top level. */
const outermostCatch = (messages: ErrorMessage[]) =>
  messages.find(({ node, stream, showsError }) => stream === "stderr" && showsError && !enclosing(node, "function"))
    ?.node;

function onStderr(project: Project, cli: Cli, { counts, tolerated, raisedEnough, countsLog }: Standard): Fact {
  const last = lastResort(project, cli);
  if (last?.stream === "stdout") return absent("the error that ends a run goes to stdout", citeAll(project, [last]));
  const starts = new Set([cli.program.entry.path, ...cli.commands.slice(0, 1).map(({ node }) => codeOf(node).path)]);
  const [misdirected] = last ? [] : [...starts].flatMap((path) => loggedToStdout(project, cli, path) ?? []);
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
  // A few errors printed deep in the code are slips. A warning on stdout is a choice.
  const isSlip = ({ node, isWarning }: { node: Node; isWarning?: boolean }) =>
    !isWarning && codeOf(node).path !== cli.program.entry.path;
  const isMostlySound = () => {
    const strays = on("stdout");
    const share = strays.length <= FEW_STRAYS && strays.every(isSlip) ? 1 / 2 : tolerated;
    return on("stderr").length > on(undefined).length && strays.length <= share * messages.length;
  };
  const fatal = hits.filter((message) => counts(message) && message.isFatal);
  const fatalStrays = fatal.filter(({ stream }) => stream === "stdout");
  // Whatever is printed on the way, the errors that end a run are on stderr.
  const ending = isMostlySound() || fatalStrays.length > 1 ? undefined : (last?.node ?? mainWithResult(project, cli));
  if (ending && (!countsLog || loggedErrors(project, cli).every(({ stream }) => stream !== "stdout")))
    return present(citeAll(project, [ending]));
  if (!isMostlySound()) {
    const raised = raisedErrors(project, cli);
    // What ends the run is its error, wherever the log goes.
    if (fatalStrays.length > FEW_STRAYS + raised.length + (fatal.length - fatalStrays.length))
      return absent(`${fatalStrays.length} fatal errors go to stdout`, citeAll(project, fatalStrays));
    messages.push(...raised.map((node) => ({ node, stream: "stderr" as const })));
    // Where failures are raised as a rule, what is logged on the way is not the error.
    const byParser = raised.filter((node) => !exits.of(project, node));
    if (byParser.length < raisedEnough || !isMostlySound()) messages.push(...loggedErrors(project, cli));
  }
  const place = ({ node }: { node: Node }) => Math.min(order.indexOf(codeOf(node).path), NEAR_START);
  const telling = () => mostTellingFirst(project, cli, on("stderr"));
  if (isMostlySound()) {
    const handlers = last ? [last] : [...reportingRuns(project, cli), ...[mainWithResult(project, cli) ?? []].flat()];
    return present(citeAll(project, [...handlers, ...telling()]));
  }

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
  if (areAsides && stray.length > 0 && on("stderr").length > 0) return present(citeAll(project, telling()));
  if (stray.length > on(undefined).length)
    return absent(`${stray.length} of ${messages.length} go to stdout`, citeAll(project, stray));

  const written = collectEffect(project, prints, { files: order, keep: ({ stream }) => stream === "stderr", limit: 3 });
  if (written.hits.length > 0) {
    const isHelp = ({ node }: { node: Node }) => Number(/help|usage/i.test(nameOf(node)));
    return present(
      citeAll(
        project,
        written.hits.toSorted((a, b) => isHelp(a) - isHelp(b)),
      ),
    );
  }
  if (messages.length > 0)
    return unknown(
      "errors go to a logger whose destination could not be followed",
      "check that a failing run writes to stderr",
      citeAll(project, on(undefined)),
    );
  return isHandWritten(cli) || ONLY_SPLITS.test(cli.parser)
    ? (gap ?? absent())
    : present(citeStart(project, cli), `through ${cli.parser}`);
}

export const errorsOnStderr = programFact("cli.errors-on-stderr", (project, cli) =>
  onStderr(project, cli, {
    counts: ({ isWarning }) => !isWarning,
    tolerated: 1 / 2,
    raisedEnough: SAMPLE / 2,
    countsLog: false,
  }),
);

export const diagnosticsOnStderr = programFact("cli.diagnostics-on-stderr", (project, cli) =>
  onStderr(project, cli, { counts: () => true, tolerated: 1 / 3, raisedEnough: Infinity, countsLog: true }),
);
