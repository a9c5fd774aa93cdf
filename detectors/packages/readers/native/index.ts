import { conventions } from "../../../files/conventions.ts";
import { filesUnder, foldersUpFrom } from "../../../files/tree.ts";
import { depthOf, fileNameOf, folderOf, groupBy, joinPath, type Project } from "../../../kit/index.ts";
import type { DeclaredCommand } from "../../package.ts";
import { emptyPackage, type ManifestReader } from "../reader.ts";
import { type Build, HEADER, type Target } from "./build.ts";
import { readCMake } from "./cmake.ts";
import { readAutotools, readMakefile } from "./make.ts";
import { readMeson } from "./meson.ts";

const SYSTEMS = new Map([
  ["CMakeLists.txt", readCMake],
  ["meson.build", readMeson],
  ["Makefile.am", readAutotools],
]);
const C_FAMILY = /\.(?:c|cc|cpp|cxx|h|hh|hpp|hxx)$/;
const GUI_LIBRARY = /^Qt.{0,30}::(?:Widgets|Quick)|^(?:gtk|wx)/i;

export const native: ManifestReader = {
  files: [/^CMakeLists\.txt$/, /^meson\.build$/, /^Makefile\.am$/, /^[\w-]+\.pro$/, /^(?:GNUm|M|m)akefile(?:\.in)?$/],
  read(project, manifest) {
    const found = emptyPackage(project, "native", manifest, ["conan.lock", "vcpkg-lock.json"]);
    const fileName = fileNameOf(manifest);
    const outerFiles = [...SYSTEMS.keys(), ...(SYSTEMS.has(fileName) ? [] : [fileName])];
    const around = foldersUpFrom(found.root).slice(1);
    if (around.some((folder) => outerFiles.some((name) => project.has(joinPath(folder, name))))) return undefined;
    const { ofFile, ofFolder } = project.get(conventions);
    const inside = filesUnder(project, found.root);
    // Makefiles drive every language, so one counts only with C or C++ to compile.
    const isCode = (path: string) => C_FAMILY.test(path) && (SYSTEMS.has(fileName) || !HEADER.test(path));
    if (!inside.some((path) => isCode(path) && ofFile(path) === "product")) return undefined;

    const files = inside
      .filter((path) => fileNameOf(path) === fileName && ["product", "script"].includes(ofFolder(folderOf(path))))
      .sort((a, b) => depthOf(a) - depthOf(b));
    const read = SYSTEMS.get(fileName);
    const build: Build = {
      name: read ? undefined : found.name,
      targets: new Map(),
      headers: [],
      dependencies: [],
      features: [],
    };
    (read ?? readMakefile)(project, build, found.root, files);

    const headers = build.headers.flatMap(({ path, evidence }) =>
      (project.has(path) ? [path] : path === found.root ? [] : filesUnder(project, path))
        .filter((file) => HEADER.test(file))
        .map((file) => ({ file, evidence })),
    );
    const targets = [...new Set(build.targets.values())];
    addUnclaimed(
      targets,
      inside.filter((path) => C_FAMILY.test(path) && !HEADER.test(path) && ofFile(path) === "product"),
    );
    // A header-only or source-built library often has no install rule, and keeps its API under `include/`.
    const published = filesUnder(project, joinPath(found.root, "include")).filter((path) => HEADER.test(path));
    const library = targets.find(({ kind }) => kind === "library");
    const hasProgram = targets.some(({ kind, folder }) => kind !== "library" && ofFolder(folder) === "product");
    // A header that a program installs without any library only describes a format or a plugin interface.
    const installed = library || !hasProgram ? headers.map(({ file }) => file) : [];
    const isPublished = installed.length > 0 || library?.isInstalled || !hasProgram;
    found.headers = [...new Set([...installed, ...(isPublished ? published : [])])];

    return {
      ...found,
      name: build.name?.includes("$") ? found.name : (build.name ?? found.name),
      version: build.version,
      dependencies: build.dependencies,
      features: build.features,
      installable: build.installable ?? headers[0]?.evidence,
      importable: installed.length > 0 ? headers[0]?.evidence : library?.evidence,
      entryPoints: found.headers.map((path) => ({
        specifier: path.replace(/^(?:.{0,200}\/)?(?:include|src)\//, ""),
        path,
      })),
      commands: targets
        .filter(({ kind }) => kind !== "library")
        .map((target) => commandOf(project, build, target, found.name)),
      librarySources: hasProgram ? installedSources(project, build) : undefined,
      shipped: targets
        .filter(({ isInstalled }) => isInstalled)
        .flatMap(({ sources }) => sources.filter((path) => ofFile(path) === "script")),
    };
  },
};

/** A source that no target is seen to list, as when a function of the build adds it, goes to the only target around it. */
function addUnclaimed(targets: Target[], paths: string[]): void {
  const claimed = new Set(targets.flatMap(({ sources }) => sources));
  const byFolder = groupBy(targets, ({ folder }) => folder);
  for (const path of paths.filter((one) => !claimed.has(one))) {
    const [only, other] =
      foldersUpFrom(folderOf(path))
        .map((folder) => byFolder.get(folder))
        .find(Boolean) ?? [];
    // A target with no known source already stands for its whole folder.
    if (only?.sources.some((source) => C_FAMILY.test(source)) && !other) only.sources.push(path);
  }
}

/** The source files of some targets and of all that they link, or a target's folder when its files are not known. */
function linkedSources(project: Project, build: Build, targets: Target[]): string[] {
  const linked = new Set(targets);
  for (const next of linked)
    for (const library of next.links.flatMap((name) => build.targets.get(name) ?? [])) linked.add(library);
  const sourcesOf = ({ sources, folder }: Target) => {
    const files = sources.filter((path) => C_FAMILY.test(path) && project.has(path));
    return files.length > 0 ? files : [folder];
  };
  return [...new Set([...linked].flatMap(sourcesOf))];
}

function installedSources(project: Project, build: Build): string[] | undefined {
  const installed = [...build.targets.values()].filter(({ kind, isInstalled }) => kind === "library" && isInstalled);
  // Beside the library that users link, a program may install plugins of its own.
  const named = installed.filter(
    ({ name }) =>
      build.name &&
      name.toLowerCase().replace(/^lib/, "").startsWith(build.name.toLowerCase().replace(/^lib/, "")) &&
      !name.includes("_"),
  );
  return installed.length > 0 ? linkedSources(project, build, named.length > 0 ? named : installed) : undefined;
}

function commandOf(project: Project, build: Build, target: Target, packageName: string): DeclaredCommand {
  const isWindowed = target.kind === "gui" || target.links.some((name) => GUI_LIBRARY.test(name));
  const isLeftOut =
    !target.isInstalled &&
    (build.headers.length > 0 || [...build.targets.values()].some(({ isInstalled }) => isInstalled));
  return {
    name: target.name.includes("$") ? packageName : target.name,
    kind: isWindowed ? "gui" : isLeftOut && target.name !== build.name ? "helper" : "command",
    function: "main",
    sources: linkedSources(project, build, [target]),
    isReleased: target.isInstalled,
    evidence: target.evidence,
  };
}
