import { logs, searchEffect } from "../effects/index.ts";
import {
  absent,
  ancestorsOf,
  type Code,
  collectCode,
  dotted,
  enclosing,
  type FactDetector,
  firstOf,
  importsAny,
  type Node,
  nameOf,
  originOf,
  type Project,
  parentOf,
  present,
  searchCode,
  within,
  wordsOf,
} from "../kit/index.ts";
import { type Declaration, isUnderMainGuard, likeliestFirst, publicDeclarations } from "./declarations.ts";

/** Keeps prose such as "logical" in a region that failed to parse from making a verdict unknown. */
const LOG_CALL =
  /log(?:ger|ging)?(?:\w{0,20}!?\(|\??\.\w|::|->| ["'(])|logger|(?:trace|debug|info|warn|error|fatal|critical|g_message)\w{0,10}!?\(|\b(?:debug|info|warn|error) (?:["']|\w{1,40},)|Timber|consola/i;

const SETS_LOGGER =
  /^(?:set|with) (?:default |custom |global )?(?:logger|log(?:ger|ging)? (?:handler|callback|func|function|cb))$/;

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

/** The project's own logging functions may hand their messages to a logger made here. */
const standardLoggers = (project: Project, code: Code) =>
  code
    .all("call")
    .filter(
      (call) =>
        nameOf(call) === "getLogger" &&
        enclosing(call, "function") &&
        !isUnderMainGuard(call) &&
        !originOf(project, call).startsWith("#"),
    );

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
  const isLint = ancestorsOf(node).some((outer) => outer.kind === "call" && outer.flavor === "annotation");
  return !isLint && !isUnderMainGuard(node);
}

export const logger: FactDetector = {
  id: "library.logger",
  detect: (project, { files }) =>
    firstOf(
      () =>
        searchEffect(project, logs, {
          files,
          pattern: LOG_CALL,
          keep: ({ source, node }) => source !== "home-made" && isStatement(node),
        }),
      () => searchCode(project, { files, triggers: ["LoggerMessage"], find: generatedStatements, limit: 1 }),
      () => searchCode(project, { files, triggers: ["::Logger.new"], find: rubyLoggers, limit: 1 }),
      () => searchCode(project, { files, triggers: [".log("], pattern: LOG_FIELD, find: logOptions, limit: 1 }),
      () => {
        const own = searchEffect(project, logs, {
          files,
          pattern: LOG_CALL,
          keep: ({ node }) => isStatement(node),
          limit: 1,
        });
        if (own.state !== "present") return own;
        const inlet = searchCode(project, {
          files,
          triggers: ["log"],
          find: (code) => [...loggerInlets(code), ...standardLoggers(project, code)],
          limit: 1,
        });
        return inlet.state === "absent"
          ? absent("its logger is home-made, and callers can't replace it", own.evidence)
          : inlet;
      },
    ),
};

/** A bare `error(…)` or `warn(…)` of the project's own may as well halt a request or print. */
const isPlainlyLogging = (node: Node) => /log|debug|trace/i.test(dotted(node));

export const logLevels: FactDetector = {
  id: "library.log-levels",
  detect(project, { files }) {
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
    const cited = [...levels.values()].map((node) => project.cite(node));
    const names = [...levels.keys()].join(", ");
    return levels.size >= 2 ? present(cited, names) : (gap ?? absent(names ? `only ${names}` : undefined, cited));
  },
};

const SUBJECT = "(?:request|response|req|query|send|call|retry|redirect|command|job|task|serve|dispatch)";
const HOOK_NAME = new RegExp(
  `^(?:(?:add|register|with|use|set) )?(?:(?:on )?(?:before|after|pre|post) ${SUBJECT}s?|on (?:request|response|stats|metrics|timings?)|(?:${SUBJECT} |network |unary |stream )?(?:interceptors?|interceptor manager)|(?:event|${SUBJECT}) (?:hooks?|monitors?)|event listener factory|instrumenter|instrumentor)(?: hooks?| handlers?| callbacks?| func)?$|^(?:register|add|use|with) (?:hooks?|middlewares?)$`,
);

/** Ruby and Node each have a standard channel that callers subscribe to. */
function publishedEvents(code: Code): Node[] {
  const publishing = importsAny(code, "diagnostics_channel", "node:diagnostics_channel")
    ? /\.publish$/
    : /Notifications\.instrument$/;
  return code.all("call").filter((call) => publishing.test(dotted(call.callee)));
}

function hooksIn(code: Code): Node[] {
  const offered = publicDeclarations(code);
  // `onResponse(call, response)` receives one result, while `onResponse(handler)` registers a hook.
  const isCallback = (one: Declaration) =>
    one.kind === "function" && /^on_?re/i.test(one.name ?? "") && one.parameters.length !== 1;
  const takesMiddleware = (one: Declaration) =>
    one.kind === "function" &&
    (/^use$/i.test(one.name ?? "")
      ? /^middlewares?$/.test(one.parameters[0]?.name ?? "")
      : code.language === "rust" && /^(?:route|connector)_layer$/.test(one.name ?? ""));
  // A framework written with prototypes assigns `use` beside the function that takes requests.
  const functions = code.language.endsWith("script") ? code.all("function") : [];
  const isFramework = functions.some(({ name }) => name === "listen" || name === "handleRequest");
  const assigned = isFramework ? functions.filter(({ name }) => name === "use") : [];
  const named = offered.filter(
    (one) => (HOOK_NAME.test(wordsOf(one.name ?? "")) && !isCallback(one)) || takesMiddleware(one),
  );
  const filters = offered.filter((one) => one.kind === "function" && /^(?:before|after)$/.test(one.name ?? ""));
  const isAroundRequests =
    new Set(filters.map(({ name }) => name)).size === 2 &&
    code.all("function").some(({ name = "" }) => /^(?:route|request|dispatch!?)$/.test(name));
  return [...(isAroundRequests ? filters : []), ...named, ...assigned, ...publishedEvents(code)];
}

export const lifecycleHooks: FactDetector = {
  id: "library.lifecycle-hooks",
  detect: (project, { files }) =>
    searchCode(project, {
      files: likeliestFirst(files, /(?:client|app|base|hooks?|interceptor\w{0,8})\.\w+$/i),
      triggers: [
        "interceptor",
        "hook",
        "before",
        "onrequest",
        "on_request",
        "onresponse",
        "on_response",
        ...["stats", "metrics", "timing"].flatMap((subject) => [`on${subject}`, `on_${subject}`]),
        "eventmonitor",
        "eventlistenerfactory",
        "instrument",
        "middleware",
        "diagnostics_channel",
      ],
      pattern:
        /interceptor|hook|(?:before|after|on)_?(?:re[qstd]|query|send|call|command|job|task|serve|dispatch)|\bon_?(?:stats|metrics|timing)|def before|event_?(?:monitor|listenerfactory)|instrument[eo]r|Notifications\.instrument|diagnostics_channel|middleware/i,
      find: hooksIn,
      limit: 1,
    }),
};
