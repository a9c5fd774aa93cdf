import type { Model, Project } from "../../../src/project/api.ts";
import { codeOf } from "../../../src/syntax/code.ts";
import { enclosing, nameOf, within } from "../../../src/syntax/nodes.ts";
import type { CallNode, FunctionNode, Node } from "../../../src/syntax/shape.ts";
import { firstResolved, instanceOf, isResolved, type Meaning, ownDeclaration, unresolved } from "./meaning.ts";
import { typePath } from "./members.ts";
import { onceEach } from "./steps.ts";
import { traceDeclaration, traceModule, traceWholeModule } from "./trace-declarations.ts";
import { traceMember } from "./trace-members.ts";
import { rubyClassAt, traceName } from "./trace-names.ts";
import type { Tracer } from "./tracer.ts";

const LONGEST_ORIGIN = 2_000;
const CHOOSING_OPERATORS = new Set(["||", "??", "?:"]);
/** Methods that hand back what they are called on, as far as its type goes. */
const UNWRAPPING = new Set([
  "unwrap",
  "expect",
  "clone",
  "to_string",
  "to_owned",
  "into",
  "as_ref",
  "as_str",
  "freeze",
]);

export const tracerOf: Model<Tracer> = (project: Project) => {
  const tracer: Tracer = {
    project,
    expression: (node) => tracer.once(node, "", () => traceExpression(tracer, node)) ?? unresolved(nameOf(node)),
    name: (name, at) => traceName(tracer, name, at),
    member: (owner, name) => traceMember(tracer, owner, name),
    declaration: (node, name) =>
      tracer.once(node, `as ${name}`, () => traceDeclaration(tracer, node, name)) ?? unresolved(name),
    type: (text, at) => tracer.once(at, `type ${text}`, () => traceType(tracer, text, at)) ?? unresolved(""),
    module: (from, module) => traceModule(tracer, from, module),
    once: onceEach(),
  };
  return tracer;
};

function traceExpression(tracer: Tracer, node: Node): Meaning {
  switch (node.kind) {
    case "name":
      return tracer.name(node.name, node);
    case "member":
      return tracer.member(tracer.expression(node.object), node.name);
    case "index": {
      const owner = tracer.expression(node.object);
      const isField = owner.value?.kind === "object" && node.index.kind === "string";
      return isField
        ? tracer.member(owner, node.index.kind === "string" ? node.index.value : "")
        : { origin: `${owner.origin}[]` };
    }
    case "call":
      return traceCall(tracer, node);
    case "object":
      return { ...(node.type ? instanceOf(tracer.type(node.type, node)) : unresolved("{}")), value: node };
    case "function":
    case "class":
      return ownDeclaration(node);
    case "binding":
      return tracer.declaration(node, node.name);
    case "assign":
    case "field":
      return tracer.expression(node.value);
    case "operation": {
      const chosen = CHOOSING_OPERATORS.has(node.operator)
        ? firstResolved(node.operands, tracer.expression)
        : undefined;
      return { ...(chosen ?? unresolved("")), value: node };
    }
    default:
      return { ...unresolved(""), value: node };
  }
}

function traceCall(tracer: Tracer, call: CallNode): Meaning {
  const name = nameOf(call);
  const [first] = call.args;
  if (call.callee.kind === "name" && (name === "require" || name === "import") && first?.kind === "string") {
    return traceWholeModule(tracer, codeOf(call), first.value);
  }
  const receiver = call.callee.kind === "member" ? tracer.expression(call.callee.object) : undefined;
  if (name === "promisify" && first) return tracer.expression(first);
  if (receiver?.origin === "Object" && name === "freeze" && first) return tracer.expression(first);
  if (receiver && UNWRAPPING.has(name) && ["rust", "ruby"].includes(codeOf(call).language))
    return { ...receiver, definitions: undefined };
  if (receiver?.value?.kind === "class" && name === "new" && codeOf(call).language === "ruby")
    return instanceOf(receiver);

  const callee = tracer.expression(call.callee);
  const result = callee.value?.kind === "function" ? resultOf(tracer, callee.value) : undefined;
  if (result) return result;
  return callee.origin.length > LONGEST_ORIGIN ? { origin: callee.origin } : instanceOf(callee);
}

/** What a function returns: its declared type, or else what its own return statements give. */
function resultOf(tracer: Tracer, callee: FunctionNode): Meaning | undefined {
  return tracer.once(callee, "result", () => {
    const declared = callee.returns ? tracer.type(callee.returns, callee.body[0] ?? callee) : undefined;
    if (declared?.instanceOf) return declared;
    if (declared && isResolved(declared)) return instanceOf(declared);
    const returned = within(callee.body, "jump")
      .filter((jump) => jump.flavor === "return" && enclosing(jump, "function") === callee)
      .flatMap(({ value }) => value ?? []);
    const meaning = firstResolved(returned, tracer.expression);
    return meaning && { ...meaning, definitions: undefined, varies: true };
  });
}

function traceType(tracer: Tracer, text: string, at: Node): Meaning {
  const [first, ...rest] = typePath(text);
  if (first === undefined) return unresolved("");
  if (first === "Self" || first === "self" || first === "static") return tracer.name("this", at);
  const nested = codeOf(at).language === "ruby" && rest.length > 0 && rubyClassAt(tracer, [first, ...rest], at);
  if (nested) return ownDeclaration(nested);
  const meaning = tracer.name(first, at);
  // A variable or member of the type's name hides nothing: types have their own namespace.
  const isVariable = meaning.definitions?.[0]?.kind === "binding" && (meaning.instanceOf || !isResolved(meaning));
  return rest.reduce(tracer.member, isVariable ? { origin: first } : meaning);
}
