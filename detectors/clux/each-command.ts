import type { Cli, Command } from "../commands/inventory.ts";
import { counted, type Node, type Project, unknown } from "../kit/index.ts";
import { commandLine, isSettled } from "./inventory.ts";
import type { Observation } from "./observation.ts";

/** Something that each of some commands should have. */
export interface Expectation {
  commands: Command[];
  /** What these commands are called, such as `listing command`. */
  noun: string;
  /** Where the command has it. */
  find(command: Command): Node | undefined;
  /** The kind of problem when it doesn't. */
  kind: string;
}

/** A lack counts only in a command that is fully resolved; in any other it is a gap. */
export function expectOfEach(project: Project, cli: Cli, { commands, noun, find, kind }: Expectation): Observation {
  const results = commands.map((command) => ({ command, found: find(command) }));
  const lacking = results.flatMap(({ command, found }) => (found ? [] : command));
  const unsettled = lacking.find((command) => !isSettled(cli, command));
  return {
    sound: results.flatMap(({ found }) => (found ? project.cite(found) : [])),
    problems: lacking
      .filter((command) => isSettled(cli, command))
      .map((command) => ({ kind, at: project.cite(command.node), note: commandLine(cli, command) })),
    detail: commands.length > 0 ? `${counted(commands.length, noun)} inspected` : `no ${noun} was found`,
    gap: unsettled && unknown(`${commandLine(cli, unsettled)} is only partly resolved`, "read its declaration"),
  };
}
