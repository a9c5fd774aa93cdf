import { hash } from "node:crypto";
import { hostname } from "node:os";
import { resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { Queue } from "bullmq";
import type { Job, Outcome, Runner } from "../batch/job.ts";
import { buildInfo } from "../build-info.ts";
import { connect, QUEUE_NAME, type QueuedJob, unpack } from "./redis.ts";

const JOBS_IN_FLIGHT = 200;
const POLL_MILLISECONDS = 250;
/** So that what a killed run left does not stay for good. */
const KEEP_RESULT = { age: 3_600 };

interface QueueOptions {
  store: string;
  width?: number;
  onProgress?: (line: string) => void;
}

/** Hands jobs to `scan worker` processes. BullMQ gives a dead worker's job to another. */
export async function queueRunner(
  url: string,
  { store, width = JOBS_IN_FLIGHT, onProgress }: QueueOptions,
): Promise<Runner> {
  const { redis, lost } = await connect(url);
  const queue = new Queue<QueuedJob, string>(QUEUE_NAME, { connection: redis, streams: { events: { maxLen: 100 } } });
  // `lost` reports what matters of these.
  queue.on("error", () => {});
  if ((await queue.getWorkersCount()) === 0) onProgress?.("waiting for a worker: start one with scan worker --queue");

  const run = async (id: string, job: Job): Promise<Outcome> => {
    const data = { ...job, scannerHash: buildInfo.scannerHash };
    // The same in a resumed run, so that a job still under way is awaited instead of doubled.
    const jobId = `${id}-${hash("sha256", JSON.stringify([hostname(), resolve(store), data])).slice(0, 16)}`;
    // A result that an earlier run left may be out of date.
    if ((await queue.getJob(jobId))?.finishedOn) await queue.remove(jobId);
    for (;;) {
      const queued = await queue.getJob(jobId);
      if (queued?.finishedOn) {
        await queue.remove(jobId);
        return queued.returnvalue ? unpack(queued.returnvalue) : { state: "failed", message: queued.failedReason };
      }
      // Also when Redis came back empty.
      if (!queued) await queue.add("scan", data, { jobId, removeOnComplete: KEEP_RESULT, removeOnFail: KEEP_RESULT });
      await pause(POLL_MILLISECONDS);
    }
  };
  return { width, run: (id, job) => Promise.race([run(id, job), lost]), close: async () => redis.disconnect() };
}
