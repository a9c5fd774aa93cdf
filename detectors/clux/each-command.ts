import { type Cli, type Command, commandLine } from "../commands/inventory.ts";
import { counted, type Node, type Project, unknown } from "../kit/index.ts";
import type { Observation } from "./observation.ts";

/** Something that each of some commands should have. */
export interface Expectation {
  commands: Command[];
  /** What these commands are called, such as `listing command`. */
  noun: string;
  /** Where the command has it. */
  find(command: Command): Node | undefined;
  /** The kind of problem when it doesn't. */
  kindOf(command: Command): string;
}

/** A lack counts only in a command that is fully resolved; in any other it is a gap. */
export function expectOfEach(project: Project, cli: Cli, { commands, noun, find, kindOf }: Expectation): Observation {
  const results = commands.map((command) => ({ command, found: find(command) }));
  const lacking = results.flatMap(({ command, found }) => (found ? [] : command));
  const unsettled = lacking.find(({ complete }) => !complete);
  return {
    sound: results.flatMap(({ found }) => (found ? project.cite(found) : [])),
    problems: lacking
      .filter(({ complete }) => complete)
      .map((command) => ({ kind: kindOf(command), at: project.cite(command.node), note: commandLine(cli, command) })),
    detail: commands.length > 0 ? `${counted(commands.length, noun)} inspected` : `no ${noun} was found`,
    gap: unsettled && unknown(`${commandLine(cli, unsettled)} is only partly resolved`, "read its declaration"),
  };
}
