import { collectEffect, prompts } from "../../effects/index.ts";
import { type Findings, memo, type Node, type Project } from "../../kit/index.ts";
import type { Cli } from "../inventory.ts";
import { callableName, callersOf, namedFunctionOf } from "./callers.ts";
import { type GuardedPrompt, guardPrompt } from "./guards.ts";

const HELPER_NAME = /prompt|confirm|^ask|select|input|password|token|editor|yes_?no/i;
const known = () => new Map<Cli, Findings<GuardedPrompt>>();

/** Every place where a program asks something. A prompting helper is listed at its calls, not in itself. */
export function allPrompts(project: Project, cli: Cli): Findings<GuardedPrompt> {
  return memo(project.get(known), cli, () => {
    const { files } = cli.program;
    const { hits, gap } = collectEffect(project, prompts, { files });
    const wrapped = new Set(hits.map(({ inner }) => inner));
    const isInHelper = (node: Node) => {
      const owner = namedFunctionOf(node);
      if (!owner || !(wrapped.has(node) || HELPER_NAME.test(callableName(owner)))) return false;
      const callers = callersOf(project, files, owner);
      return callers.length > 0 && callers.some((call) => call !== node && prompts.of(project, call));
    };
    return { hits: hits.filter(({ node }) => !isInHelper(node)).map((site) => guardPrompt(project, files, site)), gap };
  });
}

/** It can wait for an answer although no terminal is attached. */
export const canHang = ({ guard }: GuardedPrompt): boolean => !guard || guard.kind === "argument";
