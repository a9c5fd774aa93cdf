import { clis } from "../commands/clis.ts";
import type { Cli, Command, Option } from "../commands/inventory.ts";
import {
  type Code,
  codeOf,
  collectCode,
  dotted,
  type Evidence,
  folderOf,
  importsAny,
  isInside,
  type Node,
  type Project,
} from "../kit/index.ts";
import { nameOfOption, visibleCommands } from "./options.ts";

/** A way to keep the program running: a command, or an option of one. */
export interface Mode {
  command: Command;
  name: string;
  node: Node;
}

const MODE_COMMAND = /^(?:serve|server|runserver|watch|daemon|follow|tail|listen|monitor)$/;
const MODE_OPTION = /^(?:watch|follow|daemon(?:i[sz]e)?|serve|server-mode|listen|tail-follow)$/;
const MAY_BE_MODE = /^(?:start|run|dev|up|agent|worker|preview|web|proxy)$/;
const STAYS_UP = /\b(?:server|daemon|watch(?:es|ing)?|listen(?:s|ing)?|serves?)\b/i;
const WATCHER =
  /\b(?:when(?:ever)? (?:\w{1,20} ){0,3}(?:change|modifi)|(?:watch|monitor)(?:es|s)? (?:\w{1,20} ){0,4}changes)/i;
/** `--follow` is also about links and redirects, and `--watch` about subscriptions. */
const FOLLOWS_OTHER_THINGS = /link|redirect|renam|location|subscri|notification/i;

const FILE_WATCHERS =
  "github.com/fsnotify/fsnotify chokidar @parcel/watcher watchdog watchfiles notify_debouncer_full notify_debouncer_mini".split(
    " ",
  );
const WATCHER_WORDS = ["fsnotify", "chokidar", "@parcel/watcher", "watchdog", "watchfiles", "notify_debouncer"];

const isListeningAddress = (option: Option) =>
  !option.hidden &&
  /^(?:port|bind|host)$/.test(nameOfOption(option)) &&
  /\b(?:bind|listen|serve)\b/i.test(option.help ?? "");

const isModeOption = (option: Option) =>
  !option.hidden &&
  MODE_OPTION.test(nameOfOption(option)) &&
  !FOLLOWS_OTHER_THINGS.test(option.help ?? "") &&
  (nameOfOption(option) !== "follow" || Boolean(option.help));

/** Where the code that parses the options asks to be told when to stop. */
function waitForSignal({ commands: [root] }: Cli): Node | undefined {
  const declaring = new Set((root?.options ?? []).map(({ node }) => codeOf(node)));
  const calls = [...declaring].flatMap((code) => code.all("call"));
  return calls.find((call) => /^signal\.Notify(?:Context)?$/.test(dotted(call.callee)));
}

export function modesOf(project: Project, cli: Cli): Mode[] {
  const modes = visibleCommands(cli).flatMap((command): Mode[] => {
    const { path, help = "", node } = command;
    const name = path.at(-1) ?? "";
    const isMode =
      MODE_COMMAND.test(name) ||
      (MAY_BE_MODE.test(name) && STAYS_UP.test(help)) ||
      (path.length === 0 && WATCHER.test(help));
    const options = command.options
      .filter(isModeOption)
      .map((option) => ({ command, name: nameOfOption(option), node: option.node }));
    return isMode ? [{ command, name: name || "watch", node }, ...options] : options;
  });
  const [root] = cli.commands;
  if (modes.length > 0 || !root) return modes;
  // A server's own binary serves without being told to.
  const servers = project.surface("service")?.evidence ?? [];
  const isOnlyProgram = project.get(clis).length === 1;
  const isItsOwn = ({ path }: Evidence) =>
    cli.program.files.includes(path) && (isOnlyProgram || isInside(path, folderOf(cli.program.entry.path)));
  if (servers.some(isItsOwn)) return [{ command: root, name: "serve", node: root.node }];
  // Its server may be a module that registers itself, which no call leads to.
  const waiting = servers.length > 0 ? waitForSignal(cli) : undefined;
  if (waiting && project.get(clis).every((other) => waitForSignal(other) === waiting))
    return [{ command: root, name: "serve", node: waiting }];
  const address = root.options.find(isListeningAddress);
  if (address) return [{ command: root, name: "serve", node: address.node }];
  const find = (code: Code) => [importsAny(code, ...FILE_WATCHERS) ?? []].flat();
  const watcher = { files: cli.program.files, triggers: WATCHER_WORDS, limit: 1, find };
  return collectCode(project, watcher).hits.map((node) => ({ command: root, name: "watch", node }));
}
