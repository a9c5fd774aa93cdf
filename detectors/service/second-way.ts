// The ways into a service that its repository offers beside the routes.

import { userDocs } from "../docs/files.ts";
import { searchDocs } from "../docs/search.ts";
import { repositoryName } from "../files/repository-name.ts";
import { productSources } from "../files/roles.ts";
import {
  absent,
  type Fact,
  type FactDetector,
  firstOf,
  isInside,
  nameOf,
  type Project,
  parentOf,
  present,
  presentIf,
  squeezed,
} from "../kit/index.ts";
import type { Package } from "../packages/package.ts";
import { packages } from "../packages/packages.ts";
import { contextOf, isCompared } from "../signs/positions.ts";
import { callTo, library, type Sign, searchSigns } from "../signs/signs.ts";
import { introduction } from "./pitch.ts";
import { server } from "./server.ts";

const MCP_SERVERS: Sign[] = [
  callTo(
    "an MCP server",
    "McpServer FastMCP NewMCPServer mcp.NewServer AddMcpServer createMcpHandler McpServer.sync McpServer.async MCP.Server FastApiMCP Mcp.web",
    {
      triggers: [
        "McpServer",
        "FastMCP",
        "NewMCPServer",
        "mcp.NewServer",
        "createMcpHandler",
        "MCP::Server",
        "FastApiMCP",
        "Mcp::web",
      ],
    },
  ),
  {
    label: "an MCP server",
    triggers: ["modelcontextprotocol/sdk/server", "mcp.server"],
    uses: /^@modelcontextprotocol\/sdk\/server|^mcp\.server/,
  },
  { label: "an MCP server", starter: /spring-ai-(?:starter-)?mcp-server|quarkus-mcp-server/ },
  { label: "an MCP server", triggers: ["rmcp"], extends: /ServerHandler/ },
  library(
    "an MCP server",
    "fastmcp mcp-framework github.com/mark3labs/mcp-go/server PhpMcp\\Server Laravel\\Mcp\\Server",
  ),
  { label: "an MCP server", triggers: ["FastMcp::", "MCP::Tool"], extends: /^(?:FastMcp|MCP)::Tool$/ },
  // Without a library, the server is the side that tests a request for this method.
  {
    label: "an MCP server",
    triggers: ["tools/call"],
    beside: ["tools/list"],
    text: /^tools\/call$/,
    where: (node) => isCompared(node) && !/\b(?:client|proxy|gateway|middleware)\b/.test(contextOf(node)),
  },
  { label: "an MCP server", route: /^(?:POST|ANY) (?:\/api)?\/mcp$/ },
];
const SDK_NAME =
  /(?:^|[/_.-])(?:sdk|(?:api-?)?client)(?:[_.-](?:js|ts|go|py|python|node|java|rust|rs|typescript|javascript|kotlin|ruby|php|swift|dotnet|lib))?$/i;
const BROWSER_FRAMEWORK = /^(?:react-dom|vue|svelte|@angular\/core|nuxt|next|solid-js|preact)$/;
const WEB_PAGE = /^(?!.{0,300}(?:docs?|examples?|tests?)\/).{0,300}\/index\.html$/;
const GO_CLIENT_TYPE = /^type \w{0,20}Client /m;
const GO_CLIENT =
  /^(?:pkg\/)?(?:api\/(?:v\d\/)?)?(?:(?:(?:api)?client|sdk)\/(?:v\d\/|go\/)?)(?:\w{1,40}_)?(?:client|sdk)\.go$|^(?:pkg\/)?api\/client\.go$/;

const SDK_FOLDER = /(?:^|\/)(?:sdks?|clients)\//;
const NOT_ONLY_DATA = /\.(?!json|md|toml|xml)\w{1,40}$/;

/** A published package that is named as a client, has code, and is not the web client. */
function isSdk(project: Project, { name, manifest, root, isPrivate, dependencies }: Package): boolean {
  if (isPrivate || !(SDK_NAME.test(name) || SDK_FOLDER.test(manifest))) return false;
  if (dependencies.some((one) => one.kind !== "peer" && BROWSER_FRAMEWORK.test(one.name))) return false;
  const paths = project.paths.filter((path) => isInside(path, root));
  return !paths.some((path) => WEB_PAGE.test(path)) && paths.some((path) => NOT_ONLY_DATA.test(path));
}

function clientSdk(project: Project): Fact {
  const sdks = project.get(packages).filter((one) => one !== project.get(server)?.package && isSdk(project, one));
  const inGo = project
    .get(productSources)
    .filter((path) => GO_CLIENT.test(path) && project.mentions(path, ["net/http", "grpc"]))
    .filter((path) => project.matches(path, GO_CLIENT_TYPE));
  return presentIf(
    [
      ...sdks.map(({ manifest, name }) => project.citeLine(manifest, name)),
      ...inGo.map((path) => project.citeLine(path, GO_CLIENT_TYPE)),
    ],
    "a client SDK",
  );
}

const BUNDLES_CLIENT =
  /\b(?:includes?|ships?(?: with)?|comes with|contains) (?:an? |the )?(?:[\w+#,]{1,12} ){0,4}client librar(?:y|ies)\b/i;

const SDK_PAGE = /\/(?:(?:client[-_])?sdk|client[-_]library|api[-_]client)\.(?:mdx?|rst|adoc)$/i;
const CLIENT_CLASS_FILE = /(?:^|\/)(?:client|sdk)\/(\w{1,60})Client\.(?:java|kt|cs|php|swift|ts)$/;

/** A library that the README calls the server's client, or that has a class named as its client. */
function clientLibrary(project: Project): Fact {
  const name = squeezed(repositoryName(project));
  const named = project.get(productSources).find((path) => {
    const subject = CLIENT_CLASS_FILE.exec(path)?.[1]
      ?.toLowerCase()
      .replace(/http|rest|api/g, "");
    return subject === name || subject === "admin";
  });
  if (named && project.surface("library"))
    return present([project.citeLine(named, /\b(?:class|interface) \w{1,60}Client\b/)], "a client SDK");
  const page = project.get(userDocs).find((path) => SDK_PAGE.test(path));
  const bundled = page || BUNDLES_CLIENT.test(project.get(introduction)) ? project.surface("library") : undefined;
  return bundled ? present([...(page ? [project.citeLine(page)] : []), ...bundled.evidence], "a client SDK") : absent();
}

const JSON_OPTION = /--json\b|(?:--format|--output(?:-format)?|-o)[ =]json\b/;

/** The format that such a command names is that of what it reads. */
const IMPORTING_TASK = /\/(?:import|load|seed)[^/]{0,60}$/i;

function machineReadableCli(project: Project): Fact {
  const cli = project.surface("cli");
  const output = cli ? project.fact("cli.machine-output", cli) : absent();
  if (output.state === "present") {
    // JSON that the file with the listener writes, with no option asking for it, goes to the server's clients.
    const serving = project.surface("service")?.evidence.map(({ path }) => path) ?? [];
    const isServed = output.detail === "by default" && output.evidence.every(({ path }) => serving.includes(path));
    const isUpkeep = output.evidence.every(({ path }) => IMPORTING_TASK.test(path));
    return isServed || isUpkeep ? absent() : present(output.evidence, "a CLI with machine-readable output");
  }
  // A server's command mostly starts it. Options that could not be read matter only if the docs show one for JSON.
  const isInDoubt =
    output.state === "unknown" &&
    searchDocs(project, { triggers: ["json"], pattern: JSON_OPTION, limit: 1 }).state === "present";
  return isInDoubt ? output : absent();
}

const CLIENT_COMMAND = /(?:^|\/)(?:[\w-]{0,30}ctl|(?:[\w-]{1,30}[_-])?cli(?:[_-][\w-]{1,30})?)\//;
/** The CLI surface is one command, and a server's repository often has another that calls it. */
const JSON_FLAGS: Sign[] = [
  {
    label: "a CLI with machine-readable output",
    triggers: ["--json"],
    path: CLIENT_COMMAND,
    text: /^(?:-\w, )?--json$/,
    where: (node) => isCompared(node) || /^(?:add_argument|[oO]ption)$/.test(nameOf(parentOf(node))),
  },
  {
    label: "a CLI with machine-readable output",
    triggers: ['"json"'],
    path: CLIENT_COMMAND,
    languages: ["go"],
    calls: /\.Bool(?:Var)?P?$/,
    withText: /^json$/,
  },
];

const SERVED_ASSET = /(?:^|\/)(?:static|public|assets)\//;

export const secondWayIn: FactDetector = {
  id: "service.second-way-in",
  detect(project) {
    const files = project.get(productSources).filter((path) => !SERVED_ASSET.test(path));
    return firstOf(
      () => searchSigns(project, { kind: "all", files }, MCP_SERVERS),
      () => clientSdk(project),
      () => clientLibrary(project),
      () => machineReadableCli(project),
      () => searchSigns(project, { kind: "all", files }, JSON_FLAGS),
    );
  },
};
