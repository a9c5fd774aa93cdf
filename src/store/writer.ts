import { hash } from "node:crypto";
import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { areComparable, diffReports } from "../diff/diff.ts";
import { messageOf, ScanError } from "../errors.ts";
import { jsonText } from "../json.ts";
import type { Report } from "../report/schema.ts";
import { type Lock, lockStore } from "./lock.ts";
import { type HistoryEntry, STORE_VERSION, type StoredProject } from "./schema.ts";
import { MARKER_FILE, Store } from "./store.ts";

/** The one process that may change a store. */
export class StoreWriter {
  readonly store: Store;
  readonly #lock: Lock;

  constructor(folder: string) {
    try {
      this.#lock = lockStore(folder);
    } catch (error) {
      throw error instanceof ScanError
        ? error
        : new ScanError("unreadable", `can't write the store ${folder}: ${messageOf(error)}`);
    }
    const marker = join(folder, MARKER_FILE);
    if (!existsSync(marker)) this.#write(marker, jsonText({ storeVersion: STORE_VERSION }));
    this.store = new Store(folder);
  }

  /** Adds a report to a project's history unless it is the same as the latest, and gives the project as stored. */
  record(id: string, scanned: Pick<StoredProject, "name" | "url" | "fingerprint">, report: Report): StoredProject {
    const known = this.store.project(id);
    const history = [...(known?.history ?? [])];
    const text = jsonText(report);
    const name = `${hash("sha256", text).slice(0, 16)}.json`;
    // The report goes first: a run killed between the two writes leaves a file that the next run writes again.
    this.#write(this.store.reportFile(id, name), text);
    const latest = history.at(-1);
    if (latest?.report !== name) history.push(entryOf(report, name, latest && this.store.report(id, latest)));
    const project = { storeVersion: STORE_VERSION, ...known, ...scanned, history } as const;
    this.#write(this.store.projectFile(id), jsonText(project));
    return project;
  }

  close(): void {
    this.#lock.release();
  }

  #write(file: string, text: string): void {
    const draft = join(this.#lock.folder, "draft");
    writeFileSync(draft, text, { flush: true });
    mkdirSync(dirname(file), { recursive: true });
    renameSync(draft, file);
  }
}

function entryOf(report: Report, file: string, previous: Report | undefined): HistoryEntry {
  const changed = previous && areComparable(previous, report) ? diffReports(previous, report).rungs : [];
  return {
    takenAt: new Date().toISOString(),
    report: file,
    commit: report.repository.commit,
    rubric: report.rubric,
    levels: Object.fromEntries(report.ladders.map(({ id, level }) => [id, level])),
    changes: changed.map(({ id, before, after, reason }) => ({ id, before, after, reason })),
  };
}
