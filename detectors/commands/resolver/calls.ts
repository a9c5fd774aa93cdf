import { type CallNode, type Declared, type MemberNode, type Node, nameOf } from "../../kit/index.ts";
import { construct, enter, initialize } from "./functions.ts";
import type { Machine } from "./machine.ts";
import { holdsParser, inheritedMember, lineageOf, memberOf, methodOf } from "./members.ts";
import { LONGEST_LIST } from "./operations.ts";
import { commandOf } from "./reading.ts";
import { lookUp } from "./scope.ts";
import { STANDARD_FUNCTIONS } from "./standard-functions.ts";
import { standardMethod } from "./standard-methods.ts";
import { type Call, callOf, force, givenTo, is, peek, type Scope, type Thing, type Value } from "./values.ts";

/** Code that can't be followed may add to a parser that it is given, if it is named like this. */
const MAY_ADD =
  /^$|^_?(?:add|regist|attach|install|setup|configure|init|define|declare|apply|augment|extend|build|with)|^(?!Bind).{0,40}(?:Flags|Options|Commands|_options|_arguments|_args|_parser)$/i;
/** Methods that are followed even on what a dependency returns. */
const ON_OUTSIDE_RESULT = /^(?:then|forEach|strip|trim)$/;
/** How deep calls are followed only because their file uses the parser. */
const DEEPEST_SPECULATION = 12;

const lastPartOf = (name: string) => name.slice(name.lastIndexOf(".") + 1);

export function argumentsOf(machine: Machine, node: Node, written: Node[], scope: Scope): Call {
  const call = callOf(node, [], nameOf(node));
  for (const each of written) {
    if (each.kind === "field") call.named.set(each.name, machine.evaluate(each.value, scope));
    else if (each.kind !== "operation" || each.operator !== "...") call.args.push(machine.evaluate(each, scope));
    else {
      const spread = force(each.operands[0] && machine.evaluate(each.operands[0], scope));
      const fits = is(spread, "list") && call.args.length + spread.items.length <= LONGEST_LIST;
      if (fits) call.args.push(...spread.items);
      if (is(spread, "thing")) for (const [name, value] of spread.fields) call.named.set(name, value);
      call.isOpen ||= fits || is(spread, "thing") ? spread.isOpen : spread !== null;
    }
  }
  return call;
}

/** What a call that is not followed is given may be changed by it. */
function release(machine: Machine, call: Call, isLost: boolean): void {
  for (const value of givenTo(call)) {
    if (is(value, "closure") && isLost)
      machine.postponed.push(machine.later(() => enter(machine, value, { ...callOf(call.node, []), isOpen: true })));
    const command = is(value, "thing") ? commandOf(value) : undefined;
    if (command && MAY_ADD.test(lastPartOf(call.name))) command.complete = false;
    if (is(value, "list") && value.items.length === 0) value.isOpen = true;
  }
}

function lost(machine: Machine, call: Call): undefined {
  release(machine, call, true);
  return undefined;
}

export function apply(machine: Machine, value: Value, call: Call): Value {
  const callee = force(value);
  if (is(callee, "closure")) return enter(machine, callee, call);
  if (is(callee, "type")) return construct(machine, callee, call);
  if (is(callee, "module")) {
    // Every member of a Python module without source, such as a compiled one, is taken for a module too.
    const exported = force(callee.member("default"));
    return is(exported, "module") ? lost(machine, call) : apply(machine, exported, call);
  }
  if (is(callee, "thing") && callee.native) return machine.invokeNative(callee, { ...call, name: "" });
  const operator = is(callee, "thing") ? memberOf(machine, callee, "__call__") : undefined;
  if (is(operator, "closure")) return enter(machine, operator, call);
  if (!is(callee, "external")) return lost(machine, call);
  const named = { ...call, name: callee.name };
  const answer = machine.ask(named);
  if (answer !== undefined) return answer;
  const standard = STANDARD_FUNCTIONS.get(callee.name);
  if (standard) return standard(named, machine);
  release(machine, named, true);
  return { kind: "external", name: `${callee.name}()`, call: named };
}

function postpone(machine: Machine, call: Call, compute: () => Value): Value {
  release(machine, call, false);
  const value = machine.later(compute);
  machine.postponed.push(value);
  return value;
}

/** Calls now what can matter to the command tree, and puts off the rest. */
function applyIfItMatters(machine: Machine, value: Value, call: Call, scope: Scope): Value {
  const callee = peek(value);
  const run = () => apply(machine, callee, call);
  if (givenTo(call).some((given) => holdsParser(given))) return run();
  // What a Go package calls as it loads may register a command.
  const isLoading = nameOf(machine.stack.at(-1)) === "init";
  if (is(callee, "lazy")) return isLoading ? run() : postpone(machine, call, run);
  if (!is(callee, "closure") && !is(callee, "type")) return run();
  const { path } = callee.scope;
  const isNear = machine.matters(path) || (machine.demand > 0 && path === scope.path);
  const isFresh = !machine.stack.includes(callee.node) && machine.stack.length < DEEPEST_SPECULATION;
  const isOnParser = is(callee, "closure") && holdsParser(callee.self);
  return !machine.isIdle && ((isNear && isFresh) || isOnParser) ? run() : postpone(machine, call, run);
}

function callUndeclared(machine: Machine, self: Thing, call: Call): Value {
  if (self.native) return machine.invokeNative(self, call);
  // A Go struct has the methods of a parser object that it embeds.
  for (const base of self.type ? lineageOf(machine, self.type) : []) {
    const embedded = is(base, "external") && self.fields.get(lastPartOf(base.name));
    if (embedded) return callMethod(machine, embedded, call, undefined);
  }
  return standardMethod(machine, self, call) ?? lost(machine, call);
}

function callMethod(machine: Machine, value: Value, call: Call, scope: Scope | undefined): Value {
  const isUrgent = !scope || machine.isParserMethod(call.name) || givenTo(call).some((given) => holdsParser(given));
  const receiver = isUrgent ? force(value) : peek(value);
  if (is(receiver, "lazy")) return postpone(machine, call, () => callMethod(machine, receiver, call, undefined));
  if (is(receiver, "thing") && receiver.type && (isUrgent || holdsParser(receiver))) force(receiver.type);
  if (is(receiver, "type") && call.name === "new" && receiver.scope.language === "ruby")
    return construct(machine, receiver, call);
  if (is(receiver, "external") && receiver.call && ON_OUTSIDE_RESULT.test(call.name)) {
    return standardMethod(machine, receiver, call) ?? receiver;
  }
  const method = methodOf(machine, receiver, call.name);
  if (method === undefined || method === null) {
    return is(receiver, "thing")
      ? callUndeclared(machine, receiver, call)
      : (standardMethod(machine, receiver, call) ?? lost(machine, call));
  }
  if (is(receiver, "module") && call.name === "then") return standardMethod(machine, receiver, call);
  const bound =
    is(method, "closure") && is(receiver, "thing") && method.self === undefined && scope?.language !== "go"
      ? { ...method, self: receiver }
      : method;
  return scope ? applyIfItMatters(machine, bound, call, scope) : apply(machine, bound, call);
}

/** `super(…)`, `super.method(…)`, `super().method(…)` and Python's `Base.__init__(self, …)`. */
function callInherited(machine: Machine, callee: Node, call: Call, scope: Scope): Value {
  const self = force(lookUp(scope, "this"));
  if (!is(self, "thing")) return undefined;
  const bases = lineageOf(machine, machine.frame.owner).slice(1);
  if (callee.kind === "member" && !/^(?:__init__|__construct)$/.test(callee.name)) {
    const method = inheritedMember(machine, bases, callee.name, self);
    return method ? apply(machine, method, call) : machine.invokeNative(self, call);
  }
  initialize(machine, bases, self, call.args[0] === self ? { ...call, args: call.args.slice(1) } : call);
  return self;
}

const isSuper = (callee: MemberNode): boolean => callee.name === "__init__" || nameOf(callee.object) === "super";

export function evaluateCall(machine: Machine, node: CallNode, scope: Scope): Value {
  const { callee } = node;
  const given = () => argumentsOf(machine, node, node.args, scope);
  if (callee.kind === "member" ? isSuper(callee) : nameOf(callee) === "super")
    return callInherited(machine, callee, given(), scope);
  if (callee.kind === "member") return callMethod(machine, machine.evaluate(callee.object, scope), given(), scope);
  // A subclass of a parser's class calls the inherited methods by their bare names.
  const self = machine.isParserMethod(nameOf(callee)) && scope.language === "csharp" && peek(lookUp(scope, "this"));
  if (is(self, "thing") && self.native) return callMethod(machine, self, given(), scope);
  // A macro shares no names with functions and variables.
  const target =
    node.flavor === "macro" && STANDARD_FUNCTIONS.has(nameOf(callee))
      ? { kind: "external" as const, name: nameOf(callee) }
      : machine.evaluate(callee, scope);
  return applyIfItMatters(machine, target, given(), scope);
}

/** The shape gives `@name` and `@name()` alike, so what the name stands for must tell them apart. */
function decoratorOf(machine: Machine, annotation: CallNode, scope: Scope): Value {
  const isMethod = annotation.callee.kind === "member" && machine.isParserMethod(annotation.callee.name);
  const bare = annotation.args.length === 0 && !isMethod ? peek(machine.evaluate(annotation.callee, scope)) : undefined;
  const first = is(bare, "closure") ? bare.node.parameters[0] : undefined;
  const takesFunction = first && !first.value && !first.modifiers;
  return takesFunction || is(bare, "lazy") || (is(bare, "thing") && bare.native?.subject)
    ? bare
    : evaluateCall(machine, annotation, scope);
}

/** Applies Python decorators. One that can't be followed is taken to change nothing. */
export function decorated(machine: Machine, { annotations = [] }: Declared, value: Value, scope: Scope): Value {
  return annotations.reduceRight((inner, annotation) => {
    const decorator = peek(decoratorOf(machine, annotation, scope));
    if (!is(decorator, "closure") && !is(decorator, "thing")) return inner;
    const result = force(apply(machine, decorator, callOf(annotation, [inner])));
    return is(result, "thing") || is(result, "closure") || is(result, "type") ? result : inner;
  }, value);
}
