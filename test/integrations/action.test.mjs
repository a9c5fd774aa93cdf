import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { git, makeRepository, scratchFolder } from "../support/repository.mjs";
import { EXAMPLE_PLUGIN, LEVEL_TWO, saved } from "../support/stewardship.mjs";
import { needTool } from "../support/tools.mjs";

const ACTION = readFileSync("action.yml", "utf8");
const actionlint = needTool("actionlint");

/** Runs the action's scanning step as a runner would, in a shallow checkout without tags. */
function runAction(given) {
  const origin = makeRepository(LEVEL_TWO, { "v1.0.0": {}, "v1.1.0": { LICENSE: null } });
  const checkout = scratchFolder();
  git(checkout, "clone", "--quiet", "--depth=1", "--no-tags", pathToFileURL(origin).href, ".");
  const { inputs, runs } = parse(ACTION);
  const step = runs.steps.find(({ id }) => id === "scan");
  const values = { plugins: EXAMPLE_PLUGIN, only: "stewardship", ...given };
  const fill = (text) => text.replace(/\$\{\{ inputs\.(\S+) \}\}/, (_, name) => values[name] ?? inputs[name].default);
  const env = {
    ...process.env,
    ...Object.fromEntries(Object.entries(step.env).map(([name, text]) => [name, fill(text)])),
    GITHUB_ACTION_PATH: resolve("."),
    GITHUB_OUTPUT: saved("output", ""),
    GITHUB_STEP_SUMMARY: saved("summary", ""),
    RUNNER_TEMP: scratchFolder(),
  };
  const result = spawnSync("bash", ["-c", step.run], { cwd: checkout, env, encoding: "utf8" });
  const [outputs, summary] = [env.GITHUB_OUTPUT, env.GITHUB_STEP_SUMMARY].map((path) => readFileSync(path, "utf8"));
  return { ...result, checkout, outputs, summary };
}

test("the action fetches the tags, and writes its summary and outputs even when the gate fails", () => {
  const { status, stdout, checkout, outputs, summary } = runAction({ "baseline-ref": "v1.0.0" });
  expect(status, stdout).toBe(1);
  expect(git(checkout, "tag")).toBe("v1.0.0\nv1.1.0");
  expect(summary).toContain("### Gate failed");
  expect(stdout).toMatch(/^::stop-commands::.*\n\ngate failed\n/);
  expect(outputs.match(/^\w+/gm).sort()).toEqual(Object.keys(parse(ACTION).outputs).sort());
  expect(JSON.parse(readFileSync(outputs.match(/^sarif=(.*)/m)[1], "utf8")).version).toBe("2.1.0");
});

test("the action passes without gates, and refuses a mistyped one", () => {
  expect(runAction({}).status).toBe(0);
  expect(runAction({ "fail-on-removal": "yes" }).status).toBe(2);
});

actionlint.test("actionlint accepts the example workflow with the action, and checks its inputs", () => {
  const example = readFileSync("examples/github-workflow.yml", "utf8").replaceAll("OWNER/ladderscan@main", "./");
  const lint = (workflow) => {
    const folder = makeRepository({ "action.yml": ACTION, ".github/workflows/scan.yml": workflow }, {});
    return spawnSync(actionlint.path, [], { cwd: folder, encoding: "utf8" });
  };
  expect(lint(example)).toMatchObject({ status: 0, stdout: "" });
  expect(lint(example.replace("fail-under", "fail-below")).stdout).toContain('input "fail-below" is not defined');
});
