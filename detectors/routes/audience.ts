import {
  type CallNode,
  callsFrom,
  codeOf,
  definitionsOf,
  dotted,
  type Model,
  type Node,
  nameOf,
  type Project,
  receiverOf,
  within,
} from "../kit/index.ts";
import type { Route } from "./route.ts";
import { routes } from "./routes.ts";

const API_PATH = /\/(?:api|rest|rpc|graphql|v\d{1,2})(?:\/|$)|\.json$/i;
const API_FILE = /(?:^|\/)(?:api|rest)(?:[/._]|Rout)/i;
/** These answer in JSON unless the handler says otherwise. */
const JSON_BY_DEFAULT = /^(?:fastapi|ninja|litestar|falcon|grape|fastify|@hapi\/hapi|elysia|restify|huma|vapor|ktor)$/;
const WRITES_DATA = /json|xml|protobuf|msgpack/i;
const WRITES_PAGE =
  /html|^(?:render|render_template|view|View|erb|haml|slim|TemplateResponse|ExecuteTemplate|respondTemplate|sendFile|redirect|Redirect)$/i;
const DATA_TYPE = /Json|ResponseEntity|APIView|ViewSet|^Resource$/;
const ENCODES_JSON = /^(?:json|JSON)\.(?:NewEncoder|Marshal|dumps|stringify|generate)/;
const DECLARED_API = 10;
const BEYOND_FORMS = /^(?:PUT|PATCH|DELETE)$/;
/** Their forms send any method, in a hidden field. */
const FAKES_METHODS = /^(?:rails|sinatra|laravel|symfony)$/;

const sendsValue = (call: CallNode) =>
  nameOf(call) === "send" && call.args[0]?.kind === "name" && !/html|page|text|content|buffer/i.test(call.args[0].name);

/** The functions or classes that answer a route, as far as they can be found. */
export function handlersOf(project: Project, { handler }: Route): Node[] {
  if (!handler) return [];
  if (handler.kind === "array")
    return handler.items
      .slice(0, 1)
      .flatMap((item) => definitionsOf(project, item.kind === "member" ? item.object : item));
  if (handler.kind === "name" || handler.kind === "member") return definitionsOf(project, handler);
  if (handler.kind !== "call") return [handler];
  const wrapped = [/^(?:as_view|bind)$/.test(nameOf(handler)) ? receiverOf(handler) : handler.callee, ...handler.args];
  return wrapped.flatMap((part) => (part?.kind === "function" ? [part] : part ? definitionsOf(project, part) : []));
}

/** Files that route a method which no HTML form can send. */
const restFiles: Model<Set<string>> = (project) =>
  new Set(
    project
      .get(routes)
      .filter(({ method, framework }) => BEYOND_FORMS.test(method) && !FAKES_METHODS.test(framework))
      .map(({ node }) => codeOf(node).path),
  );

/** Whether a route answers with data rather than a page. */
export function servesPrograms(project: Project, route: Route): boolean {
  if (route.audience) return route.audience === "programs";
  if (API_PATH.test(route.path)) return true;
  const handlers = handlersOf(project, route);
  if (handlers.flatMap(typesOf).some((type) => DATA_TYPE.test(type))) return true;
  const calls = within(handlers, "call");
  if (calls.some((call) => WRITES_PAGE.test(nameOf(call)))) return false;
  const file = codeOf(route.node).path;
  if (API_FILE.test(file)) return true;
  // Beside such a method, a read may still be a page.
  if (project.get(restFiles).has(file) && (!["GET", "ANY"].includes(route.method) || calls.some(sendsValue)))
    return true;
  return isJsonByDefault(route, calls) || answersWithRecord(handlers, calls) || encodesData(project, handlers, calls);
}

/** What a class extends, or what a function returns. */
function typesOf(handler: Node): string[] {
  if (handler.kind === "class") return handler.bases;
  return handler.kind === "function" ? [handler.returns ?? ""] : [];
}

function isJsonByDefault({ framework, node }: Route, calls: CallNode[]): boolean {
  if (framework !== "asp.net") return JSON_BY_DEFAULT.test(framework);
  return nameOf(node).startsWith("Map") || calls.some((call) => nameOf(call) === "Ok");
}

function answersWithRecord(handlers: Node[], calls: CallNode[]): boolean {
  return (
    within(handlers, "jump").some(({ value }) => value?.kind === "object" || value?.kind === "array") ||
    calls.some((call) => nameOf(call) === "send" && call.args[0]?.kind === "object") ||
    within(handlers, "assign").some(({ target, value }) => nameOf(target) === "body" && value.kind === "object")
  );
}

function encodesData(project: Project, handlers: Node[], calls: CallNode[]): boolean {
  const encodes = (call: CallNode) => WRITES_DATA.test(nameOf(call)) || ENCODES_JSON.test(dotted(call.callee));
  const functions = handlers.filter(({ kind }) => kind === "function");
  return (
    within(handlers, "string").some(({ value }) => value.startsWith("application/json")) ||
    calls.some(encodes) ||
    callsFrom(project, functions, 1).some(encodes)
  );
}

/** The routes meant for programs. Where declarations mark out an API, the rest belong to the pages. */
export const apiRoutes: Model<Route[]> = (project) => {
  const all = project.get(routes);
  const declared = all.filter(
    (route) => route.audience === "programs" || (!route.audience && API_PATH.test(route.path)),
  );
  return declared.length >= DECLARED_API ? declared : all.filter((route) => servesPrograms(project, route));
};
