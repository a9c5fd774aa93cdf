import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { basename } from "node:path";
import { ScanError } from "../errors.ts";
import { limits } from "../safety/limits.ts";
import { askGit, runGit } from "./git.ts";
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
}

/** Opens a folder's work tree, or the revision `ref`. A bare repository is read at `HEAD`. */
export function openRepository(path: string, ref?: string): Repository {
  const folder = readableFolder(path);
  const probe = runGit(folder, ["rev-parse", "--is-inside-work-tree", "--is-shallow-repository", "--show-prefix"]);
  if (/dubious ownership/.test(probe.complaint)) {
    throw new ScanError(
      "unreadable",
      `${path} belongs to another user; run: git config --global --add safe.directory ${folder}`,
    );
  }
  if (!probe.ok && ref !== undefined)
    throw new ScanError("unreadable", `--ref needs git, and ${path} is not a git repository`);

  const [hasWorkTree, isShallow, prefix = ""] = probe.output.toString().split("\n");
  const commit = probe.ok ? commitOf(folder, ref ?? "HEAD") : undefined;
  const readsRevision = probe.ok && (ref !== undefined || hasWorkTree !== "true");
  if (readsRevision && !commit) throw new ScanError("unreadable", `${path} has no revision named ${ref ?? "HEAD"}`);

  const history = probe.ok
    ? new History(folder, isShallow === "true", ref === undefined ? undefined : commit)
    : undefined;
  const snapshot = history && commit && readsRevision ? history.snapshotAt(commit) : new WorkTree(folder, probe.ok);
  if (snapshot.entries.size > limits.files) {
    throw new ScanError("unreadable", `${path} has over ${limits.files} files; scan one of its folders instead`);
  }
  const remote = probe.ok ? remoteOf(folder) : undefined;
  const name = remote?.name ?? basename(folder.replace(/[\\/]\.git$/, ""), ".git");
  return { name, url: remote?.url ?? null, commit: commit ?? null, prefix, snapshot, history };
}

function readableFolder(path: string): string {
  try {
    accessSync(path, constants.R_OK);
  } catch (error) {
    const isMissing = ["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "");
    throw new ScanError("unreadable", isMissing ? `no such folder: ${path}` : `no permission to read ${path}`);
  }
  if (!statSync(path).isDirectory())
    throw new ScanError("unreadable", `${path} is a file; give its repository's folder`);
  return realpathSync(path);
}

function commitOf(folder: string, ref: string): string | undefined {
  return askGit(folder, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`])?.trim();
}

function remoteOf(folder: string): { name: string; url: string } | undefined {
  const address = askGit(folder, ["config", "--get", "remote.origin.url"])?.trim() ?? "";
  const asUrl = address.replace(/^[\w.-]+@([\w.-]+):(?!\/\/)/, "ssh://$1/");
  if (!URL.canParse(asUrl)) return undefined;
  const { protocol, hostname, host, pathname } = new URL(asUrl);
  const name = pathname.replace(/^\//, "").replace(/(\.git)?\/?$/, "");
  if (!hostname || !/^[\w.~/+-]+$/.test(name)) return undefined;
  return { name, url: `https://${protocol === "https:" ? host : hostname}/${name}` };
}
