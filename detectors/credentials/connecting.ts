import {
  type Code,
  collectCode,
  dotted,
  enclosing,
  type Node,
  nameOf,
  type Project,
  parentOf,
  wordsOf,
} from "../kit/index.ts";
import { mayHoldSecret } from "./mentions.ts";
import { carriesSecret } from "./names.ts";

/** Parsers and formatters of addresses have a password too, and connect to nothing. */
const ABOUT_ADDRESSES = /ur[li]|pars|format/i;
const CONNECTING_WORDS = ["connect", "sql.Open", "dial", "database/sql"];
const PASSWORD_PART = /^(?:get_?)?(?:password|passwd)$/i;
const SETTINGS =
  /\b(?:param(?:eter)?s|opt(?:ion)?s|conf|config|configuration|cfg|settings|dsn|user|info|ur[li]|parsed)\b/;
const ENOUGH_READS = 2;

/** `$parameters->password`, `options[:password]` and `address.User.Password()` */
function passwordReads(code: Code): Node[] {
  const isRead = (node: Node, user = parentOf(node)) => !(user?.kind === "assign" && user.target === node);
  return [
    ...code.all("member").filter(({ name }) => PASSWORD_PART.test(name)),
    ...code.all("index").filter(({ index }) => index?.kind === "string" && PASSWORD_PART.test(index.value)),
  ].filter((node) => isRead(node) && SETTINGS.test(wordsOf(dotted(node.object))));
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
