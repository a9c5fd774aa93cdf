import { existsSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { nameOf, searchCode } from "../detectors/kit/index.ts";
import { scan } from "../dist/index.js";
import { FileAnswers } from "../src/cache/answers.ts";
import { seal, unseal } from "../src/cache/seal.ts";
import { openProject } from "../src/open-project.ts";
import { commit, makeRepository, runScan, scratchFolder, writeFiles } from "./support/repository.mjs";

const cliWith = (...options) => ({
  "tool/cli.py": `import argparse\ndef main():\n    parser = argparse.ArgumentParser()\n${options
    .map((option) => `    parser.add_argument("${option}", help="Help")\n`)
    .join("")}    parser.parse_args()\n`,
});

test("cached, uncached, threaded and single-threaded scans give the same bytes, also after an edit and a tag", () => {
  // Enough files for the second thread to start.
  const parts = Array.from({ length: 50 }, (_, index) => [
    `tool/part${index}.py`,
    `def part(x: int):\n    return x + ${index}\n`,
  ]);
  const manifest = "[project]\nname = 'tool'\n[project.scripts]\ntool = 'tool.cli:main'\n";
  const folder = makeRepository(
    { "pyproject.toml": manifest, "tool/__init__.py": "", ...Object.fromEntries(parts) },
    { "v1.0.0": cliWith("--one", "--two", "--six"), "v1.1.0": cliWith("--one", "--two"), "v1.2.0": {} },
  );
  const env = { ...process.env, XDG_CACHE_HOME: scratchFolder() };
  const scanEveryWay = () => {
    const [plain, ...others] = [["--no-cache", "--no-threads"], ["--no-cache"], [], []].map(
      (flags) => runScan([folder, "--json", ...flags], { env }).stdout,
    );
    expect(others).toEqual([plain, plain, plain]);
    return JSON.parse(plain).contracts;
  };

  expect(scanEveryWay()).toMatchObject({ removals: [{ item: "tool --six" }], pending: [] });
  // The same length, so that only the content tells.
  writeFiles(folder, cliWith("--one", "--ten"));
  expect(scanEveryWay().pending).toMatchObject([{ item: "tool --two" }]);
  commit(folder, {}, "v2.0.0");
  expect(scanEveryWay()).toMatchObject({ removals: [{ item: "tool --six" }, { item: "tool --two" }], pending: [] });
});

test("a new report clears the old entries beside it, and keeps the rest", () => {
  const cache = scratchFolder();
  const folders = Array.from({ length: 256 }, (_, index) => `ladderscan/values/${index.toString(16).padStart(2, "0")}`);
  writeFiles(
    cache,
    Object.fromEntries(folders.flatMap((folder) => ["old", "new"].map((name) => [`${folder}/${name}`, ""]))),
  );
  for (const folder of folders) utimesSync(join(cache, folder, "old"), 0, 0);
  runScan([makeRepository({ "README.md": "# Tool" })], { env: { ...process.env, XDG_CACHE_HOME: cache } });
  const left = (name) => folders.filter((folder) => existsSync(join(cache, folder, name))).length;
  expect([left("old"), left("new")]).toEqual([255, 256]);
});

test("a scan starts from the build's bytecode, and loads a parser only for a file that is not in the cache", () => {
  const watcher = join(scratchFolder(), "watch.cjs");
  writeFileSync(
    watcher,
    `const vm = require("node:vm");
    vm.Script = class extends vm.Script {
      constructor(source, options) {
        super(source, options);
        console.error(require("node:path").basename(options.filename, ".script.js"), this.cachedDataRejected);
      }
    };`,
  );
  const folder = makeRepository({
    "pyproject.toml": "[project]\nname = 'tool'\n[project.scripts]\ntool = 'tool.cli:main'\n",
    ...cliWith("--one"),
    ".github/workflows/test.yml": "on: push\n",
  });
  const env = { ...process.env, XDG_CACHE_HOME: scratchFolder(), NODE_OPTIONS: `--require=${watcher}` };
  const loaded = () => runScan([folder, "--quiet"], { env }).stderr.trim().split("\n").sort();
  expect(loaded()).toEqual(["command false", "engine false", "tree-sitter false", "yaml false"]);
  writeFiles(folder, { "README.md": "# Tool\n" });
  expect(loaded()).toEqual(["command false", "engine false"]);
});

test("a search with a question passes over a file that it found nothing in, and over no other", async () => {
  const folder = makeRepository({
    "none.js": "// audit",
    "broken.js": "class { ] audit ]] @@ }",
    "deep.js": `audit(${"[\n".repeat(3000)}${"]".repeat(3000)});`,
    "later.js": "// audit",
  });
  async function search() {
    const { project, answers } = await openProject(folder, {});
    const opened = vi.spyOn(project, "code");
    const find = (code) => code.all("call").filter((call) => nameOf(call) === "audit");
    const stateOf = (path) =>
      searchCode(project, { files: [path], triggers: ["audit"], question: "audits", find }).state;
    const states = Object.fromEntries(project.paths.map((path) => [path, stateOf(path)]));
    answers.save();
    return { states, notices: project.notices(), isOpened: opened.mock.calls.some(([path]) => path === "none.js") };
  }
  const first = await search();
  const states = { "none.js": "absent", "broken.js": "unknown", "deep.js": "unknown", "later.js": "absent" };
  expect(first).toMatchObject({ states, notices: [{ path: "deep.js" }], isOpened: true });
  writeFiles(folder, { "later.js": "audit();" });
  expect(await search()).toEqual({ ...first, states: { ...states, "later.js": "present" }, isOpened: false });
});

test("a cache entry opens only under its own key, and only whole", () => {
  const property = fc.property(fc.string(), fc.json(), fc.nat(), (key, text, place) => {
    const sealed = seal(key, text);
    expect(unseal(key, sealed)).toBe(text);
    expect(() => unseal(`${key}.`, sealed)).toThrow();
    expect(() => unseal(key, sealed.subarray(0, place % sealed.length))).toThrow();
    sealed[place % sealed.length] ^= 1;
    expect(() => unseal(key, sealed)).toThrow();
  });
  fc.assert(property, { seed: 1 });
});

test("a report is kept through an edit of a file that was never read, but not of one that was", async () => {
  const files = { "README.md": "# Tool\n", "logo.png": "one", "tool.py": "", "tests/test_tool.py": "assert 1" };
  const folder = makeRepository(files, { "v1.0.0": {} });
  const isJudged = async (ref) => {
    const onProgress = vi.fn();
    await scan(folder, { ref, onProgress });
    return onProgress.mock.calls.length > 0;
  };
  // A revision with the same names and sizes is not the work tree.
  expect([await isJudged("HEAD"), await isJudged("HEAD")]).toEqual([true, false]);
  expect([await isJudged(), await isJudged()]).toEqual([true, false]);
  writeFiles(folder, { "logo.png": "two" });
  expect(await isJudged()).toBe(false);
  writeFiles(folder, { "tests/test_tool.py": "assert 2" });
  expect([await isJudged(), await isJudged()]).toEqual([true, false]);
});

test("after any run of edits, a scan from the cache gives what a fresh one does", async () => {
  const versions = {
    "README.md": [
      "# tool\n",
      "# tool\n\n```sh\npip install tool\n```\n",
      "# tool\n\n## Exit codes\n\n- 1: bad\n- 2: worse\n",
    ],
    "docs/plugins.md": ["", "# Writing your own plugin\n\n```python\nclass Mine(Plugin): ...\n```\n"],
    // The same text in another markup.
    "docs/plugins.rst": ["", "# Writing your own plugin\n\n```python\nclass Mine(Plugin): ...\n```\n"],
    "tool/cli.py": [cliWith("--json")["tool/cli.py"], cliWith("--verbose", "--token")["tool/cli.py"]],
    "tool/work.py": [
      "",
      "def work():\n    return input('Sure?')\n",
      "import os\ndef work():\n    print(os.environ['TOOL_TOKEN'])\n",
      "# Generated by protoc. DO NOT EDIT.\n",
    ],
  };
  const edit = fc.constantFrom(
    ...Object.entries(versions).flatMap(([path, texts]) => texts.map((text) => ({ [path]: text }))),
  );
  const folder = makeRepository({
    "pyproject.toml": "[project]\nname = 'tool'\n[project.scripts]\ntool = 'tool.cli:main'\n",
    "tool/__init__.py": "",
  });
  for (const files of fc.sample(edit, { seed: 1, numRuns: 30 })) {
    writeFiles(folder, files);
    expect(await scan(folder)).toEqual(await scan(folder, { cache: false }));
  }
});

test("a file's answers are kept for its path and content, and for nothing else", () => {
  const values = new Map();
  const cache = {
    isKept: true,
    get: (key) => JSON.parse(values.get(key) ?? "null") ?? undefined,
    set: (key, value) => values.set(key, JSON.stringify(value)),
  };
  const ask = (answers, question, path, id, answer) =>
    answers.answer(question, answers.placeOf(path, id), () => answer);
  const first = new FileAnswers(cache, "tool");
  expect([ask(first, "size", "a", "1", 0), ask(first, "size", "b", "2", 5)]).toEqual([0, 5]);
  first.save();

  const second = new FileAnswers(cache, "tool");
  expect([ask(second, "size", "b", "2", 9), ask(second, "size", "a", "1", 9)]).toEqual([5, 0]);
  const others = [ask(second, "size", "a", "3", 9), ask(second, "size", "c", "1", 9), ask(second, "age", "a", "1", 9)];
  expect(others).toEqual([9, 9, 9]);
});

test("a list of words that has changed is a new question", async () => {
  const { project } = await openProject(makeRepository({ "notes.txt": "apple" }), { cache: false });
  const words = ["cherry"];
  const answers = [
    [0, "cherry"],
    [1, "apple"],
    [1, "melon"],
  ].map(([index, word]) => {
    words[index] = word;
    return project.mentions("notes.txt", words);
  });
  expect(answers).toEqual([false, true, false]);
});
