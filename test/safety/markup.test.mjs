import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { startScan } from "../support/processes.mjs";
import { BIN, git, makeRepository, scratchFolder } from "../support/repository.mjs";
import { TOOL } from "./support.mjs";

const MARKUP = "<blink>[a](b)`|\x1b[31m\x9b\u202e";
// Git refuses brackets and ASCII controls in a tag's name.
const TAG = "<blink>`|\x9b\u202e";
const CONTROL = /.{0,60}(?:(?!\n)\p{Cc}|\u202e)/u;
const CODE_IN_MARKDOWN = /^(`{3,})[^\n]*\n[\s\S]*?^\1$|(?<![\\`])(`+)(?!`).+?(?<!`)\2(?!`)/gm;

const entry = `src/${MARKUP}\n# cli.js`;
const sourceWith = (option) => `import { Command } from "commander";
const program = new Command(${JSON.stringify(MARKUP)}); // ${MARKUP}
program.command(${JSON.stringify(`delete${MARKUP}`)}).option("${option}", ${JSON.stringify(MARKUP)}); // ${MARKUP}
program.option("--token <value>", "", ${JSON.stringify(MARKUP)}); // ${MARKUP}
program.parse();
`;
let folder;

beforeAll(() => {
  const files = {
    ...TOOL,
    "package.json": JSON.stringify({ name: MARKUP, bin: { [MARKUP]: entry }, dependencies: { commander: "14" } }),
    "README.md": `# ${MARKUP}\n`,
    "src/cli.js": null,
    [entry]: sourceWith("--old"),
    [`src/${MARKUP}.js`]: { link: "gone" },
  };
  const made = makeRepository(files, { [`${TAG}-1.0.0`]: {}, [`${TAG}-1.1.0`]: { [entry]: sourceWith("--new") } });
  folder = join(scratchFolder(), MARKUP);
  git(made, "clone", "--quiet", ".", folder);
});

const EXPECTATIONS = {
  text: (output) => output,
  json: (output) => JSON.parse(output),
  sarif: (output) => JSON.parse(output),
  html: (output) => expect(output).not.toContain("<blink"),
  markdown: (output) =>
    expect(output.replace(CODE_IN_MARKDOWN, "").match(/.{0,80}(?:(?<!\\)<blink|\[a\]\(b\))/)).toBeNull(),
};

test.each([
  ...["text", "json", "markdown", "html", "sarif"].map((format) => ["--verbose", format]),
  ...["text", "json", "markdown"].map((format) => ["review --verbose", format]),
  ...["json", "markdown"].map((format) => ["review --evidence", format]),
  ...["text", "json", "markdown"].map((format) => [`diff ${TAG}-1.0.0 .`, format]),
])("%j as %s keeps names and excerpts text", async (command, format) => {
  const { status, stdout, stderr } = await startScan([...command.split(" "), "--format", format], {}, folder).ended;
  expect(status).toBe(0);
  expect(stdout).toContain("blink");
  expect((stdout + stderr).match(CONTROL)?.[0]).toBeUndefined();
  EXPECTATIONS[format](stdout);
});

test("an answer over MCP holds no control character", async () => {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp"], env: process.env }));
  onTestFinished(() => client.close());
  const { tools } = await client.listTools();
  const scanning = tools.filter(({ inputSchema }) => inputSchema.properties.target && !inputSchema.required?.length);
  expect(scanning.length).toBeGreaterThan(2);
  for (const { name, inputSchema } of scanning) {
    const input = { target: folder, ...(inputSchema.properties.detail && { detail: true }) };
    const { isError, content } = await client.callTool({ name, arguments: input });
    expect(isError, content[0].text).toBeUndefined();
    expect(content[0].text.match(CONTROL)?.[0]).toBeUndefined();
  }
});
