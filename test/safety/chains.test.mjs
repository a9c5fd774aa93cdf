import { expect, test, vi } from "vitest";
import { originOf } from "../../detectors/kit/index.ts";
import { scan } from "../../dist/index.js";
import { openProject } from "../../src/open-project.ts";
import { limits } from "../../src/safety/limits.ts";
import { rungsOf } from "../support/reports.mjs";
import { makeRepository, writeFiles } from "../support/repository.mjs";
import { linesOf, noticesOf, TOOL, verdictsOf } from "./support.mjs";

const LINKS = 1_000;
const aliases = (count) => linesOf(count, (n) => `const a${n} = a${n + 1};`);
const calls = (count) => linesOf(count, (n) => `function f${n}() { return f${n + 1}(); }`);
const scanWith = (source) => scan(makeRepository({ ...TOOL, "src/cli.js": source }), { cache: false });

test.each([
  ["aliases", `a0.log;\n${aliases(LINKS)}const a${LINKS} = console;`, "console.log"],
  ["calls", `f0().log;\n${calls(LINKS)}function f${LINKS}() { return console; }`, "console.log"],
  ["aliases that loops", `a0.log;\n${aliases(LINKS)}const a${LINKS} = a0;`, "?a0.log"],
])("a long chain of %s is followed to its end", async (_, source, origin) => {
  const { project } = await openProject(makeRepository({ "a.js": source }), { cache: false });
  expect(originOf(project, project.code("a.js").body[0])).toBe(origin);
});

test("past the limit on following a name, what depended on it is unknown", async () => {
  vi.stubEnv("LADDERSCAN_DEBUG", "");
  const printing = (count) =>
    `${TOOL["src/cli.js"].replace("console.log", "a0.log")}${aliases(count)}const a${count} = console;\n`;
  const [within, past] = [await scanWith(printing(LINKS)), await scanWith(printing(limits.nameSteps / 2))];
  expect(verdictsOf(within)).toEqual(verdictsOf(await scanWith(TOOL["src/cli.js"])));
  const turned = rungsOf(past).filter(({ id, verdict }) => verdict !== verdictsOf(within)[id]);
  expect(new Set(turned.map(({ verdict }) => verdict))).toEqual(new Set(["unknown"]));
  expect(JSON.stringify(past.notices)).toContain(`over ${limits.nameSteps} steps`);
});

const chained = (count) =>
  TOOL["src/cli.js"].replace(".action", `${linesOf(count, (n) => `.option("--o${n}", "Sets one")`)}.action`);

test("a chain of method calls is read, or past the limit on nesting is unknown", async () => {
  const [within, past] = [
    await scanWith(chained(limits.nesting / 2 - 20)),
    await scanWith(chained(limits.nesting / 2)),
  ];
  expect([within.notices, verdictsOf(within)["automation.cli.2"]]).toEqual([[], "met"]);
  expect(noticesOf(past)).toEqual({ "src/cli.js": "skipped: nested over 1000 levels deep" });
  expect(verdictsOf(past)["automation.cli.2"]).toBe("unknown");
});

test("a chain that is nearly too deep comes back from the cache", async () => {
  const folder = makeRepository({ ...TOOL, "src/cli.js": chained(limits.nesting / 2 - 20) });
  await scan(folder);
  writeFiles(folder, { "notes.md": "Another file" });
  const again = await scan(folder);
  expect([again.notices, again]).toEqual([[], await scan(folder, { cache: false })]);
});
