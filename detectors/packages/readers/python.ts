import { conventions } from "../../files/conventions.ts";
import { interpreterOf } from "../../files/languages.ts";
import { repositoryName } from "../../files/repository-name.ts";
import { filesIn, filesUnder } from "../../files/tree.ts";
import { asText, entriesOf, fileNameOf, folderOf, isInside, joinPath, type Project, pick } from "../../kit/index.ts";
import type { DeclaredCommand, Dependency, Package } from "../package.ts";
import { fromPyproject, fromRequirements, fromSetupCfg, type Metadata } from "./python-metadata.ts";
import { dependency, emptyPackage, firstFile, type ManifestReader } from "./reader.ts";
import { fromSetupPy } from "./setup-py.ts";

const LOCKFILES = [
  "uv.lock",
  "poetry.lock",
  "pdm.lock",
  "Pipfile.lock",
  "pylock.toml",
  "pixi.lock",
  "requirements.lock",
];
const SOURCES = { "pyproject.toml": fromPyproject, "setup.cfg": fromSetupCfg, "setup.py": fromSetupPy };
const REQUIREMENT_FILES = [
  "requirements.txt",
  "requirements.in",
  ...["base", "common", "main", "prod", "production"].map((name) => `requirements/${name}.txt`),
];
const MODULE_ENDING = /(?:\/__init__)?\.py$/;
const START_SCRIPT = /^(?:main|app|server|wsgi|asgi|cli|run|__main__)\.py$/;
const MAY_BE_DEPLOYED = /^(?:src|lib|migrations|alembic|settings|config|plugins|app|server)$/;
const NO_LOOSE_SCRIPT = /\/(?:__init__\.py|pyproject\.toml|setup\.py)$|\.(?:[jt]sx?|rs|go|c|cc|cpp|java)$/;

export const python: ManifestReader = {
  files: [
    /^pyproject\.toml$/,
    /^setup\.cfg$/,
    /^setup\.py$/,
    /^requirements\.(?:txt|in)$/,
    /^Pipfile$/,
    /^manage\.py$/,
  ],
  read(project, manifest) {
    const found = emptyPackage(project, "python", manifest, LOCKFILES);
    const at = (name: string) => joinPath(found.root, name);
    // Inside an import package, `setup.py` and `manage.py` are modules like any other.
    if (found.root !== "" && manifest.endsWith(".py") && project.has(at("__init__.py"))) return undefined;
    const said = Object.entries(SOURCES).flatMap(([name, read]) =>
      project.has(at(name)) ? read(project, at(name)) : [],
    );
    const declared = (said.find(({ name, declared }) => name && declared) ?? said.find((one) => one.declared))
      ?.declared;

    found.manifest = declared?.path ?? manifest;
    found.name = said.find(({ name }) => name)?.name ?? found.name;
    found.version = said.find(({ version }) => version)?.version;
    found.unread = Object.keys(SOURCES)
      .map(at)
      .find((path) => project.whyUnread(path));
    found.isPrivate = !declared || said.some(({ isPrivate }) => isPrivate);
    found.onlyDependencies = !declared && !found.unread && !project.has(at("manage.py"));
    found.isApplication = project.has(at("manage.py")) && !said.some(({ places }) => places.length > 0);
    found.dependencies = dependenciesOf(project, found, said);
    found.unreadDependencies = said
      .flatMap(({ requirementFiles }) => requirementFiles)
      .map(at)
      .find((path) => !project.has(path));
    found.features = said.flatMap(({ extras }) => extras);

    const places = said.flatMap((one) => one.places).map(at);
    const modules = topLevelModules(project, found, places);
    found.entryPoints = modules.map((path) => ({
      specifier: fileNameOf(path.replace(MODULE_ENDING, "")),
      path,
    }));
    found.commands = commandsOf(project, found, said, places);
    found.shipped = found.commands.flatMap(({ path }) => path ?? []);
    found.installable = declared;
    if (modules.length > 0) found.importable = declared;
    if (declared && !found.isPrivate && project.mentions(found.manifest, ["classifiers"])) found.forRegistry = declared;
    if (declared && !found.isApplication) found.unshipped = looseScripts(project, found, modules);
    return found;
  },
};

function dependenciesOf(
  project: Project,
  { root, onlyDependencies, isApplication }: Package,
  said: Metadata[],
): Dependency[] {
  const listed = said.flatMap(({ dependencies }) => dependencies);
  const named = said.flatMap(({ requirementFiles }) => requirementFiles).map((name) => joinPath(root, name));
  const hasOwnList = listed.some(({ kind }) => kind === "runtime") || named.length > 0;
  const conventional = hasOwnList
    ? undefined
    : firstFile(
        project,
        REQUIREMENT_FILES.map((name) => joinPath(root, name)),
      );
  const isRuntime = onlyDependencies || isApplication || said.every(({ declared }) => !declared?.path.endsWith(".py"));
  const pipfile = joinPath(root, "Pipfile");
  const piped = entriesOf(
    hasOwnList || !project.has(pipfile) ? undefined : pick(project.data(pipfile, "toml"), "packages"),
  );
  return [
    ...listed,
    ...named.flatMap((path) => fromRequirements(project, path, "runtime")),
    ...(conventional ? fromRequirements(project, conventional, isRuntime ? "runtime" : "development") : []),
    ...piped.map(([name, version]) =>
      dependency(name, "runtime", asText(version), () => project.citeLine(pipfile, name)),
    ),
  ];
}

/** The `__init__.py` or single file of each top-level import name, that of the distribution's name first. */
function topLevelModules(project: Project, { root, name }: Package, places: string[]): string[] {
  const { ofFile } = project.get(conventions);
  const importName = name.toLowerCase().replace(/[-.]/g, "_");
  const holders = [...places, ...["src", "", "lib", "python"].map((folder) => joinPath(root, folder))].filter(
    (folder) => folder === root || !project.has(joinPath(folder, "__init__.py")),
  );
  const inits = filesUnder(project, root).filter((path) => path.endsWith("/__init__.py") && ofFile(path) === "product");
  const candidates = inits.filter((path) => holders.includes(folderOf(folderOf(path))));
  // In the src layout, the packages beside `src` are not installed.
  const inSource = candidates.filter((path) => isInside(path, joinPath(root, "src")));
  const regular = inSource.length > 0 && !places.includes(root) ? inSource : candidates;
  const named = [
    ...places,
    ...holders.flatMap((folder) => [importName, ...places.map(fileNameOf)].map((one) => joinPath(folder, one))),
  ];
  const single = named.map((place) => `${place}.py`).filter((path) => project.has(path));
  // A namespace package has no `__init__.py` of its own.
  const nested = inits.filter((path) => folderOf(path).replaceAll("/", "_").endsWith(importName)).slice(0, 1);
  const isNamesake = (path: string) => path.toLowerCase().replace(MODULE_ENDING, "").endsWith(importName);
  return [...new Set([...regular, ...single, ...(regular.length > 0 ? [] : nested)])].sort(
    (a, b) => Number(isNamesake(b)) - Number(isNamesake(a)),
  );
}

function commandsOf(project: Project, found: Package, said: Metadata[], places: string[]): DeclaredCommand[] {
  const { root, manifest, entryPoints } = found;
  const holders = [
    ...entryPoints.map(({ path }) => folderOf(path.replace(/\/__init__\.py$/, ""))),
    root,
    joinPath(root, "src"),
    ...places,
  ];
  const scripts = said
    .flatMap((one) => one.scripts)
    .map(({ name, target, isGui, evidence }): DeclaredCommand => {
      const [module = "", attribute] = target.split(/[:[]/).map((part) => part.trim());
      // A build may move the sources into the package that the script names, or the script into that package.
      // It may also add the `.py` that a script lacks.
      const parts = module.split(".");
      const guesses = [parts.join("/"), parts.slice(1).join("/") || name, name];
      const stems = guesses.flatMap((stem) => holders.map((folder) => joinPath(folder, stem)));
      const path =
        firstFile(
          project,
          stems.flatMap((stem) => [`${stem}.py`, `${stem}/__init__.py`]),
        ) ?? stems.find((stem) => project.has(stem) && interpreterOf(project, stem) === "python");
      return { name, kind: isGui ? "gui" : "command", path, function: attribute, evidence };
    });
  const files = said.flatMap((one) => one.scriptFiles).filter((file) => project.has(joinPath(root, file)));
  const installed = files.map((file): DeclaredCommand => {
    const name = fileNameOf(file).replace(/\.py$/, "");
    return { name, kind: "command", path: joinPath(root, file), evidence: project.citeLine(manifest, file) };
  });
  if (scripts.length + installed.length > 0) return [...scripts, ...installed];
  return entryPoints.flatMap(({ specifier, path }) => {
    const main = path.replace(/__init__\.py$/, "__main__.py");
    return main !== path && project.has(main)
      ? { name: commandName(project, specifier), kind: "command", path: main, evidence: project.citeLine(main) }
      : [];
  });
}

/** The package `x_cli` often holds the command `x`, which the package `x` installs. */
function commandName(project: Project, module: string): string {
  const stem = module.replace(/_cli$/, "");
  return project.text("README.md")?.includes(`$ ${stem} `) ? stem : module;
}

/** Python files beside the import packages of a distribution, which it doesn't install. */
function looseScripts(project: Project, { root, forRegistry }: Package, modules: string[]): Package["unshipped"] {
  if (!modules.some((path) => path.endsWith("/__init__.py"))) return [];
  const startScript = forRegistry ? undefined : `${repositoryName(project).toLowerCase()}.py`;
  const isEntry = (path: string) =>
    START_SCRIPT.test(fileNameOf(path)) || fileNameOf(path).toLowerCase() === startScript;
  const beside = filesIn(project, root).filter(
    (path) => path.endsWith(".py") && !isEntry(path) && !modules.some((module) => isInside(path, module)),
  );
  return [...beside, ...(forRegistry ? looseFolders(project, root, modules) : [])].map((path) => [path, "script"]);
}

/** The folders of only Python scripts beside a published distribution's modules. */
function looseFolders(project: Project, root: string, modules: string[]): string[] {
  const start = root ? root.length + 1 : 0;
  const scripts = filesUnder(project, root).filter((path) => path.endsWith(".py") && path.includes("/", start));
  return [...new Set(scripts.map((path) => path.slice(0, path.indexOf("/", start))))].filter(
    (folder) =>
      !MAY_BE_DEPLOYED.test(fileNameOf(folder)) &&
      !modules.some((module) => isInside(module, folder)) &&
      !filesUnder(project, folder).some((path) => NO_LOOSE_SCRIPT.test(path)),
  );
}
