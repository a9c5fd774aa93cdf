import { absent, type Fact, firstOf, type Model, type Node, searchCode } from "../kit/index.ts";
import { type Claim, searchClaim } from "../signs/documented.ts";
import { contextOf } from "../signs/positions.ts";
import { callTo, library, type Sign, searchSigns } from "../signs/signs.ts";
import { deliveries, NOTIFIER_FILE } from "./deliveries.ts";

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
const SENDING_WORDS = ["post", "fetch(", "Request", ".request", "run_request", "SendAsync", "urlopen", "curl_"];
export const WEBHOOK_FILE = /(?<!test_)web_?hook/i;
/** `PostWebhook(w, r)` answers a webhook. */
function isRequestHandler(node: Node): boolean {
  const parameters = node.kind === "function" ? node.parameters : [];
  return parameters.some(
    ({ name, type }) => /ResponseWriter|(?:gin|echo)\.Context|fiber\.Ctx/.test(type ?? "") || name === "res",
  );
}

const OF_ANOTHER_SERVICE = /\b(?:sandbox|mock|fake|stripe|plaid|paypal|shopify|github|gitlab|sdk|incoming|inbound)\b/;

export const SVIX = callTo("webhooks", "message.create", { triggers: ["svix"] });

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
