import { desktopApp } from "../desktop/app.ts";
import { readme } from "../docs/files.ts";
import { productSources, projectFiles } from "../files/roles.ts";
import {
  codeOf,
  type Evidence,
  enclosing,
  fileNameOf,
  isInside,
  type Model,
  memo,
  type Project,
} from "../kit/index.ts";
import type { Package } from "../packages/package.ts";
import { packages } from "../packages/packages.ts";
import { programs } from "../packages/programs.ts";
import type { Route } from "../routes/route.ts";
import { routes } from "../routes/routes.ts";
import { searchSigns } from "../signs/signs.ts";
import { HTTP_LISTENERS, SOCKET_LISTENERS } from "./listeners.ts";

/** The network server that users run. */
export interface Server {
  package?: Package;
  language: string;
  /** Without those of auxiliary ports. Empty for a wire protocol, or where they could not be resolved. */
  routes: Route[];
  /** It accepts connections and reads a protocol from them itself. */
  hasWireProtocol: boolean;
  files: string[];
  evidence: Evidence[];
}

const AUXILIARY_PATH =
  /^\/(?:debug|pprof|metrics$|mcp$|sse$|messages?$|favicon|__)|callback|redirect|\/oauth2?$|nextauth/i;
const PROBE_PATH = /^\/(?:-\/)?(?:health\w{0,6}|ready\w{0,5}|live\w{0,4}|ping|status|version)?$/;
const AUXILIARY_FILE =
  /(?:^|[/_.-])(?:debug|pprof|profil(?:er|ing)|mocks?|fake|\w{0,12}test|stub|dev-?server|live-?reload)[/_.-]/i;
/** These only ever run as a server. */
const HOSTED = /^(?:next|nuxt|sveltekit|remix|astro)$/;
const APPLICATION_FILE =
  /(?:^|\/)(?:config\/application\.rb|manage\.py|[aw]sgi\.py|artisan|public\/index\.php|Procfile|wrangler\.(?:toml|jsonc?))$/;
const DEPLOYMENT_FILE = /^(?:Dockerfile|Containerfile)|\.dockerfile$|^(?:docker-)?compose[\w.-]{0,30}\.ya?ml$/i;
const OPENS_PORT = /^[ \t]{0,20}(?:EXPOSE \S|ports:)/m;
const SAYS_SERVER =
  /\b(?:server|daemon|self-?host\w{0,4}|back-?end|(?:micro|web ?)?service|web[ -]?(?:app|application|interface|ui)|broker|proxy|gateway|database|data ?store|key[/ -]value|caching system|REST(?:ful)? API)\b/i;
const SAYS_BUILDING_BLOCK =
  /\b(?:(?:micro-?)?framework|library|middleware|toolkit|router|SDK|DSL|[AW]SGI|Rack|plugin|extension for|client for|(?:http|api) client|command[ -]line|CLI|terminal|linter|bundler|compiler|site generator|(?:build|test(?:ing)?) (?:tool|runner))\b/i;
const FEW_ROUTES = 3;
const MANY_ROUTES = 12;
const SMALL_PROGRAM = 5;
const INTRODUCTION_LENGTH = 450;

const FAMILY = new Map(
  Object.entries({ typescript: "javascript", vue: "javascript", svelte: "javascript", kotlin: "java", cpp: "c" }),
);
const BROWSER_FILE =
  /\.(?:vue|svelte|[jt]sx)$|(?:^|\/)(?:client|frontend|webapp|ui|static|public|assets|components)\/.{0,300}\.[jt]s$/;
/** Searched last, as they show what was rather than what is. */
const MIGRATION = /migrat|alembic/i;
const TRANSLATION = /(?:^|\/)(?:lang|locales?|i18n|translations)\//;
const CLIENT_FOLDER = /(?:^|\/)(?:sdks?|api-?client|client-?sdk)\//i;

export const server: Model<Server | undefined> = (project) => withRoutes(project) ?? withoutRoutes(project);

function withRoutes(project: Project): Server | undefined {
  const own = mainRoutes(project);
  const [first] = own;
  if (!first) return undefined;
  const routeFiles = [...new Set(own.map(({ node }) => codeOf(node).path))];
  const found = serverAround(project, routeFiles);
  const start = searchSigns(project, { kind: "service", files: found.files }, HTTP_LISTENERS).evidence;
  if (!isRunAsServer(project, found, own, start[0])) return undefined;
  const telling = own.find(({ path }) => path.includes("/api/")) ?? first;
  return { ...found, routes: own, evidence: [project.cite(telling.node), ...start] };
}

/** The routes in the language that has the most of them. */
function mainRoutes(project: Project): Route[] {
  const byFamily = new Map<string, Route[]>();
  for (const route of project.get(routes)) {
    const { path } = codeOf(route.node);
    const isAuxiliary = AUXILIARY_PATH.test(route.path) || AUXILIARY_FILE.test(path);
    if (!isAuxiliary) memo(byFamily, familyOf(project, path), () => []).push(route);
  }
  return [...byFamily.values()].sort((a, b) => b.length - a.length)[0] ?? [];
}

function isRunAsServer(project: Project, found: Server, own: Route[], start: Evidence | undefined): boolean {
  const pitch = pitchOf(project);
  const isDeployed = deploymentOf(project) !== undefined;
  const substantial = own.filter(({ path }) => !PROBE_PATH.test(path)).length;
  const share = found.files.length / project.get(productSources).length;
  if (project.get(desktopApp)) return substantial >= MANY_ROUTES && (isDeployed || pitch === "server");
  if (pitch === "building block") return isDeployed && substantial >= MANY_ROUTES && start !== undefined;
  const isHosted = own.some(({ framework }) => HOSTED.test(framework));
  if (isHosted) return share > 0.25 && (isDeployed || !offersSomethingElse(project, found));
  if (project.paths.some((path) => APPLICATION_FILE.test(path) && isOurs(project, path))) return true;
  const hasCommand = project.get(programs).length > 0;
  if (pitch === "server" || (isDeployed && (!hasCommand || substantial >= FEW_ROUTES)))
    return start !== undefined || substantial > 0;
  if (!start) return substantial > 0 && !offersSomethingElse(project, found);
  if (substantial >= MANY_ROUTES) return !isOnlyImported(project, found, start);
  const isEntry = project.get(programs).some(({ entry }) => entry.path === start.path);
  if (isOnlyImported(project, found, start)) return false;
  return (
    !hasCommand ||
    isEntry ||
    found.files.length <= SMALL_PROGRAM ||
    /Application\.\w+$|server/i.test(project.get(programs)[0]?.entry.path ?? "")
  );
}

const isOurs = (project: Project, path: string) =>
  ["product", "script"].includes(project.get(projectFiles).get(path)?.role ?? "");

/** A published package or a command, beside which a few routes are a site or an extra. */
function offersSomethingElse(project: Project, found: Server): boolean {
  const isPublished = (one: Package) => one !== found.package && !one.isPrivate && one.entryPoints.length > 0;
  return project.get(packages).some(isPublished) || project.get(programs).some((one) => one.package !== found.package);
}

/** A library can hold a function that listens. Nothing in the repository calls it. */
function isOnlyImported(project: Project, found: Server, start: Evidence): boolean {
  if (project.get(programs).length > 0 || !found.package?.entryPoints.length || found.package.isPrivate) return false;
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
  if (pitchOf(project) !== "server" || project.get(desktopApp)) return undefined;
  const files = project.get(productSources).filter((path) => !AUXILIARY_FILE.test(path));
  if (project.get(programs).length === 0 && !deploymentOf(project)) return undefined;
  for (const listeners of [SOCKET_LISTENERS, HTTP_LISTENERS]) {
    const { state, evidence } = searchSigns(project, { kind: "service", files }, listeners);
    if (state !== "present") continue;
    const found = serverAround(
      project,
      evidence.map(({ path }) => path),
    );
    return { ...found, hasWireProtocol: listeners === SOCKET_LISTENERS, evidence };
  }
  return undefined;
}

function familyOf(project: Project, path: string): string {
  const language = project.get(projectFiles).get(path)?.language ?? "";
  return FAMILY.get(language) ?? language;
}

/** The sources in the server's language, less the browser's and the client SDK's. */
function serverAround(project: Project, core: string[]): Server {
  const middle = core[Math.floor(core.length / 2)] ?? "";
  const family = familyOf(project, middle);
  const others = project
    .get(productSources)
    .filter(
      (path) =>
        familyOf(project, path) === family &&
        !BROWSER_FILE.test(path) &&
        !CLIENT_FOLDER.test(path) &&
        !TRANSLATION.test(path),
    );
  const holders = project.get(packages).filter(({ root }) => isInside(middle, root));
  const isNpm = (one: Package) => Number((one.ecosystem === "npm") === (family === "javascript"));
  return {
    package: holders.toSorted((a, b) => isNpm(b) - isNpm(a) || b.root.length - a.root.length)[0],
    language: project.get(projectFiles).get(middle)?.language ?? "",
    routes: [],
    hasWireProtocol: false,
    files: [...new Set([...core, ...others.filter((path) => !MIGRATION.test(path)), ...others])],
    evidence: [],
  };
}

/** Container files of the product, outside its tests, examples and docs. */
export const containerFiles: Model<string[]> = (project) =>
  project.paths.filter(
    (path) => DEPLOYMENT_FILE.test(fileNameOf(path)) && isOurs(project, path) && !path.includes(".devcontainer"),
  );

function deploymentOf(project: Project): string | undefined {
  // A Compose file that builds nothing runs the databases that development needs.
  const runsProduct = (path: string) => !/\.ya?ml$/.test(path) || project.mentions(path, ["build:"]);
  return project.get(containerFiles).find((path) => OPENS_PORT.test(project.text(path) ?? "") && runsProduct(path));
}

/** The first sentences of the README, without its badges, links and markup. */
export const introduction: Model<string> = (project) => {
  const text = project.text(project.get(readme) ?? "")?.slice(0, 12_000) ?? "";
  const prose = text
    .replace(/```[^`]{0,3000}```/g, "")
    .replace(/!\[[^\]]{0,200}\]|\]\([^)]{0,500}\)|<[^>]{0,800}>|https?:\S{1,500}/g, " ")
    .split("\n")
    .filter(
      (line) =>
        !/^\s{0,20}(?:\.\. |:\w|\[[^\]]{0,80}\]:)/.test(line) && (line.match(/[a-z]{2,30}/gi)?.length ?? 0) >= 3,
    );
  return prose.join(" ").replace(/\s+/g, " ").slice(0, INTRODUCTION_LENGTH);
};

/** What the project first calls itself. */
function pitchOf(project: Project): "server" | "building block" | undefined {
  // "Built with the X framework" says what it uses.
  const text = project
    .get(introduction)
    .replace(
      /\b(?:using|with|on|in|uses|your|media|music|photo|book) (?:[\w.-]{1,30} ){0,3}(?:framework|library)/gi,
      "",
    );
  const [asServer, asBlock] = [text.search(SAYS_SERVER), text.search(SAYS_BUILDING_BLOCK)];
  if (asBlock === -1) return asServer === -1 ? undefined : "server";
  // In "a web application framework" and "a database client" the last noun decides.
  return asServer !== -1 && asServer + 30 < asBlock ? "server" : "building block";
}
