import { spawnSync } from "node:child_process";

// A repository's own configuration must not be able to start a program or reach the network.
const SAFE_SETTINGS = ["core.fsmonitor=false", "core.hooksPath=/dev/null", "protocol.allow=never", "safe.directory=*"];
const SAFE_ENVIRONMENT = {
  GIT_ALLOW_PROTOCOL: "",
  GIT_NO_LAZY_FETCH: "1",
  GIT_NO_REPLACE_OBJECTS: "1",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  LC_ALL: "C",
};
const TIMEOUT_MILLISECONDS = 120_000;

export interface GitResult {
  ok: boolean;
  output: Buffer;
  complaint: string;
}

/** Runs a read-only plumbing command. */
export function runGit(folder: string, args: string[], input?: string): GitResult {
  // Inside a git hook, GIT_DIR and its kin would point every command at another repository.
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_(?!CEILING_|EXEC_PATH)/.test(name));
  const result = spawnSync("git", ["--no-pager", ...SAFE_SETTINGS.flatMap((setting) => ["-c", setting]), ...args], {
    cwd: folder,
    env: { ...Object.fromEntries(inherited), ...SAFE_ENVIRONMENT },
    input,
    maxBuffer: 2 ** 30,
    timeout: TIMEOUT_MILLISECONDS,
  });
  return {
    ok: result.status === 0,
    output: result.stdout ?? Buffer.alloc(0),
    complaint: result.error?.message ?? result.stderr.toString().trim(),
  };
}

/** The command's output, or nothing when it fails. */
export function askGit(folder: string, args: string[], input?: string): string | undefined {
  const { ok, output } = runGit(folder, args, input);
  return ok ? output.toString() : undefined;
}
