import { fileNameOf, filesOfImport, folderOf, isInside, type Project } from "../kit/index.ts";
import type { Package, Program } from "../packages/package.ts";
import { sourcesOf } from "../packages/packages.ts";
import { amongSources, importedGoFiles } from "../packages/program-files.ts";
import { programs } from "../packages/programs.ts";

const COMMAND_CODE = /(?:^|\/)(?:(?:\w{0,30}_)?cli|cmd|bin|exe|programs|__main__)(?:\/|\.\w+$)/i;
/** Swift names a command's module for the product, as in `TallyCLI`. */
const COMMAND_MODULE = /[a-z](?:CLI|Cli|CommandLine)\//;
const CLIENT_PACKAGE = /^(?:\/pkg)?\/(?:client|sdk)(?:\/|$)/;
const LOOSE_SCRIPT = /^\/?(?:(?:bin|scripts?|tools)\/)?[^/]{1,100}\.php$/;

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

/** A PHP file beside the folders that Composer loads, and that the manifest doesn't name. */
function isLooseScript(project: Project, { root, manifest, entryPoints }: Package, path: string): boolean {
  const isLoose = (one: string) => LOOSE_SCRIPT.test(one.slice(root.length));
  if (!isLoose(path) || entryPoints.length === 0 || entryPoints.some((entry) => isLoose(entry.path))) return false;
  return !project.mentions(manifest, [fileNameOf(path)]);
}

/** A package's product sources, without those that only its commands use. */
export function libraryFilesOf(project: Project, owner: Package): string[] {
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
