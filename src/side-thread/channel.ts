import { type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import type { Cache } from "../cache/cache.ts";

/** What the other thread sent and this one never asks for must not pile up. */
const MOST_WAITING_CHARACTERS = 32 * 2 ** 20;

/** A cache whose values also reach the thread at the other end of a port, even while that thread is busy. */
export function sharedCache(own: Cache, port: MessagePort): Cache {
  const received = new Map<string, string>();
  let waiting = 0;
  const take = (key: string) => {
    const json = received.get(key);
    waiting -= json?.length ?? 0;
    received.delete(key);
    return json;
  };
  const receive = () => {
    for (let sent = receiveMessageOnPort(port); sent; sent = receiveMessageOnPort(port)) {
      const [key, json]: [string, string] = sent.message;
      take(key);
      received.set(key, json);
      waiting += json.length;
    }
    // The oldest shapes go first. They are most of it, and the cheapest to make again.
    for (const key of waiting > MOST_WAITING_CHARACTERS ? received.keys() : []) {
      if (waiting > MOST_WAITING_CHARACTERS / 2 && key.startsWith("shape ")) take(key);
    }
  };
  return {
    isKept: own.isKept,
    get(key) {
      receive();
      const json = take(key);
      return json === undefined ? own.get(key) : JSON.parse(json);
    },
    set(key, value) {
      own.set(key, value);
      port.postMessage([key, JSON.stringify(value)]);
    },
  };
}
