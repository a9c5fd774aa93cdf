import { namedFunctionOf } from "../../commands/behaviour/callers.ts";
import { allPrompts, canHang, type GuardedPrompt } from "../../commands/behaviour/index.ts";
import { citeEach, counted, parentOf, unknown } from "../../kit/index.ts";
import type { SignalDetector } from "../observation.ts";

const HANDLER_METHOD = /^(?:run|execute|call|handle|invoke|main)/i;

/** A library that refuses to ask without a terminal keeps the run from hanging, but does not let it go on. */
const hasWayRound = ({ guard, endsRun }: GuardedPrompt) => guard !== undefined && !endsRun;

/** A method's callers can't all be found, and one of them may hold the guard. */
function mayBeGuardedElsewhere({ node, isConditional }: GuardedPrompt): boolean {
  const owner = namedFunctionOf(node);
  return (
    isConditional &&
    owner !== undefined &&
    (owner.receiver !== undefined || parentOf(owner)?.kind === "class") &&
    !HANDLER_METHOD.test(owner.name ?? "")
  );
}

export const promptsHaveAWayRound: SignalDetector = {
  id: "ERR-2",
  observe(project, cli) {
    const { hits, gap } = allPrompts(project, cli);
    const unguarded = hits.filter((prompt) => !hasWayRound(prompt));
    const unclear = unguarded.find(mayBeGuardedElsewhere);
    const at = unclear && project.cite(unclear.node);
    return {
      sound: hits.filter(hasWayRound).map(({ node }) => project.cite(node)),
      problems: unguarded
        .filter((prompt) => !mayBeGuardedElsewhere(prompt))
        .map(({ node, isConditional }) => ({
          kind: isConditional ? "may-ask" : "always-asks",
          at: project.cite(node),
        })),
      detail: `${counted(hits.length, "prompt")} inspected`,
      gap: at ? unknown(`the callers of the prompt at ${at.path}:${at.line} were not all followed`, "read them") : gap,
    };
  },
};

export const noAvoidablePrompt: SignalDetector = {
  id: "PLS-3",
  observe(project, cli) {
    const { hits, gap } = allPrompts(project, cli);
    if (hits.length === 0) {
      const detail = `no prompt in ${counted(cli.program.files.length, "source file")}`;
      return { sound: citeEach(project, cli.commands, 1), problems: [], detail, gap };
    }
    // A prompt with no way round it is one root cause, which ERR-2 rates.
    const guarded = hits.filter(hasWayRound);
    const rated = unknown("a prompt has no known way round it, which ERR-2 rates", "settle that first");
    return {
      sound: guarded.filter((prompt) => !canHang(prompt)).map(({ node }) => project.cite(node)),
      problems: guarded.filter(canHang).map(({ node }) => ({ kind: "asks-without-terminal", at: project.cite(node) })),
      detail: `${counted(guarded.length, "prompt")} inspected`,
      gap: guarded.length < hits.length ? rated : gap,
    };
  },
};
