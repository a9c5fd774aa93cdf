import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname } from "node:path";
import { messageOf, ScanError } from "../errors.ts";
import { parseReport } from "../report/stored.ts";
import { excerptOf } from "../safety/text.ts";
import { hasRubricChanged, type Movement, movements } from "../store/movement.ts";
import type { HistoryEntry, StoredProject } from "../store/schema.ts";
import { StoreWriter } from "../store/writer.ts";
import { defaultLimits, type Job, type Runner } from "./job.ts";
import { embeddedRunner } from "./run-job.ts";
import { parseTargets, type Target, type TargetList } from "./targets.ts";

const MESSAGE_LENGTH = 400;

export interface BatchOptions {
  store: string;
  /** A Redis URL. Without it the scans run on this machine. */
  queue?: string;
  jobs?: number;
  /** Seconds for one project. */
  timeout?: number;
  /** Megabytes for one project. */
  maxMemory?: number;
  /** Honour each project's own settings file. */
  settings?: boolean;
  onProgress?: (line: string) => void;
}

export type Change = Movement & { project: string; rubricChanged: boolean };

export interface BatchSummary {
  schemaVersion: 1;
  /** The names of the projects. */
  scanned: string[];
  unchanged: number;
  rose: Change[];
  fell: Change[];
  failed: { project: string; message: string }[];
}

type Result = { state: "unchanged" } | { state: "scanned"; changes: Change[] } | { state: "failed"; message: string };

/** Scans the repositories that a file lists, and adds what is new to a store. */
export async function batch(listFile: string, options: BatchOptions): Promise<BatchSummary> {
  const { targets, refused } = readTargets(listFile);
  const writer = new StoreWriter(options.store);
  let runner: Runner | undefined;
  try {
    runner = await runnerFor(options);
    return summaryOf(targets, await visitAll(targets, writer, runner, options), refused);
  } finally {
    await runner?.close();
    writer.close();
  }
}

function readTargets(file: string): TargetList {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file === "-" ? 0 : file);
  } catch (error) {
    throw new ScanError("unreadable", `can't read the list of targets: ${messageOf(error)}`);
  }
  const list = parseTargets(new TextDecoder().decode(bytes), dirname(file));
  if (list.targets.length + list.refused.length === 0) throw new ScanError("misuse", `${file} lists no targets`);
  return list;
}

async function runnerFor({ queue, jobs, store, onProgress }: BatchOptions): Promise<Runner> {
  if (queue === undefined) return embeddedRunner(jobs ?? availableParallelism());
  const { queueRunner } = await import("../queue/runner.ts");
  return queueRunner(queue, { store, width: jobs, onProgress });
}

async function visitAll(targets: Target[], writer: StoreWriter, runner: Runner, options: BatchOptions) {
  const results = new Map<Target, Result>();
  // The lanes share one iterator, so each takes the next target that is left.
  const waiting = targets.values();
  const lane = async () => {
    for (const target of waiting) {
      const result = await visit(target, writer, runner, options);
      results.set(target, result);
      options.onProgress?.(`[${results.size}/${targets.length}] ${excerptOf(target.name)}: ${result.state}`);
    }
  };
  await Promise.all(Array.from({ length: runner.width }, lane));
  return results;
}

/** Trouble with the store fails one project, while the runner's rejection ends the run. */
async function visit(target: Target, writer: StoreWriter, runner: Runner, options: BatchOptions): Promise<Result> {
  const failed = (error: unknown): Result => ({ state: "failed", message: messageOf(error) });
  let stored: StoredProject | undefined;
  try {
    stored = writer.store.project(target.id);
  } catch (error) {
    return failed(error);
  }
  const outcome = await runner.run(target.id, jobOf(target, stored, options));
  if (outcome.state !== "scanned") return outcome;
  try {
    const { id, name, address } = target;
    const report = parseReport(outcome.report, `of ${name}`);
    const { history } = writer.record(id, { name, url: address.shown, fingerprint: outcome.fingerprint }, report);
    return { state: "scanned", changes: changesOf(name, stored?.history.at(-1), history.at(-1)) };
  } catch (error) {
    return failed(error);
  }
}

function jobOf({ address }: Target, stored: StoredProject | undefined, options: BatchOptions): Job {
  return {
    // A queue keeps its jobs in Redis, where no password may go.
    url: options.queue === undefined ? address.full : address.shown,
    fingerprint: stored?.fingerprint,
    usesSettings: options.settings ?? false,
    seconds: options.timeout ?? defaultLimits.seconds,
    megabytes: options.maxMemory ?? defaultLimits.megabytes,
  };
}

function changesOf(project: string, previous?: HistoryEntry, latest?: HistoryEntry): Change[] {
  if (!latest) return [];
  const rubricChanged = hasRubricChanged(previous, latest);
  return movements(previous, latest).map((movement) => ({ project, ...movement, rubricChanged }));
}

/** In the order of the list, whatever order the scans ended in. */
function summaryOf(targets: Target[], results: Map<Target, Result>, refused: TargetList["refused"]): BatchSummary {
  const failed = refused.map(({ line, message }) => ({ project: `line ${line}`, message }));
  const summary: BatchSummary = { schemaVersion: 1, scanned: [], unchanged: 0, rose: [], fell: [], failed };
  for (const target of targets) {
    const result = results.get(target);
    if (result?.state === "unchanged") summary.unchanged++;
    if (result?.state === "failed")
      failed.push({ project: target.name, message: excerptOf(result.message, MESSAGE_LENGTH) });
    if (result?.state !== "scanned") continue;
    summary.scanned.push(target.name);
    for (const change of result.changes) summary[change.after > change.before ? "rose" : "fell"].push(change);
  }
  return summary;
}
