import { asText, entriesOf, folderOf, joinPath, type Model, type Project, pick } from "../../kit/index.ts";
import type { Dependency, Package } from "../package.ts";
import { addMainClass } from "./jvm.ts";
import {
  dependency,
  emptyPackage,
  findLine,
  type Line,
  linesOf,
  type ManifestReader,
  nearestFile,
  quotedIn,
} from "./reader.ts";

const CONFIGURATION =
  /(?:^|[{;] ?)"?(\w{0,40}(?:[iI]mplementation|[aA]pi|[cC]ompileOnly|[rR]untimeOnly|[cC]ompile)|developmentOnly|optional|kapt|ksp|annotationProcessor)"?[ (](.*)/;
const SOURCE_SET = /^(?:val |named\("|getByName\(")?(\w{1,40}(?:Main|Test))\b/;
const MAIN_CLASS =
  /(?:\bmainClass(?:Name)?|["']Main-Class["']\]?)(?:\.set)?[\s=:(,]{1,6}(?:to )?["']([\w.$/]{1,300})["']/;
const APPLICATION_PLUGIN =
  /^(?:application$|(?:id|apply plugin:|alias)[ (]{1,2}["']?(?:application["']|org\.springframework\.boot["']|io\.quarkus|io\.ktor\.plugin|io\.micronaut\.application|libs\.plugins\.spring\.?boot\)))(?!.{0,80}apply[ (]false)/;
const ANDROID_APPLICATION = /(?:com\.android\.application|plugins\.android\.?[aA]pplication)(?!.{0,80}apply[ (]false)/;
const PUBLISHING =
  /maven-publish|maven\.?[pP]ublish|^publishing ?\{|nexus-publish|nexusPublish|[.-]publi(?:sh|shing|shed|cation)\b/;
const SCRIPT_PLUGIN = /\/src\/main\/(?:kotlin|groovy)\/([\w.-]{1,100})\.gradle(?:\.kts)?$/;
const APPLIED_PLUGIN = /^(?:id[ (]{1,2}["']|apply plugin: ?["']|`)([\w.-]{1,100})/;

export const gradle: ManifestReader = {
  files: [/^build\.gradle(?:\.kts)?$/, /^(?!settings|init)[\w.-]+\.gradle(?:\.kts)?$/],
  read(project, manifest) {
    const found = emptyPackage(project, "gradle", manifest, ["gradle.lockfile"]);
    const isModuleScript = /(?:^|\/)build\.gradle/.test(manifest) || manifest.includes(`/${found.name}.gradle`);
    if (!isModuleScript) return undefined;
    const settings = nearestFile(project, found.root, "settings.gradle.kts", "settings.gradle");
    const buildRoot = settings ? folderOf(settings) : found.root;
    const lines = linesOf(project, manifest);
    const find = (pattern: RegExp, path = manifest) =>
      findLine(project, path, path === manifest ? lines : linesOf(project, path), pattern);
    const properties = joinPath(buildRoot, "gradle.properties");

    const rootName =
      settings && buildRoot === found.root ? find(/rootProject\.name ?= ?["']([^"']+)/, settings)?.value : undefined;
    const artifact = rootName ?? found.name;
    const group = (find(/^group ?=? ?["'](\w+\.[\w.-]+)/) ?? find(/^group ?= ?([\w.-]+)/i, properties))?.value;
    found.name = group ? `${group}:${artifact}` : artifact;
    found.version = (find(/^version ?=? ?["']([^"']+)/) ?? find(/^version(?:_name)? ?= ?(\S+)/i, properties))?.value;
    addDependencies(project, found, lines, buildRoot);

    const scripts = [manifest, ...conventionPlugins(project, lines)];
    const findApplied = (pattern: RegExp) => scripts.flatMap((script) => find(pattern, script) ?? [])[0];
    const [mainClass, application] = [find(MAIN_CLASS), findApplied(APPLICATION_PLUGIN)];
    const declaration = mainClass ?? application;
    const command = find(/\b(?:applicationName|imageName)(?:\.set)?[ =(]{1,3}["']([\w.-]+)/)?.value ?? artifact;
    if (declaration) addMainClass(project, found, command, mainClass?.value, declaration.evidence);
    found.isApplication =
      Boolean(find(ANDROID_APPLICATION)) || /boot|quarkus|ktor|micronaut/.test(application?.evidence.excerpt ?? "");

    const rootScript = nearestFile(project, buildRoot, "build.gradle.kts", "build.gradle");
    found.forRegistry = (
      findApplied(PUBLISHING) ?? (rootScript && !declaration ? find(PUBLISHING, rootScript) : undefined)
    )?.evidence;
    found.installable =
      (find(/java-library|\bkotlin\(|\bjava\b/) ?? find(/^plugins\b/))?.evidence ?? project.citeLine(manifest);
    if (!found.isApplication) found.importable = found.installable;
    return found;
  },
};

/** The build's own script plugins, by id. */
const scriptPlugins: Model<Map<string, string>> = (project) =>
  new Map(
    project.paths.flatMap((path) => {
      const id = SCRIPT_PLUGIN.exec(path)?.[1];
      return id ? [[id, path] as const] : [];
    }),
  );

/** The build's own plugins that a module applies, directly or through each other. */
function conventionPlugins(project: Project, lines: Line[]): string[] {
  const known = project.get(scriptPlugins);
  const appliedIn = (some: Line[]) => some.flatMap(({ text }) => known.get(APPLIED_PLUGIN.exec(text)?.[1] ?? "") ?? []);
  const applied = new Set(appliedIn(lines));
  for (const plugin of applied) for (const next of appliedIn(linesOf(project, plugin))) applied.add(next);
  return [...applied];
}

/** The libraries and bundles of the version catalogs, by their accessor in lower case. */
const catalog: Model<Map<string, { name: string; version?: string }[]>> = (project) => {
  const entries = new Map<string, { name: string; version?: string }[]>();
  const accessor = (alias: string) => alias.toLowerCase().replace(/[-_]/g, ".");
  for (const path of project.paths.filter((one) => one.endsWith(".versions.toml"))) {
    const data = project.data(path);
    for (const [alias, value] of entriesOf(pick(data, "libraries"))) {
      const written =
        asText(value) ??
        asText(pick(value, "module")) ??
        `${asText(pick(value, "group"))}:${asText(pick(value, "name"))}`;
      const [group, artifact, inline] = written.split(":");
      const version =
        inline ??
        asText(pick(value, "version")) ??
        asText(pick(data, "versions", asText(pick(value, "version", "ref")) ?? ""));
      entries.set(accessor(alias), [{ name: `${group}:${artifact}`, version }]);
    }
    for (const [alias, members] of entriesOf(pick(data, "bundles"))) {
      const libraries = Array.isArray(members)
        ? members.flatMap((member) => entries.get(accessor(String(member))) ?? [])
        : [];
      entries.set(`bundles.${accessor(alias)}`, libraries);
    }
  }
  return entries;
};

function addDependencies(project: Project, found: Package, lines: Line[], buildRoot: string): void {
  let sourceSet = "";
  for (const { text, number } of lines) {
    sourceSet =
      SOURCE_SET.exec(text)?.[1] ?? (text.startsWith("dependencies") && !sourceSet.endsWith("Test") ? "" : sourceSet);
    const [, configuration, rest = ""] = CONFIGURATION.exec(text) ?? [];
    if (!configuration || /^\(?(?:platform|enforcedPlatform|files|fileTree)\(/.test(rest)) continue;
    const kind = kindOf(sourceSet.endsWith("Test") ? "test" : configuration);
    const local = /\bproject\((?:path ?[:=] ?)?["']:?([\w:.-]+)|\bprojects\.([\w.]+)/.exec(rest);
    if (local) {
      const folder =
        local[1]?.replaceAll(":", "/") ??
        local[2]?.replaceAll(".", "/").replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
      if (kind !== "development") found.references.push(joinPath(buildRoot, folder ?? ""));
      continue;
    }
    for (const { name, version } of librariesIn(project, rest)) {
      found.dependencies.push(dependency(name, kind, version, () => project.citeLine(found.manifest, number)));
    }
  }
}

function librariesIn(project: Project, text: string): { name: string; version?: string }[] {
  const alias = /\b(?:libs|\w{1,30}Libs)\.([\w.]+)/.exec(text)?.[1];
  const quoted = quotedIn(text);
  if (alias && !quoted[0]?.includes(":")) return project.get(catalog).get(alias.toLowerCase()) ?? [{ name: alias }];
  const coordinates = /\bgroup ?[:=]/.test(text) && !quoted[0]?.includes(":") ? [quoted.join(":")] : quoted;
  // A constant of the build's own, such as `Deps.okio`, still stands for one dependency.
  const constant = quoted.length === 0 ? /^\(?([A-Za-z]\w*\.[\w.]+)\)?$/.exec(text)?.[1] : undefined;
  if (constant) return [{ name: constant }];
  return coordinates.flatMap((one) => {
    const [group, artifact, version] = one.split(":");
    return artifact ? { name: `${group}:${artifact}`, version } : [];
  });
}

function kindOf(configuration: string): Dependency["kind"] {
  if (/test|debug|jmh|development|kapt|ksp|annotationProcessor/i.test(configuration)) return "development";
  if (configuration === "optional") return "optional";
  return /compileOnly/i.test(configuration) ? "peer" : "runtime";
}
