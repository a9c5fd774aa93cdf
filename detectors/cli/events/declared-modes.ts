// Long-running modes that the command tree shows.
import type { Cli, Command, Option } from "../../commands/inventory.ts";
import type { Evidence, Project } from "../../kit/index.ts";
import { nameOfOption, type OptionText, visibleCommands } from "../options.ts";
import { listenerOf } from "./purpose.ts";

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
export const MODE_OPTION_WORDS = ["watch", "follow", "daemon", "serve", "listen", "pidfile", "pid-file"];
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

export const isListeningAddress = (option: Option) =>
  !option.hidden &&
  /^(?:port|bind|host)$/.test(nameOfOption(option)) &&
  /\b(?:bind|listen|serve)\b/i.test(option.help ?? "");

export const isModeOption = (option: OptionText) =>
  MODE_OPTION.test(nameOfOption(option)) &&
  !FOLLOWS_OTHER_THINGS.test(option.help ?? "") &&
  (nameOfOption(option) !== "follow" || Boolean(option.help));

/** A queue's worker is told which queues to work on, and with how many threads. */
export function workerOption({ options }: Command): Option | undefined {
  const named = (pattern: RegExp) => options.find((option) => pattern.test(nameOfOption(option)));
  return named(/^(?:concurrency|workers|threads|pool-size)$/) && named(/^queues?$/);
}

export function declaredModes(project: Project, cli: Cli): Mode[] {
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

/** A command or option that speaks of serving, in a program whose code listens. */
export function servingMode(project: Project, cli: Cli): Mode | undefined {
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
export const stopsFollowing = ({ help = "", ...option }: Option) =>
  STOPS_FOLLOWING.test(nameOfOption(option)) && HELPS_STOP.test(help) && !FOLLOWS_OTHER_THINGS.test(help);
