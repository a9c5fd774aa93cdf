// In a first scan, a second thread compares releases. In a later one, it reads the files that were edited.
// It hands over only cache entries that the main thread would otherwise compute, so it can't change a report.
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { WalkPlan } from "../../detectors/contracts/contracts.ts";
import { buildInfo } from "../build-info.ts";
import { type Cache, type Caches, noCache } from "../cache/cache.ts";
import type { ScanOptions } from "../options.ts";
import { builtFile } from "../package-files.ts";
import type { ScriptName } from "../precompiled.ts";
import type { Repository } from "../repository/open.ts";
import { Channel, type Line, openLines } from "./channel.ts";
import type { EditAssignment } from "./edits.ts";

/** Below these a second thread costs more to start than it saves. */
const FEWEST_FILES = 40;
const FEWEST_TAGS = 3;
const FEWEST_EDITED_BYTES = 4_000;
/** To get one file, the main thread may have to wait for all. */
const MOST_EDITED_BYTES = 500_000;

export interface ReleaseAssignment {
  folder: string;
  options: Pick<ScanOptions, "ref" | "cache" | "settings">;
  line: Line;
}

export interface SideThread {
  caches: Partial<Caches>;
  /** Tells it which releases to compare, which only the scanned revision shows. */
  assign?(plan: WalkPlan | undefined): void;
  stop(): void;
}

export function startSideThread(
  folder: string,
  repository: Repository,
  cache: Cache,
  options: ScanOptions,
): SideThread | undefined {
  if (options.threads === false || availableParallelism() < 2) return undefined;
  const lastScan = JSON.stringify(["last scan", buildInfo.scannerHash, folder]);
  const since = cache.get<number>(lastScan);
  cache.set(lastScan, Date.now());
  return (
    startOnReleases(folder, repository, cache, options) ??
    (since === undefined ? undefined : startOnEdits(repository, cache, since))
  );
}

function startOnReleases(
  folder: string,
  { snapshot, history }: Repository,
  cache: Cache,
  { only, ref, settings }: ScanOptions,
): SideThread | undefined {
  if (only?.includes("stability") === false || snapshot.entries.size < FEWEST_FILES) return undefined;
  if (!history || history.tags().length < FEWEST_TAGS) return undefined;
  // After one scan with these tags its work is in the cache.
  const scanned = JSON.stringify(["scanned", buildInfo.scannerHash, folder, history.tags()]);
  if (cache.get(scanned)) return undefined;
  const options = { ref, settings, cache: cache.isKept };
  const { channel, worker, stop } = startThread<ReleaseAssignment>("engine", { folder, options });
  return {
    caches: {
      files: channel.receiving(cache),
      tokens: channel.receiving(noCache),
      releases: channel.receiving(channel.sending(cache)),
    },
    assign: (plan) => worker.postMessage(plan),
    stop() {
      cache.set(scanned, true);
      stop();
    },
  };
}

function startOnEdits({ snapshot }: Repository, cache: Cache, since: number): SideThread | undefined {
  const saved = snapshot.savedSince?.(since) ?? [];
  const size = saved.reduce((sum, entry) => sum + entry.size, 0);
  if (size < FEWEST_EDITED_BYTES || size > MOST_EDITED_BYTES) return undefined;
  const files = saved.flatMap(({ path }) => {
    const [id, bytes] = [snapshot.contentId(path), snapshot.read(path)];
    return id !== undefined && bytes ? { path, id, bytes } : [];
  });
  const { channel, stop } = startThread<EditAssignment>("edit-reader", { files });
  const mayCome = (key: string) => files.some(({ id }) => key.includes(id));
  return { caches: { files: channel.awaiting(cache, mayCome), tokens: channel.awaiting(noCache, mayCome) }, stop };
}

function startThread<Assignment extends { line: Line }>(script: ScriptName, task: Omit<Assignment, "line">) {
  const [own, line] = openLines();
  // The stack is that of the main thread, so that a file too deep for one is too deep for both.
  const worker = new Worker(builtFile("side-thread.cjs"), {
    workerData: { script, assignment: { ...task, line } },
    transferList: [line.port],
    execArgv: [],
    resourceLimits: { stackSizeMb: 1.2 },
  });
  // Whatever it fails to do, the main thread does.
  worker.on("error", () => {});
  const stop = () => {
    own.port.close();
    void worker.terminate();
  };
  return { channel: new Channel(own), worker, stop };
}
