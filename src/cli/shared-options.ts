import { type Command, InvalidArgumentError, Option } from "commander";
import type { ScanOptions } from "../options.ts";
import { tuneForShortRun } from "../v8-flags.ts";
import { startProgress } from "./output.ts";

export interface SharedFlags {
  cache: boolean;
  settings: boolean;
  threads: boolean;
  plugin?: string[];
  quiet?: boolean;
}

export function wholeNumberUpTo(largest: number): (text: string) => number {
  return (text) => {
    if (/^[1-9]\d*$/.test(text) && Number(text) <= largest) return Number(text);
    throw new InvalidArgumentError(`It takes a whole number from 1 to ${largest}.`);
  };
}

export function formatOptions(command: Command, formats: readonly string[]): Command {
  return command
    .addOption(new Option("-f, --format <format>", "How to print the result").choices(formats).default("text"))
    .addOption(new Option("--json", "Same as --format json").implies({ format: "json" }));
}

export function pluginOption(): Option {
  return new Option("--plugin <module>", "Load a plugin by its path or package name; repeatable").argParser(
    (module, earlier: string[] = []) => [...earlier, module],
  );
}

export function onlyOption(): Option {
  return new Option("--only <ladders>", "Judge only these ladders, comma-separated").argParser(
    (list, earlier: string[] = []) => [...earlier, ...list.split(",").map((id) => id.trim())],
  );
}

/** The options of every command that scans. */
export function addScanOptions(command: Command): Command {
  return command
    .addOption(pluginOption())
    .option("--no-settings", "Ignore the repository's .ladderscan.yaml")
    .option("--no-cache", "Read and write no cache")
    .option("--no-threads", "Keep the scan on one thread")
    .option("-q, --quiet", "Show no progress");
}

/** Does the work with the scan options that the flags stand for, and shows its progress. */
export function withProgress<Value>(
  flags: SharedFlags,
  work: (options: ScanOptions) => Promise<Value>,
): Promise<Value> {
  const { cache, settings, threads, plugin: plugins, quiet } = flags;
  const progress = startProgress();
  const onProgress = (step: string) => {
    // Not sooner: once a flag has changed, Node loads its own modules without their compiled form.
    tuneForShortRun();
    if (!quiet) progress.step(step);
  };
  return work({ cache, settings, threads, plugins, onProgress }).finally(progress.end);
}
