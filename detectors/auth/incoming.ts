// Where a request carries its credential.
import { dotted, type Node, nameOf } from "../kit/index.ts";
import { contextOf, isLookedUp, lookupOf } from "../signs/positions.ts";

export const CREDENTIAL_HEADER =
  /^(?:http_)?(?:authorization|(?:x[-_])?api[-_]?key|x[-_](?!csrf|xsrf|amz|hub|git|telegram|idempot|cache|page|lock|(?:re|h)?captcha|turnstile|continuation|encryption)(?:\w{1,20}[-_]){0,2}(?:key|token|secret)|private[-_]token|x-auth)$/i;
export const OUTGOING = /\b(?:client|proxy|transport|round trip|redact|sanitize|log|logger|cors)\b/;

const HOLDS_HEADERS = /header|^(?:META|_SERVER|req|request|ctx|c)$/i;

export const isIncoming = (node: Node) => !OUTGOING.test(contextOf(node));

/** Whether any name of a chain such as `req.headers().get` is that of a request or its headers. */
function reachesHeaders(part: Node): boolean {
  if (part.kind === "call") return reachesHeaders(part.callee);
  return HOLDS_HEADERS.test(nameOf(part)) || (part.kind === "member" && reachesHeaders(part.object));
}

/** Asked of the request's headers, not of a settings map or a request that is about to be sent. */
export function isOfIncomingRequest(node: Node): boolean {
  const lookup = lookupOf(node);
  const source = lookup.kind === "index" || lookup.kind === "member" ? lookup.object : lookup;
  return isLookedUp(node) && reachesHeaders(source) && isIncoming(node);
}

export const REFUSALS = ["unauthorized", "401", "forbidden", "403", "AuthenticationFail", "AccessDenied"];

const QUERY = /\b(?:(?:req|request|r|c|ctx)\b.{0,30}(?:query|args|param|get\b|form|input)|params\b|_GET|_REQUEST)/i;

export const isRequestParameter = (name: Node) => isLookedUp(name) && QUERY.test(dotted(lookupOf(name)));
