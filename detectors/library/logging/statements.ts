import {
  ancestorsOf,
  type Code,
  collectCode,
  dotted,
  familyOf,
  type MemberNode,
  type Node,
  nameOf,
  originOf,
  type Project,
} from "../../kit/index.ts";
import { isUnderMainGuard } from "../reach.ts";

/** Keeps prose such as "logical" in a region that failed to parse from making a verdict unknown. */
export const LOG_CALL =
  /(?<!dia|cata|ana|back|console\.|Math\.)log(?!in\w{0,20}\(|out|ic)(?:ger|ging)?(?:\w{0,20}!?\(|\??\.\w|::|->| ["'(])|logger|(?<!console\.|warnings\.|fmt\.|pragma )\b(?:q|qC|g_|SPDLOG_)?(?:trace|debug|info|warn|warning|fatal|critical|message)(?:f|w|ln|_?log|_?print)?!?\(|\berror!\(|\b(?:debug|info|warn) (?:["']|\w{1,40},)|Timber|consola/i;
/** In C and C++, any other logging is the project's own macros, which often don't parse. */
export const STANDARD_C_LOG =
  /\b(?:syslog|sd_journal_print|g_(?:debug|info|message|warning|critical|error|log)|qC?(?:Debug|Info|Warning|Critical|Fatal)|[VDP]?LOG|ABSL_LOG|BOOST_LOG_\w{3,7}|SPDLOG_\w{4,8}) ?\(|spdlog::|[lL]og(?:ger)?_?(?:->|\.)\w{1,12}\(|(?:->|\.)log\w{0,10}\(/;
export const LEVEL_METHOD = /^(?:debug|info|warn|warning|error|exception|critical)$/;

/** Rust's `#![warn(…)]` sets a lint, and a module's self-test is no part of the library. */
export function isStatement(node: Node): boolean {
  const isLint =
    ancestorsOf(node).some((outer) => outer.kind === "call" && outer.flavor === "annotation") ||
    // Inside `quote!` an attribute reads as a plain call.
    (familyOf(node) === "rust" && node.kind === "call" && node.flavor !== "macro" && dotted(node.callee) === "warn");
  // .NET compiles `Debug` statements out of a release.
  const isDebugOnly = familyOf(node) === "csharp" && /(?:^|\.)Debug\.(?:Write|Print)/.test(dotted(node));
  // A helper for the callers' tests writes to the test's own output.
  const isForTests = familyOf(node) === "go" && /^(?:t|tb|b)\.Logf?\(\)$/.test(dotted(node));
  return !isLint && !isDebugOnly && !isForTests && !isUnderMainGuard(node);
}

const BINDS_LEVEL = /^\w{1,30} = \w{1,30}\.(?:debug|info|warning|error)\r?$/m;

/** A logger's methods under short names, as in `LOGDBG = LOGGER.debug`. */
export function boundLevels(project: Project, files: string[]): MemberNode[] {
  return collectCode(project, {
    files: files.filter((path) => path.endsWith(".py")),
    triggers: ["getLogger"],
    pattern: BINDS_LEVEL,
    find: (code) =>
      code
        .all("binding")
        .flatMap(({ value }) => (value?.kind === "member" && LEVEL_METHOD.test(value.name) ? value : []))
        .filter((method) => originOf(project, method).startsWith("logging.getLogger()")),
  }).hits;
}

/** .NET generates a log statement from each of these attributes. */
export const GENERATED_STATEMENTS = {
  triggers: ["LoggerMessage"],
  find: (code: Code) =>
    code.all("call").filter((call) => call.flavor === "annotation" && nameOf(call) === "LoggerMessage"),
};
