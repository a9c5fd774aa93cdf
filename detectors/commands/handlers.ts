import {
  type CaseNode,
  codeOf,
  enclosing,
  type FunctionNode,
  type IfNode,
  memo,
  type Node,
  nameOf,
  type Project,
  parentOf,
} from "../kit/index.ts";
import type { Program } from "../packages/package.ts";

const HOLDS_WORD = /^(?:Some|subcommand_matches)$/;

/** An arm of a `switch` or `if`, as a function of its own. */
export function armAsFunction(arm: CaseNode | IfNode): FunctionNode {
  const { line, body } = arm;
  const handler: FunctionNode = { kind: "function", line, parameters: [], body, endLine: body.at(-1)?.line ?? line };
  return Object.assign(handler, { code: codeOf(arm), parent: parentOf(arm) });
}

/** The words that a condition or pattern tests for: `== "run"`, `in ("run", "r")`, `Some(("run", matches))`. */
function wordsTested(test: Node): string[] {
  if (test.kind === "string") return [test.value];
  if (test.kind === "array") return test.items.flatMap(wordsTested);
  if (test.kind === "assign") return wordsTested(test.value);
  if (test.kind === "operation")
    return ["==", "in", "||"].includes(test.operator) ? test.operands.flatMap(wordsTested) : [];
  return test.kind === "call" && HOLDS_WORD.test(nameOf(test)) ? test.args.flatMap(wordsTested) : [];
}

/** Finds what runs for a command whose declaration does not say: the arm that tests for its name, or for the root `main`. */
export function dispatchIn(project: Project, { entry }: Program, root: Node): (path: string[]) => FunctionNode[] {
  const codes = () => [...new Set([entry.path, codeOf(root).path])].flatMap((path) => project.code(path) ?? []);
  let arms: Map<string, FunctionNode[]> | undefined;
  const findArms = () => {
    const found = new Map<string, FunctionNode[]>();
    for (const arm of codes().flatMap((code) => [...code.all("case"), ...code.all("if")])) {
      const words = (arm.kind === "if" ? [arm.condition] : arm.patterns).flatMap(wordsTested);
      for (const word of words) memo(found, word, () => []).push(armAsFunction(arm));
    }
    return found;
  };
  return (path) => {
    const name = path.at(-1);
    if (name === undefined) {
      const main = project
        .code(entry.path)
        ?.all("function")
        .find((each) => each.name === (entry.function ?? "main"));
      return [...new Set([main, enclosing(root, "function")])].filter((each) => each !== undefined);
    }
    arms ??= findArms();
    return arms.get(name) ?? [];
  };
}
