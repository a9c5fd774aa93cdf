// Git as it is run against a remote: it never waits on a prompt, and a URL's credentials stay out of its errors.
import { devNull, tmpdir } from "node:os";
import { type SimpleGit, simpleGit } from "simple-git";
import { messageOf, ScanError } from "../errors.ts";
import { type Address, PROTOCOLS, parseAddress } from "./address.ts";

const SILENT_MILLISECONDS = 120_000;
/** Inside a git hook the others would point git at another repository. */
const FOREIGN_VARIABLE = /^GIT_(?!SSL_|EXEC_PATH|CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM))/;
const NEEDS_LOGIN = /could not read (?:Username|Password)|Authentication failed|Permission denied \(/;
const HEAD_OR_TAG_ROW = /\t(?:HEAD$|refs\/tags\/)/;

/** The commit of the default branch and every tag, as the remote lists them. It needs no copy. */
export async function listRemote(url: string): Promise<string> {
  const address = parseAddress(url);
  const command = [...withoutHelpers(address), "ls-remote", "--", address.full, "HEAD", "refs/tags/*"];
  try {
    // A GIT_DIR that is no repository keeps git from reading the configuration of one around it.
    const rows = (await gitAt(tmpdir(), devNull).raw(command)).split("\n");
    return rows
      .filter((row) => HEAD_OR_TAG_ROW.test(row))
      .sort()
      .join("\n");
  } catch (error) {
    throw fetchFailure(error, address);
  }
}

/** A credential helper would be handed the URL's password to keep. */
export function withoutHelpers({ secrets }: Address): string[] {
  return secrets.length > 0 ? ["-c", "credential.helper="] : [];
}

export function gitAt(folder: string, gitFolder = folder): SimpleGit {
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

export function fetchFailure(error: unknown, address: Address): ScanError {
  return new ScanError("unreadable", `can't fetch ${address.shown}: ${causeOf(error, address)}`);
}

function causeOf(error: unknown, { secrets }: Address): string {
  const output = error instanceof Error ? error.message : String(error);
  if (NEEDS_LOGIN.test(output)) return "it doesn't exist, or needs credentials that git doesn't have";
  if (output.includes("couldn't find remote ref HEAD")) return "it has no default branch with a commit";
  const line = output.match(/^(?:fatal|error|ssh): (.*)/m)?.[1] ?? messageOf(error);
  return secrets.reduce((text, secret) => text.replaceAll(secret, "****"), line);
}
