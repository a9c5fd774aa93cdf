import { spawnSync } from "node:child_process";
import { limits } from "../safety/limits.ts";

// A repository's own configuration must not be able to start a program or reach the network.
const SAFE_SETTINGS = ["core.fsmonitor=", "core.hooksPath=/dev/null", "protocol.allow=never"];
const SAFE_ENVIRONMENT = {
  GIT_ALLOW_PROTOCOL: "",
  GIT_NO_LAZY_FETCH: "1",
  GIT_NO_REPLACE_OBJECTS: "1",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  LC_ALL: "C",
};
/** Inside a git hook these would point every command at another repository. */
const FOREIGN_VARIABLE = /^GIT_(?!EXEC_PATH)/;

/** Where git runs. It is told both ends, so `core.worktree` can't lead it elsewhere, and any user may own them. */
export interface GitPlace {
  /** The scanned folder. */
  folder: string;
  /** The top of the work tree, or a bare repository itself. */
  top: string;
  gitFolder: string;
  /** How many commands ran out of time there. */
  timeouts: number;
}

interface GitResult {
  ok: boolean;
  output: Buffer;
  complaint: string;
}

interface GitOptions {
  input?: string;
  seconds?: number;
}

const NO_ANSWER = "git gave no answer in time, as when a file it reads is a named pipe";

/** Runs a read-only plumbing command. */
export function runGit(place: GitPlace, args: string[], options: GitOptions = {}): GitResult {
  // One stuck file holds up every command that reads it, so a repository gets one long wait and one short.
  const { input, seconds = [limits.gitSeconds, limits.gitOpeningSeconds][place.timeouts] } = options;
  if (seconds === undefined) return { ok: false, output: Buffer.alloc(0), complaint: NO_ANSWER };
  const inherited = Object.entries(process.env).filter(([name]) => !FOREIGN_VARIABLE.test(name));
  const result = spawnSync("git", ["--no-pager", ...SAFE_SETTINGS.flatMap((setting) => ["-c", setting]), ...args], {
    cwd: place.folder,
    env: { ...Object.fromEntries(inherited), ...SAFE_ENVIRONMENT, GIT_DIR: place.gitFolder, GIT_WORK_TREE: place.top },
    input,
    maxBuffer: limits.gitOutputBytes,
    timeout: seconds * 1000,
  });
  const complaint = complaintOf(result.error, result.stderr?.toString() ?? "");
  if (complaint === NO_ANSWER) place.timeouts++;
  return {
    ok: result.status === 0 && !result.error,
    output: result.stdout ?? Buffer.alloc(0),
    complaint: complaint.replaceAll(place.gitFolder, ".git"),
  };
}

function complaintOf(error: NodeJS.ErrnoException | undefined, stderr: string): string {
  if (error?.code === "ENOENT") return "git is not installed";
  if (error?.code === "ENOBUFS") return `git listed over ${limits.gitOutputBytes / 2 ** 20} MB`;
  if (error?.code === "ETIMEDOUT") return NO_ANSWER;
  return stderr.match(/^(?:fatal|error): (.*)/m)?.[1] ?? error?.message ?? stderr.trim();
}

/** The command's output, or nothing when it fails. */
export function askGit(place: GitPlace, args: string[]): string | undefined {
  const { ok, output } = runGit(place, args);
  return ok ? output.toString() : undefined;
}
