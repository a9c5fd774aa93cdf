import { citeAll } from "../cli/fact.ts";
import { secretArgumentsOf } from "../commands/behaviour/secret-arguments.ts";
import type { Cli } from "../commands/inventory.ts";
import { prompts } from "../effects/index.ts";
import {
  absent,
  type Code,
  collectCode,
  constantOf,
  dotted,
  type Fact,
  familyOf,
  firstOf,
  type Node,
  nameOf,
  type Project,
  parentOf,
  present,
  presentIf,
  receiverOf,
  searchCode,
  wordsOf,
} from "../kit/index.ts";
import { mayHoldSecret } from "./mentions.ts";
import { isPlainlySecret, SECRET_WORDS } from "./names.ts";
import { optionSourcesOf, sourcesIn } from "./sources.ts";

const PLAIN_MENTION =
  /passw|passphrase|secret|api_?key|(?:access|auth|refresh|bearer|api|session|jwt)_?token|(?:private|access|encryption)_?key|Authorization/i;
/** Calls that sign a request in, or load or make a key for it. */
const SIGNS_IN =
  /^(?:(?:set_?|with_?)?(?:basic|bearer|digest)_?auth|HTTP(?:Basic|Digest)Auth|PasswordAuthentication|NetworkCredential|UsernamePasswordCredentials(?:Provider)?|AuthenticationHeaderValue|Parse(?:Raw)?PrivateKey(?:WithPassphrase)?|WithHostKey(?:Path|PEM)|StaticTokenSource|userauth_(?:password|pubkey_file|agent))$/i;
const SIGN_IN_WORDS = [
  ...["basic", "bearer", "digest"].flatMap((scheme) => [`${scheme}auth`, `${scheme}_auth`]),
  ...["PasswordAuthentication", "NetworkCredential", "UsernamePasswordCredentials", "AuthenticationHeaderValue"],
  ...["ssh.Parse", "WithHostKey", "StaticTokenSource", "userauth_"],
];
const ABOUT_ACCESS = /auth|credential|login|account|secur|session|token|client/i;
/** Hash functions and scanners have secrets too, so the word needs to say whose it is. */
const OTHER_SECRET =
  /(?<!\b(?:client|api|app|jwt|shared|webhook|signing|consumer|auth|oauth|session|token|totp|access|key)) secret$|^jwt$/;
const SAVES = /^(?:set|put|append)(?:_?(?:value|string|item))?$/i;
const ENOUGH_SITES = 3;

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

/** Variables, parameters and fields that hold a credential, `Authorization` headers being set, and saves and prompts. */
function handlingIn(project: Project, code: Code): Node[] {
  const isLabel = (value: Node | undefined) =>
    value?.kind === "literal" ? value.value !== null : value?.kind === "string" && value.value !== "";
  const held = code.all("binding").filter((binding) => {
    const owner = parentOf(binding);
    const isVariant = owner?.kind === "class" && owner.flavor === "enum";
    // C names its status codes in capitals, as in `STATUS_WRONG_PASSWORD`.
    const isMacro = familyOf(binding) === "c" && !/[a-z]/.test(binding.name);
    return (
      !isMacro &&
      isPlainlySecret(binding.name) &&
      !OTHER_SECRET.test(wordsOf(binding.name)) &&
      !isVariant &&
      !isLabel(binding.value) &&
      !/bool|regex/i.test(binding.type ?? "")
    );
  });
  // What a library asks for at a prompt is its caller's.
  const asked = project.surface("cli")
    ? prompts.in(project, code).flatMap(({ asks, node }) => (asks === "secret" ? [node] : []))
    : [];
  return [...authorizationHeadersIn(project, code), ...held, ...savesIn(code), ...asked];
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

/** Whether some files take, store or issue credentials. */
export function credentialUse(project: Project, files: readonly string[], clis: Cli[]): Fact {
  const commands = clis.flatMap((cli) => cli.commands);
  const likeliestFirst = files
    .filter((path) => !/\.d\.[cm]?ts$/.test(path))
    .sort((a, b) => Number(ABOUT_ACCESS.test(b)) - Number(ABOUT_ACCESS.test(a)));
  return firstOf(
    () => presentIf(citeAll(project, [...commands.flatMap(secretArgumentsOf), ...commands.flatMap(optionSourcesOf)])),
    () => {
      const { hits, gap } = collectCode(project, {
        files: likeliestFirst.filter((path) => mayHoldSecret(project, path)),
        triggers: SECRET_WORDS,
        pattern: PLAIN_MENTION,
        find: (code) => handlingIn(project, code),
        limit: ENOUGH_SITES,
      });
      // One variable with such a name is as often a coincidence.
      const isEnough = hits.length > 1 || hits.some(({ kind }) => kind !== "binding");
      return isEnough ? present(citeAll(project, hits)) : (gap ?? absent());
    },
    () =>
      searchCode(project, {
        files,
        triggers: SIGN_IN_WORDS,
        find: (code) => code.all("call").filter((call) => SIGNS_IN.test(nameOf(call)) && call.args.length > 0),
      }),
    () => presentIf(citeAll(project, sourcesIn(project, files).hits)),
  );
}
