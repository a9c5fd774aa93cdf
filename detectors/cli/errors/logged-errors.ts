import { functionsReached } from "../../commands/behaviour/callers.ts";
import type { Cli } from "../../commands/inventory.ts";
import {
  collectEffect,
  functionIn,
  type LogStatement,
  logs,
  prints,
  type Site,
  type Stream,
} from "../../effects/index.ts";
import {
  ancestorsOf,
  type Code,
  codeOf,
  collectCode,
  definitionsOf,
  dotted,
  fieldOf,
  heldBy,
  importsAny,
  memo,
  type Node,
  nameOf,
  type Project,
  receiverOf,
  within,
} from "../../kit/index.ts";
import { startFirst } from "../fact.ts";
import { logConsoleOf } from "./log-streams.ts";

/** So many errors show a program's habit. */
export const SAMPLE = 12;
/** Where errors go when the program doesn't say, by library or else by language. */
const DEFAULT_STREAMS = new Map<string, Stream>([
  ..."python go rust consola loglevel npmlog electron-log @nestjs/common.Logger java.util.logging System.Logger tinylog NSLog error_log glib qt glog"
    .split(" ")
    .map((name) => [name, "stderr"] as const),
  ..."pino bunyan winston signale roarr spdlog".split(" ").map((name) => [name, "stdout"] as const),
]);
/** Calls that give a logger its stream, by name or as `owner.name`. */
const SET_UP =
  /(?:^|\.)(?:StreamHandler|RichHandler|basicConfig|New(?:Text|JSON)Handler|with_writer|stderr_colou?r_[ms]t|zerolog\.New|zapcore\.(?:AddSync|Lock)|tint\.NewHandler|NewLogfmtLogger|NewJSONLogger|logger\.add|coloredlogs\.install|log(?:rus)?\.SetOutput|Logger\.new)$/;
const SET_UP_WORDS = `Handler basicConfig SetOutput with_writer stderr_colo Logger.new zerolog. zapcore. NewLogfmtLogger
  NewJSONLogger logger.add coloredlogs tracing_subscriber Target::Std fern:: ext://sys.std`.split(/\s+/);
const MAY_SET_UP =
  /(?:Stream|Rich|NewText|NewJSON|logging\.|tint\.New)Handler|basicConfig|SetOutput|with_writer|stderr_colo|Logger\.new|zerolog\.(?:New|Console)|zapcore\.(?:AddSync|Lock)|New(?:Logfmt|JSON)Logger|logger\.add\(|coloredlogs\.|tracing_subscriber|Target::Std|fern::|ext:\/\/sys\.std/;
/** `tracing_subscriber` writes to stdout until it is given a writer. */
const DEFAULT_SUBSCRIBER =
  /^(?:tracing_subscriber\.)?(?:fmt(?:\.(?:layer|init|try_init))?|FmtSubscriber\.(?:builder|new))$/;
const STREAM_SETTING = /^ext:\/\/sys\.(stdout|stderr)$/;

const streamNames = (nodes: readonly Node[]) =>
  [...within(nodes, "member"), ...within(nodes, "name")].filter(({ name }) => /^\$?std(?:out|err)$/i.test(name));

/** The standard streams that some code names or prints to. */
export function streamsIn(project: Project, nodes: readonly Node[]): Map<Stream, Node> {
  const named = streamNames(nodes);
  return new Map([
    ...named.map((node) => [/err/i.test(node.name) ? "stderr" : "stdout", node] as const),
    ...prints.in(project, nodes).map(({ stream, node }) => [stream, node] as const),
  ]);
}

/** A logger that knows stderr at all sends its errors there. */
const errorStreamAmong = (streams: Stream[]) => (["stderr", "stdout"] as const).find((one) => streams.includes(one));

/** The streams among a call's arguments, or in the variables that they name. */
function streamsGiven(project: Project, args: readonly Node[]): Stream[] {
  const held = within(args, "name").flatMap((name) =>
    definitionsOf(project, name).flatMap((definition) => (definition.kind === "binding" && definition.value) || []),
  );
  return [...streamsIn(project, [...args, ...held]).keys()];
}

/** Go's own `log` is on stderr, whichever other logger the program has, unless the statement's logger was made otherwise. */
function streamOfGoLog(project: Project, statement: Node, files: readonly string[]): Stream | undefined {
  const receiver = statement.kind === "call" ? receiverOf(statement) : undefined;
  const made = receiver && heldBy(project, receiver);
  if (made?.kind === "call") return errorStreamAmong(streamsGiven(project, made.args.slice(0, 1)));
  const find = (code: Code) =>
    importsAny(code, "log")
      ? code
          .all("call")
          .flatMap((call) => (dotted(call.callee) === "log.SetOutput" ? streamsGiven(project, call.args) : []))
      : [];
  return errorStreamAmong(collectCode(project, { files, triggers: ["log.SetOutput"], find }).hits);
}

/** Where a home-made logger's function writes: by its own prints, or else by the streams that its file keeps. */
function destinationOf(project: Project, definition: Node): Stream | undefined {
  const reached = [...functionsReached(project, functionIn(definition), 2)];
  if (streamsIn(project, reached).has("stderr")) return "stderr";
  const { body } = codeOf(definition);
  const printed = prints.in(project, body).map(({ node }) => node);
  const kept = streamNames(body).filter((name) => !ancestorsOf(name).some((outer) => printed.includes(outer)));
  const isOwnPrint = prints.in(project, reached).length > 0;
  return errorStreamAmong([...streamsIn(project, isOwnPrint || kept.length === 0 ? body : kept).keys()]);
}

/** The streams that a file gives to its loggers. */
function streamsSetIn(project: Project, code: Code): Stream[] {
  const named = (nodes: readonly Node[]) => [...streamsIn(project, nodes).keys()];
  const isRust = code.language === "rust";
  // Set on one logger among several, a stream says nothing of the others, so only shared ones are listed.
  const setUps = code
    .all("call")
    .filter((call) => SET_UP.test(dotted(call.callee)) || (isRust && /^(?:target|chain)$/.test(nameOf(call))));
  const given = setUps.flatMap((call): Stream[] => {
    const isDefault = nameOf(call) === "StreamHandler" && call.args.length === 0;
    return isDefault || nameOf(call).startsWith("stderr") ? ["stderr"] : streamsGiven(project, call.args);
  });
  const inSettings = [
    ...named(code.all("object").filter(({ type }) => type === "zerolog.ConsoleWriter")),
    ...code.all("string").flatMap(({ value }) => (STREAM_SETTING.exec(value)?.[1] as Stream | undefined) ?? []),
  ];
  const isSubscriberPlain =
    isRust &&
    project.mentions(code.path, ["tracing_subscriber"]) &&
    !project.mentions(code.path, ["with_writer"]) &&
    code.all("call").some((call) => DEFAULT_SUBSCRIBER.test(dotted(call.callee)));
  const emitters = code
    .all("class")
    .filter(({ bases }) => bases.some((base) => /^(?:logging\.)?(?:Stream)?Handler$/.test(base)))
    .flatMap(({ members }) => members.filter((member) => member.kind === "function"))
    .filter(({ name }) => name === "emit" || name === "constructor");
  // Rich's console is on stdout unless it is made with `stderr=True`.
  const rich: Stream[] = project.mentions(code.path, ["RichHandler"])
    ? [code.all("call").some((call) => fieldOf(call, "stderr")) ? "stderr" : "stdout"]
    : [];
  return [
    ...given,
    ...inSettings,
    ...(isSubscriberPlain ? ["stdout" as const] : []),
    ...emitters.flatMap((one) =>
      named(one.name === "emit" ? [...functionsReached(project, [one], 2)] : within(one.body, "call")),
    ),
    ...rich,
  ];
}

/** A message, with its stream where that is known. */
export interface StreamedMessage {
  node: Node;
  stream?: Stream;
}

export const isLoggedError = ({ level }: LogStatement): boolean => level === "error" || level === "fatal";

/** A sample of the errors sent to a logger, each with its stream. */
export function loggedErrors(project: Project, cli: Cli): StreamedMessage[] {
  const { hits } = collectEffect(project, logs, { files: startFirst(cli), keep: isLoggedError, limit: SAMPLE });
  return withStreams(project, cli, hits);
}

/** Log statements, each with the stream that it ends in, where that shows. */
export function withStreams(project: Project, cli: Cli, hits: Site<LogStatement>[]): StreamedMessage[] {
  const { files, language } = cli.program;
  if (hits.length === 0) return [];
  const find = (code: Code) => streamsSetIn(project, code);
  const chosen =
    logConsoleOf(project, cli)?.stream ??
    errorStreamAmong(collectCode(project, { files, triggers: SET_UP_WORDS, pattern: MAY_SET_UP, find }).hits);
  const known = new Map<Node, Stream | undefined>();
  return hits.map(({ node, source, library = "" }) => {
    if (language === "go" && library === "log")
      return { node, stream: streamOfGoLog(project, node, files) ?? "stderr" };
    const [definition] = source === "home-made" || language === "go" ? definitionsOf(project, node) : [];
    const own = definition && memo(known, definition, () => destinationOf(project, definition));
    return { node, stream: own ?? chosen ?? DEFAULT_STREAMS.get(library) ?? DEFAULT_STREAMS.get(language) };
  });
}
