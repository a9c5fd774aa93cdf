import type { Removal } from "../../src/report/schema.ts";
import type { Tag } from "../../src/repository/history.ts";
import { excerptOf } from "../../src/safety/text.ts";
import { type Evidence, memo, type Project, type ProjectHistory } from "../kit/index.ts";
import { type ContractKind, citeItem, type Item, identityOf } from "./contract.ts";
import { isCalledDeprecated } from "./deprecation.ts";

/** What one kind of contract went through. */
export interface Walk {
  /** How many releases had items of this kind. */
  releasesWithItems: number;
  itemCount: number;
  removals: Removal[];
  /** An item of the oldest and of the newest such release. */
  inspected: Evidence[];
}

/** A release whose files are listed only when something must be read from them. */
class Release {
  readonly #items = new Map<ContractKind, Item[]>();
  #project: Project | undefined;

  constructor(
    private readonly history: ProjectHistory,
    readonly tag: Tag,
  ) {}

  get project(): Project {
    this.#project ??= this.history.at(this.tag);
    return this.#project;
  }

  items(kind: ContractKind): Item[] {
    const key = `items ${identityOf(kind)} ${this.tag.commit}`;
    return memo(this.#items, kind, () => this.history.remember(key, () => kind.read(this.project)));
  }
}

const highestReleases = new WeakMap<ProjectHistory, Release>();

/** The walk ends on it and the work tree is held against it, so it is read once for both. */
function highestRelease(history: ProjectHistory, tags: Tag[]): Release | undefined {
  const tag = tags.at(-1);
  return tag && memo(highestReleases, history, () => new Release(history, tag));
}

export function latestItemCount(history: ProjectHistory, tags: Tag[], kinds: ContractKind[]): number {
  return kinds.flatMap((kind) => highestRelease(history, tags)?.items(kind) ?? []).length;
}

const keyOf = ({ key }: Item) => key.join("\0");

function removalsBetween(
  kind: ContractKind,
  before: Release,
  missing: Item[],
  after: () => Project,
  droppedIn: string | null,
): Removal[] {
  return missing
    .filter((item) => kind.isGone(item, before.project, after()))
    .map((item) => ({
      kind: item.kind,
      item: excerptOf(item.name),
      lastRelease: before.tag.name,
      droppedIn,
      deprecated: Boolean(
        item.deprecated || kind.wasDeprecated?.(item, before.project) || isCalledDeprecated(before.project, item),
      ),
      evidence: [citeItem(before.project, item)],
    }));
}

function missingFrom(later: Item[], earlier: Item[]): Item[] {
  const keys = new Set(later.map(keyOf));
  return [...new Map(earlier.map((item) => [keyOf(item), item])).values()].filter((item) => !keys.has(keyOf(item)));
}

/** Compares each release with the one before it, for all kinds at once, so that a release is opened once. */
export function walkReleases(history: ProjectHistory, tags: Tag[], kinds: ContractKind[]): Walk[] {
  const trails = kinds.map((kind) => {
    const walk: Walk = { releasesWithItems: 0, itemCount: 0, removals: [], inspected: [] };
    return { kind, walk, items: [] as Item[], firstShipped: new Map<string, number>() };
  });
  let before: Release | undefined;
  for (const tag of tags) {
    const release = (tag === tags.at(-1) && highestRelease(history, tags)) || new Release(history, tag);
    for (const trail of trails) {
      const { kind, walk, firstShipped } = trail;
      const items = release.items(kind);
      // A backport's new item is absent from a higher version that was released before it, which dropped nothing.
      const missing = missingFrom(items, trail.items).filter(
        (item) => (firstShipped.get(keyOf(item)) ?? 0) <= tag.time,
      );
      if (before) walk.removals.push(...removalsBetween(kind, before, missing, () => release.project, tag.name));
      for (const key of items.map(keyOf)) firstShipped.set(key, Math.min(tag.time, firstShipped.get(key) ?? Infinity));
      const [first] = items;
      if (first && (walk.releasesWithItems === 0 || tag === tags.at(-1)))
        walk.inspected.unshift(citeItem(release.project, first));
      walk.releasesWithItems += first ? 1 : 0;
      walk.itemCount = firstShipped.size;
      trail.items = items;
    }
    before = release;
  }
  return trails.map(({ walk }) => walk);
}

/** What the scanned revision lacks of the highest release. */
export function pendingRemovals(
  project: Project,
  history: ProjectHistory,
  tags: Tag[],
  kinds: ContractKind[],
): Removal[] {
  const release = highestRelease(history, tags);
  if (!release) return [];
  return kinds.flatMap((kind) => {
    const missing = missingFrom(kind.read(project), release.items(kind));
    // A branch that parted before that release can't have removed what it never had.
    const inherited = missing.length > 0 ? tags.findLast(({ name }) => history.isAncestor(name)) : undefined;
    const neverHad =
      inherited && inherited !== release.tag ? missingFrom(new Release(history, inherited).items(kind), missing) : [];
    return removalsBetween(kind, release, missingFrom(neverHad, missing), () => project, null);
  });
}
