import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { renderReport, scan } from "../../dist/index.js";
import { markdownCode, markdownText } from "../../src/render/escape.ts";
import { evidenceLink } from "../../src/render/links.ts";
import { git, makeRepository, runScan, writeFiles } from "../support/repository.mjs";
import { EXAMPLE_PLUGIN, LEVEL_TWO, scanStewardship } from "../support/stewardship.mjs";
import { needChromium, openPage } from "../support/tools.mjs";

const HOSTILE = "</code><script>document.title='ran'</script> ``|[x](y) @ada \x1b[31m";
const FILES = {
  ...LEVEL_TWO,
  LICENSE: `${HOSTILE}\n`,
  ".ladderscan.yaml": JSON.stringify({ waivers: [{ rung: "stewardship.all.4", reason: HOSTILE }] }),
  "package.json": '{ "name": "tool", "bin": "bin/the cli.js", "dependencies": { "commander": "14" } }',
  "bin/the cli.js": `import { program } from "commander";
program.command("list").option("--dry_run").action(() => console.log("[]"));
program.command("delete").option("--token <token>", "The API token").action(() => {});
program.parse();
`,
};
const plugins = [EXAMPLE_PLUGIN];
let folder;
let report;

beforeAll(async () => {
  folder = makeRepository(FILES, { "v1.0.0": {} });
  git(folder, "remote", "add", "origin", "git@github.com:team/tool.git");
  report = await scan(folder, { plugins });
});

test.each([
  ["https://github.com/a/b", "https://github.com/a/b/blob/c0ffee/pkg/x%20%281%29.js#L7"],
  ["https://gitlab.com/a/g/b", "https://gitlab.com/a/g/b/-/blob/c0ffee/pkg/x%20%281%29.js#L7"],
  ["https://codeberg.org/a/b", "https://codeberg.org/a/b/src/commit/c0ffee/pkg/x%20%281%29.js#L7"],
  ["https://bitbucket.org/a/b", "https://bitbucket.org/a/b/src/c0ffee/pkg/x%20%281%29.js#lines-7"],
  ["javascript:alert(1)", undefined],
  [null, undefined],
])("a line at %s is linked as %s", (url, link) => {
  expect(evidenceLink({ url, commit: "c0ffee", folder: "pkg/" }, { path: "x (1).js", line: 7 })).toBe(link);
});

describe("Markdown", () => {
  test("has the gate, a row a ladder, and links at the commit; the repository's text stays text", () => {
    const { stdout } = scanStewardship(folder, "--format", "markdown", "--fail-under", "stewardship=3");
    expect(stdout).toContain("### Gate failed");
    expect(stdout).toContain("| stewardship | ●●○○ | **L2** | add SECURITY.md, with an address to report to |");
    expect(stdout).toContain(`(https://github.com/team/tool/blob/${report.repository.commit}/LICENSE#L1)`);
    expect(stdout).toContain("``` </code><script>");
    expect(stdout.replace(/``` .* ```/g, "")).not.toMatch(/(?<!\\)<script|\[x\]\(|@ada/);
    expect(stdout).not.toContain("\x1b");
  });

  test("escaping leaves no mark bare, and no code span can be closed from inside", () => {
    const texts = fc.string({ unit: fc.constantFrom(..."a1 \n\\`*_[]<>|&#@:.-") });
    const staysText = (text) => {
      const unescaped = markdownText(text).replaceAll("&#8203;", "").replace(/\\./g, "a");
      expect(unescaped).not.toMatch(/[\n\\`*_[\]<>|&#]|^-/);
      const [fence = "", ...runs] = markdownCode(text, { inTable: true }).match(/`+/g) ?? [];
      expect(runs.slice(0, -1).filter((run) => run.length >= fence.length)).toEqual([]);
      expect(markdownCode(text, { inTable: true })).not.toMatch(/(?<!\\)\||\\\\\|/);
    };
    fc.assert(fc.property(texts, staysText), { seed: 6 });
  });
});

describe("SARIF", () => {
  const sarifOf = async (scanned) => JSON.parse(await renderReport(scanned, "sarif", { plugins }));

  test("validates against the schema, and places every result in a file of the repository", async () => {
    // The OASIS SARIF 2.1.0 schema, as Microsoft ships it. It is draft 4, and differs from draft 7 only in these keys.
    const path = createRequire(import.meta.url).resolve("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
    const { $schema: _draft, id: _id, ...schema } = JSON.parse(readFileSync(path, "utf8"));
    const isValid = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
    const sarif = await sarifOf(report);
    expect(isValid(sarif), JSON.stringify(isValid.errors)).toBe(true);

    const [{ results, tool }] = sarif.runs;
    for (const { ruleId, ruleIndex, locations } of results) {
      expect(tool.driver.rules[ruleIndex]).toMatchObject({
        id: ruleId,
        shortDescription: { text: expect.any(String) },
      });
      expect(Object.keys(FILES)).toContain(decodeURIComponent(locations[0].physicalLocation.artifactLocation.uri));
    }
    expect(results.filter(({ ruleId }) => ruleId.startsWith("stewardship"))).toMatchObject([
      { ruleId: "stewardship.all.3", level: "warning" },
      { ruleId: "stewardship.all.4", level: "note", suppressions: [{ kind: "external" }] },
    ]);
  });

  test("fingerprints are distinct, and stay when lines move", async () => {
    const fingerprints = ({ runs }) =>
      runs[0].results.map(({ partialFingerprints }) => partialFingerprints["ladderscan/v1"]);
    const moved = makeRepository(FILES, { "v1.0.0": {} });
    writeFiles(moved, { "bin/the cli.js": `\n\n${FILES["bin/the cli.js"]}` });
    const before = fingerprints(await sarifOf(report));
    expect(new Set(before).size).toBe(before.length);
    expect(fingerprints(await sarifOf(await scan(moved, { plugins })))).toEqual(before);
  });
});

const chromium = needChromium();

chromium.test("the HTML page stands alone, and works by keyboard, in the dark and on a phone", async () => {
  const page = await openPage(chromium, { viewport: { width: 360, height: 740 }, offline: true });
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.setContent(runScan([folder, "--format", "html", "--plugin", EXAMPLE_PLUGIN]).stdout);
  expect(await page.locator(".glance a").count()).toBe(11);
  expect(await page.locator(".clux .range").count()).toBeGreaterThan(3);

  const rung = page.locator('[id="stewardship.all.1"]');
  expect(await rung.getByRole("link").isVisible()).toBe(false);
  await page.locator(".glance a").last().focus();
  for (const key of ["Enter", "Tab", "Enter", "Tab"]) await page.keyboard.press(key);
  expect(await page.locator(":focus").getAttribute("href")).toContain(`/blob/${report.repository.commit}/LICENSE#L1`);
  expect(await rung.innerText()).toContain("It has a licence.");
  expect(await rung.innerText()).toContain("<script>document.title='ran'</script>");
  expect(await page.locator("script").count()).toBe(0);

  await page.locator("details").evaluateAll((all) => all.map((details) => details.setAttribute("open", "")));
  const overflowing = (all) => all.filter((box) => box.scrollWidth > box.clientWidth).length;
  expect(await page.locator("html, .card").evaluateAll(overflowing)).toBe(0);

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await background()).not.toBe(light);
  expect(requests).toEqual([]);
});
