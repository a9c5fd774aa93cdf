import { isMachineOutput, optionsOf, spellingOf, workingCommands } from "../../cli/options.ts";
import { behaviourOf } from "../../commands/behaviour/index.ts";
import type { Command, Option } from "../../commands/inventory.ts";
import { dotted, type Node, within } from "../../kit/index.ts";
import { expectOfEach } from "../each-command.ts";
import { commandLine, commonest } from "../inventory.ts";
import type { SignalDetector } from "../observation.ts";

const SERIALISER = /json|yaml|marshal/i;

const printsSerialised = (print: Node) => within(print, "call").some(({ callee }) => SERIALISER.test(dotted(callee)));

export const machineOutput: SignalDetector = {
  id: "EFF-3",
  observe(project, cli) {
    const printed = (command: Command) => behaviourOf(project, cli, command).printsData;
    const switchesOf = (command: Command) => optionsOf(cli, command).filter(isMachineOutput);
    const commands = workingCommands(cli).filter((command) => !command.deprecated && printed(command).length > 0);
    const house = commonest(commands.flatMap(switchesOf), spellingOf);
    const odd = commands.flatMap((command): [Command, Option][] => {
      const switches = switchesOf(command);
      return switches[0] && !switches.some((option) => spellingOf(option) === house) ? [[command, switches[0]]] : [];
    });
    const observation = expectOfEach(project, cli, {
      commands: commands.filter((command) => !odd.some(([other]) => other === command)),
      noun: "data-printing command",
      kind: "no-machine-mode",
      find: (command) => switchesOf(command)[0]?.node ?? printed(command).find(printsSerialised),
    });
    const misspelt = odd.map(([command, option]) => ({
      kind: "other-spelling",
      at: project.cite(option.node),
      note: commandLine(cli, command),
      before: spellingOf(option),
      after: house,
    }));
    return { ...observation, problems: [...observation.problems, ...misspelt] };
  },
};
