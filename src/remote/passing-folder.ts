import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const REMOVAL = { recursive: true, force: true, maxRetries: 5 };
/** Its input ends when this process does, however that comes about. */
const JANITOR = `process.stdin.resume().on("close", () => require("node:fs").rmSync(process.argv[1], ${JSON.stringify(REMOVAL)}))`;

let folder: string | undefined;

/** A temporary folder that lasts as long as this process. */
export function passingFolder(): string {
  folder ??= createFolder();
  return folder;
}

function createFolder(): string {
  const path = mkdtempSync(join(tmpdir(), "ladderscan-"));
  process.once("exit", () => rmSync(path, REMOVAL));
  // A signal skips that handler. One for the signal would make Ctrl-C wait, because a scan blocks its thread.
  spawn(process.execPath, ["--input-type=commonjs", "--eval", JANITOR, path], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  })
    .on("error", () => {})
    .unref();
  return path;
}
