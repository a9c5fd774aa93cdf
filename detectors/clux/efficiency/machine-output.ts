import { isMachineOutput, optionsOf, spellingOf, workingCommands } from "../../cli/options.ts";
import { behaviourOf } from "../../commands/behaviour/index.ts";
import { intentOf } from "../../commands/behaviour/verbs.ts";
import { type Command, commandLine, type Option } from "../../commands/inventory.ts";
import { dotted, enclosing, memo, type Node, nameOf, within } from "../../kit/index.ts";
import { expectOfEach } from "../each-command.ts";
import { commonest } from "../inventory.ts";
import type { SignalDetector } from "../observation.ts";

const OTHER_FORMAT = /ya?ml|[ct]sv|xml|sarif/;
/** These give a verdict, or pass on a text as it is. */
const NO_DATA = /(?:^|-)(?:check|validate|verify|logs?|diff|cat|help|explain|which)(?:-|$)/;
const RAW_WRITE = /^(?:write|write_all|Copy)$/;
const SERIALISER = /json|yaml|marshal/i;

/** Bytes from elsewhere, such as a file or a response, have the format that they came in. */
const passesThrough = (print: Node) =>
  print.kind === "call" && print.flavor !== "macro" && RAW_WRITE.test(nameOf(print));
export const printsSerialised = (print: Node) =>
  within(print, "call").some(({ callee }) => SERIALISER.test(dotted(callee)));

/** A lone value may be a message, so a lack counts only in a query, or where rows are printed. */
function surelyPrintsData(command: Command, prints: Node[]): boolean {
  const { path, help = "", options } = command;
  if (NO_DATA.test(path.at(-1) ?? "") || SERIALISER.test(help)) return false;
  if (intentOf({ ...command, help: "" }) === "reads") return true;
  const speaksJson = options.some((option) => /\bjson\b/i.test(option.help ?? ""));
  return !speaksJson && prints.some((print) => enclosing(print, "loop"));
}

export const machineOutput: SignalDetector = {
  id: "EFF-3",
  observe(project, cli) {
    const printed = (command: Command) =>
      behaviourOf(project, cli, command).printsData.filter((print) => !passesThrough(print));
    const known = new Map<Command, Option[]>();
    const switchesOf = (command: Command) =>
      memo(known, command, () => optionsOf(cli, command).filter(isMachineOutput));
    const modeOf = (command: Command) => switchesOf(command)[0]?.node ?? printed(command).find(printsSerialised);
    const printing = workingCommands(cli).filter((command) => !command.deprecated && printed(command).length > 0);
    const commands = printing.filter((command) => modeOf(command) || surelyPrintsData(command, printed(command)));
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
      kindOf: () => "no-machine-mode",
      find: modeOf,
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
