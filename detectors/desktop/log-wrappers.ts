import { functionIn, type LogStatement, logs, type Site } from "../effects/index.ts";
import {
  type CallNode,
  type Code,
  collectCode,
  definitionsOf,
  enclosing,
  type FunctionNode,
  memo,
  type Node,
  nameOf,
  originOf,
  type Project,
  parentOf,
  within,
} from "../kit/index.ts";

const MOST_LAYERS = 3;
/** A longer function does the logging itself. */
const THIN_LINES = 15;
const LEVEL_METHOD = /^(?:debug|info|warn(?:ing)?|error)$/;
const LOGGER_ORIGIN = /^(?:electron-log|winston|pino|loglevel|log4js|logging|loguru|@tauri-apps\/plugin-log)\b/;
const NAMED_FOR_LOGS = /(?:^_?log|Log|_log)(?!in(?!f)|out|ic|o)/;

/** `write(log.info, text)` hands a logger's method to a helper. */
function libraryGivenTo(project: Project, { args }: CallNode): string | undefined {
  const methods = args.filter((given) => given.kind === "member" && LEVEL_METHOD.test(given.name));
  return methods.map((method) => LOGGER_ORIGIN.exec(originOf(project, method))?.[0]).find(Boolean);
}

/** Calls of the functions that are named for logging and hold the statements, such as `sendToLog(…)`. */
export function wrapperCalls(
  project: Project,
  files: readonly string[],
  statements: Site<LogStatement>[],
  limit: number,
): CallNode[] {
  const wrappers = statements.flatMap(({ node }) => enclosing(node, "function") ?? []);
  const names = wrappers.map((one) => one.name ?? nameOf(parentOf(one))).filter((name) => NAMED_FOR_LOGS.test(name));
  const known = new Set(statements.map(({ node }) => node));
  const find = (code: Code) => code.all("call").filter((call) => names.includes(nameOf(call)) && !known.has(call));
  return collectCode(project, { files, triggers: names.map((name) => `${name}(`), find, limit }).hits;
}

/** The statements, with those whose thin wrappers end in a standard logger counted as that logger's. */
export function throughWrappers(
  project: Project,
  files: readonly string[],
  statements: Site<LogStatement>[],
): Site<LogStatement>[] {
  const implementations = new Map<string, FunctionNode[]>();
  const implementationsOf = (name: string) =>
    memo(implementations, name, () => {
      const isIt = (one: FunctionNode) => one.name === name && one.body.length > 0;
      return collectCode(project, {
        files,
        triggers: [` ${name}(`],
        limit: 1,
        find: (code) => code.all("function").filter(isIt),
      }).hits;
    });
  const libraries = new Map<Node, string | undefined>();

  function libraryBehind(call: Node, layers: number): string | undefined {
    const library = logs.of(project, call)?.library;
    if (library || layers === 0) return library;
    return definitionsOf(project, call)
      .flatMap(functionIn)
      .flatMap((callee) => (callee.body.length > 0 ? [callee] : implementationsOf(nameOf(callee))))
      .filter(({ line, endLine }) => endLine - line <= THIN_LINES)
      .flatMap(({ body }) => within(body, "call"))
      .filter((inner) => /log/i.test(nameOf(inner)) || logs.of(project, inner))
      .map((inner) => memo(libraries, inner, () => libraryGivenTo(project, inner) ?? libraryBehind(inner, layers - 1)))
      .find(Boolean);
  }

  return statements.map((statement) => {
    const library = statement.source === "home-made" && libraryBehind(statement.node, MOST_LAYERS);
    return library ? { ...statement, source: "standard", library } : statement;
  });
}
