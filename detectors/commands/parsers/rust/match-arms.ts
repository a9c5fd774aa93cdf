import {
  type BindingNode,
  type CaseNode,
  type ClassNode,
  codeOf,
  dotted,
  enclosing,
  type FunctionNode,
  memo,
  type Node,
} from "../../../kit/index.ts";
import type { Resolver } from "../../adapter.ts";
import { armAsFunction } from "../../handlers.ts";

const MOST_FILES = 12;

const armsByEnum = new WeakMap<ClassNode, Map<string, CaseNode[]>>();

/** The enum and variant that a pattern names, also inside `Some(…)`. */
function variantIn(pattern: Node): string[] {
  if (pattern.kind === "object") return pattern.type?.split("::").slice(-2) ?? [];
  const path = dotted(pattern.kind === "call" ? pattern.callee : pattern).split(".");
  return path.length === 1 && pattern.kind === "call" && pattern.args[0] ? variantIn(pattern.args[0]) : path.slice(-2);
}

function armsOf({ project, program }: Resolver, type: ClassNode): Map<string, CaseNode[]> {
  const arms = new Map<string, CaseNode[]>();
  const words = [`${type.name}::`];
  const others = program.files.filter((path) => project.mentions(path, words)).slice(0, MOST_FILES);
  for (const path of new Set([codeOf(type).path, ...others])) {
    for (const arm of project.code(path)?.all("case") ?? []) {
      for (const [owner, variant = ""] of arm.patterns.map(variantIn)) {
        const isSelf = (owner === "this" || owner === "Self") && enclosing(arm, "class")?.name === type.name;
        if (isSelf || owner === type.name) memo(arms, variant, () => []).push(arm);
      }
    }
  }
  return arms;
}

/** The `match` arms that handle a subcommand, each as a function of its own. */
export function armsFor(resolver: Resolver, type: ClassNode, variant: BindingNode): FunctionNode[] {
  const arms = memo(armsByEnum, type, () => armsOf(resolver, type)).get(variant.name) ?? [];
  return arms.map(armAsFunction);
}
