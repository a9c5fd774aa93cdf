import {
  type Code,
  dotted,
  type FactDetector,
  firstOf,
  importsAny,
  type Node,
  type Project,
  searchCode,
  wordsOf,
} from "../kit/index.ts";
import { builtFields, type Declaration, publicDeclarations } from "./declarations.ts";
import { SUBJECT, startAndEndObservers } from "./observers.ts";
import { likeliestFirst } from "./search.ts";

/** `before request`, `on response`, `add interceptor`, `event hooks`, `use middleware` */
const HOOK_NAME = new RegExp(
  `^(?:(?:add|register|with|use|set) )?(?:(?:on )?(?:before|after|pre|post) ${SUBJECT}s?|on (?:request|response|stats|metrics|timings?)|(?:${SUBJECT} |network |unary |stream )?(?:interceptors?|interceptor manager)|(?:event|${SUBJECT}) (?:hooks?|monitors?)|event listener factory|instrumenter|instrumentor)(?: hooks?| handlers?| callbacks?| func)?$|^(?:register|add|use|with) (?:hooks?|middlewares?)$`,
);

/** Names that say the same as a hook's, in the words of other ecosystems. */
const OBSERVER_NAME = new RegExp(
  [
    String.raw`^(?:\w{1,20} )?(?:client|server|http|${SUBJECT}) middlewares?$|^middleware (?:chain|stack)$|\brequest chain$`,
    "^(?:(?:add|register|with|set) )?(?:query|statement|command|connection|client|request) (?:tracer|trace|observers?|event listeners?)$",
    "^(?:add|register) (?:download|upload|transfer|progress) hooks?$",
    String.raw`\b(?:download|transfer|connection|${SUBJECT}) event (?:callback|cb)$`,
    String.raw`\bset (?:trace|tracing|stats|metrics|profile) (?:callback|cb|handler|hook|func|function)$|^(?:set|with) (?:tracer|stats handler)$`,
  ].join("|"),
);
const METRICS_NAME =
  /^(?:(?:get|set|with|enable|register) )?metrics$|\bmetrics (?:info|snapshot|collector|recorder|registry|listener|handler|provider|tracker)(?: factory)?$/;
/** Fonts, models and linters have metrics too. */
const OTHER_METRICS = ["font", "glyph", "accuracy", "epoch", "complexity"];

/** `trace(callback)` hands each operation to the caller. */
const takesTracer = (one: Declaration) =>
  one.kind === "function" &&
  /^(?:tracer?|profile)(?:_?v\d)?$/i.test(one.name ?? "") &&
  one.parameters.some(
    ({ name, type = "" }) =>
      name === "tracer" || (/Event|Statement|Query|Request|Duration/.test(type) && /->|=>|func\(|Fn|fn\(/.test(type)),
  );

function observersIn(project: Project, code: Code): Node[] {
  const mayMeasure = !/(?:^|\/)_[a-z]/.test(code.path) && !project.mentions(code.path, OTHER_METRICS);
  // A generated builder sets the private fields.
  return [...publicDeclarations(code), ...builtFields(code)].filter((one) => {
    const name = wordsOf(one.name ?? "");
    return (
      OBSERVER_NAME.test(name) || takesTracer(one) || (mayMeasure && one.kind === "function" && METRICS_NAME.test(name))
    );
  });
}

const CHANNELS = ["diagnostics_channel", "node:diagnostics_channel"];

/** Ruby, Node, Go and .NET each have a standard channel that callers subscribe to. */
function publishedEvents(code: Code): Node[] {
  const hasChannels = importsAny(code, ...CHANNELS) ?? code.all("string").find(({ value }) => CHANNELS.includes(value));
  const publishing = hasChannels
    ? /\.(?:publish|trace(?:Sync|Promise|Callback))$/
    : /Notifications\.instrument$|^httptrace\.ContextClientTrace$|^DiagnosticListener$/;
  return code.all("call").filter((call) => publishing.test(dotted(call.callee)));
}

/** Middleware may as well transform arguments or state, so its file must deal in requests or the like. */
const HANDLES_WORK = ["request", "req,", "http", "job", "query", "message", "handler(ctx", "rpc"];

function hooksIn(project: Project, code: Code): Node[] {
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
  const isBareMiddleware = ({ name = "" }: Declaration) =>
    /middleware/i.test(name) && !project.mentions(code.path, HANDLES_WORK);
  const named = offered.filter(
    (one) =>
      (HOOK_NAME.test(wordsOf(one.name ?? "")) && !isCallback(one) && !isBareMiddleware(one)) || takesMiddleware(one),
  );
  const filters = offered.filter((one) => one.kind === "function" && /^(?:before|after)$/.test(one.name ?? ""));
  const isAroundRequests =
    new Set(filters.map(({ name }) => name)).size === 2 &&
    code.all("function").some(({ name = "" }) => /^(?:route|request|dispatch!?)$/.test(name));
  return [...(isAroundRequests ? filters : []), ...named, ...assigned, ...publishedEvents(code)];
}

const MAY_HOLD_HOOK = new RegExp(
  [
    `interceptor|(?:event|register|add|use|with|progress|load|transfer|${SUBJECT})_?(?:hook|monitor)|(?:before|after|pre|post)_?${SUBJECT}`,
    String.raw`on_?(?:request|response|stats|metrics|timing)|def before|event_?listener_?factory|instrument[eo]r|Notifications\.instrument`,
    String.raw`diagnostics_channel|ContextClientTrace|DiagnosticListener|middleware|_layer\b|metrics\w{0,16} ?[(=]|request_?chain|event_?c(?:allback|b)\b|func trace\(|def tracer\(|fn (?:trace|profile)(?:_v\d)?\b`,
    "(?:query|statement|command|connection|client|request|set|with)_?(?:trac(?:e|ing)|observer|event_?listener|stats_?[ch])",
  ].join("|"),
  "i",
);

const HOOK_WORDS = [
  ...["interceptor", "hook", "before", "middleware", "instrument", "diagnostics_channel"],
  ...["request", "response", "stats", "timing"].flatMap((subject) => [`on${subject}`, `on_${subject}`]),
  ...["metrics", "fn profile", "trace", "observer", "listener", "request_chain", "requestchain"],
  ...["eventmonitor", "eventcallback", "event_c"],
];

export const lifecycleHooks: FactDetector = {
  id: "library.lifecycle-hooks",
  detect: (project, { files }) =>
    firstOf(
      () =>
        searchCode(project, {
          files: likeliestFirst(files, /(?:client|app|base|hooks?|interceptor\w{0,8})\.\w+$/i),
          triggers: HOOK_WORDS,
          pattern: MAY_HOLD_HOOK,
          find: (code) => [...hooksIn(project, code), ...observersIn(project, code)],
          limit: 1,
        }),
      () => startAndEndObservers(project, files),
    ),
};
