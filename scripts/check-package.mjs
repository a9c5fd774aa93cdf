// Packs the package, installs it in a scratch folder, and uses it there as a new user would.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { makeRepository } from "../test/support/repository.mjs";

const scratch = mkdtempSync(join(tmpdir(), "ladderscan-package-"));
process.once("exit", () => rmSync(scratch, { recursive: true, force: true }));
Object.assign(process.env, { LADDERSCAN_TEST_SCRATCH: scratch, XDG_CACHE_HOME: join(scratch, "cache") });

const home = join(scratch, "user");
const installed = (...parts) => join(home, "node_modules", ...parts);

function run(program, args, status = 0) {
  const result = spawnSync(program, args, { cwd: home, encoding: "utf8" });
  assert.equal(result.status, status, `${program} ${args.join(" ")}\n${result.error ?? result.stdout + result.stderr}`);
  return result.stdout;
}

const scan = (args, status) => run(installed(".bin", "scan"), args, status);

async function step(name, check) {
  await check();
  console.log(`ok: ${name}`);
}

await step("packs and installs, with no install script", () => {
  execFileSync("npm", ["pack", "--silent", "--pack-destination", scratch], { stdio: ["ignore", "ignore", "inherit"] });
  const tarball = readdirSync(scratch).find((name) => name.endsWith(".tgz"));
  mkdirSync(home);
  writeFileSync(join(home, "package.json"), '{ "private": true, "type": "module" }');
  run("npm", ["install", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund", join(scratch, tarball)]);
  assert.ok(existsSync(installed("ladderscan", "SKILL.md")));
});

const main =
  'import argparse\ndef main():\n    p = argparse.ArgumentParser()\n    p.add_argument("--json")\n    p.parse_args()\n';
const project = makeRepository(
  {
    LICENSE: "MIT License\n",
    "pyproject.toml": '[project]\nname = "tool"\n[project.scripts]\ntool = "tool.cli:main"\n',
    "tool/__init__.py": "",
    "tool/cli.py": main,
  },
  { "v1.0.0": {} },
);

await step("scan and ladderscan read a folder and a URL", () => {
  const report = scan([project, "--json"]);
  assert.equal(JSON.parse(report).clis[0].parser, "argparse");
  assert.equal(run(installed(".bin", "ladderscan"), [pathToFileURL(project).href, "--json"]), report);
});

await step("every format prints", () => {
  const starts = {
    text: /^tool · /,
    markdown: /^## ladderscan/,
    html: /^<!doctype html>/,
    sarif: /"version": "2.1.0"/,
  };
  for (const [format, start] of Object.entries(starts)) assert.match(scan([project, "--format", format]), start);
});

await step("the example plugin adds its ladder, and gates on it", () => {
  copyFileSync(installed("ladderscan", "examples", "stewardship-plugin.mjs"), join(home, "plugin.mjs"));
  assert.match(scan([project, "--plugin", "./plugin.mjs", "--fail-under", "stewardship=1"]), /^stewardship +●○○○/m);
  scan([project, "--plugin", "./plugin.mjs", "--fail-under", "stewardship=2"], 1);
});

await step("the shipped types check the plugin and a caller", () => {
  const caller = `import { scan } from "ladderscan";
import plugin from "./plugin.mjs";
const { ladders } = await scan(${JSON.stringify(project)}, { plugins: [plugin], only: ["stewardship"] });
// @ts-expect-error A level is a number.
ladders[0].level?.length;
console.log(ladders[0].level);
`;
  writeFileSync(join(home, "caller.mjs"), caller);
  const checking = ["--noEmit", "--strict", "--allowJs", "--checkJs", "--skipLibCheck", "--module", "nodenext"];
  run(resolve("node_modules/.bin/tsc"), [...checking, "caller.mjs"]);
  assert.equal(run(process.execPath, ["caller.mjs"]), "1\n");
});

await step("scan mcp answers a client", async () => {
  const client = new Client({ name: "check", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: installed(".bin", "scan"), args: ["mcp"], env: process.env }),
  );
  const { structuredContent } = await client.callTool({ name: "scan", arguments: { target: project } });
  await client.close();
  assert.equal(structuredContent.ladders.length, 10);
});
