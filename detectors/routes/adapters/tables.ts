// Routes kept as data: the lists, constants and registration helpers of routers that we don't know.
import {
  type Code,
  enclosing,
  fieldOf,
  type Node,
  nameOf,
  type Project,
  positionalArguments,
} from "../../kit/index.ts";
import { type Declaration, joinRoute, methodsIn, orAny, pathText, type RouteAdapter } from "../route.ts";

const SOURCE = /\.(?:py|php|kt|java|[cm]?[jt]s|go|rb|cs)$/;
const BROWSER_CODE = /(?:^|\/)(?:client|frontend|webapp|web|ui|static|public|assets|components)\/.{0,300}\.[jt]s$/;
const MAY_DECLARE =
  /(?:route|endpoint)(?:<[^(\n]{1,80})?\(|ROUTE(?:_PATH)? =|["']?(?:path|pattern)["']? ?(?::|=>) ?["']\//i;
const REGISTERS = /^(?:(?:add|register|define|new)_?(?:api_?)?(?:route|endpoint)|\w{0,30}Route|route)$/i;
const PATH_CONSTANT = /^ROUTE(?:_PATH)?$/;
const HANDLER_KEYS = ["handler", "Handler", "HandlerFunc", "controller", "_controller", "action", "callback"];
const PATH_TEXT = /^\^?\/?[\w:{<(/-][^\s]{0,300}$/;
/** Fewer entries than this are a coincidence of names. */
const LEAST_ENTRIES = 5;

export const tabledRoutes: RouteAdapter = (project, files) => {
  const found = files
    .filter((path) => SOURCE.test(path) && !BROWSER_CODE.test(path) && project.mentions(path, ["route", "endpoint"]))
    .filter((path) => MAY_DECLARE.test(project.text(path) ?? ""))
    .flatMap((path) => project.code(path) ?? [])
    .flatMap((code) => [...registered(project, code), ...listed(project, code), ...onClasses(project, code)]);
  return found.length >= LEAST_ENTRIES ? found : [];
};

function entries(node: Node, text: string | undefined, methods: string[], handler?: Node): Declaration[] {
  if (!text || !PATH_TEXT.test(text)) return [];
  const path = joinRoute(text.replace(/\(\?P?<(\w{1,60})>[^)]{0,200}\)/g, ":$1").replace(/^\^|\??\$$/g, ""));
  return orAny(methods).map((method) => ({ method, path, framework: "route table", node, handler }));
}

/** `add_route(view, "/users")` and `ApiRoute("/users", GET) { … }`. */
function registered(project: Project, code: Code): Declaration[] {
  return code
    .all("call")
    .filter((call) => REGISTERS.test(nameOf(call)))
    .flatMap((call) => {
      const args = positionalArguments(call);
      const path = args.find((one) => one.kind === "string" && one.value.includes("/"));
      const others = args.filter((one) => one !== path);
      const isMethod = (one: Node) => methodsIn(project, one).length > 0;
      const handler = others.findLast((one) => !isMethod(one) && one.kind !== "array" && one.kind !== "object");
      const methods = others.flatMap((one) => methodsIn(project, one));
      return handler ? entries(call, pathText(project, path), methods, handler) : [];
    });
}

/** `{ method: "GET", path: "/users", handler: list }`. */
function listed(project: Project, code: Code): Declaration[] {
  return code.all("object").flatMap((node) => {
    const methods = fieldOf(node, "method", "methods", "Method", "allowed_methods");
    const handler = fieldOf(node, ...HANDLER_KEYS) ?? (methods && fieldOf(node, "middleware"));
    const path = handler && pathText(project, fieldOf(node, "path", "Path", "pattern", "Pattern"));
    return path?.startsWith("/") ? entries(node, path, methodsIn(project, methods), handler) : [];
  });
}

/** A handler class that states its own path, beside its methods. */
function onClasses(project: Project, code: Code): Declaration[] {
  return code.all("binding").flatMap((constant) => {
    const owner = PATH_CONSTANT.test(constant.name) ? enclosing(constant, "class") : undefined;
    const methods = owner?.members.find((member) => /METHODS?$/.test(nameOf(member)));
    const stated = methods?.kind === "binding" ? methodsIn(project, methods.value) : [];
    return owner ? entries(constant, pathText(project, constant.value), stated, owner) : [];
  });
}
