import { readme } from "../docs/files.ts";
import { repositoryName } from "../files/repository-name.ts";
import { productSources } from "../files/roles.ts";
import { filesUnder } from "../files/tree.ts";
import { depthOf, type Evidence, folderOf, isInside, type Model, type Project, pick, squeezed } from "../kit/index.ts";
import type { Package } from "../packages/package.ts";
import {
  dependenciesNamed,
  isNamesake,
  packageOf,
  packages,
  shortNameOf,
  sourcesOf,
  withLocalDependencies,
} from "../packages/packages.ts";
import { programs } from "../packages/programs.ts";
import { emptyPackage } from "../packages/readers/reader.ts";
import { userCommands } from "../packages/user-commands.ts";
import { importsInDocs } from "./imports-in-docs.ts";
import { libraryFilesOf } from "./library-files.ts";
import { offerWithoutImport } from "./manual/offers.ts";

export interface Library {
  package: Package;
  /** Its product sources, without those that only its commands use. */
  files: string[];
  evidence: Evidence[];
}

/** A package that only carries an application's assets, settings or platform binary. */
const NO_API =
  /(?:^|[/_-])(?:eslint-config|tsconfig|prettier-config|webui|frontend|dashboard)$|-(?:darwin|linux|win32)-/;
const SDK_FOLDER = /(?:^|[/_-])sdks?(?:\/|$)/i;
const PRESENTING_FIELDS = ["publishConfig", "files", "description", "repository", "keywords", "homepage"];
/** A desktop app loads these; nobody imports them. */
const BUNDLED_PLUGIN = /(?:^|\/)plugins\/(?![^/]{0,60}(?:api|sdk)$)[^/]{1,100}$/i;
/** An editor loads these. */
const EDITOR_PLUGIN = /(?:^|[/_-])(?:idea|intellij|eclipse|netbeans)[-_]plugin$/i;
/** What follows the product's name in that of its main library. */
const MAIN_PART = /[-_./](?:core|lib|sdk|api|client|engine|plugin|framework)$|(?:Kit|Framework|Core|Lib)$|^lib-?/i;

const LICENCE = /(?:licen[cs]e|copying)[\w.-]{0,12}$/i;
const STEM_LENGTH = 4;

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
  const stems = [repositoryName(project), main?.name ?? ""].map((one) =>
    squeezed(shortNameOf(one)).slice(0, STEM_LENGTH),
  );
  if (root === "" || stems.some((stem) => squeezed(name).includes(stem))) return false;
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

/** Importable source that no manifest declares: a Python package, C headers, or a module that the docs import. */
function undeclaredLibrary(project: Project): Library[] {
  const files = project.get(productSources);
  const isRunnable = project.get(userCommands).length > 0 || project.surface("service") || project.surface("desktop");
  const top = files.filter((path) => depthOf(path) <= 3);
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
    const files = evidence ? libraryFilesOf(project, owner) : [];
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
