import { spellingOf } from "../../cli/options.ts";
import { type Cli, type Command, commandLine, type Option } from "../../commands/inventory.ts";
import { citeEach, codeOf, counted, enclosing, type Node, type Project, parentOf, within } from "../../kit/index.ts";
import { declaredOptions, inventoryGap, leafCommands, visibleCommands } from "../inventory.ts";
import type { Problem, SignalDetector } from "../observation.ts";

const EXAMPLE_TEXT = /\bexamples?(?: usage)?:|^[ \t#]{0,12}examples?$|^[ \t]{0,12}\$ \w/im;

const HELP_ARGUMENT = /(?:^|_)help(?:_|$)/;
const SELF_EVIDENT = /^(?:--)?(?:help|version)$/;

function hasHelp(item: Command | Option): boolean {
  const { help, hasUnreadHelp, node } = item;
  if (help?.trim() || hasUnreadHelp) return true;
  // A parser describes these itself, and a wrapper around one may take the text under a name of its own.
  if (!("path" in item) && SELF_EVIDENT.test(item.long ?? "")) return true;
  const declaration = node.kind === "string" ? parentOf(node) : node;
  const given = declaration?.kind === "call" ? declaration.args : [];
  return given.some((field) => field.kind === "field" && HELP_ARGUMENT.test(field.name) && isText(field.value));
}

const isText = (value: Node) => (value.kind === "string" ? value.value.trim() !== "" : value.kind !== "literal");

export const helpCoverage: SignalDetector = {
  id: "LRN-1",
  observe(project, cli) {
    // A program's own description often stands where no parser sees it.
    const commands = visibleCommands(cli).filter((command) => command.path.length > 0 || hasHelp(command));
    const options = declaredOptions(cli);
    const items = [
      ...commands.map((command) => ({ item: command, name: commandLine(cli, command) })),
      ...options.map(({ option, command }) => ({
        item: option,
        name: `${commandLine(cli, command)} ${spellingOf(option)}`,
      })),
    ];
    return {
      sound: items.filter(({ item }) => hasHelp(item)).map(({ item }) => project.cite(item.node)),
      problems: items
        .filter(({ item }) => !hasHelp(item))
        .map(({ item, name }) => ({ kind: "no-help", at: project.cite(item.node), note: name })),
      detail: `${counted(commands.length, "command")} and ${counted(options.length, "option")} inspected`,
      gap: inventoryGap(cli),
    };
  },
};

export const helpExamples: SignalDetector = {
  id: "LRN-2",
  observe(project, cli) {
    // A command that takes nothing has nothing to show.
    const takesInput = ({ options, positionals }: Command) =>
      positionals.length > 0 || options.some(({ long, hidden }) => !hidden && !SELF_EVIDENT.test(long ?? ""));
    const commands = leafCommands(cli).filter(
      (command) => takesInput(command) && !SELF_EVIDENT.test(command.path.at(-1) ?? ""),
    );
    const shown = commands.filter((command) => showsExample(project, cli, command));
    const problems: Problem[] = commands
      .filter((command) => command.complete && !shown.includes(command))
      .map((command) => ({ kind: "no-example", at: project.cite(command.node), note: commandLine(cli, command) }));
    return {
      sound: citeEach(project, shown),
      problems,
      detail: `${counted(shown.length + problems.length, "fully resolved command")} with input inspected`,
      gap: inventoryGap(cli),
    };
  },
};

/** Examples also stand in a long description or in hand-written help, which the inventory doesn't keep. */
function showsExample(project: Project, cli: Cli, command: Command): boolean {
  const { node } = command;
  const code = codeOf(node);
  if (command.examples.length > 0 || ("doc" in node && EXAMPLE_TEXT.test(node.doc ?? ""))) return true;
  if (cli.commands.length === 1) {
    const files = new Set([code, ...command.options.map((option) => codeOf(option.node))]);
    return [...files].some((file) => file.all("string").some(({ value }) => EXAMPLE_TEXT.test(value)));
  }
  const neighbours = cli.commands.filter((other) => other !== command && codeOf(other.node) === code);
  const maker = enclosing(node, "function");
  const isAlone = maker && !neighbours.some((other) => enclosing(other.node, "function") === maker);
  const strings = neighbours.length === 0 ? code.all("string") : within(isAlone ? maker : node, "string");
  if (strings.some(({ value }) => EXAMPLE_TEXT.test(value))) return true;
  const call = `${commandLine(cli, command)} `;
  if (!project.mentions(code.path, [call])) return false;
  return code.all("string").some(({ value }) => EXAMPLE_TEXT.test(value) && value.includes(call));
}
