import { networkCalls } from "../effects/index.ts";
import {
  absent,
  type CallNode,
  type Code,
  chainOf,
  dotted,
  enclosing,
  type Fact,
  type FactDetector,
  firstOf,
  folderOf,
  type Model,
  type Node,
  nameOf,
  type Project,
  receiverOf,
  searchCode,
  textOf,
  within,
  wordsOf,
} from "../kit/index.ts";
import { type Claim, searchClaim } from "../signs/documented.ts";
import { contextOf, isLookedUp, isWritten, textUnder } from "../signs/positions.ts";
import { callTo, library, type Sign, searchSigns, signsIn } from "../signs/signs.ts";

const WORDS = [
  "webhook",
  "web_hook",
  "callback_url",
  "callbackUrl",
  "CallbackURL",
  "subscriber",
  "HttpHook",
  "http_hook",
  "HttpSink",
  "HTTPSink",
  "HttpNotifier",
  "HTTPNotifier",
  "appriseApi",
  "apprise_api",
];
const ANY_WORD = /(?:web|http)_?hook|http(?:sink|notifier)|callback_?url|apprise_?api|(?<!un)subscriber/i;
const WEBHOOK =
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
const SENDING_WORDS = ["post", "fetch(", "Request", ".request", "run_request", "SendAsync", "urlopen", "curl_"];
const WEBHOOK_FILE = /(?<!test_)web_?hook/i;
const NOTIFIER_FILE =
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
function deliveries(project: Project, code: Code): Node[] {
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
/** `PostWebhook(w, r)` answers a webhook. */
function isRequestHandler(node: Node): boolean {
  const parameters = node.kind === "function" ? node.parameters : [];
  return parameters.some(
    ({ name, type }) => /ResponseWriter|(?:gin|echo)\.Context|fiber\.Ctx/.test(type ?? "") || name === "res",
  );
}

const OF_ANOTHER_SERVICE = /\b(?:sandbox|mock|fake|stripe|plaid|paypal|shopify|github|gitlab|sdk|incoming|inbound)\b/;

const SVIX = callTo("webhooks", "message.create", { triggers: ["svix"] });

const SENDERS: Sign[] = [
  library("webhooks", "Spatie\\WebhookServer", { where: (node) => !/\btest\b/.test(contextOf(node)) }),
  SVIX,
  {
    label: "webhooks",
    triggers: ["webhook"],
    pattern:
      /(?:send|deliver|dispatch|trigger|fire|call|post)_?webhook|webhooks?_?(?:sender|deliver|dispatcher|notifi)/i,
    definesFunction: /^(?:send|deliver|dispatch|fire|call|post) web ?hooks?\b(?! test)/,
    definesType:
      /\b(?:send|deliver|dispatch) web ?hooks?\b|\bweb ?hooks? (?:sender|deliverer|delivery (?:job|worker|service)|dispatcher|notifier)$/,
    where: (node) => !isRequestHandler(node) && !OF_ANOTHER_SERVICE.test(contextOf(node)),
  },
  {
    label: "webhooks",
    triggers: ["signal_webhooks", "django_webhook", "rest_hooks"],
    text: /^(?:signal_webhooks|django_webhook|rest_hooks)$/,
  },
  {
    label: "webhooks",
    triggers: ["webhook"],
    pattern: /(?:Out(?:bound|going)_?Web_?hook|Web_?hook_?(?:Delivery|Subscription))/i,
    definesType: /^out(?:bound|going) web ?hook$|^web ?hook (?:delivery|subscription)$/,
    where: (node) => !OF_ANOTHER_SERVICE.test(contextOf(node)),
  },
  // Users who can register and remove webhooks are sent them.
  {
    label: "webhooks",
    route: /^DELETE .{0,200}\/web[-_]?hooks?\/[:{<][^/]{0,60}$/i,
    unless: /incoming|inbound|github|gitlab|stripe/i,
  },
  // These post to whatever URL a user gives them.
  callTo("webhooks", "Apprise shoutrrr.Send shoutrrr.CreateSender shoutrrr.NewSender", {
    triggers: ["apprise.Apprise(", "import Apprise", "shoutrrr."],
  }),
];

/** The docs say that it sends them, and the code keeps the address to send them to. */
const DOCUMENTED_WEBHOOKS: Claim = {
  triggers: ["webhook"],
  says: /\b(?:sends?|sent|outgoing|outbound|notif\w{1,9}|alerts?)\b.{0,60}\bwebhooks?\b|\bwebhooks? (?:notif|alert|(?:is|are) (?:sent|called|fired))/i,
  signs: [
    {
      label: "webhooks",
      triggers: ["webhook"],
      pattern: /web_?hooks?_?(?:url|notif|config|target|channel|provider)|(?:class|struct|type) Webhook\b/i,
      key: /web_?hooks?_?urls?$/i,
      definesType: /^web ?hook(?: (?:notification|config|target|channel|provider))?$/,
      where: (node) => !OF_ANOTHER_SERVICE.test(contextOf(node)),
    },
  ],
};

/** An HTTP request to a URL that a user registered. */
export const sentWebhooks: Model<Fact> = (project) => {
  const surface = project.surface("service");
  if (!surface) return absent();
  const named = surface.files.filter((path) => WEBHOOK_FILE.test(path));
  const mentioning = surface.files.filter((path) => project.mentions(path, WORDS));
  const search = (files: string[], pattern?: RegExp) =>
    searchCode(project, {
      files,
      triggers: SENDING_WORDS,
      pattern,
      limit: 1,
      find: (code) => deliveries(project, code),
    });
  return firstOf(
    () => search(named),
    () => search(mentioning, ANY_WORD),
    () => search(surface.files.filter((path) => NOTIFIER_FILE.test(path))),
    () => searchSigns(project, surface, SENDERS),
    () => searchClaim(project, surface, DOCUMENTED_WEBHOOKS),
  );
};

const SIGNATURE_HEADER = /^(?:x-)?[\w-]{0,40}(?:signature|hmac)[\w-]{0,10}$/i;
const SIGNING = callTo(
  "a signature",
  "hmac.New hmac.new createHmac hash_hmac HMAC.hexdigest HMAC.digest Mac.getInstance HMACSHA256 HMACSHA256.HashData new_from_slice subtle.sign",
);
const SIGNED_BY_LIBRARY: Sign[] = [
  SVIX,
  callTo("a secret", "useSecret", { beside: ["WebhookServer"] }),
  library("Standard Webhooks", "standardwebhooks github.com/standard-webhooks", {
    beside: [".sign("],
  }),
];
const SIGNS_PAYLOAD =
  /^(?:sign(?: (?:web ?hook|payload|body))?(?: payload)?|(?:generate|compute|create|calculate|build|make) (?:web ?hook |hmac |payload )?(?:signature|hmac))$/;

/** The sender leaves the signing to a helper: it calls one, or gives its HTTP client `sign: true`. */
function signedByHelper(delivery: Node): Node[] {
  const body = enclosing(delivery, "function")?.body ?? [];
  return [
    ...within(delivery, "field").filter(({ name, value }) => /^sign(?:ed)?$/.test(name) && textUnder(value) === "true"),
    ...within(body, "call").filter(
      (call) => SIGNS_PAYLOAD.test(wordsOf(nameOf(call))) && !/jwt/i.test(dotted(call.callee)),
    ),
  ];
}

const COMPARES_DIGESTS = ["compare_digest", "timingSafeEqual", "hmac.Equal", "secure_compare", "hash_equals"];
const CHECKING = /\b(?:verify|verifies|validate|check|receive|incoming|stripe|paddle)\b/;

function signatures(project: Project, code: Code): Node[] {
  const sent = deliveries(project, code);
  const isSender = sent.length > 0;
  if (!isSender && project.mentions(code.path, COMPARES_DIGESTS)) return [];
  const headers = [...code.all("string"), ...code.all("field")].filter((node) => {
    const name = node.kind === "string" ? node.value : node.name;
    return SIGNATURE_HEADER.test(name) && name.includes("-") && !isLookedUp(node);
  });
  const digests = signsIn(project, code, SIGNING).filter(
    (call) => isSender || /\bsign(?:ature)?\b/.test(contextOf(call)),
  );
  const isAboutWebhooks = (node: Node) => isSender || WEBHOOK.test(contextOf(node));
  return [...headers, ...digests, ...sent.flatMap(signedByHelper)].filter(
    (node) => isAboutWebhooks(node) && !CHECKING.test(contextOf(node)),
  );
}

export const signedWebhooks: FactDetector = {
  id: "events.signed-webhooks",
  detect(project, surface) {
    const sent = project.get(sentWebhooks);
    if (sent.state !== "present") return sent;
    const files = [
      ...sent.evidence.map(({ path }) => path),
      ...surface.files.filter((path) => WEBHOOK_FILE.test(path) || project.mentions(path, ["webhook", "web_hook"])),
    ];
    return firstOf(
      () =>
        searchCode(project, {
          files,
          triggers: ["signature", "hmac", "sign:", "sign(", "sign=", "signPayload", "sign_payload"],
          limit: 1,
          find: (code) => signatures(project, code),
        }),
      () => searchSigns(project, surface, SIGNED_BY_LIBRARY),
    );
  },
};
