import { codeOf, memo, type Node, type Project, wordsOf } from "../kit/index.ts";

export type SecretKind = "password" | "token" | "key";

/** A file without any of these names no credential. */
export const SECRET_WORDS = [
  ...["passw", "passphrase", "token", "secret", "apikey", "api_key", "api-key", "authorization", "credential"],
  ...["privatekey", "private_key", "accesskey", "access_key", "encryptionkey", "encryption_key", "connection_string"],
];

/** A file with one of these keeps some values out of its logs. */
export const HIDING_WORDS = ["redact", "mask", "sanitiz", "sanitis", "obfuscat", "scrub", "censor", "sensitive"];

export const VARIABLE_NAME = /^[A-Z][A-Z\d_]{2,80}$/;
export const PIPED = /\b(?:stdin|standard input)\b/i;

const HOLDS_ITS_VALUE = / (?:value|string|str|text|plain|plaintext|raw|bytes|b64|base ?64(?: string)?)$/;
const KINDS: [SecretKind, RegExp][] = [
  ["password", /(?:password|passwd|pass ?phrase|\b(?:db|key|smtp|proxy|admin|user|auth|ftp|mysql|pg) (?:pass|pwd))$/],
  ["key", /\b(?:secret|apikey|(?:api|secret|access|private|encryption|signing|master|auth) key)$/],
  ["token", /\b(?:(?:access|auth|api)?token|jwt|bearer)$/],
];
/** The name is a switch, a question, a label or a safe form of the credential. */
const ABOUT_A_SECRET =
  /^(?:is|has|use|uses|no|not|show|hide|ask|needs?|requires?|allow|enable|disable|skip|with|without|should|can|check|validate|verify|print|include|missing|invalid|empty|err|error|msg|label|tpl|tmpl|lbl|txt|btn|min|max|num|forgot|env|flag|opt|key|field|header|param|attr)\b|\b(?:with|masked|mask|redacted|redact|hashed|hash|encrypted|obfuscated|obscured|sanitized|fake|dummy|example|placeholder|public)\b/;
const ISSUED_FOR_ACCESS =
  /(?:access|refresh|auth|oauth2?|bearer|api|id|session|personal|github|gh|gitlab|bot|slack|npm|vault|jwt|registry|deploy|admin|service|private|secret|security|login|installation|enterprise|app) ?token$|\bjwt$/;
const OTHER_TOKEN =
  /\b(?:cancel|cancell?ation|page|next|prev|previous|continuation|pagination|sync|resume|csrf|xsrf|activation|lex|lexer|syntax|first|last|start|end|open|close|closing|opening|left|right|peek|eof|eos|bos|pad|unk|sep|stop|special|design|theme|colou?r|lock|progress|idempotency|change|injection|type|name|operator|keyword|identifier|comment|inline|block|per|count|parse|unexpected|expected|observer|process|shutdown|cursor|json|arg|option|word) token$/;
const ABOUT_ACCESS = [
  ...["authorization", "bearer", "oauth", "credential", "authenticat", "login", "api_key", "apikey"],
  ...["access_token", "accesstoken", "auth_token", "authtoken"],
  ...["GITHUB_TOKEN", "API_TOKEN", '_TOKEN"', "_TOKEN'", "_TOKEN;"],
];
const ABOUT_PARSING = ["lexer", "tokeniz", "tokenis", "tokenkind", "tokentype.", "tokenstream", "tiktoken"];

/** What kind of credential a variable of the environment, an option or a settings key holds, by its name. */
export function secretKindOf(name: string): SecretKind | undefined {
  if (!/pass|pwd|secret|key|token|jwt|bearer/i.test(name)) return undefined;
  const words = wordsOf(name).replace(HOLDS_ITS_VALUE, "");
  const kind = KINDS.find(([, pattern]) => pattern.test(words))?.[0];
  return kind && !ABOUT_A_SECRET.test(words) && !OTHER_TOKEN.test(words) ? kind : undefined;
}

/** Whether a name can only be a credential's: `accessToken`, but not a bare `token` or `secret`. */
export function isPlainlySecret(name: string): boolean {
  const kind = secretKindOf(name);
  if (/^secrets?$/i.test(name)) return false;
  return kind === "token" ? ISSUED_FOR_ACCESS.test(wordsOf(name).replace(HOLDS_ITS_VALUE, "")) : kind !== undefined;
}

const CARRIER =
  /\b(?:(?:conn|connection) (?:str|string)|(?:database|postgres|mysql|mongo|mongodb|redis|amqp) (?:ur[li]|dsn)|db ?(?:string|dsn)|(?:auth|authorization|cookie) header|(?:session|auth) cookies?)$/;

/** Whether a name is that of a text with a credential inside: a connection string, a sign-in header or cookie. */
export function carriesSecret(name: string): boolean {
  const words = /conn|ur[li]|dsn|header|cookie|^db/i.test(name) ? wordsOf(name) : "";
  return CARRIER.test(words) && !ABOUT_A_SECRET.test(words) && !/\b(?:safe|clean|display)\b/.test(words);
}

const filesAboutAccess = () => new Map<string, boolean>();

/** Whether a file is about signing in, and not about parsing. */
export function isAboutAccess(project: Project, path: string): boolean {
  return memo(
    project.get(filesAboutAccess),
    path,
    () => project.mentions(path, ABOUT_ACCESS) && !project.mentions(path, ABOUT_PARSING),
  );
}

/** Whether an identifier names a credential where it stands. A bare `token` does in a file about signing in. */
export function namesSecret(project: Project, name: string, at: Node): boolean {
  return secretKindOf(name) !== undefined && (isPlainlySecret(name) || isAboutAccess(project, codeOf(at).path));
}

/** The last part of `auth.apiKey`, as words. */
export const wordsOfKey = (name: string) => wordsOf(name.split(".").at(-1) ?? "").split(" ");
