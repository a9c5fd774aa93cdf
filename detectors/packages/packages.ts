import { grammarFor } from "../../grammars/index.ts";
import { repositoryName } from "../files/repository-name.ts";
import { placedRole, productSources, projectFiles } from "../files/roles.ts";
import { bytesOf, foldersUpFrom } from "../files/tree.ts";
import { familyOf, folderOf, groupBy, joinPath, type Model, memo, type Project, squeezed } from "../kit/index.ts";
import { manifests } from "./manifests.ts";
import { type Dependency, FAMILY_OF_ECOSYSTEM, type Package } from "./package.ts";

const inProduct: Model<Package[]> = (project) => {
  const roleOf = project.get(placedRole);
  return project.get(manifests).filter(({ root }) => roleOf(joinPath(root, "manifest")) === "product");
};

const byRoot: Model<Map<string, Package[]>> = (project) => groupBy(project.get(inProduct), ({ root }) => root);

/** The packages of the nearest folder around a file that has any for its language. */
function ownersOf(project: Project, path: string, language: string): Package[] {
  const family = familyOf(language);
  for (const folder of foldersUpFrom(folderOf(path))) {
    const owners = project
      .get(byRoot)
      .get(folder)
      ?.filter(({ ecosystem }) => FAMILY_OF_ECOSYSTEM[ecosystem] === family);
    if (owners?.length) return owners;
  }
  return [];
}

function groupByOwner(project: Project, paths: readonly string[], languageOf: (path: string) => string | undefined) {
  const owned = new Map<Package, string[]>();
  const ownersByPlace = new Map<string, Package[]>();
  for (const path of paths) {
    const language = languageOf(path);
    if (!language) continue;
    const owners = memo(ownersByPlace, `${language} ${folderOf(path)}`, () => ownersOf(project, path, language));
    for (const owner of owners) memo(owned, owner, () => []).push(path);
  }
  return owned;
}

/** Each package's source files by place alone, with generated ones among them. No source file is read for it. */
export const placedSources: Model<Map<Package, string[]>> = (project) => {
  const roleOf = project.get(placedRole);
  return groupByOwner(project, project.paths, (path) => {
    const language = grammarFor(path)?.language;
    return language && roleOf(path) === "product" ? language : undefined;
  });
};

const ownedSources: Model<Map<Package, string[]>> = (project) =>
  groupByOwner(project, project.get(productSources), (path) => project.get(projectFiles).get(path)?.language);

/** The product's packages, the main one first. Those of tests, examples, docs and vendored code are left out. */
export const packages: Model<Package[]> = (project) => {
  const placed = project.get(placedSources);
  const sizes = new Map([...placed].map(([one, paths]) => [one, bytesOf(project, paths)]));
  const largest = Math.max(0, ...sizes.values());
  const weights = new Map(
    project.get(inProduct).map((one) => {
      const own = sizes.get(one) ?? 0;
      const reach = withLocalDependencies(project, [one]).reduce((sum, used) => sum + (sizes.get(used) ?? 0), 0);
      const hasCode = own > largest / 100 || one.commands.length + one.entryPoints.length > 0;
      const prominence = (isNamesake(project, one.name) ? 16 : 1) * (one.root === "" ? 4 : 1) * (one.isPrivate ? 1 : 2);
      return [one, hasCode ? (own + (reach - own) / 2) * prominence : own];
    }),
  );
  return project.get(inProduct).toSorted((a, b) => (weights.get(b) ?? 0) - (weights.get(a) ?? 0));
};

/** A package's name without its scope, group, vendor or major version. */
export function shortNameOf(name: string): string {
  return (
    name
      .replace(/\/v\d+$/, "")
      .split(/[/:]/)
      .at(-1) ?? name
  );
}

const LANGUAGE_MARK = /^(?:go|node|py|python)-|[.-](?:js|py|rs|go|rb|net)$/;

/** Whether a package or program is named after the repository. */
export function isNamesake(project: Project, name: string): boolean {
  const plain = (text: string) => squeezed(text.toLowerCase().replace(LANGUAGE_MARK, ""));
  return plain(shortNameOf(name)) === plain(repositoryName(project));
}

/** The package that a source file belongs to. */
export function packageOf(project: Project, path: string): Package | undefined {
  return ownersOf(project, path, project.get(projectFiles).get(path)?.language ?? "")[0];
}

/** A package's own product source files, without those of packages inside it. */
export function sourcesOf(project: Project, owner: Package): string[] {
  return project.get(ownedSources).get(owner) ?? [];
}

const normalName = (name: string) => name.toLowerCase().replace(/[_.]/g, "-");
const keyOf = ({ ecosystem }: Package, name: string) => `${FAMILY_OF_ECOSYSTEM[ecosystem]} ${normalName(name)}`;
const byName: Model<Map<string, Package>> = (project) =>
  new Map(project.get(inProduct).map((one) => [keyOf(one, one.name), one]));

/** The repository's own package that a dependency means. */
function localPackage(project: Project, user: Package, { name }: Dependency): Package | undefined {
  return project.get(byName).get(keyOf(user, name));
}

/** Some packages, then those of the repository that they depend on at run time, directly or not. */
export function withLocalDependencies(project: Project, start: Package[]): Package[] {
  const reached = new Set(start);
  for (const one of reached) {
    // Bundled JavaScript lists the workspace packages that it takes in as development dependencies.
    const used = one.dependencies.filter(
      ({ kind, version }) => kind !== "development" || (one.isPrivate && version?.startsWith("workspace:")),
    );
    for (const local of used.flatMap((each) => localPackage(project, one, each) ?? [])) reached.add(local);
    for (const local of one.references.flatMap((root) => project.get(byRoot).get(root) ?? [])) reached.add(local);
  }
  return [...reached];
}

/**
 * The direct dependencies of the given packages that have one of the names, development ones aside. A name may end in
 * `*`; it also matches a Go module's major versions, and a JVM artifact without its group.
 */
export function dependenciesNamed(owners: readonly Package[], ...names: string[]): Dependency[] {
  const wanted = names.map(normalName);
  const matches = (name: string) =>
    wanted.some((one) => (one.endsWith("*") ? name.startsWith(one.slice(0, -1)) : name === one));
  return owners.flatMap(({ dependencies }) =>
    dependencies.filter(({ name, kind }) => {
      if (kind === "development" || kind === "indirect") return false;
      const normal = normalName(name);
      return (
        matches(normal) || matches(normal.replace(/\/v\d+$/, "")) || matches(normal.slice(normal.indexOf(":") + 1))
      );
    }),
  );
}

/** The first direct dependency of any product package with one of the names. See `dependenciesNamed`. */
export function dependsOn(project: Project, ...names: string[]): Dependency | undefined {
  return dependenciesNamed(project.get(packages), ...names)[0];
}
