import { productSources, projectFiles } from "../files/roles.ts";
import {
  ancestorsOf,
  type Code,
  filesOfImport,
  folderOf,
  groupBy,
  type ImportNode,
  joinPath,
  locateModule,
  memo,
  nameOf,
  type Project,
  within,
} from "../kit/index.ts";
import { plainCode } from "./plain-code.ts";

/** An import of `to`, written at `path:line`. */
export interface Edge {
  to: string;
  path: string;
  line: number;
}

export interface Graph {
  nodes: string[];
  /** Quick to find, and a superset of the real imports. */
  likely(node: string): string[];
  edges(node: string): Edge[];
}

const SCRIPT_IMPORT = /(?:\bfrom|\bimport|\brequire ?\()\s{0,4}["']([^"'\n]{1,200})["']/g;
const C_INCLUDE = /^[ \t]*#[ \t]*include[ \t]*(?:"([^"\n]{1,200})"|(<[^>\n]{1,200}>))/gm;
const RUBY_REQUIRE = /^[ \t]*require(_relative)?[ (]["']([^"'\n]{1,200})["']/gm;
const PYTHON_IMPORT = /^[ \t]*(?:from ([\w.]{1,200}) import (\([^()]{0,4000}\)|.*)|import (.*))/gm;
const FILE_LANGUAGES = new Set(["javascript", "typescript", "python", "ruby", "c", "cpp", "rust"]);

function mentionedModules(text: string, language: string): string[] {
  if (language === "ruby")
    return [...text.matchAll(RUBY_REQUIRE)].map(([, relative, name]) => `${relative ? "./" : ""}${name}`);
  if (language !== "python") {
    return [...text.matchAll(language.endsWith("script") ? SCRIPT_IMPORT : C_INCLUDE)].map(
      (match) => match[1] ?? match[2] ?? "",
    );
  }
  return [...text.matchAll(PYTHON_IMPORT)].flatMap(([, from, names, modules = ""]) => {
    if (from === undefined) return modules.match(/[\w.]+/g) ?? [];
    return [from, ...(names?.match(/\w+/g) ?? []).map((name) => from.replace(/\.?$/, ".") + name)];
  });
}

function isDeferred(node: ImportNode): boolean {
  const onlyForTypes = (name: string) => /TYPE_CHECKING|^MYPY$|^__name__$/.test(name);
  return ancestorsOf(node).some(
    (outer) =>
      outer.kind === "function" ||
      (outer.kind === "if" &&
        [...within(outer.condition, "name"), ...within(outer.condition, "member")].map(nameOf).some(onlyForTypes)),
  );
}

/** TypeScript drops an import whose names are used only as types, with or without the `type` keyword. */
function isUsedAsValue(code: Code, node: ImportNode, values: () => Set<string>): boolean {
  if (!/\.[cm]?tsx?$/.test(code.path) || node.reexport) return true;
  const aliases = [...(node.names ?? []).map(({ alias }) => alias), ...(node.alias ? [node.alias] : [])];
  return aliases.length === 0 || aliases.some((alias) => values().has(alias));
}

function valueNames(project: Project, code: Code): Set<string> {
  const extended = [...(project.text(code.path) ?? "").matchAll(/\bclass [^{]{0,200}?\bextends (\w{1,80})/g)];
  const exported = code
    .all("import")
    .flatMap(({ module, names = [] }) => (module === "" ? names.map(({ name }) => name) : []));
  return new Set([
    ...code.all("name").map(({ name }) => name),
    ...extended.map((match) => match[1] ?? ""),
    ...exported,
  ]);
}

/** A Rust module and those around it are one unit: `mod x;` and `use super::…` always point both ways. */
function isAround(outer: string, inner: string): boolean {
  return inner.startsWith(outer.replace(/(?:(?<=^|\/)(?:mod|lib|main))?\.rs$/, (end) => (end === ".rs" ? "/" : "")));
}

/** Imports among product files, in the languages that import files. */
export function fileGraph(project: Project): Graph {
  const languageOf = (path: string) => project.get(projectFiles).get(path)?.language ?? "";
  const nodes = project
    .get(productSources)
    .filter((path) => FILE_LANGUAGES.has(languageOf(path)) && !/\.(?:d\.[cm]?ts|pyi)$/.test(path));
  const isProduct = new Set(nodes);
  const known = new Map<string, Edge[]>();
  // Ruby code outside a `lib` folder has put one of the folders around it on the load path.
  const orOnLoadPath = (found: string[], path: string, module: string): string[] => {
    if (found.length > 0 || !path.endsWith(".rb") || /(?:^|\/)(?:lib|app)\//.test(path)) return found;
    const folders = folderOf(path).split("/");
    const candidates = folders.map((_, depth) => joinPath(...folders.slice(0, depth + 1), `${module}.rb`));
    return candidates.filter((candidate) => isProduct.has(candidate)).slice(0, 1);
  };

  const edges = (path: string): Edge[] =>
    memo(known, path, () => {
      const code = project.code(path);
      if (!code) return [];
      let values: Set<string> | undefined;
      const valuesOnce = () => {
        values ??= valueNames(project, code);
        return values;
      };
      return code
        .all("import")
        .filter((node) => !node.typeOnly && !isDeferred(node) && isUsedAsValue(code, node, valuesOnce))
        .flatMap((node) =>
          orOnLoadPath(filesOfImport(project, node), path, node.module).map((to) => ({ to, path, line: node.line })),
        )
        .filter(
          ({ to }) =>
            to !== path &&
            isProduct.has(to) &&
            !(code.language === "rust" && (isAround(to, path) || isAround(path, to))),
        );
    });

  const likely = (path: string): string[] => {
    const language = languageOf(path);
    if (language === "rust")
      return project.mentions(path, ["crate::", "super::"]) ? edges(path).map(({ to }) => to) : [];
    const text = (project.text(path) ?? "").replace(/^import type [^;"']{0,2000}["'].*/gm, "");
    return mentionedModules(text, language)
      .flatMap((module) => orOnLoadPath(locateModule(project, { path, language }, module)?.files ?? [], path, module))
      .filter((to) => to !== path && isProduct.has(to));
  };
  return { nodes, likely, edges };
}

const PACKAGE_LANGUAGES = new Set(["java", "kotlin", "csharp", "php"]);
const PACKAGE = /^[ \t]*(?:<\?php +)?(?:package|namespace) +([\w.\\]{1,300})/m;
const PACKAGE_IMPORT =
  /^[ \t]*(?:import|(?:global )?using|use) +(?:static +|function +|\w{1,80} = )?\\?([\w.\\]{1,300})/;
const HEADER_LENGTH = 20_000;

const CSHARP_TYPE = /\b(?:class|struct|interface|enum|record) ([A-Z]\w{0,80})/g;
/** A name where only a type can stand: after `new`, as a base or type argument, or before a variable's name. */
const CSHARP_TYPE_USE = /(?:\bnew |<|\w : )([A-Z]\w{0,80})\b(?!\.)|(?<![\w.])([A-Z]\w{0,80})\?? \w{1,80} ?[,;=(){]/g;

interface Source {
  path: string;
  /** Its start, without comments and strings. */
  code: string;
}

/** Only the text up to the first likely declaration is cleaned, unless that one stands in a comment. */
function packageNameIn(text: string, language: string): string | undefined {
  const likely = PACKAGE.exec(text);
  if (!likely) return undefined;
  const nameIn = (part: string) => PACKAGE.exec(plainCode(part, language))?.[1];
  return nameIn(text.slice(0, likely.index + likely[0].length)) ?? nameIn(text);
}

function importedPackages({ path, code }: Source, isKnown: (name: string) => boolean): Edge[] {
  return code.split("\n").flatMap((line, index) => {
    let to = PACKAGE_IMPORT.exec(line)?.[1]?.replace(/[.\\]$/, "") ?? "";
    // Only class and member names are taken off: an unknown package below a known one is someone else's.
    for (let parts = 0; to !== "" && !isKnown(to); parts++) {
      const isMember = !path.endsWith(".cs") && (parts === 0 || (!path.endsWith(".php") && /\.[A-Z]\w*$/.test(to)));
      to = isMember ? to.slice(0, Math.max(0, to.lastIndexOf("."), to.lastIndexOf("\\"))) : "";
    }
    return to === "" ? [] : { to, path, line: index + 1 };
  });
}

/** C# code sees the types of the namespaces around its own without a `using`. */
function outerNamespaceUse({ path, code }: Source, name: string, typesOf: (name: string) => Set<string>): Edge[] {
  const scopes = name.split(".").map((_, index, parts) => parts.slice(0, parts.length - index).join("."));
  if (!path.endsWith(".cs") || !scopes.slice(1).some((scope) => typesOf(scope).size > 0)) return [];
  for (const use of code.matchAll(CSHARP_TYPE_USE)) {
    const to = scopes.find((scope) => typesOf(scope).has(use[1] ?? use[2] ?? ""));
    if (to && to !== name) return [{ to, path, line: code.slice(0, use.index).split("\n").length }];
  }
  return [];
}

/** Imports among the product's packages or namespaces, in the languages that import those. Each is read on demand. */
export function packageGraph(project: Project): Graph {
  const languageOf = (path: string) => project.get(projectFiles).get(path)?.language ?? "";
  const headerOf = (path: string) => project.text(path)?.slice(0, HEADER_LENGTH) ?? "";
  const members = groupBy(
    project.get(productSources).filter((path) => PACKAGE_LANGUAGES.has(languageOf(path))),
    (path) => packageNameIn(headerOf(path), languageOf(path)) ?? "",
  );
  members.delete("");
  const [sources, types, imports] = [
    new Map<string, Source[]>(),
    new Map<string, Set<string>>(),
    new Map<string, Edge[]>(),
  ];
  const sourcesOf = (name: string) =>
    memo(sources, name, () =>
      (members.get(name) ?? []).map((path) => ({ path, code: plainCode(headerOf(path), languageOf(path)) })),
    );
  const declaredIn = ({ code }: Source) => [...code.matchAll(CSHARP_TYPE)].map(([, type = ""]) => type);
  const typesOf = (name: string) => memo(types, name, () => new Set(sourcesOf(name).flatMap(declaredIn)));
  const edges = (name: string) =>
    memo(imports, name, () =>
      [
        ...sourcesOf(name).flatMap((source) => importedPackages(source, (to) => members.has(to))),
        ...sourcesOf(name).flatMap((source) => outerNamespaceUse(source, name, typesOf)),
      ].filter(({ to }) => to !== name),
    );
  return { nodes: [...members.keys()], likely: (name) => edges(name).map(({ to }) => to), edges };
}
