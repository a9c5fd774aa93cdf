import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";
import { BIN } from "./repository.mjs";

/** `said(text)` waits for the program to print that, and `ended` gives `{ status, signal, stdout, stderr }`. */
function watch(child) {
  const output = { stdout: "", stderr: "" };
  for (const stream of Object.keys(output)) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
      child.emit("output");
    });
  }
  const said = async (text) => {
    while (!(output.stdout + output.stderr).includes(text)) await once(child, "output");
  };
  return { child, said, ended: once(child, "close").then(([status, signal]) => ({ status, signal, ...output })) };
}

/** Starts the built command, perhaps through a launcher. A server in this process can answer it meanwhile. */
export function startScan(args, env = {}, cwd = undefined, launcher = []) {
  const [program, ...words] = [...launcher, process.execPath, BIN, ...args];
  return watch(spawn(program, words, { cwd, env: { ...process.env, ...env } }));
}

/** Starts a program, by default the built command, that is killed when the test ends. */
export function start(args, [program, ...leading] = [process.execPath, BIN]) {
  const child = spawn(program, [...leading, ...args]);
  onTestFinished(() => child.kill("SIGKILL"));
  return watch(child);
}
