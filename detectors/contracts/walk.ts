import type { Removal } from "../../src/report/schema.ts";
import type { Tag } from "../../src/repository/history.ts";
import type { Evidence, ProjectHistory } from "../kit/index.ts";
import { type ContractKind, citeItem, identityOf } from "./contract.ts";
import { keyOf, missingFrom, type Release } from "./release.ts";

/** What one kind of contract went through. */
export interface Walk {
  /** How many releases had items of this kind. */
  releasesWithItems: number;
  /** How many had such a contract, of which nothing could be read. */
  unreadReleases: number;
  itemCount: number;
  removals: Removal[];
  /** An item of the newest and of the oldest such release. */
  inspected: Evidence[];
}

/** One release against the one before it, for one kind. */
interface Step {
  keys: string[];
  first?: Evidence;
  isUnread?: boolean;
  removals: { key: string; removal: Removal }[];
}

/** Steps stand alone and are cached, so two threads can start from opposite ends and meet. */
type Direction = "oldest first" | "newest first";

interface Releases {
  history: ProjectHistory;
  /** The releases below those that are compared, lowest first. */
  lower: Tag[];
  open(tag: Tag): Release;
}

function stepOf(kind: ContractKind, before: Release | undefined, release: Release): Step {
  const items = release.items(kind);
  const removals = missingFrom(items, before?.items(kind) ?? []).flatMap((item) => {
    const removal = before?.removal(kind, item, release.project, release.tag.name);
    return removal ? [{ key: keyOf(item), removal }] : [];
  });
  const isUnread = items.length === 0 && kind.isUnread?.(release.project);
  return { keys: items.map(keyOf), first: items[0] && citeItem(release.project, items[0]), isUnread, removals };
}

/** For each tag, its step of each kind. Only two releases are open at a time. */
function stepsOf(releases: Releases, tags: Tag[], kinds: ContractKind[], direction: Direction): Step[][] {
  const steps: Step[][] = [];
  let open: Release[] = [];
  for (const [index, tag] of direction === "oldest first" ? tags.entries() : [...tags.entries()].reverse()) {
    const opened = (wanted: Tag) => open.find((release) => release.tag === wanted) ?? releases.open(wanted);
    const previous = tags[index - 1];
    const [before, release] = [previous && opened(previous), opened(tag)];
    open = before ? [before, release] : [release];
    const key = JSON.stringify(["step", kinds.map(identityOf), previous, tag]);
    steps[index] = releases.history.remember(key, () => kinds.map((kind) => stepOf(kind, before, release)));
  }
  return steps;
}

/** Where two release lines run side by side, what users had at a time can be in a release that is not compared. */
function shippedBelow({ lower, open }: Releases, kind: ContractKind, time: number): Set<string> {
  const tag = lower.findLast((one) => one.time <= time);
  return new Set(tag && open(tag).items(kind).map(keyOf));
}

function walksOf(releases: Releases, tags: Tag[], kinds: ContractKind[], direction: Direction): Walk[] {
  const steps = stepsOf(releases, tags, kinds, direction);
  return kinds.map((kind, column) => {
    const firstShipped = new Map<string, number>();
    const removals: Removal[] = [];
    const cited: Evidence[] = [];
    for (const [index, { time }] of tags.entries()) {
      const step = steps[index]?.[column];
      // A backport's new item is absent from a higher version that was released before it, which dropped nothing.
      let below: Set<string> | undefined;
      for (const { key, removal } of step?.removals ?? []) {
        const isOlder = (firstShipped.get(key) ?? 0) <= time;
        if (!isOlder) below ??= shippedBelow(releases, kind, time);
        if (isOlder || below?.has(key)) removals.push(removal);
      }
      for (const key of step?.keys ?? []) firstShipped.set(key, Math.min(time, firstShipped.get(key) ?? Infinity));
      if (step?.first) cited.push(step.first);
    }
    const inspected = [...cited.slice(-1), ...cited.slice(0, 1)];
    const unreadReleases = steps.filter((step) => step[column]?.isUnread).length;
    return { releasesWithItems: cited.length, unreadReleases, itemCount: firstShipped.size, removals, inspected };
  });
}

/** One walk for each kind. */
export function walkReleases(releases: Releases, tags: Tag[], kinds: ContractKind[], direction: Direction): Walk[] {
  releases.history.expect(tags);
  const key = JSON.stringify(["walk", kinds.map(identityOf), tags, releases.lower.at(-1)]);
  return releases.history.remember(key, () => walksOf(releases, tags, kinds, direction));
}
