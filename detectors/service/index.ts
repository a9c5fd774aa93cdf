import { productSources } from "../files/roles.ts";
import {
  absent,
  citeEach,
  type Detectors,
  type Fact,
  type FactDetector,
  firstOf,
  isInside,
  nameOf,
  type Project,
  parentOf,
  present,
  presentIf,
  unknown,
} from "../kit/index.ts";
import { packages } from "../packages/packages.ts";
import { apiRoutes } from "../routes/audience.ts";
import { ownOpenApiDocuments } from "../routes/openapi.ts";
import type { Route } from "../routes/route.ts";
import { callTo, library, type Sign, searchSigns } from "../signs/signs.ts";
import { serviceSurface } from "../surfaces/service.ts";
import { contract, contractCoverage } from "./contract.ts";
import { servedRoutes, server } from "./server.ts";

/** Interfaces that hang on one path, whatever the routes are. */
const PROTOCOLS_OVER_HTTP: Sign[] = [
  library("JSON-RPC", "JsonRPC\\Server jsonrpcserver jsonrpsee::server xmlrpc.server"),
  { label: "WebDAV", triggers: ["do_PROPFIND"], definesFunction: /^do propfind$/ },
  library("WebDAV", "golang.org/x/net/webdav Sabre\\DAV", {
    where: (node) => /^(?:Handler|Server)$/.test(nameOf(parentOf(node))),
  }),
];

const ANSWERS_IN_JSON: Sign[] = [
  {
    label: "JSON responses",
    triggers: ["render json:", "render(json:", "render :json", "format.json"],
    calls: /^(?:render|format\.json)$/,
    path: /controller/,
    where: (node) => node.kind === "call" && node.args.every((one) => one.kind !== "field" || one.name !== "html"),
  },
  callTo("JSON responses", "JsonResponse jsonify JSONResponse Response.json"),
  callTo("JSON responses", "header", {
    triggers: ["application/json"],
    languages: ["php"],
    given: /^content-type: ?application\/json/i,
  }),
  { label: "JSON responses", triggers: ["->json("], calls: /^response\(\)\.json$/ },
];

const FEW_ROUTES = 5;
const SIDE_ROUTE = /^\/$|auth|login|oidc|health|\bsse\b|admin|docs|password|:user/i;

const routesForPrograms: FactDetector = {
  id: "service.routes-for-programs",
  detect(project, surface) {
    const found = project.get(server);
    if (found?.hasWireProtocol) return present(found.evidence, "a wire protocol");
    const api = servedRoutes(project, project.get(apiRoutes));
    const mainFramework = api[Math.floor(api.length / 2)]?.framework;
    const rank = ({ path, audience, framework }: Route) =>
      Number(/\/api\/(?!doc)/.test(path)) +
      Number(audience === "programs") +
      Number(!SIDE_ROUTE.test(path)) +
      2 * Number(framework === mainFramework);
    const telling = api.toSorted((a, b) => rank(b) - rank(a)).slice(0, 3);
    return firstOf(
      () => (api.length < FEW_ROUTES ? searchSigns(project, surface, PROTOCOLS_OVER_HTTP) : absent()),
      () => presentIf(citeEach(project, telling), telling[0] && `such as ${telling[0].path}`),
      () => searchSigns(project, surface, ANSWERS_IN_JSON),
      () =>
        found?.routes.length
          ? absent()
          : unknown("its routes could not be resolved", "read how it dispatches requests", surface.evidence),
    );
  },
};

const VERSION_SEGMENT =
  /^(?:\/[\w.{}-]{1,40}){0,2}\/v(?:\d{1,2}(?:\.\d|alpha\d?|beta\d?)?|\{version[^/]{0,40})(?:\/|$)|^\/api\/\d(?:\.\d)?\//i;
const VERSIONING: Sign[] = [
  callTo("API versioning", "enableVersioning AddApiVersioning ApiVersion"),
  { label: "API versioning", triggers: ["DEFAULT_VERSIONING_CLASS"], key: /^DEFAULT_VERSIONING_CLASS$/ },
  {
    label: "a versioned prefix",
    triggers: ["/api/v"],
    text: /^\/api\/v\d{1,2}\/?$/,
    path: /rout|server|main|app|url|config|settings/i,
  },
];

const versionedApi: FactDetector = {
  id: "service.versioned-api",
  detect(project) {
    const [found, surface] = [project.get(server), project.surface("service")];
    if (!found || !surface) return absent();
    const versioned = found.routes.filter(({ path }) => VERSION_SEGMENT.test(path));
    // One route that imitates another product's API versions nothing.
    const enough = versioned.length >= Math.min(5, found.routes.length / 4) ? versioned.slice(0, 3) : [];
    const documents = () => project.get(ownOpenApiDocuments).filter(({ basePath }) => VERSION_SEGMENT.test(basePath));
    return firstOf(
      () => presentIf(citeEach(project, enough), enough[0]?.path),
      () => presentIf(documents().map(({ path, basePath }) => project.citeLine(path, basePath))),
      () => searchSigns(project, surface, VERSIONING),
    );
  },
};

const MCP_SERVERS: Sign[] = [
  callTo(
    "an MCP server",
    "McpServer FastMCP NewMCPServer mcp.NewServer AddMcpServer createMcpHandler McpServer.sync McpServer.async MCP.Server",
    {
      triggers: ["McpServer", "FastMCP", "NewMCPServer", "mcp.NewServer", "createMcpHandler", "MCP::Server"],
    },
  ),
  {
    label: "an MCP server",
    triggers: ["modelcontextprotocol/sdk/server", "mcp.server"],
    uses: /^@modelcontextprotocol\/sdk\/server|^mcp\.server/,
  },
  { label: "an MCP server", starter: /spring-ai-(?:starter-)?mcp-server|quarkus-mcp-server/ },
  { label: "an MCP server", triggers: ["rmcp"], extends: /ServerHandler/ },
  { label: "an MCP server", route: /^(?:POST|ANY) (?:\/api)?\/mcp$/ },
];
const SDK_NAME = /(?:^|[/_.-])(?:sdk|(?:api-?)?client)(?:[_.-](?:js|ts|go|py|python|node|java|rust))?$/i;
const BROWSER_FRAMEWORK = /^(?:react-dom|vue|svelte|@angular\/core|nuxt|next|solid-js|preact)$/;
const WEB_PAGE = /^(?!.{0,300}(?:docs?|examples?|tests?)\/).{0,300}\/index\.html$/;
const GO_CLIENT_TYPE = /^type \w{0,20}Client /m;
const GO_CLIENT = /^(?:pkg\/|api\/)?(?:client|sdk)\/(?:client|sdk)\.go$/;

function clientSdk(project: Project): Fact {
  const sdks = project
    .get(packages)
    .filter(
      (one) =>
        one !== project.get(server)?.package &&
        !one.isPrivate &&
        (SDK_NAME.test(one.name) || /(?:^|\/)(?:sdks?|clients)\//.test(one.manifest)),
    )
    .filter(
      ({ dependencies }) => !dependencies.some(({ name, kind }) => kind !== "peer" && BROWSER_FRAMEWORK.test(name)),
    )
    .filter(({ root }) => !project.paths.some((path) => isInside(path, root) && WEB_PAGE.test(path)))
    .filter(({ root }) =>
      project.paths.some((path) => isInside(path, root) && /\.(?!json|md|toml|xml)\w+$/.test(path)),
    );
  const inGo = project
    .get(productSources)
    .filter((path) => GO_CLIENT.test(path) && project.mentions(path, ["net/http", "grpc"]))
    .filter((path) => GO_CLIENT_TYPE.test(project.text(path) ?? ""));
  return presentIf(
    [
      ...sdks.map(({ manifest, name }) => project.citeLine(manifest, name)),
      ...inGo.map((path) => project.citeLine(path, GO_CLIENT_TYPE)),
    ],
    "a client SDK",
  );
}

const secondWayIn: FactDetector = {
  id: "service.second-way-in",
  detect: (project) =>
    firstOf(
      () => searchSigns(project, project.surface("all"), MCP_SERVERS),
      () => clientSdk(project),
      () => {
        const cli = project.surface("cli");
        const output = cli ? project.fact("cli.machine-output", cli) : absent();
        return output.state === "present"
          ? present(output.evidence, "a CLI with machine-readable output")
          : output.state === "unknown"
            ? output
            : absent();
      },
    ),
};

export const service: Detectors = {
  surfaces: [serviceSurface],
  facts: [routesForPrograms, contract, contractCoverage, secondWayIn, versionedApi],
};
