// Routes kept as data: the lists, constants and registration helpers of routers that we don't know.
import {
  type CallNode,
  type Code,
  dotted,
  enclosing,
  fieldOf,
  type Node,
  nameOf,
  type Project,
  parentOf,
  positionalArguments,
} from "../../kit/index.ts";
import { Prefixes } from "../prefixes.ts";
import { type Declaration, joinRoute, methodOfVerb, methodsIn, orAny, pathText, type RouteAdapter } from "../route.ts";
import { chainAfter } from "./call-forms.ts";

const SOURCE = /\.(?:py|php|kt|java|[cm]?[jt]s|go|rb|cs)$/;
const BROWSER_CODE = /(?:^|\/)(?:client|frontend|webapp|web|ui|static|public|assets|components)\/.{0,300}\.[jt]s$/;
const MAY_DECLARE =
  /(?:route|endpoint)(?:<[^(\n]{1,80})?\(|ROUTE(?:_PATH)? =|["']?(?:path|pattern|url)["']? ?(?::|=>) {0,20}["']\//i;
const GIVES_METHOD = /[({](?:[\w.:]{1,40})?["']?(?:GET|POST|Get|Post)["']?,\s{1,20}["']\//;
const CALLS_VERB =
  /(?:\.|->|::)(?:get|post|put|delete)\((?:[\w.*$]{1,40} ?[+.] ?)?["']\/[^"'\n]{0,200}["'](?:,|\)\.\s{0,9}To\()/i;
const KEYS_BY_REQUEST = /["'](?:GET|POST|get|post) {1,8}\/[^"'\n]{0,200}["'] ?(?::|=>)/;
const REQUEST_LINE = /^(GET|POST|PUT|PATCH|DELETE) {1,8}(\/\S{0,300})$/i;
const VERB = /^(?:get|post|put|patch|delete|del)$/i;
const CLIENT = /client|sdk|axios|requests|session|cache|\$http|jquery|^\$\./i;
const SENDS = /request|client|send|fetch|call|open|\bdo\b/i;
const SENT_DATA = /^(?:data|body|payload|params|query|options?|opts|headers|nil|config)$/i;
/** PHP's `Links:list`, `Links@list` and `Links->list`. */
const NAMES_ACTION = /^[\w\\]{1,200}(?:::?|@|->)\w{1,80}$/;
const REGISTERS = /^(?:(?:add|register|define|new)_?(?:api_?)?(?:route|endpoint)|\w{0,30}Route|route)$/i;
const PATH_CONSTANT = /^ROUTE(?:_PATH)?$/;
const HANDLER_KEY = /^(?:handler?(?:_?func)?|_?controller|action|callback|fu?nc?|exec(?:ute|ution)?)$/i;
const PATH_TEXT = /^\^?\/?[\w:{<(/-][^\s]{0,300}$/;
/** Fewer entries than this are a coincidence of names. */
const LEAST_ENTRIES = 5;

export const tabledRoutes: RouteAdapter = (project, files) => {
  const found = files
    .filter((path) => SOURCE.test(path) && !BROWSER_CODE.test(path) && mayDeclare(project, path))
    .flatMap((path) => project.code(path) ?? [])
    .flatMap((code) =>
      [registered, byMethod, listed, keyed, onClasses, byVerbs].flatMap((read) => read(project, code)),
    );
  return found.length >= LEAST_ENTRIES ? found : [];
};

function mayDeclare(project: Project, path: string): boolean {
  const matches = (pattern: RegExp) => project.matches(path, pattern);
  if (matches(CALLS_VERB) || matches(GIVES_METHOD)) return true;
  return project.mentions(path, ["route", "endpoint"]) && (matches(MAY_DECLARE) || matches(KEYS_BY_REQUEST));
}

/** `router.Put("/jobs/:name", push)` on a router that we don't know. A client's call has data last, and its result is used. */
function byVerbs(project: Project, code: Code): Declaration[] {
  let prefixes: Prefixes | undefined;
  return code.all("call").flatMap((call) => {
    const method = methodOfVerb(VERB.exec(nameOf(call))?.[0]);
    if (!method || CLIENT.test(dotted(call.callee)) || CLIENT.test(code.path) || isResultUsed(call)) return [];
    const [first, ...rest] = positionalArguments(call);
    // go-restful names the handler afterwards, in `GET("/users").To(list)`.
    const handler = rest.at(-1) ?? chainAfter(call).find((next) => nameOf(next) === "To")?.args[0];
    if (!handler || !mayAnswer(handler)) return [];
    const path = pathText(project, first)?.replace(/^\{\}/, "");
    if (!path?.startsWith("/")) return [];
    prefixes ??= new Prefixes(project, [code]);
    return entries(call, joinRoute(prefixes.of(call), path), [method], handler);
  });
}

function isResultUsed(call: CallNode): boolean {
  const isPromise = chainAfter(call).some((next) => /^(?:then|catch|json)$/.test(nameOf(next)));
  return isPromise || ["binding", "assign", "jump", "if"].includes(parentOf(call)?.kind ?? "");
}

function mayAnswer(handler: Node): boolean {
  if (handler.kind === "string") return NAMES_ACTION.test(handler.value);
  if (handler.kind === "array") return nameOf(handler.items[0]) === "class";
  return ["function", "name", "member", "call"].includes(handler.kind) && !SENT_DATA.test(nameOf(handler));
}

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

/** `router.add(GET, "/users", list)` and `{"GET", "/users", list}`, under any name. */
function byMethod(project: Project, code: Code): Declaration[] {
  if (CLIENT.test(code.path)) return [];
  return code.all("string").flatMap((text) => {
    const node = text.value.startsWith("/") ? parentOf(text) : undefined;
    if (!node || (node.kind === "call" && (SENDS.test(dotted(node.callee)) || REGISTERS.test(nameOf(node))))) return [];
    const parts = partsOf(node);
    const at = parts.indexOf(text);
    const [methods, handler] = [methodsIn(project, parts[at - 1]), parts[at + 1]];
    const isEntry =
      methods.length > 0 && handler && mayAnswer(handler) && (node.kind !== "call" || !isResultUsed(node));
    return isEntry ? entries(node, text.value, methods, handler) : [];
  });
}

function partsOf(entry: Node): Node[] {
  if (entry.kind === "call") return entry.args;
  if (entry.kind === "array") return entry.items;
  return entry.kind === "object" ? entry.fields : [];
}

/** `{ method: "GET", path: "/users", handler: list }`. */
function listed(project: Project, code: Code): Declaration[] {
  return code.all("object").flatMap((node) => {
    const methods = fieldOf(node, "method", "methods", "Method", "allowed_methods");
    const named = node.fields.find((one) => HANDLER_KEY.test(nameOf(one)));
    const handler = named?.kind === "field" ? named.value : methods && fieldOf(node, "middleware");
    const path = handler && pathText(project, fieldOf(node, "path", "Path", "pattern", "Pattern", "url", "Url", "URL"));
    return path?.startsWith("/") ? entries(node, path, methodsIn(project, methods), handler) : [];
  });
}

/** `{ "GET /users": "users/index" }`, as in Sails. */
function keyed(_project: Project, code: Code): Declaration[] {
  if (CLIENT.test(code.path)) return [];
  return code.all("field").flatMap((node) => {
    const [, method, path] = REQUEST_LINE.exec(node.name) ?? [];
    return method ? entries(node, path, [method.toUpperCase()], node.value) : [];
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
