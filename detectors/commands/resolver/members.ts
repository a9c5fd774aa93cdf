import { type BindingNode, memo, type Node, nameOf } from "../../kit/index.ts";
import type { Machine } from "./machine.ts";
import { keyOf } from "./operations.ts";
import { declare, innerScope, lookUp } from "./scope.ts";
import {
  type Closure,
  callOf,
  current,
  external,
  force,
  is,
  lazy,
  list,
  parserObject,
  peek,
  type Scope,
  type Settled,
  type Thing,
  type Type,
  thing,
  type Value,
} from "./values.ts";

const LONGEST_NAME = 200;
/** How deep inside a value, and among how many of its parts, a parser object is looked for. */
const NEAR = 2;
const MOST_LOOKED_AT = 40;
const MOST_ANCESTORS = 20;
const QUALIFIED_NAME = /^[*&\\]?((?:\w{1,80}(?:::|[.\\])){0,10}\w{1,80})/;
const PLAIN_NAME = /^\w{1,80}$/;
const PYTHON_ENUM = /(?:Enum|Flag)$/;
const GO_BASIC_TYPE = /^(?:string|bool|u?int\d{0,2}|float\d\d|byte|rune|error|any|func|chan|interface|struct)\b/;

/** What a name as written stands for. Type arguments and pointer marks are ignored. */
export function valueNamed(machine: Machine, written: string, scope: Scope): Value {
  if (PLAIN_NAME.test(written)) return lookUp(scope, written === "Self" ? "this" : written);
  const [first, ...rest] = QUALIFIED_NAME.exec(written)?.[1]?.split(/::|[.\\]/) ?? [];
  return first
    ? rest.reduce((holder, name) => memberOf(machine, holder, name), lookUp(scope, first === "Self" ? "this" : first))
    : undefined;
}

/** What is known of a Go variable from its type alone: enough to append to it, or to call its methods. */
export function zeroValue(machine: Machine, { type = "" }: { type?: string }, node: Node, scope: Scope): Value {
  if (scope.language !== "go" || !type || GO_BASIC_TYPE.test(type)) return undefined;
  if (type.startsWith("[")) return list([]);
  if (type.startsWith("map[")) return thing(node);
  const named = peek(valueNamed(machine, type, scope));
  if (!is(named, "external")) return { ...thing(node, [], true), type: named };
  return type.startsWith("*") ? undefined : machine.ask(callOf(node, [], named.name));
}

/** A type and all that it extends or embeds, nearest first. */
export function lineageOf(machine: Machine, start: Value): Settled[] {
  const lineage = [force(start)];
  for (const type of lineage) {
    if (!is(type, "type") || lineage.length > MOST_ANCESTORS) continue;
    const bases = type.node.bases.map((base) => force(valueNamed(machine, base, type.scope)));
    lineage.push(...bases.filter((base) => !lineage.includes(base)));
  }
  return lineage;
}

function isEnum({ node }: Type): boolean {
  return node.flavor === "enum" || node.bases.some((base) => PYTHON_ENUM.test(base));
}

/** Inside a class, its own members can be named without it. */
export function classScope(machine: Machine, type: Type, self: Value = type): Scope {
  const scope = innerScope(type.scope, (name) => ownMember(machine, type, name, self));
  declare(scope, "this", self, machine.doubt);
  return scope;
}

function initialValue(machine: Machine, type: Type, field: BindingNode, self: Value, declaredIn: Scope): Value {
  if (!field.value && !isEnum(type)) return zeroValue(machine, field, field, type.scope);
  const scope = declaredIn === type.scope ? classScope(machine, type, self) : declaredIn;
  const value = field.value ? machine.evaluate(field.value, scope) : field.name;
  if (!isEnum(type)) return value;
  return {
    ...thing(field, Object.entries({ _name_: `${type.node.name}.${field.name}`, name: field.name, value })),
    type,
  };
}

function ownMember(machine: Machine, type: Type, name: string, self: Value): Value {
  const namesakes = type.node.members.filter((member) => member.kind !== "call" && nameOf(member) === name);
  const inside = namesakes.findLast((member) => member.kind !== "binding" || member.value) ?? namesakes[0];
  const embedded =
    type.scope.language === "go" && !inside && type.node.bases.find((base) => `.${base}`.endsWith(`.${name}`));
  if (embedded && is(self, "thing"))
    return memo(self.fields, name, () => zeroValue(machine, { type: embedded }, type.node, type.scope));
  const { node, scope } = inside ? { node: inside, scope: type.scope } : (machine.detachedMember(type, name) ?? {});
  if (!node || !scope) return undefined;
  if (node.kind === "function") {
    const method: Closure = { kind: "closure", node, scope, self, owner: type };
    const isGetter =
      node.modifiers?.includes("get") ||
      node.annotations?.some(({ callee }) => callee.kind === "name" && callee.name.endsWith("property"));
    return isGetter ? machine.later(() => machine.apply(method, callOf(node, [], name))) : method;
  }
  if (node.kind === "class")
    return memo(type.statics, name, () => ({
      kind: "type",
      node,
      scope: classScope(machine, type),
      statics: new Map(),
    }));
  if (node.kind !== "binding") return undefined;
  const isShared = !is(self, "thing") || node.modifiers?.includes("static") || isEnum(type);
  return force(
    memo(isShared ? type.statics : self.fields, name, () => lazy(() => initialValue(machine, type, node, self, scope))),
  );
}

/** A member that one of the types declares, bound to `self`. */
export function inheritedMember(machine: Machine, lineage: Settled[], name: string, self: Value): Value {
  for (const type of lineage) {
    if (!is(type, "type")) continue;
    const isEmbedded = type !== lineage[0] && type.scope.language === "go";
    const embedded = isEmbedded && is(self, "thing") ? self.fields.get(type.node.name) : undefined;
    const found = embedded ? memberOf(machine, embedded, name) : ownMember(machine, type, name, self);
    if (found !== undefined) return found;
  }
  return undefined;
}

function fieldOfThing(machine: Machine, holder: Thing, name: string): Value {
  if (holder.fields.has(name)) return holder.fields.get(name);
  if (is(peek(holder.type), "lazy")) return lazy(() => force(holder.type) && fieldOfThing(machine, holder, name));
  const found = holder.type ? inheritedMember(machine, lineageOf(machine, holder.type), name, holder) : undefined;
  if (found !== undefined) return found;
  if (holder.native && machine.isParserMethod(name)) {
    return parserObject(holder.node, holder.native.subject, (call) => machine.invokeNative(holder, { ...call, name }));
  }
  // What a struct or object literal leaves out is empty. An instance may get the field from code that was not followed.
  if (holder.isOpen || holder.native || holder.node.kind !== "object") return undefined;
  return isGoString(current(holder.type), name) ? "" : null;
}

const isGoString = (type: Value, field: string): boolean =>
  is(type, "type") &&
  type.scope.language === "go" &&
  type.node.members.some((member) => member.kind === "binding" && member.name === field && member.type === "string");

export function memberOf(machine: Machine, value: Value, name: string): Value {
  const holder = peek(value);
  if (name === "length" && (typeof holder === "string" || is(holder, "list"))) return sizeOf(holder);
  if (typeof holder !== "object" || !holder) return undefined;
  switch (holder.kind) {
    case "lazy":
      return lazy(() => memberOf(machine, force(holder), name));
    case "module":
      return holder.member(name);
    case "external":
      return holder.name.length < LONGEST_NAME ? external(`${holder.name}.${name}`) : undefined;
    case "thing":
      return fieldOfThing(machine, holder, name);
    case "type":
    case "closure":
      if (name === "__name__" || name === "__doc__")
        return (name === "__doc__" ? holder.node.doc : holder.node.name) ?? null;
      return holder.kind === "type"
        ? (holder.statics.get(name) ?? inheritedMember(machine, lineageOf(machine, holder), name, holder))
        : undefined;
    default:
      return undefined;
  }
}

/** What a method call calls. In Rust a field may have the name of a method. */
export function methodOf(machine: Machine, self: Settled, name: string): Value {
  const type = is(self, "thing") ? current(self.type) : undefined;
  const found = is(type, "type") && type.scope.language === "rust" ? machine.detachedMember(type, name) : undefined;
  if (found?.node.kind !== "function" || !is(type, "type")) return memberOf(machine, self, name);
  return { kind: "closure", node: found.node, scope: found.scope, self, owner: type };
}

export function sizeOf(value: Settled): number | undefined {
  if (typeof value === "string") return value.length;
  if (is(value, "list")) return value.isOpen ? undefined : value.items.length;
  return is(value, "thing") && !value.isOpen && !value.type ? value.fields.size : undefined;
}

export function elementOf(machine: Machine, holder: Settled, index: Settled): Value {
  if (typeof index === "number" && typeof holder === "string") return holder.at(index);
  if (typeof index === "number" && is(holder, "list")) return holder.items.at(index);
  if (is(holder, "external") && /\.(?:Annotated|Optional)$/.test(holder.name)) return index;
  // Type arguments, as in `Flag[string]`, change nothing here.
  if (is(holder, "closure") || is(holder, "type")) return holder;
  const key = keyOf(index);
  return key === undefined ? undefined : memberOf(machine, holder, key);
}

/** What a loop over a value sees: a list's items, a map's keys or an enum's members. */
export function sequenceOf(machine: Machine, value: Value): { items: Value[]; isOpen: boolean } {
  const settled = force(value);
  if (is(settled, "list")) return settled;
  if (is(settled, "thing") && !settled.native) return list([...settled.fields.keys()], settled.isOpen);
  if (!is(settled, "type") || !isEnum(settled)) return list([], settled !== null);
  return list(
    settled.node.members.flatMap((member) =>
      member.kind === "binding" ? [memberOf(machine, settled, member.name)] : [],
    ),
  );
}

/** Whether a value is a parser object or has one close inside. */
export function holdsParser(value: Value, depth = NEAR): boolean {
  const seen = depth === NEAR ? peek(value) : current(value);
  if (is(seen, "closure")) return Boolean(seen.notes?.length);
  if (is(seen, "thing") && seen.native?.subject) return true;
  if (depth === 0) return false;
  const inner = is(seen, "thing") ? seen.fields.values() : is(seen, "list") ? seen.items : [];
  let looked = 0;
  for (const each of inner) {
    if (holdsParser(each, depth - 1)) return true;
    if (++looked > MOST_LOOKED_AT) break;
  }
  return false;
}
