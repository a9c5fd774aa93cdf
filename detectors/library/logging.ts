import { logs, searchEffect } from "../effects/index.ts";
import {
  absent,
  ancestorsOf,
  type Code,
  codeOf,
  collectCode,
  conditionsOf,
  dotted,
  enclosing,
  type FactDetector,
  familyOf,
  fileNameOf,
  firstOf,
  heldBy,
  type MemberNode,
  type Node,
  nameOf,
  originOf,
  type Project,
  parentOf,
  present,
  presentIf,
  receiverOf,
  searchCode,
  within,
  wordsOf,
} from "../kit/index.ts";
import { isUnderMainGuard, publicDeclarations } from "./declarations.ts";
import { isBeyondEntries } from "./exits.ts";

/** Keeps prose such as "logical" in a region that failed to parse from making a verdict unknown. */
const LOG_CALL =
  /(?<!dia|cata|ana|back|console\.|Math\.)log(?!in\w{0,20}\(|out|ic)(?:ger|ging)?(?:\w{0,20}!?\(|\??\.\w|::|->| ["'(])|logger|(?<!console\.|warnings\.|fmt\.|pragma )\b(?:q|qC|g_|SPDLOG_)?(?:trace|debug|info|warn|warning|fatal|critical|message)(?:f|w|ln|_?log|_?print)?!?\(|\berror!\(|\b(?:debug|info|warn) (?:["']|\w{1,40},)|Timber|consola/i;

/** In C and C++, any other logging is the project's own macros, which often don't parse. */
const STANDARD_C_LOG =
  /\b(?:syslog|sd_journal_print|g_(?:debug|info|message|warning|critical|error|log)|qC?(?:Debug|Info|Warning|Critical|Fatal)|[VDP]?LOG|ABSL_LOG|BOOST_LOG_\w{3,7}|SPDLOG_\w{4,8}) ?\(|spdlog::|[lL]og(?:ger)?_?(?:->|\.)\w{1,12}\(|(?:->|\.)log\w{0,10}\(/;

const SETS_LOGGER =
  /^(?:set|with) (?:default |custom |global )?(?:logger|log(?:ger|ging)? (?:handler|callback|func|function|cb))$/;

/** C's way to take a logger, as in `av_log_set_callback` and `tool_log_callback_set`. */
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

/** Where a caller hands the library a logger of a type that the library defines. */
function loggerInlets(code: Code): Node[] {
  return publicDeclarations(code).filter((one) => {
    if (one.kind === "function" && /^logger=?$/.test(one.name ?? "")) return one.parameters[0]?.name === "logger";
    if (one.kind === "function") return SETS_LOGGER.test(wordsOf(one.name ?? "").replace(/^\w+ (?=set)/, ""));
    const parent = parentOf(one);
    return (
      one.kind === "binding" &&
      /^logger$/i.test(one.name) &&
      parent?.kind === "class" &&
      (code.language === "go" || /(?:Options|Config\w{0,40}|Settings|Builder)$/.test(parent.name))
    );
  });
}

/** `options.logger ?? ownLogger` takes the caller's where there is one. */
const givenLoggers = (code: Code) =>
  code
    .all("member")
    .filter(({ name, object }) => name === "logger" && /^(?:opt(?:ion)?s|config)$/.test(nameOf(object)))
    .filter((read) => {
      const choice = parentOf(read);
      return (
        choice?.kind === "operation" && ["??", "||", "or"].includes(choice.operator) && choice.operands[0] === read
      );
    });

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

const LEVEL_METHOD = /^(?:debug|info|warn|warning|error|exception|critical)$/;

/** Code that captures or silences the logs of others gets their logger only to set it up. */
function isOnlySetUp(call: Node): boolean {
  const user = parentOf(call);
  const logsWith = (use: Node | undefined) =>
    use?.kind === "member" && (use.name === "log" || LEVEL_METHOD.test(use.name));
  if (user?.kind === "member") return !logsWith(user) && user.name !== "getChild";
  const local = user?.kind === "binding" ? user : user?.kind === "assign" ? user.target : undefined;
  if (!local || local.kind === "member" || local.kind === "index") return false;
  const uses = within(enclosing(call, "function") ?? [], "name").filter(
    (one) => one !== local && one.name === nameOf(local),
  );
  const isKept = (use: Node | undefined) => use?.kind === "jump" || use?.kind === "assign";
  return uses.length > 0 && !uses.map(parentOf).some((use) => logsWith(use) || isKept(use));
}

const BINDS_LEVEL = /^\w{1,30} = \w{1,30}\.(?:debug|info|warning|error)\r?$/m;

/** A logger's methods under short names, as in `LOGDBG = LOGGER.debug`. */
function boundLevels(project: Project, files: string[]): MemberNode[] {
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

/** The project's own logging functions may hand their messages to a logger made here. */
const standardLoggers = (project: Project, code: Code) =>
  code
    .all("call")
    .filter(
      (call) =>
        nameOf(call) === "getLogger" &&
        call.args.length > 0 &&
        enclosing(call, "function") &&
        !isUnderMainGuard(call) &&
        !isOnlySetUp(call) &&
        !originOf(project, call).startsWith("#"),
    );

const WRAPPED_LOGGERS = ["pino", "winston", "bunyan", "log4js", "loglevel"];

/** Or to one that the module which defines them imports. */
const wrappedLoggers = (code: Code) =>
  /log/i.test(fileNameOf(code.path))
    ? code.all("import").filter(({ module, typeOnly }) => !typeOnly && WRAPPED_LOGGERS.includes(module))
    : [];

/** Ruby code often delegates to its logger, so that no statement names it. */
const rubyLoggers = (code: Code) =>
  code.language === "ruby"
    ? code.all("call").filter((call) => /^\W{0,2}Logger\.new$/.test(dotted(call.callee)) && !isUnderMainGuard(call))
    : [];

/** .NET generates a log statement from each of these attributes. */
const generatedStatements = (code: Code) =>
  code.all("call").filter((call) => call.flavor === "annotation" && nameOf(call) === "LoggerMessage");

/** Rust's `#![warn(…)]` sets a lint, and a module's self-test is no part of the library. */
function isStatement(node: Node): boolean {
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
      () => presentIf(boundLevels(project, files).map((method) => project.cite(method))),
      () => searchCode(project, { files, triggers: ["LoggerMessage"], find: generatedStatements, limit: 1 }),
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
      () => {
        const own = searchEffect(project, logs, {
          files,
          pattern: LOG_CALL,
          keep: ({ node }) => isStatement(node),
          limit: 1,
        });
        if (own.state === "absent") return own;
        const inlet = searchCode(project, {
          files,
          triggers: ["log"],
          pattern: /logger|log(?:ging)?_?(?:handler|callback|func|cb)/i,
          find: (code) => [
            ...loggerInlets(code),
            ...givenLoggers(code),
            ...standardLoggers(project, code),
            ...wrappedLoggers(code),
          ],
          limit: 1,
        });
        // Statements that went unread change nothing where callers have no way to give a logger.
        if (own.state !== "present") return inlet.state === "absent" ? inlet : own;
        return inlet.state === "absent"
          ? absent("its logger is home-made, and callers can't replace it", own.evidence)
          : inlet;
      },
    ),
};

/** A bare `error(…)` or `warn(…)` of the project's own may as well halt a request or print. */
const isPlainlyLogging = (node: Node) => /log|debug/i.test(dotted(node));

const LEVEL_CONSTANT =
  /\b(?:s?log (?:level |event level )?|trace (?:level|event type) )(trace|verbose|debug|info|notice|warn|error|err)(?:ing|rmation)?(?: or above)?$/;
const LEVEL_MENTION =
  /(?:LOG_(?:LEVEL_)?|Log\.)(?:TRACE|DEBUG|INFO|NOTICE|WARN|ERR)|slog\.Level[DIWE]|(?:Log(?:Event)?Level|TraceLevel|TraceEventType)(?:\.|::)?(?:[TVDIWE]|debug|info|warn|error)/;

/** Levels that are given to a logging function as constants, or that a condition around it asks for. */
function namedLevelsIn(code: Code): [string, Node][] {
  return code.all("call").flatMap((call) => {
    if (
      !/(?:^|[._>])log|Log(?:ger|Attrs)?\b|Trace(?:Event)?$/.test(dotted(call.callee)) ||
      /level|enabled/i.test(dotted(call.callee))
    )
      return [];
    return [...call.args, ...conditionsOf(call)].flatMap((node): [string, Node][] => {
      const level = LEVEL_CONSTANT.exec(wordsOf(dotted(node)))?.[1];
      return level ? [[level.replace(/^err$/, "error").replace("warn", "warning"), call]] : [];
    });
  });
}

export const logLevels: FactDetector = {
  id: "library.log-levels",
  detect(project, surface) {
    const { files } = surface;
    const levels = new Map<string, Node>();
    const { gap } = collectCode(project, {
      files,
      triggers: logs.triggers,
      pattern: LOG_CALL,
      limit: 2,
      find: (code) =>
        logs
          .in(project, code)
          .filter(
            ({ level, node, source }) =>
              level &&
              isStatement(node) &&
              (source !== "home-made" || isPlainlyLogging(node)) &&
              !levels.has(level) &&
              levels.set(level, node),
          ),
    });
    const generated =
      levels.size < 2
        ? collectCode(project, { files, triggers: ["LoggerMessage"], find: generatedStatements }).hits
        : [];
    for (const level of within(generated, "member"))
      if (nameOf(level.object) === "LogLevel") levels.set(level.name.toLowerCase(), level);
    if (levels.size < 2 && generated.length > 0) {
      // A generated statement may take its level as an argument.
      const { hits } = collectCode(project, { files, triggers: ["=> LogLevel."], find: (code) => code.all("member") });
      for (const level of hits)
        if (nameOf(level.object) === "LogLevel" && level.name !== "None") levels.set(level.name.toLowerCase(), level);
    }
    if (levels.size < 2) for (const method of boundLevels(project, files)) levels.set(method.name, method);
    if (levels.size < 2) {
      const search = {
        files,
        triggers: [
          "LOG_",
          "slog.Level",
          "android.util.Log",
          "LogLevel",
          "LogEventLevel",
          "TraceLevel",
          "TraceEventType",
        ],
        pattern: LEVEL_MENTION,
        limit: 2 - levels.size,
      };
      const find = (code: Code) =>
        namedLevelsIn(code).filter(([level, node]) => !levels.has(level) && levels.set(level, node));
      collectCode(project, { ...search, find });
    }
    const cited = [...levels.values()].map((node) => project.cite(node));
    const names = [...levels.keys()].join(", ");
    if (levels.size >= 2) return present(cited, names);
    const hasNoLogger = gap && levels.size === 0 && logger.detect(project, surface).state === "absent";
    return gap && !hasNoLogger ? gap : absent(names ? `only ${names}` : undefined, cited);
  },
};
