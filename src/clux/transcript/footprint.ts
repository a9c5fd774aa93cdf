import type { Cli } from "../../../detectors/commands/inventory.ts";
import { excerptOf } from "../../safety/text.ts";
import { countTokens } from "../../tokens/count.ts";
import type { Prices } from "../rubric/schema.ts";
import type { Footprint, Measure } from "../schema.ts";
import { boundOf } from "./bound.ts";
import { isStructured } from "./classify.ts";
import { type CountedRun, largestOf, measuresOf, tokensShown } from "./measures.ts";
import { outputOf, type Run, runId } from "./runs.ts";

const ILLUSTRATED_CALLS = 100;
const MUCH_LAYOUT = 0.25;
const LONG_ERROR = 200;
/** Below this, trimming an output saves too little to be worth a step. */
const WORTH_TRIMMING = 100;

interface FootprintSetup {
  cli: Cli;
  prices: Prices;
  model: string | undefined;
  largeOutput: number;
}

/** What the program's output costs an agent to read. Nothing here feeds a rating. */
export function footprintOf(transcriptRuns: Run[], setup: FootprintSetup): Footprint {
  const runs = transcriptRuns.map((run) => ({ ...run, tokens: countTokens(outputOf(run)) }));
  const measures = measuresOf(runs, excerptOf(setup.cli.program.name));
  const boundedOutput = boundOf(runs, setup.cli, setup.largeOutput);
  return {
    encoding: "o200k_base",
    summary: summaryOf(runs, measures),
    runs: runs.map((run) => ({
      id: runId(run),
      command: run.command === undefined ? null : excerptOf(run.command),
      kind: run.kind,
      inferred: run.command === undefined && run.kind === "help",
      tokens: run.tokens,
      truncated: run.truncated,
    })),
    measures,
    boundedOutput,
    ...costOf(measures, setup),
    opportunities: opportunitiesOf(runs, measures, boundedOutput, setup.largeOutput),
  };
}

const measureOf = (measures: Measure[], id: Measure["id"]) => measures.find((measure) => measure.id === id);

function summaryOf(runs: CountedRun[], measures: Measure[]): string {
  const inTokens = measures.filter(({ id, value }) => value !== null && id !== "structured" && id !== "layout");
  const parts = [
    ...inTokens.map(({ name, shown }) => `${name.toLowerCase()} ${shown}`),
    ...runs
      .filter(({ kind }) => kind === "unclassified")
      .map(({ tokens, truncated }) => `unclassified text ${tokensShown(tokens, truncated)}`),
  ];
  return parts.join(", ") || "not measured: no run printed anything";
}

function costOf(measures: Measure[], setup: FootprintSetup): Pick<Footprint, "cost" | "noCostReason"> {
  const { date, source, models } = setup.prices;
  const listed = new Map(Object.entries(models));
  const model = setup.model ?? setup.prices.default ?? [...listed.keys()][0] ?? "";
  const price = listed.get(model);
  if (price === undefined) {
    const reason = `no price is listed for ${model}; choose from ${[...listed.keys()].join(", ")}, or give --prices`;
    return { cost: null, noCostReason: excerptOf(reason, 600) };
  }
  const call = measureOf(measures, "typical-call");
  const help = measureOf(measures, "help");
  if (typeof call?.value !== "number") return { cost: null, noCostReason: "no typical call was measured" };
  const dollars = (tokens: number) => Number(((tokens * price) / 1e6).toPrecision(6));
  return {
    cost: {
      model: excerptOf(model),
      usdPerMillionTokens: price,
      date,
      source: excerptOf(source),
      typicalCallUsd: dollars(call.value),
      hundredCallsUsd: dollars((help?.value ?? 0) + ILLUSTRATED_CALLS * call.value),
      atLeast: call.atLeast || help?.atLeast === true,
    },
  };
}

const BOUND_STEPS = new Map([
  ["no-limiter", "add an option such as --limit, with a default"],
  ["limiter-declared", "give the limiting option a default, and record a run that uses it"],
  ["limiter-seen", "give the limiting option a lower default"],
]);

function opportunitiesOf(
  runs: CountedRun[],
  measures: Measure[],
  bound: Footprint["boundedOutput"],
  largeOutput: number,
): Footprint["opportunities"] {
  const largestWith = (test: (run: CountedRun) => boolean) => largestOf(runs.filter(test));
  const layout = measureOf(measures, "layout");
  const laidOut = new Set((layout?.value ?? 0) >= MUCH_LAYOUT ? layout?.runs : []);
  const isIndentedJson = (run: Run) => isStructured(run) && run.lines.some((line) => line.startsWith("  "));
  const steps: [CountedRun | undefined, string | undefined][] = [
    [largestWith(({ kind }) => kind === "output"), BOUND_STEPS.get(bound ?? "")],
    [
      largestWith(({ kind, tokens }) => kind === "help" && tokens > largeOutput),
      "shorten the help, and move the rest to subcommands or topics",
    ],
    [
      largestWith(({ kind, tokens }) => kind === "error" && tokens > LONG_ERROR),
      "print the error and a pointer to the help, not the whole usage or a trace",
    ],
    [
      largestWith((run) => run.tokens > WORTH_TRIMMING && laidOut.has(runId(run))),
      "drop the padding and borders when stdout is not a terminal",
    ],
    [
      largestWith((run) => run.kind === "output" && run.tokens > WORTH_TRIMMING && isIndentedJson(run)),
      "print JSON without indentation when stdout is not a terminal, and let callers choose its fields",
    ],
  ];
  return steps.flatMap(([run, step]) => (run && step ? [{ run: runId(run), step }] : []));
}
