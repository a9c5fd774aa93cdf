// Whether code that has routes is a server that users run, or a library, a side port or a site.
import { docOf } from "../docs/doc.ts";
import { readme } from "../docs/files.ts";
import { productSources } from "../files/roles.ts";
import { codeOf, type Evidence, enclosing, fileNameOf, type Project, squeezed } from "../kit/index.ts";
import { linesImporting } from "../library/imports-in-docs.ts";
import type { Package, Program } from "../packages/package.ts";
import { isNamesake, packages } from "../packages/packages.ts";
import { programs } from "../packages/programs.ts";
import type { Route } from "../routes/route.ts";
import { CONVINCING, hosting, isHosted, isTerminalApp, offeredApp } from "./hosting.ts";
import { deployment, isOperated, isProductOrScript } from "./packaging.ts";
import { pitchOf } from "./pitch.ts";
import type { ServerCode } from "./server-code.ts";

export const PROBE_PATH = /^\/(?:-\/)?(?:health\w{0,6}|ready\w{0,5}|live\w{0,4}|ping|status|version)?$/;
/** These only ever run as a server. */
const SERVER_FRAMEWORK = /^(?:next|nuxt|sveltekit|remix|astro)$/;
const APPLICATION_FILE =
  /(?:^|\/)(?:config\/application\.rb|manage\.py|[aw]sgi\.py|artisan|public\/index\.php|Procfile|wrangler\.(?:toml|jsonc?))$/;
/** A gem or package has these only in the sample application of its tests. */
const APPLICATION_ROOTS = ["config/application.rb", "artisan"];
const SERVER_ENTRY = /Application\.\w{1,5}$|(?:^|\/)(?:server|api|[\w-]{1,40}-(?:server|api))(?:\/main)?\.\w{1,5}$/;
const BOOTS_APPLICATION =
  /SpringBootApplication|SpringApplication\.run|runApplication|Micronaut\.run|WebApplication\.Create|NestFactory\.create\b/;
export const API_PATH = /^\/(?:api|v\d{1,2})\//;
const SERVER_FOLDER = /^(?:(?:src|apps|packages|crates|cmd)\/)?(?:[\w-]{1,30}[-_.])?server\//i;
const SMALL_API = 5;
const API_WEIGHT = 2;
export const FEW_ROUTES = 3;
export const MANY_ROUTES = 20;
const SMALL_PROGRAM = 5;
const FEW_PACKAGES = 3;

/** One program in a few packages, unlike a framework with a demonstration among its modules. */
const isAlone = (project: Project) => project.get(programs).length <= 1 && project.get(packages).length <= FEW_PACKAGES;

export const hasProgram = (project: Project) => project.get(programs).length > 0;

/** Whether users run the code that has these routes. The first rule that applies decides. */
export function isRunAsServer(project: Project, found: ServerCode, own: Route[], start: Evidence | undefined): boolean {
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
export function isSideProgram(project: Project, { files: [core = ""] }: ServerCode): boolean {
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
