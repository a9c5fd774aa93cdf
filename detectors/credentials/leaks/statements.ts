import { logs, prints } from "../../effects/index.ts";
import {
  type CallNode,
  type Code,
  collectCode,
  familyOf,
  type Node,
  nameOf,
  type Project,
  within,
} from "../../kit/index.ts";
import { shownParts } from "./flow.ts";

export interface Statement {
  node: Node;
  values: Node[];
  /** It prints to standard output. */
  isOutput: boolean;
}

/** Text that may be part of a print or log statement, in any language. */
export const STATEMENT =
  /print|\bs?echo\b|\bg_(?:message|info|critical)|\bqC?(?:Info|Critical)|console\.|puts\b|writeln|>(?:line|text|note|comment|error)\(|(?<!dia|cata|ana)log(?!in|on|out|ic|o\b)|debug|warn|std(?:out|err)|\bc(?:out|err)\b|\b(?:info|error|anyhow|bail)!|[.>]infof?\(|_(?:notice|info|err)\(/i;
const USUAL_STATEMENT =
  /^[ \t]{0,40}(?:(?:fmt\.|System\.\w{3}\.)?[eFf]?[pP]rint(?:f|ln)?!?\(|(?:[\w.$>-]{0,20}[lL]og(?:ger)?|[cC]onsole)(?:\.|->|::)\w{1,12}!?\(|puts |echo |(?:debug|info|warn)!\()/m;
const STATEMENT_CALL = new RegExp(String.raw`^[ \t]{0,40}(?![ \t*/#])[^\n]{0,80}(?:${STATEMENT.source})`, "im");

/** Their message is printed when the error reaches `main`. */
const FAILURE_MACRO = /^(?:anyhow|bail|eyre)$/;
const LEVELLED = /^[a-z]{1,12}_(?:debug|dbg|info|notice|warn|err|error)$/i;

/** C libraries bring their own loggers, as in `net_notice("port: %d", port)`. */
const isLevelledPrintf = (project: Project, call: CallNode) =>
  familyOf(call) === "c" &&
  LEVELLED.test(nameOf(call)) &&
  call.args.some((format) => format.kind === "string" && format.value.includes("%")) &&
  !logs.of(project, call) &&
  !prints.of(project, call);

export function statementsIn(project: Project, scope: Code | Node[]): Statement[] {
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

/** With no statement near a credential, another shows that there was something to read. */
export function sampleOf(project: Project, files: readonly string[]): Node[] {
  const find = (code: Code) => statementsIn(project, code).map(({ node }) => node);
  const search = { files, triggers: [...prints.triggers, ...logs.triggers], find, limit: 1 };
  const { hits } = collectCode(project, { ...search, pattern: USUAL_STATEMENT });
  return hits.length > 0 ? hits : collectCode(project, { ...search, pattern: STATEMENT_CALL }).hits;
}

/** The print and log statements of a file that show a value of some kind. */
export function statementsShowing(project: Project, code: Code, isWanted: (part: Node) => boolean): Node[] {
  return [...logs.in(project, code), ...prints.in(project, code)]
    .filter(({ values }) => values.flatMap(shownParts).some(isWanted))
    .map(({ node }) => node);
}
