import { countTokens } from "../../tokens/count.ts";
import type { Measure } from "../schema.ts";
import { isStructured, wordsOfCommand } from "./classify.ts";
import { outputOf, type Run, runId } from "./runs.ts";

export type CountedRun = Run & { tokens: number };

const STRUCTURED_OPTION =
  / (?:--(?:json|jsonl|ndjson|yaml|csv|porcelain)(?:[= ]\w{1,40}(?:,\w{1,40}){1,40})?|(?:--(?:format|output|output-format)|-[of])[= ]?(?:json|jsonl|ndjson|yaml|csv|tsv))(?= |$)/;
const LAYOUT = /[\u2500-\u259f]+|[-=+|_*~]{3,}|(?<=^| )\|(?= |$)/gm;

export function tokensShown(tokens: number, atLeast: boolean): string {
  return `${atLeast ? "≥ " : ""}${tokens.toLocaleString("en-US")} token${tokens === 1 ? "" : "s"}`;
}

export function largestOf(runs: CountedRun[]): CountedRun | undefined {
  return runs.toSorted((a, b) => b.tokens - a.tokens)[0];
}

export function measuresOf(runs: CountedRun[], program: string): Measure[] {
  const ofKind = (kind: Run["kind"]) => runs.filter((run) => run.kind === kind);
  const calls = ofKind("output");
  const aCall = `${program} with a command that prints its usual output`;
  return [
    measure("help", "Help", "the largest help run", `${program} --help`, largest(ofKind("help"))),
    measure("typical-call", "Typical call", "the median of the output runs", aCall, median(calls)),
    measure("largest-call", "Largest call", "the largest output run", aCall, largest(calls)),
    measure("errors", "Errors", "the median of the error runs", `${program} --no-such-option`, median(ofKind("error"))),
    measure(
      "structured",
      "Structured against plain",
      "tokens of a call's structured output over those of the same call's plain output",
      "one call twice in full, with and without its JSON option",
      structuredRatio(calls),
    ),
    measure(
      "layout",
      "Layout",
      "the share of plain output's tokens that goes with its padding, rules and borders",
      `${aCall}, in full`,
      layoutShare(calls),
    ),
  ];
}

interface Reading {
  value: number;
  shown: string;
  atLeast: boolean;
  runs: CountedRun[];
}

function measure(id: Measure["id"], name: string, rule: string, settledBy: string, reading?: Reading): Measure {
  if (!reading) return { id, name, value: null, atLeast: false, shown: "not measured", rule, runs: [], settledBy };
  return { id, name, ...reading, rule, runs: reading.runs.map(runId) };
}

/** Any truncated run of the kind could be the one that decides, so the value is then a lower bound. */
function tokenReading(deciding: CountedRun[], all: CountedRun[]): Reading | undefined {
  if (deciding.length === 0) return undefined;
  const value = Math.round(totalOf(deciding) / deciding.length);
  const atLeast = all.some(({ truncated }) => truncated);
  return { value, atLeast, shown: tokensShown(value, atLeast), runs: deciding };
}

function largest(runs: CountedRun[]): Reading | undefined {
  const run = largestOf(runs);
  return tokenReading(run ? [run] : [], runs);
}

function median(runs: CountedRun[]): Reading | undefined {
  const sorted = runs.toSorted((a, b) => a.tokens - b.tokens);
  return tokenReading(sorted.slice(Math.floor((runs.length - 1) / 2), Math.floor(runs.length / 2) + 1), runs);
}

function structuredRatio(calls: CountedRun[]): Reading | undefined {
  const whole = calls.filter(({ truncated, command }) => !truncated && !command?.includes("|"));
  const callOf = ({ command }: Run) => wordsOfCommand(command).join(" ");
  const plainRuns = new Map(whole.map((run) => [callOf(run), run]));
  for (const structured of whole.toSorted((a, b) => b.tokens - a.tokens)) {
    const plain = plainRuns.get(callOf(structured).replace(STRUCTURED_OPTION, ""));
    if (!plain || callOf(plain) === callOf(structured)) continue;
    const value = hundredths(structured.tokens / plain.tokens);
    const shown = `${value}× (${tokensShown(structured.tokens, false)} against ${plain.tokens.toLocaleString("en-US")})`;
    return { value, shown, atLeast: false, runs: [structured, plain] };
  }
  return undefined;
}

function layoutShare(calls: CountedRun[]): Reading | undefined {
  const runs = calls.filter((run) => !run.truncated && !isStructured(run));
  if (runs.length === 0) return undefined;
  const content = runs.map((run) => ({ tokens: countTokens(withoutLayout(outputOf(run))) }));
  const value = hundredths(Math.max(0, 1 - totalOf(content) / totalOf(runs)));
  return { value, shown: `${Math.round(value * 100)}%`, atLeast: false, runs };
}

function withoutLayout(text: string): string {
  const lines = text.replace(LAYOUT, " ").split("\n");
  return lines
    .map((line) => line.replace(/\s+/g, " ").trim())
    .filter(Boolean)
    .join("\n");
}

const hundredths = (value: number) => Math.round(value * 100) / 100;
const totalOf = (runs: { tokens: number }[]) => runs.reduce((total, { tokens }) => total + tokens, 0);
