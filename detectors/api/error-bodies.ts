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
  type Fact,
  type Node,
  nameOf,
  type Project,
  parentOf,
  present,
  type Surface,
} from "../kit/index.ts";
import { apiRoutes } from "../routes/audience.ts";
import { servedRoutes, server } from "../service/server.ts";
import { textUnder } from "../signs/positions.ts";

export const ERROR_KEY = /^(?:errors?|error_?(?:message|msg|code|description)|err)$/i;
const SENDS_JSON = /json|^(?:send|render|respond|BadRequest|NotFound|Encode)$/i;
const FAILURE_STATUS = /\b(?:[45]\d\d|Status(?:Bad|NotFound|Unauth|Forbid|Internal)\w{0,20}|BAD_REQUEST|NOT_FOUND)\b/;
const ERROR_BODY_TEXT =
  /(?:json|send|render|respond|BadRequest|Encode)[^\n]{0,80}[\s{]{0,40}["']?(?:errors?|message|detail)["']? ?[:=]|http\.Error\(|status\([45]\d\d\)\.(?:send|end|json)\(|sendStatus\([45]|\[ApiController|ControllerBase/i;
export const SHARED_FILE = /(?:error|response|respond|exception)s?(?:[_-]?(?:handler|middleware))?\.\w{1,5}$/i;
const HANDLER_FILE =
  /(?:^|\/)(?:api|controllers?|handlers?|routes|views|middlewares?|server|http|web)(?:\/|\.\w{1,5}$)/i;
const SAMPLE = 40;
const MANY_ERRORS = 10;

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
export function writtenByHandlers(project: Project, surface: Surface): Fact {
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
  const cite = (bodies: ErrorBody[]) => citeEach(project, bodies, 3);
  if (data.length > 0 && data.length >= 2 * plain.length) return present(cite(data), "JSON");
  return plain.length > 0
    ? absent(`${plain.length} of ${hits.length} error responses read are plain text`, cite(plain))
    : (gap ?? absent());
}

/** The API's plain-text errors, when there are so many that a shared shape can't be the rule. */
export function bypassingErrors(project: Project): Node[] {
  const api = servedRoutes(project, project.get(apiRoutes));
  const bodies = [...new Set(api.map(({ node }) => codeOf(node)))]
    .filter(({ path }) => project.mentions(path, ["http.Error(", "BadRequest(", ".send(", "sendStatus("]))
    .flatMap(errorBodies);
  const plain = bodies.filter(({ isData }) => !isData).map(({ node }) => node);
  return plain.length >= Math.max(MANY_ERRORS, api.length / 4, bodies.length / 2) ? plain : [];
}
