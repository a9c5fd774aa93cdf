import { remembering } from "../project/memo.ts";
import { eachChild } from "./children.ts";
import { parentOf } from "./code.ts";
import type { CallNode, Declared, FieldNode, Node, NodeOf, ObjectNode } from "./shape.ts";

/** The nodes around this one, nearest first. */
export function ancestorsOf(node: Node): Node[] {
  const ancestors: Node[] = [];
  for (let next = parentOf(node); next; next = parentOf(next)) ancestors.push(next);
  return ancestors;
}

export function enclosing<Kind extends Node["kind"]>(node: Node, kind: Kind): NodeOf<Kind> | undefined {
  let next = parentOf(node);
  while (next && next.kind !== kind) next = parentOf(next);
  return next as NodeOf<Kind> | undefined;
}

/** Every node of one kind in or under the given ones. */
export function within<Kind extends Node["kind"]>(roots: Node | readonly Node[], kind: Kind): NodeOf<Kind>[] {
  const found: NodeOf<Kind>[] = [];
  const visit = (node: Node): void => {
    if (node.kind === kind) found.push(node as NodeOf<Kind>);
    eachChild(node, visit);
  };
  if ("kind" in roots) visit(roots);
  else roots.forEach(visit);
  return found;
}

/** The last name of an expression or declaration: `get` for `app.get` and for `app.get("/")`. */
export function nameOf(node: Node | undefined): string {
  if (node?.kind === "call") return nameOf(node.callee);
  return (node as { name?: string } | undefined)?.name ?? "";
}

/** `nameOf`, but an assignment has the name of its target. */
export function givenNameOf(node: Node | undefined): string {
  return nameOf(node?.kind === "assign" ? node.target : node);
}

/** The name of what takes a value: a variable, a field or a called function. */
export function holderNameOf(value: Node): string {
  return givenNameOf(parentOf(value));
}

/** Whether a node is written to, not read. */
export function isAssignedTo(node: Node): boolean {
  const user = parentOf(node);
  return user?.kind === "assign" && user.target === node;
}

/** An expression as written, with dots and without arguments: `a.b().c`. A call gives its callee, then `()`. */
export function dotted(node: Node): string {
  if (node.kind === "name") return node.name;
  if (node.kind === "member") return `${dotted(node.object)}.${node.name}`;
  if (node.kind === "call") return `${dotted(node.callee)}()`;
  if (node.kind === "index") return `${dotted(node.object)}[]`;
  return "?";
}

/** What a method is called on. */
export function receiverOf(call: CallNode): Node | undefined {
  return call.callee.kind === "member" ? call.callee.object : undefined;
}

/** A method chain such as `option().int().default(1)` as its calls, the first first. */
export function chainOf(node: Node | undefined): CallNode[] {
  return node?.kind === "call" ? [...chainOf(receiverOf(node)), node] : [];
}

export function positionalArguments(call: CallNode): Node[] {
  return call.args.filter((argument) => argument.kind !== "field");
}

/** The value of an object's field or of a call's named argument, under the first of the names that it has. */
export function fieldOf(holder: CallNode | ObjectNode, ...names: string[]): Node | undefined {
  const entries = holder.kind === "call" ? holder.args : holder.fields;
  return entries.find((entry): entry is FieldNode => entry.kind === "field" && names.includes(entry.name))?.value;
}

export function annotationOf(declaration: Declared, ...names: string[]): CallNode | undefined {
  return declaration.annotations?.find((annotation) => names.includes(nameOf(annotation)));
}

/** The conditions and switch arms that decide whether a node runs, nearest first, up to its named function. */
export function conditionsOf(node: Node): Node[] {
  const conditions: Node[] = [];
  let inner = node;
  for (const outer of ancestorsOf(node)) {
    if (outer.kind === "function" && outer.name) break;
    if (outer.kind === "if" && outer.condition !== inner) conditions.push(outer.condition);
    if (outer.kind === "case") conditions.push(...outer.patterns.filter((pattern) => pattern !== inner));
    inner = outer;
  }
  return conditions;
}

/** The lower-case words of an identifier in any style: `apiKeyID` and `API_KEY_ID` give `api key id`. */
export const wordsOf: (identifier: string) => string = remembering((identifier) =>
  identifier
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replace(/([A-Z])([A-Z][a-z])/g, "$1 $2")
    .replace(/[^A-Za-z\d]+/g, " ")
    .trim()
    .toLowerCase(),
);

/** A name without case or punctuation, to compare spellings: `My-App` and `my_app` give `myapp`. */
export function squeezed(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, "");
}
