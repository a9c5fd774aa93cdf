import {
  type Code,
  dotted,
  enclosing,
  type FactDetector,
  firstOf,
  type Node,
  nameOf,
  type Project,
  searchCode,
  within,
  wordsOf,
} from "../kit/index.ts";
import { contextOf, isLookedUp, textUnder } from "../signs/positions.ts";
import { callTo, library, type Sign, searchSigns, signsIn } from "../signs/signs.ts";
import { deliveries, WEBHOOK } from "./deliveries.ts";
import { SVIX, sentWebhooks, WEBHOOK_FILE } from "./webhooks.ts";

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
