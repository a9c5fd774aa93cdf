import type { Project } from "../kit/index.ts";

/** The repository's name without its owner. */
export function repositoryName(project: Project): string {
  return project.name.split(/[/+]/).at(-1) ?? "";
}
