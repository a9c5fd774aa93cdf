import { productSources } from "../files/roles.ts";
import { foldersUpFrom } from "../files/tree.ts";
import { folderOf, groupBy, isInside, joinPath, type Model, type Project } from "../kit/index.ts";
import type { DeclaredCommand, Package } from "./package.ts";
import { packages, sourcesOf, withLocalDependencies } from "./packages.ts";

/** The product source files that make up a program, its entry first. */
export function filesOfProgram(project: Project, owner: Package, command: DeclaredCommand, entry: string): string[] {
  if (owner.ecosystem === "npm" && project.derive(entry, loadsNothing)) return [entry];
  const all = withLocalDependencies(project, [owner]).flatMap((one) => sourcesOf(project, one));
  const others = owner.commands.flatMap(({ path }) => (path && path !== entry ? path : []));
  let files = all;
  if (owner.ecosystem === "go") files = importedGoFiles(project, [folderOf(entry)]);
  else if (command.sources) files = amongSources(all, command.sources);
  else if (command.isBundled) files = all.filter((path) => /(?:^|\/)cli\//.test(path));
  else if (owner.ecosystem === "cargo") files = all.filter((path) => !others.some((other) => isOfBinary(path, other)));
  return [...new Set([entry, ...files])];
}

/** Such a script is the whole program, as is the stub that a removed command leaves behind. */
function loadsNothing(script: string): boolean {
  return !/\b(?:import|require|export)\b|\bexec |\bnode /.test(script.replace(/^#!.{0,200}/, ""));
}

function isOfBinary(path: string, main: string): boolean {
  return path === main || (/\/bin\/[^/]+\/main\.rs$/.test(main) && isInside(path, folderOf(main)));
}

/** The files that are listed, lie in a listed folder, or are headers beside a listed file. */
export function amongSources(paths: readonly string[], sources: string[]): string[] {
  const listed = new Set(sources);
  const folders = new Set(sources.map(folderOf));
  const isItsHeader = (path: string) =>
    /\.h\w{0,2}$/.test(path) && (folders.has(folderOf(path)) || /(?:^|\/)include\//.test(path));
  return paths.filter(
    (path) => isItsHeader(path) || [path, ...foldersUpFrom(folderOf(path))].some((place) => listed.has(place)),
  );
}

const GO_IMPORT_LINE = /^(?:import)?[ \t(]{0,10}(?:[\w.]{1,60} )?"([^"\n]{1,300})"/gm;

const goFilesByFolder: Model<Map<string, string[]>> = (project) =>
  groupBy(project.get(productSources), (path) => (path.endsWith(".go") ? folderOf(path) : undefined));

/** The product files of some Go packages and of all that they import. Import lines are read as text, to spare the parsing. */
export function importedGoFiles(project: Project, start: string[]): string[] {
  const modules = project
    .get(packages)
    .filter(({ ecosystem }) => ecosystem === "go")
    .sort((a, b) => b.name.length - a.name.length);
  const byFolder = project.get(goFilesByFolder);
  const reached = new Set(start);
  for (const folder of reached) {
    for (const path of byFolder.get(folder) ?? []) {
      const text = project.text(path) ?? "";
      const declarations = text.search(/^(?:func|type|var|const) /m);
      for (const [, imported = ""] of text
        .slice(0, declarations < 0 ? undefined : declarations)
        .matchAll(GO_IMPORT_LINE)) {
        const module = modules.find(({ name }) => isInside(imported, name));
        if (module) reached.add(joinPath(module.root, imported.slice(module.name.length)));
      }
    }
  }
  return [...reached].flatMap((folder) => byFolder.get(folder) ?? []);
}
