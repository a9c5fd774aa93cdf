import {
  type Code,
  definitionsOf,
  dotted,
  heldBy,
  type Node,
  nameOf,
  type Project,
  parentOf,
  within,
} from "../../../kit/index.ts";

/** The code that runs when the first argument is one of some words. */
export interface Branch {
  names: string[];
  node: Node;
  /** Its statements, and the project's functions that they call. */
  code: Node[];
}

const COMMAND_WORD = /^[a-z][a-z\d:_-]{1,30}$/;
const ARGUMENT_LIST = /(?:^|\.)(?:argv|args|arguments)\b/i;
const TAKES_FIRST =
  /^(?:shift|first|next|nth|get|Arg|as_str|as_deref|map|unwrap\w{0,12}|ToLower\w{0,9}|toLowerCase|lower)$/;

/** `argv[1]`, `args.first`, or a variable that holds one. */
function isLeadingArgument(project: Project, written: Node | undefined): boolean {
  const node = written && heldBy(project, written);
  if (node?.kind === "index") {
    return node.index.kind === "literal" && Number(node.index.value) <= 2 && ARGUMENT_LIST.test(dotted(node.object));
  }
  return (
    node !== undefined &&
    TAKES_FIRST.test(nameOf(node)) &&
    (ARGUMENT_LIST.test(dotted(node)) || dotted(node).endsWith(".Arg()"))
  );
}

const commandWordsIn = (literals: Node[]): string[] =>
  within(literals, "string").flatMap(({ value }) => (COMMAND_WORD.test(value) ? value : []));

function branchOf(project: Project, node: Node, literals: Node[], body: Node[]): Branch[] {
  const names = commandWordsIn(literals);
  if (names.length === 0) return [];
  const called = within(body, "call").flatMap((call) => definitionsOf(project, call));
  return [{ names, node, code: [...body, ...called.filter(({ kind }) => kind === "function")] }];
}

function comparedBranches(project: Project, code: Code): Branch[] {
  return code.all("if").flatMap((branch) => {
    const tests = [
      ...within(branch.condition, "operation").flatMap(({ operator, operands }) =>
        operator === "==" ? [operands] : [],
      ),
      ...within(branch.condition, "call").flatMap((call) =>
        /strcmp/.test(nameOf(call)) && parentOf(call) !== branch ? [call.args] : [],
      ),
    ];
    const words = tests.filter(
      (sides) =>
        sides.some(({ kind }) => kind === "string") &&
        commandWordsIn(sides).length > 0 &&
        sides.some((side) => isLeadingArgument(project, side)),
    );
    return branchOf(project, branch, words.flat(), branch.body);
  });
}

/** Subcommands that are told apart by a switch on the first argument, or by comparisons with it. */
export function branchesIn(project: Project, code: Code): Branch[] {
  // Tracing a subject can parse many files, so the arms are looked at first.
  const switches = code
    .all("switch")
    .filter(({ cases }) => cases.some(({ patterns }) => commandWordsIn(patterns).length > 0))
    .filter(({ subject }) => isLeadingArgument(project, subject));
  const arms = switches.flatMap(({ cases }) => cases).flatMap((arm) => branchOf(project, arm, arm.patterns, arm.body));
  return [...arms, ...comparedBranches(project, code)];
}
