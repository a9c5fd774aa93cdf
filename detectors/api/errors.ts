import {
  absent,
  citeEach,
  comesFrom,
  dotted,
  enclosing,
  type FactDetector,
  firstOf,
  heldBy,
  type Node,
  nameOf,
  type Project,
  present,
  within,
} from "../kit/index.ts";
import { apiRoutes } from "../routes/audience.ts";
import { JSON_RPC_ERRORS } from "../service/listeners.ts";
import { servedRoutes, server } from "../service/server.ts";
import { contextOf, isCompared } from "../signs/positions.ts";
import { type CodeSign, callTo, library, type Sign, searchSigns } from "../signs/signs.ts";
import { bypassingErrors, writtenByHandlers } from "./error-bodies.ts";
import {
  BODY_IN_CATCH,
  isOwnError,
  JSON_ERROR_HELPERS,
  JSON_IN_HANDLER,
  makesErrorPages,
  TEXT_HANDLER,
} from "./error-handlers.ts";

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
