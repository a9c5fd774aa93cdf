import { functionsReached, namedFunctionOf } from "../commands/behaviour/callers.ts";
import { allPrompts, behaviourOf, canHang, functionsOf, type GuardedPrompt } from "../commands/behaviour/index.ts";
import type { Command } from "../commands/inventory.ts";
import { absent, counted, type Node, present } from "../kit/index.ts";
import { citeAll, citeStart, commandLines, mainOf, programFact } from "./fact.ts";
import { fullScreenOnly } from "./full-screen.ts";
import { workingCommands } from "./options.ts";

const START_DEPTH = 4;

const guardsOf = (prompts: GuardedPrompt[]) => {
  const guards = prompts.flatMap(({ guard }) => guard ?? []);
  return guards.toSorted((a, b) => Number(b.kind === "terminal") - Number(a.kind === "terminal"));
};

export const runsUnattended = programFact("cli.runs-unattended", (project, cli) => {
  const screen = fullScreenOnly(project, cli);
  if (screen) return absent("it is a full-screen interface with no batch mode", [project.cite(screen)]);
  const { hits, gap } = allPrompts(project, cli);
  if (hits.length === 0) return gap ?? present(citeStart(project, cli), "it has no prompts");

  const isUnavoidable = ({ guard, isConditional, endsRun }: GuardedPrompt) => endsRun || (!guard && !isConditional);
  const commands = workingCommands(cli);
  const alwaysAskedBy = (command: Command) =>
    behaviourOf(project, cli, command).prompts.find((prompt) => {
      const owner = namedFunctionOf(prompt.node);
      const isRun = () => !owner || commands.length > 1 || functionsOf(project, cli, command).includes(owner);
      return isUnavoidable(prompt) && isRun();
    });
  const askedAtStart = () => {
    const reached = new Set<Node | undefined>(
      functionsReached(project, [mainOf(project, cli) ?? []].flat(), START_DEPTH),
    );
    return hits.filter((prompt) => isUnavoidable(prompt) && reached.has(namedFunctionOf(prompt.node)));
  };
  const asked = () =>
    commands.length > 0 ? commands.flatMap((command) => alwaysAskedBy(command) ?? []) : askedAtStart();
  const unavoidable = hits.some(isUnavoidable) ? asked() : [];
  if (unavoidable.length * 2 > commands.length) {
    const detail = commands.length > 1 ? `${unavoidable.length} of ${commands.length} commands always ask` : undefined;
    return absent(detail, citeAll(project, unavoidable));
  }
  const guards = guardsOf(hits);
  const detail =
    guards.length === hits.length ? "each prompt can be passed" : "it asks only in side commands or special cases";
  return present([...citeAll(project, guards), ...citeStart(project, cli)], detail);
});

export const unguardedPrompt = programFact("cli.unguarded-prompt", (project, main) => {
  const findings = project.get(commandLines).map((cli) => allPrompts(project, cli));
  const prompts = [...new Map(findings.flatMap(({ hits }) => hits).map((prompt) => [prompt.node, prompt])).values()];
  const hanging = prompts.filter(canHang).sort((a, b) => Number(a.isConditional) - Number(b.isConditional));
  if (hanging.length > 0)
    return present(citeAll(project, hanging), `${hanging.length} of ${counted(prompts.length, "prompt")}`);
  const gap = findings.find((finding) => finding.gap)?.gap;
  if (prompts.length === 0) return gap ?? absent("it has no prompts", citeStart(project, main));
  return gap ?? absent(`${counted(prompts.length, "prompt")}, each guarded`, citeAll(project, guardsOf(prompts)));
});
