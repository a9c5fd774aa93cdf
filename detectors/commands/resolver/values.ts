import type { ClassNode, FunctionNode, Node } from "../../kit/index.ts";

/** What an expression is known to be. `undefined` is unknown; a program's own nil, None and undefined are `null`. */
export type Value = Settled | Lazy;
export type Settled =
  undefined | null | string | number | boolean | Guess | List | Thing | Closure | Type | Module | External;

/** Stands in a guess for a part that is unknown. */
export const GAP = "…";

/** Names that stand for one another in a ring end here. */
const MOST_LAYERS = 200;
/** More levels than this, of expressions and of values that wait on one another, could overflow the stack. */
const DEEPEST_DESCENT = 600;
let descent = 0;

/** Goes one level down, unless that is too far. Each true answer must be followed by `ascend`. */
export function descend(): boolean {
  if (descent >= DEEPEST_DESCENT) return false;
  descent++;
  return true;
}

export function ascend(): void {
  descent--;
}

/** Text that is only partly known, or one of several. */
export interface Guess {
  kind: "guess";
  text: string;
  /** The environment variable that it is read from. */
  env?: string;
}

export interface List {
  kind: "list";
  items: Value[];
  /** It may hold more. */
  isOpen: boolean;
}

/** A map, struct or instance. */
export interface Thing {
  kind: "thing";
  fields: Map<string, Value>;
  isOpen: boolean;
  node: Node;
  /** How many undecided conditions stood around it when it was made. */
  doubt: number;
  type?: Value;
  /** Makes it a parser object. */
  native?: Native;
}

/** The part of a parser object that its adapter gives. */
export interface Native {
  /** The draft behind it. */
  subject?: unknown;
  /** Answers a method, or with the name `""` a call of the object itself. */
  invoke?(call: Call, self: Thing): Value;
}

export interface Closure {
  kind: "closure";
  node: FunctionNode;
  scope: Scope;
  self?: Value;
  /** The class that declares it. */
  owner?: Type;
  /** What decorators have left on it. */
  notes?: Value[];
}

export interface Type {
  kind: "type";
  node: ClassNode;
  scope: Scope;
  statics: Map<string, Value>;
}

export interface Module {
  kind: "module";
  member(name: string): Value;
}

/** Something from outside the program, or the result of calling it, whose name then ends in `()`. */
export interface External {
  kind: "external";
  name: string;
  call?: Call;
}

/** Work put off until something needs its result, so that files which cannot matter are never parsed. */
export interface Lazy {
  kind: "lazy";
  /** It comes from a file that uses the parser, or costs no parsing. */
  mayMatter: boolean;
  compute?: () => Value;
  result?: Value;
}

export interface Call {
  /** The method's name, or the full name of what is called. */
  name: string;
  node: Node;
  args: Value[];
  /** Named arguments, or a struct literal's fields. */
  named: Map<string, Value>;
  /** A spread may have brought more arguments. */
  isOpen: boolean;
}

export interface Scope {
  variables: Map<string, { value: Value; doubt: number }>;
  parent?: Scope;
  /** Gives a name that is not among the variables. */
  outside?(name: string): Value;
  path: string;
  language: string;
}

export function lazy(compute: () => Value, mayMatter = false): Lazy {
  return { kind: "lazy", mayMatter, compute };
}

export function list(items: Value[], isOpen = false): List {
  return { kind: "list", items, isOpen };
}

export function thing(node: Node, fields: Iterable<[string, Value]> = [], isOpen = false): Thing {
  return { kind: "thing", fields: new Map(fields), isOpen, node, doubt: Number.POSITIVE_INFINITY };
}

export function external(name: string): External {
  return { kind: "external", name };
}

export function callOf(node: Node, args: Value[], name = ""): Call {
  return { name, node, args, named: new Map(), isOpen: false };
}

export const givenTo = (call: Call): Value[] =>
  call.named.size > 0 ? [...call.args, ...call.named.values()] : call.args;

/** An object of a parser's library. `subject` is the draft that it stands for. */
export function parserObject(node: Node, subject: unknown, invoke?: Native["invoke"]): Thing {
  const made = thing(node);
  made.native = { subject, invoke };
  return made;
}

type Compound = Extract<Value, { kind: string }>;

export function is<Kind extends Compound["kind"]>(
  value: Value,
  kind: Kind,
): value is Extract<Compound, { kind: Kind }> {
  return typeof value === "object" && value?.kind === kind;
}

/** Does one layer of the work that was put off. A value that depends on itself, or lies too deep, is unknown. */
function advance(value: Lazy): Value {
  const { compute } = value;
  if (compute && descend()) {
    value.compute = undefined;
    try {
      value.result = compute();
    } finally {
      ascend();
    }
  }
  return value.result;
}

function unwrap(start: Value, isWanted: (value: Lazy) => boolean): Value {
  let value = start;
  for (let layers = 0; is(value, "lazy") && (!value.compute || isWanted(value)); layers++) {
    value = layers < MOST_LAYERS ? advance(value) : undefined;
  }
  return value;
}

/** Does all the work that was put off. */
export const force = (value: Value): Settled => unwrap(value, () => true) as Settled;

/** Does only the work that may matter. */
export const peek = (value: Value): Value => unwrap(value, ({ mayMatter }) => mayMatter);

/** Does no work. */
export const current = (value: Value): Value => unwrap(value, () => false);

/** Computes now when every input is at hand, and otherwise when the result is needed. */
export function derived(inputs: Value[], compute: (settled: Settled[]) => Value): Value {
  const run = () => compute(inputs.map(force));
  return inputs.some((input) => is(peek(input), "lazy")) ? lazy(run) : run();
}

/** The environment variable that a value is read from. */
export function environmentIn(value: Value): string | undefined {
  const seen = current(value);
  if (is(seen, "external")) return /^process\.env\.(\w+)$/.exec(seen.name)?.[1];
  return is(seen, "guess") ? seen.env : undefined;
}
