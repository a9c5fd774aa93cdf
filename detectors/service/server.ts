import { mainLanguageOf } from "../files/languages.ts";
import { productSources, projectFiles } from "../files/roles.ts";
import { codeOf, type Evidence, folderOf, groupBy, isInside, type Model, type Project } from "../kit/index.ts";
import { AUXILIARY_FILE, type Route } from "../routes/route.ts";
import { routes } from "../routes/routes.ts";
import { type Sign, searchSigns } from "../signs/signs.ts";
import { CONVINCING, hosting, isHosted, isTerminalApp, offeredApp, presentsAsServer } from "./hosting.ts";
import { ANY_LISTENER, HTTP_LISTENERS, SOCKET_LISTENERS, speaksOnlyHttp } from "./listeners.ts";
import { deployment, isOperated, WEB_ROOTS } from "./packaging.ts";
import { introduction, namesServerInPassing, pitchOf, SERVES_PROTOCOL, STANDARD_PROTOCOL } from "./pitch.ts";
import {
  API_PATH,
  FEW_ROUTES,
  hasProgram,
  isRunAsServer,
  isSideProgram,
  MANY_ROUTES,
  PROBE_PATH,
} from "./run-as-server.ts";
import { familyAt, type ServerCode, serverAround } from "./server-code.ts";

/** The network server that users run. */
export interface Server extends ServerCode {
  /** Without those of auxiliary ports. Empty for a wire protocol, or where they could not be resolved. */
  routes: Route[];
  /** It accepts connections and reads a protocol from them itself. */
  hasWireProtocol: boolean;
  evidence: Evidence[];
}

const AUXILIARY_PATH =
  /^\/(?:debug|pprof|metrics$|mcp$|sse$|messages?$|favicon|__)|callback|redirect|\/oauth2?$|nextauth/i;
const METRICS_FILE = /(?:^|\/)(?:metrics|prometheus|telemetry)[/.]/i;
const WEB_PROCESS = /^web:/m;
const PROTOCOL_MODULE =
  /(?:^|\/)(?:proto(?:col)?|parser|codec|wire|resp|packets?)(?:\.\w{1,4}$|\/.{1,200}(?<!\.pb)\.\w{1,4}$)/i;
/** Its nodes speak this to one another, and no client does. */
const BETWEEN_NODES = /(?:^|\/)(?:cluster|raft|gossip|replication)\//;
const SIDE_PATH = /auth|admin|health|docs|private|internal|[*{[]/i;
const BROWSER_LANGUAGE = /script$|^(?:vue|svelte|shell)$/;
const START_FILE = /(?:^|\/)(?:main|server|serve|app|index|Program|\w{0,40}Application)\.\w{1,5}$/;

export const server: Model<Server | undefined> = (project) => withRoutes(project) ?? withoutRoutes(project);

/** Those of some routes that the server itself declares. */
export function servedRoutes(project: Project, candidates: Route[]): Route[] {
  const files = new Set(project.surface("service")?.files);
  return candidates.filter(({ node }) => files.has(codeOf(node).path));
}

/** The path of a metrics endpoint is often a setting, so only its file tells what it is. */
const isMetricsRoute = ({ path, node }: Route) => /^\/?(?:\{\})?$/.test(path) && METRICS_FILE.test(codeOf(node).path);

function withRoutes(project: Project): Server | undefined {
  const own = mainRoutes(project);
  const [first] = own;
  if (!first || (own.every(isMetricsRoute) && pitchOf(project) !== "server")) return undefined;
  const http = own.filter(({ method }) => method !== "RPC");
  const routeFiles = [...new Set((http.length >= FEW_ROUTES ? http : own).map(({ node }) => codeOf(node).path))];
  const found = serverAround(project, routeFiles);
  const start = listenerIn(project, found.files, HTTP_LISTENERS);
  if (!isRunAsServer(project, found, own, start[0])) return undefined;
  const telling =
    own.find(({ path }) => API_PATH.test(path) && !SIDE_PATH.test(path)) ?? own[Math.floor(own.length / 2)] ?? first;
  const files = new Set(found.files);
  const served = own.filter(({ node }) => files.has(codeOf(node).path));
  const evidence = [project.cite(telling.node), ...start];
  // A broker, or a DNS or mail server, has a few routes for looking after it.
  const wire = served.length < MANY_ROUTES ? ownProtocol(project, found.files) : [];
  return { ...found, routes: served, hasWireProtocol: wire.length > 0, evidence: [...wire, ...evidence] };
}

/** Where a server with routes also accepts connections for a protocol that it names or parses. */
function ownProtocol(project: Project, files: string[]): Evidence[] {
  if (SERVES_PROTOCOL.test(project.get(introduction))) return listenerIn(project, files, SOCKET_LISTENERS);
  if (pitchOf(project) !== "server") return [];
  const parsers = files.filter((path) => PROTOCOL_MODULE.test(path) && !BETWEEN_NODES.test(path));
  const beside = files.filter((path) => parsers.some((parser) => isInside(parser, folderOf(path))));
  const listener = listenerIn(project, beside, SOCKET_LISTENERS);
  return listener[0] && !speaksOnlyHttp(project, files, listener[0].path) ? listener : [];
}

const namesProtocol = (project: Project) => STANDARD_PROTOCOL.test(project.get(introduction));

function listenerIn(project: Project, files: string[], listeners: Sign[]): Evidence[] {
  if (listeners.length === 0) return [];
  const likeliestFirst = [...new Set([...files.filter((path) => START_FILE.test(path)), ...files])];
  const { state, evidence } = searchSigns(project, { kind: "service", files: likeliestFirst }, listeners);
  return state === "present" ? evidence : [];
}

/** The routes in the language that has the most of them. */
function mainRoutes(project: Project): Route[] {
  const byFamily = groupBy(project.get(routes), (route) => {
    const { path } = codeOf(route.node);
    return AUXILIARY_PATH.test(route.path) || AUXILIARY_FILE.test(path) ? undefined : familyAt(project, path);
  });
  return [...byFamily.values()].sort((a, b) => b.length - a.length)[0] ?? [];
}

/** A server with a wire protocol, or one whose router we can't follow, has to say that it is a server. */
function withoutRoutes(project: Project): Server | undefined {
  if (!presentsAsServer(project) || isTerminalApp(project)) return undefined;
  if (project.get(offeredApp) && !project.get(isOperated)) return undefined;
  const files = project.get(productSources).filter((path) => !AUXILIARY_FILE.test(path));
  if (!isRunnable(project, files)) return undefined;
  return withOwnListener(project, files) ?? withOutsideListener(project, files);
}

function isRunnable(project: Project, files: string[]): boolean {
  return (
    hasProgram(project) ||
    project.get(deployment) !== undefined ||
    project.get(isOperated) ||
    (pitchOf(project) === "server" && project.matches("Procfile", WEB_PROCESS)) ||
    files.some((path) => path.endsWith("index.php")) ||
    WEB_ROOTS.some((path) => project.has(path))
  );
}

/** A worker's only port is for its metrics and probes. */
function hasOnlySidePort(project: Project): boolean {
  const known = project.get(routes);
  return (
    pitchOf(project) !== "server" &&
    known.some(({ path }) => path !== "/" || !isHosted(project)) &&
    known.every((route) => AUXILIARY_PATH.test(route.path) || PROBE_PATH.test(route.path) || isMetricsRoute(route))
  );
}

/** The more plainly it is offered as a server, the more kinds of listener count. */
function withOwnListener(project: Project, files: string[]): Server | undefined {
  const { weight } = project.get(hosting);
  const hasSidePort = hasOnlySidePort(project);
  const isCalledServer = pitchOf(project) === "server" && (weight >= 2 || !namesServerInPassing(project));
  const isOffered = isCalledServer || isHosted(project) || project.get(isOperated) || namesProtocol(project);
  const http = hasSidePort ? [] : HTTP_LISTENERS;
  const sockets = isOffered ? SOCKET_LISTENERS : [];
  const unknown = !hasSidePort && (isHosted(project) || (isCalledServer && weight > 0)) ? [ANY_LISTENER] : [];
  // A web application may accept sockets on the side, and a broker may have an HTTP port.
  const likeliestFirst = namesProtocol(project) ? [sockets, http] : [http, sockets];
  for (const listeners of [...likeliestFirst, unknown]) {
    const evidence = listenerIn(project, files, listeners);
    if (evidence.length === 0) continue;
    const paths = evidence.map(({ path }) => path);
    const found = serverAround(project, paths);
    if (isSideProgram(project, found)) continue;
    const isOwn = listeners === sockets && !speaksOnlyHttp(project, found.files, paths[0] ?? "");
    return { ...found, routes: [], hasWireProtocol: isOwn, evidence };
  }
  return undefined;
}

/** A dependency or a host server does the listening. */
function withOutsideListener(project: Project, files: string[]): Server | undefined {
  const { weight, cite } = project.get(hosting);
  const saysSo = pitchOf(project) === "server";
  const container = project.get(deployment);
  const language = mainLanguageOf(project, files);
  // Without a program, scripts for the browser may be all that the image serves.
  const isServerSide = hasProgram(project) || (container && !BROWSER_LANGUAGE.test(language));
  const isPlain =
    (saysSo && container) || (isServerSide && !hasOnlySidePort(project) && weight + Number(saysSo) > CONVINCING);
  const sign = isPlain ? cite() : undefined;
  const first = files.find((path) => project.get(projectFiles).get(path)?.language === language);
  if (!sign || !first) return undefined;
  return { ...serverAround(project, [first]), routes: [], hasWireProtocol: false, evidence: [sign] };
}
