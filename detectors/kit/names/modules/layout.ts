import type { Model, Project } from "../../../../src/project/api.ts";
import { groupBy } from "../../groups.ts";
import { fileNameOf, folderOf, joinPath } from "../../paths.ts";

const NOT_THE_PRODUCT =
  /(?:^|\/)(?:tests?|spec|__tests__|testdata|fixtures|examples?|node_modules|vendor)\/|[._]test\.|Tests?\//;

const byFolder: Model<Map<string, string[]>> = (project) => groupBy(project.paths, folderOf);
const byFileName: Model<Map<string, string[]>> = (project) => groupBy(project.paths, fileNameOf);

export function filesIn(project: Project, folder: string): string[] {
  return project.get(byFolder).get(folder) ?? [];
}

export function filesNamed(project: Project, name: string): string[] {
  return project.get(byFileName).get(name) ?? [];
}

/** A file's folder, then each one above it. */
export function foldersAbove(path: string): string[] {
  const folder = folderOf(path);
  return folder === "" ? [""] : [folder, ...foldersAbove(folder)];
}

export function nearestAbove(project: Project, path: string, ...names: string[]): string | undefined {
  for (const folder of foldersAbove(path)) {
    const found = names.map((name) => joinPath(folder, name)).find((candidate) => project.has(candidate));
    if (found) return found;
  }
  return undefined;
}

/** A rough guess, because file roles themselves are built on names. */
export function looksLikeProduct(path: string): boolean {
  return !NOT_THE_PRODUCT.test(path);
}

/** The candidates that a file can mean, nearest first. Product code never means a test's or a vendored file. */
export function nearestFirst(from: string, candidates: readonly string[]): string[] {
  const shared = (path: string) => {
    let length = 0;
    while (length < from.length && from[length] === path[length]) length++;
    return from.lastIndexOf("/", length - 1);
  };
  const visible = looksLikeProduct(from) ? candidates.filter(looksLikeProduct) : candidates;
  return visible.toSorted((a, b) => shared(b) - shared(a));
}

/** The files whose path ends in the given one. */
export function filesEndingIn(project: Project, from: string, ending: string): string[] {
  const matching = filesNamed(project, fileNameOf(ending)).filter((path) => `/${path}`.endsWith(`/${ending}`));
  return nearestFirst(from, matching);
}
