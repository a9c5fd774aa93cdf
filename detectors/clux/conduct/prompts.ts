import { allPrompts, canHang } from "../../commands/behaviour/index.ts";
import { counted, unknown } from "../../kit/index.ts";
import type { SignalDetector } from "../observation.ts";

export const promptsHaveAWayRound: SignalDetector = {
  id: "ERR-2",
  observe(project, cli) {
    const { hits, gap } = allPrompts(project, cli);
    return {
      sound: hits.filter(({ guard }) => guard).map(({ node }) => project.cite(node)),
      problems: hits
        .filter(({ guard }) => !guard)
        .map(({ node, isConditional }) => ({
          kind: isConditional ? "may-ask" : "always-asks",
          at: project.cite(node),
        })),
      detail: `${counted(hits.length, "prompt")} inspected`,
      gap,
    };
  },
};

export const noAvoidablePrompt: SignalDetector = {
  id: "PLS-3",
  observe(project, cli) {
    const { hits, gap } = allPrompts(project, cli);
    if (hits.length === 0) {
      const detail = `no prompt in ${counted(cli.program.files.length, "source file")}`;
      return { sound: cli.commands.slice(0, 1).map(({ node }) => project.cite(node)), problems: [], detail, gap };
    }
    // A prompt with no way round it is one root cause, which ERR-2 rates.
    const guarded = hits.filter(({ guard }) => guard);
    const rated = unknown("a prompt has no way round it, which ERR-2 rates", "fix that first");
    return {
      sound: guarded.filter((prompt) => !canHang(prompt)).map(({ node }) => project.cite(node)),
      problems: guarded.filter(canHang).map(({ node }) => ({ kind: "asks-without-terminal", at: project.cite(node) })),
      detail: `${counted(guarded.length, "prompt")} inspected`,
      gap: guarded.length < hits.length ? rated : gap,
    };
  },
};
