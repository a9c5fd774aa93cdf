import {
  annotationOf,
  type Code,
  dotted,
  fieldOf,
  heldBy,
  type Node,
  nameOf,
  type Project,
  textOf,
} from "../kit/index.ts";

export interface Route {
  /** An upper-case HTTP method, `ANY`, or `RPC` for a method or command of another protocol. */
  method: string;
  /** With the prefixes that could be resolved. `{}` stands for text that could not. */
  path: string;
  framework: string;
  /** Where it is declared. */
  node: Node;
  /** The function or class that answers, or an expression that names it. */
  handler?: Node;
  /** Set where the declaration alone settles it. Ask `servesPrograms`, which also reads the handler. */
  audience?: "programs" | "people";
  deprecated: boolean;
}

/** Finds the routes of one style of declaration among the product's source files. */
export type RouteAdapter = (project: Project, files: readonly string[]) => Declaration[];
export type Declaration = Omit<Route, "deprecated">;

/** Where routes are for debugging or stand in for a real server. */
export const AUXILIARY_FILE =
  /(?:^|[/_.-])(?:debug|pprof|profil(?:er|ing)|mocks?|fake|\w{0,12}test|stub|dev-?server|live-?reload)[/_.-]|\/src\/integration\//i;

export const HTTP_METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];

/** The method that a router's `get` or `del` declares. */
export const methodOfVerb = (verb: string | undefined) => verb?.toUpperCase().replace(/^DEL$/, "DELETE");

/** The shapes of the files that mention any of the words. */
export function codesWith(project: Project, files: readonly string[], words: readonly string[]): Code[] {
  return files.filter((path) => project.mentions(path, words)).flatMap((path) => project.code(path) ?? []);
}

export function joinRoute(...parts: string[]): string {
  return `/${parts
    .flatMap((part) => part.split("/"))
    .filter(Boolean)
    .join("/")}`;
}

const JOINS_PATH = /^(?:path\.Join|url\.JoinPath|path\.posix\.join)$/;

/** The text of a path argument, or of the first of a list of them. */
export function pathText(project: Project, node: Node | undefined): string | undefined {
  if (node?.kind === "string") return node.value;
  if (node?.kind === "array") return pathText(project, node.items[0]);
  if (node?.kind === "call" && JOINS_PATH.test(dotted(node.callee)))
    return joinRoute(...node.args.map((part) => textOf(project, part)).filter((text, at) => at > 0 || text !== "{}"));
  const mayBeText = node && ["template", "name", "member", "operation"].includes(node.kind);
  return mayBeText ? textOf(project, node) : undefined;
}

/** The HTTP methods in `"GET"`, `["get", "post"]`, `http.MethodGet` or `RequestMethod.GET`. */
export function methodsIn(project: Project, node: Node | undefined): string[] {
  if (!node) return [];
  if (node.kind === "array") return node.items.flatMap((item) => methodsIn(project, item));
  const word = (node.kind === "string" ? node.value : nameOf(node)).replace(/^(?:Method|METHOD_)/, "").toUpperCase();
  if (HTTP_METHODS.includes(word)) return [word];
  const value = node.kind === "name" ? heldBy(project, node) : node;
  return value.kind === "array" ? methodsIn(project, { ...value, items: value.items.filter(isText) }) : [];
}

const isText = (node: Node) => node.kind === "string";

export function orAny(methods: string[]): string[] {
  return methods.length > 0 ? methods : ["ANY"];
}

/** The entries of a resource with the usual actions, as action, method and path below the collection. */
export const RESOURCE_ACTIONS: [action: string, method: string, path: string][] = [
  ["index", "GET", ""],
  ["create", "POST", ""],
  ["show", "GET", ":id"],
  ["update", "PUT", ":id"],
  ["destroy", "DELETE", ":id"],
];

const PARAMETER = /[:{<*[(]/;

/** A path's segments with every parameter as `{}`, so that two spellings of one path are equal. */
export function segmentsOf(path: string): string[] {
  return path
    .split("/")
    .filter(Boolean)
    .map((segment) => (PARAMETER.test(segment) ? "{}" : segment.toLowerCase()));
}

const DEPRECATED_IN_DOC = /@deprecated\b|^Deprecated:/im;

export function isDeprecated({ node, handler }: Declaration): boolean {
  const options = node.kind === "call" ? [node, ...node.args] : [node];
  const hasOption = options.some((holder) => {
    const flag = holder.kind === "call" || holder.kind === "object" ? fieldOf(holder, "deprecated") : undefined;
    return flag?.kind === "literal" && flag.value === true;
  });
  if (hasOption) return true;
  if (handler?.kind !== "function" && handler?.kind !== "class") return false;
  return (
    Boolean(annotationOf(handler, "Deprecated", "deprecated", "Obsolete")) || DEPRECATED_IN_DOC.test(handler.doc ?? "")
  );
}
