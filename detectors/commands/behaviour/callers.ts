import { functionIn } from "../../effects/index.ts";
import {
  ancestorsOf,
  type CallNode,
  codeOf,
  definitionsOf,
  type FunctionNode,
  folderOf,
  literally,
  memo,
  type Node,
  nameOf,
  originOf,
  type Project,
  parentOf,
} from "../../kit/index.ts";
import { callsIn } from "../calls-in.ts";

/** The name under which a function is called: its own, or that of the variable which holds it. */
export function callableName(owner: FunctionNode): string {
  const holder = parentOf(owner);
  return owner.name ?? (holder?.kind === "binding" ? holder.name : "");
}

/** The nearest function around a node that can be called by name. */
export function namedFunctionOf(node: Node): FunctionNode | undefined {
  return ancestorsOf(node).find(
    (outer): outer is FunctionNode => outer.kind === "function" && callableName(outer) !== "",
  );
}

const MOST_CALLING_FILES = 120;
const DISTINCT_NAME_LENGTH = 12;
const PRIVATE_TO_FILE = new Set(["java", "kotlin", "typescript"]);
const knownCallers = () => new Map<readonly string[], Map<FunctionNode, CallNode[]>>();

/** What only its own file or Go package can see is not looked for elsewhere. */
function filesThatMayCall(project: Project, files: readonly string[], callee: FunctionNode): string[] {
  const name = callableName(callee);
  const { path: home, language } = codeOf(callee);
  const has = (modifier: string) => callee.modifiers?.includes(modifier);
  const isStatic = language === "c" && has("static") && home.endsWith(".c");
  const isPrivate = PRIVATE_TO_FILE.has(language) && has("private");
  if (isStatic || isPrivate) return files.includes(home) ? [home] : [];
  const folder = language === "go" && !/^[A-Z]/.test(name) ? folderOf(home) : undefined;
  const visible = folder === undefined ? files : files.filter((path) => folderOf(path) === folder);
  // Ruby, and a trailing closure or a type argument elsewhere, make a call without a bracket after the name.
  const call = new RegExp(`(?<!\\w)${literally(name)}${language === "ruby" ? "(?!\\w)" : " ?(?:[(<{[!]|::<|\\?\\.)"}`);
  const words = [name];
  return visible.filter((path) => project.mentions(path, words) && project.matches(path, call));
}

/** The calls of a function in some files. A method call whose receiver is unknown counts by its name. */
export function callersOf(project: Project, files: readonly string[], callee: FunctionNode): CallNode[] {
  const byCallee = memo(project.get(knownCallers), files, () => new Map<FunctionNode, CallNode[]>());
  return memo(byCallee, callee, () => {
    const name = callableName(callee);
    const isMethod = callee.receiver !== undefined || parentOf(callee)?.kind === "class";
    const calling = filesThatMayCall(project, files, callee);
    // Such a name is a method of a large family, whose callers can't be told apart anyway.
    if (calling.length > MOST_CALLING_FILES) return [];
    const calls = calling
      .flatMap((path) => project.code(path)?.all("call") ?? [])
      .filter((call) => nameOf(call) === name);
    const targetsOf = (call: CallNode) => definitionsOf(project, call).flatMap(functionIn);
    const certain = calls.filter((call) => targetsOf(call).includes(callee));
    const type = callee.receiver?.type?.replace(/^\W/, "") ?? nameOf(parentOf(callee));
    const mayReach = (call: CallNode) =>
      call.callee.kind === "member" &&
      (isMethod || name.length > DISTINCT_NAME_LENGTH) &&
      targetsOf(call).every(({ body }) => body.length === 0) &&
      /^[?#]/.test(originOf(project, call.callee)) &&
      (certain.length === 0 || project.mentions(codeOf(call).path, [type]));
    return [...certain, ...calls.filter(mayReach)];
  });
}

const knownCallees = () => new Map<FunctionNode, FunctionNode[]>();
const MOST_REACHED = 150;

const calleesOf = (project: Project, caller: FunctionNode) =>
  memo(project.get(knownCallees), caller, () =>
    callsIn(caller).flatMap((call) => definitionsOf(project, call).flatMap(functionIn)),
  );

/**
 * Some functions and, `depth` times over, the project's functions that they call, nearest first. Resolving calls
 * parses files, so it goes only as far as the caller reads.
 */
export function* functionsReached(
  project: Project,
  roots: readonly FunctionNode[],
  depth: number,
): Generator<FunctionNode> {
  const distances = new Map(roots.map((root) => [root, 0]));
  yield* distances.keys();
  for (const [caller, distance] of distances) {
    if (distance >= depth || distances.size >= MOST_REACHED) return;
    for (const callee of calleesOf(project, caller)) {
      if (distances.has(callee)) continue;
      distances.set(callee, distance + 1);
      yield callee;
    }
  }
}
