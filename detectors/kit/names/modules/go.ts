import type { Model, Project } from "../../../../src/project/api.ts";
import { folderOf, isInside, joinPath } from "../../paths.ts";
import { filesIn, filesNamed, looksLikeProduct } from "./layout.ts";

const goModules: Model<{ path: string; root: string }[]> = (project) =>
  filesNamed(project, "go.mod")
    .filter(looksLikeProduct)
    .flatMap((manifest) => {
      const path = /^module[ \t]+"?([^\s"]+)/m.exec(project.text(manifest) ?? "")?.[1];
      return path ? [{ path, root: folderOf(manifest) }] : [];
    })
    .sort((a, b) => b.path.length - a.path.length);

export function goPackageFiles(project: Project, folder: string): string[] {
  return filesIn(project, folder).filter((path) => path.endsWith(".go") && !path.endsWith("_test.go"));
}

export function locateGo(project: Project, importPath: string): string[] {
  const module = project.get(goModules).find(({ path }) => isInside(importPath, path));
  return module ? goPackageFiles(project, joinPath(module.root, importPath.slice(module.path.length))) : [];
}
