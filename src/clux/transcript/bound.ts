import { optionsOf } from "../../../detectors/cli/options.ts";
import { isLimiterName } from "../../../detectors/clux/efficiency/listing.ts";
import type { Cli, Option } from "../../../detectors/commands/inventory.ts";
import type { Footprint } from "../schema.ts";
import { wordsOfCommand } from "./classify.ts";
import { type CountedRun, largestOf } from "./measures.ts";
import { outputOf, type Run } from "./runs.ts";

const BETWEEN_HELP_WORDS = /[\s,=[\]]/;

/** Whether the largest output is small, and if not, what is known of an option that limits it. */
export function boundOf(runs: CountedRun[], cli: Cli, largeOutput: number): Footprint["boundedOutput"] {
  const calls = runs.filter(({ kind }) => kind === "output");
  const largest = largestOf(calls);
  if (!largest) return null;
  if (largest.tokens <= largeOutput) return calls.some(({ truncated }) => truncated) ? null : "small";

  const call = beforeOptions(largest);
  const declared = declaredLimiters(cli, call);
  const ofSameCall = runs.filter((run) => beforeOptions(run) === call);
  const isSmaller = ({ kind, truncated, tokens }: CountedRun) =>
    kind === "output" && !truncated && tokens < largest.tokens;
  if (ofSameCall.some((run) => isSmaller(run) && usesLimiter(run, declared))) return "limiter-seen";
  return declared.length > 0 || ofSameCall.some(offersLimiter) ? "limiter-declared" : "no-limiter";
}

function beforeOptions({ command }: Run): string {
  return wordsOfCommand(command).join(" ").split(" -", 1)[0] ?? "";
}

function declaredLimiters(cli: Cli, call: string): Option[] {
  const command = cli.commands.findLast(({ path }) => ` ${call} `.includes(` ${[...path, ""].join(" ")}`));
  return command ? optionsOf(cli, command).filter(({ long = "" }) => isLimiterName(long)) : [];
}

function usesLimiter({ command }: Run, declared: Option[]): boolean {
  return wordsOfCommand(command).some(
    (word) => isLimiterName(word.split("=")[0] ?? "") || declared.some(({ short }) => short === word),
  );
}

function offersLimiter(run: Run): boolean {
  return run.kind === "help" && outputOf(run).split(BETWEEN_HELP_WORDS).some(isLimiterName);
}
