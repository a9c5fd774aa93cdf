import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import glob from "fast-glob";
import { git, makeRepository, scratchFolder } from "./repository.mjs";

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
