// Symfony's routes outside attributes: in YAML files, and in doc comments.
import { asText, asTexts, enclosing, entriesOf, fileNameOf, type Node, type Project, pick } from "../../kit/index.ts";
import { codesWith, type Declaration, joinRoute, orAny, type RouteAdapter } from "../route.ts";

const ROUTING_FILE = /(?:^|\/)config\/(?:[\w-]{1,40}\/){0,2}rout(?:es|ing)(?:[_./][\w./-]{0,100})?\.ya?ml$/;
const IN_COMMENT = /@Route\( {0,9}(?:path ?= ?)?"([^"\n]{0,300})"([^)]{0,500})/;
const QUOTED_METHOD = /(?<=")(?:GET|POST|PUT|PATCH|DELETE)(?=")/g;

export const symfonyRoutes: RouteAdapter = (project, files) => {
  const sources = files.filter((path) => path.endsWith(".php"));
  return sources.length === 0 ? [] : [...inYaml(project, sources), ...inComments(project, sources)];
};

/** An entry is cited at the controller that it names, and one for another package's controller is left out. */
function inYaml(project: Project, sources: string[]): Declaration[] {
  return project.paths
    .filter((path) => ROUTING_FILE.test(path))
    .flatMap((path) => entriesOf(project.data(path)))
    .flatMap(([, entry]) => {
      const path = asText(pick(entry, "path"));
      const named = asText(pick(entry, "controller") ?? pick(entry, "defaults", "_controller"));
      const handler = path && named ? controllerNamed(project, sources, named) : undefined;
      if (!path || !handler) return [];
      const stated = pick(entry, "methods");
      const methods = (asText(stated)?.split("|") ?? asTexts(stated)).map((one) => one.toUpperCase());
      return declare(handler, joinRoute(path), methods);
    });
}

function controllerNamed(project: Project, sources: string[], reference: string): Node | undefined {
  const [type = "", action = "__invoke"] = reference.split("::");
  const fileName = `${type.split("\\").at(-1)}.php`;
  const candidates = sources.filter((path) => fileNameOf(path) === fileName);
  const ending = `${type.split("\\").slice(-2).join("/")}.php`;
  const code = project.code(candidates.find((path) => path.endsWith(ending)) ?? candidates[0] ?? "");
  return code?.all("function").find(({ name }) => name === action) ?? code?.all("class")[0];
}

function inComments(project: Project, sources: string[]): Declaration[] {
  return codesWith(project, sources, ["@Route("])
    .flatMap((code) => code.all("function"))
    .flatMap((handler) => {
      const [, path, options = ""] = IN_COMMENT.exec(handler.doc ?? "") ?? [];
      if (path === undefined) return [];
      const prefix = IN_COMMENT.exec(enclosing(handler, "class")?.doc ?? "")?.[1] ?? "";
      return declare(handler, joinRoute(prefix, path), options.match(QUOTED_METHOD) ?? []);
    });
}

function declare(handler: Node, path: string, methods: string[]): Declaration[] {
  return orAny(methods).map((method) => ({ method, path, framework: "symfony", node: handler, handler }));
}
