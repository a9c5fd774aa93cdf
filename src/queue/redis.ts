import { gunzipSync, gzipSync } from "node:zlib";
import { Redis } from "ioredis";
import type { Job, Outcome } from "../batch/job.ts";
import { messageOf, ScanError } from "../errors.ts";

export const QUEUE_NAME = "ladderscan";

export interface QueuedJob extends Job {
  /** A worker of another build would store other reports. */
  scannerHash: string;
}

const CONNECT_MILLISECONDS = 4_000;
const RECONNECTS = 10;
const RECONNECT_MILLISECONDS = 1_000;

interface Connection {
  redis: Redis;
  /** Rejects when Redis has gone and not come back. */
  lost: Promise<never>;
}

/** Fails at once when Redis can't be reached; later it reconnects for a while. */
export async function connect(url: string): Promise<Connection> {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed || !/^rediss?:$/.test(parsed.protocol) || !parsed.host) {
    throw new ScanError("misuse", "--queue takes a URL such as redis://localhost:6379");
  }
  let wasReady = false;
  let cause = "no answer";
  const redis = new Redis(url, {
    lazyConnect: true,
    connectTimeout: CONNECT_MILLISECONDS,
    maxRetriesPerRequest: null,
    retryStrategy: (attempt) => (wasReady && attempt <= RECONNECTS ? RECONNECT_MILLISECONDS : null),
  });
  redis.on("error", (error: NodeJS.ErrnoException) => {
    cause = error.code ?? messageOf(error);
  });
  const failure = (verb: string) => new ScanError("unreadable", `${verb} Redis at ${parsed.host}: ${cause}`);
  // Something other than Redis may accept the connection and stay silent.
  const deadline = setTimeout(() => redis.disconnect(), CONNECT_MILLISECONDS);
  try {
    await redis.connect();
    await redis.ping();
  } catch {
    redis.disconnect();
    throw failure("can't reach");
  } finally {
    clearTimeout(deadline);
  }
  wasReady = true;
  const lost = new Promise<never>((_, reject) => redis.once("end", () => reject(failure("lost"))));
  // Closing it ourselves ends it too.
  lost.catch(() => {});
  return { redis, lost };
}

/** Results stay in Redis until they are stored, and a report shrinks to a tenth. */
export const pack = (outcome: Outcome): string => gzipSync(JSON.stringify(outcome)).toString("base64");
export const unpack = (packed: string): Outcome => JSON.parse(gunzipSync(Buffer.from(packed, "base64")).toString());
