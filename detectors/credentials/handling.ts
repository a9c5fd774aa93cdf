import { prompts } from "../effects/index.ts";
import {
  type BindingNode,
  type Code,
  constantOf,
  dotted,
  familyOf,
  type Node,
  nameOf,
  type Project,
  parentOf,
  receiverOf,
  wordsOf,
} from "../kit/index.ts";
import { isPlainlySecret } from "./names.ts";

/** A URL parser, a form widget and a certificate viewer have these too, and sign in to nothing. */
const EVERYDAY_NAME = /^(?:m )?(?:password|passwd|private key)$/;
const URL_TYPE_FILE = /(?:^|\/)_?ur[li]s?\.\w{1,5}$/i;
export const PURPOSE_WORDS = [
  ...["authenticat", "authoriz", "credential", "login", "log_in", "signin", "sign_in", "account", "proxy", "smtp"],
  ...["ssh", "encrypt", "decrypt", "bcrypt", "keychain", "keyring", "connect(", "apikey", "api_key"],
];
export const CREDENTIAL_FILE = /auth(?!ors?\b)|credential|login|passw|secret|keyring|keychain/i;
/** Hash functions and scanners have secrets too, so the word needs to say whose it is. */
const OTHER_SECRET =
  /(?<!\b(?:client|api|app|jwt|shared|webhook|signing|consumer|auth|oauth|session|token|totp|access|key)) secret$|^(?:jwt|secret value)$/;
const SAVES = /^(?:set|put|append)(?:_?(?:value|string|item))?$/i;

const namesCredential = (name: string) => isPlainlySecret(name) && !OTHER_SECRET.test(wordsOf(name));

function holdsCredential(binding: BindingNode): boolean {
  const { name, type = "", value } = binding;
  if (!namesCredential(name)) return false;
  const owner = parentOf(binding);
  const isVariant = owner?.kind === "class" && owner.flavor === "enum";
  // C names its status codes in capitals, as in `STATUS_WRONG_PASSWORD`.
  const isMacro = familyOf(binding) === "c" && !/[a-z]/.test(name);
  const isLabel = value?.kind === "literal" ? value.value !== null : value?.kind === "string" && value.value !== "";
  return !isVariant && !isMacro && !isLabel && !/bool|regex/i.test(type);
}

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
    [key, value.name].every(namesCredential) &&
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

/** Variables, parameters and fields that hold a credential, `Authorization` headers being set, and saves and prompts. */
export function handlingIn(project: Project, code: Code): Node[] {
  const isAboutSignIn = CREDENTIAL_FILE.test(code.path) || project.mentions(code.path, PURPOSE_WORDS);
  const hasPurpose = !URL_TYPE_FILE.test(code.path) && (isAboutSignIn || project.surface("service") !== undefined);
  const held = code
    .all("binding")
    .filter((binding) => holdsCredential(binding) && (hasPurpose || !EVERYDAY_NAME.test(wordsOf(binding.name))));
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
