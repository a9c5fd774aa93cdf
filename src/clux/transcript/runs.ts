import { stripVTControlCharacters } from "node:util";
import { ScanError } from "../../errors.ts";
import { limits } from "../../safety/limits.ts";
import { excerptOf } from "../../safety/text.ts";
import type { NamedText } from "../options.ts";
import type { Citation } from "../schema.ts";
import { kindOfRun, kindOfText, type RunKind } from "./classify.ts";

/** One command of a transcript, and what it printed. */
export interface Run {
  transcript: string;
  line: number;
  /** Nothing for text without a prompt. */
  command?: string;
  /** The output without escape codes, starting at `outputLine`. */
  lines: string[];
  outputLine: number;
  /** The index of the first output line that had a colour code. */
  colouredAt?: number;
  status?: number;
  truncated: boolean;
  kind: RunKind;
}

type Draft = Omit<Run, "kind">;

const ENVIRONMENT = String.raw`(?:\([\w. -]{1,40}\) )?`;
const USER_AT_HOST = String.raw`[\w.-]{1,40}@[\w.-]{1,64}`;
const PROMPT_FORMS = [
  String.raw`\$`,
  `${USER_AT_HOST}(?:[: ][^$#%]{0,200})?[$#]`,
  String.raw`${USER_AT_HOST} \S{1,200} %`,
  String.raw`\[${USER_AT_HOST}[^\]]{0,200}\][$#]`,
  String.raw`(?:ba|z|k)?sh-[\d.]{1,8}[$#]`,
  String.raw`[\w.-]{1,64}:\S{1,200}(?: [\w.-]{1,40})?\$`,
  String.raw`[~/]\S{0,200}(?: \([\w./-]{1,80}\))? ?\$`,
];
const PROMPT = new RegExp(`^${ENVIRONMENT}(?:${PROMPT_FORMS.join("|")})(?:[ \u00a0]|$)`);
// biome-ignore lint/suspicious/noControlCharactersInRegex: a window title ends with one of these
const WINDOW_TITLE = /\x1b\][^\x07\x1b]{0,500}(?:\x07|\x1b\\)/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: the escape itself, or as `cat -v` shows it
const COLOUR_CODE = /(?:\x1b|\^\[)\[[\d;]{0,40}[1-9][\d;]{0,40}m/;
const TRUNCATION = /\[?(?:…|\.{3}) ?\[?truncated at [\d,]{1,15} characters\]?$/;
const STATUS_QUERY = /(?:^|; ?)echo [^;|&]{0,40}\$\?["']?$/;
const LAST_NUMBER = /(?<!\d)(\d{1,3})$/;
const SCRIPT_BANNER = /^Script (?:started|done)(?: on|,) /;
const SHELL_CHORE = /^(?:cd|ls|ll|pwd|cat|echo|export|unset|source|clear|exit|mkdir|touch|which|alias|#)(?:\s|$)/;

/** The program's runs in all transcripts, in an order that doesn't depend on theirs. */
export function runsOf(transcripts: NamedText[], program: string): Run[] {
  const sorted = transcripts.toSorted((a, b) => compare(a.name, b.name) || compare(a.text, b.text));
  return sorted.flatMap(({ name, text }, index) => {
    const namesakes = sorted.slice(0, index).filter((other) => other.name === name).length;
    const runs = splitRuns({ name: excerptOf(namesakes > 0 ? `${name} (${namesakes + 1})` : name), text });
    return runs.filter(({ command }) => !isChore(command, program));
  });
}

const compare = (a: string, b: string) => Number(a > b) - Number(a < b);

/** A command of the shell's own that doesn't feed the program. */
function isChore(command: string | undefined, program: string): boolean {
  if (command === undefined) return false;
  const steps = command.split(/\||&&|;/).map((step) => step.trim());
  return steps.every((step) => step === "" || (SHELL_CHORE.test(step) && step.split(" ")[0] !== program));
}

export function splitRuns({ name, text }: NamedText): Run[] {
  if (text.length > limits.fileBytes)
    throw new ScanError("unreadable", `${name} is over ${limits.fileBytes / 2 ** 20} MB`);
  const rawLines = text.replace(/^\ufeff/, "").split(text.includes("\n") ? "\n" : "\r");
  const preamble: Draft = { transcript: name, line: 1, lines: [], outputLine: 1, truncated: false };
  const drafts: Draft[] = [];
  rawLines.forEach((raw, index) => {
    const line = asDisplayed(raw);
    const open = drafts.at(-1) ?? preamble;
    const prompt = PROMPT.exec(line)?.[0];
    if (prompt !== undefined) {
      const command = line.slice(prompt.length).trim();
      drafts.push({ transcript: name, line: index + 1, command, lines: [], outputLine: index + 2, truncated: false });
    } else if (open.command?.endsWith("\\") && open.lines.length === 0) {
      open.command = `${open.command.slice(0, -1).trimEnd()} ${line.replace(/^> /, "").trim()}`;
      open.outputLine++;
    } else {
      if (COLOUR_CODE.test(raw)) open.colouredAt ??= open.lines.length;
      open.lines.push(SCRIPT_BANNER.test(line) ? "" : line);
    }
  });

  if (drafts.length > 0) return withStatuses(drafts.map(finished)).map((run) => ({ ...run, kind: kindOfRun(run) }));
  const whole = finished(preamble);
  if (whole.lines.length === 0) throw new ScanError("unreadable", `${name} is empty`);
  return [{ ...whole, kind: kindOfText(whole.lines) }];
}

/** A line as the terminal left it: without escape codes, and after the last return to its start. */
function asDisplayed(raw: string): string {
  const plain = stripVTControlCharacters(raw.replace(WINDOW_TITLE, "")).trimEnd();
  return plain.slice(plain.lastIndexOf("\r") + 1);
}

function finished(draft: Draft): Draft {
  const truncated = draft.lines.some((line) => TRUNCATION.test(line));
  const lines = draft.lines.map((line) => line.replace(TRUNCATION, "").trimEnd());
  return { ...draft, truncated, lines: lines.slice(0, lines.findLastIndex(Boolean) + 1) };
}

/** `echo $?` gives its number to the command before it, on the same line or the previous prompt. */
function withStatuses(drafts: Draft[]): Draft[] {
  const runs: Draft[] = [];
  for (const draft of drafts.filter(({ command }) => command)) {
    const command = draft.command?.replace(STATUS_QUERY, "").trim();
    const digits = command === draft.command ? undefined : LAST_NUMBER.exec(draft.lines.at(-1) ?? "")?.[1];
    const previous = runs.at(-1);
    if (digits === undefined) runs.push(draft);
    else if (command) runs.push({ ...draft, command, lines: draft.lines.slice(0, -1), status: Number(digits) });
    else if (previous) previous.status ??= Number(digits);
  }
  return runs;
}

export function runId({ transcript, line }: Run): string {
  return `${transcript}:${line}`;
}

export function outputOf({ lines }: Run): string {
  return lines.slice(Math.max(0, lines.findIndex(Boolean))).join("\n");
}

/** One of a run's output lines by its index, or else its command. */
export function citeRun(run: Run, index = -1): Citation {
  const text = run.lines[index];
  const line = text === undefined ? run.line : run.outputLine + index;
  return { path: run.transcript, line, excerpt: excerptOf(text ?? `$ ${run.command ?? ""}`), transcript: true };
}
