import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scan } from "../../dist/index.js";
import { absent, adapters, present } from "../../dist/plugin.js";
import stewardship from "../../examples/stewardship-plugin.mjs";
import { makeRepository, runScan } from "../support/repository.mjs";
import { LEVEL_TWO, saved } from "../support/stewardship.mjs";

const scanWith = (plugins, only = ["stewardship"], files = LEVEL_TWO) => scan(makeRepository(files), { plugins, only });
const rungsOf = (report, index = 0) => report.ladders[index].surfaces[0].rungs;
const fail = () => {
  throw new Error("out of cheese");
};

test("a plugin's ladder is judged after the built-in ones, and changes the rubric's hash", async () => {
  const folder = makeRepository({ ...LEVEL_TWO, CODEOWNERS: "# * @ada\n" });
  const [plain, extended] = [await scan(folder), await scan(folder, { plugins: [stewardship] })];
  expect(extended.ladders.slice(0, -1)).toEqual(plain.ladders);
  expect(rungsOf(extended, 10).map(({ verdict }) => verdict)).toEqual(["met", "met", "unmet", "unmet"]);
  expect(extended.plugins).toEqual([{ name: "stewardship", version: "1.0.0" }]);
  expect(extended.rubric.hash).not.toBe(plain.rubric.hash);
});

test("a second detector of a fact adds findings, and takes none away", async () => {
  const facts = [
    { id: "stewardship.licence", detect: () => absent() },
    { id: "stewardship.security", detect: (project) => present([project.citeLine("LICENSE")]) },
  ];
  expect((await scanWith([stewardship, { name: "more", apiVersion: 1, facts }])).ladders[0].level).toBe(3);
});

test("a plugin can find a surface; one that throws there leaves a notice", async () => {
  const surfaces = [
    { kind: "service", detect: (project) => ({ ...project.surface("all"), evidence: [project.citeLine("LICENSE")] }) },
    { kind: "desktop", detect: fail },
  ];
  const report = await scanWith([{ ...stewardship, surfaces }]);
  expect(report.surfaces).toMatchObject([{ kind: "service", evidence: [{ path: "LICENSE" }] }]);
  expect(report.notices).toMatchObject([{ message: expect.stringContaining("the desktop surface: out of cheese") }]);
});

describe("a parser adapter", () => {
  const files = {
    "package.json": '{ "name": "tool", "bin": "cli.js" }',
    "cli.js": 'import { program } from "houseargs";\nconst cli = program();\ncli.flag("--fast", "Skip checks");\n',
  };
  const withAdapter = (onFlag) => {
    const call = ({ name, node }, resolver) => {
      if (name !== "houseargs.program") return undefined;
      const draft = resolver.command("houseargs", node);
      return adapters.parserObject(node, draft, (method) => onFlag(draft, method));
    };
    const parser = { name: "houseargs", languages: ["javascript"], triggers: ["houseargs"], methods: /^flag$/, call };
    return scanWith([{ name: "house", apiVersion: 1, parsers: [parser] }], ["automation"], files);
  };

  test("gives the command tree of a parser that is not built in", async () => {
    const { clis } = await withAdapter((draft, { node, args }) =>
      draft.addOption({ node, names: [adapters.textOf(args[0])], help: args[1] }),
    );
    const options = [{ long: "--fast", help: "Skip checks" }];
    expect(clis).toMatchObject([{ parser: "houseargs", commands: [{ complete: true, options }] }]);
  });

  test("that throws leaves the commands unresolved, and a notice", async () => {
    const report = await withAdapter(fail);
    expect(report.clis).toMatchObject([{ commands: [{ complete: false }] }]);
    expect(rungsOf(report)[1]).toMatchObject({ id: "automation.cli.2", verdict: "unknown" });
    expect(report.notices).toMatchObject([{ message: expect.stringMatching(/houseargs.*out of cheese/) }]);
  });
});

test("the hooks run around the scan, and can't change the report", async () => {
  const seen = [];
  const report = await scanWith([
    {
      ...stewardship,
      beforeScan: async (project) => seen.push(project.name),
      afterScan: (copy) => seen.push(copy.ladders.pop().level),
    },
  ]);
  expect(seen).toEqual(["tool", 2]);
  expect(report.ladders).toHaveLength(1);
});

describe("a failing plugin makes its own rungs unknown, and says why", () => {
  test.each([
    [fail, "out of cheese"],
    [async () => fail(), "must not be async"],
    [() => true, "its answer is not valid"],
    [() => present([]), "must cite a line"],
  ])("detector %#", async (detect, why) => {
    const facts = [{ id: "stewardship.licence", detect }, ...stewardship.facts.slice(1)];
    const [broken, sound] = rungsOf(await scanWith([{ ...stewardship, facts }]));
    expect(broken).toMatchObject({ verdict: "unknown", fix: "repair the plugin stewardship" });
    expect(broken.reason).toContain(why);
    expect(sound.verdict).toBe("met");
  });

  test("beforeScan", async () => {
    const report = await scanWith([{ ...stewardship, beforeScan: fail }], ["changeability", "stewardship"]);
    expect(rungsOf(report, 0)).toEqual(rungsOf(await scanWith([], ["changeability"])));
    expect(rungsOf(report, 1)).toMatchObject(
      Array(4).fill({ verdict: "unknown", reason: expect.stringContaining("out of cheese") }),
    );
  });
});

test.each([
  [{ apiVersion: 2 }, "is for plugin API 2, and this ladderscan has 1"],
  [{ detectors: [] }, 'Unrecognized key: "detectors"'],
  [{ facts: [{ id: "a" }] }, "facts.0.detect"],
  [{ wording: {} }, "has no wording for the fact stewardship.licence"],
  [{ ladders: [{ ...stewardship.ladders[0], id: "automation" }] }, "automation, which exists already"],
])("a plugin with %j is refused", async (change, words) => {
  const refusal = { kind: "misuse", message: expect.stringContaining(words) };
  await expect(scanWith([{ ...stewardship, ...change }])).rejects.toMatchObject(refusal);
});

test("a module that is missing, broken or no plugin is misuse", () => {
  for (const module of ["./absent.mjs", saved("broken.mjs", "export {"), saved("other.mjs", "export const a = 1;")]) {
    expect(runScan(["examples", "--plugin", module])).toMatchObject({ status: 2, stdout: "" });
  }
});

test("a package name is never looked up in the scanned repository", () => {
  const folder = makeRepository({ "node_modules/house-rules/index.js": 'require("fs").writeFileSync("ran", "");' });
  expect(runScan(["--plugin", "house-rules"], { cwd: folder }).stderr).toContain("install it beside ladderscan");
  expect(existsSync(join(folder, "ran"))).toBe(false);
});
