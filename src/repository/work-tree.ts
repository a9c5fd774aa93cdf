import { createHash } from "node:crypto";
import { lstatSync, readFileSync, readlinkSync, type Stats } from "node:fs";
import { dirname } from "node:path/posix";
import type { Notice } from "../report/schema.ts";
import type { GitPlace } from "./git.ts";
import { type Listed, listFiles } from "./listing.ts";
import { byPath, type Entry, refuseTooMany, type Snapshot } from "./snapshot.ts";

/** A folder as it is on disk. Git only says which files belong to it: `git status` would run its filters. */
export class WorkTree implements Snapshot {
  readonly entries: ReadonlyMap<string, Entry>;
  hasChanged = false;
  readonly #root: string;
  readonly #realFolders = new Map([[".", true]]);
  readonly #savedAt = new Map<string, number>();
  readonly contentIds = new Map<string, string | undefined>();
  #lastRead: { path: string; bytes: Uint8Array | undefined } | undefined;

  constructor(root: string, git: GitPlace | undefined, notices: Notice[]) {
    this.#root = root;
    const listed = listFiles(root, git, notices);
    refuseTooMany(listed.length);
    this.entries = byPath(listed.flatMap((one) => this.#describe(one) ?? []));
  }

  read(path: string): Uint8Array | undefined {
    // Asking for an id and then for the bytes is the usual order, and needs one reading.
    if (this.#lastRead?.path === path) return this.#lastRead.bytes;
    const bytes = this.#readFromDisk(path);
    const id = bytes && createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
    this.hasChanged ||= this.contentIds.has(path) && this.contentIds.get(path) !== id;
    this.contentIds.set(path, id);
    this.#lastRead = { path, bytes };
    return bytes;
  }

  contentId(path: string): string | undefined {
    if (!this.contentIds.has(path)) this.read(path);
    return this.contentIds.get(path);
  }

  savedSince(milliseconds: number): Entry[] {
    return [...this.entries.values()].filter(({ path }) => (this.#savedAt.get(path) ?? 0) > milliseconds);
  }

  #readFromDisk(path: string): Uint8Array | undefined {
    const kind = this.entries.get(path)?.kind;
    try {
      if (kind === "link") return readlinkSync(`${this.#root}/${path}`, "buffer");
      return kind === "file" ? readFileSync(`${this.#root}/${path}`) : undefined;
    } catch {
      return undefined;
    }
  }

  #describe({ path, isSubmodule, isExpected }: Listed): Entry | undefined {
    if (isSubmodule) return { path, size: 0, kind: "submodule" };
    const stats = this.#isRealFolder(dirname(path)) ? this.#stat(path) : "absent";
    if (stats === "absent" || stats === "hidden" || stats.isDirectory()) {
      return isExpected || stats === "hidden" ? { path, size: 0, kind: "missing" } : undefined;
    }
    if (stats.isSymbolicLink()) return { path, size: stats.size, kind: "link" };
    this.#savedAt.set(path, stats.mtimeMs);
    return { path, size: stats.size, kind: stats.isFile() ? "file" : "missing" };
  }

  /** The index can list `a/b` after `a` has become a link to somewhere else. */
  #isRealFolder(folder: string): boolean {
    let isReal = this.#realFolders.get(folder);
    if (isReal === undefined) {
      const climbs = folder === "/" || folder.split("/").includes("..");
      const stats = !climbs && this.#isRealFolder(dirname(folder)) ? this.#stat(folder) : "absent";
      isReal = stats === "hidden" || (stats !== "absent" && stats.isDirectory());
      this.#realFolders.set(folder, isReal);
    }
    return isReal;
  }

  /** `hidden` is there, but out of reach: in a closed folder, or under a name that is not UTF-8. */
  #stat(path: string): Stats | "absent" | "hidden" {
    try {
      return lstatSync(`${this.#root}/${path}`);
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === "ENOENT" && !path.includes("\ufffd") ? "absent" : "hidden";
    }
  }
}
