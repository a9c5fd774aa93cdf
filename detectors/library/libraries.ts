import { readme } from "../docs/files.ts";
import { productSources } from "../files/roles.ts";
import { filesUnder } from "../files/tree.ts";
import {
  type Evidence,
  fileNameOf,
  filesOfImport,
  folderOf,
  isInside,
  type Model,
  type Project,
  pick,
} from "../kit/index.ts";
import type { Package, Program } from "../packages/package.ts";
import {
  dependenciesNamed,
  isNamesake,
  packageOf,
  packages,
  shortNameOf,
  sourcesOf,
  withLocalDependencies,
} from "../packages/packages.ts";
import { amongSources, importedGoFiles } from "../packages/program-files.ts";
import { programs } from "../packages/programs.ts";
import { emptyPackage, repositoryName } from "../packages/readers/reader.ts";
import { userCommands } from "../packages/user-commands.ts";
import { importsInDocs, offerWithoutImport } from "./imports-in-docs.ts";

export interface Library {
  package: Package;
  /** Its product sources, without those that only its commands use. */
  files: string[];
  evidence: Evidence[];
}

const COMMAND_CODE = /(?:^|\/)(?:(?:\w{0,30}_)?cli|cmd|bin|exe|programs|__main__)(?:\/|\.\w+$)/i;
/** Swift names a command's module for the product, as in `TallyCLI`. */
const COMMAND_MODULE = /[a-z](?:CLI|Cli|CommandLine)\//;
/** A package that only carries an application's assets, settings or platform binary. */
const NO_API =
  /(?:^|[/_-])(?:eslint-config|tsconfig|prettier-config|webui|frontend|dashboard)$|-(?:darwin|linux|win32)-/;
const SDK_FOLDER = /(?:^|[/_-])sdks?(?:\/|$)/i;
const PRESENTING_FIELDS = ["publishConfig", "files", "description", "repository", "keywords", "homepage"];
/** A desktop app loads these; nobody imports them. */
const BUNDLED_PLUGIN = /(?:^|\/)plugins\/(?![^/]{0,60}(?:api|sdk)$)[^/]{1,100}$/i;
/** An editor loads these. */
const EDITOR_PLUGIN = /(?:^|[/_-])(?:idea|intellij|eclipse|netbeans)[-_]plugin$/i;
const CLIENT_PACKAGE = /^(?:\/pkg)?\/(?:client|sdk)(?:\/|$)/;
/** What follows the product's name in that of its main library. */
const MAIN_PART = /[-_./](?:core|lib|sdk|api|client|engine|plugin|framework)$|(?:Kit|Framework|Core|Lib)$|^lib-?/i;

const LICENCE = /(?:licen[cs]e|copying)[\w.-]{0,12}$/i;
const STEM_LENGTH = 4;

const plain = (name: string) => name.toLowerCase().replace(/[^a-z\d]/g, "");

/** The packages that make the repository's commands, server or app. */
const applicationPackages: Model<Set<Package>> = (project) => {
  const started = [...project.get(userCommands), ...project.get(programs).filter(({ kind }) => kind === "gui")];
  const surfaces = [project.surface("service"), project.surface("desktop")].flatMap((surface) => surface ?? []);
  const holders = surfaces.flatMap(({ evidence, root, language }) => {
    const holder = evidence.map(({ path }) => packageOf(project, path)).find(Boolean);
    return holder ?? project.get(packages).filter((one) => one.root === root && language);
  });
  // A package with a command's name in another ecosystem only wraps its binary.
  const isWrapper = ({ name, ecosystem }: Package) =>
    started.some((program) => program.name === name && program.package?.ecosystem !== ecosystem);
  const marked = project.get(packages).filter((one) => one.isApplication || isWrapper(one));
  return new Set([...started.flatMap((program) => program.package ?? []), ...holders, ...marked]);
};

/** An application's part that only looks set up for a registry. */
function staysInWorkspace(project: Project, { ecosystem, name, manifest }: Package): boolean {
  if (ecosystem === "npm") return !PRESENTING_FIELDS.some((field) => pick(project.data(manifest), field));
  // crates.io takes no crate that names another by its path alone.
  return ecosystem === "cargo" && !dependenciesNamed(project.get(packages), name).some(({ version }) => version);
}

/** Another project's package that an application keeps a copy of: it is named apart, and brings its own licence. */
function isCopy(project: Project, { name, root }: Package): boolean {
  const [main] = project.get(packages);
  const stems = [repositoryName(project), main?.name ?? ""].map((one) => plain(shortNameOf(one)).slice(0, STEM_LENGTH));
  if (root === "" || stems.some((stem) => plain(name).includes(stem))) return false;
  const isLicensed = filesUnder(project, root).some((path) => folderOf(path) === root && LICENCE.test(path));
  return isLicensed && !project.mentions(project.get(readme) ?? "", [shortNameOf(name)]);
}

/** Whether an import on a page is meant for users' own programs. */
function speaksToUsers(project: Project, owner: Package, page: string): boolean {
  // Deeper in a desktop app's manual, it is the app's plugins and scripts that import it.
  if (owner === project.get(packages)[0] && project.surface("desktop")?.root === owner.root)
    return page === project.get(readme);
  // A note among a Python application's modules is for those who work on them.
  const isBeside = ({ path }: { path: string }) => path.endsWith("/__init__.py") && isInside(page, folderOf(path));
  return !(/readme/i.test(page) && owner.entryPoints.some(isBeside));
}

/** Why a package counts as a library, or nothing when it doesn't. */
function evidenceOf(project: Project, owner: Package): Evidence[] | undefined {
  const { importable, ecosystem } = owner;
  const applications = project.get(applicationPackages);
  if (owner.unread) return applications.size === 0 ? [project.citeLine(owner.unread)] : undefined;
  if (!importable || NO_API.test(owner.name) || EDITOR_PLUGIN.test(owner.root)) return undefined;
  if (BUNDLED_PLUGIN.test(owner.root) && project.surface("desktop")) return undefined;
  const isMain = owner === project.get(packages)[0];
  // A library that is published from its build folder keeps its own manifest private.
  if (owner.isPrivate && (!isMain || applications.size > 0)) return undefined;
  if (!isMain && applications.size > 0 && isCopy(project, owner)) return undefined;
  if (ecosystem === "native" && owner.headers.length > 0) return [importable];
  if (!applications.has(owner) && !owner.isPrivate) {
    const isOwnModule = ecosystem === "go" && owner.root !== "" && owner.name.includes(".");
    const isInternal = withLocalDependencies(project, [...applications]).includes(owner);
    // An app's npm manifest often names a `main` that doesn't exist.
    const hasEntry = ecosystem !== "npm" || owner.entryPoints.length > 0;
    const standsAlone = !isInternal && hasEntry && (isMain || SDK_FOLDER.test(owner.root));
    const isPublished = owner.forRegistry && !(isInternal && staysInWorkspace(project, owner));
    if (applications.size === 0 || isPublished || isOwnModule || standsAlone) return [importable];
  }
  if (owner.isApplication) return undefined;
  const imports = importsInDocs(project, owner, (page) => speaksToUsers(project, owner, page));
  // Where a part is published by itself, that is the library which the README means.
  const isPart = (one: Package) =>
    one !== owner && one.importable && one.forRegistry && sourcesOf(project, one).length > 0;
  const isOnlyOne = isMain && !project.get(packages).some(isPart);
  const shown = imports.length === 0 && isOnlyOne ? offerWithoutImport(project, owner) : imports;
  return shown.length > 0 ? [importable, ...shown] : undefined;
}

/** A program's entry file, and the module that it takes nothing but the entry function from. */
function startFilesOf(project: Project, { entry }: Program): string[] {
  const imports = entry.function && entry.path.endsWith("__init__.py") ? project.code(entry.path)?.all("import") : [];
  const handedOn = imports?.filter(({ names }) => names?.length === 1 && names[0]?.name === entry.function) ?? [];
  return [entry.path, ...handedOn.flatMap((node) => filesOfImport(project, node))];
}

/** A server's Go module exports all its packages, but offers only its client. */
function offeredEntries(project: Project, { ecosystem, name, entryPoints }: Package): string[] {
  const isServer =
    ecosystem === "go" && project.surface("service") && !entryPoints.some(({ specifier }) => specifier === name);
  const clients = isServer
    ? entryPoints.filter(({ specifier }) => CLIENT_PACKAGE.test(specifier.slice(name.length)))
    : [];
  return (clients.length > 0 ? clients : entryPoints).map(({ path }) => path);
}

const LOOSE_SCRIPT = /^\/?(?:(?:bin|scripts?|tools)\/)?[^/]{1,100}\.php$/;

/** A PHP file beside the folders that Composer loads, and that the manifest doesn't name. */
function isLooseScript(project: Project, { root, manifest, entryPoints }: Package, path: string): boolean {
  const isLoose = (one: string) => LOOSE_SCRIPT.test(one.slice(root.length));
  if (!isLoose(path) || entryPoints.length === 0 || entryPoints.some((entry) => isLoose(entry.path))) return false;
  return !project.mentions(manifest, [fileNameOf(path)]);
}

function filesOf(project: Project, owner: Package): string[] {
  const entries = offeredEntries(project, owner);
  const own = new Set(sourcesOf(project, owner));
  const starts = new Set(
    project.get(programs).flatMap((program) => (program.package === owner ? startFilesOf(project, program) : [])),
  );
  const built = owner.librarySources ? amongSources([...own], [...owner.librarySources, ...entries]) : [...own];
  const all = owner.ecosystem === "go" ? importedGoFiles(project, entries.map(folderOf)) : built;
  const isInstalled = (path: string) =>
    owner.ecosystem !== "python" || entries.some((entry) => isInside(path, entry.replace(/\/__init__\.py$/, "")));
  const isOfCommand = (path: string) =>
    starts.has(path) ||
    (starts.size > 0 &&
      !owner.headers.includes(path) &&
      [COMMAND_CODE, COMMAND_MODULE].some((code) => code.test(path.slice(owner.root.length))));
  return [
    ...new Set([
      ...entries.slice(0, 1),
      ...all.filter((path) => isInstalled(path) && !isOfCommand(path) && !isLooseScript(project, owner, path)),
    ]),
  ].filter((path) => own.has(path));
}

/** Importable source that no manifest declares: a Python package, C headers, or a module that the docs import. */
function undeclaredLibrary(project: Project): Library[] {
  const files = project.get(productSources);
  const isRunnable = project.get(userCommands).length > 0 || project.surface("service") || project.surface("desktop");
  const top = files.filter((path) => path.split("/").length <= 3);
  const kinds = [
    ["python", top.filter((path) => /^(?:src\/)?\w+(?:\/__init__)?\.py$/.test(path))],
    ["native", top.filter((path) => /\.(?:h|hpp)$/.test(path))],
  ] as const;
  return kinds.flatMap(([ecosystem, paths]) => {
    const [first] = paths;
    if (!first) return [];
    const entryPoints = paths.map((path) => ({ specifier: path.replace(/^src\/|(?:\/__init__)?\.py$/g, ""), path }));
    const owner = { ...emptyPackage(project, ecosystem, first), root: "", entryPoints };
    const shown = importsInDocs(project, owner);
    const isPlain = !isRunnable && first.endsWith("/__init__.py");
    return shown.length > 0 || isPlain ? { package: owner, files, evidence: [project.citeLine(first), ...shown] } : [];
  });
}

/** The packages that offer an importable API, the main one first. */
export const libraries: Model<Library[]> = (project) => {
  const declared = project.get(packages).filter((one) => !one.onlyDependencies && sourcesOf(project, one).length > 0);
  if (declared.length === 0) return undeclaredLibrary(project);
  const offered = new Map(declared.map((owner) => [owner, evidenceOf(project, owner)]));
  // Users of a library install what it requires, even the package that holds the repository's server.
  const required = new Set(
    withLocalDependencies(
      project,
      declared.filter((one) => one.forRegistry && offered.get(one)),
    ),
  );
  const asRequired = (one: Package) => {
    const isEngine = project.get(applicationPackages).has(one) && !one.isApplication;
    return isEngine && required.has(one) && one.forRegistry && one.importable ? [one.importable] : undefined;
  };
  const found = declared.flatMap((owner) => {
    const evidence = offered.get(owner) ?? asRequired(owner);
    const files = evidence ? filesOf(project, owner) : [];
    return evidence && files.length > 0 ? { package: owner, files, evidence } : [];
  });
  const hasNamesake = found.some((one) => isNamesake(project, one.package.name));
  if (found[0]?.package === declared[0] && !hasNamesake) return found;
  // Beside an application, the main library is the one named for it, or the facade over the others.
  const weightOf = ({ package: owner }: Library) => {
    if (isNamesake(project, owner.name)) return Number.MAX_SAFE_INTEGER;
    const isNamedForIt = isNamesake(project, shortNameOf(owner.name).replace(MAIN_PART, ""));
    return (isNamedForIt ? found.length * 2 : 0) + withLocalDependencies(project, [owner]).length;
  };
  const weights = new Map(found.map((one) => [one, weightOf(one)]));
  return found.sort((a, b) => (weights.get(b) ?? 0) - (weights.get(a) ?? 0));
};
