// A second thread counts tokens, reads releases and parses files ahead of the scan. It hands over only
// cache entries that the main thread would otherwise compute, so it can change a scan's speed but not its report.
import { availableParallelism } from "node:os";
import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";
import { buildInfo } from "../build-info.ts";
import type { Cache } from "../cache/cache.ts";
import type { ScanOptions } from "../options.ts";
import { builtFile } from "../package-files.ts";
import type { Repository } from "../repository/open.ts";
import { sharedCache } from "./channel.ts";

/** Below this a second thread costs more to start than it saves. */
const FEWEST_FILES = 40;

export interface Assignment {
  folder: string;
  options: Pick<ScanOptions, "ref" | "only" | "cache" | "settings">;
  port: MessagePort;
}

interface SideThread {
  cache: Cache;
  stop(): void;
}

export function startSideThread(
  folder: string,
  { snapshot, history }: Repository,
  cache: Cache,
  options: ScanOptions,
): SideThread | undefined {
  const { ref, only, settings, threads = true, plugins = [] } = options;
  const hasWork = only?.some((id) => id === "stability" || id === "changeability") ?? true;
  if (!threads || !hasWork || plugins.length > 0 || availableParallelism() < 2 || snapshot.entries.size < FEWEST_FILES)
    return undefined;
  // After a scan with these tags nearly all of its work is in the cache, and it would only be in the way.
  const scanned = JSON.stringify(["scanned", buildInfo.scannerHash, folder, only, history?.tags()]);
  if (cache.get(scanned)) return undefined;
  cache.set(scanned, true);

  const { port1, port2 } = new MessageChannel();
  const workerData: Assignment = { folder, options: { ref, only, settings, cache: cache.isKept }, port: port2 };
  // The stack is that of the main thread, so that a file too deep for one is too deep for both.
  const worker = new Worker(builtFile("side-thread.js"), {
    workerData,
    transferList: [port2],
    execArgv: [],
    resourceLimits: { stackSizeMb: 1.2 },
  });
  // Whatever it fails to do, the main thread does.
  worker.on("error", () => {});
  return {
    cache: sharedCache(cache, port1),
    stop() {
      port1.close();
      void worker.terminate();
    },
  };
}
