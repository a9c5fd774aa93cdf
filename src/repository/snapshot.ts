import { ScanError } from "../errors.ts";
import { limits } from "../safety/limits.ts";

export interface Entry {
  /** Relative to the root, with forward slashes. */
  path: string;
  size: number;
  /** `missing` is tracked, but its content is not here. */
  kind: "file" | "link" | "submodule" | "missing";
}

/** The files of the work tree or of one revision. */
export interface Snapshot {
  /** In path order. */
  readonly entries: ReadonlyMap<string, Entry>;
  /** A file's bytes or a link's target; nothing when it can't be read. */
  read(path: string): Uint8Array | undefined;
  /** The git blob id of a file's content. */
  contentId(path: string): string | undefined;
  /** Of a work tree, the ids of the files read so far. A revision's follow from its commit. */
  readonly contentIds?: ReadonlyMap<string, string | undefined>;
  /** A file was saved again between two readings, so its id may no longer be the one first given. */
  readonly hasChanged?: boolean;
  /** Of a work tree, the files with a later time. That is a hint of what was edited, and never proof. */
  savedSince?(milliseconds: number): Entry[];
}

export function byPath<Item extends { path: string }>(entries: Item[]): Map<string, Item> {
  entries.sort((a, b) => (a.path < b.path ? -1 : 1));
  return new Map(entries.map((entry) => [entry.path, entry]));
}

export function refuseTooMany(files: number): void {
  if (files <= limits.files) return;
  throw new ScanError("unreadable", `the repository has over ${limits.files} files; scan one of its folders instead`);
}
