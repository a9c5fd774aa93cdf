import { functionIn, type LogStatement, logs, type Site } from "../effects/index.ts";
import {
  collectCode,
  definitionsOf,
  type FunctionNode,
  memo,
  type Node,
  nameOf,
  type Project,
  within,
} from "../kit/index.ts";

const MOST_LAYERS = 3;
/** A longer function does the logging itself. */
const THIN_LINES = 15;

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
      .map((inner) => memo(libraries, inner, () => libraryBehind(inner, layers - 1)))
      .find(Boolean);
  }

  return statements.map((statement) => {
    const library = statement.source === "home-made" && libraryBehind(statement.node, MOST_LAYERS);
    return library ? { ...statement, source: "standard", library } : statement;
  });
}
