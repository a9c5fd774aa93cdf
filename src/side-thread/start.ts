// A second thread compares releases from the oldest, while the main thread judges and then compares them from the
// newest. With time left, it reads ahead for the ladders that are judged last.
// It hands over only cache entries that the main thread would otherwise compute, so it can't change a report.
import { availableParallelism } from "node:os";
import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";
import type { WalkPlan } from "../../detectors/contracts/contracts.ts";
import { buildInfo } from "../build-info.ts";
import { type Cache, type Caches, noCache } from "../cache/cache.ts";
import type { ScanOptions } from "../options.ts";
import { builtFile } from "../package-files.ts";
import type { Repository } from "../repository/open.ts";
import { Channel } from "./channel.ts";

/** Below these a second thread costs more to start than it saves. */
const FEWEST_FILES = 40;
const FEWEST_TAGS = 3;

export interface Assignment {
  folder: string;
  options: Pick<ScanOptions, "ref" | "cache" | "settings">;
  port: MessagePort;
}

export interface SideThread {
  caches: Caches;
  /** Tells it what to compare, which only the scanned revision shows. */
  assign(plan: WalkPlan | undefined): void;
  stop(): void;
}

function canHelp({ snapshot, history }: Repository, { only, threads = true }: ScanOptions): boolean {
  if (!threads || only?.includes("stability") === false || availableParallelism() < 2) return false;
  return snapshot.entries.size >= FEWEST_FILES && (history?.tags().length ?? 0) >= FEWEST_TAGS;
}

export function startSideThread(
  folder: string,
  repository: Repository,
  cache: Cache,
  options: ScanOptions,
): SideThread | undefined {
  if (!canHelp(repository, options)) return undefined;
  // After one scan with these tags its work is in the cache.
  const scanned = JSON.stringify(["scanned", buildInfo.scannerHash, folder, repository.history?.tags()]);
  if (cache.get(scanned)) return undefined;
  const { ref, settings } = options;
  const { port1, port2 } = new MessageChannel();
  const workerData: Assignment = { folder, options: { ref, settings, cache: cache.isKept }, port: port2 };
  // The stack is that of the main thread, so that a file too deep for one is too deep for both.
  const worker = new Worker(builtFile("side-thread.js"), {
    workerData,
    transferList: [port2],
    execArgv: [],
    resourceLimits: { stackSizeMb: 1.2 },
  });
  // Whatever it fails to do, the main thread does.
  worker.on("error", () => {});
  const channel = new Channel(port1);
  return {
    caches: {
      files: channel.receiving(cache),
      tokens: channel.receiving(noCache),
      releases: channel.receiving(channel.sending(cache)),
    },
    assign: (plan) => worker.postMessage(plan),
    stop() {
      cache.set(scanned, true);
      port1.close();
      void worker.terminate();
    },
  };
}
