import { lstatSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative, sep } from "node:path";
import type { Notice } from "../report/schema.ts";
import { type GitPlace, runGit } from "./git.ts";

const SUBMODULE_MODE = "160000";
const TRACKED = ["ls-files", "-z", "-t", "--stage", "--cached"];
const UNTRACKED = ["--others", "--exclude-standard"];

export interface Listed {
  path: string;
  isSubmodule?: boolean;
  /** It belongs to the repository whether or not it is on disk. */
  isExpected?: boolean;
}

/** The files that belong to a work tree: those that git tracks or would add, or without git all. */
export function listFiles(root: string, git: GitPlace | undefined, notices: Notice[]): Listed[] {
  const listed = git ? listWithGit(git, notices) : [];
  return listed.length > 0 ? listed : listWithoutGit(root);
}

function listWithGit(git: GitPlace, notices: Notice[]): Listed[] {
  const ignoreFile = lstatSync(join(git.top, ".gitignore"), { throwIfNoEntry: false });
  const whole = ignoreFile?.isFIFO() ? undefined : runGit(git, [...TRACKED, ...UNTRACKED]);
  if (whole?.ok) return rowsOf(whole.output);
  const tracked = runGit(git, TRACKED);
  const message = tracked.ok
    ? `only tracked files are read: ${whole?.complaint ?? ".gitignore is a named pipe"}`
    : `every file is read, ignored or not: ${tracked.complaint}`;
  notices.push({ path: ".git", message });
  return tracked.ok ? rowsOf(tracked.output) : [];
}

function rowsOf(output: Buffer): Listed[] {
  return output
    .toString()
    .split("\0")
    .filter(Boolean)
    .map((row) => {
      if (row.startsWith("? ")) return { path: row.slice(2) };
      const path = row.slice(row.indexOf("\t") + 1);
      // "S" is left out by a sparse checkout.
      return { path, isSubmodule: row.startsWith(SUBMODULE_MODE, 2), isExpected: row.startsWith("S") };
    });
}

function listWithoutGit(root: string): Listed[] {
  const glob: typeof import("fast-glob") = createRequire(import.meta.url)("fast-glob");
  const unreadable: Listed[] = [];
  const readFolder = (folder: string, options: { withFileTypes: true }) => {
    try {
      return readdirSync(folder, options);
    } catch {
      unreadable.push({ path: relative(root, folder).replaceAll(sep, "/"), isExpected: true });
      return [];
    }
  };
  const paths = glob.sync("**/*", {
    cwd: root,
    dot: true,
    onlyFiles: false,
    followSymbolicLinks: false,
    ignore: ["**/.git/**", "**/node_modules/**"],
    fs: { readdirSync: readFolder as typeof readdirSync },
  });
  return [...paths.map((path) => ({ path })), ...unreadable];
}
