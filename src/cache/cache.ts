import { hash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { seal, unseal } from "./seal.ts";

/** Keeps JSON values between runs. It may forget, and never fails. */
export interface Cache {
  /** False when `set` stores nothing. */
  readonly isKept: boolean;
  get<Value>(key: string): Value | undefined;
  /** With `sweeps`, it also clears the old entries of one of the 256 folders. */
  set(key: string, value: unknown, options?: { sweeps: boolean }): void;
}

export const noCache: Cache = { isKept: false, get: () => undefined, set: () => {} };

/** One for each kind of value, so that a second thread can share some kinds and not others. */
export interface Caches {
  /** Shapes and parsed data. */
  files: Cache;
  /** Token counts. Between runs, the file answers keep those. */
  tokens: Cache;
  /** What is remembered of releases. */
  releases: Cache;
}

export function cacheFor(options: { cache?: boolean }): Cache {
  return options.cache === false ? noCache : diskCache();
}

export function cacheFolder(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "ladderscan");
}

const KEPT_MILLISECONDS = 30 * 24 * 3600 * 1000;

/** One sealed file per value, so that a damaged entry reads as a miss. */
function diskCache(folder = cacheFolder()): Cache {
  const values = join(folder, "values");
  const fileOf = (key: string) => `${values}/${hash("sha1", key).replace(/^../, "$&/")}`;
  return {
    isKept: true,
    get(key) {
      try {
        return JSON.parse(unseal(key, readFileSync(fileOf(key))));
      } catch {
        return undefined;
      }
    },
    set(key, value, options) {
      const file = fileOf(key);
      const json = JSON.stringify(value);
      try {
        mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
        // In place: half an entry doesn't unseal, while a draft would outlive an interrupted scan.
        writeFileSync(file, seal(key, json));
        if (options?.sweeps) sweep(dirname(file));
      } catch {
        // A full or read-only cache only costs time.
      }
    },
  };
}

function sweep(folder: string): void {
  for (const name of readdirSync(folder)) {
    if (Date.now() - statSync(join(folder, name)).mtimeMs > KEPT_MILLISECONDS) rmSync(join(folder, name));
  }
}
