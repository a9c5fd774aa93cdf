import { repositoryName } from "../../files/repository-name.ts";
import { filesUnder } from "../../files/tree.ts";
import { type Evidence, joinPath, type Project, withoutEnding } from "../../kit/index.ts";
import type { Package } from "../package.ts";

/** Declares the program that a main class starts, or without one the program of whichever file has a `main`. */
export function addMainClass(
  project: Project,
  found: Package,
  name: string,
  mainClass: string | undefined,
  evidence: Evidence,
): void {
  const stem = `/${mainClass
    ?.replace(/^[^/]{0,200}\//, "")
    .replace(/Kt$/, "")
    .replaceAll(".", "/")}`.toLowerCase();
  const sources = filesUnder(project, joinPath(found.root, "src")).filter((path) => /\.(?:java|kt)$/.test(path));
  const endingWith = (ending: string) => sources.find((path) => withoutEnding(path).toLowerCase().endsWith(ending));
  // Kotlin's folders need not spell the package.
  const path = mainClass ? (endingWith(stem) ?? endingWith(stem.slice(stem.lastIndexOf("/")))) : undefined;
  const command = name === `${repositoryName(project)}-cli` ? repositoryName(project) : name;
  found.commands.push({ name: command, kind: "command", path, function: "main", evidence });
}
