import type { Cli, Command } from "../commands/inventory.ts";
import { projectFiles } from "../files/roles.ts";
import {
  absent,
  type Code,
  type Evidence,
  type Fact,
  type FieldNode,
  fileNameOf,
  fileTest,
  firstOf,
  folderOf,
  importsAny,
  type Node,
  nameOf,
  type Project,
  presentIf,
  searchCode,
  within,
  wordsOf,
} from "../kit/index.ts";
import { programFact } from "./fact.ts";
import { isFormatChoice, visibleCommands } from "./options.ts";

const SCHEMA_FILE = /\.(?:xsd|proto)$|schemas?(?:\/[^/]{1,80}){0,3}\.(?:json|ya?ml)$|schema[^/]{0,40}\.json$/i;
const MCP_SERVERS = [
  "@modelcontextprotocol/sdk/server",
  "@modelcontextprotocol/server",
  "fastmcp",
  "mcp.server",
  "rmcp",
  "github.com/mark3labs/mcp-go/server",
  "github.com/modelcontextprotocol/go-sdk",
  "ModelContextProtocol.Server",
  "io.modelcontextprotocol.server",
  "io.modelcontextprotocol.kotlin.sdk.server",
  "github.com/metoro-io/mcp-golang",
  "rust_mcp_sdk",
  "fast_mcp",
  "Mcp.Server",
  "PhpMcp.Server",
];

/** The schema files, outside tests and vendored code, whose name says that they describe a subject. */
export function schemasOf(project: Project, describes: (words: string, path: string) => boolean): Evidence[] {
  const files = project.get(projectFiles);
  return project.paths
    .filter((path) => SCHEMA_FILE.test(path) && !/^(?:test|vendored|example)$/.test(files.get(path)?.role ?? ""))
    .filter((path) => !/config|settings|input/i.test(fileNameOf(path)) && describes(wordsOf(fileNameOf(path)), path))
    .filter((path) => project.mentions(path, ["$schema", "properties", ":schema", "message "]))
    .slice(0, 3)
    .map((path) => project.citeLine(path));
}

const DECLARES_TOOL = /^(?:register_?|add_?|new|McpServer|Mcp|list_)?tools?$/i;

const declaresProperties = ({ name, value }: FieldNode) =>
  name === "properties" && (value.kind === "name" || within(value, "field").length > 0);

function toolsIn(code: Code): Node[] {
  const calls = importsAny(code, ...MCP_SERVERS) ? code.all("call") : [];
  // Whatever the library, a server writes out the schema of each tool. A client only passes it on.
  const schemas = code
    .all("field")
    .filter(({ name }) => /^input_?schema$/i.test(name) && /mcp/i.test(code.path))
    .filter(({ value }) => within(value, "field").some(declaresProperties));
  return [...calls.filter((call) => DECLARES_TOOL.test(nameOf(call))), ...schemas];
}

const mcpTools = (project: Project, { program }: Cli): Fact =>
  searchCode(project, {
    files: program.files,
    triggers: ["mcp", "modelcontextprotocol", "inputSchema"],
    pattern: /tool/i,
    find: toolsIn,
  });

/** The schema's own title, which stands at its top level. */
const DESCRIBES_OUTPUT =
  /^(?: {2}|\t)"(?:title|description)": "(?![^"]{0,200}(?:config|option|setting))[^"]{0,80}\b(?:output|report)\b/im;
const SCHEMA_HEAD = 600;
const OUTPUT = /\b(?:output|reports?|results?)\b/;

const saysOutput = fileTest("a schema of output", (text) => DESCRIBES_OUTPUT.test(text.slice(0, SCHEMA_HEAD)));

/** Schema files that are named for the output, or for a command that makes some. */
function schemasOfOutput(project: Project, cli: Cli): Evidence[] {
  const commands = visibleCommands(cli);
  const isGenerator = ({ path }: Command) => /^(?:generate|export|dump)$/.test(path[1] ?? "");
  const generated = commands.filter(isGenerator).map(({ path }) => wordsOf(path[0] ?? ""));
  const formatting = commands.filter(({ options }) => options.some(isFormatChoice));
  const isInFolderOfOutput = (path: string) => {
    const folder = fileNameOf(folderOf(path));
    return OUTPUT.test(wordsOf(folder)) || formatting.some((command) => command.path.at(-1) === folder);
  };
  return schemasOf(
    project,
    (words, path) =>
      OUTPUT.test(words) ||
      saysOutput(project, path) ||
      isInFolderOfOutput(path) ||
      generated.some((name) => words.startsWith(`${name} `)),
  );
}

export const outputSchema = programFact("cli.output-schema", (project, cli, surface) =>
  firstOf(
    () => mcpTools(project, cli),
    () => {
      const schemas = schemasOfOutput(project, cli);
      return schemas.length > 0 && project.fact("cli.machine-output", surface).state === "absent"
        ? absent()
        : presentIf(schemas);
    },
  ),
);
