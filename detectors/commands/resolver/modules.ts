import {
  ancestorsOf,
  type Code,
  codeOf,
  folderOf,
  locateModule,
  membersOf,
  memo,
  type Node,
  type Project,
  within,
} from "../../kit/index.ts";
import { filesDeclaring, goFilesDeclaring } from "../../kit/names/declared-names.ts";
import { runAll } from "./control.ts";
import { isInDefaultBuild } from "./go-builds.ts";
import { type FileScope, type Files, moduleNamed, runImport, SCRIPTS } from "./imports.ts";
import type { Machine } from "./machine.ts";
import { classScope } from "./members.ts";
import { declare, innerScope } from "./scope.ts";
import { external, lazy, type Scope, type Type, thing, type Value } from "./values.ts";

/** Languages whose files run from top to bottom. In the rest, a declaration is worked out when it is needed. */
export const RUNS_ON_LOAD = new Set([...SCRIPTS, "python", "ruby", "php"]);
/** How many files may be loading at once, each imported by the one before. */
const LONGEST_IMPORT_CHAIN = 100;
const LONGEST_WILDCARD_CHAIN = 50;

/** The files of one reading, each with the scope of its top level. */
export class Modules implements Files {
  readonly #files = new Map<string, FileScope>();
  readonly #packages = new Map<string, Scope>();
  readonly #inner = new Map<Node, Scope>();
  readonly #detached = new Map<Node, Map<string, Node | undefined>>();
  /** The look-ups through wildcard imports that are under way. */
  readonly #asked = new Set<string>();
  #loading = 0;

  constructor(
    readonly machine: Machine,
    readonly project: Project,
    /** The file that is run as a script. */
    private readonly mainFile: string | undefined,
  ) {}

  get count(): number {
    return this.#files.size;
  }

  open(path: string): FileScope | undefined {
    const known = this.#files.get(path);
    const code = known ? undefined : this.project.code(path);
    if (!code) return known;
    const { machine } = this;
    if (this.#loading >= LONGEST_IMPORT_CHAIN) {
      machine.wasCutShort = true;
      return undefined;
    }
    const { language } = code;
    const parent = language === "go" ? this.#packageScope(folderOf(path)) : undefined;
    const file: FileScope = { variables: new Map(), parent, path, language, wildcards: [], exported: new Map() };
    file.outside = (name) => this.#unimported(file, name);
    this.#files.set(path, file);
    this.#loading++;
    const { frame, doubt, demand } = machine;
    Object.assign(machine, { frame: { results: [] }, doubt: 0, demand: 0 });
    if (RUNS_ON_LOAD.has(language)) this.#run(code, file);
    else this.#declareAll(code.body, file, parent ?? file);
    Object.assign(machine, { frame, doubt, demand });
    this.#loading--;
    return file;
  }

  #run(code: Code, file: FileScope): void {
    const [first] = code.body;
    if (code.language === "python")
      declare(file, "__name__", code.path === this.mainFile ? "__main__" : pythonNameOf(code.path), 0);
    if (first && SCRIPTS.has(code.language)) {
      const exports = thing(first, [], true);
      declare(file, "exports", exports, 0);
      declare(file, "module", thing(first, [["exports", exports]], true), 0);
    }
    runAll(this.machine, code.body, file);
    for (const node of code.body) {
      const isDefault = (node.kind === "function" || node.kind === "class") && node.modifiers?.includes("default");
      if (isDefault) file.exported.set("default", file.variables.get(node.name ?? "")?.value);
    }
  }

  #declareAll(nodes: Node[], scope: FileScope, into: Scope): void {
    for (const node of nodes) {
      if (node.kind === "import") runImport(this, node, scope);
      if (node.kind !== "function" && node.kind !== "class" && node.kind !== "binding") continue;
      if (!node.name || isPartOfAnother(node, scope.language) || into.variables.has(node.name)) continue;
      const value = lazy(() => this.machine.evaluate(node, innerScope(scope)), true);
      declare(into, node.name, value, 0);
    }
  }

  #packageScope(folder: string): Scope {
    return memo(this.#packages, folder, () => ({
      variables: new Map(),
      path: folder,
      language: "go",
      outside: (name) => this.goMember(folder, name),
    }));
  }

  goMember(folder: string, name: string): Value {
    const { variables } = this.#packageScope(folder);
    if (variables.has(name)) return variables.get(name)?.value;
    const { project } = this;
    const declaring = goFilesDeclaring(project, folder, name).filter((path) => !this.#files.has(path));
    if (declaring.length === 0) return undefined;
    const built = declaring.filter((path) => isInDefaultBuild(project, path));
    const candidates = built.length > 0 ? built : declaring;
    const find = () => {
      candidates.some((path) => this.open(path) && variables.has(name));
      return variables.has(name) ? variables.get(name)?.value : external(name);
    };
    return lazy(
      find,
      candidates.some((path) => this.machine.matters(path)),
    );
  }

  /** A top-level name of a file, also one that it takes from a wildcard import. */
  declared(file: FileScope, name: string): Value {
    if (file.variables.has(name)) return file.variables.get(name)?.value;
    if (file.wildcards.length === 0) return undefined;
    const question = `${file.path} ${name}`;
    if (this.#asked.has(question) || this.#asked.size >= LONGEST_WILDCARD_CHAIN) return undefined;
    this.#asked.add(question);
    let found: Value;
    for (const source of file.wildcards) found ??= source(name);
    this.#asked.delete(question);
    return found;
  }

  #unimported(file: FileScope, name: string): Value {
    const { language, path } = file;
    if (language === "rust" && locateModule(this.project, file, name)) return moduleNamed(this, file, name);
    const found = this.declared(file, name);
    const files = found === undefined ? filesDeclaring(this.project, path, name) : [];
    if (files.length === 0) return found;
    const find = () => {
      for (const other of files) {
        const code = this.project.code(other);
        const node = [...(code?.body ?? []), ...(code?.all("class") ?? [])].find((each) => isDeclarationOf(each, name));
        if (node) return this.valueOf(node);
      }
      return external(name);
    };
    return lazy(
      find,
      files.some((other) => this.machine.matters(other)),
    );
  }

  /** The scope in which a node stands, without running the functions around it. */
  scopeAt(node: Node): Scope | undefined {
    const around = ancestorsOf(node).find(({ kind }) => kind === "class" || kind === "function");
    if (!around) return this.open(codeOf(node).path);
    const outer = this.scopeAt(around);
    return (
      outer &&
      memo(this.#inner, around, () => {
        if (around.kind === "class")
          return classScope(this.machine, { kind: "type", node: around, scope: outer, statics: new Map() });
        const scope = innerScope(outer);
        for (const local of within(around, "binding").toReversed()) {
          const value = lazy(() => local.value && this.machine.evaluate(local.value, scope), true);
          declare(scope, local.name, value, 0);
        }
        for (const imported of within(around, "import")) runImport(this, imported, scope);
        return scope;
      })
    );
  }

  valueOf(node: Node): Value {
    const scope = this.scopeAt(node);
    const isDeclaration = "name" in node && isDeclarationOf(node, node.name ?? "");
    const variable = isDeclaration ? scope?.variables.get(node.name ?? "") : undefined;
    return variable ? variable.value : scope && this.machine.evaluate(node, innerScope(scope));
  }

  detachedMember({ node: type }: Type, name: string): { node: Node; scope: Scope } | undefined {
    const known = memo(this.#detached, type, () => new Map<string, Node | undefined>());
    const node = memo(known, name, () =>
      membersOf(this.project, type, name).findLast((member) => isDeclarationOf(member, name)),
    );
    const scope = node && this.open(codeOf(node).path);
    return scope && { node, scope };
  }
}

const pythonNameOf = (path: string) => path.replace(/^src\/|(?:\/__init__)?\.py$/g, "").replaceAll("/", ".");

/** A method outside its type, an extension and Go's package clause declare no name of their own. */
function isPartOfAnother(node: Node, language: string): boolean {
  if (node.kind === "function") return node.receiver !== undefined;
  return node.kind === "class" && (node.flavor === "extension" || (node.flavor === "module" && language === "go"));
}

function isDeclarationOf(node: Node, name: string): boolean {
  const declares =
    node.kind === "function" || node.kind === "binding" || (node.kind === "class" && node.flavor !== "extension");
  return declares && node.name?.endsWith(name) === true && node.name.split("::").at(-1) === name;
}
