import { createHash } from "node:crypto";
import { lstatSync, readFileSync, readlinkSync, type Stats } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { dirname } from "node:path/posix";
import { askGit } from "./git.ts";
import { byPath, type Entry, type Snapshot } from "./snapshot.ts";

const SUBMODULE_MODE = "160000";

/** A folder as it is on disk. Git only says which files belong to it: `git status` would run its filters. */
export class WorkTree implements Snapshot {
  readonly entries: ReadonlyMap<string, Entry>;
  hasChanged = false;
  readonly #root: string;
  readonly #realFolders = new Map([[".", true]]);
  readonly #contentIds = new Map<string, string | undefined>();
  #lastRead: { path: string; bytes: Uint8Array | undefined } | undefined;

  constructor(root: string, hasGit: boolean) {
    this.#root = root;
    const listed = hasGit ? listWithGit(root) : [];
    const paths = listed.length > 0 ? listed : listWithoutGit(root);
    this.entries = byPath(paths.flatMap((listing) => this.#describe(listing) ?? []));
  }

  read(path: string): Uint8Array | undefined {
    // Asking for an id and then for the bytes is the usual order, and needs one reading.
    if (this.#lastRead?.path === path) return this.#lastRead.bytes;
    const bytes = this.#readFromDisk(path);
    const id = bytes && createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
    this.hasChanged ||= this.#contentIds.has(path) && this.#contentIds.get(path) !== id;
    this.#contentIds.set(path, id);
    this.#lastRead = { path, bytes };
    return bytes;
  }

  contentId(path: string): string | undefined {
    if (!this.#contentIds.has(path)) this.read(path);
    return this.#contentIds.get(path);
  }

  #readFromDisk(path: string): Uint8Array | undefined {
    const kind = this.entries.get(path)?.kind;
    try {
      if (kind === "link") return readlinkSync(join(this.#root, path), "buffer");
      return kind === "file" ? readFileSync(join(this.#root, path)) : undefined;
    } catch {
      return undefined;
    }
  }

  #describe({ path, isSubmodule, isSparse }: Listing): Entry | undefined {
    if (isSubmodule) return { path, size: 0, kind: "submodule" };
    const stats = this.#isRealFolder(dirname(path)) ? this.#stat(path) : undefined;
    if (!stats) return isSparse ? { path, size: 0, kind: "missing" } : undefined;
    if (stats.isDirectory()) return undefined;
    if (stats.isSymbolicLink()) return { path, size: stats.size, kind: "link" };
    return { path, size: stats.size, kind: stats.isFile() ? "file" : "missing" };
  }

  /** The index can list `a/b` after `a` has become a link to somewhere else. */
  #isRealFolder(folder: string): boolean {
    let isReal = this.#realFolders.get(folder);
    if (isReal === undefined) {
      const climbs = folder === "/" || folder.split("/").includes("..");
      isReal = !climbs && this.#isRealFolder(dirname(folder)) && this.#stat(folder)?.isDirectory() === true;
      this.#realFolders.set(folder, isReal);
    }
    return isReal;
  }

  #stat(path: string): Stats | undefined {
    try {
      return lstatSync(join(this.#root, path));
    } catch {
      return undefined;
    }
  }
}

interface Listing {
  path: string;
  isSubmodule?: boolean;
  isSparse?: boolean;
}

function listWithGit(root: string): Listing[] {
  const output = askGit(root, ["ls-files", "-z", "-t", "--stage", "--cached", "--others", "--exclude-standard"]) ?? "";
  return output
    .split("\0")
    .filter(Boolean)
    .map((row) => {
      if (row.startsWith("? ")) return { path: row.slice(2) };
      const path = row.slice(row.indexOf("\t") + 1);
      return { path, isSubmodule: row.startsWith(SUBMODULE_MODE, 2), isSparse: row.startsWith("S") };
    });
}

function listWithoutGit(root: string): Listing[] {
  const glob: typeof import("fast-glob") = createRequire(import.meta.url)("fast-glob");
  const options = { cwd: root, dot: true, onlyFiles: false, followSymbolicLinks: false, suppressErrors: true };
  return glob.sync("**", { ...options, ignore: ["**/.git/**", "**/node_modules/**"] }).map((path) => ({ path }));
}
