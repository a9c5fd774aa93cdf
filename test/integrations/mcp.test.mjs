import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { afterAll, beforeAll, expect, test } from "vitest";
import { BIN, makeRepository, runScan, writeFiles } from "../support/repository.mjs";
import { EXAMPLE_PLUGIN, LEVEL_TWO } from "../support/stewardship.mjs";

const TOOL = {
  ...LEVEL_TWO,
  "pyproject.toml": '[project]\nname = "dock"\n[project.scripts]\ndock = "dock.cli:main"\n',
  "dock/__init__.py": "",
  "dock/cli.py": `import argparse

def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--token")
    commands = parser.add_subparsers()
    commands.add_parser("list", help="List the berths")
    commands.add_parser("tidy", help="Remove all berths")
    parser.parse_args()
`,
};
const only = ["stewardship"];
const client = new Client({ name: "test", version: "1" });

beforeAll(async () => {
  const args = [BIN, "mcp", "--plugin", EXAMPLE_PLUGIN];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env: process.env }));
  // Once it has the list, the client checks each answer against its tool's schema.
  await client.listTools();
});
afterAll(() => client.close());

async function call(name, input) {
  const { isError, content, structuredContent } = await client.callTool({ name, arguments: input });
  return isError ? { error: content[0].text } : { ...structuredContent, tokens: countTokens(content[0].text) };
}

test("five tools declare their input and output", async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(["scan", "explain", "diff", "review_evidence", "submit_ratings"]);
  for (const tool of tools)
    expect(tool).toMatchObject({ inputSchema: { type: "object" }, outputSchema: { type: "object" } });
});

test("the loop: scan, explain the next rung, fix it, and see the difference", async () => {
  const target = makeRepository(TOOL, { v1: {} });
  const summary = await call("scan", { target });
  expect(summary.tokens).toBeLessThan(1_500);
  expect(summary).toMatchObject({ surfaces: ["cli"], clux: { program: "dock" } });
  const { next, level } = summary.ladders.at(-1);
  expect([next, level]).toEqual(["stewardship.all.3", 2]);
  expect((await call("explain", { id: next })).explanations[0].fixes[0]).toContain("SECURITY.md");

  writeFiles(target, { "SECURITY.md": "Report to us.\n" });
  const { detail } = await call("scan", { target, only, detail: true });
  expect(detail.rungs[2]).toMatchObject({ verdict: "met", evidence: [{ path: "SECURITY.md", line: 1 }] });
  expect((await call("diff", { target, only })).levels).toEqual([{ ladder: "stewardship", before: 2, after: 3 }]);
});

test("a reviewer gets the evidence, and a rating counts only when its basis is there", async () => {
  const target = makeRepository(TOOL, { v1: {} });
  const evidence = await call("review_evidence", { target });
  expect(evidence.tokens).toBeLessThanOrEqual(8_000);
  expect(evidence.openSignals.map(({ id }) => id)).toContain("LRN-3");

  const finding = { severity: "high", confidence: 80, fix: "rename tidy to remove-all" };
  const ratings = [
    { id: "LRN-3", rating: 1, basis: { quote: "Remove all berths" }, finding },
    { id: "SAF-1", rating: 4, basis: { quote: "words that are nowhere" } },
  ];
  const result = await call("submit_ratings", { target, ...evidence.answerForm, ratings, detail: true });
  expect(result.refused).toMatchObject([{ id: "SAF-1" }]);
  expect(result.findings).toContainEqual(expect.objectContaining({ signal: "LRN-3", fix: finding.fix }));
  expect(result.detail.signals.find(({ id }) => id === "LRN-3").rating).toBe(1);
});

test("a mistake is an answer, not the end of the server, and no tool takes a plugin", async () => {
  expect(await call("scan", { target: "no/such/folder" })).toEqual({ error: "no such folder: no/such/folder" });
  expect((await call("scan", { target: "examples", plugins: ["./x.mjs"] })).error).toContain("plugins");
  expect((await call("explain", { id: "SEC-1" })).explanations).toHaveLength(1);
});

test("the server ends with its input", () => {
  expect(runScan(["mcp"], { input: "" })).toMatchObject({ status: 0, stdout: "" });
});
