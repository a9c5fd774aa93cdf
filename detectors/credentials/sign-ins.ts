import {
  type CallNode,
  type Code,
  collectCode,
  dotted,
  enclosing,
  type Findings,
  isAssignedTo,
  type Node,
  nameOf,
  type Project,
  wordsOf,
} from "../kit/index.ts";
import { mayHoldSecret } from "./mentions.ts";
import { carriesSecret } from "./names.ts";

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
const ENOUGH_SIGN_INS = 3;

const signsIn = (call: CallNode) =>
  call.args.length > 0 && (SCHEME_CALL.test(nameOf(call)) || SIGN_IN_CALLS.includes(nameOf(call)));

/** The calls that sign in, use a private key or check a password. */
export function signInsOf(project: Project, files: readonly string[]): Findings<Node> {
  const find = (code: Code) => code.all("call").filter(signsIn);
  return collectCode(project, { files, triggers: SIGN_IN_WORDS, find, limit: ENOUGH_SIGN_INS });
}

/** Parsers and formatters of addresses have a password too, and connect to nothing. */
const ABOUT_ADDRESSES = /ur[li]|pars|format/i;
const CONNECTING_WORDS = ["connect", "sql.Open", "dial", "database/sql"];
const PASSWORD_PART = /^(?:get_?)?(?:password|passwd)$/i;
const SETTINGS =
  /\b(?:param(?:eter)?s|opt(?:ion)?s|conf|config|configuration|cfg|settings|dsn|user|info|ur[li]|parsed)\b/;
const ENOUGH_READS = 2;

/** `$parameters->password`, `options[:password]` and `address.User.Password()` */
function passwordReads(code: Code): Node[] {
  return [
    ...code.all("member").filter(({ name }) => PASSWORD_PART.test(name)),
    ...code.all("index").filter(({ index }) => index?.kind === "string" && PASSWORD_PART.test(index.value)),
  ].filter((node) => !isAssignedTo(node) && SETTINGS.test(wordsOf(dotted(node.object))));
}

/** A client of a database or a broker takes its password out of the connection's settings. */
export function connectionPasswords(project: Project, files: readonly string[]): Node[] {
  const { hits } = collectCode(project, {
    files: files.filter((path) => mayHoldSecret(project, path) && !ABOUT_ADDRESSES.test(path)),
    triggers: CONNECTING_WORDS,
    find: passwordReads,
    limit: ENOUGH_READS,
  });
  return hits.length >= ENOUGH_READS ? hits : [];
}

const KEY_LOADERS = ["LoadX509KeyPair", "X509KeyPair", "load_cert_chain", "CreateFromPemFile", "loadKeyMaterial"];
const CLIENT_KEY_SETTERS = ["with_client_auth_cert", "CURLOPT_SSLKEY", "CURLOPT_USERPWD", "CURLOPT_XOAUTH2_BEARER"];
const COOKIE_WORDS = ["authcookie", "auth_cookie"];

function proofsIn(code: Code): Node[] {
  // A server's own certificate lets it in nowhere.
  const isClients = (names: string[]) => names.some((name) => /client(?!_?ca)/i.test(name));
  return [
    ...code
      .all("call")
      .filter((call) =>
        KEY_LOADERS.includes(nameOf(call))
          ? isClients([...call.args.map((one) => dotted(one)), enclosing(call, "function")?.name ?? ""])
          : [call, ...call.args].some((one) => CLIENT_KEY_SETTERS.includes(nameOf(one))),
      ),
    ...code
      .all("binding")
      .filter(
        ({ name, type = "", value }) =>
          /auth_?cookie/i.test(name) && carriesSecret(name) && !/bool/i.test(type) && value?.kind !== "string",
      ),
  ];
}

/** Credentials that go by other names: a client's certificate, and the cookies of a signed-in session. */
export function otherProofs(project: Project, files: readonly string[]): Node[] {
  const triggers = [...KEY_LOADERS, ...CLIENT_KEY_SETTERS, ...COOKIE_WORDS];
  return collectCode(project, { files, triggers, find: proofsIn, limit: 1 }).hits;
}
