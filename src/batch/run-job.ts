import { fork } from "node:child_process";
import { messageOf } from "../errors.ts";
import { builtFile } from "../package-files.ts";
import { fingerprintOf } from "./freshness.ts";
import type { Job, Outcome, Runner } from "./job.ts";

/** Never rejects: whatever goes wrong is that project's failure alone. */
export async function runJob(job: Job): Promise<Outcome> {
  try {
    const isUnchanged = job.fingerprint !== undefined && job.fingerprint === (await fingerprintOf(job.url, job));
    return isUnchanged ? { state: "unchanged" } : await runIsolated(job);
  } catch (error) {
    return { state: "failed", message: messageOf(error) };
  }
}

function runIsolated(job: Job): Promise<Outcome> {
  // Its own process group, so that it can end the git processes that it started, and has no terminal to prompt on.
  const child = fork(builtFile("isolated.js"), {
    detached: true,
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    execArgv: [],
  });
  return new Promise((resolve, reject) => {
    let outcome: Outcome | undefined;
    child.once("message", (message: Outcome) => {
      outcome = message;
      child.disconnect();
    });
    child.once("error", reject);
    child.once("exit", (status, signal) => {
      resolve(
        outcome ?? { state: "failed", message: `the scan ended without a result (${signal ?? `status ${status}`})` },
      );
    });
    // Not as arguments, where other users of the machine could read a URL's password.
    child.send(job);
  });
}

export function embeddedRunner(width: number): Runner {
  return { width, run: (_id, job) => runJob(job), close: async () => {} };
}
