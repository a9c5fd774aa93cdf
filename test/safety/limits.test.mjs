import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scan } from "../../dist/index.js";
import { parseData } from "../../src/project/data-formats.ts";
import { limits } from "../../src/safety/limits.ts";
import { startScan } from "../support/processes.mjs";
import { rungOf, rungsOf } from "../support/reports.mjs";
import { git, makeRepository, writeFiles } from "../support/repository.mjs";
import { cappedAt, kindsOf, linesOf, noticesOf, TOOL } from "./support.mjs";

const DEEP = 100_000;
const nested = (open, close) => open.repeat(DEEP) + close.repeat(DEEP);
const REPORT_PEAK = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";
const capped = cappedAt(2 ** 30);

function addTags(folder, count) {
  const head = git(folder, "rev-parse", "HEAD");
  writeFileSync(
    join(folder, ".git/packed-refs"),
    linesOf(count, (index) => `${head} refs/tags/v0.1.${index}`),
  );
}

capped.test("a 200 MB file, a 5 MB line, 100,000 brackets and 20,000 tags fit under a cap of 1 GB", async () => {
  const folder = makeRepository(TOOL, { "v1.0.0": {} });
  const files = {
    "src/huge.js": "",
    "src/line.js": `export const a = "${"a".repeat(5e6)}";`,
    "src/wide.py": `import logging; a = "${"a".repeat(1e6)}"`,
    "src/deep.js": `console.log(${nested("[\n", "]\n")});`,
    "docs/line.md": "a".repeat(5e6),
  };
  writeFiles(folder, files);
  truncateSync(join(folder, "src/huge.js"), 200 * 2 ** 20);
  addTags(folder, 20_000);

  const env = { NODE_OPTIONS: `--import=${REPORT_PEAK}` };
  const { status, stdout, stderr } = await startScan([folder, "--json", "--quiet"], env, undefined, capped.launcher)
    .ended;
  const report = JSON.parse(stdout);
  expect([status, kindsOf(report), report.contracts.releases.at(-2)]).toEqual([0, ["cli"], "v0.1.19999"]);
  expect(noticesOf(report)).toMatchObject({
    "src/huge.js": "skipped: over 2 MB",
    "src/line.js": "skipped: over 2 MB",
    "src/deep.js": "skipped: nested over 1000 levels deep",
  });
  expect(rungsOf(report).some(({ verdict, reason }) => verdict === "unknown" && /was not read/.test(reason))).toBe(
    true,
  );
  const peakKilobytes = Number(stderr);
  expect(peakKilobytes).toBeGreaterThan(0);
  expect(peakKilobytes).toBeLessThan(2 ** 20);
});

test("past the limit on tags there is a notice, and no release is compared", async () => {
  const folder = makeRepository(TOOL, { "v1.0.0": {} });
  addTags(folder, limits.tags);
  const report = await scan(folder, { cache: false, only: ["stability"] });
  expect([noticesOf(report)[".git"], report.contracts.releases]).toEqual(["skipped: over 50000 tags", []]);
  expect(rungOf(report, "stability.all.4").verdict).toBe("unknown");
});

test.each([
  [
    "src/cli.js",
    `${TOOL["src/cli.js"]}${"let a;\n".repeat(1000)}//${"a".repeat(limits.lineLength)}`,
    "has a line of over",
  ],
  ["package.json", TOOL["package.json"].padEnd(limits.dataFileBytes + 1), "over 16 MB"],
  [".gitattributes", `${"*a".repeat(20)}b linguist-vendored\n`, "over 4 wildcards"],
])("%s past a limit gets a notice", async (path, text, message) => {
  const report = await scan(makeRepository({ ...TOOL, [path]: text }), { cache: false });
  expect(noticesOf(report)[path]).toContain(message);
});

const multiplied = (written) =>
  `a0: &a0 { x: 1 }\n${linesOf(40, (n) => `a${n + 1}: &a${n + 1} ${written(`[*a${n}, *a${n}]`)}`)}`;

test.each([
  ["deep", "json", nested("[", "]"), /nested over/],
  ["deep", "yaml", nested("[", "]"), /nested over/],
  ["deep", "toml", `a = ${nested("[", "]")}`, /nested/],
  ["dotted", "toml", `[${"a.".repeat(DEEP)}a]`, /nested over/],
  ["deep", "xml", nested("<a>", "</a>"), /nested/],
  ["self-containing", "yaml", "a: &a [*a]", /nested over/],
  ["multiplying", "yaml", multiplied((list) => list), /alias/],
  ["merging", "yaml", multiplied((list) => `{ <<: ${list} }`), /alias/],
  ["much anchored", "yaml", linesOf(limits.yamlAliases + 1, (n) => `- &a${n} x`), /anchors and aliases/],
  ["widely copied", "yaml", `a: &a [${"1,".repeat(3000)}]\nb: [${"*a,".repeat(3000)}]`, /values/],
  ["long", "yaml", "- a\n".repeat(limits.yamlMarks), /lines and items/],
])("%s %s is refused", (_, format, text, message) => {
  expect(() => parseData(format, text)).toThrow(message);
});

test("XML entities stay as they are written", () => {
  expect(parseData("xml", '<!DOCTYPE a [<!ENTITY e "text">]><a>&e;</a>')).toEqual([{ a: "&e;" }]);
});
