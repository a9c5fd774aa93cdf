import { conventions } from "../../files/conventions.ts";
import { isNeverBuilt } from "../../files/marks.ts";
import { filesUnder } from "../../files/tree.ts";
import {
  asList,
  asText,
  fileNameOf,
  folderOf,
  groupBy,
  isInside,
  joinPath,
  type Model,
  type Project,
  pick,
} from "../../kit/index.ts";
import type { DeclaredCommand, Package } from "../package.ts";
import { dependency, emptyPackage, linesOf, type ManifestReader, nearestFile } from "./reader.ts";

const RELEASE_CONFIG = /^(?:\.config\/|\.github\/|build\/)?\.?goreleaser(?:[.-][\w-]{1,30})?\.ya?ml$/;
const MAINTENANCE_COMMAND =
  /^(?:gen|generate|mk|update|check|bump)[-_a-z\d]*$|(?:[-_]gen|docs?gen|[-_]generator|[-_]docs|codegen)$|^(?:docs?|man|release|build|bench|dev|debug)$/;
const MAIN_PACKAGE = /^package main\b/m;
const MAIN_FUNCTION = /^func main\(/m;

export const go: ManifestReader = {
  files: [/^go\.mod$/],
  read(project, manifest) {
    const found = emptyPackage(project, "go", manifest, ["go.sum", "go.work.sum"]);
    let block = "";
    for (const { text, number } of linesOf(project, manifest)) {
      const words = text.replaceAll('"', "").split(/\s+/);
      if (words[1] === "(" || text === ")") {
        block = text === ")" ? "" : (words[0] ?? "");
        continue;
      }
      const [directive, name = "", version] = block ? [block, ...words] : words;
      const cite = () => project.citeLine(manifest, number);
      if (directive === "module") [found.name, found.installable] = [name, cite()];
      if (directive === "require")
        found.dependencies.push(dependency(name, /\/\/ ?indirect/.test(text) ? "indirect" : "runtime", version, cite));
    }
    if (!found.installable) found.unread = manifest;
    addPackages(project, found);
    if (found.entryPoints.length > 0) found.importable = found.installable;
    return found;
  },
};

/** Binary names by the folder of their `main` package, from goreleaser. */
const releasedBinaries: Model<Map<string, string | undefined>> = (project) => {
  const binaries = new Map<string, string | undefined>();
  for (const config of project.paths.filter((path) => RELEASE_CONFIG.test(path))) {
    const data = project.data(config);
    for (const build of asList(pick(data, "builds") ?? {})) {
      const main = joinPath(asText(pick(build, "dir")) ?? "", asText(pick(build, "main")) ?? "");
      const name = fileNameOf(asText(pick(build, "binary") ?? pick(data, "project_name")) ?? "");
      const folder = main.endsWith(".go") ? folderOf(main) : main;
      if (!binaries.get(folder)) binaries.set(folder, /^[\w.-]+$/.test(name) ? name : undefined);
    }
  }
  return binaries;
};

function addPackages(project: Project, found: Package): void {
  const { ofFolder } = project.get(conventions);
  const released = project.get(releasedBinaries);
  const folders = groupBy(filesUnder(project, found.root), (path) =>
    path.endsWith(".go") && !path.endsWith("_test.go") ? folderOf(path) : undefined,
  );
  const tools = joinPath(found.root, "tools");
  const inTools = { main: [] as string[], other: [] as Package["entryPoints"] };
  for (const [folder, files] of [...folders].sort(([a], [b]) => a.length - b.length)) {
    const isProduct = ofFolder(folder) === "product" || released.has(folder);
    if (!(isProduct || isInside(folder, tools)) || nearestFile(project, folder, "go.mod") !== found.manifest) continue;
    const built = files.find((path) => !isNeverBuilt(project, path));
    if (!built) continue;
    const relative = folder.slice(found.root.length).replace(/^\//, "");
    if (!project.matches(built, MAIN_PACKAGE)) {
      const path =
        files.find((file) => fileNameOf(file) === `${fileNameOf(folder) || binaryName(found.name)}.go`) ?? built;
      if (!/(?:^|\/)internal(?:\/|$)/.test(relative))
        (isProduct ? found.entryPoints : inTools.other).push({ specifier: joinPath(found.name, relative), path });
    } else if (isProduct) found.commands.push(...commandOf(project, found, folder, files));
    else inTools.main.push(folder);
  }

  // A `tools` folder of importable packages is a part of the product.
  if (inTools.other.length > inTools.main.length * 2 + 1) {
    found.shipped.push(tools);
    found.entryPoints.push(...inTools.other);
    for (const folder of inTools.main) found.unshipped.push([folder, "script"]);
  }
  for (const { kind, isReleased, path = "" } of found.commands) {
    if (isReleased && folderOf(path) !== found.root) found.shipped.push(folderOf(path));
    else if (kind === "helper" && folderOf(path) !== found.root) found.unshipped.push([folderOf(path), "script"]);
  }
}

function binaryName(modulePath: string): string {
  return fileNameOf(modulePath.replace(/[/.]v\d+$/, ""));
}

function commandOf(project: Project, module: Package, folder: string, files: string[]): DeclaredCommand[] {
  const likeliestFirst = files.toSorted((a, b) => Number(b.endsWith("main.go")) - Number(a.endsWith("main.go")));
  const path = likeliestFirst.find((file) => project.matches(file, MAIN_FUNCTION) && !isNeverBuilt(project, file));
  if (!path) return [];
  const released = project.get(releasedBinaries);
  const isNameless = folder === module.root || /^(?:cmd|main|cli|src|app|v\d+)$/.test(fileNameOf(folder));
  const ownName = isNameless ? (makefileName(project, module, folder) ?? binaryName(module.name)) : fileNameOf(folder);
  const isForMaintainers =
    /(?:^|\/)internal\//.test(folder) || (MAINTENANCE_COMMAND.test(ownName) && ownName !== binaryName(module.name));
  const isReleased = released.has(folder);
  const kind = isForMaintainers && !isReleased ? "helper" : "command";
  const evidence = project.citeLine(path, MAIN_FUNCTION);
  return [{ name: released.get(folder) ?? ownName, kind, isReleased, path, function: "main", evidence }];
}

/** The name that a Makefile's `go build -o NAME FOLDER` gives a binary. */
function makefileName(project: Project, { root }: Package, folder: string): string | undefined {
  for (const { text } of linesOf(project, joinPath(root, "Makefile"))) {
    const words = text.split(/\s+/);
    if (!words.includes("build") || !words.includes("-o")) continue;
    const [output = "", last = ""] = [words[words.indexOf("-o") + 1], words.at(-1)];
    const target = joinPath(root, last === output ? "" : last.replace(/[\w*]{1,40}\.go$/, ""));
    if (target === folder && /^[a-z][a-z\d]*$/.test(fileNameOf(output))) return fileNameOf(output);
  }
  return undefined;
}
