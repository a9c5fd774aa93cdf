import { messageOf, ScanError } from "../errors.ts";
import type { Checkout } from "./checkout.ts";
import { askGit } from "./git.ts";
import { Revisions } from "./revision.ts";
import type { Snapshot } from "./snapshot.ts";

export interface Tag {
  name: string;
  commit: string;
  /** When its commit was made, in seconds. */
  time: number;
}

const TAG_FORMAT = ["refname:strip=2", "objectname", "committerdate:unix", "*objectname", "*committerdate:unix"]
  .map((field) => `%(${field})`)
  .join("%00");

/** A clone filtered by size lacks only a few large files, which are then skipped like any other. */
const MISSING_SHARE = 0.05;

/** A git repository's tags and revisions. */
export class History {
  readonly isShallow: boolean;
  /** A release was asked for and could not be read. A fetch may mend that without changing any tag. */
  hasGaps = false;
  readonly #checkout: Checkout;
  readonly #revisions: Revisions;
  readonly #until: string | undefined;
  #tags: Tag[] | undefined;
  #ancestors: Set<string> | undefined;

  /** Releases made after the commit `until` are left out. */
  constructor(checkout: Checkout, until?: string) {
    this.isShallow = checkout.isShallow;
    this.#checkout = checkout;
    this.#revisions = new Revisions(checkout);
    this.#until = until;
  }

  tags(): Tag[] {
    this.#tags ??= this.#withoutLater(this.#listTags());
    return this.#tags;
  }

  isAncestor(tag: string): boolean {
    this.#ancestors ??= new Set(this.#listTags(`--merged=${this.#until ?? "HEAD"}`).map(({ name }) => name));
    return this.#ancestors.has(tag);
  }

  /** Says which releases may be read, so that they are listed together. */
  expect(tags: Tag[]): void {
    this.#revisions.expect(tags.map(({ commit }) => commit));
  }

  snapshotAt(commit: string): Snapshot {
    return this.#revisions.open(commit);
  }

  /** Throws for a release that is largely missing: what it lacks would pass for what it never had. */
  release({ name, commit }: Tag): Snapshot {
    try {
      const snapshot = this.snapshotAt(commit);
      const missing = [...snapshot.entries.values()].filter(({ kind }) => kind === "missing");
      if (missing.length > snapshot.entries.size * MISSING_SHARE)
        throw new Error(`this clone lacks its ${missing[0]?.path}`);
      return snapshot;
    } catch (error) {
      this.hasGaps = true;
      throw new ScanError("unreadable", `the release ${name} can't be read: ${messageOf(error)}`);
    }
  }

  #listTags(...filters: string[]): Tag[] {
    const output = askGit(this.#checkout, ["for-each-ref", `--format=${TAG_FORMAT}`, ...filters, "refs/tags"]) ?? "";
    return output.split("\n").flatMap((row) => {
      const [name = "", object = "", time, target, targetTime] = row.split("\0");
      // A tag of a blob or tree has no commit time.
      return targetTime || time ? [{ name, commit: target || object, time: Number(targetTime || time) }] : [];
    });
  }

  /** A release on another branch is earlier by its time; one in the commit's own line, by ancestry. */
  #withoutLater(tags: Tag[]): Tag[] {
    if (!this.#until || tags.length === 0) return tags;
    const stamp = askGit(this.#checkout, ["rev-list", "--timestamp", "--max-count=1", this.#until]) ?? "";
    return tags.filter(({ name, time }) => this.isAncestor(name) || time < Number.parseInt(stamp, 10));
  }
}
