import {
  type ClassNode,
  type Code,
  dotted,
  type Fact,
  type Node,
  nameOf,
  type Project,
  searchCode,
  wordsOf,
} from "../kit/index.ts";
import { publicDeclarations } from "./declarations.ts";

/** The units of work that a library carries out for its caller. */
export const SUBJECT =
  "(?:request|response|req|query|send|call|retry|redirect|command|job|task|serve|dispatch|perform|enqueue)";

const WATCHES =
  /\b(?:listener|observer|hooks?|monitor|subscriber|callbacks?|delegate|plugin|tracer|events|handler protocol)$/;
const STARTS = /^(?:before|pre|will|enter)\b|\b(?:start|started|starting|begin|began|enter)\b/;
const ENDS = /^(?:after|post|exit)\b|\b(?:end|ended|finish|finished|complete|completed|success|succeeded|done|exit)\b/;
/** Parsers report the parts of their input in pairs too, and widgets their gestures. */
const NO_OPERATION =
  /\b(?:element|document|object|array|tag|node|token|rule|line|parser?|visit\w{0,3}|animat\w{1,3}|transition|drag\w{0,4}|gesture|scroll\w{0,3}|swipe|touch|edit\w{0,3}|view|layout|draw)\b/;
const HOOK_TYPE = new RegExp(
  `\\b${SUBJECT} (?:(?:pre|post) processor|listener|observer|lifecycle)$|\\bpipeline behaviou?r$|^(?:i )?(?:\\w{1,20} )?(?:profiler(?: extension)?|instrumentation|trace config)$`,
);

/** Callers implement it to hear when an operation starts and when it ends. */
function hearsStartAndEnd({ name, members }: ClassNode): boolean {
  if (!WATCHES.test(wordsOf(name)) || NO_OPERATION.test(wordsOf(name))) return false;
  const phases = members.map((member) => wordsOf(nameOf(member))).filter((words) => !NO_OPERATION.test(words));
  // A monitor's own `start()` switches it on.
  const start = phases.find((words) => STARTS.test(words) && words !== "start");
  return start !== undefined && phases.some((words) => words !== start && ENDS.test(words));
}

/** In these languages a type that callers implement is an ordinary class. */
const WITHOUT_INTERFACES = /^(?:python|ruby|javascript|cpp)$/;

const NO_BEHAVIOUR = /\b(?:Protocol|ABC|ABCMeta|Generic|object)\b/;

function observerTypes(code: Code): Node[] {
  return publicDeclarations(code).filter((one) => {
    if (one.kind !== "class" || one.flavor === "enum") return false;
    const isBase = WITHOUT_INTERFACES.test(code.language) && one.bases.every((base) => NO_BEHAVIOUR.test(base));
    const isOpen = one.flavor === "interface" || one.modifiers?.includes("abstract") || isBase;
    return HOOK_TYPE.test(wordsOf(one.name)) || (isOpen && hearsStartAndEnd(one));
  });
}

const AROUND_SUBJECT = new RegExp(
  `^(?:before|after|pre|post) ${SUBJECT}$|^${SUBJECT} (?:start|end|finish|complete)(?:ed|d)?$`,
);
const EVENT_PAIRS = [
  ["request", "response"],
  ["acquire", "release"],
  ["query", "query response"],
];

/** The names of events that mark the course of an operation, in a file that emits events. */
function lifecycleEvents(code: Code): Node[] {
  const emitted = code.all("call").filter((call) => /(?:^|\.)_?emit(?:\.apply|\.call)?$/.test(dotted(call.callee)));
  if (emitted.length === 0) return [];
  const names = emitted.flatMap(({ args: [name] }) => (name?.kind === "string" ? name : []));
  const named = (words: string) => names.find(({ value }) => wordsOf(value) === words) ?? [];
  const paired = EVENT_PAIRS.map((pair) => pair.flatMap(named)).filter((found) => found.length === 2);
  // Events that are forwarded in a loop have their names in a list or a table.
  const listed = names.length < emitted.length ? [...code.all("string"), ...code.all("field")] : names;
  const isAround = (name: string) => !name.includes(" ") && AROUND_SUBJECT.test(wordsOf(name));
  return [...listed.filter((one) => isAround(one.kind === "string" ? one.value : one.name)), ...paired.flat()];
}

/** The text of a file that can hold either. */
const MAY_OBSERVE =
  /\b(?:class|interface|protocol|trait|type) \w{0,40}(?:Listener|Observer|Hooks?|Monitor|Subscriber|Callbacks?|Delegate|Plugin|Tracer|Events|HandlerProtocol|P(?:re|ost)Processor|Lifecycle|PipelineBehaviou?r|Profiler(?:Extension)?|Instrumentation|TraceConfig)\b|emit\(["'](?:request|acquire|query)|\b(?:before|after)[-_:.]?(?:[rR]equest|[qQ]uery|[sS]end|[jJ]ob|[tT]ask)["':]|emit\(["']\w{3,8}[-_:.]?(?:[sS]tart|[eE]nd)/;

const OBSERVER_WORDS = [
  ...["emit", "listener", "observer", "hook", "monitor", "subscriber", "callback", "delegate", "plugin", "trace"],
  ...["Events", "HandlerProtocol", "processor", "lifecycle", "pipeline", "profiler", "instrumentation"],
];

/** Types and events by which callers hear of an operation's start and end. */
export function startAndEndObservers(project: Project, files: string[]): Fact {
  const find = (code: Code) => [...observerTypes(code), ...lifecycleEvents(code)];
  return searchCode(project, { files, triggers: OBSERVER_WORDS, pattern: MAY_OBSERVE, find, limit: 1 });
}
