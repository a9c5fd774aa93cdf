import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { basename } from "node:path";
import { ScanError } from "../errors.ts";
import type { Notice } from "../report/schema.ts";
import { findCheckout, looksBare } from "./checkout.ts";
import { askGit, type GitPlace } from "./git.ts";
import { History } from "./history.ts";
import type { Snapshot } from "./snapshot.ts";
import { WorkTree } from "./work-tree.ts";

export interface Repository {
  /** `owner/name` from the remote, or the folder's name. */
  name: string;
  /** The remote's web address, without credentials. */
  url: string | null;
  commit: string | null;
  /** Where the scanned folder lies in its git repository: empty, or ending in a slash. */
  prefix: string;
  snapshot: Snapshot;
  history: History | undefined;
  /** What git could not read. */
  notices: Notice[];
}

/** Opens a folder's work tree, or the revision `ref`. A bare repository is read at `HEAD`. */
export function openRepository(path: string, ref?: string): Repository {
  const folder = readableFolder(path);
  const { checkout, failure } = findCheckout(folder);
  if (!checkout && ref !== undefined) {
    const cause = failure ? `git can't read ${path}: ${failure}` : `${path} is not a git repository`;
    throw new ScanError("unreadable", `--ref needs git, and ${cause}`);
  }
  if (failure && looksBare(folder)) throw new ScanError("unreadable", `git can't read ${path}: ${failure}`);
  const notices = failure ? [{ path: ".git", message: `read as a folder without git: ${failure}` }] : [];

  const commit = checkout && commitOf(checkout, ref ?? "HEAD");
  const readsRevision = ref !== undefined || checkout?.isBare;
  if (readsRevision && !commit) throw new ScanError("unreadable", `${path} has no revision named ${ref ?? "HEAD"}`);

  const history = checkout && new History(checkout, ref === undefined ? undefined : commit);
  const snapshot =
    history && commit && readsRevision ? history.snapshotAt(commit) : new WorkTree(folder, checkout, notices);
  const remote = checkout && remoteOf(checkout);
  const name = remote?.name ?? basename(folder.replace(/[\\/]\.git$/, ""), ".git");
  const prefix = checkout?.prefix ?? "";
  return { name, url: remote?.url ?? null, commit: commit ?? null, prefix, snapshot, history, notices };
}

function readableFolder(path: string): string {
  try {
    accessSync(path, constants.R_OK | (statSync(path).isDirectory() ? constants.X_OK : 0));
  } catch (error) {
    const isMissing = ["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "");
    throw new ScanError("unreadable", isMissing ? `no such folder: ${path}` : `no permission to read ${path}`);
  }
  if (!statSync(path).isDirectory())
    throw new ScanError("unreadable", `${path} is a file; give its repository's folder`);
  return realpathSync(path);
}

function commitOf(place: GitPlace, ref: string): string | undefined {
  return askGit(place, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`])?.trim();
}

function remoteOf(place: GitPlace): { name: string; url: string } | undefined {
  const address = askGit(place, ["config", "--get", "remote.origin.url"])?.trim() ?? "";
  const asUrl = address.replace(/^[\w.-]+@([\w.-]+):(?!\/\/)/, "ssh://$1/");
  if (!URL.canParse(asUrl)) return undefined;
  const { protocol, hostname, host, pathname } = new URL(asUrl);
  const name = pathname.replace(/^\//, "").replace(/(\.git)?\/?$/, "");
  if (!hostname || !/^[\w.~/+-]+$/.test(name)) return undefined;
  return { name, url: `https://${protocol === "https:" ? host : hostname}/${name}` };
}
