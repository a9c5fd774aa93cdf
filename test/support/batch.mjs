import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import glob from "fast-glob";
import { onTestFinished } from "vitest";
import { BIN, git, makeRepository, scratchFolder } from "./repository.mjs";

export const WITH_TESTS = { "README.md": "# Tool\n", "tests/test_tool.py": "def test_it():\n    assert True\n" };

/** A released Python library whose changeability is L0 until it gets `WITH_TESTS`. */
export function makeProject(name) {
  const files = {
    "pyproject.toml": `[project]\nname = "${name}"\n`,
    [`${name}/__init__.py`]: "def run():\n    pass\n",
  };
  const origin = makeRepository(files, { "v1.0.0": {} });
  const folder = join(dirname(origin), name);
  git(dirname(origin), "clone", "--quiet", origin, folder);
  return folder;
}

/** The arguments of a batch over the lines, and its store. */
export function makeBatch(lines) {
  const folder = scratchFolder();
  const store = join(folder, "store");
  writeFileSync(join(folder, "targets.txt"), lines.join("\n"));
  return { store, args: ["batch", join(folder, "targets.txt"), "--store", store, "--json"] };
}

/** The text of the stored files that match, by path. */
export function storedFiles(store, pattern = "**/*.json") {
  return Object.fromEntries(
    glob
      .sync(pattern, { cwd: store, dot: true })
      .sort()
      .map((path) => [path, readFileSync(join(store, path), "utf8")]),
  );
}

export const storedProjects = (store) =>
  Object.values(storedFiles(store, "projects/*/project.json")).map((text) => JSON.parse(text));

/** Starts a program that ends with the test. `said(text)` waits for it to print that, and `done` for its end. */
export function start(args, program = [process.execPath, BIN]) {
  const child = spawn(program[0], [...program.slice(1), ...args]);
  onTestFinished(() => child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].on("data", (chunk) => {
      output[stream] += chunk;
      child.emit("output");
    });
  }
  const said = async (text) => {
    while (!(output.stdout + output.stderr).includes(text)) await once(child, "output");
  };
  return { child, said, done: once(child, "close").then(([status]) => ({ status, ...output })) };
}

/** Listens on loopback until the test ends, and gives the port. */
export async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections?.();
    server.close();
  });
  return server.address().port;
}

export async function freePort() {
  const server = createServer();
  const port = await listen(server);
  await once(server.close(), "close");
  return port;
}
