import {
  absent,
  ancestorsOf,
  type CallNode,
  type Code,
  codeOf,
  collectCode,
  dotted,
  type Fact,
  type FactDetector,
  firstOf,
  type Node,
  nameOf,
  type Project,
  parentOf,
  present,
  type Surface,
  within,
} from "../kit/index.ts";
import { apiRoutes } from "../routes/audience.ts";
import { servedRoutes, server } from "../service/server.ts";
import { contextOf, isCompared, textUnder } from "../signs/positions.ts";
import { callTo, library, type Sign, searchSigns } from "../signs/signs.ts";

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
  { label: "problem details", setting: /problemdetails\.enabled=true/ },
  library(
    "problem details",
    "github.com/danielgtaylor/huma org.zalando.problem drf_standardized_errors Mezzio\\ProblemDetails",
  ),
];

export const ERROR_TYPE =
  /^(?:(?:api|http|rest|json|app) (?:error|exception)(?: response| body)?|error (?:response|resp|body|envelope|dto|result)|err (?:response|http))$/;
export const isOwnError = (node: Node) =>
  !/\b(?:logs?|swagger|clients?|sdk|providers?|integrations?|oauth2?)\b/.test(contextOf(node));

/** A Rust error that turns itself into a string, and never into JSON. */
function answersInText(implementation: Node): boolean {
  const called = within(implementation, "call").map((call) => dotted(call.callee));
  return called.some((name) => /(?:to_string|^format)$/.test(name)) && !called.some((name) => /json/i.test(name));
}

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
  { label: "a shared handler", triggers: ["ExceptionMapper"], extends: /ExceptionMapper\b/ },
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
  callTo(
    "gRPC statuses",
    "status.Error status.Errorf connect.NewError Status.not_found Status.invalid_argument asRuntimeException RpcException context.abort",
  ),
];

export const ERROR_KEY = /^(?:errors?|error_?(?:message|msg|code|description)|err)$/i;
const SENDS_JSON = /json|^(?:send|render|respond|BadRequest|NotFound|Encode)$/i;
const FAILURE_STATUS = /\b(?:[45]\d\d|Status(?:Bad|NotFound|Unauth|Forbid|Internal)\w{0,20}|BAD_REQUEST|NOT_FOUND)\b/;
const ERROR_BODY_TEXT =
  /(?:json|send|render|respond|BadRequest|Encode)[^\n]{0,80}[\s{]{0,40}["']?(?:errors?|message|detail)["']? ?[:=]|http\.Error\(|status\([45]\d\d\)\.(?:send|end|json)\(|sendStatus\([45]|\[ApiController|ControllerBase/i;
export const SHARED_FILE = /(?:error|response|respond|exception)s?(?:[_-]?(?:handler|middleware))?\.\w{1,5}$/i;
const HANDLER_FILE =
  /(?:^|\/)(?:api|controllers?|handlers?|routes|views|middlewares?|server|http|web)(?:\/|\.\w{1,5}$)/i;
const SAMPLE = 40;

interface ErrorBody {
  node: Node;
  isData: boolean;
}

function errorBodies(code: Code): ErrorBody[] {
  const bodies = code.all("object").flatMap((node) => {
    const keys = node.fields.map(nameOf);
    const sender = ancestorsOf(node)
      .slice(0, 2)
      .find((outer) => outer.kind === "call");
    if (!sender || !SENDS_JSON.test(nameOf(sender)) || rendersTemplate(sender)) return [];
    const isError =
      keys.some((key) => ERROR_KEY.test(key)) ||
      (keys.length > 0 &&
        FAILURE_STATUS.test(textUnder(parentOf(sender)?.kind === "array" ? (parentOf(sender) as Node) : sender)));
    return isError ? [{ node, isData: true }] : [];
  });
  const byKeywords = code
    .all("call")
    .filter((call) => nameOf(call) === "jsonify")
    .filter(({ args }) => args.some((one) => one.kind === "field" && ERROR_KEY.test(one.name)));
  return [
    ...bodies,
    ...byKeywords.map((node) => ({ node, isData: true })),
    ...code
      .all("call")
      .filter(sendsPlainError)
      .map((node) => ({ node, isData: false })),
  ];
}

const rendersTemplate = (call: CallNode) => nameOf(call) === "render" && call.args[0]?.kind === "string";

function sendsPlainError(call: CallNode): boolean {
  const callee = dotted(call.callee);
  if (
    callee === "http.Error" ||
    (/^(?:BadRequest|NotFound)$/.test(callee) && call.args.length === 1 && isMessage(call.args[0]))
  )
    return true;
  const isText =
    /\.status\(\)\.(?:send|end)$/.test(callee) &&
    call.args.every(({ kind }) => kind === "string" || kind === "template");
  return (isText || callee.endsWith(".sendStatus")) && FAILURE_STATUS.test(textUnder(call));
}

function isMessage(value: Node | undefined): boolean {
  return value?.kind === "string" || value?.kind === "template" || /^(?:Message|Translate|Format)$/.test(nameOf(value));
}

/** Handlers that write their own error bodies: most of them must write data. */
function writtenByHandlers(project: Project, surface: Surface): Fact {
  const routeFiles = new Set(project.get(server)?.routes.map(({ node }) => codeOf(node).path));
  const shared = surface.files.filter((path) => SHARED_FILE.test(path));
  const files = [
    ...new Set([...shared, ...surface.files.filter((path) => routeFiles.has(path) || HANDLER_FILE.test(path))]),
  ];
  const { hits, gap } = collectCode(project, {
    files,
    triggers: ["error", "message", "detail", "status"],
    pattern: ERROR_BODY_TEXT,
    find: errorBodies,
    limit: SAMPLE,
  });
  const [data, plain] = [hits.filter(({ isData }) => isData), hits.filter(({ isData }) => !isData)];
  const cite = (bodies: ErrorBody[]) => bodies.slice(0, 3).map(({ node }) => project.cite(node));
  if (data.length > 0 && data.length >= 2 * plain.length) return present(cite(data), "JSON");
  return plain.length > 0
    ? absent(`${plain.length} of ${hits.length} error responses read are plain text`, cite(plain))
    : (gap ?? absent());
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
  callTo("a shared helper", "RespondWithError respondWithError", { beside: ["json"], where: isOwnError }),
  {
    label: "a shared helper",
    triggers: ["json"],
    pattern: /(?:def|func|function|fn|fun) (?:\([^)]{1,60}\) )?\w{0,20}(?:error|exception)/i,
    definesFunction:
      /^(?:(?:write|send|render|respond|return|json|api|get|make|format|handle) (?:with |json |api |http )?(?:error|exception)(?: response| json)?|error (?:response|json|handler))$/,
    where: (node) =>
      isOwnError(node) &&
      within(node, "call").some((call) => /json/i.test(dotted(call.callee))) &&
      /status|\b[45]\d\d\b/i.test(node.kind === "function" ? textUnder([...node.parameters, ...node.body]) : ""),
  },
];

const MANY_ERRORS = 10;

/** The API's plain-text errors, when there are so many that a shared shape can't be the rule. */
function bypassingErrors(project: Project): Node[] {
  const api = servedRoutes(project, project.get(apiRoutes));
  const bodies = [...new Set(api.map(({ node }) => codeOf(node)))]
    .filter(({ path }) => project.mentions(path, ["http.Error(", "BadRequest(", ".send(", "sendStatus("]))
    .flatMap(errorBodies);
  const plain = bodies.filter(({ isData }) => !isData).map(({ node }) => node);
  return plain.length >= Math.max(MANY_ERRORS, api.length / 4, bodies.length / 2) ? plain : [];
}

export const errorShape: FactDetector = {
  id: "api.error-shape",
  detect(project, surface) {
    const found = project.get(server);
    if (found?.hasWireProtocol) return present(found.evidence, "the protocol's own");
    const plain = bypassingErrors(project);
    if (plain.length > 0) {
      const evidence = plain.slice(0, 3).map((node) => project.cite(node));
      return absent(`${plain.length} error responses of its API are plain text`, evidence);
    }
    return firstOf(
      () => searchSigns(project, surface, [...SHARED_SHAPE, ...JSON_ERROR_HELPERS]),
      () => writtenByHandlers(project, surface),
    );
  },
};
