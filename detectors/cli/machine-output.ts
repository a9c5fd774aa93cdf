import { namedFunctionOf } from "../commands/behaviour/callers.ts";
import { behaviourOf, functionsOf } from "../commands/behaviour/index.ts";
import type { Cli, Command, Option } from "../commands/inventory.ts";
import { callList } from "../effects/index.ts";
import {
  absent,
  type CallNode,
  conditionsOf,
  dotted,
  type Fact,
  type FieldNode,
  type Node,
  nameOf,
  type Project,
  present,
  within,
} from "../kit/index.ts";
import { citeAll, programFact } from "./fact.ts";
import {
  isFormatChoice,
  isMachineOutput,
  nameOfOption,
  type OptionText,
  optionsOf,
  spellingOf,
  visibleOptions,
  workingCommands,
} from "./options.ts";
import { isPrinted, searchJson, serialisationsIn } from "./serialising.ts";
import { isPartlyRead, spelledOption } from "./spelled-options.ts";

/** Help that takes JSON output for granted, by offering a way to shape or leave it. */
const JSON_IS_DEFAULT =
  /\b(?:instead of|rather than|not(?: as)?) (?:as )?JSON\b|\b(?:pretty[- ]?print|compact|indent|colou?ri[sz]e)\w{0,3} (?:the )?JSON output\b/i;

/** A runner shows its tasks, or the file that defines them, besides running them. */
const ABOUT_DEFINITIONS = /\b(?:list(?:ing)?|[a-z]{3,12}file)\b/i;

const FORMAT_WORDS = ["json", "format", "output", "report", "xml", "csv", "yaml"];
const SIDE_COMMAND = /^(?:version|completions?|help|config|env|debug|doctor|schema)$/;

const isSideCommand = ({ path: [name = ""], help = "" }: Command) =>
  SIDE_COMMAND.test(name) || (name === "dump" && /\bconfig/i.test(help));

const csvWriters = callList({ go: "csv.NewWriter", python: "csv.{writer,DictWriter}", rust: "csv.from_writer" });

function defaultOutput(project: Project, cli: Cli, command: Command): Node | undefined {
  const hint = command.options.find(({ help = "" }) => JSON_IS_DEFAULT.test(help));
  const nearest = functionsOf(project, cli, command, 8);
  const isDefault = (call: CallNode) => conditionsOf(call).length === 0 && isPrinted(project, call);
  const isCsvOnStdout = (call: CallNode) =>
    csvWriters(project, call) && /^stdout$/i.test(nameOf(call.args[0])) && conditionsOf(call).length === 0;
  return (
    hint?.node ?? serialisationsIn(project, nearest).find(isDefault) ?? within(nearest, "call").find(isCsvOnStdout)
  );
}

const MACHINE_REPORTER =
  /(?:report|format|output|printer|render|emitter|writer)[\w/.-]{0,40}(?:json|sarif|junit)[\w-]{0,20}(?:\/index)?\.\w{1,5}$|(?:json|sarif|junit|xml)[_-]?(?:report|format|output|printer|render|emitter)/i;

/** An option that picks a format by name, in a program that has a reporter for a machine-readable one. */
function reporterChoice(project: Project, { program }: Cli, commands: Command[]): Fact {
  const isOpen = (option: Option) => !option.hidden && isFormatChoice(option) && !option.choices?.length;
  const picksFormat = (option: Option) => /format|reporter/i.test(`${option.long} ${option.help}`);
  const options = commands.flatMap((command) => command.options.filter(isOpen).filter(picksFormat));
  const reporter = options[0] && program.files.find((path) => MACHINE_REPORTER.test(path) && !/log/i.test(path));
  return options[0] && reporter
    ? present([...citeAll(project, options), project.citeLine(reporter)], spellingOf(options[0]))
    : absent();
}

export const machineOutput = programFact("cli.machine-output", (project, cli) => {
  const [root] = cli.commands;
  const hasListMode = root?.options.some(({ long }) => long === "--list");
  const isForListing = ({ help = "" }: OptionText) => hasListMode && ABOUT_DEFINITIONS.test(help);
  const servesMainOutput = (option: OptionText) => isMachineOutput(option) && !isForListing(option);
  const global = root?.options.filter((option) => !option.hidden && servesMainOutput(option)) ?? [];
  if (global[0]) return present(citeAll(project, global), spellingOf(global[0]));

  const commands = workingCommands(cli).filter((command) => !isSideCommand(command));
  const offered = commands.flatMap((command) => optionsOf(cli, command).find(servesMainOutput) ?? []);
  const uses = ({ long }: Option) => offered.filter((option) => option.long === long).length;
  const options = offered.toSorted((a, b) => uses(b) - uses(a));
  const printing = commands.filter((command) => behaviourOf(project, cli, command).printsData.length > 0);
  if (options[0] && options.length * 4 >= printing.length)
    return present(citeAll(project, options), spellingOf(options[0]));
  const byDefault = commands.flatMap((command) => defaultOutput(project, cli, command) ?? []);
  if (byDefault.length > 0 && byDefault.length * 2 >= printing.length)
    return present(citeAll(project, byDefault), "by default");
  const chosen = reporterChoice(project, cli, [...cli.commands.slice(0, 1), ...commands]);
  if (chosen.state === "present") return chosen;
  if (options.length > 0 && commands.every(({ complete }) => complete))
    return absent(
      `only ${options.length} of the ${printing.length} commands that print data have one`,
      citeAll(project, options),
    );
  // The formats that an option takes are often listed only in the docs.
  const isOpen = ({ long }: OptionText) =>
    isPartlyRead(cli) ||
    (root?.options ?? []).some((option) => option.long === long && !isMachineOutput(option) && !option.choices?.length);
  return spelledOption(project, cli, {
    words: FORMAT_WORDS,
    test: (option) => isOpen(option) && servesMainOutput(option),
  });
});

const ERROR_FORMAT = /^(?:error-(?:format|output)|json-errors?|log-json|json-logs?)$/;
const ERROR_VALUE = /^(?:e|err|error|exc?|exception|msg|message)\b/;

/** A `message` in a function for errors, or an `error` key with an error in the record. */
function serialisesError(call: CallNode, keys: string[]): boolean {
  if (keys.includes("message") && /err|fail|exception|fatal/i.test(nameOf(namedFunctionOf(call)))) return true;
  if (!keys.some((key) => /^(?:error|err)\b/.test(key))) return false;
  const mentioned = [...within(call.args, "name"), ...within(call.args, "member")].map(dotted);
  const isWorded = ({ name, value }: FieldNode) => name === "error" && /^(?:string|template)$/.test(value.kind);
  return mentioned.some((name) => ERROR_VALUE.test(name)) || within(call.args, "field").some(isWorded);
}

export const machineErrors = programFact("cli.machine-errors", (project, cli, surface) => {
  const mode = project.fact("cli.machine-output", surface);
  if (mode.state !== "present") return mode.state === "unknown" ? mode : absent("it has no such mode");
  const chosen = visibleOptions(cli).filter((option) => ERROR_FORMAT.test(nameOfOption(option)));
  if (chosen.length > 0) return present(citeAll(project, chosen));
  return searchJson(
    project,
    cli,
    /err|exception/i,
    (call, keys) => serialisesError(call, keys) && isPrinted(project, call),
  );
});
