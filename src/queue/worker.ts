import { once } from "node:events";
import { Worker } from "bullmq";
import type { Outcome } from "../batch/job.ts";
import { runJob } from "../batch/run-job.ts";
import { buildInfo } from "../build-info.ts";
import { excerptOf } from "../safety/text.ts";
import { connect, pack, QUEUE_NAME, type QueuedJob } from "./redis.ts";

/** Scans run in child processes, so a live worker always renews its hold in time, and it can be short. */
const HOLD_MILLISECONDS = 6_000;
const MOST_DEATHS_PER_JOB = 3;

interface WorkOptions {
  jobs: number;
  /** Finish the scans under way, then return. */
  signal: AbortSignal;
  onProgress?: (line: string) => void;
}

/** Takes scans from a queue until told to stop. It never touches a store. */
export async function work(url: string, { jobs, signal, onProgress }: WorkOptions): Promise<void> {
  const { redis, lost } = await connect(url);
  const take = async ({ data }: { data: QueuedJob }): Promise<string> => {
    onProgress?.(`${excerptOf(data.url)}: started`);
    const outcome = await outcomeOf(data);
    onProgress?.(`${excerptOf(data.url)}: ${outcome.state}`);
    return pack(outcome);
  };
  const worker = new Worker<QueuedJob, string>(QUEUE_NAME, take, {
    connection: redis,
    concurrency: jobs,
    lockDuration: HOLD_MILLISECONDS,
    stalledInterval: HOLD_MILLISECONDS / 2,
    maxStalledCount: MOST_DEATHS_PER_JOB,
  });
  // `lost` reports what matters of these.
  worker.on("error", () => {});
  onProgress?.("waiting for scans");
  try {
    await Promise.race([signal.aborted || once(signal, "abort"), lost]);
    await worker.close();
  } catch (error) {
    worker.close(true).catch(() => {});
    throw error;
  } finally {
    redis.disconnect();
  }
}

async function outcomeOf(job: QueuedJob): Promise<Outcome> {
  if (job.scannerHash === buildInfo.scannerHash) return runJob(job);
  return {
    state: "failed",
    message: `a worker runs another build of ladderscan (${buildInfo.version}); install the same one`,
  };
}
