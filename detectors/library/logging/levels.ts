import { logs } from "../../effects/index.ts";
import {
  absent,
  type Code,
  citeEach,
  collectCode,
  conditionsOf,
  dotted,
  type FactDetector,
  type MemberNode,
  type Node,
  nameOf,
  type Project,
  present,
  within,
  wordsOf,
} from "../../kit/index.ts";
import { logger } from "./logger.ts";
import { boundLevels, GENERATED_STATEMENTS, isStatement, LOG_CALL } from "./statements.ts";

/** A bare `error(…)` or `warn(…)` of the project's own may as well halt a request or print. */
const isPlainlyLogging = (node: Node) => /log|debug/i.test(dotted(node));

const LOGGING_CALLEE = /(?:^|[._>])log|Log(?:ger|Attrs)?\b|Trace(?:Event)?$/;
const LEVEL_CONSTANT =
  /\b(?:s?log (?:level |event level )?|trace (?:level|event type) )(trace|verbose|debug|info|notice|warn|error|err)(?:ing|rmation)?(?: or above)?$/;
const LEVEL_WORDS = [
  "LOG_",
  "slog.Level",
  "android.util.Log",
  "LogLevel",
  "LogEventLevel",
  "TraceLevel",
  "TraceEventType",
];
const LEVEL_MENTION =
  /(?:LOG_(?:LEVEL_)?|Log\.)(?:TRACE|DEBUG|INFO|NOTICE|WARN|ERR)|slog\.Level[DIWE]|(?:Log(?:Event)?Level|TraceLevel|TraceEventType)(?:\.|::)?(?:[TVDIWE]|debug|info|warn|error)/;

/** Levels that are given to a logging function as constants, or that a condition around it asks for. */
function namedLevelsIn(code: Code): [string, Node][] {
  return code.all("call").flatMap((call) => {
    const callee = dotted(call.callee);
    if (!LOGGING_CALLEE.test(callee) || /level|enabled/i.test(callee)) return [];
    return [...call.args, ...conditionsOf(call)].flatMap((node): [string, Node][] => {
      const level = LEVEL_CONSTANT.exec(wordsOf(dotted(node)))?.[1];
      return level ? [[level.replace(/^err$/, "error").replace("warn", "warning"), call]] : [];
    });
  });
}

const ENOUGH_LEVELS = 2;
const SYNONYMS = new Map([
  ["information", "info"],
  ["warn", "warning"],
  ["exception", "error"],
  ["critical", "fatal"],
]);
const meaningOf = (level: string) => SYNONYMS.get(level) ?? level;

/** A place for each level, by the level's name. */
class Levels extends Map<string, Node> {
  get areEnough(): boolean {
    return this.size >= ENOUGH_LEVELS;
  }

  /** Adds a level, and says whether it was new under every one of its names. */
  add(level: string, place: Node): boolean {
    const isNew = ![...this.keys()].some((known) => meaningOf(known) === meaningOf(level));
    if (isNew) this.set(level, place);
    return isNew;
  }

  /** The same, but a later place of a level replaces the earlier. */
  put(level: string, place: Node): void {
    if (this.has(level)) this.set(level, place);
    else this.add(level, place);
  }
}

function addGeneratedLevels(project: Project, files: string[], levels: Levels): void {
  const generated = collectCode(project, { files, ...GENERATED_STATEMENTS }).hits;
  const isLevel = ({ object }: MemberNode) => nameOf(object) === "LogLevel";
  for (const level of within(generated, "member").filter(isLevel)) levels.put(level.name.toLowerCase(), level);
  if (levels.areEnough || generated.length === 0) return;
  // A generated statement may take its level as an argument.
  const find = (code: Code) => code.all("member").filter((member) => isLevel(member) && member.name !== "None");
  for (const level of collectCode(project, { files, triggers: ["=> LogLevel."], find }).hits)
    levels.put(level.name.toLowerCase(), level);
}

export const logLevels: FactDetector = {
  id: "library.log-levels",
  detect(project, surface) {
    const { files } = surface;
    const levels = new Levels();
    const newlyLogged = (code: Code) =>
      logs
        .in(project, code)
        .filter(({ node, source }) => isStatement(node) && (source !== "home-made" || isPlainlyLogging(node)))
        .filter(({ level, node }) => level && levels.add(level, node));
    const { gap } = collectCode(project, {
      files,
      triggers: logs.triggers,
      pattern: LOG_CALL,
      find: newlyLogged,
      limit: ENOUGH_LEVELS,
    });
    if (!levels.areEnough) addGeneratedLevels(project, files, levels);
    if (!levels.areEnough) for (const method of boundLevels(project, files)) levels.put(method.name, method);
    if (!levels.areEnough) {
      const find = (code: Code) => namedLevelsIn(code).filter(([level, node]) => levels.add(level, node));
      const limit = ENOUGH_LEVELS - levels.size;
      collectCode(project, { files, triggers: LEVEL_WORDS, pattern: LEVEL_MENTION, find, limit });
    }
    const cited = citeEach(project, [...levels.values()]);
    const names = [...levels.keys()].join(", ");
    if (levels.areEnough) return present(cited, names);
    const hasNoLogger = gap && levels.size === 0 && logger.detect(project, surface).state === "absent";
    return gap && !hasNoLogger ? gap : absent(names ? `only ${names}` : undefined, cited);
  },
};
