import { hash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { cacheFolder } from "../cache/cache.ts";
import { type Address, parseAddress } from "./address.ts";
import { fetchFailure, gitAt, withoutHelpers } from "./git.ts";

/** Follows the remote's default branch, whatever it is called today. */
const DEFAULT_BRANCH = "refs/ladderscan/default";
const REFSPECS = [`+HEAD:${DEFAULT_BRANCH}`, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"];
const FETCH = [
  "-c",
  "gc.autoDetach=false",
  "fetch",
  "--progress",
  "--prune",
  "--no-write-fetch-head",
  "--no-recurse-submodules",
  "--update-shallow",
];

const DAMAGED = /not a git repository: '|bad (?:object|config)|corrupt|did not send all necessary|unresolved deltas/i;
const BUSY = /cannot lock ref|unable to update local ref/;

/**
 * Brings a bare copy of a repository up to date, and gives its folder. Only what is new is fetched.
 * It never waits on a prompt, and keeps the URL's credentials out of the copy and of its errors.
 */
export async function syncMirror(url: string, root = join(cacheFolder(), "clones")): Promise<string> {
  const address = parseAddress(url);
  const folder = mirrorFolder(address, root);
  const isNew = !existsSync(folder);
  try {
    await update(address, folder)
      .catch((error: Error) => {
        if (!BUSY.test(error.message)) throw error;
        return update(address, folder);
      })
      .catch((error: Error) => {
        // A lock that is still there was left by a fetch that was killed.
        if (!DAMAGED.test(error.message) && !BUSY.test(error.message)) throw error;
        discard(folder);
        return update(address, folder);
      });
    return folder;
  } catch (error) {
    if (isNew && existsSync(folder)) discard(folder);
    throw fetchFailure(error, address);
  }
}

/** It ends in the repository's name, which a report takes when the URL has no host. */
function mirrorFolder({ shown }: Address, root: string): string {
  const identity = shown.replace(/(?:\/?\.git)?\/?$/, "");
  const name = (identity.split(/[/:]/).at(-1) ?? "").replace(/[^\w.-]/g, "-").slice(0, 100);
  return resolve(root, hash("sha256", identity).slice(0, 24), `${name || "repository"}.git`);
}

function discard(folder: string): void {
  rmSync(dirname(folder), { recursive: true, force: true });
}

async function update(address: Address, folder: string): Promise<void> {
  if (!existsSync(folder)) await create(address, folder);
  await gitAt(folder).raw([...withoutHelpers(address), ...FETCH, "--", address.full, ...REFSPECS]);
}

/** Made aside and then moved, so that another scan never meets half of one. */
async function create(address: Address, folder: string): Promise<void> {
  mkdirSync(dirname(folder), { recursive: true, mode: 0o700 });
  const draft = mkdtempSync(`${folder}.`);
  try {
    const git = gitAt(draft);
    await git.raw(["init", "--bare"]);
    await git.raw(["symbolic-ref", "HEAD", DEFAULT_BRANCH]);
    await git.raw(["config", "remote.origin.url", address.shown]);
    renameSync(draft, folder);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    if (!existsSync(folder)) throw error;
  }
}
