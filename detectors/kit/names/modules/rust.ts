import type { Model, Project } from "../../../../src/project/api.ts";
import { asText, pick } from "../../data.ts";
import { fileNameOf, folderOf, joinPath } from "../../paths.ts";
import { filesNamed, looksLikeProduct, nearestAbove } from "./layout.ts";
import type { LocatedModule } from "./located.ts";

const FOLDER_OWNERS = ["mod.rs", "lib.rs", "main.rs"];

const libraryRoots: Model<Map<string | undefined, string>> = (project) =>
  new Map(
    filesNamed(project, "Cargo.toml")
      .filter(looksLikeProduct)
      .flatMap((manifest) => {
        const data = project.data(manifest);
        const name = asText(pick(data, "lib", "name") ?? pick(data, "package", "name"))?.replaceAll("-", "_");
        const root = joinPath(folderOf(manifest), asText(pick(data, "lib", "path")) ?? "src/lib.rs");
        return project.has(root) ? [[name, root] as const] : [];
      }),
  );

export function rustSubmodule(project: Project, file: string, name: string): string | undefined {
  const ownsFolder = FOLDER_OWNERS.includes(fileNameOf(file)) || fileNameOf(folderOf(file)) === "bin";
  const base = joinPath(ownsFolder ? folderOf(file) : file.slice(0, -".rs".length), name);
  return [`${base}.rs`, `${base}/mod.rs`].find((path) => path !== file && project.has(path));
}

function parentModule(project: Project, file: string): string | undefined {
  const folder = fileNameOf(file) === "mod.rs" ? folderOf(folderOf(file)) : folderOf(file);
  return [`${folder}.rs`, ...FOLDER_OWNERS.map((name) => joinPath(folder, name))].find((path) => project.has(path));
}

function crateRoot(project: Project, file: string): string | undefined {
  return fileNameOf(file) === "main.rs" ? file : nearestAbove(project, file, "lib.rs", "main.rs");
}

export function locateRust(project: Project, from: string, module: string): LocatedModule | undefined {
  const [first = "", ...rest] = module.split("::").filter(Boolean);
  const step = (file: string, name: string) => {
    if (name === "crate") return crateRoot(project, file);
    if (name === "super") return parentModule(project, file);
    return name === "self" ? file : rustSubmodule(project, file, name);
  };
  let file = step(from, first) ?? project.get(libraryRoots).get(first);
  if (!file) return undefined;
  while (rest[0] !== undefined) {
    const next = step(file, rest[0]);
    if (!next) break;
    file = next;
    rest.shift();
  }
  return { files: [file], items: rest };
}
