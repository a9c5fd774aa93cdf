import { callableName, namedFunctionOf } from "../../commands/behaviour/callers.ts";
import { gatesOf } from "../../commands/behaviour/gates.ts";
import { functionIn, logs, prints } from "../../effects/index.ts";
import {
  type CallNode,
  type Code,
  codeOf,
  collectCode,
  definitionsOf,
  dotted,
  type Fact,
  familyOf,
  heldBy,
  memo,
  type Node,
  nameOf,
  type Project,
  parentOf,
  type StringNode,
  within,
  wordsOf,
} from "../../kit/index.ts";
import { secretOffsets } from "../mentions.ts";
import { SECRET_WORDS, secretKindOf } from "../names.ts";
import { secretIn, shownParts } from "./flow.ts";
import { loggedArguments } from "./logged-arguments.ts";
import { loggedEnvironment } from "./logged-environment.ts";
import { loggedHeaders } from "./logged-headers.ts";
import { loggedSettings } from "./logged-settings.ts";
import { loggedUrls } from "./logged-urls.ts";

export interface Leak {
  /** The print or log statement. */
  node: Node;
  /** The expression that holds the credential. */
  secret: Node;
}

export interface Leaks {
  leaks: Leak[];
  /** The print and log statements that were read, those nearest to credentials first. */
  read: Node[];
  gap: Fact | undefined;
}

interface Statement {
  node: Node;
  values: Node[];
  isOutput: boolean;
}

const MEANT_TO_SHOW =
  /\b(?:tokens?|credentials?|gitcredential|passwords?|secrets?|keygen|keys?|apikeys?|generate|gen|issue|reveal|export|show|totp|otp)\b/;
const ASKED_TO_SHOW = /\b(?:show|reveal|print|display|unmask|expose|include)\b/;
const SETUP_LINK = /install|set ?up|invit|reset|one-time|(?:log|sign) ?in (?:at|link|url)/i;
const PLAINLY_MENTIONED = /passw|passphrase|secret|api_?key|(?:access|auth|refresh|bearer)_?token|authorization/i;
const STATEMENT =
  /print|\bs?echo\b|\bg_(?:message|info|critical)|\bqC?(?:Info|Critical)|console\.|puts\b|writeln|>(?:line|text|note|comment|error)\(|(?<!dia|cata|ana)log(?!in|on|out|ic|o\b)|debug|warn|std(?:out|err)|\bc(?:out|err)\b|\b(?:info|error|anyhow|bail)!|[.>]infof?\(|_(?:notice|info|err)\(/i;
const EACH_STATEMENT = new RegExp(STATEMENT, "gi");
/** A table or record can get its credential far from where it is shown. */
const SHOWS_A_TABLE =
  /[({,+ .](?:\w{0,20}(?:conf|config|cfg|settings|opts|options|params|creds|credentials|auth|account|session|headers|conn|connection)) ?[)},:]/i;
const CARRIER_WORDS = [
  "connstr",
  "conn_str",
  "connectionstring",
  "connection_string",
  "_url",
  "database.ur",
  "dsn",
  "dbstring",
  "credential",
  "header",
  "cookie",
  "pass",
  "pwd",
];
const SHOWS_A_CARRIER =
  /(?:print|log|debug|info|notice|warn|error|anyhow|bail)\w{0,8}!?[.(][^\n]{0,160}(?:credential: |conn(?:ection)?_?str|dbstring|(?:database|postgres|mysql|mongo|mongodb|redis|amqp)[_.]?(?:ur[li]|dsn)|(?:auth|authorization|cookie)_?header|(?:session|auth)_?cookie|user\w{0,5}\W{1,6}(?:pass|pwd)\b)/i;
/** A file can dump the settings without naming anything in them. */
const WHOLE_FORMATS = ["%+v", "%#v", ":?}", ":#?}"];
const SHOWS_SETTINGS =
  /(?:%[+#]v|\{:#?\?\})[^\n]{0,40}", [&*]?(?:\w{1,20}\.)?(?:conf|config|cfg|settings|opts|options)\)|\{(?:config|cfg|settings):#?\?\}/;
/** In characters, how far a value is taken to travel through local variables. */
const REACH = 1200;
const STATEMENT_LENGTH = 200;
const USUAL_STATEMENT =
  /^[ \t]{0,40}(?:(?:fmt\.|System\.\w{3}\.)?[eFf]?[pP]rint(?:f|ln)?!?\(|(?:[\w.$>-]{0,20}[lL]og(?:ger)?|[cC]onsole)(?:\.|->|::)\w{1,12}!?\(|puts |echo |(?:debug|info|warn)!\()/m;
const STATEMENT_CALL = new RegExp(String.raw`^[ \t]{0,40}(?![ \t*/#])[^\n]{0,80}(?:${STATEMENT.source})`, "im");

/** Whether a file seems to print or log near a credential's name. */
const mayLeak = (project: Project, path: string) =>
  project.answer(path, "prints near a credential", (text) => Number(printsNearSecret(project, path, text))) !== 0;

function printsNearSecret(project: Project, path: string, text: string): boolean {
  if (project.mentions(path, WHOLE_FORMATS) && SHOWS_SETTINGS.test(text)) return true;
  if (project.mentions(path, CARRIER_WORDS) && SHOWS_A_CARRIER.test(text)) return true;
  const offsets = secretOffsets(project, path);
  if (offsets.length === 0) return false;
  let next = 0;
  for (const { index } of text.matchAll(EACH_STATEMENT)) {
    while ((offsets[next] ?? Infinity) < index - REACH) next++;
    if ((offsets[next] ?? Infinity) < index + 2 * STATEMENT_LENGTH) return true;
    if (SHOWS_A_TABLE.test(text.slice(index, index + STATEMENT_LENGTH).split("\n", 1)[0] ?? "")) return true;
  }
  return false;
}

const SECRET_LABEL =
  /^(?:(?:got|received|using|new|invalid|wrong|bad|incorrect) )?(?:(?:access|refresh|auth|bearer) token|api key|password|credential)(?: response)? ?[:=]/i;
const PLAIN_VALUE = /^(?:response|body|result|value|text|json|content|key|credential|attempt|\w{0,8}pwd?)$/i;

/** `log.debug("Access token: %s", value)`, where only the message says what the value is. */
function labelledSecret({ values }: Statement): Node | undefined {
  const isLabelled = SECRET_LABEL.test(within(values, "string")[0]?.value.trimStart() ?? "");
  const [shown] = isLabelled ? values.flatMap(shownParts) : [];
  const isValue = shown?.kind === "name" || (shown?.kind === "member" && familyOf(shown) === "c");
  return isValue && PLAIN_VALUE.test(shown.name) ? shown : undefined;
}

/** Their message is printed when the error reaches `main`. */
const FAILURE_MACRO = /^(?:anyhow|bail|eyre)$/;

const LEVELLED = /^[a-z]{1,12}_(?:debug|dbg|info|notice|warn|err|error)$/i;

/** C libraries bring their own loggers, as in `lwsl_notice("port: %d", port)`. */
const isLevelledPrintf = (project: Project, call: CallNode) =>
  familyOf(call) === "c" &&
  LEVELLED.test(nameOf(call)) &&
  call.args.some((format) => format.kind === "string" && format.value.includes("%")) &&
  !logs.of(project, call) &&
  !prints.of(project, call);

function statementsIn(project: Project, scope: Code | Node[]): Statement[] {
  const logged = logs.in(project, scope).map(({ node, values }) => ({ node, values, isOutput: false }));
  const printed = prints.in(project, scope).filter(({ node }) => !logs.of(project, node));
  const calls = Array.isArray(scope) ? within(scope, "call") : scope.all("call");
  const failures = calls
    .filter((call) => (call.flavor === "macro" && FAILURE_MACRO.test(nameOf(call))) || isLevelledPrintf(project, call))
    .map((node) => ({ node, values: node.args, isOutput: false }));
  return [
    ...logged,
    ...failures,
    ...printed.map(({ node, values, stream }) => ({ node, values, isOutput: stream === "stdout" })),
  ];
}

/** The command exists to show or issue a credential, the user asked for it, or it is a one-time link. */
function isIntended(project: Project, { node, values, isOutput }: Statement): boolean {
  const conditions = gatesOf(project, node).map(({ condition }) => condition);
  const asks = [...within(conditions, "name"), ...within(conditions, "member")];
  // As in `if key == "oauth_token"`.
  const isKeyAsked = (literal: StringNode) => parentOf(literal)?.kind !== "call" && secretKindOf(literal.value);
  if (isOutput && within(conditions, "string").some(isKeyAsked)) return true;
  if (asks.some(({ name }) => ASKED_TO_SHOW.test(wordsOf(name)) && /token|secret|pass|key|sensitive/i.test(name)))
    return true;
  // Nobody raises the verbosity to be given a credential.
  if (asks.some(({ name }) => /^(?:verbos(?:e|ity)|debug)$/i.test(name))) return false;
  const text = within(values, "string")
    .map(({ value }) => value)
    .join(" ");
  if (SETUP_LINK.test(text) && /:\/\/|\/#?\w{1,40}\//.test(text)) return true;
  const owner = namedFunctionOf(node);
  const purpose = wordsOf(`${codeOf(node).path.split("/").slice(-2).join(" ")} ${owner ? callableName(owner) : ""}`);
  if (SETUP_LINK.test(purpose) && within(values, "name").some(({ name }) => /(?:url|link)$/i.test(name))) return true;
  const shown = values.flatMap(shownParts);
  const assigned = within(owner ?? [], "assign").filter(({ target }) =>
    shown.some((part) => dotted(part) === dotted(target)),
  );
  const made = [...shown.map((part) => heldBy(project, part)), ...assigned.map(({ value }) => value)].map(nameOf);
  const isGenerated =
    /\b(?:generated|new|your|created|temporary)\b/i.test(text) || made.some((name) => /^generate/i.test(name));
  return (
    !/debug/i.test(text) && ((isOutput && MEANT_TO_SHOW.test(purpose)) || (!logs.of(project, node) && isGenerated))
  );
}

/** A credential passed to a function of the project that prints or logs that parameter. */
function leaksThroughCalls(project: Project, code: Code): Leak[] {
  return code.all("call").flatMap((call) =>
    call.args.flatMap((argument, position) => {
      const isLikely = shownParts(argument).some((part) => secretKindOf(nameOf(part)));
      const secret = isLikely && !logs.of(project, call) && !prints.of(project, call) && secretIn(project, argument, 0);
      const [callee] = secret ? definitionsOf(project, call).flatMap(functionIn) : [];
      const parameter = argument.kind === "field" ? argument.name : callee?.parameters[position]?.name;
      if (!secret || !callee || /mask|redact/i.test(callableName(callee))) return [];
      return statementsIn(project, callee.body).flatMap((statement) => {
        const shown = statement.values.flatMap(shownParts).find((part) => dotted(part) === parameter);
        const isIssued = statement.isOutput && isIntended(project, { ...statement, node: call });
        return shown && !isIssued && !isIntended(project, statement) ? [{ node: statement.node, secret: shown }] : [];
      });
    }),
  );
}

/** With no statement near a credential, another shows that there was something to read. */
function sampleOf(project: Project, files: readonly string[]): Node[] {
  const find = (code: Code) => statementsIn(project, code).map(({ node }) => node);
  const search = { files, triggers: [...prints.triggers, ...logs.triggers], find, limit: 1 };
  const { hits } = collectCode(project, { ...search, pattern: USUAL_STATEMENT });
  return hits.length > 0 ? hits : collectCode(project, { ...search, pattern: STATEMENT_CALL }).hits;
}

const known = () => new Map<readonly string[], Leaks>();

/** The print and log statements in some files that include a credential's value. */
export function leaksIn(project: Project, files: readonly string[]): Leaks {
  return memo(project.get(known), files, () => {
    const leaks = new Map<Node, Leak>();
    const { hits, gap } = collectCode(project, {
      files: files.filter((path) => mayLeak(project, path)),
      triggers: [...SECRET_WORDS, ...CARRIER_WORDS, ...WHOLE_FORMATS],
      pattern: STATEMENT,
      find(code) {
        const statements = statementsIn(project, code);
        for (const statement of statements) {
          const secret =
            statement.values.map((value) => secretIn(project, value)).find(Boolean) ?? labelledSecret(statement);
          if (secret && !isIntended(project, statement)) leaks.set(statement.node, { node: statement.node, secret });
        }
        for (const leak of leaksThroughCalls(project, code)) leaks.set(leak.node, leak);
        return statements.map(({ node }) => node);
      },
    });
    const dumped = loggedArguments(project, files);
    const urls = loggedUrls(project, files, hits);
    for (const node of [
      ...loggedHeaders(project, files),
      ...loggedEnvironment(project, files),
      ...loggedSettings(project, files),
      ...dumped.leaks,
      ...urls.leaks,
    ])
      leaks.set(node, { node, secret: node });
    const read = hits.length > 0 ? hits : sampleOf(project, files);
    const nearness = new Map(
      read.map((node) => [
        node,
        Number(PLAINLY_MENTIONED.test(project.cite(node).excerpt)) +
          Number(/auth|login|credential/i.test(codeOf(node).path)),
      ]),
    );
    return {
      leaks: [...leaks.values()],
      read: read.toSorted((a, b) => (nearness.get(b) ?? 0) - (nearness.get(a) ?? 0)),
      gap: gap ?? dumped.doubt ?? urls.doubt,
    };
  });
}
