import type { AssignNode, Node, ObjectNode } from "../../kit/index.ts";
import { FUNCTION_SCOPED } from "./control.ts";
import type { Machine } from "./machine.ts";
import { memberOf } from "./members.ts";
import { keyOf, operate } from "./operations.ts";
import { declare, either, lookUp, scopeHolding, store } from "./scope.ts";
import { derived, force, is, peek, type Scope, type Settled, thing, type Value } from "./values.ts";

function setField(machine: Machine, holder: Value, name: string | undefined, value: Value): void {
  const target = peek(holder);
  if (is(target, "type") && name !== undefined) target.statics.set(name, value);
  if (!is(target, "thing")) return;
  if (name === undefined) target.isOpen = true;
  else target.fields.set(name, machine.doubt > target.doubt ? either(target.fields.get(name), value) : value);
}

function itemOf(whole: Settled, index: number, language: string): Value {
  if (is(whole, "list")) return whole.items[index];
  // In Go, `value, ok := lookup` takes one value apart too.
  return index === 0 && language === "go" ? (whole ?? undefined) : undefined;
}

/** What `...rest` takes in a pattern such as `{ name, ...rest }`. */
function restOf(whole: Settled, pattern: ObjectNode, at: Node): Value {
  if (!is(whole, "thing")) return undefined;
  const taken = pattern.fields.map((field) => (field.kind === "field" ? field.name : ""));
  const others = [...whole.fields].filter(([key]) => !taken.includes(key));
  return thing(at, others, whole.isOpen);
}

function assignTo(machine: Machine, target: Node, value: Value, scope: Scope, declares: boolean): void {
  const assign = (part: Node, held: Value) => assignTo(machine, part, held, scope, declares);
  if (target.kind === "name") {
    // A package's variable is there only once the file that declares it has been read.
    if (!declares && scope.language === "go") force(lookUp(scope, target.name));
    if (declares) bind(machine, target.name, value, scope);
    else store(scopeHolding(scope, target.name) ?? scope, target.name, value, machine.doubt);
  } else if (target.kind === "member") setField(machine, machine.evaluate(target.object, scope), target.name, value);
  else if (target.kind === "index") {
    const holder = peek(machine.evaluate(target.object, scope));
    if (is(holder, "list")) holder.items.push(value);
    else if (is(holder, "thing")) setField(machine, holder, keyOf(machine.evaluate(target.index, scope)), value);
  } else if (target.kind === "array") {
    for (const [index, item] of target.items.entries()) {
      const part = derived([value], ([whole]) => itemOf(whole, index, scope.language));
      assign(item, part);
    }
  } else if (target.kind === "object") {
    for (const field of target.fields) {
      if (field.kind === "field") assign(field.value, memberOf(machine, value, field.name) ?? undefined);
      if (field.kind !== "operation" || !field.operands[0]) continue;
      const rest = derived([value], ([whole]) => restOf(whole, target, field));
      assign(field.operands[0], rest);
    }
  } else if (target.kind === "call" && target.args[0]) assign(target.args[0], value);
}

/** Gives a declared name its value. */
export function bind(machine: Machine, name: string, value: Value, scope: Scope): void {
  if (FUNCTION_SCOPED.has(scope.language)) store(scope, name, value, machine.doubt);
  else declare(scope, name, value, machine.doubt);
}

export function evaluateAssign(
  machine: Machine,
  { target, value, operator, declares }: AssignNode,
  scope: Scope,
): Value {
  let result = machine.evaluate(value, scope);
  if (operator) {
    const before = machine.evaluate(target, scope);
    result = operator === "+=" ? derived([before, result], (sides) => operate("+", sides)) : either(result, before);
  }
  assignTo(machine, target, result, scope, declares === true);
  return result;
}
