import type { Project } from "../../../src/project/api.ts";
import { codeOf } from "../../../src/syntax/code.ts";
import { nameOf, within } from "../../../src/syntax/nodes.ts";
import type { CallNode, ClassNode, Node } from "../../../src/syntax/shape.ts";
import { isWithinModule, moduleOrigin } from "./imports.ts";
import { isOutside } from "./meaning.ts";
import { scopeOf } from "./scope.ts";
import { tracerOf } from "./trace.ts";
import { exportedBy } from "./trace-members.ts";

/**
 * An expression with its root traced through imports, variables, fields, declared types and results:
 * `express().get` for `app.get`. `()` is a call or an instance. A global stays as written, what the project
 * defines starts with `#`, and a variable of unknown origin with `?`.
 */
export function originOf(project: Project, node: Node): string {
  return project.get(tracerOf).expression(node).origin;
}

export function originOfType(project: Project, type: string, at: Node): string {
  return project.get(tracerOf).type(type, at).origin;
}

/** Whether an expression stems from one of the modules, or is a bare name in a file that imports all of one's names. */
export function comesFrom(project: Project, node: Node, ...modules: string[]): boolean {
  const meaning = project.get(tracerOf).expression(node);
  if (!isOutside(meaning)) return false;
  const isFromThem = (origin: string) => modules.some((module) => isWithinModule(origin, module));
  if (isFromThem(meaning.origin)) return true;
  const code = codeOf(node);
  const root = /^[^.([]*/.exec(meaning.origin)?.[0] ?? "";
  const imports = code.all("import");
  const isImportedByName = imports.some(({ wildcard, module }) => !wildcard && isWithinModule(meaning.origin, module));
  if (isImportedByName || scopeOf(code).declared.has(root)) return false;
  return imports.some(({ wildcard, module }) => wildcard && isFromThem(moduleOrigin(module)));
}

/** The project's functions, classes or variables that a name, member or call refers to. */
export function definitionsOf(project: Project, node: Node): Node[] {
  const tracer = project.get(tracerOf);
  const { definitions = [], value } = tracer.expression(node.kind === "call" ? node.callee : node);
  if (definitions.length === 0 && value?.kind === "function") return [value];
  const isRubyNew =
    node.kind === "call" && node.callee.kind === "member" && nameOf(node) === "new" && definitions.length === 0;
  return isRubyNew && node.callee.kind === "member"
    ? (tracer.expression(node.callee.object).definitions ?? [])
    : definitions;
}

/** The project's class that a type, as written at a node, names. */
export function typeNamed(project: Project, type: string, at: Node): ClassNode | undefined {
  const { value, instanceOf } = project.get(tracerOf).type(type, at);
  return value?.kind === "class" ? value : instanceOf;
}

/** The project's class that an expression is an instance of. */
export function typeOf(project: Project, node: Node): ClassNode | undefined {
  return project.get(tracerOf).expression(node).instanceOf;
}

/** The calls in some nodes and, `depth` times over, in the project's functions that those call. */
export function callsFrom(project: Project, roots: Node | readonly Node[], depth: number): CallNode[] {
  const seen = new Set([roots].flat());
  const calls = new Set<CallNode>();
  let frontier = [...seen];
  for (let step = 0; frontier.length > 0; step++) {
    const found = within(frontier, "call").filter((call) => !calls.has(call));
    for (const call of found) calls.add(call);
    if (step >= depth) break;
    const callees = found.flatMap((call) => definitionsOf(project, call));
    frontier = callees.filter((callee) => callee.kind === "function" && !seen.has(callee) && seen.add(callee));
  }
  return [...calls];
}

/** The project's declarations behind a name that a module offers: none for a dependency's, nothing when it has no such name. */
export function exportedNodes(project: Project, path: string, name: string): Node[] | undefined {
  const meaning = exportedBy(project.get(tracerOf), [path], name);
  return meaning && (meaning.definitions ?? []);
}
