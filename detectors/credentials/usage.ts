import { citeAll } from "../cli/fact.ts";
import { secretArgumentsOf } from "../commands/behaviour/secret-arguments.ts";
import type { Cli } from "../commands/inventory.ts";
import { prompts } from "../effects/index.ts";
import {
  absent,
  type CallNode,
  type Code,
  codeOf,
  collectCode,
  constantOf,
  dotted,
  type Fact,
  type Findings,
  familyOf,
  fileNameOf,
  firstOf,
  type Node,
  nameOf,
  type Project,
  parentOf,
  presentIf,
  receiverOf,
  wordsOf,
} from "../kit/index.ts";
import { connectionPasswords, otherProofs } from "./connecting.ts";
import { mayHoldSecret } from "./mentions.ts";
import { isPlainlySecret, SECRET_WORDS } from "./names.ts";
import { optionSourcesOf, sourcesIn } from "./sources.ts";

const PLAIN_MENTION =
  /passw|passphrase|secret|api_?key|(?:access|auth|refresh|bearer|api|session|jwt)_?token|(?:private|access|encryption)_?key|Authorization/i;
/** Calls that sign a request in, load or use a private key, or check a password. */
const SIGN_IN_CALLS =
  `PasswordAuthentication NetworkCredential UsernamePasswordCredentials UsernamePasswordCredentialsProvider
  AuthenticationHeaderValue StaticTokenSource WithHostKeyPath WithHostKeyPEM ParsePrivateKey
  ParseRawPrivateKey ParsePrivateKeyWithPassphrase ParseRawPrivateKeyWithPassphrase NewPublicKeysFromFile NewSSHAgentAuth
  userauth_password userauth_pubkey_file userauth_agent ssh_key_from_agent userpass_plaintext add_ssh_key_from_file
  openssl_sign openssl_pkey_get_private load_pem_private_key load_ssh_private_key createPrivateKey PKCS8EncodedKeySpec
  password_verify CompareHashAndPassword checkpw GenerateFromPassword hashpw HtpasswdFile check_password_hash
  generate_password_hash password_hash BCryptPasswordEncoder VerifyHashedPassword
  PlainAuth CRAMMD5Auth NewStaticCredentialsProvider NewStaticV4 BasicAWSCredentials sasl_checkpass sasl_server_start
  pam_authenticate ldap_sasl_bind_s ldap_simple_bind_s simple_bind_s`.split(/\s+/);
const SCHEME_CALL = /^(?:set_?|with_?|HTTP)?(?:basic|bearer|digest)_?auth$/i;
const SIGN_IN_WORDS = [
  ...["basic", "bearer", "digest"].flatMap((scheme) => [`${scheme}auth`, `${scheme}_auth`]),
  ...SIGN_IN_CALLS,
];
const signsIn = (call: CallNode) =>
  call.args.length > 0 && (SCHEME_CALL.test(nameOf(call)) || SIGN_IN_CALLS.includes(nameOf(call)));
/** A URL parser, a form widget and a certificate viewer have these too, and sign in to nothing. */
const EVERYDAY_NAME = /^(?:m )?(?:password|passwd|private key)$/;
const URL_TYPE_FILE = /(?:^|\/)_?ur[li]s?\.\w{1,5}$/i;
const INSTALLER = /(?:^|\/)install\.(?:sh|ps1)$/;
const PURPOSE_WORDS = [
  ...["authenticat", "authoriz", "credential", "login", "log_in", "signin", "sign_in", "account", "proxy", "smtp"],
  ...["ssh", "encrypt", "decrypt", "bcrypt", "keychain", "keyring", "connect(", "apikey", "api_key"],
];
const ABOUT_ACCESS = /auth|credential|login|account|secur|session|token|client/i;
/** Hash functions and scanners have secrets too, so the word needs to say whose it is. */
const OTHER_SECRET =
  /(?<!\b(?:client|api|app|jwt|shared|webhook|signing|consumer|auth|oauth|session|token|totp|access|key)) secret$|^(?:jwt|secret value)$/;
const FOR_SIGNING_IN = /\b(?:(?:auth|bearer|oauth) token|(?:auth|admin|db|smtp|proxy) password|api key|client secret)$/;
const CHARACTERS_PER_MENTION = 20_000;
const MOST_MENTIONS = 4;
const SAVES = /^(?:set|put|append)(?:_?(?:value|string|item))?$/i;
const ENOUGH_SITES = 3;
const CREDENTIAL_FILE = /auth(?!ors?\b)|credential|login|passw|secret|keyring|keychain/i;
/** With at most this share of the files unread, the others would show some trace of a credential. */
const NEGLIGIBLE_SHARE = 0.1;

/** `settings.setValue("password", password)` */
function savesIn(code: Code): Node[] {
  const isSecretKey = (node: Node) => {
    const key = node.kind === "field" ? node.value : node;
    return key.kind === "string" && !key.value.includes(" ") && isPlainlySecret(key.value);
  };
  const isHeld = (node: Node) =>
    node.kind !== "string" &&
    [node, node.kind === "call" ? receiverOf(node) : undefined].some((one) => isPlainlySecret(nameOf(one)));
  return code
    .all("call")
    .filter((call) => SAVES.test(nameOf(call)) && call.args.some(isSecretKey) && call.args.some(isHeld));
}

/** `{"password": password}` and `entry["password"] = password` */
function entriesIn(code: Code): Node[] {
  const holds = (key: string, value: Node) =>
    (value.kind === "name" || value.kind === "member") &&
    !key.includes(" ") &&
    [key, value.name].every((name) => isPlainlySecret(name) && !OTHER_SECRET.test(wordsOf(name))) &&
    // A table of tokens or labels maps such keys to constants.
    /[a-z]/.test(value.name) &&
    (value.kind === "name" || !/^[A-Z]/.test(nameOf(value.object)));
  return [
    ...code.all("field").filter(({ name, value }) => holds(name, value)),
    ...code
      .all("assign")
      .filter(
        ({ target, value }) =>
          target.kind === "index" && target.index?.kind === "string" && holds(target.index.value, value),
      ),
  ];
}

/** Variables, parameters and fields that hold a credential, `Authorization` headers being set, and saves and prompts. */
function handlingIn(project: Project, code: Code): Node[] {
  const isLabel = (value: Node | undefined) =>
    value?.kind === "literal" ? value.value !== null : value?.kind === "string" && value.value !== "";
  const isAboutSignIn = CREDENTIAL_FILE.test(code.path) || project.mentions(code.path, PURPOSE_WORDS);
  const hasPurpose = !URL_TYPE_FILE.test(code.path) && (isAboutSignIn || project.surface("service") !== undefined);
  const held = code.all("binding").filter((binding) => {
    const owner = parentOf(binding);
    const isVariant = owner?.kind === "class" && owner.flavor === "enum";
    // C names its status codes in capitals, as in `STATUS_WRONG_PASSWORD`.
    const isMacro = familyOf(binding) === "c" && !/[a-z]/.test(binding.name);
    return (
      !isMacro &&
      isPlainlySecret(binding.name) &&
      !OTHER_SECRET.test(wordsOf(binding.name)) &&
      (hasPurpose || !EVERYDAY_NAME.test(wordsOf(binding.name))) &&
      !isVariant &&
      !isLabel(binding.value) &&
      !/bool|regex/i.test(binding.type ?? "")
    );
  });
  // What a library asks for at a prompt is its caller's.
  const asked = project.surface("cli")
    ? prompts.in(project, code).flatMap(({ asks, node }) => (asks === "secret" ? [node] : []))
    : [];
  return [
    ...authorizationHeadersIn(project, code),
    ...held,
    ...(hasPurpose || project.surface("desktop") ? entriesIn(code) : []),
    ...(URL_TYPE_FILE.test(code.path) ? [] : savesIn(code)),
    ...asked,
  ];
}

export function authorizationHeadersIn(project: Project, code: Code): Node[] {
  const isHeader = (node: Node | undefined) => {
    const isNamed = node?.kind === "string" || /authoriz|auth_?header|^key$/i.test(nameOf(node));
    return node && isNamed && /^authorization$/i.test(constantOf(project, node) ?? "");
  };
  return [
    ...code
      .all("call")
      .filter(
        (call) => call.args.length === 2 && /set|add|put|header|insert/i.test(nameOf(call)) && isHeader(call.args[0]),
      ),
    ...code.all("field").filter(({ name, value }) => name === "Authorization" && value.kind !== "string"),
    ...code
      .all("assign")
      .filter(({ target }) =>
        target.kind === "index" ? isHeader(target.index) : /headers\.authorization$/i.test(dotted(target)),
      ),
  ];
}

/** A field such as `authToken` that its file, or another, goes on to read. */
function isInUse(project: Project, files: readonly string[], field: Node): boolean {
  const code = codeOf(field);
  if (!FOR_SIGNING_IN.test(wordsOf(nameOf(field)))) return false;
  return (
    code.all("member").filter(({ name }) => name === nameOf(field)).length > 1 ||
    (parentOf(field)?.kind === "class" &&
      files.some((path) => path !== code.path && project.mentions(path, [`.${nameOf(field)}`])))
  );
}

/** Parsing a long file is dear, and one that handles a credential names it more than in passing. */
function isWorthParsing(project: Project, path: string): boolean {
  if (!mayHoldSecret(project, path)) return false;
  const length = project.text(path)?.length ?? 0;
  return mayHoldSecret(project, path, Math.min(MOST_MENTIONS, Math.ceil(length / CHARACTERS_PER_MENTION) || 1));
}

/** Code that went unread matters only when it is much of the product, or seems to be about credentials. */
function doubtOver(project: Project, files: readonly string[]): Fact | undefined {
  const readable = project.fact("product.readable");
  if (readable.state === "unknown") return readable;
  const unread = files.filter((path) => !project.isReadable(path));
  const isMuch = unread.length > files.length * NEGLIGIBLE_SHARE;
  const isSuspect = (path: string) =>
    !project.isReadable(path)
      ? isMuch || CREDENTIAL_FILE.test(fileNameOf(path))
      : !INSTALLER.test(path) && mayHoldSecret(project, path, ENOUGH_SITES) && project.mentions(path, PURPOSE_WORDS);
  const suspects = { files: files.filter(isSuspect), triggers: SECRET_WORDS, pattern: PLAIN_MENTION };
  return collectCode(project, { ...suspects, find: () => [] }).gap;
}

/** The calls that sign in, use a private key or check a password. */
export function signInsOf(project: Project, files: readonly string[]): Findings<Node> {
  const find = (code: Code) => code.all("call").filter(signsIn);
  return collectCode(project, { files, triggers: SIGN_IN_WORDS, find, limit: ENOUGH_SITES });
}

/** Whether some files take, store or issue credentials. */
export function credentialUse(project: Project, files: readonly string[], clis: Cli[]): Fact {
  const commands = clis.flatMap((cli) => cli.commands);
  const likeliestFirst = files
    .filter((path) => !/\.(?:d\.[cm]?ts|pyi)$/.test(path))
    .sort((a, b) => Number(ABOUT_ACCESS.test(b)) - Number(ABOUT_ACCESS.test(a)));
  const cited = (places: Parameters<typeof citeAll>[1]) => presentIf(citeAll(project, places));
  return firstOf(
    () => cited([...commands.flatMap(secretArgumentsOf), ...commands.flatMap(optionSourcesOf)]),
    () => {
      const { hits } = collectCode(project, {
        files: likeliestFirst.filter((path) => isWorthParsing(project, path)),
        triggers: SECRET_WORDS,
        pattern: PLAIN_MENTION,
        find: (code) => handlingIn(project, code),
        limit: ENOUGH_SITES,
      });
      // One variable with such a name is as often a coincidence.
      return cited(hits.filter((hit) => hits.length > 1 || hit.kind !== "binding" || isInUse(project, files, hit)));
    },
    () => cited(signInsOf(project, files).hits),
    () => cited(sourcesIn(project, files).hits),
    () => cited(connectionPasswords(project, likeliestFirst)),
    () => cited(otherProofs(project, likeliestFirst)),
    () => doubtOver(project, likeliestFirst) ?? absent(),
  );
}
