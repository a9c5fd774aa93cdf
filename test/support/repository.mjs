import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

export const BIN = resolve("dist/bin.cjs");

export function scratchFolder() {
  return mkdtempSync(join(process.env.LADDERSCAN_TEST_SCRATCH, "case-"));
}

/** A value is a file's text, `{ link }`, `{ repeat, times }`, or null to delete the file. */
export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    const file = join(folder, path);
    rmSync(file, { force: true });
    if (content === null) continue;
    mkdirSync(dirname(file), { recursive: true });
    if (typeof content.link === "string") symlinkSync(content.link, file);
    else writeFileSync(file, content.times ? content.repeat.repeat(content.times) : content);
  }
}

export function makePipe(path) {
  rmSync(path, { force: true });
  execFileSync("mkfifo", [path]);
}

export function git(folder, ...args) {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
  return execFileSync("git", [...identity, ...args], { cwd: folder, encoding: "utf8", stdio: "pipe" }).trim();
}

export function commit(folder, files, tag) {
  writeFiles(folder, files);
  git(folder, "add", "--all");
  git(folder, "commit", "--quiet", "--allow-empty", "--message", "change");
  if (tag) git(folder, "update-ref", `refs/tags/${tag}`, "HEAD");
}

/**
 * A folder named `tool` that holds the files. With `releases` (tag to changed files, oldest first) it is a git
 * repository, and the files are part of the first release.
 */
export function makeRepository(files, releases) {
  const folder = join(scratchFolder(), "tool");
  mkdirSync(folder);
  writeFiles(folder, files);
  if (releases) git(folder, "init", "--quiet", "--initial-branch=main");
  for (const [tag, changes] of Object.entries(releases ?? {})) commit(folder, changes ?? {}, tag);
  return folder;
}

/** Runs the built command, and gives `{ status, stdout, stderr }`. */
export function runScan(args, options = {}) {
  return spawnSync(process.execPath, [BIN, ...args], { encoding: "utf8", maxBuffer: 2 ** 28, ...options });
}
