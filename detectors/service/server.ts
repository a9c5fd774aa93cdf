import { docOf } from "../docs/doc.ts";
import { readme } from "../docs/files.ts";
import { mainLanguageOf } from "../files/languages.ts";
import { productSources, projectFiles } from "../files/roles.ts";
import {
  codeOf,
  type Evidence,
  enclosing,
  familyOf,
  fileNameOf,
  folderOf,
  groupBy,
  isInside,
  type Model,
  type Project,
  squeezed,
} from "../kit/index.ts";
import { linesImporting } from "../library/imports-in-docs.ts";
import type { Package, Program } from "../packages/package.ts";
import { isNamesake, packageOf, packages } from "../packages/packages.ts";
import { programs } from "../packages/programs.ts";
import { AUXILIARY_FILE, type Route } from "../routes/route.ts";
import { routes } from "../routes/routes.ts";
import { type Sign, searchSigns } from "../signs/signs.ts";
import { CONVINCING, hosting, isHosted, isTerminalApp, offeredApp, presentsAsServer } from "./hosting.ts";
import { ANY_LISTENER, HTTP_LISTENERS, SOCKET_LISTENERS, speaksOnlyHttp } from "./listeners.ts";
import {
  deployment,
  introduction,
  isOperated,
  isProductOrScript,
  namesServerInPassing,
  pitchOf,
  SERVES_PROTOCOL,
  STANDARD_PROTOCOL,
  WEB_ROOTS,
} from "./pitch.ts";

export interface ServerCode {
  package?: Package;
  language: string;
  /** Those that declare its routes or listen come first. */
  files: string[];
}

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
const PROBE_PATH = /^\/(?:-\/)?(?:health\w{0,6}|ready\w{0,5}|live\w{0,4}|ping|status|version)?$/;
/** These only ever run as a server. */
const SERVER_FRAMEWORK = /^(?:next|nuxt|sveltekit|remix|astro)$/;
const APPLICATION_FILE =
  /(?:^|\/)(?:config\/application\.rb|manage\.py|[aw]sgi\.py|artisan|public\/index\.php|Procfile|wrangler\.(?:toml|jsonc?))$/;
/** A gem or package has these only in the sample application of its tests. */
const APPLICATION_ROOTS = ["config/application.rb", "artisan"];
const SERVER_ENTRY = /Application\.\w{1,5}$|(?:^|\/)(?:server|api|[\w-]{1,40}-(?:server|api))(?:\/main)?\.\w{1,5}$/;
const BOOTS_APPLICATION =
  /SpringBootApplication|SpringApplication\.run|runApplication|Micronaut\.run|WebApplication\.Create|NestFactory\.create\b/;
const PROTOCOL_MODULE =
  /(?:^|\/)(?:proto(?:col)?|parser|codec|wire|resp|packets?)(?:\.\w{1,4}$|\/.{1,200}(?<!\.pb)\.\w{1,4}$)/i;
/** Its nodes speak this to one another, and no client does. */
const BETWEEN_NODES = /(?:^|\/)(?:cluster|raft|gossip|replication)\//;
const API_PATH = /^\/(?:api|v\d{1,2})\//;
const SIDE_PATH = /auth|admin|health|docs|private|internal|[*{[]/i;
const BROWSER_LANGUAGE = /script$|^(?:vue|svelte|shell)$/;
const START_FILE = /(?:^|\/)(?:main|server|serve|app|index|Program|\w{0,40}Application)\.\w{1,5}$/;
const SERVER_FOLDER = /^(?:(?:src|apps|packages|crates|cmd)\/)?(?:[\w-]{1,30}[-_.])?server\//i;
const SMALL_API = 5;
const API_WEIGHT = 2;
const FEW_ROUTES = 3;
const MANY_ROUTES = 20;
const SMALL_PROGRAM = 5;
const FEW_PACKAGES = 3;

const BROWSER_FILE =
  /\.(?:vue|svelte|[jt]sx)$|(?:^|\/)(?:client|frontend|webapp|ui|static|public|assets|components|templates)\/.{0,300}\.[jt]s$/;
/** Searched last, as they show what was rather than what is. */
const MIGRATION = /migrat|alembic/i;
const TRANSLATION = /(?:^|\/)(?:lang|locales?|i18n|translations)\//;
const CLIENT_FOLDER = /(?:^|\/)(?:sdks?|api-?client|client-?sdk)\//i;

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

/** One program in a few packages, unlike a framework with a demonstration among its modules. */
const isAlone = (project: Project) => project.get(programs).length <= 1 && project.get(packages).length <= FEW_PACKAGES;

const hasProgram = (project: Project) => project.get(programs).length > 0;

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

/** Whether users run the code that has these routes. The first rule that applies decides. */
function isRunAsServer(project: Project, found: ServerCode, own: Route[], start: Evidence | undefined): boolean {
  const said = pitchOf(project);
  const pitch = said === "tool" && isHosted(project) ? undefined : said;
  const isDeployed = project.get(deployment) !== undefined;
  const substantial = own.filter(({ path }) => !PROBE_PATH.test(path)).length;
  const share = found.files.length / project.get(productSources).length;
  const isKeptRunning = project.get(isOperated);
  const isApplication = project.paths.some((path) => APPLICATION_FILE.test(path) && isProductOrScript(project, path));
  const isStarted = start !== undefined || isApplication;
  if (project.get(offeredApp)) {
    const isOffered = isDeployed || isKeptRunning || pitch === "server";
    return isOffered && (substantial >= MANY_ROUTES || (substantial >= SMALL_API && runsWithoutApp(project, own)));
  }
  if (substantial < MANY_ROUTES && isTerminalApp(project) && !hasServerMode(project, own)) return false;
  // Only an application starts itself this way, whatever words its README has.
  if (start && BOOTS_APPLICATION.test(start.excerpt) && substantial >= FEW_ROUTES && share > 0.5 && isAlone(project))
    return true;
  if (substantial >= MANY_ROUTES && APPLICATION_ROOTS.some((path) => project.has(path))) return true;
  const isSite = own.some(({ framework }) => SERVER_FRAMEWORK.test(framework));
  if (substantial < (pitch === "server" ? FEW_ROUTES : MANY_ROUTES) && isSideProgram(project, found)) return false;
  if (!isSite && substantial >= FEW_ROUTES && isCorroborated(project, own, isStarted)) return true;
  if (pitch === "building block") return isStarted && (isDeployed || isKeptRunning) && substantial >= MANY_ROUTES;
  if (isKeptRunning && substantial >= FEW_ROUTES) return true;
  const isEntry = project.get(programs).some(({ entry }) => entry.path === start?.path);
  if (pitch === "tool")
    return (isEntry && substantial >= FEW_ROUTES) || (start !== undefined && substantial >= MANY_ROUTES);
  if (isSite) return share > 0.25 && (isDeployed || !offersSomethingElse(project, found));
  if (isApplication) return true;
  const hasCommand = hasProgram(project);
  if (!hasCommand && !isDeployed && isImportedInReadme(project, found)) return false;
  if (pitch === "server" || (isDeployed && (!hasCommand || substantial >= FEW_ROUTES)))
    return start !== undefined || substantial > 0;
  // A published package that starts nothing brings routes for its user's application to mount.
  const isMounted = !hasCommand && found.package?.forRegistry !== undefined && !found.package.isApplication;
  if (!start) return substantial > 0 && !isMounted && !offersSomethingElse(project, found);

  if (isOnlyImported(project, found, start)) return false;
  return (
    substantial >= MANY_ROUTES ||
    !hasCommand ||
    isEntry ||
    found.files.length <= SMALL_PROGRAM ||
    project.get(programs).some(({ entry }) => SERVER_ENTRY.test(entry.path))
  );
}

const hasApi = (own: Route[]) => own.filter(({ path }) => API_PATH.test(path)).length >= SMALL_API;

/** A terminal app whose API users also host, by more signs than a server needs. */
function hasServerMode(project: Project, own: Route[]): boolean {
  return hasApi(own) && project.get(hosting).weight > CONVINCING;
}

/** Beside a desktop app, a server has a folder of its own, and an image or a program that starts it. */
function runsWithoutApp(project: Project, own: Route[]): boolean {
  const apart = own.map(({ node }) => codeOf(node).path).filter((path) => SERVER_FOLDER.test(path));
  if (apart.length < SMALL_API) return false;
  if (project.get(deployment) && isHosted(project)) return true;
  const starts = ({ kind, entry, files }: Program) =>
    kind === "command" && SERVER_FOLDER.test(entry.path) && apart.some((path) => files.includes(path));
  return project.get(programs).some(starts);
}

/** The signs of hosting decide, and an API that the product itself starts serving is one of them. */
function isCorroborated(project: Project, own: Route[], isStarted: boolean): boolean {
  if (!hasProgram(project) && !(isStarted && project.get(deployment))) return false;
  const servesApi = isStarted && hasApi(own);
  return project.get(hosting).weight + (servesApi ? API_WEIGHT : 0) >= CONVINCING;
}

/** It is in another program than the product's command, and that one doesn't bear the product's name. */
function isSideProgram(project: Project, { files: [core = ""] }: ServerCode): boolean {
  const all = project.get(programs);
  const main = all.find(({ name }) => isNamesake(project, name));
  if (!main || all.length === 1 || main.files.includes(core) || isHosted(project)) return false;
  const serving = all.filter(({ files }) => files.includes(core));
  const isNamedForIt = ({ name, package: owner }: Program) =>
    squeezed(name).includes(squeezed(main.name)) || (owner === main.package && /^(?:server|api|daemon)$/.test(name));
  return serving.length > 0 && !serving.some(isNamedForIt);
}

/** Its users write the program that listens. */
function isImportedInReadme(project: Project, { package: owner }: ServerCode): boolean {
  const page = owner?.forRegistry && !owner.isApplication ? docOf(project, project.get(readme) ?? "") : undefined;
  return Boolean(owner && page && linesImporting(page, owner).length > 0);
}

/** A published package or a command, beside which a few routes are a site or an extra. */
function offersSomethingElse(project: Project, found: ServerCode): boolean {
  const isPublished = (one: Package) => one !== found.package && !one.isPrivate && one.entryPoints.length > 0;
  return project.get(packages).some(isPublished) || project.get(programs).some((one) => one.package !== found.package);
}

/** A library can hold a function that listens. Nothing in the repository calls it. */
function isOnlyImported(project: Project, found: ServerCode, start: Evidence): boolean {
  if (hasProgram(project) || !found.package?.entryPoints.length || found.package.isPrivate) return false;
  const call = project
    .code(start.path)
    ?.all("call")
    .find(({ line }) => line === start.line);
  const owner = call && enclosing(call, "function")?.name;
  return (
    owner !== undefined &&
    !/^(?:main|bootstrap|create_app)$/i.test(owner) &&
    !/server|main/i.test(fileNameOf(start.path))
  );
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

const familyAt = (project: Project, path: string) => familyOf(project.get(projectFiles).get(path)?.language ?? "");

/** The sources in the server's language, less the browser's and the client SDK's. */
function serverAround(project: Project, core: string[]): ServerCode {
  const middle = core[Math.floor(core.length / 2)] ?? "";
  const family = familyAt(project, middle);
  const all = project.get(programs).filter(({ kind, language }) => kind !== "helper" && familyOf(language) === family);
  const serving = all.length > 1 ? all.filter(({ files }) => core.some((path) => files.includes(path))) : [];
  const others = (serving.length > 0 ? serving.flatMap(({ files }) => files) : project.get(productSources)).filter(
    (path) =>
      familyAt(project, path) === family &&
      !BROWSER_FILE.test(path) &&
      !CLIENT_FOLDER.test(path) &&
      !TRANSLATION.test(path),
  );
  return {
    package: packageOf(project, middle),
    language: project.get(projectFiles).get(middle)?.language ?? "",
    files: [...new Set([...core, ...others.filter((path) => !MIGRATION.test(path)), ...others])],
  };
}
