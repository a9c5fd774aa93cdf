import { folderOf, type Project } from "../kit/index.ts";

/** Every file in or below a folder, without a pass over all the paths. */
export function filesUnder({ paths }: Project, folder: string): readonly string[] {
  if (folder === "") return paths;
  // "0" follows "/" in path order.
  return paths.slice(firstFrom(paths, `${folder}/`), firstFrom(paths, `${folder}0`));
}

/** A folder's own files. */
export function filesIn(project: Project, folder: string): string[] {
  return filesUnder(project, folder).filter((path) => !path.includes("/", folder.length + 1));
}

/** A folder and those around it, nearest first, ending with the root. */
export function foldersUpFrom(folder: string): string[] {
  const folders = [folder];
  for (let next = folder; next !== ""; folders.push(next)) next = folderOf(next);
  return folders;
}

export function bytesOf(project: Project, paths: readonly string[]): number {
  return paths.reduce((sum, path) => sum + (project.entry(path)?.size ?? 0), 0);
}

function firstFrom(paths: readonly string[], bound: string): number {
  let [low, high] = [0, paths.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((paths[middle] as string) < bound) low = middle + 1;
    else high = middle;
  }
  return low;
}
