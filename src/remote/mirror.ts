import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { type SimpleGit, simpleGit } from "simple-git";
import { cacheFolder } from "../cache/cache.ts";
import { messageOf, ScanError } from "../errors.ts";
import { type Address, PROTOCOLS, parseAddress } from "./address.ts";

const SILENT_MILLISECONDS = 120_000;
/** Follows the remote's default branch, whatever it is called today. */
const DEFAULT_BRANCH = "refs/ladderscan/default";
const REFSPECS = [`+HEAD:${DEFAULT_BRANCH}`, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"];
const FETCH = [
  "fetch",
  "--progress",
  "--prune",
  "--no-write-fetch-head",
  "--no-recurse-submodules",
  "--update-shallow",
];

/** Inside a git hook the others would point git at another repository. */
const FOREIGN_VARIABLE = /^GIT_(?!SSL_|EXEC_PATH|CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM))/;
const DAMAGED = /not a git repository: '|bad (?:object|config)|corrupt|did not send all necessary|unresolved deltas/i;
const BUSY = /cannot lock ref|unable to update local ref/;
const NEEDS_LOGIN = /could not read (?:Username|Password)|Authentication failed|Permission denied \(/;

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
    throw new ScanError("unreadable", `can't fetch ${address.shown}: ${causeOf(error, address)}`);
  }
}

/** The commit of the default branch and every tag, as the remote lists them. It needs no copy. */
export async function listRemote(url: string): Promise<string> {
  const address = parseAddress(url);
  try {
    // A GIT_DIR that is no repository keeps git from reading the configuration of one around it.
    const rows = await gitAt(tmpdir(), devNull).raw([
      ...withoutHelpers(address),
      "ls-remote",
      "--",
      address.full,
      "HEAD",
      "refs/tags/*",
    ]);
    return rows
      .split("\n")
      .filter((row) => /\t(?:HEAD$|refs\/tags\/)/.test(row))
      .sort()
      .join("\n");
  } catch (error) {
    throw new ScanError("unreadable", `can't fetch ${address.shown}: ${causeOf(error, address)}`);
  }
}

/** A credential helper would be handed the URL's password to keep. */
function withoutHelpers({ secrets }: Address): string[] {
  return secrets.length > 0 ? ["-c", "credential.helper="] : [];
}

/** It ends in the repository's name, which a report takes when the URL has no host. */
function mirrorFolder({ shown }: Address, root: string): string {
  const identity = shown.replace(/(?:\/?\.git)?\/?$/, "");
  const name = (identity.split(/[/:]/).at(-1) ?? "").replace(/[^\w.-]/g, "-").slice(0, 100);
  return resolve(root, createHash("sha256").update(identity).digest("hex").slice(0, 24), `${name || "repository"}.git`);
}

function discard(folder: string): void {
  rmSync(dirname(folder), { recursive: true, force: true });
}

async function update(address: Address, folder: string): Promise<void> {
  if (!existsSync(folder)) await create(address, folder);
  await gitAt(folder).raw([
    ...withoutHelpers(address),
    "-c",
    "gc.autoDetach=false",
    ...FETCH,
    "--",
    address.full,
    ...REFSPECS,
  ]);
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

function gitAt(folder: string, gitFolder = folder): SimpleGit {
  const environment = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !FOREIGN_VARIABLE.test(name))),
    // Named outright: from a damaged copy, git would climb to any repository above the cache.
    GIT_DIR: gitFolder,
    GIT_ALLOW_PROTOCOL: PROTOCOLS.join(":"),
    GIT_ASKPASS: "",
    GIT_SSH_COMMAND: `${process.env.GIT_SSH_COMMAND ?? "ssh"} -o BatchMode=yes`,
    GIT_TERMINAL_PROMPT: "0",
    GCM_INTERACTIVE: "never",
    LC_ALL: "C",
  };
  return simpleGit({
    baseDir: folder,
    allowEnvironment: Object.keys(environment),
    allowConfig: ["credential.helper", "gc.autoDetach", "remote.origin.url"],
    timeout: { block: SILENT_MILLISECONDS },
  }).env(environment);
}

function causeOf(error: unknown, { secrets }: Address): string {
  const output = error instanceof Error ? error.message : String(error);
  if (NEEDS_LOGIN.test(output)) return "it doesn't exist, or needs credentials that git doesn't have";
  if (output.includes("couldn't find remote ref HEAD")) return "it has no default branch with a commit";
  const line = output.match(/^(?:fatal|error|ssh): (.*)/m)?.[1] ?? messageOf(error);
  return secrets.reduce((text, secret) => text.replaceAll(secret, "****"), line);
}
