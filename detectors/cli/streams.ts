import type { Cli } from "../commands/inventory.ts";
import { callList, collectEffect, exits, type LogStatement, logs, prints, type Stream } from "../effects/index.ts";
import {
  absent,
  type Code,
  codeOf,
  collectCode,
  definitionsOf,
  type Fact,
  memo,
  type Node,
  type Project,
  present,
  unknown,
  within,
} from "../kit/index.ts";
import { type ErrorMessage, errorMessages } from "./diagnostics.ts";
import { citeAll, citeStart, cliFact, isHandWritten, mainOf, startFirst } from "./fact.ts";

/** Languages whose loggers write to stderr unless they are given a handler that doesn't. */
const LOGS_TO_STDERR = new Set(["python", "go", "rust"]);
const OWN_HANDLER = /Handler\((?:stream=)?(?:sys\.stdout|os\.Stdout)|\(logging\.Handler\)|RichHandler/;
const SAMPLE = 12;
const FEW_STRAYS = 4;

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

/** The standard streams that some code names or prints to. */
function streamsIn(project: Project, nodes: readonly Node[]): Map<Stream, Node> {
  const named = [...within(nodes, "member"), ...within(nodes, "name")].filter(({ name }) =>
    /^std(?:out|err)$/i.test(name),
  );
  return new Map([
    ...named.map((node) => [/err/i.test(node.name) ? "stderr" : "stdout", node] as const),
    ...prints.in(project, nodes).map(({ stream, node }) => [stream, node] as const),
  ]);
}

/** Errors sent to a logger, each with the stream that it ends in, where that shows. */
function loggedErrors(project: Project, cli: Cli): { node: Node; stream?: Stream }[] {
  const { files, language } = cli.program;
  const keep = ({ level }: LogStatement) => level === "error" || level === "fatal";
  const { hits } = collectEffect(project, logs, { files: startFirst(cli), keep, limit: SAMPLE });
  const isRedirected = files.some(
    (path) => project.mentions(path, ["Handler"]) && OWN_HANDLER.test(project.text(path) ?? ""),
  );
  const byDefault = LOGS_TO_STDERR.has(language) && !isRedirected ? "stderr" : undefined;
  const known = new Map<Code, Stream | undefined>();
  // A home-made logger that knows stderr at all sends its errors there.
  const destinationIn = (code: Code) =>
    memo(known, code, () =>
      (["stderr", "stdout"] as const).find((stream) => streamsIn(project, code.body).has(stream)),
    );
  return hits.map(({ node, source }) => {
    const [definition] = source === "home-made" ? definitionsOf(project, node) : [];
    return { node, stream: definition ? destinationIn(codeOf(definition)) : byDefault };
  });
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
  const messages: { node: Node; stream?: Stream }[] = hits.filter(counts).sort((a, b) => rank(a) - rank(b));
  const on = (wanted: Stream | undefined) => messages.filter(({ stream }) => stream === wanted);
  const isMostlySound = () =>
    on("stderr").length > on(undefined).length && on("stdout").length <= tolerated * messages.length;
  if (!isMostlySound())
    messages.push(
      ...raisedErrors(project, cli).map((node) => ({ node, stream: "stderr" as const })),
      ...loggedErrors(project, cli),
    );
  if (isMostlySound()) return present(citeAll(project, on("stderr")));

  // Most errors come up to one handler in `main`, which outweighs a few that are printed on the way.
  const main = mainOf(project, cli);
  const inMain = main && streamsIn(project, main.body).get("stderr");
  const stray = on("stdout");
  if (inMain && stray.length <= FEW_STRAYS) return present(citeAll(project, [inMain]));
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

export const errorsOnStderr = cliFact("cli.errors-on-stderr", (project, cli) =>
  onStderr(project, cli, ({ isWarning }) => !isWarning, 1 / 2),
);

export const diagnosticsOnStderr = cliFact("cli.diagnostics-on-stderr", (project, cli) =>
  onStderr(project, cli, () => true, 1 / 3),
);
