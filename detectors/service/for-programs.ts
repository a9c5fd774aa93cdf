// Whether a service answers programs, and not only browsers.
import {
  absent,
  citeEach,
  type Fact,
  type FactDetector,
  firstOf,
  nameOf,
  type Project,
  parentOf,
  present,
  presentIf,
  type Surface,
  unknown,
} from "../kit/index.ts";
import { apiRoutes } from "../routes/audience.ts";
import { openApiOperations } from "../routes/openapi.ts";
import type { Route } from "../routes/route.ts";
import { contextOf, isCompared } from "../signs/positions.ts";
import { callTo, library, type Sign, searchSigns } from "../signs/signs.ts";
import { JSON_RPC_ERRORS } from "./listeners.ts";
import { servedRoutes, server } from "./server.ts";

/** Interfaces that hang on one path, whatever the routes are. */
const PROTOCOLS_OVER_HTTP: Sign[] = [
  library("JSON-RPC", "JsonRPC\\Server jsonrpcserver jsonrpsee::server xmlrpc.server"),
  JSON_RPC_ERRORS,
  callTo("XML-RPC", "xmlrpclib.Fault xmlrpc.client.Fault SimpleXMLRPCServer SimpleXMLRPCDispatcher XMLRPC.Server"),
  { label: "WebDAV", triggers: ["do_PROPFIND"], definesFunction: /^do propfind$/ },
  {
    label: "WebDAV",
    triggers: ['"PROPFIND"', "'PROPFIND'"],
    text: /^PROPFIND$/,
    where: (node) => parentOf(node)?.kind === "case",
  },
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
const CATCH_ALL = /^\/(?:\*|\{\})?$/;
const SIDE_ROUTE =
  /^\/$|auth|login|oidc|health|\bsse\b|admin|docs|password|:user|debug|swagger|openapi|well-known|avatar/i;

const SERVING_FILE = /api|http|server|handler|controller|respon|rout|web|action|endpoint|view/i;
const JSON_CONTENT: Sign = {
  label: "JSON responses",
  triggers: ["application/json", "_JSON", "ApplicationJSON", "Application.Json"],
  path: SERVING_FILE,
  reads: /(?:(?:APPLICATION|MIME|CONTENT_TYPE|MEDIA_TYPE)_JSON(?:_VALUE)?|ApplicationJSON|Application\.Json)$/,
  text: /^(?:content-type: ?)?application\/json/i,
  where: (node) => !isCompared(node) && !/\b(?:clients?|fetch|sdk|mime|mimes|webhooks?)\b/.test(contextOf(node)),
};

/** Beside routes whose handlers could not be followed to the end, the media type has to be set on a response. */
const JSON_RESPONSE: Sign = {
  label: "JSON responses",
  triggers: ["application/json"],
  path: SERVING_FILE,
  calls: /^(?:this\.|self\.|\$)?(?:res|resp|response|reply|w|rw|writer)\.|Response$/,
  given: /content.?type application\/json/i,
};

/** For an exporter, metrics are the interface and no side port. */
const EXPORTER = /[-_]exporter$/i;
const SERVES_METRICS = [
  callTo("Prometheus metrics", "promhttp.HandlerFor promhttp.Handler start_http_server make_wsgi_app generate_latest"),
];

function describedOperations(project: Project): Fact {
  const operations = project.get(openApiOperations).slice(0, 3);
  return presentIf(
    operations.map(({ evidence }) => evidence),
    operations[0] && `such as ${operations[0].path}`,
  );
}

/** The router is the server's own, so the media type that its serving code names decides. */
function withUnreadRoutes(project: Project, surface: Surface): Fact {
  const writesJson = searchSigns(project, surface, [JSON_CONTENT]);
  const mayServeData = surface.files.some(
    (path) => SERVING_FILE.test(path) && project.mentions(path, ["json", "/xml"]),
  );
  if (writesJson.state !== "absent" || !mayServeData) return writesJson;
  return unknown("its routes could not be resolved", "read how it dispatches requests", surface.evidence);
}

export const routesForPrograms: FactDetector = {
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
      () => (EXPORTER.test(project.name) ? searchSigns(project, surface, SERVES_METRICS) : absent()),
      () => describedOperations(project),
      () =>
        found?.routes.some(({ framework, path }) => framework !== "route table" && !CATCH_ALL.test(path))
          ? searchSigns(project, surface, [JSON_RESPONSE])
          : withUnreadRoutes(project, surface),
    );
  },
};
