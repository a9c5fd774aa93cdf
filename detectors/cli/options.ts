import { type Cli, type Command, isAbove, type Option } from "../commands/inventory.ts";

/** What an option says of itself, wherever that was read. */
export type OptionText = Pick<Option, "long" | "short" | "help" | "type" | "choices" | "default">;

const MACHINE_FORMAT = /\b(?:(?:nd)?jsonl?|ya?ml|[ct]sv|xml|sarif|junit)\b/i;
const FORMAT_FLAG =
  /^(?:(?:output|out|format|as|to|print|dump|export|report|show|list)-)?(?:(?:nd)?jsonl?|ya?ml|[ct]sv|xml|sarif|junit-?xml)(?:-(?:output|lines|pretty|stream|report))?$/;
const FORMAT_CHOICE =
  /^(?:(?:output|out|report|message|print|display|list|error|results?)-?)?(?:format|fmt|formatter|style|type)$|^(?:output|out|reporters?|report|out-?formats?|formats)$/;
const VERBOSITY =
  /^(?:verbose|verbosity|vv|quiet(?:-level)?|silent|debug|trace|less-verbose|(?:[a-z]{1,12}-)?(?:log|logger|logging|debug|verbosity)-?level|debug-(?:file|log-file)|log-?filter|(?:log|enable)-(?:debug|verbose|verbosity)|(?:debug|verbose)-(?:logs?|logging|mode|output))$/;
const CHANGES_VERBOSITY =
  /^(?:(?:be )?(?:more|less) verbose|(?:increase|decrease|reduce|set|control)s? (?:the )?(?:\w{1,12} )?(?:verbosity|log(?:ging)? level)|(?:enable|show|print|turn on)s? (?:verbose|debug(?:ging)?) (?:output|log|mess|mode)|(?:suppress(?:es)?|silences?|do not print|don't print) (?:all )?(?:informational |non-error |log |status )?messages\b)/i;
/** "Saves the results as JSON", whatever the option is called. */
const WRITES_RESULTS =
  /\b(?:output|print|write|save|export|emit|generate)s? (?:the |a |all )?(?:\w{1,12} )?(?:results?|reports?|output|findings) (?:to (?:a )?file )?(?:as|in|to) (?:an? )?(?:[\w-]{1,16} )?(?:(?:nd)?jsonl?|ya?ml|[ct]sv|xml|sarif)\b/i;
const NAMES_A_FILE = /\b(?:file|path|director(?:y|ies))\b|\.(?:json|xml|csv|ya?ml)\b/i;
const ABOUT_INPUT = /\b(?:input|request|body|payload|read|parse[sd]?|import|from)\b/i;
const ABOUT_OUTPUT = /\b(?:output|print|emit|display|show|write|return|report|result|export|dump)/i;

/** Most names need no more than their dashes taken off. */
const PLAIN_LONG = /^--[a-z][a-z\d-]*$/;

/** An option's long name without its dashes, in kebab case. */
export function nameOfOption({ long = "" }: OptionText): string {
  if (PLAIN_LONG.test(long)) return long.slice(2);
  return long
    .replace(/^-+/, "")
    .replace(/([a-z])([A-Z])/g, "$1-$2")
    .replace(/[_.]/g, "-")
    .toLowerCase();
}

export const spellingOf = (option: OptionText): string => option.long ?? option.short ?? "";

const named = (pattern: RegExp) => (option: OptionText) => pattern.test(nameOfOption(option));

const isNamedDryRun = named(
  /^(?:dry-?run|dry|no-?op|no-act|pretend|simulate|what-?if|preview|plan|check|check-only|just-print|list-different|validate-only)$/,
);
const UNRELEASED = /\b(?:features|experimental|unstable)\b/i;
/** `--preview` also turns on what is not yet released. */
export const isDryRun = (option: OptionText): boolean =>
  isNamedDryRun(option) && !(nameOfOption(option) === "preview" && UNRELEASED.test(option.help ?? ""));
export const isForce = named(
  /^(?:force|yes|assume-?yes|confirm|no-?confirm|auto-(?:approve|confirm)|skip-confirm(?:ation)?|y)$/,
);
const isNamedNoInput = named(
  /^(?:no-?(?:input|interaction|interactive|prompts?|tty)|non-?interactive|batch(?:-mode)?|unattended)$/,
);
export const isNoInput = (option: Option): boolean =>
  isNamedNoInput(option) || (option.long === "--ci" && /prompt|interacti/i.test(option.help ?? ""));
export const isLimit = named(/(?:^|-)(?:time-?out|deadline|limit)(?:-|$)|^max-|^(?:max|page-size|per-page)$/);

const MAY_BE_LEVEL = /^(?:log|logging|level|tracing)$/;
const HELPS_LEVEL = /\b(?:log(?:ging)? level|level of log|debug|trac)/i;
const LOG_FILE = /^log-?(?:file|to|path)$/;
const HELPS_DEBUG_LOG = /\bdebug(?:ging)? (?:info|log|output|mess)/i;
const HELPS_VERBOSITY = /\b(?:verbos|quiet|log(?:ging)? level|debug (?:output|log|mess|mode)|print(?:ing)? logs)/i;

export function isVerbosity(option: OptionText): boolean {
  const name = nameOfOption(option);
  const { long, help = "" } = option;
  if (VERBOSITY.test(name)) return true;
  if (MAY_BE_LEVEL.test(name)) return HELPS_LEVEL.test(help) || (name === "log" && /\blevel\b/i.test(help));
  if (LOG_FILE.test(name)) return HELPS_DEBUG_LOG.test(help);
  const isNameSilent = !long || name.length === 1 || name.startsWith("dev");
  return CHANGES_VERBOSITY.test(help) || (isNameSilent && HELPS_VERBOSITY.test(help));
}

export function isFormatChoice(option: OptionText): boolean {
  const name = nameOfOption(option);
  return name !== "type" && FORMAT_CHOICE.test(name);
}

/** It selects JSON, NDJSON, YAML, CSV or XML for what the command puts out. */
export function isMachineOutput(option: OptionText): boolean {
  const name = nameOfOption(option);
  const { help = "", choices = [] } = option;
  if (FORMAT_FLAG.test(name)) return ABOUT_OUTPUT.test(help) || !ABOUT_INPUT.test(help);
  if (WRITES_RESULTS.test(help)) return true;
  if (name.startsWith("json-") && option.type === "boolean") return /^(?:output|print)/i.test(help);
  if (!option.long) return MACHINE_FORMAT.test(help) && /\b(?:output|print)/i.test(help) && !NAMES_A_FILE.test(help);
  if (!isFormatChoice(option)) return false;
  if ([...choices, option.default ?? ""].some((choice) => !choice.includes(".") && MACHINE_FORMAT.test(choice)))
    return true;
  const takesPath =
    /^(?:output|out|report|style)$/.test(name) && NAMES_A_FILE.test(help) && !/\b(?:format|values)\b/i.test(help);
  return MACHINE_FORMAT.test(help) && !takesPath;
}

/** A command's own options, then those that it inherits. */
export function optionsOf(cli: Cli, command: Command): Option[] {
  const inherited = cli.commands.filter((upper) => isAbove(upper, command)).flatMap(({ options }) => options);
  return [...command.options, ...inherited.filter((option) => option.inherited)];
}

export const visibleCommands = (cli: Cli): Command[] => cli.commands.filter(({ hidden }) => !hidden);

/** Every option that help shows, those of the program itself first. */
export const visibleOptions = (cli: Cli): Option[] =>
  visibleCommands(cli)
    .toSorted((a, b) => a.path.length - b.path.length)
    .flatMap(({ options }) => options.filter(({ hidden }) => !hidden));

/** The visible commands that do work, as opposed to those that only group others. */
export function workingCommands(cli: Cli): Command[] {
  const groups = new Set(
    cli.commands.flatMap(({ path }) => path.map((_, depth) => JSON.stringify(path.slice(0, depth)))),
  );
  const isLeaf = ({ path }: Command) => !groups.has(JSON.stringify(path));
  return visibleCommands(cli).filter(
    (command) => isLeaf(command) || (command.handlers.length > 0 && command.positionals.length > 0),
  );
}
