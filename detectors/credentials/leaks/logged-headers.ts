import { logs, prints } from "../../effects/index.ts";
import {
  ancestorsOf,
  type CallNode,
  type Code,
  collectCode,
  dotted,
  enclosing,
  heldBy,
  type MemberNode,
  type Node,
  nameOf,
  type Project,
  parentOf,
  within,
  wordsOf,
} from "../../kit/index.ts";
import { authorizationHeadersIn } from "../handling.ts";
import { HIDING_WORDS } from "../names.ts";
import { shownParts } from "./flow.ts";

const REQUEST_HEADERS = /\b(?:req|request) headers?$/;
const MENTIONED =
  /(?:log|debug|print|trace|dump|show|puts|console|\bfor\b)[^;{}]{0,160}req(?:uest)?(?:\.|_|->)?headers?\b|(?:log|debug|print|trace)[^\n]{0,160}req(?:uest)?(?:\.|_|->|\.options\W{1,2})?headers?\b/i;
const LOG_HELPER = /^_?(?:log|debug)_?(?:(?:request_?)?headers|hash|dict|map)$/i;
const SHOWS_REQUEST_HEADERS = /^(?:print|log|dump|show) request headers$/;

function loggedHeadersIn(project: Project, code: Code): Node[] {
  if (project.mentions(code.path, HIDING_WORDS)) return [];
  const valuesOf = (call: CallNode) =>
    LOG_HELPER.test(nameOf(call)) ? call.args : ((logs.of(project, call) ?? prints.of(project, call))?.values ?? []);
  const isHeaderSet = (part: Node) =>
    part.kind === "index" && part.index.kind === "string"
      ? part.index.value === "headers" && /^req(?:uest)?\b/.test(dotted(part.object))
      : REQUEST_HEADERS.test(wordsOf(dotted(part)));
  const oneByOne = code
    .all("loop")
    .filter(({ over }) => over && /\b(?:req|request) headers?\b/.test(wordsOf(dotted(over))))
    // A loop that names the header treats it apart.
    .filter(({ body }) => !within(body, "string").some(({ value }) => /^authorization$/i.test(value)))
    .flatMap(({ body }) => within(body, "call"))
    .filter((call) =>
      valuesOf(call)
        .flatMap(shownParts)
        .some((part) => /^(?:v|val|values?)$/.test(nameOf(part))),
    );
  const whole = code
    .all("call")
    .filter(
      (call) =>
        SHOWS_REQUEST_HEADERS.test(wordsOf(nameOf(call))) || valuesOf(call).flatMap(shownParts).some(isHeaderSet),
    );
  return [...whole, ...oneByOne];
}

const DESCRIBES =
  /^(?:log|debug|dump|print|trace|format) (?:http )?(?:request|req)\b|\b(?:request|network|http) (?:logger|logging)\b/;
const DESCRIBER = /(?:log|debug|dump|print|trace|format)_?(?:http_?)?req|(?:request|network|http)_?logg/i;
const ALL_HEADERS = /^(?:(?:get )?(?:all )?headers?|all http header fields|header map)$/;
const KEEPS_THE_SET = /^(?:items|entries|iter|each|forEach|map|all|toString|description|inspect|to_h)$/;

/** `request.headers` as a whole, as opposed to one header of it or a test for any. */
function isWholeSet(project: Project, read: MemberNode): boolean {
  const isRequest = (node: Node) => /\b(?:r|req|request)$/.test(wordsOf(dotted(node)));
  if (!ALL_HEADERS.test(wordsOf(read.name))) return false;
  if (!isRequest(read.object) && !isRequest(heldBy(project, read.object))) return false;
  const parent = parentOf(read);
  const set = parent?.kind === "call" && parent.callee === read ? parent : read;
  if (set.kind === "call" && set.args.length > 0) return false;
  const user = parentOf(set);
  if (user?.kind === "member") return KEEPS_THE_SET.test(user.name);
  return user?.kind !== "index" && !(user?.kind === "operation" && user.operator !== "+");
}

/** Code whose job is to describe requests for a log takes all their headers, and sets none apart. */
function describedHeadersIn(project: Project, code: Code): Node[] {
  if (project.mentions(code.path, [...HIDING_WORDS, '"Authorization"', '"authorization"', "'authorization'"]))
    return [];
  const describes = (node: Node) =>
    ancestorsOf(node).some(
      (outer) => (outer.kind === "function" || outer.kind === "class") && DESCRIBES.test(wordsOf(outer.name ?? "")),
    );
  const dumps = code.all("call").filter((call) => /^httputil\.DumpRequest(?:Out)?$/.test(dotted(call.callee)));
  const isLogging = project.mentions(code.path, logs.triggers);
  return [
    ...code.all("member").filter((read) => isWholeSet(project, read) && describes(read)),
    ...(isLogging ? dumps : []),
  ];
}

const FORMATS_REQUEST = ['v", req)', 'v", request)'];

/** Go's `%v` shows a whole HTTP or RTSP request with its headers. */
function formattedRequestsIn(project: Project, code: Code): Node[] {
  if (code.language !== "go") return [];
  const isRequest = (value: Node) =>
    value.kind === "name" &&
    /^\*?(?:http|base|rtsp)\.Request$/.test(
      enclosing(value, "function")?.parameters.find(({ name }) => name === value.name)?.type ?? "",
    );
  return code
    .all("call")
    .filter((call) => (nameOf(call) === "Log" || logs.of(project, call)) && call.args.some(isRequest));
}

/** The statements that log or print all of a request's headers, in a product that sets or reads `Authorization`. */
export function loggedHeaders(project: Project, files: readonly string[]): Node[] {
  const find = (code: Code) => loggedHeadersIn(project, code);
  const described = (code: Code) => describedHeadersIn(project, code);
  const hits = [
    ...collectCode(project, { files, triggers: ["header"], pattern: MENTIONED, find }).hits,
    ...collectCode(project, { files, triggers: ["header", "DumpRequest"], pattern: DESCRIBER, find: described }).hits,
    ...collectCode(project, { files, triggers: FORMATS_REQUEST, find: (code) => formattedRequestsIn(project, code) })
      .hits,
  ];
  if (hits.length === 0) return [];
  const uses = (code: Code) => [
    ...authorizationHeadersIn(project, code),
    ...code.all("string").filter(({ value }) => value === "Authorization"),
  ];
  return collectCode(project, { files, triggers: ["authorization"], limit: 1, find: uses }).hits.length > 0 ? hits : [];
}
