import { exits, functionIn, prompts } from "../../effects/index.ts";
import {
  ancestorsOf,
  type CallNode,
  codeOf,
  definitionsOf,
  type IfNode,
  type Node,
  nameOf,
  type Project,
  within,
} from "../../kit/index.ts";
import { namedFunctionOf } from "./callers.ts";

/** A condition that decides whether some code runs. */
export interface Gate {
  condition: Node;
  /** What the condition has to be for the code to run. */
  needs: boolean;
  /** It stands before the code, not around it. */
  isEarlyExit?: boolean;
}

const REFUSAL = /^(?:error|fail|die|bail|abort|fatalf?|panic|ensure|usage_?error)$/i;

function leaves(project: Project, body: Node[]): boolean {
  const last = body.at(-1);
  if (last?.kind === "block") return leaves(project, last.body);
  if (last?.kind === "if") return leaves(project, last.body) && leaves(project, last.otherwise);
  return last !== undefined && (last.kind === "jump" || REFUSAL.test(nameOf(last)) || Boolean(exits.of(project, last)));
}

const CHECKING_HELPER =
  /^_?(?:ensure|require|assert|check|must)\w{0,20}(?:tty|terminal|interactive)|^_?prompt(?:ing)?$/i;

/** The conditions under which a helper such as `ensure_terminal()` raises or exits. */
function refusalsOf(project: Project, call: CallNode): Gate[] {
  if (!CHECKING_HELPER.test(nameOf(call))) return [];
  const refuses = ({ body }: IfNode) =>
    leaves(project, body) && within(body, "jump").every(({ flavor }) => flavor === "throw");
  return definitionsOf(project, call)
    .flatMap(functionIn)
    .flatMap(({ body }) => body)
    .flatMap((first) => (first.kind === "if" && refuses(first) ? [{ condition: first.condition, needs: false }] : []));
}

const QUESTION = /^(?:confirm|ask|prompt)/i;

const asksQuestion = (project: Project, nodes: Node[]) =>
  within(nodes, "call").some((call) => QUESTION.test(nameOf(call)) || prompts.of(project, call));

/** The conditions under which a statement leaves early, with those of the ifs nested in it. */
function earlyExits(project: Project, statement: Node): Gate[] {
  if (statement.kind === "block") return statement.body.flatMap((inner) => earlyExits(project, inner));
  if (statement.kind === "call") return refusalsOf(project, statement);
  if (statement.kind !== "if") return [];
  const { condition, body, otherwise } = statement;
  const arm = (nodes: Node[], needs: boolean): Gate[] => {
    if (leaves(project, nodes)) return [{ condition, needs }];
    const nested = nodes.flatMap((inner) => earlyExits(project, inner)).filter((gate) => !isErrorCheck(gate));
    // Leaving on the answer to a question of its own says nothing about the questions that follow.
    return nested.length > 0 && !asksQuestion(project, nodes) ? [{ condition, needs }, ...nested] : [];
  };
  return [...arm(body, false), ...arm(otherwise, true)];
}

export function isErrorCheck({ condition }: Gate): boolean {
  const operands = condition.kind === "operation" ? condition.operands : [condition];
  return operands.some((operand) => /^(?:e|err|error|ok)$|Err$/.test(nameOf(operand)));
}

const armOf = (branch: IfNode, inner: Node): Gate => ({
  condition: branch.condition,
  needs: branch.body.includes(inner),
});

function gatesAt(project: Project, outer: Node, inner: Node): Gate[] {
  const siblings =
    outer.kind === "if" && outer.otherwise.includes(inner) ? outer.otherwise : "body" in outer ? outer.body : [];
  const gates = exitsBefore(project, siblings, inner);
  if (outer.kind === "if" && outer.condition !== inner) gates.push(armOf(outer, inner));
  if (outer.kind === "loop" && outer.condition && outer.condition !== inner)
    gates.push({ condition: outer.condition, needs: true });
  if (outer.kind === "case") gates.push(...outer.patterns.map((condition) => ({ condition, needs: true })));
  if (outer.kind === "operation" && ["&&", "||", "??", "?:"].includes(outer.operator)) {
    const earlier = outer.operands.slice(0, outer.operands.indexOf(inner));
    gates.push(...earlier.map((condition) => ({ condition, needs: outer.operator === "&&" })));
  }
  return gates;
}

function exitsBefore(project: Project, statements: Node[], statement: Node): Gate[] {
  const earlier = statements.slice(0, Math.max(0, statements.indexOf(statement)));
  return earlier.flatMap((other) => earlyExits(project, other)).map((gate) => ({ ...gate, isEarlyExit: true }));
}

/** What stands between the start of a node's function and the node: branches around it and early exits before it. */
export function gatesOf(project: Project, node: Node): Gate[] {
  const owner = namedFunctionOf(node);
  const gates: Gate[] = [];
  let inner = node;
  for (const outer of ancestorsOf(node)) {
    gates.push(...gatesAt(project, outer, inner));
    if (outer === owner) return gates;
    inner = outer;
  }
  return [...gates, ...exitsBefore(project, codeOf(node).body, inner)];
}
