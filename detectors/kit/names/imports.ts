import type { Model, Project } from "../../../src/project/api.ts";
import { memo, remembering } from "../../../src/project/memo.ts";
import { type Code, codeOf } from "../../../src/syntax/code.ts";
import type { ImportNode } from "../../../src/syntax/shape.ts";
import { folderOf, joinPath } from "../paths.ts";
import { filesDeclaring } from "./declared-names.ts";
import { locateGo } from "./modules/go.ts";
import { locateScript } from "./modules/javascript.ts";
import { filesEndingIn } from "./modules/layout.ts";
import type { LocatedModule } from "./modules/located.ts";
import { locatePython, pythonSubmodule } from "./modules/python.ts";
import { locateRust, rustSubmodule } from "./modules/rust.ts";

const located: Model<Map<string, LocatedModule | undefined>> = () => new Map();

/** The project's files behind a module name, or nothing when it names a dependency. */
export function locateModule(
  project: Project,
  from: Pick<Code, "path" | "language">,
  module: string,
): LocatedModule | undefined {
  return memo(project.get(located), `${from.path}\0${module}`, () => {
    if (from.language === "rust") return locateRust(project, from.path, module);
    const files = [filesOfModule(project, from, module) ?? []].flat();
    return files.length > 0 ? { files } : undefined;
  });
}

function filesOfModule(project: Project, { path, language }: Pick<Code, "path" | "language">, module: string) {
  const beside = (name: string) => [joinPath(folderOf(path), name)].find((file) => project.has(file));
  switch (language) {
    case "javascript":
    case "typescript":
      return module === "" ? path : locateScript(project, path, module);
    case "python":
      return locatePython(project, path, module);
    case "go":
      return locateGo(project, module);
    case "ruby": {
      const file = module.replace(/(?:\.rb)?$/, ".rb");
      return module.startsWith(".") ? beside(file) : filesEndingIn(project, path, `lib/${file}`)[0];
    }
    case "c":
    case "cpp":
      if (!module.startsWith("<")) return beside(module) ?? filesEndingIn(project, path, module)[0];
      return module.includes("/") ? filesEndingIn(project, path, module.slice(1, -1))[0] : undefined;
    default:
      return undefined;
  }
}

/** The file of a module nested in another, in languages where modules nest. */
export function submoduleOf(project: Project, file: string, name: string): string | undefined {
  return file.endsWith(".rs") ? rustSubmodule(project, file, name) : pythonSubmodule(project, file, name);
}

/** Where a class imported by its package or namespace is declared, in Java, Kotlin, C# and PHP. */
export function filesOfClass(project: Project, from: string, namespace: string, name: string): string[] {
  const declares = (text: string) =>
    ["package", "namespace"].some((keyword) =>
      [";", "\n", " "].some((end) => text.includes(`${keyword} ${namespace}${end}`)),
    );
  return filesDeclaring(project, from, name).filter((path) => declares(project.text(path) ?? ""));
}

/** The project's files that an import refers to. A whole namespace or Swift module gives none. */
export function filesOfImport(project: Project, node: ImportNode): string[] {
  const code = codeOf(node);
  const names = node.names?.map(({ name }) => name) ?? [];
  const module = locateModule(project, code, node.module);
  if (!module) {
    if (code.language !== "python") return names.flatMap((name) => filesOfClass(project, code.path, node.module, name));
    // A namespace package has no file of its own.
    const prefix = node.module.replace(/\.?$/, ".");
    return names.flatMap((name) => locateModule(project, code, prefix + name)?.files ?? []);
  }
  if (names.length === 0 || module.items?.length) return module.files;
  return [...new Set(module.files.flatMap((file) => names.map((name) => submoduleOf(project, file, name) ?? file)))];
}

/** A module name as origins spell it. */
export const moduleOrigin: (module: string) => string = remembering((module) =>
  module.replace(/^(?:node:|npm:|jsr:|<|\\|::)|>$/g, "").replace(/::|\\/g, "."),
);

/** Whether an origin is a module or lies within it. */
export function isWithinModule(origin: string, module: string): boolean {
  const prefix = moduleOrigin(module);
  return (
    origin.startsWith(prefix) &&
    (/\W$/.test(prefix) || /^(?:$|[./([])/.test(origin.slice(prefix.length, prefix.length + 1)))
  );
}

/** The file's first import from any of the modules, or from within one. */
export function importsAny(code: Code, ...modules: string[]): ImportNode | undefined {
  return code.all("import").find((node) => {
    const origin = moduleOrigin(node.module);
    const origins = [origin, ...(node.names ?? []).map(({ name }) => (origin ? `${origin}.${name}` : name))];
    return node.module !== "" && modules.some((module) => origins.some((imported) => isWithinModule(imported, module)));
  });
}

/** `importsAny` as the hits of a search. */
export function firstImportOf(code: Code, ...modules: string[]): ImportNode[] {
  const found = importsAny(code, ...modules);
  return found ? [found] : [];
}
