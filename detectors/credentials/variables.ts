import { callableName, namedFunctionOf } from "../commands/behaviour/callers.ts";
import { environmentReads } from "../effects/index.ts";
import {
  ancestorsOf,
  type Code,
  collectCode,
  constantOf,
  type Findings,
  familyOf,
  holderNameOf,
  isAssignedTo,
  type Node,
  nameOf,
  type Project,
  parentOf,
  type StringNode,
  textOf,
  within,
  wordsOf,
} from "../kit/index.ts";
import { isPlainlySecret, secretKindOf, VARIABLE_NAME } from "./names.ts";
import type { Source } from "./source.ts";

const ENVIRONMENT_TAG = /\benv(?:config)?:"(\w{1,60})/;
/** A credential of any kind, or an address that carries the password. */
const CONNECTION =
  /CONNECTION_STRING$|_CREDENTIALS$|_AUTH$|_PAT$|(?:^|_)(?:DATABASE|DB|REDIS|MONGO|MONGODB|AMQP|BROKER|POSTGRES|MYSQL|SMTP)_(?:UR[LI]|DSN)$/;
const KEY_FILE = /(?:^|_)KEY_?(?:FILE|PATH)$|^SSH_AUTH_SOCK$/;
/** A value that holds the name of a variable, as `tokenRef` does. */
const REFERENCE = /^(\w{3,40}?)_?(?:ref|env|env_?var|env_?name|var|variable)$/i;
const PREFIX = /^([A-Z][A-Z\d_]{1,30})\{\}$/;
const FILE_ENDING = /_(?:FILE|COMMAND|CMD)$/;

/** A file that reads such a variable has its name, or names a credential on a line about the environment. */
const LIKELY = new RegExp(
  [
    // `TOOL_TOKEN`, `DATABASE_URL`, `TLS_KEY_FILE`
    /(?:TOKEN|PASS(?:WORD|WD|PHRASE)?|SECRET|(?:API|SECRET|ACCESS|PRIVATE|ENCRYPTION|SIGNING|MASTER|AUTH)_?KEY|_PWD|JWT|CONNECTION_STRING|_CREDENTIALS|_AUTH|_PAT|AUTH_SOCK|(?:BASE|DB|REDIS|MONGO|AMQP|BROKER|POSTGRES|MYSQL|SMTP)_(?:UR[LI]|DSN))(?:_FILE|_COMMAND|_CMD)?\b/,
    /KEY_?(?:FILE|PATH)\b/,
    // `env["PG" + key]`
    /(?:[eE]nv|ENV|environ|environ\.get)[([]f?["'`][A-Z_]{2,30}(?:["'] ?[+.]|[$#]?\{)/,
    // `getenv(tokenRef)`
    /(?:[eE]nv|ENV)(?:iron|ironmentVariable|::var|\.get|iron\.get)?[([][^\n]{0,60}(?:[tT]oken|[pP]assw|[sS]ecret|(?:api|Api|API)_?[kK]ey|[cC]redentials)/,
    // `token = os.getenv(name)`
    /(?:[tT]oken|[pP]assword|[sS]ecret|_key|Key)\b[^\n=]{0,20}= ?[\w.:]{0,30}(?:[eE]nv|ENV)/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

/** It turns signing in on or off, or serves the tests. */
const NO_VALUE = /(?:^|_)(?:NO|USE|REQUIRE|DISABLE|ENABLE|SKIP|FORCE|ALLOW|HEADER|TEST|FUZZ|AFL)_/;

function variable(name: string, node: Node): Source[] {
  if (NO_VALUE.test(name)) return [];
  const kind = KEY_FILE.test(name) ? "key file" : secretKindOf(name.replace(FILE_ENDING, ""));
  return kind || CONNECTION.test(name) ? [{ way: "environment", name, kind, node }] : [];
}

/** The variable is only removed, or compared with another copy of the environment. */
function isScrubbed(read: Node): boolean {
  const user = parentOf(read);
  if (user?.kind !== "operation") return false;
  const isCopy = (operand: Node) => operand !== read && operand.kind === "member" && operand.name === nameOf(read);
  return user.operator.startsWith("del") || (user.operator === "==" && user.operands.some(isCopy));
}

/** `env["PG" + key.toUpperCase()]`, in a helper that is given the key `password`. */
function prefixedVariable(project: Project, argument: Node | undefined, key: StringNode): Source[] {
  const prefix = argument && /^\w{3,30}$/.test(key.value) && PREFIX.exec(textOf(project, argument))?.[1];
  return prefix && secretKindOf(key.value) ? variable(prefix + key.value.toUpperCase(), key) : [];
}

function readsIn(project: Project, code: Code): Source[] {
  return environmentReads.in(project, code).flatMap(({ name, node, argument }): Source[] => {
    if (name) return isScrubbed(node) ? [] : variable(name, node);
    const kind = secretKindOf(holderNameOf(node)) ?? secretKindOf(REFERENCE.exec(nameOf(argument))?.[1] ?? "");
    // The name is often in a list that is looped over, or is passed to a helper of the same file.
    const loop = ancestorsOf(node).find((outer) => outer.kind === "loop");
    const owner = namedFunctionOf(node);
    const helper = owner && callableName(owner);
    const given = code.all("call").flatMap((call) => (helper && nameOf(call) === helper ? call.args : []));
    const listed = within([...(loop ? [loop] : []), ...given], "string");
    const named = listed.flatMap((text) => (VARIABLE_NAME.test(text.value) ? variable(text.value, text) : []));
    if (named.length === 0) named.push(...listed.flatMap((key) => prefixedVariable(project, argument, key)));
    return named.length > 0 || !kind ? named : [{ way: "environment", name: "", kind, node }];
  });
}

const NAMES_A_VARIABLE =
  /\b(?:env|envvars?|getenv)\b|^(?:get|resolve|load|read) (?:api )?(?:key|token|secret|password)$/;
const WRITES_OR_HIDES =
  /\b(?:set|put|unset|remove|delete|add|insert|with|mask\w{0,2}|redact\w{0,2}|sensitive|strip|deny|allow\w{0,4}|block\w{0,4}|ignored?)\b|^env$/;

/** `key_env_var = "TOOL_API_KEY"` and `get_key("TOOL_API_KEY")`: code elsewhere reads the variable by this name. */
function declaredIn(project: Project, code: Code): Source[] {
  return code.all("string").flatMap((text) => {
    if (!VARIABLE_NAME.test(text.value) || !isPlainlySecret(text.value)) return [];
    const parent = parentOf(text);
    const whole = parent?.kind === "operation" && parent.operator === "+" ? parent : text;
    const role = wordsOf(holderNameOf(whole));
    // The command inventory has the variables of annotated options.
    if (ancestorsOf(text).some((outer) => outer.kind === "call" && outer.flavor === "annotation")) return [];
    const isOptionsVariable = role === "env" && parentOf(whole)?.kind === "field";
    if (!isOptionsVariable && (!NAMES_A_VARIABLE.test(role) || WRITES_OR_HIDES.test(role))) return [];
    return variable(constantOf(project, whole) ?? text.value, text);
  });
}

/** Code that is handed the environment as `env` reads a variable by name, or by each key of a table. */
function handedIn(code: Code): Source[] {
  const isHanded = (holder: Node) => holder.kind === "name" && holder.name === "env";
  const isRead = (node: Node) => !isAssignedTo(node) && !isScrubbed(node);
  const lookups = code.all("index").filter((node) => isHanded(node.object) && isRead(node));
  const keys = lookups.some(({ index }) => index.kind === "name") ? code.all("field") : [];
  return [...code.all("member").filter((node) => isHanded(node.object) && isRead(node)), ...keys].flatMap((node) =>
    VARIABLE_NAME.test(node.name) && isPlainlySecret(node.name) ? variable(node.name, node) : [],
  );
}

function variablesIn(project: Project, code: Code): Source[] {
  const tagged = code.all("string").flatMap((node) => {
    const name = ENVIRONMENT_TAG.exec(node.value)?.[1];
    return name ? variable(name, node) : [];
  });
  const bound = code
    .all("call")
    .filter((call) => nameOf(call) === "BindEnv")
    .flatMap((call) => call.args.slice(1).flatMap((name) => variable(constantOf(project, name) ?? "", call)));
  const read = [...readsIn(project, code), ...tagged, ...bound];
  return [
    ...read,
    ...[...declaredIn(project, code), ...(familyOf(code.language) === "javascript" ? handedIn(code) : [])].filter(
      ({ name }) => !read.some((one) => one.name === name),
    ),
  ];
}

/** A program with a variable for each of a hundred providers has shown what it can by then. */
const ENOUGH_VARIABLES = 60;

/** The variables of the environment that some files read a credential from. */
export function credentialVariables(project: Project, files: readonly string[]): Findings<Source> {
  const find = (code: Code) => variablesIn(project, code);
  return collectCode(project, { files, triggers: ["env", "$_SERVER"], pattern: LIKELY, find, limit: ENOUGH_VARIABLES });
}
