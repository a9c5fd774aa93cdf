import { callableName } from "../../commands/behaviour/callers.ts";
import { functionIn, logs, prints } from "../../effects/index.ts";
import {
  type Code,
  codeOf,
  collectCode,
  definitionsOf,
  dotted,
  type Fact,
  familyOf,
  memo,
  type Node,
  nameOf,
  type Project,
  within,
} from "../../kit/index.ts";
import { secretKindOf } from "../names.ts";
import { secretIn, shownParts } from "./flow.ts";
import { isIntended } from "./intent.ts";
import { LEAK_TRIGGERS, mayLeak } from "./likely-files.ts";
import { loggedArguments } from "./logged-arguments.ts";
import { loggedEnvironment } from "./logged-environment.ts";
import { loggedHeaders } from "./logged-headers.ts";
import { loggedSettings } from "./logged-settings.ts";
import { loggedUrls } from "./logged-urls.ts";
import { STATEMENT, type Statement, sampleOf, statementsIn } from "./statements.ts";

interface Leak {
  /** The print or log statement. */
  node: Node;
  /** The expression that holds the credential. */
  secret: Node;
}

interface Leaks {
  leaks: Leak[];
  /** The print and log statements that were read, those nearest to credentials first. */
  read: Node[];
  gap: Fact | undefined;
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

function leakOf(project: Project, statement: Statement): Leak[] {
  const secret = statement.values.map((value) => secretIn(project, value)).find(Boolean) ?? labelledSecret(statement);
  return secret && !isIntended(project, statement) ? [{ node: statement.node, secret }] : [];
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

const PLAINLY_MENTIONED = /passw|passphrase|secret|api_?key|(?:access|auth|refresh|bearer)_?token|authorization/i;
const SIGN_IN_FILE = /auth|login|credential/i;

function nearestFirst(project: Project, statements: Node[]): Node[] {
  const nearnessOf = (node: Node) =>
    Number(PLAINLY_MENTIONED.test(project.cite(node).excerpt)) + Number(SIGN_IN_FILE.test(codeOf(node).path));
  return statements
    .map((node) => ({ node, nearness: nearnessOf(node) }))
    .sort((a, b) => b.nearness - a.nearness)
    .map(({ node }) => node);
}

const known = () => new Map<readonly string[], Leaks>();

/** The print and log statements in some files that include a credential's value. */
export function leaksIn(project: Project, files: readonly string[]): Leaks {
  return memo(project.get(known), files, () => {
    const leaks = new Map<Node, Leak>();
    const { hits, gap } = collectCode(project, {
      files: files.filter((path) => mayLeak(project, path)),
      triggers: LEAK_TRIGGERS,
      pattern: STATEMENT,
      find(code) {
        const statements = statementsIn(project, code);
        const direct = statements.flatMap((statement) => leakOf(project, statement));
        for (const leak of [...direct, ...leaksThroughCalls(project, code)]) leaks.set(leak.node, leak);
        return statements.map(({ node }) => node);
      },
    });
    const dumped = loggedArguments(project, files);
    const urls = loggedUrls(project, files, hits);
    const wholes = [loggedHeaders, loggedEnvironment, loggedSettings].flatMap((search) => search(project, files));
    for (const node of [...wholes, ...dumped.leaks, ...urls.leaks]) leaks.set(node, { node, secret: node });
    return {
      leaks: [...leaks.values()],
      read: nearestFirst(project, hits.length > 0 ? hits : sampleOf(project, files)),
      gap: gap ?? dumped.doubt ?? urls.doubt,
    };
  });
}
