import { productSources, projectFiles } from "../files/roles.ts";
import {
  ancestorsOf,
  type Code,
  familyOf,
  filesOfImport,
  folderOf,
  foundIn,
  type ImportNode,
  joinPath,
  locateModule,
  memo,
  nameOf,
  type Project,
  within,
} from "../kit/index.ts";
import type { Edge, Graph } from "./graph.ts";
import { ONLY_DECLARATIONS } from "./plain-code.ts";

const SCRIPT_IMPORT = /(?:\bfrom|\bimport|\brequire ?\()\s{0,4}["']([^"'\n]{1,200})["']/g;
const TYPE_IMPORT = /^import type [^;"']{0,2000}["'].*/gm;
const C_INCLUDE = /^[ \t]*#[ \t]*include[ \t]*(?:"([^"\n]{1,200})"|(<[^>\n]{1,200}>))/gm;
const RUBY_REQUIRE = /^[ \t]*require(_relative)?[ (]["']([^"'\n]{1,200})["']/gm;
const PYTHON_IMPORT = /^[ \t]*(?:from ([\w.]{1,200}) import (\([^()]{0,4000}\)|.*)|import (.*))/gm;
const FILE_LANGUAGES = new Set(["javascript", "typescript", "python", "ruby", "c", "cpp", "rust"]);

function mentionedModules(text: string, language: string): string[] {
  if (language === "ruby")
    return [...text.matchAll(RUBY_REQUIRE)].map(([, relative, name]) => `${relative ? "./" : ""}${name}`);
  if (familyOf(language) === "javascript")
    return [...text.replace(TYPE_IMPORT, "").matchAll(SCRIPT_IMPORT)].map(([, module = ""]) => module);
  if (familyOf(language) === "c") return [...text.matchAll(C_INCLUDE)].map(([, own, system = ""]) => own ?? system);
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
    .filter((path) => FILE_LANGUAGES.has(languageOf(path)) && !ONLY_DECLARATIONS.test(path));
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
    return foundIn(project, path, `modules in ${language}`, () => mentionedModules(project.text(path) ?? "", language))
      .flatMap((module) => orOnLoadPath(locateModule(project, { path, language }, module)?.files ?? [], path, module))
      .filter((to) => to !== path && isProduct.has(to));
  };
  return { nodes, likely, edges };
}
