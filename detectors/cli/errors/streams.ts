import type { Cli } from "../../commands/inventory.ts";
import { collectEffect, exits, logs, prints, type Stream } from "../../effects/index.ts";
import {
  absent,
  codeOf,
  enclosing,
  type Fact,
  type Node,
  nameOf,
  type Project,
  present,
  unknown,
} from "../../kit/index.ts";
import { citeAll, citeStart, isHandWritten, mainOf, programFact, startFiles, startFirst } from "../fact.ts";
import { type ErrorMessage, endsInFailure, errorMessages, messagesIn } from "./diagnostics.ts";
import { errorReporter } from "./error-reporter.ts";
import { lastResort, reportingRuns } from "./last-resort.ts";
import { logConsoleOf } from "./log-streams.ts";
import { isLoggedError, loggedErrors, SAMPLE, type StreamedMessage, streamsIn, withStreams } from "./logged-errors.ts";
import { mainWithResult, REPORTS_EXCEPTIONS, raisedErrors } from "./raised-errors.ts";
import { mostTellingFirst, NEAR_START } from "./telling.ts";

const IN_BROWSER = /\.(?:vue|svelte)$|(?:^|\/)(?:static|public|assets|frontend|webui)\/.{1,200}\.[jt]sx?$/;
const FEW_STRAYS = 4;
/** An error function outweighs stray prints with so many calls for each. */
const OUTWEIGHS = 5;
const MOSTLY = 2 / 3;
/** These hand back whatever they are given, and report nothing. */
const ONLY_SPLITS = /^(?:minimist|mri|yargs-parser|nopt)$/;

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

type Message = StreamedMessage & Partial<ErrorMessage>;

const on = (stream: Stream | undefined, messages: Message[]) => messages.filter((one) => one.stream === stream);

/** The messages of the program itself: errors before warnings, and those near its start first. */
function inOrder(cli: Cli, messages: ErrorMessage[]): Message[] {
  const order = startFirst(cli);
  const rank = ({ node, text, isWarning, isFatal }: ErrorMessage) =>
    order.indexOf(codeOf(node).path) +
    (isWarning ? order.length : 0) -
    (isFatal ? 0.3 : 0) -
    (/error|^\{/i.test(text) ? 0.5 : 0);
  return messages.filter(({ node }) => !IN_BROWSER.test(codeOf(node).path)).sort((a, b) => rank(a) - rank(b));
}

function areMostlySound({ program }: Cli, messages: Message[], tolerated: number): boolean {
  // A few errors printed deep in the code are slips. A warning on stdout is a choice.
  const isSlip = ({ node, isWarning }: Message) => !isWarning && codeOf(node).path !== program.entry.path;
  const strays = on("stdout", messages);
  const share = strays.length <= FEW_STRAYS && strays.every(isSlip) ? 1 / 2 : tolerated;
  return on("stderr", messages).length > on(undefined, messages).length && strays.length <= share * messages.length;
}

/** What makes up for the messages that stray to stdout. */
function outweighed(project: Project, cli: Cli, messages: Message[]): Fact | undefined {
  const strays = on("stdout", messages);
  // Most errors come up to one handler in `main`, which outweighs a few that are printed on the way.
  const main = mainOf(project, cli);
  const inMain = main
    ? streamsIn(project, main.body).get("stderr")
    : outermostCatch(errorMessages(project, cli.program.files).hits);
  if (inMain && strays.length <= FEW_STRAYS) return present(citeAll(project, [inMain]));
  const reporter = errorReporter(project, cli);
  if (reporter && reporter.calls >= OUTWEIGHS * Math.max(1, strays.length))
    return present(citeAll(project, [reporter]));

  // A few prints deep in the code, which end nothing, are not how the program reports failure. A logged error is no print.
  const isAside = ({ node, isFatal }: Message) =>
    isFatal === false && startFirst(cli).indexOf(codeOf(node).path) >= NEAR_START;
  if (strays.length > FEW_STRAYS || !strays.every(isAside)) return undefined;
  if (REPORTS_EXCEPTIONS.test(cli.parser)) return present(citeStart(project, cli), `through ${cli.parser}`);
  const sound = on("stderr", messages);
  return strays.length > 0 && sound.length > 0
    ? present(citeAll(project, mostTellingFirst(project, cli, sound)))
    : undefined;
}

/** When the messages are not mostly on stderr, and nothing outweighs them. */
function byWhatIsLeft(project: Project, cli: Cli, messages: Message[], gap: Fact | undefined): Fact {
  const [strays, unfollowed] = [on("stdout", messages), on(undefined, messages)];
  if (strays.length > unfollowed.length)
    return absent(`${strays.length} of ${messages.length} go to stdout`, citeAll(project, strays));

  const files = startFirst(cli);
  const isHelp = ({ node }: { node: Node }) => Number(/help|usage/i.test(nameOf(node)));
  const { hits } = collectEffect(project, prints, { files, keep: ({ stream }) => stream === "stderr", limit: 3 });
  const written = hits.toSorted((a, b) => isHelp(a) - isHelp(b));
  if (written.length > 0) return present(citeAll(project, written));
  if (messages.length > 0)
    return unknown(
      "errors go to a logger whose destination could not be followed",
      "check that a failing run writes to stderr",
      citeAll(project, unfollowed),
    );
  return isHandWritten(cli) || ONLY_SPLITS.test(cli.parser)
    ? (gap ?? absent())
    : present(citeStart(project, cli), `through ${cli.parser}`);
}

function onStderr(project: Project, cli: Cli, { counts, tolerated, raisedEnough, countsLog }: Standard): Fact {
  const last = lastResort(project, cli);
  if (last?.stream === "stdout") return absent("the error that ends a run goes to stdout", citeAll(project, [last]));
  const [misdirected] = last ? [] : startFiles(cli).flatMap((path) => loggedToStdout(project, cli, path) ?? []);
  if (misdirected) return misdirected;

  const { hits, gap } = errorMessages(project, cli.program.files);
  const printed = hits.filter(counts);
  const messages = inOrder(cli, printed);
  const isMostlySound = () => areMostlySound(cli, messages, tolerated);
  if (!isMostlySound()) {
    const fatal = printed.filter(({ isFatal }) => isFatal);
    const fatalStrays = on("stdout", fatal);
    // Whatever is printed on the way, the errors that end a run are on stderr.
    const ending = fatalStrays.length > 1 ? undefined : (last?.node ?? mainWithResult(project, cli));
    if (ending && (!countsLog || on("stdout", loggedErrors(project, cli)).length === 0))
      return present(citeAll(project, [ending]));
    const raised = raisedErrors(project, cli);
    // What ends the run is its error, wherever the log goes.
    if (fatalStrays.length > FEW_STRAYS + raised.length + (fatal.length - fatalStrays.length))
      return absent(`${fatalStrays.length} fatal errors go to stdout`, citeAll(project, fatalStrays));
    messages.push(...raised.map((node) => ({ node, stream: "stderr" as const })));
    // Where failures are raised as a rule, what is logged on the way is not the error.
    const byParser = raised.filter((node) => !exits.of(project, node));
    if (byParser.length < raisedEnough || !isMostlySound()) messages.push(...loggedErrors(project, cli));
  }
  if (!isMostlySound()) return outweighed(project, cli, messages) ?? byWhatIsLeft(project, cli, messages, gap);
  const handlers = last ? [last] : [...reportingRuns(project, cli), ...[mainWithResult(project, cli) ?? []].flat()];
  return present(citeAll(project, [...handlers, ...mostTellingFirst(project, cli, on("stderr", messages))]));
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
