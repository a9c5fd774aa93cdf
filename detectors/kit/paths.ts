import { join } from "node:path/posix";

// In these, a folder has no final slash and the repository's root is the empty string.

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function withoutEnding(path: string): string {
  return path.replace(/\.\w+$/, "");
}

/** A file's name without its last ending. */
export function stemOf(path: string): string {
  return withoutEnding(fileNameOf(path));
}

/** The number of a path's parts: 1 at the root. */
export function depthOf(path: string): number {
  return path.split("/").length;
}

const NEEDS_NORMALISING = /(?:^|\/)\.{0,2}(?:\/|$)/;

export function joinPath(...parts: string[]): string {
  const plain = parts.filter(Boolean).join("/");
  if (!NEEDS_NORMALISING.test(plain)) return plain;
  const joined = join(".", ...parts).replace(/\/$/, "");
  return joined === "." ? "" : joined;
}

export function isInside(path: string, folder: string): boolean {
  return folder === "" || (path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/"));
}
