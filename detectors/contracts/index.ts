import type { Removal } from "../../src/report/schema.ts";
import { absent, counted, type Detectors, type Fact, type Project, present, unknown } from "../kit/index.ts";
import { contractKinds, RELEASES_COMPARED, releaseWalks } from "./contracts.ts";
import { commandContract, isMostlyUnread } from "./kinds/commands.ts";
import { unlistedTags, versionTags } from "./series.ts";

const NAMED_REMOVALS = 3;
const NO_ITEMS =
  "it has no contract items of a kind that is compared: OpenAPI operations, commands and options, `__all__` names or package exports";

function undeprecatedRemoval(project: Project): Fact {
  const { history } = project;
  const kinds = project.get(contractKinds);
  if (kinds.length === 0) return unknown(NO_ITEMS, "");
  if (!history) return unknown("the folder has no git history", "scan a git clone with its tags");
  const unlisted = unlistedTags(project);
  if (unlisted) return unlisted;
  const walks = project.get(releaseWalks);
  const removals = walks.flatMap((walk) => walk.removals).filter(({ deprecated }) => !deprecated);
  if (removals.length > 0) return removed(removals.reverse());

  const releases = Math.min(versionTags(project).length, RELEASES_COMPARED);
  if (history.isShallow && releases < RELEASES_COMPARED)
    return unknown("this clone is shallow, so releases are missing", "run git fetch --unshallow --tags");
  if (releases < 2)
    return unknown("there are no two stable releases to compare", "run git fetch --tags, or tag your releases");
  const found = kinds.flatMap(({ name }, index) => {
    const walk = walks[index];
    return walk && walk.releasesWithItems > 1 ? [{ name, ...walk }] : [];
  });
  if (found.length === 0)
    return unknown(`no ${kinds.map(({ name }) => name).join(" or ")} were found in two of its releases`, "");
  const compared = found.filter(
    ({ name, itemCount, releasesWithItems, unreadReleases }) =>
      unreadReleases <= releasesWithItems &&
      (name !== commandContract.name || !isMostlyUnread(project, itemCount, releasesWithItems / releases)),
  );
  if (compared.length === 0)
    return unknown(
      "too little of its command line could be resolved to compare",
      "compare the releases' help by reading it",
    );
  const counts = compared.map(
    ({ name, itemCount, releasesWithItems }) => `${itemCount} ${name} in ${counted(releasesWithItems, "release")}`,
  );
  const skipped = uncompared(
    project,
    compared.map(({ name }) => name),
  );
  return absent(
    `compared ${counts.join(", ")}${skipped.length > 0 ? `; not compared: ${skipped.join(", ")}` : ""}`,
    compared.flatMap(({ inspected }) => inspected),
  );
}

function removed(removals: Removal[]): Fact {
  const named = removals
    .slice(0, NAMED_REMOVALS)
    .map(({ item, lastRelease, droppedIn }) => `${item}: in ${lastRelease}, gone in ${droppedIn}`);
  const more = removals.length > named.length ? [`${removals.length - named.length} more`] : [];
  return present(
    removals.flatMap(({ evidence }) => evidence),
    [...named, ...more].join("; "),
  );
}

/** What the project offers that the verdict doesn't rest on. */
function uncompared(project: Project, compared: string[]): string[] {
  const lacks = (pattern: RegExp) => !compared.some((name) => pattern.test(name));
  const library = project.surface("library");
  return [
    project.surface("service") && lacks(/operations/) && "routes without an OpenAPI contract",
    project.surface("cli") && lacks(/commands/) && "the command line",
    library && lacks(/exports|__all__/) && `the ${library.language} API`,
  ].filter((name) => typeof name === "string");
}

export const contractDetectors: Detectors = {
  facts: [{ id: "contracts.undeprecated-removal", detect: undeprecatedRemoval }],
};
