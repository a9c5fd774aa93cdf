import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseTargets } from "../../src/batch/targets.ts";

const parse = (text) => parseTargets(text, "/lists");

test.each([
  ["acme/tool", "https://github.com/acme/tool"],
  ["  - acme/tool,  # a favourite", "https://github.com/acme/tool"],
  ["https://github.com/acme/tool/tree/main/docs", "https://github.com/acme/tool"],
  ["gitlab.example/group/sub/tool/-/issues", "https://gitlab.example/group/sub/tool"],
  ["git@example.com:acme/tool.git", "git@example.com:acme/tool.git"],
  ["https://me:secret@example.com/acme/tool", "https://example.com/acme/tool"],
  ['"../my projects/outil é"', "file:///my%20projects/outil%20%C3%A9"],
])("%s", (line, url) => {
  expect(parse(line).targets.map(({ address }) => address.shown)).toEqual([url]);
});

test.each([
  "--upload-pack=touch",
  "ext::sh -c id",
  "ftp://example.com/a",
  "https://github.com/acme",
  "https://a.example/x https://a.example/y",
])("%s is refused with its line", (line) => {
  expect(parse(`# list\n\n${line}`)).toMatchObject({ targets: [], refused: [{ line: 3 }] });
});

test("every spelling of a repository is one target, whatever the comments and line ends", () => {
  const spellings = [
    (name) => name,
    (name) => `${name}.git`,
    (name) => `github.com/${name.toUpperCase()}`,
    (name) => `https://www.github.com/${name}/`,
    (name) => `git@github.com:${name}.git\t# ssh`,
  ];
  const row = fc.tuple(
    fc.constantFrom("acme/tool", "acme/tool.js", "acme-tool/js", "b/c"),
    fc.constantFrom(...spellings),
  );
  const property = fc.property(
    fc.array(row),
    fc.constantFrom("\n", "\r\n", "\r", "\n\n# note\n"),
    (rows, separator) => {
      const { targets, refused } = parse(rows.map(([name, spell]) => spell(name)).join(separator));
      expect(refused).toEqual([]);
      expect(targets.map(({ id }) => id)).toEqual([...new Set(rows.map(([name]) => parse(name).targets[0].id))]);
      expect(targets).toHaveLength(new Set(rows.map(([name]) => name)).size);
    },
  );
  fc.assert(property, { seed: 1 });
});

test("an id stays as stores have it", () => {
  expect(parse("Acme/Tool.js").targets[0].id).toBe("acme-tool-js-24681bbd");
});

test("any text gives ids that are safe as folder names", () => {
  const pieces = fc.constantFrom(
    "https://",
    "file://",
    "a",
    "..",
    "/",
    "\\",
    "@",
    ":",
    "-",
    " ",
    "#",
    "%2f",
    "\n",
    "é",
  );
  const property = fc.property(fc.string({ unit: pieces }), (text) => {
    expect(parse(text).targets.filter(({ id }) => !/^[a-z\d][a-z\d-]*$/.test(id))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("the shipped list has about a hundred distinct projects", () => {
  const { targets, refused } = parse(readFileSync("nightly/targets.txt", "utf8"));
  expect(refused).toEqual([]);
  expect(targets.length).toBeGreaterThanOrEqual(100);
});
