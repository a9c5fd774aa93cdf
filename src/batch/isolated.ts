// The process of one job. A scan blocks its thread, so it gets a second one while this one watches the limits.
import { pathToFileURL } from "node:url";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { messageOf } from "../errors.ts";
import { tuneForShortRun } from "../v8-flags.ts";
import type { Job, Outcome } from "./job.ts";

const WATCH_MILLISECONDS = 100;

function watch(job: Job): void {
  const fail = (message: string) => process.send?.({ state: "failed", message } satisfies Outcome);
  const overMemory = `the scan needed over ${job.megabytes} MB; raise --max-memory`;
  const resourceLimits = { maxOldGenerationSizeMb: job.megabytes };
  new Worker(new URL(import.meta.url), { workerData: job, resourceLimits })
    .once("message", (outcome: Outcome) => process.send?.(outcome))
    .once("error", (error: NodeJS.ErrnoException) =>
      fail(error.code === "ERR_WORKER_OUT_OF_MEMORY" ? overMemory : messageOf(error)),
    );
  setTimeout(() => fail(`the fetch and scan took over ${job.seconds} s; raise --timeout`), job.seconds * 1000);
  setInterval(() => process.memoryUsage.rss() > job.megabytes * 2 ** 20 && fail(overMemory), WATCH_MILLISECONDS);
}

async function fetchAndScan(job: Job): Promise<Outcome> {
  const [{ syncMirror }, { fingerprintOf, withRetries }, { scan }] = await Promise.all([
    import("../remote/mirror.ts"),
    import("./freshness.ts"),
    import("../scan.ts"),
  ]);
  const folder = await withRetries(() => syncMirror(job.url));
  // Of the copy, since the remote may have moved on while it was fetched.
  const fingerprint = await fingerprintOf(pathToFileURL(folder).href, job);
  const report = await scan(folder, { settings: job.usesSettings, threads: false, onProgress: tuneForShortRun });
  return { state: "scanned", fingerprint, report: JSON.stringify(report) };
}

if (isMainThread) {
  process.once("message", watch);
  // The parent has the outcome, or was killed. On SIGTERM git removes its lock files.
  process.once("disconnect", () => process.kill(process.platform === "win32" ? process.pid : -process.pid, "SIGTERM"));
} else {
  parentPort?.postMessage(await fetchAndScan(workerData));
}
