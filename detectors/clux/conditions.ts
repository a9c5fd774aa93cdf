import { workingCommands } from "../cli/options.ts";
import { allPrompts, behaviourOf } from "../commands/behaviour/index.ts";
import type { Cli } from "../commands/inventory.ts";
import { absent, type Fact, type Project, present, unknown } from "../kit/index.ts";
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

export const conditions: ConditionDetector[] = [
  {
    id: "severalCommands",
    detect(project, cli) {
      const [root, ...others] = visibleCommands(cli);
      if (others.length > 0) return present(others.slice(0, 1).map(({ node }) => project.cite(node)));
      return root?.complete ? absent() : unknown("the program is only partly resolved", "read its declaration");
    },
  },
  { id: "mutates", detect: (project, cli) => anyCommand(project, cli, "mutates") },
  { id: "printsData", detect: (project, cli) => anyCommand(project, cli, "printsData") },
  {
    id: "canPrompt",
    detect(project, cli) {
      const { hits, gap } = allPrompts(project, cli);
      return hits[0] ? present([project.cite(hits[0].node)]) : (gap ?? absent());
    },
  },
];
