// Long-running modes that only the docs or the code show.

import type { Cli } from "../../commands/inventory.ts";
import { userDocs } from "../../docs/files.ts";
import { searchDocs } from "../../docs/search.ts";
import { callList } from "../../effects/index.ts";
import {
  type CallNode,
  type Code,
  codeOf,
  collectCode,
  dotted,
  type Evidence,
  familyOf,
  firstImportOf,
  folderOf,
  isInside,
  literally,
  type Node,
  type Project,
} from "../../kit/index.ts";
import { isNamesake } from "../../packages/packages.ts";
import { citeStart, commandLines } from "../fact.ts";
import { isPartlyRead, unreadOption } from "../spelled-options.ts";
import { isModeOption, MODE_OPTION_WORDS, type Mode } from "./declared-modes.ts";

const SERVER_NAME = /server|daemon/i;
const SHOWN_MODES = ["server", "serve", "watch", "daemon", "listen", "subscribe"];

const FILE_WATCHERS =
  "github.com/fsnotify/fsnotify github.com/rjeczalik/notify github.com/radovskyb/watcher watchpack chokidar @parcel/watcher watchdog watchfiles notify_debouncer_full notify_debouncer_mini".split(
    " ",
  );
const WATCHER_WORDS =
  "fsnotify rjeczalik radovskyb watchpack chokidar @parcel/watcher watchdog watchfiles notify_debouncer".split(" ");
const WATCHING_WORDS = ["watch", "reload", "monitor", "restart", "rerun", "re-run", "changes"];

/** Where the code that parses the options asks to be told when to stop. */
function waitForSignal({ commands: [root] }: Cli): Node | undefined {
  const declaring = new Set((root?.options ?? []).map(({ node }) => codeOf(node)));
  const calls = [...declaring].flatMap((code) => code.all("call"));
  return calls.find((call) => /^signal\.Notify(?:Context)?$/.test(dotted(call.callee)));
}

/** A server's own binary serves without being told to. */
export function ownServer(project: Project, cli: Cli): Evidence | undefined {
  const service = project.surface("service");
  if (!service) return undefined;
  const { program } = cli;
  const all = project.get(commandLines);
  const isServer = all.length === 1 || isNamesake(project, program.name) || SERVER_NAME.test(program.name);
  const isItsOwn = ({ path }: Evidence) =>
    program.files.includes(path) && (isServer || isInside(path, folderOf(program.entry.path)));
  if (service.evidence.some(isItsOwn) || SERVER_NAME.test(program.name)) return citeStart(project, cli)[0];
  // Its server may be a module that registers itself, which no call leads to.
  const waiting = waitForSignal(cli);
  return waiting && all.every((other) => waitForSignal(other) === waiting) ? project.cite(waiting) : undefined;
}

/** Where the docs run the program with arguments that match. */
function documentedRun(project: Project, { program }: Cli, triggers: string[], args: string): Evidence | undefined {
  const pattern = new RegExp(`(?:^|[$\`] ?)${literally(program.name)} ${args}`, "m");
  const { state, evidence } = searchDocs(project, { files: project.get(userDocs), triggers, pattern, limit: 1 });
  return state === "present" ? evidence[0] : undefined;
}

/** A mode that the docs show, which the command tree lacks. */
export function documentedMode(project: Project, cli: Cli): Omit<Mode, "command"> | undefined {
  const option = unreadOption(project, cli, { words: MODE_OPTION_WORDS, test: isModeOption });
  const [spelled] = option.evidence;
  if (option.state === "present" && spelled) return { name: option.detail?.slice(2) ?? "", evidence: spelled };
  if (cli.commands.length > 1 && !isPartlyRead(cli)) return undefined;
  const evidence = documentedRun(project, cli, SHOWN_MODES, `(${SHOWN_MODES.join("|")})(?:$|\`| [-[<.])`);
  const name = SHOWN_MODES.find((word) => evidence?.excerpt.includes(` ${word}`));
  return evidence && name ? { name, evidence } : undefined;
}

/** The docs run it on every interface, as only a server is. */
export function documentedAddress(project: Project, cli: Cli): Evidence | undefined {
  if (!isPartlyRead(cli)) return undefined;
  const address = String.raw`--(?:bind|host|listen)[ =]0\.0\.0\.0`;
  return documentedRun(project, cli, ["0.0.0.0"], `[^|;&\n]{0,120}${address}`);
}

const daemonises = callList({
  c: "daemon",
  go: "go-daemon.Reborn daemon.SdNotify",
  python: "daemon.DaemonContext daemonize.Daemonize",
  ruby: "Process.daemon Daemons.{daemonize,run_proc}",
  rust: "daemonize.Daemonize.new sd_notify.notify",
});
const DAEMON_WORDS = "daemon( Reborn( SdNotify DaemonContext Daemonize Process.daemon Daemons. sd_notify".split(" ");

export function daemonisingIn(project: Project, { program }: Cli): Node[] {
  // A C project often brings its own `daemon` for systems that lack it.
  const isDaemon = (call: CallNode) =>
    daemonises(project, call) || (familyOf(call) === "c" && dotted(call.callee) === "daemon");
  const find = (code: Code) => code.all("call").filter(isDaemon);
  return collectCode(project, { files: program.files, triggers: DAEMON_WORDS, limit: 1, find }).hits;
}

/** A watcher that the docs never speak of only refreshes a view or reloads settings. */
export function watchersIn(project: Project, { program }: Cli): Node[] {
  const find = (code: Code) => firstImportOf(code, ...FILE_WATCHERS);
  const { hits } = collectCode(project, { files: program.files, triggers: WATCHER_WORDS, limit: 1, find });
  const docs = hits.length > 0 ? project.get(userDocs) : [];
  return docs.length === 0 || docs.some((path) => project.mentions(path, WATCHING_WORDS)) ? hits : [];
}
