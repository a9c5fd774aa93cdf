import type {
  BindingNode,
  CallNode,
  ClassNode,
  Declared,
  FunctionNode,
  ImportNode,
  Node,
} from "../../src/syntax/shape.ts";
import type { TreeNode } from "../../src/syntax/tree.ts";
import { call, path } from "../builders.ts";
import { declaredParts, returning } from "../common-rules.ts";
import type { Lower } from "../lowering.ts";

export type Marks = Omit<Declared, "line">;

const STATEMENTS = new Set(["binding", "assign", "class", "import", "loop", "jump", "case", "block"]);

export function marks(modifiers: string[], annotations: Node[], doc?: string): Marks {
  return declaredParts({ modifiers, annotations: annotations.filter((node) => node.kind === "call"), doc });
}

export function withModifier(declared: Marks, modifier: string | undefined): Marks {
  return modifier ? { ...declared, modifiers: [...(declared.modifiers ?? []), modifier] } : declared;
}

export function binding(identifier: TreeNode | undefined, rest: Partial<Omit<BindingNode, "kind">> = {}): BindingNode {
  return { kind: "binding", line: identifier?.line ?? 1, name: identifier?.text ?? "", ...rest };
}

/** Gives a function or variable the modifier that its place in a class implies. */
export function modified(member: Node, modifier: string | undefined): Node {
  const isDeclared = member.kind === "function" || member.kind === "binding";
  return isDeclared ? { ...member, ...withModifier(member, modifier) } : member;
}

export function functionNode(
  node: TreeNode,
  identifier: TreeNode | undefined,
  parameters: Node[],
  body: Node[],
  rest: Partial<Omit<FunctionNode, "kind">> = {},
): FunctionNode {
  return {
    kind: "function",
    line: (identifier ?? node).line,
    ...(identifier && { name: identifier.text }),
    parameters: parameters.filter((parameter) => parameter.kind === "binding"),
    body,
    endLine: node.endLine,
    ...rest,
  };
}

/** A lambda whose body, unless it is a block, is its result. */
export function lambdaNode(node: TreeNode, parameters: Node[], lower: Lower): FunctionNode {
  const body = lower.many(node.field("body"));
  return functionNode(node, undefined, parameters, node.field("body")?.type === "block" ? body : returningLast(body));
}

export function classNode(
  node: TreeNode,
  identifier: TreeNode | undefined,
  flavor: ClassNode["flavor"],
  bases: (TreeNode | undefined)[],
  members: Node[],
  rest: Partial<Omit<ClassNode, "kind">> = {},
): ClassNode {
  return {
    kind: "class",
    flavor,
    line: (identifier ?? node).line,
    name: identifier?.text ?? "",
    bases: bases.flatMap((base) => base?.text ?? []),
    members,
    endLine: node.endLine,
    ...rest,
  };
}

/** `import a.b.C as D`: the last part of the path is the imported name. */
export function importOfName(qualified: string, separator: string, line: number, alias?: string): ImportNode {
  const parts = qualified.split(separator).filter(Boolean);
  const name = parts.pop() ?? "";
  return { kind: "import", line, module: parts.join(separator), names: [{ name, alias: alias ?? name }] };
}

export function importOfAll(module: string, line: number): ImportNode {
  return { kind: "import", line, module, wildcard: true };
}

/** A type where an expression is needed: `a.B<C>?` gives the member `a.B`. */
export function typePath(type: TreeNode | undefined): Node {
  return path(type?.text.split(/[<?[(\s]/, 1)[0] ?? "", type?.line ?? 1);
}

export function annotation(type: TreeNode | undefined, args: Node[]): CallNode {
  return call(typePath(type), args, "annotation");
}

/** Makes the last expression of a body its `return`, in every branch. */
export function returningLast(body: Node[]): Node[] {
  const last = body.at(-1);
  if (!last || STATEMENTS.has(last.kind) || (last.kind === "function" && last.name)) return body;
  if (last.kind === "if") [last.body, last.otherwise].forEach(returningLast);
  else if (last.kind === "switch") for (const arm of last.cases) returningLast(arm.body);
  else if (last.kind !== "try") body[body.length - 1] = returning(last);
  return body;
}
