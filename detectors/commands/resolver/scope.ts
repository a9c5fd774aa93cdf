import { environmentIn, external, force, GAP, is, lazy, peek, type Scope, type Value } from "./values.ts";

export function innerScope(parent: Scope, outside?: Scope["outside"]): Scope {
  return { variables: new Map(), parent, outside, path: parent.path, language: parent.language };
}

export function scopeHolding(scope: Scope | undefined, name: string): Scope | undefined {
  let holder = scope;
  while (holder && !holder.variables.has(name)) holder = holder.parent;
  return holder;
}

export function lookUp(scope: Scope, name: string): Value {
  for (let holder: Scope | undefined = scope; holder; holder = holder.parent) {
    const variable = holder.variables.get(name);
    if (variable) return variable.value;
    const found = holder.outside?.(name);
    if (found !== undefined) return found;
  }
  return external(name);
}

/** What stands for two values when it is not known which one holds. The later one is preferred. */
export function either(earlier: Value, later: Value): Value {
  if (earlier === later) return later;
  const isBlank = (value: Value) =>
    value === undefined ||
    value === null ||
    value === "" ||
    is(value, "external") ||
    (is(value, "guess") && value.text === GAP);
  const isLonger = is(earlier, "list") && is(later, "list") && earlier.items.length > later.items.length;
  const losesParser = is(earlier, "thing") && earlier.native && !(is(later, "thing") && later.native);
  const chosen = isBlank(later) || isLonger || losesParser ? earlier : later;
  const other = chosen === later ? earlier : later;
  if (is(chosen, "lazy")) return lazy(() => force(chosen) ?? other, !is(peek(chosen), "lazy"));
  if (typeof chosen === "string")
    return { kind: "guess", text: chosen, env: environmentIn(earlier) ?? environmentIn(later) };
  return typeof chosen === "object" ? (chosen ?? later ?? undefined) : undefined;
}

export function declare(scope: Scope, name: string, value: Value, doubt: number): void {
  scope.variables.set(name, { value, doubt });
}

/** Under a condition that the variable has outlived, it keeps something of both values. */
export function store(scope: Scope, name: string, value: Value, doubt: number): void {
  const variable = scope.variables.get(name);
  if (variable) variable.value = doubt > variable.doubt ? either(variable.value, value) : value;
  else declare(scope, name, value, doubt);
}
