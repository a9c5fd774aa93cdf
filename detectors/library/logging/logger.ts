import { logs, searchEffect } from "../../effects/index.ts";
import {
  absent,
  type Code,
  citeEach,
  codeOf,
  dotted,
  type Fact,
  type FactDetector,
  familyOf,
  firstOf,
  heldBy,
  type Node,
  nameOf,
  type Project,
  parentOf,
  presentIf,
  receiverOf,
  searchCode,
  within,
  wordsOf,
} from "../../kit/index.ts";
import { publicDeclarations } from "../declarations.ts";
import { isBeyondEntries, isUnderMainGuard } from "../reach.ts";
import { searchInlets } from "./inlets.ts";
import { boundLevels, GENERATED_STATEMENTS, isStatement, LOG_CALL, STANDARD_C_LOG } from "./statements.ts";

/** C's way to take a logger, as in `tool_log_set_callback` and `tool_log_callback_set`. */
const SETS_LOG_CALLBACK =
  /\b(?:set log(?:ger|ging)? (?:handler|callback|func|function|cb|writer)|log set (?:handler|callback|func|function|cb|writer)|log (?:handler|callback|cb) set)$/;
const CALLBACK_SETTER = /set_?log\w{0,5}(?:handler|callback|func|cb|writer)|log_set_|log_\w{2,8}_set/i;

const logCallbackSetters = (code: Code) =>
  publicDeclarations(code).filter((one) => one.kind === "function" && SETS_LOG_CALLBACK.test(wordsOf(one.name ?? "")));

/** Ruby's loggers also take lines as a stream does. */
const streamedLines = (code: Code) =>
  code.language === "ruby"
    ? code.all("operation").filter(({ operator, operands }) => operator === "<<" && nameOf(operands[0]) === "logger")
    : [];

const LOGGER_TYPE = /^I?\w{0,30}(?:Logger|(?:Log|Trace)(?:Writer|Sink|Handler|Adapter|Delegate|Listener))$/;
const DECLARES_LOGGER_TYPE = /\b(?:interface|protocol|trait) \w{0,30}(?:Logger|(?:Log|Trace)[WSHADL])/;

/** A logger's interface that callers can implement, and that another file of the library uses. */
function loggerInterfaces(project: Project, code: Code, files: string[]): Node[] {
  return publicDeclarations(code).filter(
    (one) =>
      one.kind === "class" &&
      one.flavor === "interface" &&
      !code.language.endsWith("script") &&
      LOGGER_TYPE.test(one.name) &&
      files.some((path) => path !== code.path && project.mentions(path, [one.name])),
  );
}

const LOG_FIELD = /^[ \t]{1,12}log(?:\??:| {1,30}func\()/im;
const FUNCTION_TYPE = /=>|^typeof |^func\(|Callable|^Action<|Log(?:ger|Fn|Func|Function)\b/;

/** An option named `log` that takes a function, where the same file calls it. */
function logOptions(code: Code): Node[] {
  const isCalled = code
    .all("call")
    .some(
      ({ callee }) =>
        callee.kind === "member" && /^log$/i.test(callee.name) && !/^(?:console|math)$/i.test(nameOf(callee.object)),
    );
  return (isCalled ? publicDeclarations(code) : []).filter(
    (one) =>
      one.kind === "binding" &&
      /^log$/i.test(one.name) &&
      FUNCTION_TYPE.test(one.type ?? "") &&
      /(?:Options|Opts|Config|Settings)$/.test(nameOf(parentOf(one))),
  );
}

/** Ruby code often delegates to its logger, so that no statement names it. */
const rubyLoggers = (code: Code) =>
  code.language === "ruby"
    ? code.all("call").filter((call) => /^\W{0,2}Logger\.new$/.test(dotted(call.callee)) && !isUnderMainGuard(call))
    : [];

const OWN_LOGGER_GETTER = /^(?:get|create)(?:Internal)?Logger(?:Instance)?$/;

/** What a file assigns to one of its fields. */
const assignedTo = (field: Node) =>
  codeOf(field)
    .all("assign")
    .flatMap(({ target, value }) => (dotted(target) === dotted(field) ? value : []));

const isMadeByMethod = (value: Node) =>
  value.kind === "call" &&
  value.args.length === 0 &&
  within(value.callee, "name").some(({ name }) => name === "this") &&
  /createLogger$/i.test(nameOf(value.callee.kind === "index" ? value.callee.index : value.callee));

/** Untyped code hides where a logger comes from, but one that the library makes or keeps itself is not the caller's. */
function isOwnLogger(project: Project, node: Node, files: string[]): boolean {
  const receiver = node.kind === "call" && familyOf(node) === "javascript" ? receiverOf(node) : undefined;
  const values = receiver?.kind === "member" ? assignedTo(receiver) : [];
  if (values.length > 0) return values.every(isMadeByMethod);
  const getter = receiver && heldBy(project, receiver);
  if (getter?.kind !== "call" || getter.args.length > 0 || !OWN_LOGGER_GETTER.test(nameOf(getter))) return false;
  return files.some((path) => project.mentions(path, [`${nameOf(getter)}():`, `${nameOf(getter)}() {`]));
}

/** A home-made logger counts when callers can replace it. */
function replaceableLogger(project: Project, files: string[]): Fact {
  const own = searchEffect(project, logs, {
    files,
    pattern: LOG_CALL,
    keep: ({ node }) => isStatement(node),
    limit: 1,
  });
  if (own.state === "absent") return own;
  const inlet = searchInlets(project, files);
  // Statements that went unread change nothing where callers have no way to give a logger.
  if (own.state !== "present") return inlet.state === "absent" ? inlet : own;
  return inlet.state === "absent"
    ? absent("its logger is home-made, and callers can't replace it", own.evidence)
    : inlet;
}

export const logger: FactDetector = {
  id: "library.logger",
  detect: (project, { files, language }) =>
    firstOf(
      () =>
        searchEffect(project, logs, {
          files,
          pattern: familyOf(language) === "c" ? STANDARD_C_LOG : LOG_CALL,
          keep: ({ source, node }) =>
            source !== "home-made" &&
            isStatement(node) &&
            !isBeyondEntries(project, node) &&
            !(source === "supplied" && isOwnLogger(project, node, files)),
        }),
      () => presentIf(citeEach(project, boundLevels(project, files))),
      () => searchCode(project, { files, ...GENERATED_STATEMENTS, limit: 1 }),
      () => searchCode(project, { files, triggers: ["::Logger.new"], find: rubyLoggers, limit: 1 }),
      () => searchCode(project, { files, triggers: [".log("], pattern: LOG_FIELD, find: logOptions, limit: 1 }),
      () => searchCode(project, { files, triggers: ["logger <<"], find: streamedLines, limit: 1 }),
      () =>
        searchCode(project, { files, triggers: ["log"], pattern: CALLBACK_SETTER, find: logCallbackSetters, limit: 1 }),
      () =>
        searchCode(project, {
          files,
          triggers: ["log", "trace"],
          pattern: DECLARES_LOGGER_TYPE,
          find: (code) => loggerInterfaces(project, code, files),
          limit: 1,
        }),
      () => replaceableLogger(project, files),
    ),
};
