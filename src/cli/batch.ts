import { availableParallelism } from "node:os";
import type { Command } from "commander";
import type { BatchOptions } from "../batch/batch.ts";
import { defaultLimits } from "../batch/job.ts";
import { exitStatus } from "../errors.ts";
import { counted } from "../report/reading.ts";
import { printable } from "../safety/text.ts";
import { print, printJson } from "./output.ts";
import { formatOptions, wholeNumberUpTo } from "./shared-options.ts";

interface Flags {
  format: "text" | "json";
  quiet?: boolean;
}

const wholeNumber = wholeNumberUpTo(1_000_000);

const note = (line: string) => void process.stderr.write(`${printable(line)}\n`);

export function addBatchCommands(program: Command): void {
  const batch = program
    .command("batch")
    .description("Scan a list of repositories, and keep their history in a store")
    .argument("<targets>", "A file with one URL, path or owner/name a line, or - for standard input")
    .requiredOption("--store <folder>", "Where the reports are kept")
    .option("--queue <redis-url>", "Hand the scans to workers through this Redis")
    .option("-j, --jobs <count>", "Scans at once; by default one a core, or 200 with --queue", wholeNumber)
    .option("--timeout <seconds>", "The limit on one project's fetch and scan", wholeNumber, defaultLimits.seconds)
    .option("--max-memory <megabytes>", "The limit on one project's memory", wholeNumber, defaultLimits.megabytes)
    .option("--settings", "Honour each project's own .ladderscan.yaml")
    .option("-q, --quiet", "Show no progress")
    .addHelpText("after", "\nExamples:\n  $ scan batch targets.txt --store store");
  formatOptions(batch, ["text", "json"]).action(runBatch);

  program
    .command("worker")
    .description("Take scans from a queue until stopped")
    .requiredOption("--queue <redis-url>", "The Redis that scan batch was given")
    .option("-j, --jobs <count>", "Scans at once; by default one a core", wholeNumber)
    .option("-q, --quiet", "Show no progress")
    .addHelpText("after", "\nExamples:\n  $ scan worker --queue redis://localhost:6379")
    .action(runWorker);

  const site = program
    .command("site")
    .description("Build a static site from a store")
    .requiredOption("--store <folder>", "The store that scan batch filled")
    .requiredOption("--out <folder>", "Where to write the site; its files are overwritten")
    .addHelpText("after", "\nExamples:\n  $ scan site --store store --out site");
  formatOptions(site, ["text", "json"]).action(runSite);
}

async function runBatch(targets: string, { format, quiet, ...options }: Flags & BatchOptions): Promise<void> {
  const [{ batch }, { renderSummary }] = await Promise.all([
    import("../batch/batch.ts"),
    import("../batch/summary.ts"),
  ]);
  const summary = await batch(targets, { ...options, onProgress: quiet ? undefined : note });
  if (format === "json") printJson(summary);
  else print(renderSummary(summary));
  if (summary.failed.length > 0) process.exitCode = exitStatus.unreadable;
}

async function runWorker({
  queue,
  jobs = availableParallelism(),
  quiet,
}: Flags & { queue: string; jobs?: number }): Promise<void> {
  const { work } = await import("../queue/worker.ts");
  const stopping = new AbortController();
  // Only once: a second signal ends it at once, and its scans go to another worker.
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stopping.abort());
  await work(queue, { jobs, signal: stopping.signal, onProgress: quiet ? undefined : note });
}

async function runSite({ store, out, format }: Flags & { store: string; out: string }): Promise<void> {
  const { buildSite } = await import("../site/site.ts");
  const summary = buildSite(store, out);
  for (const { message } of summary.skipped) note(`warning: ${message}`);
  if (format === "json") printJson(summary);
  else print(`${counted(summary.projects, "project")} written to ${printable(out)}`);
  if (summary.skipped.length > 0) process.exitCode = exitStatus.unreadable;
}
