import {
  type Code,
  codeOf,
  dotted,
  exportedNodes,
  filesOfImport,
  heldBy,
  type Node,
  nameOf,
  type Project,
  within,
} from "../../kit/index.ts";
import type { Package } from "../../packages/package.ts";
import { packages } from "../../packages/packages.ts";
import { type ContractKind, citeItem, type Item } from "../contract.ts";
import { isMarkedDeprecated } from "../deprecation.ts";
import { compilerExport } from "./typescript-exports.ts";

/** Subpaths whose names say that they are no contract. */
const DISOWNED = /\/_?(?:internals?|private|unsafe|unstable|experimental)\b/;

const DEFINES_MEMBERS = /^(?:definePropert(?:y|ies)|assign)$/;

interface Exports {
  names: Map<string, Node>;
  /** It also exports names that can't be listed. */
  isOpen: boolean;
}

function libraryPackage(project: Project): Package | undefined {
  // Deciding a release's surfaces is dear, and with one candidate there is nothing to decide.
  const [only, second] = project
    .get(packages)
    .filter(({ ecosystem, importable, isPrivate }) => ecosystem === "npm" && importable && !isPrivate);
  if (only && !second && only === project.get(packages)[0]) return only;
  const library = project.surface("library");
  return library && project.get(packages).find(({ ecosystem, root }) => ecosystem === "npm" && root === library.root);
}

const isTypeOnly = (node: Node) => node.kind === "class" && (node.flavor === "interface" || node.flavor === "alias");

function exportsOf(project: Project, path: string, seen = new Set<string>()): Exports {
  const code = seen.has(path) ? undefined : project.code(path);
  const exports: Exports = { names: new Map(), isOpen: !seen.has(path) && (!code || code.errors.length > 0) };
  seen.add(path);
  const addAll = (file: string | undefined) => {
    const inner = file ? exportsOf(project, file, seen) : undefined;
    exports.isOpen ||= inner?.isOpen ?? true;
    for (const [name, node] of inner?.names ?? []) if (name !== "default") exports.names.set(name, node);
  };
  for (const node of code?.body ?? []) {
    if (node.kind === "import" && node.reexport && !node.typeOnly) {
      if (node.alias) exports.names.set(node.alias, node);
      else if (node.wildcard) addAll(filesOfImport(project, node)[0]);
      for (const { alias } of node.names ?? []) exports.names.set(alias, node);
    } else if ("modifiers" in node && node.modifiers?.includes("export") && !isTypeOnly(node)) {
      exports.names.set(node.modifiers.includes("default") ? "default" : nameOf(node), node);
    } else if (node.kind === "assign" && node.declares && project.cite(node).excerpt.startsWith("export ")) {
      // `export const { a, b } = c`
      for (const part of within(node.target, "name")) exports.names.set(part.name, part);
    }
  }
  if (code) addCommonJs(project, code, exports);
  return exports;
}

function addCommonJs(project: Project, code: Code, exports: Exports): void {
  for (const call of code.all("call")) {
    const [target, given] = DEFINES_MEMBERS.test(nameOf(call)) ? call.args : [];
    if (!target || !/^(?:module\.)?exports$/.test(dotted(target))) continue;
    if (given?.kind !== "string") exports.isOpen = true;
    else if (given.value !== "__esModule") exports.names.set(given.value, call);
  }
  for (const node of code.all("assign")) {
    const target = dotted(node.target);
    if (/^(?:module\.)?exports\.[\w$]+$/.test(target)) exports.names.set(nameOf(node.target), node);
    if (target !== "module.exports") continue;
    const whole = heldBy(project, node.value);
    const fields = whole.kind === "object" ? whole.fields : [];
    exports.isOpen ||= whole.kind !== "object" || fields.some(({ kind }) => kind !== "field");
    exports.names.set("default", node);
    for (const field of fields) if (nameOf(field)) exports.names.set(nameOf(field), field);
  }
}

function read(release: Project): Item[] {
  const library = libraryPackage(release);
  return (library?.entryPoints ?? [])
    .filter(({ specifier }) => !DISOWNED.test(specifier))
    .flatMap(({ specifier, path }) =>
      [...exportsOf(release, path).names].map(
        ([name, node]): Item => ({
          kind: "export",
          key: [specifier, name],
          name: `${name} from ${specifier}`,
          path: codeOf(node).path,
          line: node.line,
        }),
      ),
    );
}

function entryOf(project: Project, specifier: string | undefined): string | undefined {
  return libraryPackage(project)?.entryPoints.find((entry) => entry.specifier === specifier)?.path;
}

/** Whether the `exports` map can't serve a specifier any more. */
function isUnmapped(after: Project, specifier: string): boolean {
  const library = libraryPackage(after);
  if (!library || !specifier.startsWith(`${library.name}/`)) return false;
  const manifest = after.text(library.manifest) ?? "";
  return (
    manifest.includes('"exports"') &&
    !manifest.includes(`".${specifier.slice(library.name.length)}`) &&
    !/"\.\/[^"\n]{0,200}\*/.test(manifest)
  );
}

function isGone({ key: [specifier = "", name = ""] }: Item, before: Project, after: Project): boolean {
  const [earlier, later] = [entryOf(before, specifier), entryOf(after, specifier)];
  // The only default of a CommonJS module is the module itself.
  if (!earlier || (name === "default" && before.mentions(earlier, ["module.exports"]))) return false;
  if (exportedNodes(before, earlier, name)?.some(isTypeOnly)) return false;
  if (later ? exportsOf(after, later).isOpen : !isUnmapped(after, specifier)) return false;
  return (!later || compilerExport(after, later, name) === "none") && compilerExport(before, earlier, name) !== "type";
}

export const scriptContract: ContractKind = {
  name: "package exports",
  applies: (project) => project.surface("library") !== undefined && libraryPackage(project) !== undefined,
  read,
  isGone,
  wasDeprecated(item, before) {
    const [specifier, name = ""] = item.key;
    const { path, line } = citeItem(before, item);
    const lines = before.text(path)?.split("\n") ?? [];
    const above = lines.slice(Math.max(0, line - 3), line);
    const declarations = exportedNodes(before, entryOf(before, specifier) ?? path, name) ?? [];
    return declarations.some(isMarkedDeprecated) || above.some((text) => text.includes("@deprecated"));
  },
};
