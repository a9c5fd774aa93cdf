import {
  type CallNode,
  type Code,
  comesFrom,
  definitionsOf,
  enclosing,
  fieldOf,
  type Node,
  nameOf,
  originOf,
  type Project,
  receiverOf,
} from "../../kit/index.ts";
import { FAMILIES, type Family, type Framework, wordsFor } from "../frameworks.ts";
import { Prefixes } from "../prefixes.ts";
import { type Declaration, joinRoute, methodsIn, pathText, type RouteAdapter } from "../route.ts";
import { type Form, formOf } from "./call-forms.ts";

const NOT_A_ROUTER =
  /client|session|cache|headers?\b|\b(?:Ctx|Context|Request|Response)\(\)|^net\/http\.(?!Handle|\w{0,3}ServeMux)/i;
const ROUTER_NAME = /^(?:app|server|fastify|routes?|group|mux)$|[rR]outer$|App$/;
/** `clientRouter` is a router, whatever it is for. */
const ROUTER_SUFFIX = /Auth$|Group$|Router$/;
const REQUEST_PARAMETER = /^_?(?:req|request|ctx)$/;
const REQUEST_TYPE = /Request|ResponseWriter|Context\b|\bCtx\b/;
/** A configured base path, as in `root + "api/users"`. */
const UNKNOWN_ROOT = /^\{\}(?=[\w/])/;
const BUNDLED_FRAMEWORK = /(?:^|\/)(?:httplib|crow(?:_all)?|civetweb|mongoose)\.(?:h|hpp|c|cc|cpp)$/;
const ROOTED = /^(?:\{\})?\/|^\*?$/;
/** Go's `GET` and `HandleFunc`, which few things but routers have. */
const ROUTER_METHOD = /^[A-Z]{3,7}$|^Handle/;
const LARAVEL_API_FILE = /(?:^|\/)routes\/api[./]/;
const ROUTES_AS_OBJECTS = ["@hapi/hapi", "fastify", "huma"];
const LOWER_CASE_VERB = /^(?:get|post|put|patch|delete|webSocket|sse)$/;

/** Routes declared by calls on a router: a framework's, or the project's own on top of the standard library. */
export const callRoutes: RouteAdapter = (project, files) =>
  FAMILIES.flatMap((family) => {
    const own = files.filter((path) => family.files.test(path));
    const allWords = family.frameworks.flatMap(wordsFor);
    const naming = own.filter((path) => project.mentions(path, allWords));
    const inUse = family.frameworks.filter((one) => naming.some((path) => project.mentions(path, wordsFor(one))));
    return inUse.length === 0 ? [] : routesOfFamily(project, own, { ...family, frameworks: inUse });
  });

function routesOfFamily(project: Project, files: string[], { declares, frameworks }: Family): Declaration[] {
  const codes = files.flatMap((path) =>
    project.matches(path, declares) && !BUNDLED_FRAMEWORK.test(path) ? (project.code(path) ?? []) : [],
  );
  let prefixes: Prefixes | undefined;
  return codes.flatMap((code) => {
    const declared = code.all("call").flatMap((call) => {
      const form = formOf(project, call, code.language);
      const framework = form && frameworkOf(project, code, call, form, frameworks);
      if (!form || !framework) return [];
      prefixes ??= new Prefixes(project, codes);
      const prefix = (framework === "laravel" && LARAVEL_API_FILE.test(code.path) ? "/api" : "") + prefixes.of(call);
      const { entries, handler } = form;
      return entries.map(([method, path]) => ({
        method,
        path: joinRoute(prefix.replace(/^\/\{\}(?=\w)/, ""), path.replace(UNKNOWN_ROOT, "")),
        framework,
        node: call,
        handler,
      }));
    });
    return [...declared, ...objectRoutes(project, code, frameworks)];
  });
}

function frameworkOf(project: Project, code: Code, call: CallNode, form: Form, inUse: Framework[]): string | undefined {
  const receiver = nameOf(receiverOf(call));
  const isRooted = form.entries.every(([, path]) => ROOTED.test(path));
  if (NOT_A_ROUTER.test(receiver) && !ROUTER_SUFFIX.test(receiver)) return undefined;
  if (inUse[0]?.byFile) {
    const named = inUse.find((one) => project.mentions(code.path, wordsFor(one)));
    // A Ruby application reopens or inherits its class in files that never name the framework.
    const framework = named ?? (code.language === "ruby" && !/routes/.test(code.path) ? inUse[0] : undefined);
    return framework && isPlainlyRoute(code, call, form, isRooted) ? framework.name : undefined;
  }
  const [path, isAnnotation] = [form.entries[0]?.[1], call.flavor === "annotation"];
  const mayBeRelative = code.language === "php" || isAnnotation || ROUTER_METHOD.test(nameOf(call));
  if (!isRooted && !mayBeRelative && path !== "{}") return undefined;

  const origin = originOf(project, call.callee);
  const framework = inUse.find(({ modules }) => modules.length > 0 && comesFrom(project, call.callee, ...modules));
  if (framework) return NOT_A_ROUTER.test(origin) ? undefined : framework.name;
  if (!/^[#?]/.test(origin) || !isRooted) return undefined;
  const isRoute =
    isAnnotation ||
    (code.language === "go" && ROUTER_METHOD.test(nameOf(call)) && call.args.length > 1) ||
    (ROUTER_NAME.test(receiver) && path !== "" && (inUse[0]?.modules.length ?? 0) > 0) ||
    takesRequest(project, form.handler);
  if (!isRoute) return undefined;
  return origin.startsWith("#") ? "own router" : inUse[0]?.name;
}

/** For frameworks whose calls can't be traced: a block or a handler, in a place where routes are declared. */
function isPlainlyRoute(code: Code, call: CallNode, { handler }: Form, isRooted: boolean): boolean {
  const hasBlock = handler.kind === "function";
  switch (code.language) {
    case "rust":
      return true;
    case "csharp":
      return nameOf(call).startsWith("Map");
    case "swift":
      return LOWER_CASE_VERB.test(nameOf(call)) && (hasBlock || fieldOf(call, "use") !== undefined);
    case "ruby":
      return hasBlock && !receiverOf(call) && LOWER_CASE_VERB.test(nameOf(call)) && !enclosing(call, "function")?.name;
    case "kotlin":
      return (
        (hasBlock && !receiverOf(call) && LOWER_CASE_VERB.test(nameOf(call))) || (isRooted && call.args.length > 1)
      );
    default:
      return isRooted && call.args.some((argument) => argument.kind === "string" && argument.value.startsWith("/"));
  }
}

function takesRequest(project: Project, handler: Node): boolean {
  const functions = handler.kind === "function" ? [handler] : definitionsOf(project, handler);
  return functions.some((definition) => {
    const value = definition.kind === "binding" ? definition.value : definition;
    if (value?.kind !== "function") return false;
    const [first] = value.parameters;
    if (!first) return REQUEST_TYPE.test(value.returns ?? "") || /Handler/.test(value.returns ?? "");
    if (first.type === "context.Context") return false;
    return REQUEST_PARAMETER.test(first.name) || REQUEST_TYPE.test(`${first.type} ${value.returns}`);
  });
}

/** hapi's and Fastify's `{ method, path, handler }`, and Huma's operations. */
function objectRoutes(project: Project, code: Code, inUse: Framework[]): Declaration[] {
  const framework = inUse.find(({ name }) => ROUTES_AS_OBJECTS.includes(name))?.name;
  if (!framework) return [];
  return code.all("object").flatMap((node) => {
    const handler =
      node.type === "huma.Operation"
        ? enclosing(node, "call")?.args.at(-1)
        : fieldOf(node, "handler", "options", "config");
    const path = handler && pathText(project, fieldOf(node, "path", "url", "Path"));
    if (!path?.startsWith("/")) return [];
    return methodsIn(project, fieldOf(node, "method", "Method")).map((method) => ({
      method,
      path,
      framework,
      node,
      handler,
    }));
  });
}
