import {
  type CallNode,
  dotted,
  fieldOf,
  type Node,
  nameOf,
  type Project,
  parentOf,
  positionalArguments,
  receiverOf,
  within,
} from "../../kit/index.ts";
import { HTTP_METHODS, methodOfVerb, methodsIn, orAny, pathText, RESOURCE_ACTIONS } from "../route.ts";

/** What a call says if it declares routes. Whether it does depends on what it is called on. */
export interface Form {
  entries: [method: string, path: string][];
  handler: Node;
}

const VERB = /^(?:Map|add_)?(get|post|put|patch|delete|del|head|options)$/i;
const ANY_METHOD =
  /^(?:[aA]ll|[aA]ny|[rR]oute|api_route|at|web[sS]ocket|sse|ws|WebSocketRoute|add_(?:url_rule|api_route|route|resource)|Handler?(?:Func)?|Method(?:Func)?|MapMethods|map|[mM]atch|registerHandler|CROW_ROUTE|ADD_METHOD_TO|METHOD_ADD|evhttp_set_cb|mg_set_request_handler)$/;
const PATH_IS_SECOND = /^(?:add_resource|CROW_ROUTE|ADD_METHOD_TO|METHOD_ADD|evhttp_set_cb|mg_set_request_handler)$/;
const METHOD_THEN_PATH = /^([A-Z]{3,7}) {1,9}(\S{1,300})$/;
const NO_HANDLER = new Set(["string", "template", "literal", "object"]);

export function formOf(project: Project, call: CallNode, language: string): Form | undefined {
  const name = nameOf(call);
  if (language === "rust") return rustForm(project, call);
  if (language === "php" && /^(?:apiR|r)esource$/.test(name)) return resourceForm(project, call);
  const verb = methodOfVerb(VERB.exec(name)?.[1]);
  if (!verb && !ANY_METHOD.test(name)) return undefined;

  // In `route(path).all(check).get(list)`, the first only guards the second.
  if (name === "all" && hasPathBefore(call) && chainAfter(call).length > 0) return undefined;

  const args = positionalArguments(call);
  const leading = verb || args.length < 3 ? [] : methodsIn(project, args[0]);
  const at = leading.length > 0 || PATH_IS_SECOND.test(name) ? 1 : 0;
  const handler = handlerOf(call, args, language);
  // In these languages `route` groups or mounts other routes.
  if (!handler || (/^route$/i.test(name) && /^(?:go|kotlin)$|script$/.test(language))) return undefined;
  const path = pathOf(project, call, args.slice(at), handler, language);
  if (path === undefined) return undefined;

  const [, inline, bare = path] = METHOD_THEN_PATH.exec(path) ?? [];
  const stated = verb ?? inline;
  const methods = stated ? [stated] : [...leading, ...statedMethods(project, call)];
  const fallback = call.flavor === "annotation" && methods.length === 0 ? ["GET"] : orAny(methods);
  return { entries: fallback.map((method) => [method, bare]), handler };
}

function handlerOf(call: CallNode, args: Node[], language: string): Node | undefined {
  if (call.flavor === "annotation") return parentOf(call);
  if (PATH_IS_SECOND.test(nameOf(call))) return args[2] ?? args[0];
  const chained = chainAfter(call).find((next) => /^(?:handler|blockingHandler|respond)$/.test(nameOf(next)));
  const named = fieldOf(call, "use", "view_func", "endpoint", "handler") ?? chained?.args[0];
  if (named && !NO_HANDLER.has(named.kind)) return named;
  const last = args.findLast((argument) => argument.kind === "function") ?? args.at(-1);
  if (last?.kind === "function") return last;
  if (args.length < 2) return hasPathBefore(call) ? last : undefined;
  if (last?.kind === "object") return fieldOf(last, "handler", "uses");
  // PHP names a controller's method in a string.
  return last && (!NO_HANDLER.has(last.kind) || (language === "php" && last.kind === "string")) ? last : undefined;
}

/** `router.route("/users").get(list)` and `router.Path("/users").HandlerFunc(list)`. */
function hasPathBefore(call: CallNode): boolean {
  return /\.(?:route|Path|PathPrefix)\(\)\./.test(dotted(call.callee));
}

function pathOf(project: Project, call: CallNode, args: Node[], handler: Node, language: string): string | undefined {
  if (language === "swift") return args.flatMap((part) => (part.kind === "string" ? [part.value] : [])).join("/");
  const [first = fieldOf(call, "path", "rule")] = args;
  const mayOmitPath =
    language === "kotlin" || language === "ruby" || call.flavor === "annotation" || hasPathBefore(call);
  if (first === handler || !first) return mayOmitPath ? "" : undefined;
  return hasPathBefore(call) && first.kind !== "string" && language !== "go" ? "" : pathText(project, first);
}

function statedMethods(project: Project, call: CallNode): string[] {
  const before = within(call.callee, "call");
  const chained = [...before, ...chainAfter(call)].find((other) => /^[mM]ethods$/.test(nameOf(other)));
  const listed = chained?.args ?? [fieldOf(call, "methods", "method"), ...call.args.slice(1, 2)];
  return listed.flatMap((node) => (node?.kind === "name" && !chained ? [] : methodsIn(project, node)));
}

/** The calls made on a call's result, in order. */
export function chainAfter(call: CallNode): CallNode[] {
  const chain: CallNode[] = [];
  for (let member = parentOf(call); member?.kind === "member"; ) {
    const next = parentOf(member);
    if (next?.kind !== "call" || next.callee !== member) break;
    chain.push(next);
    member = parentOf(next);
  }
  return chain;
}

/** `.route("/users", get(list).post(create))`, actix's `resource("/users").route(get().to(list))` and warp's filters. */
function rustForm(project: Project, call: CallNode): Form | undefined {
  const verbsIn = (calls: CallNode[]) =>
    calls.map((inner) => nameOf(inner).toUpperCase()).filter((verb) => HTTP_METHODS.includes(verb));
  if (dotted(call.callee) === "warp.path") {
    const path = call.args.map((part) => (part.kind === "string" ? part.value : "{}")).join("/");
    const chain = chainAfter(call);
    const methods = orAny(verbsIn(chain.flatMap((next) => within(next.args.slice(0, 1), "call").slice(0, 1))));
    return { entries: methods.map((method) => [method, path]), handler: chain.at(-1)?.args[0] ?? call };
  }
  const service = call.args.at(-1);
  const resource = receiverOf(call);
  if (nameOf(call) === "to" && resource?.kind === "call" && nameOf(resource) === "resource" && service) {
    const path = pathText(project, resource.args[0]);
    return path === undefined ? undefined : { entries: [["ANY", path]], handler: service };
  }
  if (!["route", "at"].includes(nameOf(call)) || !resource || service?.kind !== "call") return undefined;
  const path = call.args.length === 1 ? "" : pathText(project, call.args[0]);
  if (path === undefined) return undefined;
  const chain = [service, ...within(service.callee, "call")];
  const handler = chain.find((inner) => inner.args.length > 0 && nameOf(inner) !== "layer")?.args[0] ?? service;
  return { entries: orAny(verbsIn(chain)).map((method) => [method, path]), handler };
}

function resourceForm(project: Project, call: CallNode): Form | undefined {
  const [name, handler] = call.args;
  const path = pathText(project, name);
  if (!path || !handler) return undefined;
  return { entries: RESOURCE_ACTIONS.map(([, method, below]) => [method, `${path}/${below}`]), handler };
}
