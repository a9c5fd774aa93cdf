import type { Tag } from "../../src/repository/history.ts";
import { limits } from "../../src/safety/limits.ts";
import { excerptOf } from "../../src/safety/text.ts";
import { type Fact, fileNameOf, type Model, memo, type Project, squeezed, unknown } from "../kit/index.ts";
import { packages } from "../packages/packages.ts";
import { compareVersions, readTagName } from "./tag-names.ts";

interface VersionTag {
  tag: Tag;
  version: number[];
}

const YEAR_SECONDS = 365 * 24 * 3600;

const MOST_CHANGES_OF_HABIT = 5;

const mainSeries: Model<Tag[]> = (project) => {
  const tags = project.history?.tags() ?? [];
  const failure = project.history?.tagFailure();
  if (failure !== undefined) project.notice(".git", `the tags can't be listed: ${failure}`);
  if (tags.length > limits.tags) {
    project.notice(".git", `skipped: over ${limits.tags} tags`);
    return [];
  }
  const bySeries = new Map<string, VersionTag[]>();
  for (const tag of tags) {
    const name = readTagName(tag.name);
    if (name?.isStable) memo(bySeries, squeezed(name.series), () => []).push({ tag, version: name.version });
  }
  return inOrder(chooseSeries(project, bySeries));
};

/** The stable releases of the main product, lowest version first. */
export function versionTags(project: Project): Tag[] {
  return project.get(mainSeries);
}

/** An unknown fact when the tags are missing because git failed to list them. */
export function unlistedTags(project: Project): Fact | undefined {
  const failure = project.history?.tagFailure();
  if (failure === undefined) return undefined;
  return unknown(`the tags can't be listed: ${excerptOf(failure)}`, "run git fsck, or scan a fresh clone");
}

/** Plain versions and those named after the product are one series: projects change their habit. */
function chooseSeries(project: Project, bySeries: Map<string, VersionTag[]>): VersionTag[] {
  const folder = project.history?.prefix ?? "";
  const main = project.get(packages)[0]?.name ?? "";
  const ownNames = [
    main,
    fileNameOf(main),
    ...(folder ? [folder, fileNameOf(folder.slice(0, -1))] : [fileNameOf(project.name)]),
  ];
  const named = [...new Set(ownNames.map(squeezed))].flatMap((name) => (name && bySeries.get(name)) || []);
  // A folder of a larger repository has a series of its own, or else shares the plain one.
  const own = folder && named.length > 0 ? named : joined(bySeries.get("") ?? [], named);
  const [busiest = []] = [...bySeries.values()].sort((a, b) => b.length - a.length);
  const isAbandoned =
    own.length === 0 || (latestTime(busiest) - latestTime(own) > 2 * YEAR_SECONDS && busiest.length > own.length);
  return isAbandoned ? busiest : own;
}

/** Two series that run side by side are two products, such as a command and its library of the same name. */
function joined(unnamed: VersionTag[], named: VersionTag[]): VersionTag[] {
  const byTime = [...unnamed, ...named].sort((a, b) => a.tag.time - b.tag.time);
  const isNamed = new Set(named);
  const switches = byTime.filter(
    (release, index) => isNamed.has(release) !== isNamed.has(byTime[index - 1] ?? release),
  );
  const isCurrent = latestTime(named) - latestTime(unnamed) < YEAR_SECONDS;
  return switches.length > MOST_CHANGES_OF_HABIT && isCurrent ? unnamed : [...unnamed, ...named];
}

function latestTime(releases: VersionTag[]): number {
  return releases.reduce((latest, { tag }) => Math.max(latest, tag.time), 0);
}

function inOrder(releases: VersionTag[]): Tag[] {
  // Beside full versions, a bare `v2` is a moving alias.
  const dotted = releases.filter(({ version }) => version.length > 1);
  return (dotted.length > 0 ? dotted : releases)
    .toSorted((a, b) => compareVersions(a.version, b.version) || b.version.length - a.version.length)
    .filter(
      ({ version }, index, sorted) => index === 0 || compareVersions(version, sorted[index - 1]?.version ?? []) !== 0,
    )
    .map(({ tag }) => tag);
}
