import type { Cli } from "../../commands/inventory.ts";
import { type Fact, firstOf, memo, type Project } from "../../kit/index.ts";
import { commandLines, programFact } from "../fact.ts";
import { optionsOf } from "../options.ts";
import {
  declaredModes,
  isListeningAddress,
  type Mode,
  servingMode,
  stopsFollowing,
  workerOption,
} from "./declared-modes.ts";
import { daemonisingIn, documentedAddress, documentedMode, ownServer, watchersIn } from "./implied-modes.ts";
import { purposeOf } from "./purpose.ts";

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
