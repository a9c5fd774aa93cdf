import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pick } from "../../detectors/kit/data.ts";
import { messageOf, ScanError } from "../errors.ts";
import type { Report } from "../report/schema.ts";
import { parseReport } from "../report/stored.ts";
import { type HistoryEntry, projectSchema, STORE_VERSION, type StoredProject } from "./schema.ts";

export const MARKER_FILE = "store.json";

/** Reads a folder of batch results. A project's id is the name of its folder. */
export class Store {
  readonly folder: string;

  constructor(folder: string) {
    const marker = join(folder, MARKER_FILE);
    if (!existsSync(marker)) throw new ScanError("unreadable", `${folder} is not a store; fill one with scan batch`);
    const version = pick(readJson(marker), "storeVersion");
    if (version !== STORE_VERSION) {
      throw new ScanError("unreadable", `${marker} has store version ${version}; use the ladderscan that wrote it`);
    }
    this.folder = folder;
  }

  ids(): string[] {
    const projects = join(this.folder, "projects");
    return (existsSync(projects) ? readdirSync(projects) : []).filter((id) => existsSync(this.projectFile(id))).sort();
  }

  projectFile(id: string): string {
    return join(this.folder, "projects", id, "project.json");
  }

  reportFile(id: string, name: string): string {
    return join(this.folder, "projects", id, "reports", name);
  }

  /** Nothing for a project that was never scanned. A damaged file is an error, so that it is never overwritten. */
  project(id: string): StoredProject | undefined {
    const file = this.projectFile(id);
    if (!existsSync(file)) return undefined;
    const result = projectSchema.safeParse(readJson(file));
    if (result.success) return result.data;
    const [issue] = result.error.issues;
    throw new ScanError("unreadable", `${file} is damaged at ${issue?.path.join(".")}: ${issue?.message}`);
  }

  report(id: string, entry: HistoryEntry): Report {
    const file = this.reportFile(id, entry.report);
    return parseReport(readText(file), file);
  }
}

function readText(file: string): string {
  try {
    return new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    throw new ScanError("unreadable", `can't read ${file}: ${(error as NodeJS.ErrnoException).code}`);
  }
}

function readJson(file: string): unknown {
  const text = readText(file);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new ScanError("unreadable", `${file} is damaged: ${messageOf(error)}`);
  }
}
