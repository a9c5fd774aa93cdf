import { extname } from "node:path/posix";
import { ScanError } from "../errors.ts";
import { limits } from "../safety/limits.ts";
import { type GitPlace, runGit } from "./git.ts";
import { byPath, type Entry, refuseTooMany, type Snapshot } from "./snapshot.ts";

const BATCH_BYTES = 32 * 1024 * 1024;
const KEPT_BYTES = 96 * 1024 * 1024;

interface Blob extends Entry {
  id: string;
}

/** Blob contents by id, shared by the revisions of one repository: most files don't change between releases. */
export class BlobStore {
  readonly place: GitPlace;
  readonly #contents = new Map<string, Uint8Array | undefined>();
  #keptBytes = 0;

  constructor(place: GitPlace) {
    this.place = place;
  }

  /** Starting git costs more than reading, so one miss also reads the `likely` blobs that are not yet here. */
  read(blob: Blob, likely: () => Blob[]): Uint8Array | undefined {
    if (!this.#contents.has(blob.id)) {
      if (this.#keptBytes > KEPT_BYTES) {
        this.#contents.clear();
        this.#keptBytes = 0;
      }
      const ids = new Set([blob.id]);
      let bytes = blob.size;
      for (const { id, size } of likely()) {
        if (this.#contents.has(id) || size > limits.fileBytes || bytes + size > BATCH_BYTES) continue;
        ids.add(id);
        bytes += size;
      }
      this.#load([...ids]);
    }
    return this.#contents.get(blob.id);
  }

  #load(ids: string[]): void {
    const { output } = runGit(this.place, ["cat-file", "--batch", "--buffer"], { input: `${ids.join("\n")}\n` });
    this.#keptBytes += output.length;
    let at = 0;
    for (const id of ids) {
      const end = output.indexOf("\n", at);
      const [, type, size] = end === -1 ? [] : output.toString("latin1", at, end).split(" ");
      const isWhole = type === "blob" && end + Number(size) < output.length;
      this.#contents.set(id, isWhole ? output.subarray(end + 1, end + 1 + Number(size)) : undefined);
      at = end === -1 ? output.length : end + 1 + (size ? Number(size) + 1 : 0);
    }
  }
}

/** A commit's files, read from git objects without a checkout. */
export class Revision implements Snapshot {
  readonly entries: ReadonlyMap<string, Blob>;
  readonly #store: BlobStore;

  constructor(store: BlobStore, commit: string) {
    this.#store = store;
    const { ok, output, complaint } = runGit(store.place, ["ls-tree", "-r", "-l", "-z", commit]);
    if (!ok) throw new ScanError("unreadable", `can't list the files of ${commit.slice(0, 7)}: ${complaint}`);
    const rows = output
      .toString()
      .split("\0", limits.files + 1)
      .filter(Boolean);
    refuseTooMany(rows.length);
    this.entries = byPath(rows.map(describe));
  }

  read(path: string): Uint8Array | undefined {
    const blob = this.entries.get(path);
    if (!blob || !hasContent(blob)) return undefined;
    const ending = extname(path);
    const siblings = () =>
      [...this.entries.values()].filter((other) => hasContent(other) && extname(other.path) === ending);
    return this.#store.read(blob, siblings);
  }

  contentId(path: string): string | undefined {
    return this.entries.get(path)?.id;
  }
}

function hasContent({ kind }: Entry): boolean {
  return kind === "file" || kind === "link";
}

function describe(row: string): Blob {
  const tab = row.indexOf("\t");
  const [mode, type, id = "", size] = row.slice(0, tab).split(/ +/);
  const path = row.slice(tab + 1);
  if (type === "commit") return { path, id, size: 0, kind: "submodule" };
  if (size === "BAD") return { path, id, size: 0, kind: "missing" };
  return { path, id, size: Number(size), kind: mode === "120000" ? "link" : "file" };
}
