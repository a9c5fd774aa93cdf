import { repositoryName } from "../../files/repository-name.ts";
import { foldersUpFrom } from "../../files/tree.ts";
import { type Evidence, fileNameOf, folderOf, joinPath, type Project } from "../../kit/index.ts";
import type { Dependency, Ecosystem, Package } from "../package.ts";

export interface ManifestReader {
  /** The file names that it reads. Of several in one folder it gets the first by this order, and reads the rest itself. */
  files: RegExp[];
  /** Every file is a package of its own, also beside another. */
  severalPerFolder?: boolean;
  read(project: Project, manifest: string): Package | undefined;
}

/** A package that declares nothing yet, named after its folder. */
export function emptyPackage(
  project: Project,
  ecosystem: Ecosystem,
  manifest: string,
  lockfiles: string[] = [],
): Package {
  const root = folderOf(manifest);
  return {
    ecosystem,
    name: root === "" || root === "src" ? repositoryName(project) : fileNameOf(root),
    manifest,
    root,
    isPrivate: false,
    lockfile: nearestFile(project, root, ...lockfiles),
    dependencies: [],
    entryPoints: [],
    commands: [],
    features: [],
    headers: [],
    references: [],
    shipped: [],
    unshipped: [],
  };
}

/** The first of some files in a folder, or else in the nearest folder around it. */
export function nearestFile(project: Project, folder: string, ...names: string[]): string | undefined {
  return firstFile(
    project,
    foldersUpFrom(folder).flatMap((around) => names.map((name) => joinPath(around, name))),
  );
}

export function firstFile(project: Project, paths: string[]): string | undefined {
  return paths.find((path) => project.has(path));
}

/** Few dependencies are ever cited, so the line is looked for only then. */
export function dependency(
  name: string,
  kind: Dependency["kind"],
  version: string | undefined,
  cite: () => Evidence,
): Dependency {
  return {
    name,
    kind,
    version,
    get evidence() {
      return cite();
    },
  };
}

export interface Line {
  text: string;
  number: number;
}

const LONGEST_LINE = 2000;

/** A build file's trimmed lines, without blank ones and whole-line comments. */
export function linesOf(project: Project, path: string): Line[] {
  return (project.text(path) ?? "")
    .split("\n")
    .map((text, index) => ({ text: text.slice(0, LONGEST_LINE).trim(), number: index + 1 }))
    .filter(({ text }) => text !== "" && !/^(?:#|\/\/|\/?\*)/.test(text));
}

/** The first line that matches, and what the pattern's first group holds there. */
export function findLine(project: Project, path: string, lines: Line[], pattern: RegExp) {
  const line = lines.find(({ text }) => pattern.test(text));
  return line && { value: pattern.exec(line.text)?.[1] ?? "", evidence: project.citeLine(path, line.number) };
}

export function quotedIn(text: string): string[] {
  return [...text.matchAll(/["']([^"'\n]{1,300})["']/g)].map(([, value = ""]) => value);
}
