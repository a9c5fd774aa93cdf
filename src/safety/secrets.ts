const MASK = "****";

/** Formats that their issuers publish, so a match is a credential wherever it stands. */
const ISSUED_TOKEN = new RegExp(
  [
    String.raw`\b(?:gh[pousr]_|github_pat_|glpat-|npm_|hf_|dckr_pat_|pypi-AgE|[sr]k_live_|sk-(?:proj-|ant-)?|xox[abeprs]-|AIza|SG\.)(?=[\w.-]{0,40}\d)[\w.-]{20,300}`,
    String.raw`\b(?:AKIA|ASIA)[A-Z\d]{16}\b`,
    String.raw`\beyJ[\w-]{8,2000}\.eyJ[\w-]{8,4000}\.[\w-]{8,2000}`,
  ].join("|"),
  "g",
);
const PRIVATE_KEY = /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)(?:\\n|\s){0,20}[\w+/=]{16}(?:[\w+/=\s]|\\n){0,8000}/g;
const URL_PASSWORD = /(:\/\/[^\s:/@"'`]{0,100}:)(?![$%{<])[^\s/@"'`]{1,200}(?=@)/g;
const AUTHORIZATION = /\b((?:Bearer|Basic) )(?=[\w.+/=-]{0,40}\d)[\w.+/=-]{16,2000}/g;
const NAMED_SECRET =
  /((?:password|passwd|passphrase|secret|token|(?:api|access|secret|private)[_-]?key)["']?(?:: ?&?(?:string|str))?[ \t]{0,20}(?::=|=>|[:=])[ \t]{0,20})(["'`]?)([^\s"'`]{6,500})/gi;

export function findIssuedToken(text: string): string | undefined {
  return text.match(ISSUED_TOKEN)?.[0] ?? text.match(PRIVATE_KEY)?.[0];
}

/** Replaces whatever looks like a credential's value. */
export function maskSecrets(text: string): string {
  return text
    .replace(ISSUED_TOKEN, (token) => token.slice(0, 4) + MASK)
    .replace(PRIVATE_KEY, `$1${MASK}`)
    .replace(URL_PASSWORD, `$1${MASK}`)
    .replace(AUTHORIZATION, `$1${MASK}`)
    .replace(NAMED_SECRET, (all, lead: string, quote: string, value: string) =>
      isLiteralSecret(value, quote !== "") ? lead + quote + MASK : all,
    );
}

function isLiteralSecret(value: string, isQuoted: boolean): boolean {
  const isReference = /^[$%{<*]|^[A-Z_]+$/.test(value);
  if (isQuoted) return !isReference && !/^[\w.-]{0,40}(?:password|secret|token|key)$/i.test(value);
  // Without quotes it is more often code than a value.
  return !isReference && /\d/.test(value) && !/[.([<,;]/.test(value);
}
