import type { Footprint } from "../schema.ts";

export type RunKind = Footprint["runs"][number]["kind"];

interface Printed {
  command?: string;
  lines: string[];
  status?: number;
}

const OPENING_LINES = 3;
const ERROR_START = /^(?:[\w.-]{1,40}(?: [\w-]{1,40}){0,3}: )?(?:error|fatal)(?:\[\w{1,12}\])?:/i;
const USAGE_START = /^usage:/i;
const OPTIONS_HEADING = /^options:/i;
const NOT_KNOWN =
  /\b(?:unknown|unrecogni[sz]ed|unexpected|invalid|illegal|no such) (?:shorthand |sub-?)?(?:flag|option|command|argument|switch|choice)|flag provided but not defined|is not a \S{1,40} command/i;
// The words may stand after the program's name or a mark, but not in the middle of a row of data.
const REJECTION = new RegExp(
  String.raw`^(?:[^\w\s]{1,3} )?(?:\S{1,40}: ){0,2}(?:'\S{1,40}' )?(?:${NOT_KNOWN.source})`,
  "i",
);
const MISSING_INPUT =
  /\b(?:required (?:arguments?|options?|flags?)|arguments? (?:are|is) required|missing (?:required )?(?:argument|option|operand)|invalid value|too many arguments|accepts \d{1,3} arg)/i;
const OFFERS_CHOICES = /\b(?:choose from|one of|did you mean|possible values|allowed choices)\b/i;
const PIPE_OR_REDIRECT = / (?:\||\d?>|&>)/;
const VARIABLE_SETTING = /^[A-Z_][A-Z\d_]{0,60}=/;
const JSON_START = /^(?:\{\s*["}]|\[\s*[[{"\]])/;

/** The words of the command that is piped or redirected, without the variables set before it. */
export function wordsOfCommand(command = ""): string[] {
  const [call = ""] = command.split(PIPE_OR_REDIRECT, 1);
  return call.split(/\s+/).filter((word) => word && !VARIABLE_SETTING.test(word));
}

export function kindOfRun(run: Printed): RunKind {
  const opening = run.lines.filter(Boolean).slice(0, OPENING_LINES);
  const first = opening[0]?.trim() ?? "";
  const hasFailed = run.status !== undefined && run.status !== 0;
  if (opening.length === 0) return hasFailed ? "error" : "silent";
  if (ERROR_START.test(first) || opening.some((line) => REJECTION.test(line))) return "error";
  if (asksForHelp(run)) return "help";
  return hasFailed || (USAGE_START.test(first) && wasRejected(run)) ? "error" : "output";
}

/** Text that was pasted without its command. */
export function kindOfText(lines: string[]): RunKind {
  return looksLikeHelp(lines) ? "help" : "unclassified";
}

function looksLikeHelp(lines: string[]): boolean {
  return USAGE_START.test(lines.find(Boolean)?.trim() ?? "") || listsOptions(lines);
}

function listsOptions(lines: string[]): boolean {
  return lines.some((line) => OPTIONS_HEADING.test(line.trim()));
}

function asksForHelp({ command, lines }: Printed): boolean {
  const words = wordsOfCommand(command);
  if (words.includes("--help") || words.includes("-help") || words.at(-1) === "-h" || words[1] === "help") return true;
  // `-h` may be a host, and `help` a word to search for.
  const showsUsage = looksLikeHelp(lines) || lines.some((line) => /^usage\b/i.test(line));
  return (words.includes("-h") || words.includes("help")) && showsUsage;
}

/** A bare call that prints the whole help was answered, not rejected. */
function wasRejected({ command, lines, status }: Printed): boolean {
  if (status === 0) return false;
  return wordsOfCommand(command).length > 1 || !listsOptions(lines);
}

/** Whether an error run was a wrong call, not a failure of the work. */
export function isMisuse({ lines }: Printed): boolean {
  return lines.some(
    (line) => NOT_KNOWN.test(line) || MISSING_INPUT.test(line) || OFFERS_CHOICES.test(line) || USAGE_START.test(line),
  );
}

export function printsErrorMessage({ lines }: Printed): boolean {
  return lines.some((line) => ERROR_START.test(line.trim()) || REJECTION.test(line));
}

/** JSON, or JSON lines, also when cut short. */
export function isStructured({ lines }: Printed): boolean {
  return JSON_START.test(lines.slice(0, OPENING_LINES).join("\n").trim());
}
