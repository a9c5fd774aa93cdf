import { extname } from "node:path/posix";
import { limits } from "../safety/limits.ts";
import { type GitPlace, runGit } from "./git.ts";
import type { Entry } from "./snapshot.ts";

const BATCH_BYTES = 24 * 1024 * 1024;
const KEPT_BYTES = 64 * 1024 * 1024;
/** Lockfiles and their like are large, change in every release and are rarely read there. */
const LARGEST_GUESS = 300 * 1024;

export interface Blob extends Entry {
  id: string;
}

export function hasContent({ kind }: Entry): boolean {
  return kind === "file" || kind === "link";
}

/** Blob contents by id, shared by the revisions of one repository: most files don't change between releases. */
export class BlobStore {
  /** Why git gave up on blobs that it has. */
  failure: string | undefined;
  readonly #place: GitPlace;
  readonly #contents = new Map<string, Uint8Array | undefined>();
  #keptBytes = 0;

  constructor(place: GitPlace) {
    this.#place = place;
  }

  /** Starting git costs more than reading, so one miss also reads the likely next blobs with the same ending. */
  read(blob: Blob, likelyAfter: (blob: Blob) => Blob[]): Uint8Array | undefined {
    if (this.#contents.has(blob.id)) return this.#contents.get(blob.id);
    if (this.#keptBytes > KEPT_BYTES) {
      this.#contents.clear();
      this.#keptBytes = 0;
    }
    const ending = extname(blob.path);
    const largest = Math.min(limits.fileBytes, Math.max(LARGEST_GUESS, 2 * blob.size));
    const ids = new Set([blob.id]);
    let bytes = blob.size;
    for (const other of likelyAfter(blob)) {
      const fits = other.size <= largest && bytes + other.size <= BATCH_BYTES;
      if (
        !fits ||
        !hasContent(other) ||
        ids.has(other.id) ||
        this.#contents.has(other.id) ||
        extname(other.path) !== ending
      )
        continue;
      ids.add(other.id);
      bytes += other.size;
    }
    this.#load([...ids]);
    return this.#contents.get(blob.id);
  }

  #load(ids: string[]): void {
    const input = `${ids.join("\n")}\n`;
    const { ok, output, complaint } = runGit(this.#place, ["cat-file", "--batch", "--buffer"], { input });
    if (!ok) this.failure ??= complaint;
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
