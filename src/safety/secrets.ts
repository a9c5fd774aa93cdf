const MASK = "****";

/** Formats that their issuers publish, so a match is a credential wherever it stands. */
const ISSUED_TOKEN = new RegExp(
  [
    String.raw`\b(?:gh[pousr]_|github_pat_|glpat-|npm_|hf_|dckr_pat_|pypi-AgE|[sr]k_live_|sk-(?:proj-|ant-)?|xox[abeprs]-|AIza|SG\.|whsec_|shp(?:at|ss)_|dop_v1_|hvs\.|GOCSPX-|AGE-SECRET-KEY-)(?=[\w.-]{0,40}\d)[\w.-]{20,300}`,
    String.raw`\b(?:AKIA|ASIA)[A-Z\d]{16}\b`,
    String.raw`(?<![\w-])eyJ[\w-]{8,2000}\.eyJ[\w-]{8,4000}\.[\w-]{8,2000}`,
  ].join("|"),
  "g",
);
const PRIVATE_KEY =
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----)(?:\\[nr]|\s){0,20}[\w+/=]{16}(?:[\w+/=\s]|\\[nr]){0,8000}/g;
/** A line from the body of a key, which an excerpt can quote without the header. */
const KEY_LINE =
  /^([ \t"'`+]{0,40})(?=\S{0,60}[a-z])(?=\S{0,60}[A-Z])(?=\S{0,60}\d)[A-Za-z\d+/]{64,76}(?=[\\"'`=]|$)/gm;
const URL_PASSWORD = /(:\/\/[^\s:/@"'`]{0,100}:)(?![$%{<])[^\s/"'`]{1,200}(?=@)/g;
const WEBHOOK = /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]{20,200}/g;
const AUTHORIZATION = /\b((?:Bearer|Basic) )(?=[\w.+/=-]{0,40}\d)[\w.+/=-]{16,2000}/g;
const CURL_USER = /(\bcurl [^\n]{0,200}?(?:-u|--user) ["']?[\w.@-]{1,100}:)(?![$%{<])[^\s"']{1,200}/g;
/** Each keeps its first group. Most scans meet none of the clues, and so never compile the patterns. */
const LED_SECRETS: [clue: RegExp, pattern: RegExp][] = [
  [/PRIVATE KEY/, PRIVATE_KEY],
  [/^[ \t"'`+]{0,40}[A-Za-z\d+/]{64}/m, KEY_LINE],
  [/@/, URL_PASSWORD],
  [/hooks/, WEBHOOK],
  [/Bearer |Basic /, AUTHORIZATION],
  [/curl /, CURL_USER],
];

const SECRET_WORD =
  "(?:password|passwd|passphrase|secret|token|[_-](?:pass|pwd)|(?:api|access|secret|private|auth|signing|encryption|master|license|account)[_-]?key(?:_base)?)";
const MAY_NAME_SECRET = new RegExp(SECRET_WORD, "i");
const SECRET_NAME = new RegExp(`${SECRET_WORD}$`, "i");
const TYPE = String.raw`(?:(?:: ?| )&?(?:'static )?(?:string|str)\??|\[\])?`;
const GAP = String.raw`[ \t]{0,20}`;
const ASSIGNMENT = String.raw`(?:["']\]?)?${TYPE}${GAP}(?::=|=>|[:=])${GAP}`;
/** As in `getenv("API_KEY") or "…"`. */
const FALLBACK = String.raw`(?:["'][\])]?)? ?(?:\|\||\?\?|\?:| or |\.(?:unwrap_or|orElse)\() ?`;
/** After an option's name, among the rest of its declaration. */
const DEFAULT = String.raw`(?:["'=:,]| [<[])(?:[^\n;]|\n(?= )){0,200}?\bdefault(?:_?value)?["']? ?[=:(] ?`;
const QUOTED = String.raw`(?<quote>["'\x60])(?<value>[^\n"'\x60]{4,500})(?=\k<quote>)`;

const QUOTED_SECRET = new RegExp(`(${SECRET_WORD}(?:${ASSIGNMENT}|${FALLBACK})[bru@]?)${QUOTED}`, "gi");
const DEFAULT_SECRET = new RegExp(`(${SECRET_WORD}${DEFAULT})${QUOTED}`, "gi");
/** The arguments that follow a secret's name in a call. Any of them may be its default. */
const LATER_ARGUMENTS = new RegExp(
  String.raw`(${SECRET_WORD}(?: [<[][\w-]{1,30}[>\]])?["'])((?:,\s{0,40}(?:"[^\n"]{0,200}"|'[^\n']{0,200}')){1,3})`,
  "gi",
);
const BARE_SECRET = new RegExp(
  String.raw`(${SECRET_WORD})(:-|${ASSIGNMENT}|>|(?<=(?:--|ENV )[\w-]{3,40}) )(?![$])([^\s"'\x60<&;]{4,500})`,
  "gi",
);

const REFERENCE = /^[$%{<*~/#@^]|^\.{1,2}\/|^--|^[A-Z_]{1,100}$|^[A-Z]{1,40}_[A-Z\d_]{1,100}$|^https?:/;
const NO_VALUE = /^(?:true|false|null|none|nil|undefined|string|required|optional|write|read)$/i;
/** The text between two strings, as in `ask("Password: ", "hidden")`. */
const BETWEEN_STRINGS = /^[\s,)\]}+;.]/;
const ABOUT_A_SECRET = /^[\w .-]{0,60}(?:password|secret|token|key)(?:\d?| .*|: ?)$/i;
const TECHNICAL_WORD = /^(?:base|sha|utf-?|oauth|u?int|float|[hre]s|ed|x|argon|pbkdf|aes-?)\d{1,5}[a-z]{0,10}$/i;
const HELP_TEXT = /[a-z] [a-z]/i;
const ONE_WORD = /(?<=["'])[^\s"']{6,200}(?=["'])/g;
const QUOTE = /["'`]/;
const CODE_MARK = /[.([,]/;

export function findIssuedToken(text: string): string | undefined {
  return text.match(ISSUED_TOKEN)?.[0] ?? text.match(PRIVATE_KEY)?.[0];
}

/** Replaces whatever looks like a credential's value. */
export function maskSecrets(text: string): string {
  let masked = text.replace(ISSUED_TOKEN, (token) => token.slice(0, 4) + MASK);
  for (const [clue, pattern] of LED_SECRETS) if (clue.test(masked)) masked = masked.replace(pattern, `$1${MASK}`);
  if (!MAY_NAME_SECRET.test(masked)) return masked;
  if (QUOTE.test(masked)) {
    masked = masked
      .replace(QUOTED_SECRET, maskQuoted)
      .replace(DEFAULT_SECRET, maskDefault)
      .replace(LATER_ARGUMENTS, maskArguments);
  }
  return masked.replace(BARE_SECRET, maskBare);
}

/** An option's default as it may be shown: a secret option's is masked, whatever it looks like. */
export function shownDefault(option: { long?: string; env?: string; default?: string }): string | undefined {
  const { long = "", env = "", default: value } = option;
  const isSecret = value && (SECRET_NAME.test(long) || SECRET_NAME.test(env)) && isLiteral(value);
  return isSecret ? MASK : value;
}

function isLiteral(value: string): boolean {
  return !REFERENCE.test(value) && !NO_VALUE.test(value);
}

function maskQuoted(all: string, lead: string, quote: string, value: string): string {
  const isSentence = /^[A-Z][a-z]{0,20} /.test(value);
  const isSecret = isLiteral(value) && !isSentence && !BETWEEN_STRINGS.test(value) && !ABOUT_A_SECRET.test(value);
  return isSecret ? lead + quote + MASK : all;
}

/** Unless the default belongs to an option that is declared after the secret one. */
function maskDefault(all: string, lead: string, quote: string, value: string): string {
  return /\)\n|\},/.test(lead) ? all : maskQuoted(all, lead, quote, value);
}

/** One word of letters and digits that is no name of anything. */
function looksRandom(value: string): boolean {
  if (!/^\S{6,}$/.test(value) || !/\d/.test(value) || !/[a-z]/i.test(value)) return false;
  return isLiteral(value) && !TECHNICAL_WORD.test(value) && !ABOUT_A_SECRET.test(value);
}

/** Any word is a default after a variable's name or beside an option's help. Elsewhere it has to look random. */
function maskArguments(_all: string, name: string, rest: string): string {
  const declares = name === name.toUpperCase() || HELP_TEXT.test(rest);
  const isSecret = (value: string) =>
    looksRandom(value) || (declares && isLiteral(value) && !ABOUT_A_SECRET.test(value) && !TECHNICAL_WORD.test(value));
  return name + rest.replace(ONE_WORD, (value) => (isSecret(value) ? MASK : value));
}

function maskBare(all: string, name: string, sign: string, value: string): string {
  // As `.env` files, shells and Compose write it. Elsewhere a value without quotes is more often code.
  const isSetting =
    name === name.toUpperCase() && /^(?:=|:-|: )$/.test(sign) && !/[([]|,$|^\w{1,20}\.env\./.test(value);
  const isSecret = isSetting ? isLiteral(value) : looksRandom(value) && !CODE_MARK.test(value);
  return isSecret && !value.startsWith("=") ? name + sign + MASK : all;
}
