import { type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import type { Cache } from "../cache/cache.ts";

/** A cache whose values also reach the thread at the other end of a port, even while that thread is busy. */
export function sharedCache(own: Cache, port: MessagePort): Cache {
  const received = new Map<string, string>();
  return {
    isKept: own.isKept,
    get(key) {
      for (let sent = receiveMessageOnPort(port); sent; sent = receiveMessageOnPort(port)) {
        const [sentKey, json]: [string, string] = sent.message;
        received.set(sentKey, json);
      }
      const json = received.get(key);
      return json === undefined ? own.get(key) : JSON.parse(json);
    },
    set(key, value) {
      own.set(key, value);
      port.postMessage([key, JSON.stringify(value)]);
    },
  };
}
