import { workingCommands } from "../cli/options.ts";
import { allPrompts, behaviourOf } from "../commands/behaviour/index.ts";
import { intentOf } from "../commands/behaviour/verbs.ts";
import type { Cli } from "../commands/inventory.ts";
import { commandRuns, networkCalls, searchEffect } from "../effects/index.ts";
import { absent, citeEach, type Fact, firstOf, type Project, present, unknown } from "../kit/index.ts";
import { visibleCommands } from "./inventory.ts";
import type { ConditionDetector } from "./observation.ts";

/** Absent only when every command was followed into its code. */
function anyCommand(project: Project, cli: Cli, deed: "mutates" | "printsData"): Fact {
  const commands = workingCommands(cli);
  for (const command of commands) {
    const [site] = behaviourOf(project, cli, command)[deed];
    if (site) return present([project.cite(site)]);
  }
  const isKnown = commands.every((command) => command.complete && behaviourOf(project, cli, command).isFollowed);
  return isKnown ? absent() : unknown("some commands were not followed into their code", "read them");
}

/** A request or another program may change what no call shows, unless every command is a query. */
function mutates(project: Project, cli: Cli): Fact {
  const seen = anyCommand(project, cli, "mutates");
  if (seen.state !== "absent" || workingCommands(cli).every((command) => intentOf(command) === "reads")) return seen;
  const search = { files: cli.program.files, limit: 1 };
  const reach = firstOf(
    () => searchEffect(project, networkCalls, search),
    () => searchEffect(project, commandRuns, search),
  );
  return reach.state === "absent"
    ? seen
    : unknown("it reaches other programs, which may change things", "read its calls");
}

export const conditions: ConditionDetector[] = [
  {
    id: "severalCommands",
    detect(project, cli) {
      const [root, ...others] = visibleCommands(cli);
      if (others.length > 0) return present(citeEach(project, others, 1));
      return root?.complete ? absent() : unknown("the program is only partly resolved", "read its declaration");
    },
  },
  { id: "mutates", detect: mutates },
  { id: "printsData", detect: (project, cli) => anyCommand(project, cli, "printsData") },
  {
    id: "canPrompt",
    detect(project, cli) {
      const { hits, gap } = allPrompts(project, cli);
      return hits[0] ? present([project.cite(hits[0].node)]) : (gap ?? absent());
    },
  },
];
