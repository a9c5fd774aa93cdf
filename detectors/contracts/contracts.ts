import type { Contracts } from "../../src/report/schema.ts";
import type { Tag } from "../../src/repository/history.ts";
import type { Model, Project } from "../kit/index.ts";
import type { ContractKind } from "./contract.ts";
import { commandContract } from "./kinds/commands.ts";
import { documentContract, routeContract } from "./kinds/operations.ts";
import { pythonContract } from "./kinds/python-names.ts";
import { scriptContract } from "./kinds/script-exports.ts";
import { missingFrom, Release } from "./release.ts";
import { versionTags } from "./series.ts";
import { type Walk, walkReleases } from "./walk.ts";

export const RELEASES_COMPARED = 20;

const allKinds = (project: Project) => [
  documentContract(project),
  routeContract,
  commandContract,
  pythonContract,
  scriptContract,
];

export const contractKinds: Model<ContractKind[]> = (project) =>
  allKinds(project).filter((kind) => kind.applies(project));

const comparedTags = (project: Project) => versionTags(project).slice(-RELEASES_COMPARED);
const lowerTags = (project: Project) => versionTags(project).slice(0, -RELEASES_COMPARED);

/** It is compared both with the release before it and with the scanned revision. */
const highestRelease: Model<Release | undefined> = (project) => {
  const tag = versionTags(project).at(-1);
  return project.history && tag && new Release(project.history, tag);
};

/** One walk for each of `contractKinds`. The newest releases share most files with the scanned revision. */
export const releaseWalks: Model<Walk[]> = (project) => {
  const { history } = project;
  const highest = project.get(highestRelease);
  if (!history || !highest) return [];
  const kinds = project.get(contractKinds);
  if (kinds.length === 0) return [];
  const open = (tag: Tag) => (tag === highest.tag ? highest : new Release(history, tag));
  return walkReleases({ history, open, lower: lowerTags(project) }, comparedTags(project), kinds, "newest first");
};

/** What `releaseWalks` will compare, as plain data for another thread. */
export interface WalkPlan {
  tags: Tag[];
  lower: Tag[];
  kinds: string[];
}

export function walkPlan(project: Project): WalkPlan | undefined {
  const tags = comparedTags(project);
  const kinds = tags.length > 0 ? project.get(contractKinds).map(({ name }) => name) : [];
  return kinds.length > 0 ? { tags, lower: lowerTags(project), kinds } : undefined;
}

/** Takes the steps of `releaseWalks` from the other end, so that they are cached when it comes to them. */
export function walkAhead(project: Project, plan: WalkPlan): void {
  const { history } = project;
  const kinds = allKinds(project).filter(({ name }) => plan.kinds.includes(name));
  if (!history) return;
  const open = (tag: Tag) => new Release(history, tag);
  walkReleases({ history, open, lower: plan.lower }, plan.tags, kinds, "oldest first");
}

/** What the scanned revision lacks of the highest release. */
function pendingIn(project: Project): Pick<Contracts, "latestItems" | "pending"> {
  const { history } = project;
  const tags = versionTags(project);
  const release = project.get(highestRelease);
  if (!history || !release) return { latestItems: 0, pending: [] };
  const kinds = project.get(contractKinds);
  const pending = kinds.flatMap((kind) => {
    const missing = missingFrom(kind.read(project), release.items(kind));
    // A branch that parted before that release can't have removed what it never had.
    const inherited = missing.length > 0 ? tags.findLast(({ name }) => history.isAncestor(name)) : undefined;
    const neverHad =
      inherited && inherited !== release.tag ? missingFrom(new Release(history, inherited).items(kind), missing) : [];
    return missingFrom(neverHad, missing).flatMap((item) => release.removal(kind, item, project, null) ?? []);
  });
  return { latestItems: kinds.flatMap((kind) => release.items(kind)).length, pending };
}

export function contractsOf(project: Project): Contracts {
  return {
    releases: comparedTags(project).map(({ name }) => name),
    removals: project.get(releaseWalks).flatMap(({ removals }) => removals),
    ...pendingIn(project),
  };
}
