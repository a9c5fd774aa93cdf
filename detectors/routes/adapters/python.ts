import {
  annotationOf,
  type CallNode,
  type Code,
  codeOf,
  comesFrom,
  definitionsOf,
  enclosing,
  fieldOf,
  type Node,
  nameOf,
  type Project,
  parentOf,
  positionalArguments,
  within,
} from "../../kit/index.ts";
import {
  codesWith,
  type Declaration,
  joinRoute,
  methodsIn,
  pathText,
  RESOURCE_ACTIONS,
  type RouteAdapter,
} from "../route.ts";

const DJANGO_URLS = ["django.urls", "django.conf.urls"];
const URL_FUNCTION = /^(?:path|re_path|url)$/;
const MAX_INCLUDES = 8;

/** Django's URL patterns, and the view sets on a Django REST framework router. */
export const djangoRoutes: RouteAdapter = (project, files) => {
  const sources = files.filter((path) => path.endsWith(".py"));
  const codes = codesWith(project, sources, ["urlpatterns", "router.register("]);
  const calls = codes.flatMap((code) => code.all("call"));
  const patterns = calls.filter(
    (call) => URL_FUNCTION.test(nameOf(call)) && comesFrom(project, call.callee, ...DJANGO_URLS),
  );
  const includes = includesOf(project, patterns, codes);
  const prefixOf = (node: Node, depth = 0): string => {
    const include =
      includes.get(enclosing(node, "call") ?? node) ??
      includes.get(enclosing(node, "binding") ?? node) ??
      includes.get(codeOf(node));
    if (!include || include === node || depth > MAX_INCLUDES) return "";
    return joinRoute(prefixOf(include, depth + 1), patternText(project, include.args[0]).replace(/^\{\}/, ""));
  };

  const views = patterns.flatMap((node): Declaration[] => {
    const handler = positionalArguments(node)[1];
    if (!handler || nameOf(handler) === "include" || nameOf(handler) === "urls") return [];
    const path = joinRoute(prefixOf(node), patternText(project, node.args[0]));
    return [{ method: "ANY", path, framework: "django", node, handler }];
  });
  const viewSets = calls
    .filter(registersViewSet)
    .flatMap((node) => viewSetRoutes(project, node, joinRoute(prefixOf(node), patternText(project, node.args[0]))));
  return [...views, ...viewSets];
};

const registersViewSet = (call: CallNode) =>
  nameOf(call) === "register" && call.args[0]?.kind === "string" && /ViewSet|View$/.test(nameOf(call.args[1]));

/** The usual actions of a registered view set, and those that `@action` adds. */
function viewSetRoutes(project: Project, registration: CallNode, root: string): Declaration[] {
  const handler = registration.args[1];
  const viewSet = handler && definitionsOf(project, handler).find((one) => one.kind === "class");
  const route = (method: string, below: string, node: Node, answering?: Node): Declaration => ({
    method,
    path: joinRoute(root, below),
    framework: "django",
    node,
    handler: answering,
    audience: "programs",
  });
  const isReadOnly = viewSet?.bases.some((base) => base.endsWith("ReadOnlyModelViewSet"));
  const usual = RESOURCE_ACTIONS.filter(([, method]) => !isReadOnly || method === "GET");
  const added = (viewSet?.members ?? []).flatMap((member) => {
    const action = member.kind === "function" ? annotationOf(member, "action") : undefined;
    if (!action) return [];
    const detail = fieldOf(action, "detail") ?? action.args[0];
    const name = fieldOf(action, "url_path");
    const below = joinRoute(
      detail?.kind === "literal" && detail.value === true ? ":id" : "",
      name ? patternText(project, name) : nameOf(member),
    );
    const methods = methodsIn(project, fieldOf(action, "methods"));
    return (methods.length > 0 ? methods : ["GET"]).map((method) => route(method, below, action, member));
  });
  return [...usual.map(([, method, below]) => route(method, below, registration, handler)), ...added];
}

/** The pattern that includes each module, list variable or inline `include([…])`. */
function includesOf(project: Project, patterns: CallNode[], codes: Code[]): Map<Node | Code, CallNode> {
  const includes = new Map<Node | Code, CallNode>();
  for (const pattern of patterns) {
    const include = pattern.args[1];
    if (include?.kind !== "call" || nameOf(include) !== "include") continue;
    includes.set(include, pattern);
    const [first] = include.args;
    const target = first?.kind === "array" ? first.items[0] : first;
    if (target?.kind === "name") for (const list of definitionsOf(project, target)) includes.set(list, pattern);
    if (target?.kind !== "string") continue;
    const file = `/${target.value.replaceAll(".", "/")}.py`;
    for (const code of codes) if (`/${code.path}`.endsWith(file)) includes.set(code, pattern);
  }
  return includes;
}

/** A URL pattern as a path: a named group is a parameter, another is unknown text, and an optional ending is dropped. */
function patternText(project: Project, node: Node | undefined): string {
  return (pathText(project, node) ?? "{}")
    .replace(/\(\?P<(\w{1,60})>[^)]{0,200}\)/g, ":$1")
    .replace(/\(\?:\/\([^()]{1,60}\)\)\?/g, "")
    .replace(/\([^()]{0,60}[+*]\??\)/g, "{}")
    .replace(/^\^|\/?\??\$$/g, "");
}

/** Tornado's `(r"/users", UsersHandler)`. */
export const tornadoRoutes: RouteAdapter = (project, files) =>
  files
    .filter((path) => path.endsWith(".py") && project.mentions(path, ["tornado"]))
    .filter((path) => project.mentions(path, ["Handler", "handlers", "Application("]))
    .flatMap((path) => within(project.code(path)?.body ?? [], "string"))
    .filter(({ value }) => value.startsWith("/"))
    .flatMap((text) => {
      const node = parentOf(text);
      const [first, handler] = node?.kind === "array" ? node.items : node?.kind === "call" ? node.args : [];
      if (!node || first !== text || !isTornadoRule(node, handler)) return [];
      return [{ method: "ANY", path: patternText(project, text), framework: "tornado", node, handler }];
    });

/** A pair of a pattern and a class, bare or in `url()`. Elsewhere only the class's name shows a handler. */
function isTornadoRule(node: Node, handler: Node | undefined): boolean {
  if (nameOf(handler).endsWith("Handler")) return true;
  const isRule = node.kind === "array" || /^(?:url|URLSpec)$/.test(nameOf(node));
  return isRule && parentOf(node)?.kind === "array" && /^[A-Z][a-z]/.test(nameOf(handler));
}
