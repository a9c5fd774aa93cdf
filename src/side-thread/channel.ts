import { MessageChannel, type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import type { Cache } from "../cache/cache.ts";

/** What a thread needs to open its end of a channel. */
export interface Line {
  port: MessagePort;
  /** Shared by both ends: the number of values sent, or `FINISHED`. */
  progress: Int32Array;
}

const FINISHED = -1;
/** A thread that dies can't say so. */
const LONGEST_WAIT_MILLISECONDS = 2_000;

export function openLines(): [Line, Line] {
  const { port1, port2 } = new MessageChannel();
  const progress = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  return [
    { port: port1, progress },
    { port: port2, progress },
  ];
}

/** Values that cross a port as a cache's would, even while the thread at its other end is busy. */
export class Channel {
  readonly #received = new Map<string, string>();
  #hasGivenUp = false;

  constructor(private readonly line: Line) {}

  /** A cache that also holds what the other thread has sent. */
  receiving(own: Cache): Cache {
    return { ...own, get: (key) => this.#take(key) ?? own.get(key) };
  }

  /** The same, but it waits for a value that may be coming, until the other thread has finished. */
  awaiting(own: Cache, mayCome: (key: string) => boolean): Cache {
    return { ...own, get: (key) => own.get(key) ?? (mayCome(key) ? this.#await(key) : undefined) };
  }

  /** A cache whose new values are sent to the other thread too. */
  sending(own: Cache): Cache {
    const { port, progress } = this.line;
    return {
      ...own,
      set: (key, value) => {
        port.postMessage([key, JSON.stringify(value)]);
        Atomics.add(progress, 0, 1);
        Atomics.notify(progress, 0);
        own.set(key, value);
      },
    };
  }

  /** Ends all waiting. */
  finish(): void {
    Atomics.store(this.line.progress, 0, FINISHED);
    Atomics.notify(this.line.progress, 0);
  }

  #take<Value>(key: string): Value | undefined {
    const { port } = this.line;
    for (let sent = receiveMessageOnPort(port); sent; sent = receiveMessageOnPort(port)) {
      const [sentKey, json]: [string, string] = sent.message;
      this.#received.set(sentKey, json);
    }
    const json = this.#received.get(key);
    return json === undefined ? undefined : JSON.parse(json);
  }

  #await<Value>(key: string): Value | undefined {
    for (;;) {
      const sent = Atomics.load(this.line.progress, 0);
      const value = this.#take<Value>(key);
      if (value !== undefined || sent === FINISHED || this.#hasGivenUp) return value;
      this.#hasGivenUp = Atomics.wait(this.line.progress, 0, sent, LONGEST_WAIT_MILLISECONDS) === "timed-out";
    }
  }
}
