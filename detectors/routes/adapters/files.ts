import { type Code, type Node, nameOf, type Project, parentOf, within } from "../../kit/index.ts";
import { packages } from "../../packages/packages.ts";
import { isCompared } from "../../signs/positions.ts";
import { type Declaration, HTTP_METHODS, joinRoute, orAny, type RouteAdapter } from "../route.ts";

/** A framework that takes a route's path from its file's. The pattern's group is that path. */
const CONVENTIONS: [framework: string, dependency: RegExp, file: RegExp][] = [
  ["next", /^next$/, /(?:^|\/)app\/(.{0,300})route\.[jt]sx?$/],
  ["next", /^next$/, /(?:^|\/)pages\/(api\/.{1,300})\.[jt]sx?$/],
  ["nuxt", /^(?:nuxt3?|nitropack|nitro)$/, /(?:^|\/)server\/(?:routes\/|(?=api\/))(.{1,300})\.[jt]s$/],
  ["sveltekit", /^@sveltejs\/kit$/, /(?:^|\/)src\/routes\/(.{0,300})\+server\.[jt]s$/],
  ["remix", /^@(?:remix-run|react-router)\/(?:node|serve|cloudflare)$/, /(?:^|\/)app\/routes\/(.{1,300})\.[jt]sx?$/],
  ["astro", /^@astrojs\/(?:node|vercel|cloudflare|netlify)$/, /(?:^|\/)src\/pages\/(.{1,300})\.[jt]s$/],
];
const METHOD_IN_FILE_NAME = /\.(get|post|put|patch|delete)$/;
/** A group in brackets, a private folder or the file's own name adds nothing to the path. */
const NO_SEGMENT = /^\(|^_|^(?:index|route)$/;
/** `[id]`, `[[...rest]]` and `$id`. */
const PARAMETER = /^(?:\[{1,2}\.{0,3}|\$)(\w{0,60})\]{0,2}$/;
const REMIX_HANDLERS = new Map([
  ["loader", "GET"],
  ["action", "POST"],
]);

export const fileRoutes: RouteAdapter = (project, files) =>
  CONVENTIONS.flatMap(([framework, dependency, file]) => {
    const matching = files.filter((path) => file.test(path));
    if (matching.length === 0 || !dependsOn(project, dependency)) return [];
    return matching.flatMap((path) => {
      const code = project.code(path);
      return code ? routesOfFile(code, framework, file.exec(path)?.[1] ?? "") : [];
    });
  });

function dependsOn(project: Project, name: RegExp): boolean {
  return project.get(packages).some(({ dependencies }) => dependencies.some((one) => name.test(one.name)));
}

function routesOfFile(code: Code, framework: string, location: string): Declaration[] {
  const inName = METHOD_IN_FILE_NAME.exec(location)?.[1]?.toUpperCase();
  const segments = location.replace(METHOD_IN_FILE_NAME, "").split(framework === "remix" ? /[./]/ : "/");
  const path = joinRoute(
    ...segments.filter((segment) => !NO_SEGMENT.test(segment)).map((segment) => segment.replace(PARAMETER, ":$1")),
  );
  const exported = exportsOf(code);
  const isPage = framework === "remix" && exported.has("default");
  const audience = isPage ? ("people" as const) : ("programs" as const);
  return [...exported].flatMap(([name, node]) => {
    const byName = framework === "remix" ? REMIX_HANDLERS.get(name) : HTTP_METHODS.find((method) => method === name);
    const isCatchAll = name === "default" && framework !== "remix";
    const methods = byName ? [byName] : isCatchAll ? orAny(inName ? [inName] : methodsTestedIn(code)) : [];
    return methods.map((method) => ({ method, path, framework, node, handler: node, audience }));
  });
}

/** One handler for a path tells the methods apart itself. */
function methodsTestedIn(code: Code): string[] {
  const tested = code.all("string").filter((text) => HTTP_METHODS.includes(text.value) && isCompared(text));
  return [...new Set(tested.map(({ value }) => value))];
}

function exportsOf(code: Code): Map<string, Node> {
  const exported = new Map<string, Node>();
  for (const node of [...code.all("function"), ...code.all("binding")]) {
    if (parentOf(node) || !node.modifiers?.includes("export")) continue;
    exported.set(node.modifiers.includes("default") ? "default" : nameOf(node), node);
  }
  for (const node of code.all("import")) {
    for (const { alias } of node.reexport ? (node.names ?? []) : []) exported.set(alias, node);
  }
  for (const node of code.all("assign").filter((assign) => !parentOf(assign))) {
    for (const field of within(node.target, "field")) exported.set(field.name, node);
    if (nameOf(node.target) === "exports") exported.set("default", node);
  }
  return exported;
}
