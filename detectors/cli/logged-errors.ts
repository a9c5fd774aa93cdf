import { functionsReached } from "../commands/behaviour/callers.ts";
import type { Cli } from "../commands/inventory.ts";
import { collectEffect, type LogStatement, logs, prints, type Site, type Stream } from "../effects/index.ts";
import {
  type Code,
  codeOf,
  collectCode,
  definitionsOf,
  fieldOf,
  memo,
  type Node,
  nameOf,
  type Project,
  receiverOf,
  within,
} from "../kit/index.ts";
import { startFirst } from "./fact.ts";
import { logConsoleOf } from "./log-streams.ts";

const SAMPLE = 12;
/** Where errors go when the program doesn't say, by library or else by language. */
const DEFAULT_STREAMS = new Map<string, Stream>([
  ..."python go rust consola loglevel npmlog electron-log @nestjs/common.Logger java.util.logging System.Logger tinylog NSLog error_log glib qt glog"
    .split(" ")
    .map((name) => [name, "stderr"] as const),
  ..."pino bunyan winston signale roarr spdlog".split(" ").map((name) => [name, "stdout"] as const),
]);
/** Calls that give a logger its stream. */
const SET_UP = /^(?:StreamHandler|RichHandler|basicConfig|New(?:Text|JSON)Handler|with_writer|stderr_colou?r_[ms]t)$/;
const SET_UP_WORDS = ["Handler", "basicConfig", "SetOutput", "with_writer", "stderr_colo", "Logger.new"];
const MAY_SET_UP =
  /(?:Stream|Rich|NewText|NewJSON|logging\.)Handler|basicConfig|SetOutput|with_writer|stderr_colo|Logger\.new/;

/** The standard streams that some code names or prints to. */
export function streamsIn(project: Project, nodes: readonly Node[]): Map<Stream, Node> {
  const named = [...within(nodes, "member"), ...within(nodes, "name")].filter(({ name }) =>
    /^\$?std(?:out|err)$/i.test(name),
  );
  return new Map([
    ...named.map((node) => [/err/i.test(node.name) ? "stderr" : "stdout", node] as const),
    ...prints.in(project, nodes).map(({ stream, node }) => [stream, node] as const),
  ]);
}

/** A logger that knows stderr at all sends its errors there. */
const errorStreamAmong = (streams: Stream[]) => (["stderr", "stdout"] as const).find((one) => streams.includes(one));

/** The streams that a file gives to its loggers. */
function streamsSetIn(project: Project, code: Code): Stream[] {
  const named = (nodes: readonly Node[]) => [...streamsIn(project, nodes).keys()];
  const setUps = code.all("call").filter((call) => {
    const owner = nameOf(receiverOf(call));
    // Set on one logger among several, the stream says nothing of the others.
    return nameOf(call) === "SetOutput" ? /^log(?:rus)?$/.test(owner) : SET_UP.test(nameOf(call)) || owner === "Logger";
  });
  const given = setUps.flatMap((call): Stream[] => {
    const isDefault = nameOf(call) === "StreamHandler" && call.args.length === 0;
    return isDefault || nameOf(call).startsWith("stderr") ? ["stderr"] : named(call.args);
  });
  const emitters = code
    .all("class")
    .filter(({ bases }) => bases.some((base) => /^(?:logging\.)?(?:Stream)?Handler$/.test(base)))
    .flatMap(({ members }) => members.filter((member) => member.kind === "function"))
    .filter(({ name }) => name === "emit");
  // Rich's console is on stdout unless it is made with `stderr=True`.
  const rich: Stream[] = project.mentions(code.path, ["RichHandler"])
    ? [code.all("call").some((call) => fieldOf(call, "stderr")) ? "stderr" : "stdout"]
    : [];
  return [...given, ...named([...functionsReached(project, emitters, 2)]), ...rich];
}

export const isLoggedError = ({ level }: LogStatement): boolean => level === "error" || level === "fatal";

/** A sample of the errors sent to a logger, each with its stream. */
export function loggedErrors(project: Project, cli: Cli): { node: Node; stream?: Stream }[] {
  const { hits } = collectEffect(project, logs, { files: startFirst(cli), keep: isLoggedError, limit: SAMPLE });
  return withStreams(project, cli, hits);
}

/** Log statements, each with the stream that it ends in, where that shows. */
export function withStreams(project: Project, cli: Cli, hits: Site<LogStatement>[]): { node: Node; stream?: Stream }[] {
  const { files, language } = cli.program;
  if (hits.length === 0) return [];
  const find = (code: Code) => streamsSetIn(project, code);
  const chosen =
    logConsoleOf(project, cli)?.stream ??
    errorStreamAmong(collectCode(project, { files, triggers: SET_UP_WORDS, pattern: MAY_SET_UP, find }).hits);
  const known = new Map<Code, Stream | undefined>();
  const destinationIn = (code: Code) =>
    memo(known, code, () => errorStreamAmong([...streamsIn(project, code.body).keys()]));
  return hits.map(({ node, source, library = "" }) => {
    const [definition] = source === "home-made" ? definitionsOf(project, node) : [];
    const own = definition && destinationIn(codeOf(definition));
    return { node, stream: own ?? chosen ?? DEFAULT_STREAMS.get(library) ?? DEFAULT_STREAMS.get(language) };
  });
}
