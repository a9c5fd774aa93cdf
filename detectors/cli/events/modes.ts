import type { Cli, Command, Option } from "../../commands/inventory.ts";
import { searchDocs } from "../../docs/search.ts";
import { callList } from "../../effects/index.ts";
import {
  type CallNode,
  type Code,
  codeOf,
  collectCode,
  dotted,
  type Evidence,
  type Fact,
  familyOf,
  firstOf,
  folderOf,
  importsAny,
  isInside,
  literally,
  memo,
  type Node,
  type Project,
} from "../../kit/index.ts";
import { isNamesake } from "../../packages/packages.ts";
import { userDocs } from "../../packages/user-commands.ts";
import { citeStart, commandLines, programFact } from "../fact.ts";
import { nameOfOption, type OptionText, optionsOf, visibleCommands } from "../options.ts";
import { isPartlyRead, unreadOption } from "../spelled-options.ts";
import { listenerOf, purposeOf } from "./purpose.ts";

/** A way to keep the program running: a command, or an option of one. */
export interface Mode {
  /** Nothing where the command tree lacks it. */
  command?: Command;
  name: string;
  evidence: Evidence;
}

const MODE_COMMAND =
  /^(?:serve|server|runserver|run-?server|watch|daemon|follow|tail|listen|monitor|devserver|dev-server|(?:web|http|api|smtp|grpc|start)-?server|serve-(?!mcp|stdio|lsp)\w{1,12}|port-forward|tunnel)$/;
const MODE_OPTION =
  /^(?:watch(?:-all|-mode|-files)?|follow|daemon(?:i[sz]e)?|no-?daemon|serve|(?:start|run)-server|server-mode|listen|tail-follow|pid-?file|listen-(?:addr(?:ess)?|port|on)|run-forever|keep-running|live-?reload)$/;
const MODE_OPTION_WORDS = ["watch", "follow", "daemon", "serve", "listen", "pidfile", "pid-file"];
const MAY_BE_MODE =
  /^(?:start|run|dev|develop|up|agent|worker|preview|web|webui|web-ui|ui|dashboard|proxy|relay|gateway|subscribe|events|stream|consume|scheduler)$/;
const STREAMS =
  /\b(?:real[- ]?time|continuously|as they (?:happen|arrive|occur)|subscribes? to (?:\w{1,20} ){0,2}events|stream(?:s|ing)? (?:\w{1,20} ){0,2}(?:events|logs)|(?:start|run)s? (?:\w{1,20} ){0,2}workers?)\b/i;
const STAYS_UP = /\b(?:server|daemon|watch(?:es|ing)?|listen(?:s|ing)?|serves?)\b/i;
const WATCHER =
  /\b(?:when(?:ever)? (?:\w{1,20} ){0,3}(?:change|modifi)|(?:watch|monitor)(?:es|s)? (?:\w{1,20} ){0,4}changes)/i;
/** `--follow` is also about links and redirects, and `--watch` about subscriptions. */
const FOLLOWS_OTHER_THINGS = /link|redirect|renam|location|subscri|notification/i;

/** Its help may say nothing more, when the program has a server to start. */
const STARTS_SERVER = /^(?:start|up|web|webui|web-ui|dashboard|proxy|relay|gateway|stream)$/;
const SERVING_OPTION =
  /^(?:(?:https?|web|api|server|grpc|tcp|ui)-)?(?:port|bind|host|addr(?:ess)?|listen|urls|bind-(?:addr(?:ess)?|host|port))$|^(?:web|web-?ui|server|http|website)$/;
const HELPS_SERVE =
  /\b(?:bind|listen(?:ing)?|serves?|to run (?:\w{1,12} ){0,3}on|(?:run|start|launch|host|publish)s? (?:as )?(?:an? |the )?(?:\w{1,12} )?(?:web ?(?:ui|interface|site)|server))\b/i;
/** A port that is opened for a moment, or beside the real work. */
const SIDE_PORT = /oauth|callback|redirect|login|prof|debug|inspect|source|outgoing|local (?:ip|addr)|mcp/i;
const STOPS_FOLLOWING = /^(?:no-(?:follow|watch|tail)|(?:run-)?once|one-?shot)$/;
const HELPS_STOP = /\b(?:exit|quit|stop|instead of|logs|watch)/i;

const SERVER_NAME = /server|daemon/i;
const SHOWN_MODES = ["server", "serve", "watch", "daemon", "listen", "subscribe"];

const FILE_WATCHERS =
  "github.com/fsnotify/fsnotify github.com/rjeczalik/notify github.com/radovskyb/watcher watchpack chokidar @parcel/watcher watchdog watchfiles notify_debouncer_full notify_debouncer_mini".split(
    " ",
  );
const WATCHER_WORDS = [
  "fsnotify",
  "rjeczalik",
  "radovskyb",
  "watchpack",
  "chokidar",
  "@parcel/watcher",
  "watchdog",
  "watchfiles",
  "notify_debouncer",
];

const WATCHING_WORDS = ["watch", "reload", "monitor", "restart", "rerun", "re-run", "changes"];

const isListeningAddress = (option: Option) =>
  !option.hidden &&
  /^(?:port|bind|host)$/.test(nameOfOption(option)) &&
  /\b(?:bind|listen|serve)\b/i.test(option.help ?? "");

const isModeOption = (option: OptionText) =>
  MODE_OPTION.test(nameOfOption(option)) &&
  !FOLLOWS_OTHER_THINGS.test(option.help ?? "") &&
  (nameOfOption(option) !== "follow" || Boolean(option.help));

/** A queue's worker is told which queues to work on, and with how many threads. */
function workerOption({ options }: Command): Option | undefined {
  const named = (pattern: RegExp) => options.find((option) => pattern.test(nameOfOption(option)));
  return named(/^(?:concurrency|workers|threads|pool-size)$/) && named(/^queues?$/);
}

/** Where the code that parses the options asks to be told when to stop. */
function waitForSignal({ commands: [root] }: Cli): Node | undefined {
  const declaring = new Set((root?.options ?? []).map(({ node }) => codeOf(node)));
  const calls = [...declaring].flatMap((code) => code.all("call"));
  return calls.find((call) => /^signal\.Notify(?:Context)?$/.test(dotted(call.callee)));
}

function declaredModes(project: Project, cli: Cli): Mode[] {
  return visibleCommands(cli).flatMap((command): Mode[] => {
    const { path, help = "", node } = command;
    const name = path.at(-1) ?? "";
    const isMode =
      MODE_COMMAND.test(name) ||
      (MAY_BE_MODE.test(name) && (STAYS_UP.test(help) || STREAMS.test(help))) ||
      (path.length === 0 && WATCHER.test(help));
    const options = command.options
      .filter((option) => !option.hidden && isModeOption(option))
      .map((option) => ({ command, name: nameOfOption(option), evidence: project.cite(option.node) }));
    return isMode ? [{ command, name: name || "watch", evidence: project.cite(node) }, ...options] : options;
  });
}

/** A server's own binary serves without being told to. */
function ownServer(project: Project, cli: Cli): Evidence | undefined {
  const service = project.surface("service");
  if (!service) return undefined;
  const { program } = cli;
  const all = project.get(commandLines);
  const isServer = all.length === 1 || isNamesake(project, program.name) || SERVER_NAME.test(program.name);
  const isItsOwn = ({ path }: Evidence) =>
    program.files.includes(path) && (isServer || isInside(path, folderOf(program.entry.path)));
  if (service.evidence.some(isItsOwn)) return citeStart(project, cli)[0];
  if (isServer && SERVER_NAME.test(program.name)) return citeStart(project, cli)[0];
  // Its server may be a module that registers itself, which no call leads to.
  const waiting = waitForSignal(cli);
  return waiting && all.every((other) => waitForSignal(other) === waiting) ? project.cite(waiting) : undefined;
}

/** A mode that the docs show, which the command tree lacks. */
function documentedMode(project: Project, cli: Cli): Omit<Mode, "command"> | undefined {
  const option = unreadOption(project, cli, { words: MODE_OPTION_WORDS, test: isModeOption });
  const [spelled] = option.evidence;
  if (option.state === "present" && spelled) return { name: option.detail?.slice(2) ?? "", evidence: spelled };
  if (cli.commands.length > 1 && !isPartlyRead(cli)) return undefined;
  const pattern = new RegExp(
    `(?:^|[$\`] ?)${literally(cli.program.name)} (${SHOWN_MODES.join("|")})(?:$|\`| [-[<.])`,
    "m",
  );
  const [evidence] = searchDocs(project, {
    files: project.get(userDocs),
    triggers: SHOWN_MODES,
    pattern,
    limit: 1,
  }).evidence;
  const name = SHOWN_MODES.find((word) => evidence?.excerpt.includes(` ${word}`));
  return evidence && name ? { name, evidence } : undefined;
}

/** The docs run it on every interface, as only a server is. */
function documentedAddress(project: Project, cli: Cli): Evidence | undefined {
  if (!isPartlyRead(cli)) return undefined;
  const address = String.raw`--(?:bind|host|listen)[ =]0\.0\.0\.0`;
  const pattern = new RegExp(`(?:^|[$\`] ?)${literally(cli.program.name)} [^|;&\n]{0,120}${address}`, "m");
  return searchDocs(project, { files: project.get(userDocs), triggers: ["0.0.0.0"], pattern, limit: 1 }).evidence[0];
}

const daemonises = callList({
  c: "daemon",
  go: "go-daemon.Reborn daemon.SdNotify",
  python: "daemon.DaemonContext daemonize.Daemonize",
  ruby: "Process.daemon Daemons.{daemonize,run_proc}",
  rust: "daemonize.Daemonize.new sd_notify.notify",
});
const DAEMON_WORDS = [
  "daemon(",
  "Reborn(",
  "SdNotify",
  "DaemonContext",
  "Daemonize",
  "Process.daemon",
  "Daemons.",
  "sd_notify",
];

function daemonisingIn(project: Project, { program }: Cli): Node[] {
  // A C project often brings its own `daemon` for systems that lack it.
  const isDaemon = (call: CallNode) =>
    daemonises(project, call) || (familyOf(call) === "c" && dotted(call.callee) === "daemon");
  const find = (code: Code) => code.all("call").filter(isDaemon);
  return collectCode(project, { files: program.files, triggers: DAEMON_WORDS, limit: 1, find }).hits;
}

/** A watcher that the docs never speak of only refreshes a view or reloads settings. */
function watchersIn(project: Project, { program }: Cli): Node[] {
  const find = (code: Code) => [importsAny(code, ...FILE_WATCHERS) ?? []].flat();
  const { hits } = collectCode(project, { files: program.files, triggers: WATCHER_WORDS, limit: 1, find });
  const docs = hits.length > 0 ? project.get(userDocs) : [];
  return docs.length === 0 || docs.some((path) => project.mentions(path, WATCHING_WORDS)) ? hits : [];
}

/** A command or option that speaks of serving, in a program whose code listens. */
function servingMode(project: Project, cli: Cli): Mode | undefined {
  const serves = ({ hidden, help = "", ...option }: Option) =>
    !hidden && SERVING_OPTION.test(nameOfOption(option)) && HELPS_SERVE.test(help) && !SIDE_PORT.test(help);
  for (const command of visibleCommands(cli)) {
    const isStart = command.path.length === 1 && STARTS_SERVER.test(command.path[0] ?? "");
    const declared = isStart ? command : command.options.find(serves);
    if (!declared || SIDE_PORT.test(command.path.join(" "))) continue;
    return listenerOf(project, cli) && { command, name: "serve", evidence: project.cite(declared.node) };
  }
  return undefined;
}

/** An option to stop after one pass shows that it otherwise goes on. */
const stopsFollowing = ({ help = "", ...option }: Option) =>
  STOPS_FOLLOWING.test(nameOfOption(option)) && HELPS_STOP.test(help) && !FOLLOWS_OTHER_THINGS.test(help);

function findModes(project: Project, cli: Cli): Mode[] {
  const modes = declaredModes(project, cli);
  if (modes.length > 0) return modes;
  const [command] = cli.commands;
  const option = command && (command.options.find(isListeningAddress) ?? workerOption(command));
  const serving = ownServer(project, cli) ?? (option && project.cite(option.node));
  if (serving) return [{ command, name: "serve", evidence: serving }];
  const documented = documentedMode(project, cli);
  if (documented) return [{ command, ...documented }];
  const address = documentedAddress(project, cli);
  if (address) return [{ command, name: "serve", evidence: address }];
  const [daemon] = daemonisingIn(project, cli);
  const [node] = daemon ? [daemon] : watchersIn(project, cli);
  if (node) return [{ command, name: daemon ? "daemon" : "watch", evidence: project.cite(node) }];
  const once = command?.options.find(stopsFollowing);
  if (once) return [{ command, name: "follow", evidence: project.cite(once.node) }];
  const mode = servingMode(project, cli) ?? purposeOf(project, cli);
  return mode ? [{ command, ...mode }] : [];
}

const known = () => new Map<Cli, Mode[]>();

export const modesOf = (project: Project, cli: Cli): Mode[] =>
  memo(project.get(known), cli, () => findModes(project, cli));

const MOST_PROGRAMS = 4;

export const firstLongRunning = (project: Project) =>
  project.get(commandLines).find((cli) => modesOf(project, cli).length > 0);

/** A fact that any of the programs with a long-running mode can show. */
export const modeFact = (id: string, detect: (project: Project, cli: Cli) => Fact) =>
  programFact(id, (project) => {
    const running = project
      .get(commandLines)
      .slice(0, MOST_PROGRAMS)
      .filter((cli) => modesOf(project, cli).length > 0);
    const chosen = running.length > 0 ? running : [firstLongRunning(project) ?? []].flat();
    return firstOf(...chosen.map((cli) => () => detect(project, cli)));
  });

export const optionsOfModes = (cli: Cli, modes: Mode[]) =>
  modes.flatMap(({ command }) => (command ? optionsOf(cli, command) : []));

export const isServing = ({ name }: Mode) => !/watch|follow|tail|monitor|subscribe|events|stream/.test(name);
