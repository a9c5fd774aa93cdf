import {
  type AssignNode,
  type BindingNode,
  type Node,
  type ObjectNode,
  type OperationNode,
  parentOf,
} from "../../kit/index.ts";
import { argumentsOf, decorated, evaluateCall } from "./calls.ts";
import { FUNCTION_SCOPED, runAll, runIf, runJump, runLoop, runSwitch, runTry } from "./control.ts";
import type { Machine } from "./machine.ts";
import { elementOf, memberOf, valueNamed, zeroValue } from "./members.ts";
import { equals, joined, keyOf, negated, operate, truthOf } from "./operations.ts";
import { declare, either, lookUp, scopeHolding, store } from "./scope.ts";
import { merged } from "./standard-methods.ts";
import { derived, force, is, lazy, list, peek, type Scope, type Thing, thing, type Value } from "./values.ts";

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

function setField(machine: Machine, holder: Value, name: string | undefined, value: Value): void {
  const target = peek(holder);
  if (is(target, "type") && name !== undefined) target.statics.set(name, value);
  if (!is(target, "thing")) return;
  if (name === undefined) target.isOpen = true;
  else target.fields.set(name, machine.doubt > target.doubt ? either(target.fields.get(name), value) : value);
}

function assignTo(machine: Machine, target: Node, value: Value, scope: Scope, declares: boolean): void {
  if (target.kind === "name") {
    // A package's variable is there only once the file that declares it has been read.
    if (!declares && scope.language === "go") force(lookUp(scope, target.name));
    if (declares && !FUNCTION_SCOPED.has(scope.language)) declare(scope, target.name, value, machine.doubt);
    else store((!declares && scopeHolding(scope, target.name)) || scope, target.name, value, machine.doubt);
  } else if (target.kind === "member") setField(machine, machine.evaluate(target.object, scope), target.name, value);
  else if (target.kind === "index") {
    const holder = peek(machine.evaluate(target.object, scope));
    if (is(holder, "list")) holder.items.push(value);
    else if (is(holder, "thing")) setField(machine, holder, keyOf(machine.evaluate(target.index, scope)), value);
  } else if (target.kind === "array") {
    for (const [index, item] of target.items.entries()) {
      // In Go, `value, ok := lookup` takes one value apart too.
      const part = derived([value], ([whole]) =>
        is(whole, "list")
          ? whole.items[index]
          : index === 0 && scope.language === "go"
            ? (whole ?? undefined)
            : undefined,
      );
      assignTo(machine, item, part, scope, declares);
    }
  } else if (target.kind === "object") {
    const taken = target.fields.map((field) => (field.kind === "field" ? field.name : ""));
    for (const field of target.fields) {
      const others = () =>
        derived([value], ([whole]) =>
          is(whole, "thing")
            ? thing(
                field,
                [...whole.fields].filter(([key]) => !taken.includes(key)),
                whole.isOpen,
              )
            : undefined,
        );
      if (field.kind === "field")
        assignTo(machine, field.value, memberOf(machine, value, field.name) ?? undefined, scope, declares);
      else if (field.kind === "operation" && field.operands[0])
        assignTo(machine, field.operands[0], others(), scope, declares);
    }
  } else if (target.kind === "call" && target.args[0]) assignTo(machine, target.args[0], value, scope, declares);
}

function evaluateAssign(machine: Machine, { target, value, operator, declares }: AssignNode, scope: Scope): Value {
  let result = machine.evaluate(value, scope);
  if (operator) {
    const before = machine.evaluate(target, scope);
    result = operator === "+=" ? derived([before, result], (sides) => operate("+", sides)) : either(result, before);
  }
  assignTo(machine, target, result, scope, declares === true);
  return result;
}

function bindingValue(machine: Machine, node: BindingNode, scope: Scope): Value {
  return node.value ? machine.evaluate(node.value, scope) : zeroValue(machine, node, node, scope);
}

/** Whether a loop is a comprehension, whose result is used. */
function givesValue(loop: Node): boolean {
  const parent = parentOf(loop);
  if (parent?.kind === "loop" && parent.over === loop) return true;
  if (parent?.kind === "loop" || parent?.kind === "if") return givesValue(parent);
  return parent !== undefined && !["function", "block", "try", "case", "class"].includes(parent.kind);
}

function named(machine: Machine, name: string | undefined, value: Value, scope: Scope): Value {
  if (name && FUNCTION_SCOPED.has(scope.language)) store(scope, name, value, machine.doubt);
  else if (name) declare(scope, name, value, machine.doubt);
  return value;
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
      return named(machine, node.name, bindingValue(machine, node, scope), scope);
    case "assign":
      return evaluateAssign(machine, node, scope);
    case "function":
    case "class": {
      if (node.kind === "class" && node.flavor === "alias" && scope.language === "rust")
        return valueNamed(machine, node.bases[0] ?? "", scope);
      // A TypeScript namespace, interface or type may share the name of a value.
      if (
        node.kind === "class" &&
        scope.language === "typescript" &&
        scope.variables.has(node.name) &&
        /^(?:module|interface|alias)$/.test(node.flavor ?? "")
      )
        return undefined;
      const made: Value =
        node.kind === "class" ? { kind: "type", node, scope, statics: new Map() } : { kind: "closure", node, scope };
      const isMethod = parentOf(node)?.kind === "field";
      return named(
        machine,
        isMethod ? undefined : node.name,
        scope.language === "python" ? decorated(machine, node, made, scope) : made,
        scope,
      );
    }
    case "import":
      machine.runImport(node, scope);
      return undefined;
    case "if":
      return runIf(machine, node, scope);
    case "loop": {
      const isValue = scope.language === "python" && givesValue(node);
      const result = runLoop(machine, node, scope, isValue);
      return isValue && buildsMap(node) ? derived([result], ([pairs]) => merged(thing(node), pairs)) : result;
    }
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

function buildsMap(loop: Node): boolean {
  let element: Node | undefined = loop;
  while (element?.kind === "loop" || element?.kind === "if") element = element.body[0];
  const parent = parentOf(loop);
  const isOutermost = parent?.kind !== "if" && (parent?.kind !== "loop" || parent.over === loop);
  return isOutermost && element?.kind === "field";
}
