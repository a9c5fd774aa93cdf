import { type BindingNode, nameOf } from "../../kit/index.ts";
import type { Frame, Machine } from "./machine.ts";
import { holdsParser, inheritedMember, lineageOf, memberOf, zeroValue } from "./members.ts";
import { declare, either, innerScope } from "./scope.ts";
import {
  type Call,
  type Closure,
  force,
  givenTo,
  is,
  list,
  type Scope,
  type Settled,
  type Thing,
  type Type,
  thing,
  type Value,
} from "./values.ts";

const DEEPEST_CALLS = 40;
const DEEPEST_RECURSION = 5;
/** In these, a method names the members of its class without `this`. */
const IMPLICIT_THIS = new Set(["java", "kotlin", "csharp", "swift", "ruby", "cpp"]);
/** With one of these, a constructor's parameter is a field too. */
const MAKES_PROPERTY = /^(?:private|public|protected|readonly|va[lr])$/;

function parameterValue(machine: Machine, parameter: BindingNode, index: number, call: Call, scope: Scope): Value {
  if (parameter.modifiers?.includes("rest")) return list(call.args.slice(index), call.isOpen);
  if (call.named.has(parameter.name)) return call.named.get(parameter.name);
  if (index < call.args.length) return call.args[index];
  if (parameter.value) return machine.evaluate(parameter.value, scope);
  if (!call.isOpen) return null;
  // A parser that comes from nowhere would only collect options that belong to another.
  const typed = zeroValue(machine, parameter, parameter, scope);
  return is(typed, "thing") && typed.type ? typed : undefined;
}

function bindParameters(machine: Machine, { node, self }: Closure, call: Call, scope: Scope): void {
  const isClassMethod = node.annotations?.some((annotation) => nameOf(annotation) === "classmethod");
  const given = isClassMethod ? { ...call, args: [is(self, "thing") ? self.type : self, ...call.args] } : call;
  let position = 0;
  for (const parameter of node.parameters) {
    const { name, modifiers = [] } = parameter;
    const others = () => [...call.named].filter(([key]) => !node.parameters.some((each) => each.name === key));
    const value = modifiers.includes("keywords")
      ? thing(parameter, others(), call.isOpen)
      : parameterValue(machine, parameter, position, given, scope);
    position = modifiers.includes("rest") ? Number.POSITIVE_INFINITY : position + 1;
    declare(scope, name, value, machine.doubt);
    for (const [index, part] of (parameter.members ?? []).map(nameOf).entries()) {
      const holder = force(value);
      declare(scope, part, is(holder, "list") ? holder.items[index] : memberOf(machine, holder, part), machine.doubt);
    }
    const isProperty = node.name === "constructor" && modifiers.some((word) => MAKES_PROPERTY.test(word));
    if (isProperty && is(self, "thing")) self.fields.set(name, value);
  }
}

/** Follows a function's body, and gives what it returns. */
export function enter(machine: Machine, closure: Closure, call: Call): Value {
  const { node, self, owner } = closure;
  const { stack, frame: outer } = machine;
  // Recursion that has long declared nothing, as through a graph of modules, can branch without end.
  const deepest = machine.isIdle ? 1 : DEEPEST_RECURSION;
  if (stack.filter((running) => running === node).length >= deepest) return undefined;
  if (stack.length >= DEEPEST_CALLS) {
    machine.wasCutShort ||= givenTo(call).some((given) => holdsParser(given, 0));
    return undefined;
  }
  const seesMembers = owner && IMPLICIT_THIS.has(closure.scope.language);
  const scope = innerScope(closure.scope, seesMembers ? (name) => memberOf(machine, self, name) : undefined);
  if (self !== undefined) declare(scope, node.receiver?.name ?? "this", self, machine.doubt);
  const frame: Frame = { results: [], owner: owner ?? outer.owner };
  machine.entered.add(node);
  machine.frame = frame;
  stack.push(node);
  bindParameters(machine, closure, call, scope);
  machine.evaluate({ kind: "block", line: node.line, body: node.body }, scope);
  stack.pop();
  machine.frame = outer;
  if (frame.yielded) return list(frame.yielded);
  return frame.results.length > 0 ? frame.results.reduce(either) : undefined;
}

/** Runs the first constructor among the types. A parser's own class makes the instance a parser object. */
export function initialize(machine: Machine, lineage: Settled[], self: Thing, call: Call): void {
  const made = inheritedMember(machine, lineage, "constructor", self);
  if (is(made, "closure")) {
    enter(machine, made, call);
    return;
  }
  for (const base of lineage) {
    const adopted = is(base, "external") ? machine.ask({ ...call, name: base.name }) : undefined;
    if (!is(adopted, "thing")) continue;
    for (const [name, value] of self.fields) adopted.fields.set(name, value);
    self.fields = adopted.fields;
    self.native = adopted.native;
    return;
  }
  const fields = lineage.toReversed().flatMap((type) => (is(type, "type") ? type.node.members : []));
  const names = fields.flatMap((field) => (field.kind === "binding" ? [field.name] : []));
  for (const [index, value] of call.args.entries()) self.fields.set(names[index] ?? String(index), value);
  for (const [name, value] of call.named) self.fields.set(name, value);
}

export function construct(machine: Machine, type: Type, call: Call): Value {
  // In Go, calling a type converts to it.
  if (type.scope.language === "go") return call.args[0];
  const self: Thing = { ...thing(call.node), type, doubt: machine.doubt };
  initialize(machine, lineageOf(machine, type), self, call);
  return self;
}
