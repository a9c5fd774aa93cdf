// The product's own helpers and handlers through which every error passes.
import { dotted, enclosing, fieldOf, type Node, nameOf, type Project, parentOf, within } from "../kit/index.ts";
import { contextOf, textUnder } from "../signs/positions.ts";
import { callTo, type Sign } from "../signs/signs.ts";
import { ERROR_KEY } from "./error-bodies.ts";

const OF_OTHER_SYSTEMS =
  /\b(?:logs?|swagger|clients?|sdk|providers?|integrations?|oauth2?|connectors?|notifications?|notifiers?|indexers?|scrapers?)\b/;
export const isOwnError = (node: Node) => !OF_OTHER_SYSTEMS.test(contextOf(node));

const ERROR_MIDDLEWARE_FILE = /Error\w{0,20}Middleware\.swift$/;

/** Vapor writes an `Abort` as JSON, unless the product's own middleware makes a page of it first. */
export const makesErrorPages = (project: Project, path: string) =>
  ERROR_MIDDLEWARE_FILE.test(path) &&
  project.mentions(path, ["Page", "view.render", "html"]) &&
  !project.mentions(path, ["json"]);

const isErrorRecord = (value: Node) =>
  value.kind === "object" && value.fields.some((field) => ERROR_KEY.test(nameOf(field)));
const answersWithRecord = (call: Node) =>
  call.kind === "call" && /respon|^send$/i.test(nameOf(call)) && call.args.some(isErrorRecord);

/** It sets a status, and either writes JSON or answers with a record with an error in it. */
function writesErrorAsData(helper: Node): boolean {
  if (helper.kind !== "function" || !isOwnError(helper)) return false;
  const isData = within(helper, "call").some((call) => /json/i.test(dotted(call.callee)) || answersWithRecord(call));
  return isData && /status|\b[45]\d\d\b/i.test(textUnder([...helper.parameters, ...helper.body]));
}

export const JSON_ERROR_HELPERS: Sign[] = [
  {
    label: "a shared helper",
    triggers: ["BadRequest", "bad_request"],
    path: /json|respon|render|error/i,
    pattern: /(?:def|func|function|fn|fun) (?:\([^)]{1,60}\) )?\w{0,9}bad_?request/i,
    definesFunction: /^(?:json |send |write |respond )?bad request$/,
    where: (node) =>
      isOwnError(node) &&
      /json/i.test(`${contextOf(node)} ${node.kind === "function" ? textUnder(node.body) + node.name : ""}`),
  },
  {
    label: "a shared helper",
    triggers: [".json("],
    path: /(?:^|\/)responses\/(?:bad_?request|not_?found|server_?error)\.\w{2,3}$/i,
    calls: /^(?:this\.)?res\.(?:status\(\)\.)?json$/,
  },
  callTo("a shared helper", "RespondWithError respondWithError", { beside: ["json"], where: isOwnError }),
  {
    label: "a shared helper",
    triggers: ["json"],
    pattern:
      /(?:def|func|function|fn|fun) (?:\([^)]{1,60}\) )?\w{0,20}(?:error|exception)|(?:void|Task|Result|Response) (?:write|send|handle)\w{0,4}(?:error|exception)/i,
    definesFunction:
      /^(?:(?:write|send|render|respond|return|json|api|get|make|format|handle) (?:with |json |api |http )?(?:error|exception)(?: response| json| async)?|(?:(?:generic|create|build|new|to) )?error (?:response|json)|error handler)$/,
    where: writesErrorAsData,
  },
];

const HANDLES_FAILURES =
  /\b(?:error|exception)s? (?:handl(?:er|ing)|filter|middleware|mapper|listener|subscriber|renderer)\b/;
const CATCHES =
  /^(?:(?:app_)?errorhandler|exception_handler|exception|catch|rescue_from|onError|renderable|ExceptionHandler)$/i;
const SENDS_JSON = /^(?:json(?:ify|_?response)?|(?:write|send|respond|render)_?(?:as)?json(?:async)?)$/i;

/** JSON that is written where the framework hands over every failure. */
function isInErrorHandler(call: Node): boolean {
  if (call.kind !== "call" || call.args.length === 0) return false;
  const isJson = SENDS_JSON.test(nameOf(call)) || (nameOf(call) === "render" && fieldOf(call, "json"));
  const handler = enclosing(call, "function");
  if (!isJson || !handler || !isOwnError(call)) return false;
  const hooks = [...(handler.annotations ?? []), parentOf(handler)];
  return hooks.some(isErrorHook) || handler.name === "write_error" || HANDLES_FAILURES.test(contextOf(call));
}

/** Rocket's `#[catch]` is one, and a promise's `catch` is not. */
const isErrorHook = (hook: Node | undefined) =>
  hook?.kind === "call" && CATCHES.test(nameOf(hook)) && (nameOf(hook) !== "catch" || hook.flavor === "annotation");

export const JSON_IN_HANDLER: Sign = {
  label: "a shared handler",
  triggers: [
    "errorhandl",
    "error_handl",
    "exceptionhandl",
    "exception_handl",
    "ExceptionFilter",
    "ExceptionListener",
    "ExceptionSubscriber",
    "ExceptionMiddleware",
    "rescue_from",
    ".onError(",
    "#[catch(",
    "renderable(",
    "write_error",
  ],
  beside: ["json"],
  calls: /json|^render$/i,
  where: isInErrorHandler,
};

/** Koa encodes the record that it is given as a body. */
export const BODY_IN_CATCH: Sign = {
  label: "a shared handler",
  triggers: ["ctx.body"],
  beside: ["await next()"],
  key: /^body$/,
  where: (node) =>
    node.kind === "assign" &&
    node.value.kind === "object" &&
    enclosing(node, "case") !== undefined &&
    within(enclosing(node, "try")?.body ?? [], "call").some((call) => nameOf(call) === "next"),
};

/** Echo's handler for every error, replaced by one that answers in text. */
export const TEXT_HANDLER: Sign = {
  label: "a shared handler",
  triggers: ["HTTPErrorHandler"],
  languages: ["go"],
  definesFunction: /\berror handler$/,
  where(node) {
    const calls = within(node, "call");
    const sendsText = calls.some((call) => nameOf(call) === "String" && call.args.length === 2);
    return sendsText && !calls.some((call) => /json|DefaultHTTPErrorHandler/i.test(dotted(call.callee)));
  },
};
