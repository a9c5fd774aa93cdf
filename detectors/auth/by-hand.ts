import { enclosing, type Node, nameOf, parentOf, wordsOf } from "../kit/index.ts";
import { contextOf, isCompared, isWritten, textUnder } from "../signs/positions.ts";
import type { Sign } from "../signs/signs.ts";
import { isIncoming, isRequestParameter, REFUSALS } from "./incoming.ts";

const KEY_NAME = /\b(?:api ?(?:key|token|secret)|(?:auth|access|admin|bearer|master|rpc) (?:key|token|secret))\b/;
const EQUALS =
  /^(?:equals?|ConstantTimeCompare|compare_digest|hash_equals|secure_compare|timingSafeEqual|FixedTimeEquals)$/i;

/** A key that is held against another value, and not against nothing to see whether it is set. */
function isCheckedKey(node: Node): boolean {
  const holder = parentOf(node);
  const key = holder?.kind === "call" && holder.callee === node ? holder : node;
  const test = parentOf(key);
  const isEquality = test?.kind === "operation" && /^[=!]=$/.test(test.operator);
  const sides = isEquality ? test.operands : test?.kind === "call" && EQUALS.test(nameOf(test)) ? test.args : [];
  const isValue = (side: Node) =>
    side.kind !== "literal" && side.kind !== "string" && !/^(?:nil|undefined|None|NULL)$/.test(nameOf(side));
  return (
    sides.includes(key) &&
    sides.every(isValue) &&
    KEY_NAME.test(wordsOf(nameOf(node))) &&
    /\b(?:key|token|secret)$/.test(wordsOf(nameOf(node))) &&
    isIncoming(node) &&
    !/\b(?:csrf|web ?hooks?|update|save|reload|setup|install\w{0,5})\b/.test(contextOf(node))
  );
}

const CONFIGURED_HEADER = /\b(?:(?:api|client|access|admin) keys?|(?:api|access|auth) tokens?|auth) header(?: name)?$/;

/** The header's name is a setting, so only the setting's own name says what it carries. */
function readsConfiguredHeader(call: Node): boolean {
  const [name, more] = call.kind === "call" ? call.args : [];
  return (
    !more &&
    CONFIGURED_HEADER.test(wordsOf(nameOf(name))) &&
    /\b(?:middleware|auth\w{0,10}|guard|verify|require)\b/.test(wordsOf(enclosing(call, "function")?.name ?? "")) &&
    !/\b(?:proxy|user|email|csrf)\b/.test(wordsOf(nameOf(name)))
  );
}

const CHECKS_KEY =
  /^(?:\w{1,12} )?(?:check|verify|validate|authenticate|requires?|valid) (?:api (?:key|token|secret)|bearer)(?: token| auth)?$|^api (?:key|token) (?:required|auth(?: middleware)?)$/;
const OF_PROVIDER =
  /\b(?:providers?|integrations?|plugins?|connectors?|llm|openai|adapters?|settings?|config\w{0,7})\b/;

/** For a server that is built on no library which we know. */
export const BY_HAND: Sign[] = [
  {
    label: "a challenge to authenticate",
    triggers: [" realm="],
    text: /^(?:WWW-Authenticate: ?)?(?:Basic|Bearer|Digest) realm=/i,
    where: (node) => !isCompared(node) && !/\b(?:client|parse\w{0,2})\b/.test(contextOf(node)),
  },
  {
    label: "a challenge to authenticate",
    triggers: ["www-authenticate"],
    text: /^WWW-Authenticate$/i,
    where: (node) => isWritten(node) && isIncoming(node),
  },
  {
    label: "bearer tokens",
    triggers: ['"Bearer"', '"Bearer "', "'Bearer'", '"bearer"'],
    path: /auth|middleware|guard|security|server|web/i,
    beside: REFUSALS,
    text: /^bearer ?$/i,
    where: (node) =>
      (isCompared(node) ||
        (/\bbearer\b/.test(wordsOf(enclosing(node, "binding")?.name ?? "")) && !enclosing(node, "function"))) &&
      isIncoming(node) &&
      !/\b(?:token type|oauth)\b/.test(wordsOf(textUnder(parentOf(node) ?? []))),
  },
  {
    label: "a key in the request",
    triggers: ["apikey", "api_key", "auth_token", "api_token"],
    beside: REFUSALS,
    pattern: /[([]["':](?:api_?key|(?:auth|api)_token)["'\]]/i,
    text: /^(?:api_?key|(?:auth|api)_token)$/i,
    where: (node) => isRequestParameter(node) && /auth|verify|valid|require|check|login/.test(contextOf(node)),
  },
  {
    label: "a key that it checks",
    triggers: [
      "apikey",
      "api_key",
      "apitoken",
      "api_token",
      "authtoken",
      "auth_token",
      "admintoken",
      "admin_token",
      "master_key",
    ],
    beside: REFUSALS,
    pattern: /(?:key|token)\)? [!=]==? (?!["']|nil|null)|[!=]==? [\w.$>-]{0,60}(?:key|token)\b|compare|equal/i,
    reads: /(?:key|token|secret)$/i,
    where: isCheckedKey,
  },
  {
    label: "a credential in a request header",
    triggers: ["HeaderName", "header_name", "KeyHeader", "key_header", "TokenHeader", "token_header"],
    beside: REFUSALS,
    pattern: /(?:keys?|tokens?|auth)_?header(?:_?name)?[)\]]/i,
    calls: /^(?:req|request|r|c|ctx)\.(?:req\.|Request\.)?(?:(?:get_?)?header(?:Line)?|headers?\.get|get)$/i,
    where: readsConfiguredHeader,
  },
  {
    label: "a key that it checks",
    triggers: ["apikey", "api_key", "apitoken", "api_token", "bearer", "apisecret", "api_secret"],
    beside: REFUSALS,
    pattern:
      /(?:check|verify|validate|authenticate|requires?|valid)_?(?:api_?(?:key|token|secret)|bearer)|(?:key|token)_?(?:required|auth)/i,
    definesFunction: CHECKS_KEY,
    where: (node) => isIncoming(node) && !OF_PROVIDER.test(contextOf(node)),
  },
  {
    label: "a token in each call",
    triggers: ["validateToken", "validate_token", "verifyToken", "checkToken"],
    path: /rpc/i,
    calls: /(?:^|\.)(?:validate|verify|check)_?token$/i,
  },
];
