import {
  type IfNode,
  type JumpNode,
  type LoopNode,
  type Node,
  nameOf,
  type SwitchNode,
  type TryNode,
  within,
} from "../../kit/index.ts";
import type { Machine } from "./machine.ts";
import { holdsParser, sequenceOf } from "./members.ts";
import { equals, truthOf } from "./operations.ts";
import { declare, either, innerScope, scopeHolding } from "./scope.ts";
import { force, is, list, peek, type Scope, type Value } from "./values.ts";

/** In these, a variable belongs to its function and is declared by being assigned. */
export const FUNCTION_SCOPED = new Set(["python", "ruby", "php"]);

const blockScope = (scope: Scope): Scope => (FUNCTION_SCOPED.has(scope.language) ? scope : innerScope(scope));

/** Runs statements until one jumps, and gives the value of the last. */
export function runAll(machine: Machine, nodes: readonly Node[], scope: Scope): Value {
  let value: Value;
  for (const node of nodes) {
    if (node.kind === "function" && node.name && scope.language !== "python") machine.evaluate(node, scope);
  }
  for (const node of nodes) {
    if (machine.frame.flow) break;
    value = machine.evaluate(node, scope);
  }
  return value;
}

/** Runs every arm, since any may be the one. A jump is taken only when all arms make it. */
function runEach(machine: Machine, arms: Node[][], scope: Scope): Value {
  const { frame } = machine;
  machine.doubt++;
  const outcomes = arms.map((arm) => {
    const value = runAll(machine, arm, blockScope(scope));
    const { flow } = frame;
    frame.flow = undefined;
    return { value, flow };
  });
  machine.doubt--;
  if (outcomes.every(({ flow }) => flow === outcomes[0]?.flow)) frame.flow = outcomes[0]?.flow;
  const values = outcomes.filter(({ flow }) => !flow).map(({ value }) => value);
  return values.length > 0 ? values.reduceRight(either) : undefined;
}

export function runIf(machine: Machine, node: IfNode, scope: Scope): Value {
  const truth = truthOf(machine.evaluate(node.condition, scope), scope.language);
  if (truth === undefined || node.condition.kind === "assign")
    return runEach(machine, [node.body, node.otherwise], scope);
  return runAll(machine, truth ? node.body : node.otherwise, blockScope(scope));
}

export function runSwitch(machine: Machine, node: SwitchNode, scope: Scope): Value {
  const subject = node.subject ? machine.evaluate(node.subject, scope) : true;
  const arms: Node[][] = [];
  const isDecided = node.cases.some(({ patterns, body }) => {
    const matches = patterns.map((pattern) =>
      pattern.kind === "call" && node.subject ? undefined : equals(subject, machine.evaluate(pattern, scope)),
    );
    if (matches.some((match) => match !== false)) arms.push(body);
    return matches.includes(true);
  });
  if (!isDecided) arms.push(node.cases.find(({ patterns }) => patterns.length === 0)?.body ?? []);
  const [only = []] = arms;
  const value = arms.length === 1 ? runAll(machine, only, blockScope(scope)) : runEach(machine, arms, scope);
  if (machine.frame.flow === "break") machine.frame.flow = undefined;
  return value;
}

/** What goes wrong at run time is not followed, but a handler may hold the only way on. */
export function runTry(machine: Machine, node: TryNode, scope: Scope): Value {
  const value = runAll(machine, node.body, blockScope(scope));
  const { frame } = machine;
  if (frame.flow === "return" && frame.results.length === 0 && node.handlers.length > 0) frame.flow = undefined;
  return value;
}

export function runJump(machine: Machine, { flavor, value }: JumpNode, scope: Scope): Value {
  const { frame } = machine;
  const result = value ? machine.evaluate(value, scope) : null;
  if (flavor === "yield") {
    frame.yielded ??= [];
    frame.yielded.push(result);
    return undefined;
  }
  if (flavor === "return") frame.results.push(result);
  frame.flow = flavor === "throw" ? "return" : flavor;
  return undefined;
}

function buildsTree(machine: Machine, { body }: LoopNode, scope: Scope): boolean {
  return (
    within(body, "call").some((call) => machine.isParserMethod(nameOf(call))) ||
    within(body, "name").some(({ name }) => holdsParser(scopeHolding(scope, name)?.variables.get(name)?.value, 0))
  );
}

/** The values of a loop's variables in each round. */
function roundsOf(
  machine: Machine,
  over: Value,
  { variables }: LoopNode,
  language: string,
): { rounds: Value[][]; isOpen: boolean } {
  const holder = force(over);
  const { items, isOpen } = sequenceOf(machine, holder);
  const rounds = items.map((item, index) => {
    if (is(holder, "thing")) return [item, holder.fields.get(String(item))];
    if (language === "go") return [index, item];
    const parts = variables.length > 1 ? force(item) : list([item]);
    if (is(parts, "thing"))
      return variables.map(({ name }) => parts.fields.get(name) ?? (parts.isOpen ? undefined : null));
    return is(parts, "list") ? leavesOf(parts.items, variables.length) : [];
  });
  return { rounds, isOpen };
}

/** The shape lists the variables of `for a, (b, c) in …` without their nesting. */
function leavesOf(items: Value[], wanted: number): Value[] {
  const last = items.length < wanted ? force(items.at(-1)) : undefined;
  return is(last, "list") ? [...items.slice(0, -1), ...last.items] : items;
}

/** Runs a comprehension's element, and gives what it adds. */
function elementsOf(machine: Machine, node: Node | undefined, scope: Scope): Value[] {
  if (node?.kind === "loop") return sequenceOf(machine, machine.evaluate(node, scope)).items;
  if (node?.kind !== "if" || node.otherwise.length > 0) return [node && machine.evaluate(node, scope)];
  return truthOf(machine.evaluate(node.condition, scope), scope.language) === false
    ? []
    : elementsOf(machine, node.body[0], scope);
}

/** Runs a loop once per known item, and once more with unknown variables if there may be others. */
export function runLoop(machine: Machine, node: LoopNode, scope: Scope, isValue: boolean): Value {
  let over = node.over && peek(machine.evaluate(node.over, scope));
  if (is(over, "lazy") && machine.demand === 0 && !buildsTree(machine, node, scope)) {
    if (isValue) return machine.later(() => runLoop(machine, node, scope, true));
    over = undefined;
  }
  const { rounds, isOpen } = roundsOf(machine, over, node, scope.language);
  const { frame } = machine;
  const elements: Value[] = [];
  for (const round of isOpen ? [...rounds, undefined] : rounds) {
    const inner = isValue ? innerScope(scope) : blockScope(scope);
    for (const [index, { name }] of node.variables.entries()) declare(inner, name, round?.[index], machine.doubt);
    if (isValue) for (const element of elementsOf(machine, node.body[0], inner)) elements.push(element);
    else if (round) runAll(machine, node.body, inner);
    else runEach(machine, [node.body, []], inner);
    const { flow } = frame;
    if (flow !== "return") frame.flow = undefined;
    if (flow === "return" || flow === "break" || machine.isSpent) break;
  }
  return list(elements);
}
