// clap's attributes are its builder's methods, so both ways of using it share these tables.
import type { Node } from "../../../kit/index.ts";
import type { CommandDraft, OptionDraft } from "../../drafts.ts";
import {
  choicesOf,
  defaultOf,
  examplesIn,
  externalName,
  helpOf,
  itemsOf,
  textOf,
  textsOf,
} from "../../resolver/reading.ts";
import { byName } from "../../resolver/standard-methods.ts";
import { force, is, type Value } from "../../resolver/values.ts";

/** An argument is an option only if it is given a long or short name. */
export interface Argument extends OptionDraft {
  id?: string;
  isNamed: boolean;
}

type Setting<Draft> = (draft: Draft, value: Value) => unknown;

export const argumentAt = (node: Node, id: string | undefined): Argument => ({
  node,
  id,
  names: [],
  hiddenNames: [],
  isNamed: false,
});

const isOn = (value: Value): boolean => force(value) === true;
const longs = (value: Value): string[] => textsOf(value).map((name) => `--${name.replace(/^-+/, "")}`);
const shorts = (value: Value): string[] => textsOf(value).map((name) => `-${name.replace(/^-/, "")}`);

function choicesIn(value: Value): string[] | undefined {
  const settled = force(value);
  if (!is(settled, "external")) return choicesOf(settled);
  return settled.name.endsWith("PossibleValuesParser.new()") ? choicesOf(settled.call?.args[0]) : undefined;
}

function takesValue(argument: Argument): void {
  if (argument.type === "boolean") argument.type = "string";
}

export const ARGUMENT_SETTINGS = byName<Setting<Argument>>({
  long: (argument, value) => {
    argument.isNamed = true;
    argument.names.unshift(...longs(value));
  },
  short: (argument, value) => {
    argument.isNamed = true;
    argument.names.push(...shorts(value));
  },
  "visible_alias visible_aliases": (argument, value) => argument.names.push(...longs(value)),
  "alias aliases": (argument, value) => argument.hiddenNames?.push(...longs(value)),
  "help about": (argument, value) => Object.assign(argument, { help: helpOf(value) }),
  "long_help long_about": (argument, value) => Object.assign(argument, { help: argument.help ?? helpOf(value) }),
  "hide hidden": (argument, value) => Object.assign(argument, { hidden: isOn(value) }),
  global: (argument, value) => Object.assign(argument, { inherited: isOn(value) }),
  env: (argument, value) => Object.assign(argument, { env: textOf(value) }),
  "default_value default_value_t default_values default_values_t": (argument, value) =>
    Object.assign(argument, { default: defaultOf(value) }),
  "value_parser possible_values": (argument, value) =>
    Object.assign(argument, { choices: choicesIn(value) ?? argument.choices }),
  "takes_value value_name value_names number_of_values": takesValue,
  action: (argument, value) => {
    const action = externalName(value).split(".").at(-1) ?? "";
    if (/^(?:Set|Append)$/.test(action)) takesValue(argument);
    else if (action) argument.type = action === "Count" ? "count" : "boolean";
  },
});

export const COMMAND_SETTINGS = byName<Setting<CommandDraft>>({
  name: (command, value) => Object.assign(command, { name: textOf(value) }),
  about: (command, value) => Object.assign(command, { help: helpOf(value) }),
  "long_about after_help after_long_help": (command, value) => command.examples.push(...examplesIn(value)),
  "alias aliases visible_alias visible_aliases": (command, value) => command.aliases.push(...textsOf(value)),
  hide: (command, value) => Object.assign(command, { hidden: isOn(value) }),
  "setting settings": (command, value) => {
    command.hidden ||= itemsOf(value).some((setting) => externalName(setting).endsWith(".Hidden"));
  },
});

export function addArgument(command: CommandDraft, argument: Argument | undefined): void {
  if (!argument || argument.isNamed) command.addOption(argument);
  else command.positionals.push(argument.id ?? "");
}
