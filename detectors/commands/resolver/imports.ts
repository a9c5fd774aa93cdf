import { filesOfImport, folderOf, type ImportNode, locateModule, type Project } from "../../kit/index.ts";
import { moduleOrigin, submoduleOf } from "../../kit/names/imports.ts";
import { copiedParser } from "./go-builds.ts";
import type { Machine } from "./machine.ts";
import { memberOf, valueNamed } from "./members.ts";
import { declare } from "./scope.ts";
import { external, force, lazy, list, type Module, type Scope, type Value } from "./values.ts";

export const SCRIPTS = new Set(["javascript", "typescript"]);
const NESTED_MODULES = new Set(["python", "rust"]);

export interface FileScope extends Scope {
  /** One look-up per wildcard import or re-export. */
  wildcards: ((name: string) => Value)[];
  /** What a script exports under another name than it declares. */
  exported: Map<string, Value>;
}

/** What following an import needs of the reading's files. */
export interface Files {
  readonly machine: Machine;
  readonly project: Project;
  open(path: string): FileScope | undefined;
  declared(file: FileScope, name: string): Value;
  goMember(folder: string, name: string): Value;
}

type Place = Pick<Scope, "path" | "language">;

const isFile = (scope: Scope): scope is FileScope => "wildcards" in scope;

/** What a CommonJS file has put in the place of `module.exports`. */
function replacedExports({ machine }: Files, file: FileScope): Value {
  const exports = memberOf(machine, file.variables.get("module")?.value, "exports");
  return exports === file.variables.get("exports")?.value ? undefined : exports;
}

function exportOf(files: Files, path: string, name: string): Value {
  const file = files.open(path);
  if (!file || !SCRIPTS.has(file.language)) return file && files.declared(file, name);
  const replaced = replacedExports(files, file);
  const assigned = memberOf(files.machine, replaced ?? file.variables.get("exports")?.value, name);
  return (
    file.exported.get(name) ?? assigned ?? files.declared(file, name) ?? (name === "default" ? replaced : undefined)
  );
}

function fileModule(files: Files, path: string, language: string): Module {
  const member = (name: string): Value => {
    if (name === "__path__") return list([folderOf(path)]);
    const nested = NESTED_MODULES.has(language) ? submoduleOf(files.project, path, name) : undefined;
    const submodule = nested ? fileModule(files, nested, language) : undefined;
    // A Python package may give one of its own names to something else than the submodule.
    if (submodule && (language === "rust" || !files.project.mentions(path, [name]))) return submodule;
    const mayMatter = files.machine.matters(path) || (nested !== undefined && files.machine.matters(nested));
    return lazy(() => force(exportOf(files, path, name)) ?? submodule, mayMatter);
  };
  return { kind: "module", member };
}

/** What a module's name stands for in a file: the project's own code, or something outside it. */
export function moduleNamed(files: Files, from: Place, name: string): Value {
  const { machine, project } = files;
  const { language } = from;
  const { files: [path] = [], items = [] } = locateModule(project, from, name) ?? {};
  if (!path) {
    // A Python namespace package has no file of its own.
    const isNamespace = language === "python" && name.startsWith(".");
    const member = (inner: string) => moduleNamed(files, from, name.replace(/\.?$/, ".") + inner);
    return isNamespace ? { kind: "module", member } : external(moduleOrigin(name));
  }
  const original = language === "go" ? copiedParser(project, folderOf(path)) : undefined;
  if (original) return external(original);
  if (language === "go") return { kind: "module", member: (inner) => files.goMember(folderOf(path), inner) };
  const module = fileModule(files, path, language);
  if (!SCRIPTS.has(language)) return items.reduce<Value>((holder, item) => memberOf(machine, holder, item), module);
  const whole = () => {
    const file = files.open(path);
    return (file && replacedExports(files, file)) ?? module;
  };
  return lazy(whole, machine.matters(path));
}

function importedName(files: Files, node: ImportNode, scope: Scope, name: string): Value {
  const { machine, project } = files;
  const { language } = scope;
  const [path] = locateModule(project, scope, node.module)?.files ?? [];
  if (node.module === "") return lazy(() => valueNamed(machine, name, scope), true);
  if (path && SCRIPTS.has(language)) return fileModule(files, path, language).member(name);
  const inNamespace = path ? undefined : filesOfImport(project, node).find((file) => file.includes(name));
  if (inNamespace && language === "python") return fileModule(files, inNamespace, language);
  const module = moduleNamed(files, scope, node.module);
  return name === "default" ? module : memberOf(machine, module, name);
}

/** A look-up among all the names of a module. It has to tell a missing name from an unknown one, so it parses. */
function wildcardSource(files: Files, node: ImportNode, scope: Scope): (name: string) => Value {
  const located = locateModule(files.project, scope, node.module);
  return (name) => {
    const [path] = located?.files ?? [];
    if (!path || located?.items?.length) return undefined;
    return scope.language === "go" ? files.goMember(folderOf(path), name) : exportOf(files, path, name);
  };
}

export function runImport(files: Files, node: ImportNode, scope: Scope): void {
  const { machine, project } = files;
  const { language } = scope;
  const isScript = SCRIPTS.has(language);
  if (node.typeOnly && isScript) return;
  if (isScript || language === "python" || language === "ruby") {
    for (const path of filesOfImport(project, node)) if (machine.matters(path)) files.open(path);
  }
  if (node.wildcard && isFile(scope)) scope.wildcards.push(wildcardSource(files, node, scope));
  const bind = (alias: string, find: () => Value) => {
    const deferred = lazy(find, true);
    if (node.reexport && isScript && isFile(scope)) scope.exported.set(alias, deferred);
    else declare(scope, alias, deferred, machine.doubt);
  };
  const [alias, ...nested] = node.alias?.split(".") ?? [];
  if (alias) bind(alias, () => moduleNamed(files, scope, nested.length > 0 ? alias : node.module));
  const hasFileImports = isScript || NESTED_MODULES.has(language);
  // Elsewhere a class of the project is found by its name alone.
  if (!hasFileImports && node.names && filesOfImport(project, node).length > 0) return;
  for (const { name, alias } of node.names ?? []) bind(alias, () => importedName(files, node, scope, name));
}
