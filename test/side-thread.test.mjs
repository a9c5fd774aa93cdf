import { utimesSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { scan } from "../dist/index.js";
import { cacheFor, noCache } from "../src/cache/cache.ts";
import { scanAfresh, workAhead } from "../src/engine.ts";
import { openRepository } from "../src/repository/open.ts";
import { Channel, openLines } from "../src/side-thread/channel.ts";
import { startSideThread } from "../src/side-thread/start.ts";
import { makePipe, makeRepository, runScan, writeFiles } from "./support/repository.mjs";

test("what the second thread reads ahead is used, and changes no report", async () => {
  const folder = makeRepository({
    "pyproject.toml": "[project]\nname = 'tool'\n",
    "tool/__init__.py": "def add(a: int, b: int):\n    return a + b\n",
    "tests/test_add.py": "def test_add():\n    assert True\n",
    ".github/workflows/test.yml": "on: push\njobs:\n  test:\n    steps:\n      - run: pytest\n",
  });
  const [own, line] = openLines();
  await workAhead({ folder, options: { cache: false }, line });
  const workedOut = vi.fn();
  const received = new Channel(own).receiving({ ...noCache, set: workedOut });
  const side = { caches: { files: received, tokens: received } };
  const report = await scanAfresh(folder, openRepository(folder), { cache: false }, side);
  own.port.close();
  expect(report).toEqual(await scan(folder, { cache: false }));
  expect(workedOut.mock.calls.filter(([key]) => /^(?:tokens|yaml) /.test(key))).toEqual([]);
});

test("waiting for a thread that has died ends, and only once", () => {
  const [own] = openLines();
  const waits = vi.spyOn(Atomics, "wait").mockReturnValue("timed-out");
  const cache = new Channel(own).awaiting(noCache, () => true);
  expect([cache.get("one"), cache.get("two"), waits.mock.calls.length]).toEqual([undefined, undefined, 1]);
  waits.mockRestore();
  own.port.close();
});

describe.skipIf(availableParallelism() < 2)("after an edit", () => {
  const FILLER = "def filler():\n    return 1\n".repeat(200);
  const toolWith = (option) => ({
    "tool/cli.py": `import argparse\n${FILLER}def main():\n    parser = argparse.ArgumentParser()\n    parser.add_argument("${option}")\n    parser.parse_args()\n`,
  });

  async function scannedOnce() {
    const manifest = "[project]\nname = 'tool'\n[project.scripts]\ntool = 'tool.cli:main'\n";
    const folder = makeRepository({ "pyproject.toml": manifest, "tool/__init__.py": "", ...toolWith("--one") });
    await scan(folder);
    return folder;
  }

  /** A file system's clock can lag behind the process's. */
  function save(folder, files) {
    writeFiles(folder, files);
    const soon = new Date(Date.now() + 60_000);
    for (const path of Object.keys(files)) utimesSync(join(folder, path), soon, soon);
  }

  const sideOf = (folder, options = {}) => startSideThread(folder, openRepository(folder), cacheFor({}), options);

  test("the second thread parses and counts the saved file, and the main thread does neither", async () => {
    const folder = await scannedOnce();
    save(folder, toolWith("--two"));
    const side = sideOf(folder);
    // However busy the machine is.
    const wait = Atomics.wait;
    const waits = vi.spyOn(Atomics, "wait").mockImplementation((cells, index, value) => wait(cells, index, value));
    const workedOut = [side.caches.files, side.caches.tokens].map((cache) => vi.spyOn(cache, "set"));
    const report = await scanAfresh(folder, openRepository(folder), {}, side);
    side.stop();
    waits.mockRestore();
    const id = openRepository(folder).snapshot.contentId("tool/cli.py");
    expect(workedOut.flatMap(({ mock }) => mock.calls).filter(([key]) => key.includes(id))).toEqual([]);
    expect(report.clis[0].commands[0].options).toMatchObject([{ long: "--two" }]);
    expect(report).toEqual(await scan(folder, { cache: false }));
  });

  test.each([
    ["nothing was saved", {}, {}],
    ["the saved file is tiny", { "tool/cli.py": "pass\n" }, {}],
    ["too much was saved", { "tool/data.py": FILLER.repeat(100) }, {}],
    ["threads are off", toolWith("--two"), { threads: false }],
  ])("no thread starts when %s", async (_name, files, options) => {
    const folder = await scannedOnce();
    save(folder, files);
    expect(sideOf(folder, options)).toBeUndefined();
  });

  test.each([
    ["an edit", (folder) => save(folder, toolWith("--two"))],
    ["a file that is too deep", (folder) => save(folder, { "tool/cli.py": `print(${"(\n".repeat(3000)}` })],
    ["a file that is not text", (folder) => save(folder, { "tool/cli.py": `\0${FILLER}` })],
    [
      "an edit beside a named pipe",
      (folder) => {
        save(folder, toolWith("--two"));
        makePipe(join(folder, "tool/pipe.py"));
      },
    ],
    [
      "an edit that keeps an old time",
      (folder) => {
        writeFiles(folder, toolWith("--two"));
        utimesSync(join(folder, "tool/cli.py"), 0, 0);
      },
    ],
  ])("%s gives the bytes of a fresh scan", async (_name, change) => {
    const folder = await scannedOnce();
    const before = runScan([folder, "--json"]).stdout;
    change(folder);
    const after = runScan([folder, "--json"]).stdout;
    expect(after).not.toBe(before);
    expect(after).toBe(runScan([folder, "--json", "--no-cache", "--no-threads"]).stdout);
  });
});
