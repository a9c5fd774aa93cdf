import { globMatcher } from "../../src/project/globs.ts";
import { familyOf, folderOf, type Model, type Project, remembering } from "../kit/index.ts";
import { manifests } from "../packages/manifests.ts";
import { FAMILY_OF_ECOSYSTEM } from "../packages/package.ts";
import { conventions, type Role, roleInSourceTree } from "./conventions.ts";
import { hasLibraryBanner } from "./copies.ts";
import { interpreterOf, languageOf, languageSizes } from "./languages.ts";
import { attributedRole, isNeverBuilt, isTestAmongSources, isUnreadOutput, looksGenerated } from "./marks.ts";
import { repositoryName } from "./repository-name.ts";
import { foldersUpFrom } from "./tree.ts";

export type { Role };

export interface ProjectFile {
  path: string;
  role: Role;
  /** The programming language, with or without a grammar. Nothing for data, markup and assets. */
  language: string | undefined;
}

const ROLES: Role[] = ["product", "test", "docs", "example", "script", "vendored", "generated"];
const SCRIPTING_LANGUAGES = new Set(["python", "ruby", "perl", "shell", "powershell", "batch", "groovy", "tcl", "r"]);
/** Under this share of the code, a scripting language that no manifest declares is tooling. */
const STRAY_SHARE = 0.25;

const settingRole: Model<(path: string) => Role | undefined> = ({ settings }) => {
  const rules = ROLES.flatMap((role) => {
    const globs = settings.roles?.[role];
    return globs?.length ? { role, matches: globMatcher(globs) } : [];
  });
  return (path) => rules.find(({ matches }) => matches(path))?.role;
};

/** What conventions, `.gitattributes` and the manifests say of a path. */
const declaredRole: Model<(path: string) => Role> = (project) => {
  const declared = project.get(manifests);
  const shipped = new Set(declared.flatMap((one) => one.shipped));
  const unshipped = new Map(declared.flatMap((one) => one.unshipped));
  const attributed = project.get(attributedRole);
  const { ofFile } = project.get(conventions);
  return remembering((path) => {
    const conventional = ofFile(path);
    const marked = attributed(path);
    if (marked && marked !== "product" && conventional !== "test") return marked;
    const isUnmarked = marked === "product" && (conventional === "vendored" || conventional === "generated");
    const role = isUnmarked ? "product" : conventional;
    if (role === "vendored" || role === "generated") return role;
    if (shipped.has(path)) return "product";
    for (const place of [path, ...foldersUpFrom(folderOf(path))]) {
      if (shipped.has(place)) return role === "product" ? role : roleInSourceTree(path.slice(place.length + 1));
      const other = unshipped.get(place);
      if (other && role === "product") return other;
    }
    return role;
  });
};

/** A path's role as far as it can be told without reading source files, which is cheap enough for every old release. */
export const placedRole: Model<(path: string) => Role> = (project) => {
  const [set, declared] = [project.get(settingRole), project.get(declaredRole)];
  return (path) => set(path) ?? declared(path);
};

/** Every file by path. */
export const projectFiles: Model<Map<string, ProjectFile>> = (project) => {
  const declared = project.get(declaredRole);
  const commands = new Set(project.get(manifests).flatMap((one) => one.commands.map(({ path }) => path)));
  const starts = new Set([
    ...commands,
    ...project.get(manifests).flatMap((one) => one.entryPoints.map(({ path }) => path)),
  ]);
  const files = project.paths.map((path): ProjectFile => {
    const role = declared(path);
    const isScript = commands.has(path) && !languageOf(project, path);
    return { path, role, language: isScript ? interpreterOf(project, path) : languageOf(project, path) };
  });

  const isStray = strayScripts(project, files);
  const [set, attributed] = [project.get(settingRole), project.get(attributedRole)];
  for (const file of files) {
    if (file.role === "product" && file.language) {
      if (!commands.has(file.path) && isStray(file)) file.role = "script";
      else if (isTestAmongSources(project, file.path)) file.role = "test";
      else if (!attributed(file.path) && looksGenerated(project, file.path)) file.role = "generated";
      else if (file.language === "javascript" && !attributed(file.path) && hasLibraryBanner(project, file.path))
        file.role = "vendored";
      else if (!commands.has(file.path) && isUnreadOutput(project, file.path, starts.has(file.path)))
        file.role = "generated";
      else if (file.language === "go" && isNeverBuilt(project, file.path)) file.role = "script";
    }
    const corrected = set(file.path);
    if (!corrected || corrected === file.role) continue;
    project.noteSetting(`roles: some ${file.role} files count as ${corrected}`);
    file.role = corrected;
  }
  return new Map(files.map((file) => [file.path, file]));
};

/** Where a product that no manifest installs keeps the command that starts it. */
export const launcherPath = (project: Project) => `bin/${repositoryName(project).toLowerCase()}`;

/** Scripts beside a product in another language, and those under `bin/` that its manifests don't install. */
function strayScripts(project: Project, files: ProjectFile[]): (file: ProjectFile) => boolean {
  const product = files.filter(({ role, language }) => role === "product" && language).map(({ path }) => path);
  const sizes = languageSizes(project, product);
  const total = sizes.reduce((sum, [, bytes]) => sum + bytes, 0);
  const declared = project.get(manifests).filter((one) => !one.onlyDependencies);
  const families = new Set(declared.map(({ ecosystem }) => FAMILY_OF_ECOSYSTEM[ecosystem]));
  const minor = sizes.slice(1).filter(([, bytes]) => bytes < total * STRAY_SHARE);
  const stray = new Set(minor.map(([name]) => name).filter((name) => SCRIPTING_LANGUAGES.has(name)));
  const hasManifests = project.get(manifests).length > 0;
  const hasCommands = declared.some(({ commands }) => commands.length > 0);
  const isLauncher = (path: string) => !hasCommands && path === launcherPath(project);
  return ({ path, language = "" }) => {
    if (stray.has(language) && !families.has(familyOf(language))) return true;
    return (
      hasManifests &&
      sizes[0]?.[0] !== "shell" &&
      /(?:^|\/)bin\/[^/.]{1,100}$/.test(path) &&
      !path.endsWith("/www") &&
      !isLauncher(path)
    );
  };
}

const sourcesOf =
  (role: Role): Model<string[]> =>
  (project) =>
    [...project.get(projectFiles).values()]
      .filter((file) => file.role === role && file.language)
      .map(({ path }) => path);

export const productSources = sourcesOf("product");
export const testSources = sourcesOf("test");
export const exampleSources = sourcesOf("example");
