import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { ScanError } from "../errors.ts";

const HEARTBEAT_MILLISECONDS = 5_000;
const STALE_MILLISECONDS = 60_000;

export interface Lock {
  /** This run's own folder, for drafts. */
  folder: string;
  release(): void;
}

/**
 * Each run first announces itself and then looks for others, so of two that start together at least one sees the
 * other. A killed run holds nothing: its process is gone or, on another machine, its heartbeat has stopped.
 */
export function lockStore(store: string): Lock {
  const runs = join(store, ".runs");
  const own = `${process.pid}_${randomUUID()}_${encodeURIComponent(hostname())}`;
  const folder = join(runs, own);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(runs, ".gitignore"), "*\n");
  const remove = (run: string) => rmSync(join(runs, run), { recursive: true, force: true });

  for (const other of readdirSync(runs).filter((name) => name !== own && /^\d+_/.test(name))) {
    const [pid, , ...host] = other.split("_");
    if (isRunning(join(runs, other), Number(pid), host.join("_"))) {
      remove(own);
      throw new ScanError(
        "misuse",
        `another run is using the store ${store} (process ${pid} on ${host.join("_")}); wait for it to end`,
      );
    }
    remove(other);
  }
  const heartbeat = setInterval(() => utimesSync(folder, new Date(), new Date()), HEARTBEAT_MILLISECONDS).unref();
  const release = () => {
    clearInterval(heartbeat);
    process.off("exit", release);
    remove(own);
  };
  process.once("exit", release);
  return { folder, release };
}

function isRunning(folder: string, pid: number, host: string): boolean {
  const lastBeat = statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (Date.now() - lastBeat > STALE_MILLISECONDS) return false;
  try {
    return host !== encodeURIComponent(hostname()) || process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
