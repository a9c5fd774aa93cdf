// The error responses that handlers write themselves.
import {
  absent,
  ancestorsOf,
  type CallNode,
  type Code,
  citeEach,
  codeOf,
  collectCode,
  dotted,
  enclosing,
  type Fact,
  fieldOf,
  type Node,
  nameOf,
  type ObjectNode,
  type Project,
  parentOf,
  present,
  type Surface,
  within,
} from "../kit/index.ts";
import { apiRoutes } from "../routes/audience.ts";
import type { Route } from "../routes/route.ts";
import { servedRoutes, server } from "../service/server.ts";
import { contextOf, textUnder } from "../signs/positions.ts";
import { API_FOLDER } from "./requests.ts";

export const ERROR_KEY = /^(?:errors?|error_?(?:message|msg|code|description)|err)$/i;
const SENDS_JSON = /json|^(?:send|render|respond|BadRequest|NotFound|Encode)$/i;
const FAILURE_STATUS =
  /\b(?:[45]\d\d|Status(?:Bad|NotFound|Unauth|Forbid|Internal)\w{0,20}|BAD_REQUEST|NOT_FOUND|bad_request|not_found|forbidden|unauthorized|unprocessable_\w{1,9})\b/;
/** Gin's and Echo's `String`, Fiber's `SendString`, Hono's `text` and Ktor's `respondText`. */
const TEXT_RESPONSE = /^(?:c|ctx)\.(?:String|text|Status\(\)\.SendString)$|^call\.respondText$/;
const SENDS_TEXT = [
  "http.Error(",
  "BadRequest(",
  ".send(",
  "sendStatus(",
  "c.String(",
  "ctx.String(",
  "SendString(",
  "c.text(",
  "respondText(",
  "plain:",
  "WriteHeader(",
];
/** A call of a helper that writes an error as data, or the making of an error that one will write. */
const DATA_ERROR_CALL =
  /^(?:(?:write|send|render|respond|return|json|api|handle)_?(?:with|json|api|http)?_?err(?:or)?(?:_?(?:response|json))?|(?:new)?(?:api|http)(?:error|exception)|(?:json)?(?:badrequest|servererror)(?:error)?|error_?(?:response|json))$/i;
const ERROR_BODY_TEXT =
  /(?:json|send|render|respond|BadRequest|Encode)[^\n]{0,80}[\s{]{0,40}["']?(?:errors?|message|detail)["']? ?[:=]|json\w{0,12}\((?:\w{1,9}, )?(?:(?:http|fiber)\.Status(?:Bad|NotF|Unau|Forb|Int)|[45]\d\d)|Status\(\w{1,9}\.Status\w{1,30}\)\.JSON|json[^\n]{0,120}(?:, ?|status[=:] ?)[45]\d\d\b|http\.Error\(|status\([45]\d\d\)\.(?:send|end|json)\(|sendStatus\([45]|render plain:|\.(?:String|SendString)\((?:http|fiber|[45"])|\[ApiController|ControllerBase|(?:StatusCode = |statusCode = |writeHead\(|response_code\(|set_status\()[45]|WriteHeader\((?:[45]|http\.Status[BNUFI])|HttpResponse::(?:Bad|NotF|Unau|Int)|StatusCode::\w{1,30},\s{1,30}Json/i;
export const SHARED_FILE = /(?:error|response|respond|exception)s?(?:[_-]?(?:handler|middleware))?\.\w{1,5}$/i;
const HANDLER_FILE =
  /(?:^|\/)(?:api|controllers?|handlers?|routes|views|middlewares?|server|http|web)(?:\/|\.\w{1,5}$)|(?:handler|controller)s?\.\w{1,5}$/i;
const FEW_FILES = 3;
const SAMPLE = 40;
const MANY_ERRORS = 10;
const SEVERAL_ERRORS = 3;
const ROUTES_TO_AN_ERROR = 10;
const USUAL_SHARE = 2 / 3;
const MESSAGE_KEYS = ["error", "errors", "message", "msg", "detail", "reason", "err"];
const HANDLES_ERRORS = /\b(?:errors?|exceptions?|bad request|not found|unprocessable|base controller|api controller)\b/;

interface ErrorBody {
  node: Node;
  isData: boolean;
}

/** A record on its way to a client, with a key such as `error` or beside a failing status. */
function isSentAsError(record: ObjectNode): boolean {
  const sender = ancestorsOf(record)
    .slice(0, 2)
    .find((outer) => outer.kind === "call");
  if (!sender || !SENDS_JSON.test(nameOf(sender)) || rendersTemplate(sender)) return false;
  if (record.fields.some((field) => ERROR_KEY.test(nameOf(field)))) return true;
  // A body and its status may be returned as a pair.
  const holder = parentOf(sender);
  return record.fields.length > 0 && FAILURE_STATUS.test(textUnder(holder?.kind === "array" ? holder : sender));
}

const givesErrorByKeyword = (call: CallNode) =>
  nameOf(call) === "jsonify" && call.args.some((one) => one.kind === "field" && ERROR_KEY.test(one.name));

function errorBodies(code: Code): ErrorBody[] {
  const records = code.all("object").filter(isSentAsError);
  const countedLines = new Set(records.map(({ line }) => line));
  const calls = code.all("call");
  return [
    ...records.map((node) => ({ node, isData: true })),
    ...calls.flatMap((call) => (countedLines.has(call.line) ? [] : (bodyAfterStatus(call) ?? []))),
    ...calls.filter(givesErrorByKeyword).map((node) => ({ node, isData: true })),
    ...calls.filter(sendsPlainError).map((node) => ({ node, isData: false })),
  ];
}

const WRITES_DATA =
  /^(?:(?:write|send|respond|render|indented|abortWithStatus)?_?(?:as)?json(?:async|_?response)?|json_encode)$/i;
const ENCODES = /^(?:JSON\.stringify|json\.(?:dumps|NewEncoder\(\)\.Encode)|json_encode)$/;
const WRITES_TEXT =
  /^(?:w\.Write|fmt\.Fprint\w{0,2}|io\.WriteString|res(?:ponse)?\.end|HttpResponse\.\w{1,30}\(\)\.body)$/;
const SETS_STATUS = /status|header|head\b|response_code/i;
const FAILS =
  /\b(?:[45]\d\d|(?:Status)?(?:BadRequest|NotFound|Unauthorized|Forbidden|InternalServerError|Conflict)|BAD_REQUEST|NOT_FOUND|UNAUTHORIZED|FORBIDDEN|INTERNAL_SERVER_ERROR)\b/;

/** The statement just before the one that holds a node. */
function statementBefore(node: Node): Node | undefined {
  let inner = node;
  for (const outer of ancestorsOf(node).slice(0, 4)) {
    const lists = outer.kind === "if" ? [outer.body, outer.otherwise] : "body" in outer ? [outer.body] : [];
    const list = lists.find((one) => one.includes(inner));
    if (list) return list[list.indexOf(inner) - 1];
    inner = outer;
  }
  return undefined;
}

/** A body of any type that is sent with a failing status, which the same call or the statement before it sets. */
function bodyAfterStatus(call: CallNode): ErrorBody | undefined {
  const callee = dotted(call.callee);
  const isData = WRITES_DATA.test(nameOf(call)) || ENCODES.test(callee);
  if (call.args.length === 0 || !(isData || WRITES_TEXT.test(callee)) || sendsPlainError(call)) return undefined;
  const before = statementBefore(call);
  const setter = before?.kind === "call" || before?.kind === "assign" ? textUnder(before) : "";
  const holder = parentOf(call);
  const own = textUnder([
    call.callee,
    ...call.args.filter(({ kind }) => kind !== "object"),
    ...(holder?.kind === "array" ? holder.items.slice(0, 1) : []),
  ]);
  if (!(SETS_STATUS.test(setter) && FAILS.test(setter)) && !FAILS.test(own)) return undefined;
  if (isData) return { node: ENCODES.test(callee) && call.args[0]?.kind === "object" ? call.args[0] : call, isData };
  // A variable may hold what was encoded earlier.
  const isText =
    !/json|[{]/i.test(textUnder(call.args)) &&
    (within(call.args, "string").length > 0 || /error|err\b/i.test(textUnder(call.args)));
  return isText ? { node: call, isData } : undefined;
}

const rendersTemplate = (call: CallNode) => nameOf(call) === "render" && call.args[0]?.kind === "string";

function sendsPlainError(call: CallNode): boolean {
  const callee = dotted(call.callee);
  if (callee === "http.Error") return true;
  if (callee === "BadRequest" || callee === "NotFound")
    return codeOf(call).language === "csharp" && call.args.length === 1 && isMessage(call.args[0]);
  if (TEXT_RESPONSE.test(callee) || (nameOf(call) === "render" && fieldOf(call, "plain")))
    return FAILURE_STATUS.test(textUnder(call)) && !/json/i.test(textUnder(call));
  const isText =
    /\.status\(\)\.(?:send|end)$/.test(callee) &&
    call.args.every(({ kind }) => kind === "string" || kind === "template");
  return (isText || callee.endsWith(".sendStatus")) && FAILURE_STATUS.test(textUnder(call));
}

function isMessage(value: Node | undefined): boolean {
  return value?.kind === "string" || value?.kind === "template" || /^(?:Message|Translate|Format)$/.test(nameOf(value));
}

function takesError(node: Node): boolean {
  const handler = enclosing(node, "function");
  const isCallback = /^(?:rescue_from|onError)$/.test(nameOf(handler && parentOf(handler)));
  return isCallback || /^_?(?:err|error|exc|exception)$/.test(handler?.name ? (handler.parameters[0]?.name ?? "") : "");
}

/** One body for each key that holds the message, when there are several and none is the rule. */
function shapesOf(bodies: ErrorBody[]): (ErrorBody & { key: string })[] {
  const keyed = bodies.flatMap((body) => {
    const keys = body.node.kind === "object" ? body.node.fields.map((one) => nameOf(one).toLowerCase()) : [];
    const key = MESSAGE_KEYS.find((one) => keys.includes(one));
    return key ? [{ ...body, key }] : [];
  });
  const groups = MESSAGE_KEYS.map((key) => keyed.filter((body) => body.key === key));
  const isMixed = keyed.length >= MANY_ERRORS && groups.every(({ length }) => length < keyed.length * USUAL_SHARE);
  return isMixed ? groups.flatMap((group) => group.slice(0, 1)) : [];
}

/** Handlers that write their own error bodies: most of them must write data. */
export function writtenByHandlers(project: Project, surface: Surface): Fact {
  const routeFiles = new Set(project.get(server)?.routes.map(({ node }) => codeOf(node).path));
  const shared = surface.files.filter((path) => SHARED_FILE.test(path));
  const files = [
    ...new Set([...shared, ...surface.files.filter((path) => routeFiles.has(path) || HANDLER_FILE.test(path))]),
  ];
  const { hits, gap } = collectCode(project, {
    files,
    triggers: ["error", "message", "detail", "status", "json", "WriteHeader("],
    pattern: ERROR_BODY_TEXT,
    find: errorBodies,
    limit: SAMPLE,
  });
  const [data, plain] = [hits.filter(({ isData }) => isData), hits.filter(({ isData }) => !isData)];
  const cite = (bodies: ErrorBody[]) => citeEach(project, bodies, 3);
  if (data.length > 0 && data.length >= 2 * plain.length) {
    // A stray body or two says nothing of a large API, unless every error passes through them.
    const isRule =
      data.length >= Math.min(SEVERAL_ERRORS, (project.get(server)?.routes.length ?? 0) / ROUTES_TO_AN_ERROR);
    const central = data.filter(({ node }) => HANDLES_ERRORS.test(contextOf(node)) || takesError(node));
    if (central.length > 0) return present(cite(central), "JSON");
    const shapes = shapesOf(data);
    if (shapes.length > 0)
      return absent(`its JSON errors have differing keys (${shapes.map(({ key }) => key).join(", ")})`, cite(shapes));
    if (isRule) return present(cite(data), "JSON");
  }
  return plain.length > 0
    ? absent(`${plain.length} of ${hits.length} error responses read are plain text`, cite(plain))
    : (gap ?? absent());
}

/** The files that declare the API's routes, and those where its handlers are likely to be. */
function apiFiles(surface: Surface, api: Route[]): string[] {
  const declaring = api.map(({ node }) => codeOf(node).path);
  const inApiFolder = surface.files.filter((path) => API_FOLDER.test(path));
  // Where the API has a folder of its own, the other handlers serve pages.
  const handling =
    inApiFolder.length >= FEW_FILES ? inApiFolder : surface.files.filter((path) => HANDLER_FILE.test(path));
  return [...new Set([...declaring, ...handling])];
}

/** The API's plain-text errors, when there are so many that a shared shape can't be the rule. */
export function bypassingErrors(project: Project, surface: Surface): Node[] {
  const api = servedRoutes(project, project.get(apiRoutes));
  const files = apiFiles(surface, api);
  const codesOf = (paths: string[]) => paths.slice(0, SAMPLE).flatMap((path) => project.code(path) ?? []);
  const plain = codesOf(files.filter((path) => project.mentions(path, SENDS_TEXT)))
    .flatMap((code) => code.all("call"))
    .filter((call) => sendsPlainError(call) || bodyAfterStatus(call)?.isData === false);
  if (plain.length < Math.max(MANY_ERRORS, api.length / 4)) return [];
  const asData = codesOf(files.filter((path) => project.mentions(path, ["json", "error"]))).flatMap((code) => [
    ...errorBodies(code).filter(({ isData }) => isData),
    ...code.all("call").filter((call) => DATA_ERROR_CALL.test(nameOf(call)) && !sendsPlainError(call)),
  ]);
  return plain.length >= asData.length ? plain : [];
}
