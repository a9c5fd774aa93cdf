import { isMachineOutput, optionsOf, spellingOf, workingCommands } from "../../cli/options.ts";
import { behaviourOf } from "../../commands/behaviour/index.ts";
import type { Command, Option } from "../../commands/inventory.ts";
import { dotted, type Node, nameOf, within } from "../../kit/index.ts";
import { expectOfEach } from "../each-command.ts";
import { commandLine, commonest } from "../inventory.ts";
import type { SignalDetector } from "../observation.ts";

const OTHER_FORMAT = /ya?ml|[ct]sv|xml|sarif/;
const RAW_WRITE = /^(?:write|write_all|Copy)$/;
const SERIALISER = /json|yaml|marshal/i;

/** Bytes from elsewhere, such as a file or a response, have the format that they came in. */
const passesThrough = (print: Node) =>
  print.kind === "call" && print.flavor !== "macro" && RAW_WRITE.test(nameOf(print));
const printsSerialised = (print: Node) => within(print, "call").some(({ callee }) => SERIALISER.test(dotted(callee)));

export const machineOutput: SignalDetector = {
  id: "EFF-3",
  observe(project, cli) {
    const printed = (command: Command) =>
      behaviourOf(project, cli, command).printsData.filter((print) => !passesThrough(print));
    const switchesOf = (command: Command) => optionsOf(cli, command).filter(isMachineOutput);
    const commands = workingCommands(cli).filter((command) => !command.deprecated && printed(command).length > 0);
    const house = commonest(commands.flatMap(switchesOf), spellingOf);
    const odd = commands.flatMap((command): [Command, Option][] => {
      const switches = switchesOf(command);
      // `--yaml` beside others' `--json` is another format, not another spelling.
      const other = switches.find((option) => !OTHER_FORMAT.test(spellingOf(option)));
      return other && !switches.some((option) => spellingOf(option) === house) ? [[command, other]] : [];
    });
    const observation = expectOfEach(project, cli, {
      commands: commands.filter((command) => !odd.some(([other]) => other === command)),
      noun: "data-printing command",
      kind: "no-machine-mode",
      find: (command) => switchesOf(command)[0]?.node ?? printed(command).find(printsSerialised),
    });
    const misspelt = odd.map(([command, option]) => ({
      kind: "other-spelling",
      // An option that a helper adds to many commands is cited at each of them.
      at: project.cite(
        odd.some(([, other]) => other !== option && other.node === option.node) ? command.node : option.node,
      ),
      note: commandLine(cli, command),
      before: spellingOf(option),
      after: house,
    }));
    return { ...observation, problems: [...observation.problems, ...misspelt] };
  },
};
