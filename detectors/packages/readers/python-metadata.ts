import { asList, asText, asTexts, type Evidence, entriesOf, isRecord, type Project, pick } from "../../kit/index.ts";
import type { Dependency } from "../package.ts";
import { dependency, linesOf } from "./reader.ts";

/** What one of a Python project's several manifests says. */
export interface Metadata {
  name?: string;
  version?: string;
  /** The line that makes it a distribution. */
  declared?: Evidence;
  isPrivate?: boolean;
  dependencies: Dependency[];
  /** Requirements files that hold its runtime dependencies. */
  requirementFiles: string[];
  extras: { name: string; evidence: Evidence }[];
  scripts: { name: string; target: string; isGui: boolean; evidence: Evidence }[];
  /** Script files that it installs. */
  scriptFiles: string[];
  /** Import packages, modules and the folders that hold them, as far as they are named. */
  places: string[];
}

const DEVELOPMENT_EXTRA =
  /^(?:dev|develop|development|tests?|testing|docs?|documentation|lint|linting|typing|types|mypy|ci|build|release|benchmarks?|coverage|style|qa|checks?)(?:[-_].*)?$/i;
const REQUIREMENT =
  /^([A-Za-z\d][\w.-]{0,100})\s{0,4}(?:\[[^\]]{0,200}\])?\s{0,4}([<>=!~(@][^;#]{0,200})?(?:[;#\s\\]|$)/;

export function requirements(
  project: Project,
  path: string,
  texts: string[],
  kind: Dependency["kind"],
  section = "",
): Dependency[] {
  return texts.flatMap((text) => {
    const [, name, version] = REQUIREMENT.exec(text.trim()) ?? [];
    return name
      ? dependency(name, kind, version?.replace(/\\$/, "").trim(), () => project.citeLine(path, section, text.trim()))
      : [];
  });
}

export function emptyMetadata(): Metadata {
  return { dependencies: [], requirementFiles: [], extras: [], scripts: [], scriptFiles: [], places: [] };
}

export function addExtra(
  project: Project,
  path: string,
  found: Metadata,
  name: string,
  texts: string[],
  evidence: Evidence,
): void {
  const isForDevelopment = DEVELOPMENT_EXTRA.test(name);
  found.dependencies.push(...requirements(project, path, texts, isForDevelopment ? "development" : "optional"));
  if (!isForDevelopment && texts.length > 0) found.extras.push({ name, evidence });
}

/** Adds `name = module:function` lines. */
export function addScripts(project: Project, path: string, found: Metadata, group: string, texts: string[]): void {
  if (!/^(?:console|gui)_scripts$/.test(group)) return;
  for (const text of texts.flatMap((one) => one.split("\n"))) {
    const [name, target] = text.split("=").map((part) => part.trim());
    if (name && target)
      found.scripts.push({
        name,
        target,
        isGui: group === "gui_scripts",
        evidence: project.citeLine(path, text.trim()),
      });
  }
}

export function fromPyproject(project: Project, path: string): Metadata {
  const data = project.data(path);
  const found = emptyMetadata();
  const [standard, tool] = [pick(data, "project"), pick(data, "tool")];
  const [poetry, flit] = [pick(tool, "poetry"), pick(tool, "flit")];
  found.name = asText(pick(standard, "name") ?? pick(poetry, "name") ?? pick(flit, "metadata", "module"));
  found.version = asText(pick(standard, "version") ?? pick(poetry, "version"));
  const isUnpackaged = pick(poetry, "package-mode") === false || pick(tool, "uv", "package") === false;
  if (found.name && !isUnpackaged)
    found.declared = project.citeLine(path, /^\[(?:project|tool\.poetry|tool\.flit\.metadata)\]/, /^(?:name|module)\b/);
  found.isPrivate = asTexts(pick(standard, "classifiers")).some((one) => one.startsWith("Private ::"));

  const required = asTexts(pick(standard, "dependencies") ?? pick(flit, "metadata", "requires"));
  found.dependencies.push(...requirements(project, path, required, "runtime", "dependencies"));
  found.requirementFiles = asTexts(pick(tool, "setuptools", "dynamic", "dependencies", "file"));
  for (const [name, texts] of entriesOf(pick(standard, "optional-dependencies") ?? pick(poetry, "extras"))) {
    addExtra(
      project,
      path,
      found,
      name,
      asTexts(texts),
      project.citeLine(path, /optional-dependencies|poetry\.extras/, name),
    );
  }
  for (const [, texts] of entriesOf(pick(data, "dependency-groups"))) {
    found.dependencies.push(...requirements(project, path, asTexts(texts), "development", "dependency-groups"));
  }
  found.dependencies.push(...poetryDependencies(project, path, poetry));

  const tables = [
    pick(standard, "scripts"),
    pick(poetry, "scripts"),
    pick(flit, "scripts"),
    pick(standard, "entry-points", "console_scripts"),
  ];
  for (const table of [...tables, pick(standard, "gui-scripts")]) {
    for (const [name, value] of entriesOf(table)) {
      const target = asText(value) ?? asText(pick(value, "callable") ?? pick(value, "reference")) ?? "";
      found.scripts.push({
        name,
        target,
        isGui: !tables.includes(table),
        evidence: project.citeLine(path, /scripts(?:\]|\.| ?=)/, target),
      });
    }
  }
  found.scriptFiles = asTexts(pick(tool, "setuptools", "script-files"));
  found.places = [
    pick(flit, "module", "name"),
    pick(tool, "hatch", "build", "targets", "wheel", "packages"),
    pick(tool, "setuptools", "packages"),
    pick(tool, "setuptools", "py-modules"),
    pick(tool, "setuptools", "packages", "find", "where"),
    pick(tool, "setuptools", "package-dir", ""),
    pick(tool, "maturin", "python-source"),
    ...asList(pick(poetry, "packages")).map((one) =>
      [pick(one, "from"), pick(one, "include")].flatMap(asTexts).join("/"),
    ),
  ].flatMap(asTexts);
  return found;
}

function poetryDependencies(project: Project, path: string, poetry: unknown): Dependency[] {
  const groups = entriesOf(pick(poetry, "group")).map(([, group]) => pick(group, "dependencies"));
  return [pick(poetry, "dependencies"), pick(poetry, "dev-dependencies"), ...groups].flatMap((table, index) =>
    entriesOf(table)
      .filter(([name]) => name !== "python")
      .map(([name, value]) => {
        const kind = index > 0 ? "development" : pick(value, "optional") === true ? "optional" : "runtime";
        const version = asText(isRecord(value) ? value.version : value);
        return dependency(name, kind, version, () => project.citeLine(path, "dependencies]", `${name} =`));
      }),
  );
}

/** An INI file's values as lists of lines, by `section/key`. */
function iniValues(text: string): Map<string, string[]> {
  const values = new Map<string, string[]>();
  let section = "";
  let current: string[] = [];
  for (const line of text.split("\n")) {
    const trimmed = line.trim();
    if (trimmed === "" || /^[#;]/.test(trimmed)) continue;
    if (/^\s/.test(line)) current.push(trimmed);
    else if (trimmed.startsWith("[")) section = trimmed.slice(1, -1);
    else {
      const split = trimmed.search(/[=:]/);
      current = [trimmed.slice(split + 1).trim()].filter(Boolean);
      values.set(`${section}/${trimmed.slice(0, split).trim()}`, current);
    }
  }
  return values;
}

export function fromSetupCfg(project: Project, path: string): Metadata {
  const values = iniValues(project.text(path) ?? "");
  const found = emptyMetadata();
  found.name = values.get("metadata/name")?.[0];
  found.version = values.get("metadata/version")?.find((version) => /^\d/.test(version));
  if (found.name) found.declared = project.citeLine(path, "[metadata]", /^name\b/);
  const required = values.get("options/install_requires") ?? [];
  found.requirementFiles = required.filter((one) => one.startsWith("file:")).map((one) => one.slice(5).trim());
  found.dependencies = requirements(project, path, required, "runtime", "install_requires");
  found.scriptFiles = values.get("options/scripts") ?? [];
  found.places = ["options/packages", "options/py_modules", "options.packages.find/where"].flatMap(
    (key) => values.get(key) ?? [],
  );
  for (const [key, texts] of values) {
    const [section, name = ""] = key.split("/");
    if (section === "options.extras_require")
      addExtra(project, path, found, name, texts, project.citeLine(path, section, name));
    if (section === "options.entry_points") addScripts(project, path, found, name, texts);
  }
  return found;
}

export function fromRequirements(project: Project, path: string, kind: Dependency["kind"]): Dependency[] {
  return requirements(
    project,
    path,
    linesOf(project, path).map(({ text }) => text),
    kind,
  );
}
