import type { Model, Project } from "../../../../src/project/api.ts";
import { folderOf, joinPath } from "../../paths.ts";
import { filesNamed, foldersAbove, looksLikeProduct, nearestFirst } from "./layout.ts";

/** The folders that hold a top-level package, or a `src` layout. */
const importRoots: Model<string[]> = (project) => {
  const packages = new Set(filesNamed(project, "__init__.py").filter(looksLikeProduct).map(folderOf));
  const isTopLevel = (folder: string) => foldersAbove(folder).every((above) => !packages.has(above));
  return [...new Set(["", "src", ...[...packages].filter(isTopLevel).map(folderOf)])].map((root) => `${root}/`);
};

function moduleAt(project: Project, base: string): string | undefined {
  return [joinPath(base, "__init__.py"), `${base}.py`].find((path) => project.has(path));
}

export function locatePython(project: Project, from: string, module: string): string | undefined {
  const dots = module.length - module.replace(/^\.+/, "").length;
  const path = module.slice(dots).replaceAll(".", "/");
  if (dots > 0) return moduleAt(project, joinPath(folderOf(from), "../".repeat(dots - 1), path));
  // A script's own folder is on the path; a package member's is not.
  const isInPackage = foldersAbove(from).some((folder) => project.has(joinPath(folder, "__init__.py")));
  const roots = [...(isInPackage ? [] : [folderOf(from)]), ...nearestFirst(from, project.get(importRoots))];
  for (const root of roots) {
    const found = moduleAt(project, joinPath(root, path));
    if (found && found !== from) return found;
  }
  return undefined;
}

export function pythonSubmodule(project: Project, file: string, name: string): string | undefined {
  return file.endsWith("__init__.py") ? moduleAt(project, joinPath(folderOf(file), name)) : undefined;
}
