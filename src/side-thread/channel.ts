import { type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import type { Cache } from "../cache/cache.ts";

/** Values that cross a port as a cache's would, even while the thread at its other end is busy. */
export class Channel {
  readonly #received = new Map<string, string>();

  constructor(private readonly port: MessagePort) {}

  /** A cache that also holds what the other thread has sent. */
  receiving(own: Cache): Cache {
    return { ...own, get: (key) => this.#take(key) ?? own.get(key) };
  }

  /** A cache whose new values are sent to the other thread too. */
  sending(own: Cache): Cache {
    return {
      ...own,
      set: (key, value) => {
        own.set(key, value);
        this.port.postMessage([key, JSON.stringify(value)]);
      },
    };
  }

  #take<Value>(key: string): Value | undefined {
    for (let sent = receiveMessageOnPort(this.port); sent; sent = receiveMessageOnPort(this.port)) {
      const [sentKey, json]: [string, string] = sent.message;
      this.#received.set(sentKey, json);
    }
    const json = this.#received.get(key);
    return json === undefined ? undefined : JSON.parse(json);
  }
}
