import { memo } from "../../../src/project/memo.ts";
import { eachChild } from "../../../src/syntax/children.ts";
import { type Code, codeOf, parentOf } from "../../../src/syntax/code.ts";
import { ancestorsOf, within } from "../../../src/syntax/nodes.ts";
import type { AssignNode, BindingNode, ClassNode, FunctionNode, ImportNode, Node } from "../../../src/syntax/shape.ts";

/** An assign node declares names by destructuring. */
export type Declaration = BindingNode | FunctionNode | ClassNode | ImportNode | AssignNode;

/** What a function, class or file declares directly. */
export interface Scope {
  declared: Map<string, Declaration[]>;
}

const scopes = new WeakMap<object, Scope>();
const assignmentsByFile = new WeakMap<Code, Map<string, AssignNode[]>>();

export function scopeOf(owner: FunctionNode | ClassNode | Code): Scope {
  return memo(scopes, owner, () => {
    const scope: Scope = { declared: new Map() };
    const declare = (name: string | undefined, node: Declaration) =>
      name && memo(scope.declared, name, () => []).push(node);
    const visit = (node: Node): void => {
      if (node.kind === "function" || node.kind === "class") {
        const isMethod = node.kind === "function" && node.receiver !== undefined && node.receiver.name !== "this";
        const isExtension = node.kind === "class" && node.flavor === "extension";
        const isPackageClause = node.kind === "class" && node.flavor === "module" && codeOf(node).language === "go";
        if (!isMethod && !isExtension && !isPackageClause && parentOf(node)?.kind !== "field") declare(node.name, node);
        return;
      }
      if (node.kind === "binding") declare(node.name, node);
      if (node.kind === "import") for (const name of namesBoundBy(node)) declare(name, node);
      if (node.kind === "assign") {
        const isPattern = node.target.kind === "array" || node.target.kind === "object";
        if (isPattern) for (const { name } of within(node.target, "name")) declare(name, node);
      }
      eachChild(node, visit);
    };
    if ("kind" in owner) eachChild(owner, visit);
    else owner.body.forEach(visit);
    return scope;
  });
}

function namesBoundBy({ alias, names = [] }: ImportNode): (string | undefined)[] {
  return [alias?.split(".")[0], ...names.map((imported) => imported.alias)];
}

/** The declaration in force at a use: the last one before it in a block around it, or else the first. */
export function declarationInForce(scope: Scope, name: string, use: Node): Declaration | undefined {
  const declarations = scope.declared.get(name);
  if (!declarations) return undefined;
  const around = new Set<Node | undefined>([undefined, ...ancestorsOf(use)]);
  // In `let x = x.trim()` the inner x is an earlier one; a function may call itself.
  const isOwnValue = (node: Declaration) =>
    (node.kind === "assign" || (node.kind === "binding" && node.value?.kind !== "function")) && around.has(node);
  const usable = declarations.filter((node) => !isOwnValue(node));
  const before = usable.filter((node) => node.line <= use.line);
  return before.findLast((node) => around.has(parentOf(node))) ?? before.at(-1) ?? usable[0];
}

/** The assignments to a variable, also those in functions nested in its scope. */
export function assignmentsTo(binding: BindingNode): AssignNode[] {
  const code = codeOf(binding);
  const byName = memo(assignmentsByFile, code, () => {
    const assignments = new Map<string, AssignNode[]>();
    for (const node of code.all("assign")) {
      if (node.target.kind === "name") memo(assignments, node.target.name, () => []).push(node);
    }
    return assignments;
  });
  const owner = ownerOf(binding);
  const means = (node: AssignNode) => {
    const declaring = ancestorsOf(node).find((outer) => isScope(outer) && scopeOf(outer).declared.has(binding.name));
    return declaring === owner;
  };
  return (byName.get(binding.name) ?? []).filter(means);
}

function isScope(node: Node): node is FunctionNode | ClassNode {
  return node.kind === "function" || node.kind === "class";
}

export function ownerOf(node: Node): FunctionNode | ClassNode | undefined {
  return ancestorsOf(node).find(isScope);
}

export function isParameter(binding: BindingNode): boolean {
  const parent = parentOf(binding);
  return parent?.kind === "function" ? parent.parameters.includes(binding) : parent?.kind === "binding";
}
