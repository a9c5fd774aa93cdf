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
  readonly #root: string;
  readonly #realFolders = new Map([[".", true]]);
  readonly #contentIds = new Map<string, string>();

  constructor(root: string, hasGit: boolean) {
    this.#root = root;
    const listed = hasGit ? listWithGit(root) : [];
    const paths = listed.length > 0 ? listed : listWithoutGit(root);
    this.entries = byPath(paths.flatMap((listing) => this.#describe(listing) ?? []));
  }

  read(path: string): Uint8Array | undefined {
    const kind = this.entries.get(path)?.kind;
    try {
      if (kind === "link") return readlinkSync(join(this.#root, path), "buffer");
      return kind === "file" ? readFileSync(join(this.#root, path)) : undefined;
    } catch {
      return undefined;
    }
  }

  contentId(path: string): string | undefined {
    let id = this.#contentIds.get(path);
    if (id) return id;
    const bytes = this.read(path);
    if (!bytes) return undefined;
    id = createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
    this.#contentIds.set(path, id);
    return id;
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
