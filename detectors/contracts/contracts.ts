import type { Contracts } from "../../src/report/schema.ts";
import type { Model, Project } from "../kit/index.ts";
import { type ContractKind, identityOf } from "./contract.ts";
import { commandContract } from "./kinds/commands.ts";
import { documentContract, routeContract } from "./kinds/operations.ts";
import { pythonContract } from "./kinds/python-names.ts";
import { scriptContract } from "./kinds/script-exports.ts";
import { versionTags } from "./series.ts";
import { latestItemCount, pendingRemovals, type Walk, walkReleases } from "./walk.ts";

export const RELEASES_COMPARED = 20;

export const contractKinds: Model<ContractKind[]> = (project) =>
  [documentContract(project), routeContract, commandContract, pythonContract, scriptContract].filter((kind) =>
    kind.applies(project),
  );

const comparedTags = (project: Project) => versionTags(project).slice(-RELEASES_COMPARED);

/** One walk for each of `contractKinds`. */
export const releaseWalks: Model<Walk[]> = (project) => {
  const { history } = project;
  const kinds = project.get(contractKinds);
  if (!history || kinds.length === 0) return [];
  const tags = comparedTags(project);
  return history.remember(JSON.stringify(["walk", kinds.map(identityOf), tags]), () =>
    walkReleases(history, tags, kinds),
  );
};

export function contractsOf(project: Project): Contracts {
  const { history } = project;
  const tags = comparedTags(project);
  return {
    releases: tags.map(({ name }) => name),
    latestItems: history ? latestItemCount(history, tags, project.get(contractKinds)) : 0,
    removals: project.get(releaseWalks).flatMap(({ removals }) => removals),
    pending: history ? pendingRemovals(project, history, versionTags(project), project.get(contractKinds)) : [],
  };
}
