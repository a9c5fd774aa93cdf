import { filesUnder } from "../../files/tree.ts";
import {
  asText,
  asTexts,
  entriesOf,
  fileNameOf,
  isRecord,
  joinPath,
  type Project,
  pick,
  withoutEnding,
} from "../../kit/index.ts";
import type { Dependency, Package } from "../package.ts";
import { conventionalSource, moduleFile, sourceOfBuilt } from "./built-files.ts";
import { dependency, emptyPackage, firstFile, type ManifestReader } from "./reader.ts";

const LOCKFILES = [
  "package-lock.json",
  "npm-shrinkwrap.json",
  "pnpm-lock.yaml",
  "yarn.lock",
  "bun.lock",
  "bun.lockb",
  "deno.lock",
];
const SECTIONS: [string, Dependency["kind"]][] = [
  ["dependencies", "runtime"],
  ["optionalDependencies", "optional"],
  ["peerDependencies", "peer"],
  ["devDependencies", "development"],
];
const ENTRY_FIELDS = ["exports", "main", "module", "types", "typings", "svelte"];
const NOT_CODE = /\.(?:json|css|scss|md|wasm|node|svg|html)$/;
const LAUNCHER = /^(?:build|resources|bin|static|assets)\/(?:[\w-]{1,30}\/){0,2}[\w-]{1,60}(?:\.sh)?$/;
const APP_FRAMEWORKS = new Set(["electron", "next", "nuxt", "expo", "react-scripts", "@tauri-apps/cli"]);
const CLI_SOURCES = ["cli", "bin", "bin/cli", "cli/cli", "cli/main"];
const MOST_WILDCARD_ENTRIES = 500;

export const npm: ManifestReader = {
  files: [/^package\.json$/, /^(?:deno|jsr)\.jsonc?$/],
  read(project, manifest) {
    const found = emptyPackage(project, "npm", manifest, LOCKFILES);
    const data = project.data(manifest);
    if (!isRecord(data)) return { ...found, unread: manifest };
    // A file that only sets the module type of its folder is no package.
    if (found.root !== "" && Object.keys(data).every((key) => ["type", "sideEffects", "private"].includes(key)))
      return undefined;

    const name = asText(data.name);
    found.name = name ?? found.name;
    found.version = asText(data.version);
    found.isPrivate = asText(data.private) === "true" || !name;
    found.dependencies = dependenciesOf(project, manifest, data);
    found.commands = commandsOf(project, found, data.bin);
    found.entryPoints = entryPointsOf(project, found, data);
    if (found.commands.length === 0) found.commands = bundledCommand(project, found);
    found.shipped = [...found.commands, ...found.entryPoints].flatMap(({ path }) => path ?? []);
    found.isApplication = isApplication(found, data);
    const bin = joinPath(found.root, "bin");
    if (found.commands.length === 0 && !asText(pick(data, "scripts", "start"))?.includes("bin/"))
      found.unshipped.push([bin, "script"]);

    const cite = (field: string) =>
      project.citeLine(manifest, new RegExp(`^(?:\\t| {1,4})"${field}"|^\\{.{0,2000}"${field}"`));
    const entryField = ENTRY_FIELDS.find((field) => data[field] !== undefined);
    if (name && (entryField || found.entryPoints.length > 0)) found.importable = cite(entryField ?? "name");
    if (name) found.installable = cite("name");
    const registryField = ["publishConfig", "files", "exports", "types"].find((field) => data[field] !== undefined);
    if (!found.isPrivate && found.version && registryField) found.forRegistry = cite(registryField);
    return found;
  },
};

function isApplication({ dependencies }: Package, data: Record<string, unknown>): boolean {
  if (pick(data, "engines", "vscode")) return true;
  if (data.exports || data.types || data.typings || data.peerDependencies) return false;
  return dependencies.some(({ name }) => APP_FRAMEWORKS.has(name));
}

function dependenciesOf(project: Project, manifest: string, data: Record<string, unknown>): Dependency[] {
  const listed = SECTIONS.flatMap(([section, kind]) =>
    entriesOf(data[section]).map(([name, version]) =>
      dependency(name, kind, asText(version), () => project.citeLine(manifest, `"${section}"`, `"${name}"`)),
    ),
  );
  const imported = entriesOf(data.imports).flatMap(([alias, target]) => {
    const [, name, version] = /^(?:npm|jsr):(@?[^@]+)(?:@(.+))?$/.exec(asText(target) ?? "") ?? [];
    return name ? dependency(name, "runtime", version, () => project.citeLine(manifest, `"${alias}"`)) : [];
  });
  return [...listed, ...imported];
}

function commandsOf(project: Project, { name, root, manifest }: Package, bin: unknown): Package["commands"] {
  const targets: [string, unknown][] = typeof bin === "string" ? [[fileNameOf(name), bin]] : entriesOf(bin);
  return targets.map(([command, target]) => ({
    name: command,
    kind: "command",
    path:
      sourceOfBuilt(project, root, asText(target) ?? "") ??
      conventionalSource(project, root, [...CLI_SOURCES, `bin/${command}`, command, "main", "index"]),
    evidence: project.citeLine(manifest, /"bin"\s{0,4}:/, `"${typeof bin === "string" ? "bin" : command}"`),
  }));
}

/** An Electron app has no `bin`: its installer puts a launcher for the bundled command on the path. */
function bundledCommand(project: Project, { name, root, dependencies }: Package): Package["commands"] {
  const isElectron = dependencies.some((one) => one.name === "electron");
  const path = isElectron ? conventionalSource(project, root, ["cli"]) : undefined;
  const launchers = path ? project.paths.filter((one) => LAUNCHER.test(one)) : [];
  const launcher = launchers.find(
    (one) => fileNameOf(one).startsWith(fileNameOf(name)) && project.mentions(one, ["ELECTRON_RUN_AS_NODE"]),
  );
  if (!launcher) return [];
  const evidence = project.citeLine(launcher, "ELECTRON_RUN_AS_NODE");
  return [{ name: fileNameOf(name), kind: "command", path, isBundled: true, evidence }];
}

function rankOf(condition: string): number {
  if (/source|^import$|^module$/.test(condition)) return 0;
  if (condition === "default" || condition === "node") return 1;
  return condition.startsWith("types") ? 3 : 2;
}

/** The files under an export's conditions: sources first, and type declarations last. */
function targetsOf(value: unknown): string[] {
  if (typeof value === "string") return [value];
  if (Array.isArray(value)) return value.flatMap(targetsOf);
  return entriesOf(value)
    .sort(([a], [b]) => rankOf(a) - rankOf(b))
    .flatMap(([, inner]) => targetsOf(inner));
}

function entryPointsOf(project: Project, { name, root, commands }: Package, data: Record<string, unknown>) {
  const subpaths = entriesOf(data.exports).filter(([key]) => key.startsWith("."));
  const main =
    data.exports ?? ["source", "module", "main", "svelte", "types", "typings"].flatMap((field) => asTexts(data[field]));
  const exported: [string, unknown][] = subpaths.length > 0 ? subpaths : [[".", main]];
  return exported.flatMap(([subpath, value]) => {
    const targets = targetsOf(value).filter((target) => !NOT_CODE.test(target));
    const specifier = name + subpath.slice(1);
    if (subpath.includes("*")) return wildcardEntries(project, root, specifier, targets[0] ?? "");
    let path = targets.map((target) => sourceOfBuilt(project, root, target)).find(Boolean);
    if (subpath !== ".") path ??= targets.length > 0 ? conventionalSource(project, root, [subpath]) : undefined;
    else if (targets.length > 0) path ??= conventionalSource(project, root, ["index", "main", fileNameOf(name), "mod"]);
    // Node loads `index.js` when the manifest names no entry.
    else if (commands.every((command) => command.path && command.path !== joinPath(root, "index.js")))
      path ??= firstFile(project, [joinPath(root, "index.js")]);
    return path ? { specifier, path } : [];
  });
}

function wildcardEntries(project: Project, root: string, specifier: string, target: string): Package["entryPoints"] {
  const folder = joinPath(target.split("*")[0] ?? "");
  const sources = [folder, folder.replace(/^(?:dist|build|lib|out)(?:\/(?:esm|cjs|es|src))?/, "src")];
  const base = sources
    .map((one) => joinPath(root, one))
    .find((one) => one !== root && filesUnder(project, one).length > 0);
  if (!base || !target.includes("*")) return [];
  return filesUnder(project, base)
    .filter((path) => moduleFile(project, path) === path && !/\.(?:test|spec)\.|__tests__/.test(path))
    .slice(0, MOST_WILDCARD_ENTRIES)
    .map((path) => ({
      specifier: specifier.replace("*", () => withoutEnding(path.slice(base.length + 1))),
      path,
    }));
}
