// Tells the HTTP requests that send a webhook from a server's other requests.
import { networkCalls } from "../effects/index.ts";
import {
  type CallNode,
  type Code,
  chainOf,
  dotted,
  enclosing,
  folderOf,
  type Node,
  nameOf,
  type Project,
  receiverOf,
  textOf,
  within,
  wordsOf,
} from "../kit/index.ts";
import { contextOf, isWritten, textUnder } from "../signs/positions.ts";

export const WEBHOOK =
  /\b(?:web ?hooks?|http (?:hook|notifier))\b|^(?!.{0,200}\b(?:logs?|logging|metrics?|trac\w{1,4})\b).{0,200}\bhttp sink\b/;
const CHAT_SERVICE = /\b(?:discord|slack|mattermost|ms ?teams|ntfy|gotify)\b/;
const SUBSCRIBER = /\b(?:subscribers?|(?:send|do|post|call) (?:\w{1,20} )?(?:callback|notification))\b/;
const GIVEN_URL = /\b(?:web ?hooks?|(?:callback|hook|apprise api) ur[li]|subscribers?)\b/;
const WEBHOOK_URL = /\bweb ?hook ur[li]\b/;
const CLIENT_OR_ROUTER = /\b(?:client|sdk|routes?|router)\b/;
const SIGNS_IN = /\b(?:o?auth|login|token)\b/;
/** Managing webhooks on another service, or answering one. */
const NOT_SENDING =
  /^(?:create|register|unregister|delete|remove|update|list|get|set|setup|subscribe|verify|receive|install)\b(?! (?:notification|message|delivery)$)/;

const POSTS =
  /^(?:post(?:_?(?:json|async|form)|AsJsonAsync|For\w{1,9})?|send_?async|(?:run_)?request|urlopen|execute)$/i;
const ON_HTTP_CLIENT =
  /^(?:this\.post|(?:[\w.()]{0,60}\.)?_?(?:\w{0,12}(?:client|http)|curl|conn(?:ection)?|session|faraday|requests|axios|httparty|httpx|httplib|excon|typhoeus|unirest|got|ky|superagent|needle)\b|request$)/i;
export const NOTIFIER_FILE =
  /(?:^|\/)(?:notif(?:y|iers?|ications?)|alert(?:s|ing|ers?))\/(?:\w{1,20}\/)?(?:generic|http|custom|json|post|url|notif(?:y|ier))\.\w{1,4}$/i;
const SENDS = /^(?:send|deliver|dispatch|notify)\b/;
const isInWebhookPackage = (path: string) =>
  /(?:^|\/)web_?hooks?$/i.test(folderOf(path)) && !/client/i.test(folderOf(path));

/** It sets a header such as `X-Shop-Webhook-Key` on the request. */
function setsWebhookHeader(call: Node): boolean {
  const body = enclosing(call, "function")?.body;
  return (
    body !== undefined &&
    within(body, "string").some((name) => /^X-[\w-]{0,30}Webhook/i.test(name.value) && isWritten(name))
  );
}

/** The requests in a file that send a webhook. */
export function deliveries(project: Project, code: Code): Node[] {
  const known = networkCalls
    .in(project, code)
    .filter(({ method, node }) => (method ? method.startsWith("P") : sendsBody(node)));
  const requests = [...known.map(({ node }) => node), ...code.all("call").filter(isWrappedPost)];
  return requests.filter((request) => isDelivery(project, code, request));
}

/** A POST through a client that the table of network calls doesn't know. */
function isWrappedPost(call: CallNode): boolean {
  if (call.flavor === "annotation" || call.args.length === 0) return false;
  const isPost = POSTS.test(nameOf(call)) && (ON_HTTP_CLIENT.test(dotted(call.callee)) || postsToUrl(call));
  return isPost || isWrappedFetch(call) || buildsPost(call);
}

function isDelivery(project: Project, { path }: Code, request: Node): boolean {
  const owner = wordsOf(enclosing(request, "function")?.name ?? "");
  const given = request.kind === "call" ? argumentsOf(request) : [];
  const [address] = given;
  if (NOT_SENDING.test(owner) || /\btest\b/.test(owner) || isToFixedApi(address)) return false;

  const context = contextOf(request);
  const addressWords = wordsOf(textUnder(given.slice(0, 3).filter(isAddress)));
  // A `Client` that holds a webhook's URL is its sender, not a client of this service.
  const isSender = WEBHOOK_URL.test(addressWords) || (SENDS.test(owner) && isInWebhookPackage(path));
  if (CLIENT_OR_ROUTER.test(context.replace(isSender ? /client/g : /http client/g, ""))) return false;

  if (WEBHOOK.test(context) || GIVEN_URL.test(addressWords) || setsWebhookHeader(request)) return true;
  if (SUBSCRIBER.test(context) && address?.kind === "name" && textOf(project, address) === "{}") return true;
  const isToUrl = address !== undefined && isAddress(address) && /\burl\b/.test(wordsOf(textUnder(address)));
  if (!isToUrl || SIGNS_IN.test(context)) return false;
  return CHAT_SERVICE.test(context) || (NOTIFIER_FILE.test(path) && isSetting(project, address));
}

/** An address that is wholly the user's, unlike a vendor's API with a token in it. */
const isSetting = (project: Project, address: Node | undefined) =>
  address?.kind === "member" && textOf(project, address) === "{}";

/** A user can't have registered an address that is written in the code. */
const isToFixedApi = (address: Node | undefined) =>
  address?.kind === "string" && address.value.startsWith("https://api.");

/** A request whose method isn't shown: it is given a body, or a request that was built before. */
function sendsBody(call: Node): boolean {
  const given = call.kind === "call" ? textUnder(call.args) : "";
  return (
    !/dial|connect|client$/i.test(nameOf(call)) &&
    /\b(?:body|data|json|payload|method|req|request|options)\b/i.test(given)
  );
}

/** Whatever the client is, it is told to post to a URL, and is given no handler. */
function postsToUrl(call: CallNode): boolean {
  const [address] = call.args;
  return (
    /^post/i.test(nameOf(call)) &&
    /\b(?:ur[li]|endpoint)$/.test(wordsOf(nameOf(address))) &&
    !call.args.some(({ kind }) => kind === "function") &&
    !/\b(?:app|router|routes|r|mux|server)$/i.test(nameOf(receiverOf(call)))
  );
}

/** `safeFetch(url, { method: "POST" })`. */
function isWrappedFetch(call: CallNode): boolean {
  return /fetch/i.test(nameOf(call)) && /\bmethod POST\b/i.test(textUnder(call.args));
}

const SETS_METHOD = /^(?:with|set)?_?(?:request|http)?_?method$/i;

/** The link of a request builder that makes it a POST: `.WithMethod(http.MethodPost)`, `.POST(body)`. */
function buildsPost(call: CallNode): boolean {
  if (SETS_METHOD.test(nameOf(call))) return /\bpost\b/.test(wordsOf(textUnder(call.args.slice(0, 1))));
  return /^post$/i.test(nameOf(call)) && /Request\.?(?:new)?Builder\(/i.test(dotted(call.callee));
}

/** A builder was given its address earlier in the chain. */
const argumentsOf = (call: CallNode) => (buildsPost(call) ? chainOf(call).flatMap(({ args }) => args) : call.args);

const isAddress = (argument: Node) =>
  argument.kind !== "string" && argument.kind !== "object" && argument.kind !== "template";
