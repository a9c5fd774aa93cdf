import { productSources, projectFiles } from "../files/roles.ts";
import { groupBy, memo, type Project } from "../kit/index.ts";
import type { Edge, Graph } from "./graph.ts";
import { plainCode } from "./plain-code.ts";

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
  const edges: Edge[] = [];
  for (const [index, line] of code.split("\n").entries()) {
    let to = PACKAGE_IMPORT.exec(line)?.[1]?.replace(/[.\\]$/, "") ?? "";
    // Only class and member names are taken off: an unknown package below a known one is someone else's.
    for (let parts = 0; to !== "" && !isKnown(to); parts++) {
      const isMember = !path.endsWith(".cs") && (parts === 0 || (!path.endsWith(".php") && /\.[A-Z]\w*$/.test(to)));
      to = isMember ? to.slice(0, Math.max(0, to.lastIndexOf("."), to.lastIndexOf("\\"))) : "";
    }
    if (to !== "") edges.push({ to, path, line: index + 1 });
  }
  return edges;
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
  const sources = new Map<string, Source[]>();
  const types = new Map<string, Set<string>>();
  const imports = new Map<string, Edge[]>();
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
