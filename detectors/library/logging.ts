import { type Level, logs, searchEffect } from "../effects/index.ts";
import {
  absent,
  type Code,
  collectCode,
  dotted,
  type FactDetector,
  firstOf,
  type Node,
  parentOf,
  present,
  searchCode,
  wordsOf,
} from "../kit/index.ts";
import { type Declaration, likeliestFirst, publicDeclarations } from "./declarations.ts";

const SETS_LOGGER =
  /^(?:set|with) (?:default |custom |global )?(?:logger|log(?:ger|ging)? (?:handler|callback|func|function|cb))$/;

/** Where a caller hands the library a logger of a type that the library defines. */
function loggerInlets(code: Code): Node[] {
  return publicDeclarations(code).filter((one) => {
    if (one.kind === "function") return SETS_LOGGER.test(wordsOf(one.name ?? "").replace(/^\w+ (?=set)/, ""));
    const parent = parentOf(one);
    return (
      one.kind === "binding" &&
      /^logger$/i.test(one.name) &&
      parent?.kind === "class" &&
      /(?:Options|Config\w*|Settings|Builder)$/.test(parent.name)
    );
  });
}

export const logger: FactDetector = {
  id: "library.logger",
  detect: (project, { files }) =>
    firstOf(
      () => searchEffect(project, logs, { files, keep: ({ source }) => source !== "home-made" }),
      () => {
        const own = searchEffect(project, logs, { files, limit: 1 });
        if (own.state !== "present") return own;
        const inlet = searchCode(project, { files, triggers: ["log"], find: loggerInlets, limit: 1 });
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
    const levels = new Map<Level, Node>();
    const { gap } = collectCode(project, {
      files,
      triggers: logs.triggers,
      limit: 2,
      find: (code) =>
        logs
          .in(project, code)
          .filter(
            ({ level, node, source }) =>
              level &&
              (source !== "home-made" || isPlainlyLogging(node)) &&
              !levels.has(level) &&
              levels.set(level, node),
          ),
    });
    const cited = [...levels.values()].map((node) => project.cite(node));
    const names = [...levels.keys()].join(", ");
    return levels.size >= 2 ? present(cited, names) : (gap ?? absent(names ? `only ${names}` : undefined, cited));
  },
};

const SUBJECT = "(?:request|response|req|query|send|call|retry|redirect|command|job|task|serve|dispatch)";
const HOOK_NAME = new RegExp(
  `^(?:(?:add|register|with|use|set) )?(?:(?:on )?(?:before|after|pre|post) ${SUBJECT}s?|on (?:request|response)|(?:${SUBJECT} |network |unary |stream )?(?:interceptors?|interceptor manager)|(?:event|${SUBJECT}) (?:hooks?|monitors?)|event listener factory|instrumenter|instrumentor)(?: hooks?| handlers?| callbacks?| func)?$|^(?:register|add|use|with) (?:hooks?|middlewares?)$`,
);

function hooksIn(code: Code): Node[] {
  const offered = publicDeclarations(code);
  // `onResponse(call, response)` receives one result, while `onResponse(handler)` registers a hook.
  const isCallback = (one: Declaration) =>
    one.kind === "function" && /^on_?re/i.test(one.name ?? "") && one.parameters.length !== 1;
  const named = offered.filter((one) => HOOK_NAME.test(wordsOf(one.name ?? "")) && !isCallback(one));
  const filters = offered.filter((one) => one.kind === "function" && /^(?:before|after)$/.test(one.name ?? ""));
  const isAroundRequests =
    new Set(filters.map(({ name }) => name)).size === 2 &&
    code.all("function").some(({ name = "" }) => /^(?:route|request|dispatch!?)$/.test(name));
  return isAroundRequests ? [...filters, ...named] : named;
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
        "eventmonitor",
        "eventlistenerfactory",
        "instrument",
        "middleware",
      ],
      pattern:
        /interceptor|hook|(?:before|after|on)_?(?:re[qstd]|query|send|call|command|job|task|serve|dispatch)|def before|event_?(?:monitor|listenerfactory)|instrument[eo]r|middleware/i,
      find: hooksIn,
      limit: 1,
    }),
};
