import {
  absent,
  citeEach,
  comesFrom,
  dotted,
  enclosing,
  type FactDetector,
  fieldOf,
  firstOf,
  heldBy,
  type Node,
  nameOf,
  type Project,
  parentOf,
  present,
  within,
} from "../kit/index.ts";
import { apiRoutes } from "../routes/audience.ts";
import { JSON_RPC_ERRORS } from "../service/listeners.ts";
import { servedRoutes, server } from "../service/server.ts";
import { contextOf, isCompared, textUnder } from "../signs/positions.ts";
import { type CodeSign, callTo, library, type Sign, searchSigns } from "../signs/signs.ts";
import { bypassingErrors, ERROR_KEY, writtenByHandlers } from "./error-bodies.ts";

export const PROBLEM_DETAILS: Sign[] = [
  callTo(
    "problem details",
    "ProblemDetail.forStatus ProblemDetail.forStatusAndDetail AddProblemDetails Results.Problem TypedResults.Problem",
  ),
  {
    label: "problem details",
    triggers: ["problem+json"],
    text: /^application\/problem\+json/,
    where: (node) => !isCompared(node) && !/\b(?:client|mime|mimes|media types?|content types)\b/.test(contextOf(node)),
  },
  {
    label: "problem details",
    triggers: ["ProblemDetails"],
    languages: ["csharp"],
    path: /exception|error|problem/i,
    calls: /^(?:Validation)?ProblemDetails$/,
    where: (node) => !/\bclients?\b/.test(contextOf(node)),
  },
  { label: "problem details", setting: /problemdetails\.enabled=true/ },
  library(
    "problem details",
    "github.com/danielgtaylor/huma org.zalando.problem drf_standardized_errors Mezzio\\ProblemDetails",
  ),
];

export const ERROR_TYPE =
  /^(?:(?:api|http|rest|json|app) (?:error|exception)(?: response| body)?|error (?:response|resp|body|envelope|dto|result)|err (?:response|http))$/;
const OF_OTHER_SYSTEMS =
  /\b(?:logs?|swagger|clients?|sdk|providers?|integrations?|oauth2?|connectors?|notifications?|notifiers?|indexers?|scrapers?)\b/;
export const isOwnError = (node: Node) => !OF_OTHER_SYSTEMS.test(contextOf(node));

/** A JAX-RS mapper whose entity is the exception's message or trace. */
function givesText(mapper: Node): boolean {
  const entities = within(mapper, "call").filter((call) => nameOf(call) === "entity");
  return (
    entities.length > 0 &&
    entities.every(({ args: [body] }) => body?.kind === "string" || /message$|stack|toString/i.test(nameOf(body)))
  );
}

/** A Rust error that turns itself into a string, and never into JSON. */
function answersInText(implementation: Node): boolean {
  const called = within(implementation, "call").map((call) => dotted(call.callee));
  return called.some((name) => /(?:to_string|^format)$/.test(name)) && !called.some((name) => /json/i.test(name));
}

const raised = (triggers: string, calls: RegExp, more: Partial<CodeSign> = {}): Sign => ({
  label: "the framework's errors",
  triggers: triggers.split(" "),
  calls,
  ...more,
});
const IN_API = /(?:^|\/)api(?:\/|\.|controller)/i;

/** Errors that a framework writes as JSON, where the product raises them. */
const FRAMEWORK_ERRORS: Sign[] = [
  raised("ninja.errors", /^HttpError$/),
  raised("flask_restful flask_smorest apiflask", /^abort$/, {
    where: (node, project) => !comesFrom(project, node, "flask"),
  }),
  raised("falcon.HTTP", /^falcon\.HTTP[A-Z]\w{1,30}$/),
  raised("@feathersjs/errors", /^(?:BadRequest|NotFound|Forbidden)$/),
  raised("pocketbase/pocketbase", /(?:BadRequest|NotFound|Forbidden)Error$/),
  raised("go-kratos/kratos", /^errors\.(?:BadRequest|NotFound)$/),
  raised("ResponseStatusException", /^ResponseStatusException$/, { beside: ["@RestController"] }),
  raised("micronaut.http.exceptions", /^HttpStatusException$/),
  raised("micronaut.http.hateoas", /^JsonError$/),
  raised("Problem(", /^(?:Validation)?Problem$/, { languages: ["csharp"] }),
  // Under this attribute, a bare status gets a problem-details body.
  raised("[ApiController]", /^NotFound$/, { where: (node) => node.kind === "call" && node.args.length === 0 }),
  raised("shouldRenderJsonWhen", /\.shouldRenderJsonWhen$/),
  raised("abort( abort_if( abort_unless( ->validate(", /^abort(?:_if|_unless)?$|^request\.validate$/, {
    languages: ["php"],
    path: IN_API,
  }),
];

const ERROR_MIDDLEWARE_FILE = /Error\w{0,20}Middleware\.swift$/;

/** Vapor writes an `Abort` as JSON, unless the product's own middleware makes a page of it first. */
const makesErrorPages = (project: Project, path: string) =>
  ERROR_MIDDLEWARE_FILE.test(path) &&
  project.mentions(path, ["Page", "view.render", "html"]) &&
  !project.mentions(path, ["json"]);

/** One place gives every error its shape. */
const SHARED_SHAPE: Sign[] = [
  ...PROBLEM_DETAILS,
  callTo("a shared handler", "RestControllerAdvice"),
  {
    label: "a shared handler",
    triggers: ["@ControllerAdvice"],
    beside: ["ResponseEntity", "ResponseBody"],
    calls: /^ControllerAdvice$/,
  },
  {
    label: "a shared handler",
    triggers: ["ExceptionMapper"],
    extends: /ExceptionMapper\b/,
    where: (node) => !givesText(node),
  },
  {
    label: "one error type",
    triggers: ["IntoResponse for", "ResponseError for", "Responder<"],
    beside: ["Json", "json"],
    extends: /^(?:\w{1,20}::)?(?:IntoResponse|ResponseError|Responder)/,
    where: (node) => /Error|Err$/.test(nameOf(node)) && !answersInText(node),
  },
  {
    label: "one error type",
    triggers: ["Error", "Exception", "errHTTP"],
    pattern:
      /(?:class|struct|type|record) (?:(?:api|http|rest|json|app)(?:error|exception)|err(?:or)?(?:resp|body|envelope|dto|result|http))/i,
    beside: ["json", "Serializ", "BaseModel", "record ", "data class"],
    definesType: ERROR_TYPE,
    where: (node) => isOwnError(node) && node.kind === "class" && node.flavor !== "alias",
  },
  { label: "FastAPI's errors", triggers: ["HTTPException("], from: /^(?:fastapi|litestar)/, calls: /^HTTPException$/ },
  {
    label: "NestJS's errors",
    triggers: ["Exception("],
    languages: ["typescript"],
    from: /^@nestjs\/common/,
    calls: /^(?:Http|BadRequest|NotFound|Unauthorized|Forbidden)Exception$/,
  },
  {
    label: "Django REST framework's errors",
    triggers: ["rest_framework"],
    from: /^rest_framework/,
    extends: /ViewSet\b|APIView\b/,
  },
  callTo(
    "the framework's errors",
    "TRPCError GraphQLError echo.NewHTTPError Boom.badRequest Boom.notFound httpErrors.notFound httpErrors.badRequest",
  ),
  library("JSON-RPC errors", "JsonRPC\\Server jsonrpcserver jsonrpsee::server"),
  JSON_RPC_ERRORS,
  {
    label: "XML-RPC faults",
    triggers: ["Fault("],
    beside: ["xmlrpc"],
    calls: /^xmlrpc(?:lib|\.client)\.Fault$/,
  },
  { label: "the framework's errors", setting: /^fos_rest\.exception\./ },
  { label: "the framework's errors", starter: /^api-platform\/(?:core|symfony)$/ },
  callTo("a shared handler", "ServerExceptionMapper setErrorHandler", {
    beside: ["quarkus", "resteasy", "fastify"],
    where: (node) => !within(node, "string").some(({ value }) => /^text\/(?:plain|html)/.test(value)),
  }),
  callTo("a shared handler", "respond", {
    triggers: ["install(StatusPages)"],
    where: (node) =>
      node.kind === "call" && node.args[1]?.kind === "call" && /^[A-Z]|^mapOf$/.test(nameOf(node.args[1])),
  }),
  callTo("the framework's errors", "Abort", { triggers: ["import Vapor"] }),
  callTo("the framework's errors", "error!", { triggers: ["Grape::API"] }),
  callTo("the framework's errors", "createError", { triggers: ["defineEventHandler"] }),
  {
    label: "a shared handler",
    triggers: ["next"],
    pattern: /\(_?e(?:rr|rror)?(?:: \w{1,30})?,\s{1,20}_?req/,
    languages: ["javascript", "typescript"],
    calls: /^(?:res|response)\.(?:status\(\)\.)?(?:json|send)$/,
    where: (node, project) => enclosing(node, "function")?.parameters.length === 4 && sendsRecord(project, node),
  },
  ...FRAMEWORK_ERRORS,
];

function sendsRecord(project: Project, call: Node): boolean {
  const body = call.kind === "call" ? call.args[0] : undefined;
  return body !== undefined && (nameOf(call) === "json" || heldBy(project, body).kind === "object");
}

const RPC_STATUSES = callTo(
  "gRPC statuses",
  "status.Error status.Errorf connect.NewError twirp.NewError Status.not_found Status.invalid_argument asRuntimeException RpcException context.abort",
);
const MANY_ROUTES = 20;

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

const JSON_ERROR_HELPERS: Sign[] = [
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

const JSON_IN_HANDLER: Sign = {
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
const BODY_IN_CATCH: Sign = {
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

const GRAPHQL_SERVERS: Sign = {
  label: "GraphQL errors",
  triggers: [
    "apollo-server",
    "@apollo/server",
    "graphql-yoga",
    "mercurius",
    "gqlgen/graphql/handler",
    "strawberry.fastapi",
    "graphene_django",
  ],
  reads: /^(?:ApolloServer|createYoga|mercurius|handler\.New(?:DefaultServer)?|GraphQLRouter|GraphQLView)$/,
};

/** Echo's handler for every error, replaced by one that answers in text. */
const TEXT_HANDLER: Sign = {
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

export const errorShape: FactDetector = {
  id: "api.error-shape",
  detect(project, surface) {
    const found = project.get(server);
    if (found?.hasWireProtocol) return present(found.evidence, "the protocol's own");
    const plain = bypassingErrors(project, surface);
    if (plain.length > 0) {
      const evidence = citeEach(project, plain, 3);
      return absent(`${plain.length} error responses of its API are plain text`, evidence);
    }
    const inText = searchSigns(project, surface, [TEXT_HANDLER]);
    if (inText.state === "present") return absent("its error handler answers in plain text", inText.evidence);
    const inPages = surface.files.find((path) => makesErrorPages(project, path));
    if (inPages) return absent("its error handler answers with a page", [project.citeLine(inPages, /Middleware \{/)]);
    const httpRoutes = servedRoutes(project, project.get(apiRoutes)).filter(({ method }) => method !== "RPC");
    const files = [...new Set([...surface.files.filter((path) => IN_API.test(path)), ...surface.files])];
    const apiFirst = { kind: surface.kind, files };
    return firstOf(
      () => searchSigns(project, apiFirst, [...SHARED_SHAPE, ...JSON_ERROR_HELPERS, JSON_IN_HANDLER, BODY_IN_CATCH]),
      // Beside many HTTP routes, RPC methods are a side door.
      () =>
        httpRoutes.length < MANY_ROUTES ? searchSigns(project, surface, [RPC_STATUSES, GRAPHQL_SERVERS]) : absent(),
      () => writtenByHandlers(project, surface),
    );
  },
};
