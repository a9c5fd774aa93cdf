import { type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import type { Cache } from "../cache/cache.ts";

/** Shapes are not shared: sending one costs a good part of making it, and the other thread rarely needs it. */
const isShared = (key: string) => !key.startsWith("shape ");

/** A cache whose values also reach the thread at the other end of a port, even while that thread is busy. */
export function sharedCache(own: Cache, port: MessagePort): Cache {
  const known = new Map<string, unknown>();
  return {
    isKept: own.isKept,
    get<Value>(key: string) {
      if (!isShared(key)) return own.get<Value>(key);
      for (let sent = receiveMessageOnPort(port); sent; sent = receiveMessageOnPort(port))
        known.set(sent.message[0], JSON.parse(sent.message[1]));
      return (known.get(key) as Value | undefined) ?? own.get<Value>(key);
    },
    set(key, value) {
      own.set(key, value);
      if (!isShared(key)) return;
      known.set(key, value);
      port.postMessage([key, JSON.stringify(value)]);
    },
  };
}
