// Whether a caller can get past a prompt, by a condition in its function or in all that call it.

import { functionIn, type Prompt, prompts, type Site } from "../../effects/index.ts";
import { productSources } from "../../files/roles.ts";
import {
  codeOf,
  definitionsOf,
  folderOf,
  memo,
  type Node,
  nameOf,
  originOf,
  type Project,
  within,
} from "../../kit/index.ts";
import { callersOf, namedFunctionOf } from "./callers.ts";
import { argumentGuard, type Guard, guardsIn, passwordSwitch, strongest } from "./conditions.ts";
import { type Gate, gatesOf, isErrorCheck } from "./gates.ts";

export interface GuardedPrompt {
  /** Nothing gets past it, and its library fails without a terminal. */
  endsRun?: boolean;
  node: Node;
  asks: Prompt["asks"];
  guard?: Guard;
  /** False when every run of its command that doesn't fail comes to it. */
  isConditional: boolean;
}

type Passage = Pick<GuardedPrompt, "guard" | "isConditional">;

const CALLER_DEPTH = 4;

function localPassage(project: Project, node: Node): Passage {
  const gates = gatesOf(project, node).filter((gate) => !isErrorCheck(gate));
  const guard = strongest(gates.flatMap((gate) => guardsIn(project, gate))) ?? argumentGuard(gates, node);
  const isEntryCheck = ({ condition }: Gate) => within(condition, "name").some(({ name }) => name === "__name__");
  return { guard, isConditional: !gates.every(isEntryCheck) };
}

const knownPassages = () => new Map<readonly string[], Map<Node, Map<number, Passage>>>();

function passageTo(project: Project, files: readonly string[], node: Node, depth: number): Passage {
  const byNode = memo(project.get(knownPassages), files, () => new Map<Node, Map<number, Passage>>());
  const byDepth = memo(byNode, node, () => new Map<number, Passage>());
  return memo(byDepth, depth, () => tracePassage(project, files, node, depth));
}

/** A place is guarded by its own function, or when every call of that function is. */
function tracePassage(project: Project, files: readonly string[], node: Node, depth: number): Passage {
  const own = localPassage(project, node);
  const owner = namedFunctionOf(node);
  if ((own.guard && own.guard.kind !== "argument") || !owner || depth === 0) return own;
  const callers = callersOf(project, files, owner).filter((call) => namedFunctionOf(call) !== owner);
  let weakest: Guard | undefined;
  let isConditional = callers.length > 0;
  for (const [index, call] of callers.entries()) {
    const passage = passageTo(project, files, call, depth - 1);
    isConditional &&= passage.isConditional;
    if (index === 0 || strongest([weakest, passage.guard]) === weakest) weakest = passage.guard;
    if (!weakest) break;
  }
  // A missing argument far up the calls says nothing of what this prompt asks for.
  const inherited = weakest?.kind === "argument" && depth < CALLER_DEPTH && own.isConditional ? undefined : weakest;
  return { guard: strongest([own.guard, inherited]), isConditional: own.isConditional || isConditional };
}

/** The project's own functions behind a prompter's method, which is often called through an interface. */
function implementationsOf(project: Project, call: Node): Node[] {
  const defined = definitionsOf(project, call)
    .flatMap(functionIn)
    .filter(({ body }) => body.length > 0);
  if (defined.length > 0 || call.kind !== "call" || !/^[?#]/.test(originOf(project, call.callee))) return defined;
  const folder = folderOf(codeOf(call).path);
  const words = [nameOf(call)];
  const beside = project
    .get(productSources)
    .filter((path) => folderOf(path) === folder && project.mentions(path, words));
  return beside
    .flatMap((path) => project.code(path)?.all("function") ?? [])
    .filter(({ name }) => name === nameOf(call));
}

/** A prompt with what guards it, followed through early returns, variables, helpers and the callers in `files`. */
export function guardPrompt(project: Project, files: readonly string[], site: Site<Prompt>): GuardedPrompt {
  const { node, asks } = site;
  if (site.guardsItself) {
    const passage = passageTo(project, files, node, CALLER_DEPTH);
    // PHP's libraries take the default answer. The others end the run.
    const endsRun = codeOf(node).language !== "php" && !passage.guard && !passage.isConditional;
    return { node, asks, guard: { kind: "library", node }, isConditional: false, endsRun };
  }
  // An option that prompts, as click's do, is its own way round the question.
  if (node.kind === "call" && /option$/i.test(nameOf(node))) {
    const kind = nameOf(node) === "confirmation_option" ? "no-input" : "argument";
    return { node, asks, guard: { kind, node }, isConditional: true };
  }
  const { guard, isConditional } = passageTo(project, files, node, CALLER_DEPTH);
  const inner = site.inner ?? prompts.in(project, implementationsOf(project, node))[0]?.node;
  const inWrapper = inner && localPassage(project, inner).guard;
  return { node, asks, guard: strongest([guard, inWrapper, passwordSwitch(project, site)]), isConditional };
}
