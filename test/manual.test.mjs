import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import glob from "fast-glob";
import { expect, test } from "vitest";

const prose = (page) => readFileSync(page, "utf8").replace(/^ *```.*?^ *```/gms, "");
const anchorOf = (title) =>
  title
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
const anchorsOf = (page) => [...prose(page).matchAll(/^#+ (.+)/gm)].map(([, title]) => anchorOf(title));
const PAGES = glob.sync(["*.md", "docs/*.md"]);

test.each(PAGES)("every link in %s leads to a file and a heading", (page) => {
  const links = [...prose(page).matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]+))?\)/g)];
  const broken = links.filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test.each(PAGES)("every source path that %s names is there", (page) => {
  const paths = [
    ...prose(page).matchAll(/`((?:src|detectors|grammars|ladders|scripts|bench|test)\/[\w/.-]+\.(?:ts|mjs|yaml))`/g),
  ];
  expect(paths.map(([, path]) => path).filter((path) => !existsSync(path))).toEqual([]);
});
