import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openRepository } from "../src/repository/open.ts";
import { git, makeRepository } from "./support/repository.mjs";

/** A snapshot as plain data: each path's kind, size and text. */
function contentsOf(snapshot) {
  const textOf = (path) => Buffer.from(snapshot.read(path) ?? []).toString();
  return [...snapshot.entries.values()].map(({ path, kind, size }) => ({ path, kind, size, text: textOf(path) }));
}

/** Every tag's files, listed together as the history walk does, and one by one. */
function listBothWays(folder, order) {
  const { history } = openRepository(folder);
  const tags = order(history.tags());
  history.expect(tags);
  return {
    together: tags.map((tag) => contentsOf(history.snapshotAt(tag.commit))),
    alone: tags.map((tag) => contentsOf(openRepository(folder, tag.name).snapshot)),
  };
}

const forwards = (tags) => tags;
const backwards = (tags) => tags.toReversed();

const RELEASES = {
  v1: { "lib/a.py": "one", "lib/naïve name.py": "two", ":odd": "three", link: { link: "lib/a.py" } },
  v2: { "lib/a.py": "changed", "lib/naïve name.py": null, "moved.py": "two" },
  v3: {},
  v4: { link: "now a file", "moved.py": { link: "lib/a.py" }, "lib/a.py": "one" },
};

test.each([
  ["oldest", forwards],
  ["newest", backwards],
])("edits, moves, links and an unchanged release are listed rightly from the %s", (_, order) => {
  const { together, alone } = listBothWays(makeRepository({}, RELEASES), order);
  expect(together).toEqual(alone);
  expect(order(together).at(-1)).toEqual([
    { path: ":odd", kind: "file", size: 5, text: "three" },
    { path: "lib/a.py", kind: "file", size: 3, text: "one" },
    { path: "link", kind: "file", size: 10, text: "now a file" },
    { path: "moved.py", kind: "link", size: 8, text: "lib/a.py" },
  ]);
});

test("a folder of a repository sees only its own files in every release", () => {
  const { together, alone } = listBothWays(join(makeRepository({}, RELEASES), "lib"), backwards);
  expect(together).toEqual(alone);
  expect(together.map((files) => files.map(({ path }) => path))).toEqual([
    ["a.py"],
    ["a.py"],
    ["a.py"],
    ["a.py", "naïve name.py"],
  ]);
});

test("two tags of one commit, one of them annotated, have the same files", () => {
  const folder = makeRepository({}, { v1: { "a.py": "one" }, v2: { "a.py": "two" } });
  git(folder, "tag", "--annotate", "--message", "again", "v3", "v1");
  const { together } = listBothWays(folder, forwards);
  expect(together.map(([{ text }]) => text)).toEqual(["one", "two", "one"]);
});

test("any history is listed together as it is one by one", () => {
  const content = fc.constantFrom("", "one", "two\n", null);
  const changes = fc.dictionary(fc.constantFrom("a.py", "b.py", "src/a.py", "src/deep/c d.go"), content);
  const property = fc.property(
    fc.array(changes, { minLength: 2, maxLength: 4 }),
    fc.constantFrom(forwards, backwards),
    (steps, order) => {
      const releases = Object.fromEntries(steps.map((step, index) => [`v${index}`, step]));
      const { together, alone } = listBothWays(makeRepository({ "README.md": "kept" }, releases), order);
      expect(together).toEqual(alone);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 6 });
});
