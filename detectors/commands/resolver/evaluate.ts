import {
  type BindingNode,
  type ClassNode,
  type FunctionNode,
  type LoopNode,
  type Node,
  type ObjectNode,
  type OperationNode,
  parentOf,
} from "../../kit/index.ts";
import { bind, evaluateAssign } from "./assignment.ts";
import { argumentsOf, decorated, evaluateCall } from "./calls.ts";
import { runAll, runIf, runJump, runLoop, runSwitch, runTry } from "./control.ts";
import type { Machine } from "./machine.ts";
import { elementOf, memberOf, valueNamed, zeroValue } from "./members.ts";
import { equals, joined, negated, operate, truthOf } from "./operations.ts";
import { either, lookUp } from "./scope.ts";
import { merged } from "./standard-methods.ts";
import { derived, force, is, lazy, list, peek, type Scope, type Thing, thing, type Value } from "./values.ts";

const ONLY_A_TYPE = new Set(["module", "interface", "alias"]);

function evaluateLogic(machine: Machine, { operator, operands: [first, second] }: OperationNode, scope: Scope): Value {
  const left = first && machine.evaluate(first, scope);
  const truth = operator === "??" ? negated(equals(left, null)) : truthOf(left, scope.language);
  if (truth === (operator !== "&&")) return left;
  const right = second && machine.evaluate(second, scope);
  if (truth !== undefined || right === (operator !== "&&")) return right;
  return is(left, "lazy") ? lazy(() => either(force(right), force(left))) : either(right, left);
}

function evaluateOperation(machine: Machine, node: OperationNode, scope: Scope): Value {
  const { operator } = node;
  if (operator === "&&" || operator === "||" || operator === "??") return evaluateLogic(machine, node, scope);
  const operands = node.operands.map((operand) => machine.evaluate(operand, scope));
  if (operator === "!") return negated(truthOf(operands[0], scope.language));
  if (operator === "==") return equals(operands[0], operands[1]);
  if (operator === "!=") return negated(equals(operands[0], operands[1]));
  if (operator === "typeof") return ["string", "number", "boolean"].find((type) => typeof operands[0] === type);
  return derived(operands, (settled) => operate(operator, settled));
}

/** A Go or Rust struct literal may list its fields by position. */
function fillByPosition(made: Thing, values: Value[], written: string): void {
  const type = force(made.type);
  const declared = is(type, "type")
    ? type.node.members.flatMap((member) => (member.kind === "binding" ? [member.name] : []))
    : inlineFieldNames(written);
  for (const [index, value] of values.entries()) made.fields.set(declared[index] ?? String(index), value);
}

function inlineFieldNames(struct: string): string[] {
  const declarations = struct.slice(struct.indexOf("{") + 1).split(/[;\n]/);
  return declarations.flatMap((line) => /^\w{1,60}(?:, ?\w{1,60}){0,20}/.exec(line.trim())?.[0].split(/, ?/) ?? []);
}

function evaluateObject(machine: Machine, node: ObjectNode, scope: Scope): Value {
  const made: Thing = { ...thing(node), doubt: machine.doubt };
  const positional: Value[] = [];
  for (const entry of node.fields) {
    if (entry.kind === "field") merged(made, list([machine.evaluate(entry, scope)]));
    else if (entry.kind === "operation" && entry.operator === "...")
      merged(made, entry.operands[0] && machine.evaluate(entry.operands[0], scope));
    else positional.push(machine.evaluate(entry, scope));
  }
  if (!node.type || node.type.startsWith("map[")) return made;
  const type = peek(valueNamed(machine, node.type, scope));
  const answer = is(type, "external")
    ? machine.ask({ name: type.name, node, args: positional, named: made.fields, isOpen: made.isOpen })
    : undefined;
  if (is(answer, "thing")) answer.doubt = machine.doubt;
  if (answer !== undefined) return answer;
  made.type = type;
  if (positional.length > 0) fillByPosition(made, positional, node.type);
  return made;
}

function evaluateBinding(machine: Machine, node: BindingNode, scope: Scope): Value {
  const value = node.value ? machine.evaluate(node.value, scope) : zeroValue(machine, node, node, scope);
  if (node.name) bind(machine, node.name, value, scope);
  return value;
}

function evaluateDefinition(machine: Machine, node: FunctionNode | ClassNode, scope: Scope): Value {
  const { language } = scope;
  if (node.kind === "class") {
    if (node.flavor === "alias" && language === "rust") return valueNamed(machine, node.bases[0] ?? "", scope);
    // A TypeScript namespace, interface or type may share the name of a value.
    if (language === "typescript" && ONLY_A_TYPE.has(node.flavor) && scope.variables.has(node.name)) return undefined;
  }
  const made: Value =
    node.kind === "class" ? { kind: "type", node, scope, statics: new Map() } : { kind: "closure", node, scope };
  const value = language === "python" ? decorated(machine, node, made, scope) : made;
  const isMethod = parentOf(node)?.kind === "field";
  if (node.name && !isMethod) bind(machine, node.name, value, scope);
  return value;
}

/** Whether a loop is a comprehension, whose result is used. */
function givesValue(loop: Node): boolean {
  const parent = parentOf(loop);
  if (parent?.kind === "loop" && parent.over === loop) return true;
  if (parent?.kind === "loop" || parent?.kind === "if") return givesValue(parent);
  return parent !== undefined && !["function", "block", "try", "case", "class"].includes(parent.kind);
}

/** Whether a comprehension is the outermost loop of one that makes a map. */
function buildsMap(loop: Node): boolean {
  let element: Node | undefined = loop;
  while (element?.kind === "loop" || element?.kind === "if") element = element.body[0];
  const parent = parentOf(loop);
  const isOutermost = parent?.kind !== "if" && (parent?.kind !== "loop" || parent.over === loop);
  return isOutermost && element?.kind === "field";
}

function evaluateLoop(machine: Machine, node: LoopNode, scope: Scope): Value {
  const isValue = scope.language === "python" && givesValue(node);
  const result = runLoop(machine, node, scope, isValue);
  return isValue && buildsMap(node) ? derived([result], ([pairs]) => merged(thing(node), pairs)) : result;
}

export function evaluate(machine: Machine, node: Node, scope: Scope): Value {
  const inner = (part: Node) => machine.evaluate(part, scope);
  switch (node.kind) {
    case "string":
    case "literal":
      return node.value;
    case "template":
      return derived(node.parts.map(inner), joined);
    case "name":
      return lookUp(scope, node.name);
    case "member":
      return memberOf(machine, inner(node.object), node.name);
    case "index":
      return derived([inner(node.object), inner(node.index)], ([holder, index]) => elementOf(machine, holder, index));
    case "call":
      return evaluateCall(machine, node, scope);
    case "field":
      return list([node.key ? inner(node.key) : node.name, inner(node.value)]);
    case "object":
      return evaluateObject(machine, node, scope);
    case "array": {
      const { args, isOpen } = argumentsOf(machine, node, node.items, scope);
      return list(args, isOpen);
    }
    case "operation":
      return evaluateOperation(machine, node, scope);
    case "binding":
      return evaluateBinding(machine, node, scope);
    case "assign":
      return evaluateAssign(machine, node, scope);
    case "function":
    case "class":
      return evaluateDefinition(machine, node, scope);
    case "import":
      machine.runImport(node, scope);
      return undefined;
    case "if":
      return runIf(machine, node, scope);
    case "loop":
      return evaluateLoop(machine, node, scope);
    case "switch":
      return runSwitch(machine, node, scope);
    case "try":
      return runTry(machine, node, scope);
    case "jump":
      return runJump(machine, node, scope);
    default:
      return runAll(machine, node.body, scope);
  }
}
