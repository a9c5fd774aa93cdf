import { messageOf, ScanError } from "../errors.ts";
import type { Checkout } from "./checkout.ts";
import { askGit, runGit } from "./git.ts";
import { Revisions } from "./revision.ts";
import type { Snapshot } from "./snapshot.ts";

export interface Tag {
  name: string;
  commit: string;
  /** When its commit was made, in seconds. */
  time: number;
}

interface Listing {
  tags: Tag[];
  failure?: string;
}

const TAG_FORMAT = ["refname:strip=2", "objectname", "committerdate:unix", "*objectname", "*committerdate:unix"]
  .map((field) => `%(${field})`)
  .join("%00");

/** A clone filtered by size lacks only a few large files, which are then skipped like any other. */
const MISSING_SHARE = 0.05;

/** A git repository's tags and revisions. */
export class History {
  readonly isShallow: boolean;
  readonly #checkout: Checkout;
  readonly #revisions: Revisions;
  readonly #until: string | undefined;
  #lacksRelease = false;
  #listing: Listing | undefined;
  #ancestors: Set<string> | undefined;

  /** Releases made after the commit `until` are left out. */
  constructor(checkout: Checkout, until?: string) {
    this.isShallow = checkout.isShallow;
    this.#checkout = checkout;
    this.#revisions = new Revisions(checkout);
    this.#until = until;
  }

  /** Something that was asked for could not be read. A fetch or a repair may mend that without changing any tag. */
  get hasGaps(): boolean {
    return this.#lacksRelease || this.#checkout.timeouts > 0 || this.#revisions.failure !== undefined;
  }

  tags(): Tag[] {
    return this.#listed().tags;
  }

  /** Why git could not list the tags, which are then empty. */
  tagFailure(): string | undefined {
    return this.#listed().failure;
  }

  isAncestor(tag: string): boolean {
    this.#ancestors ??= new Set(this.#listTags(`--merged=${this.#until ?? "HEAD"}`).tags.map(({ name }) => name));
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
      this.#lacksRelease = true;
      throw new ScanError("unreadable", `the release ${name} can't be read: ${messageOf(error)}`);
    }
  }

  /** Throws once git has failed to read a file, whose items would pass for removed. */
  refuseDamaged(): void {
    const { failure } = this.#revisions;
    if (failure !== undefined) throw new ScanError("unreadable", `the releases can't be read: ${failure}`);
  }

  #listed(): Listing {
    if (!this.#listing) {
      const { tags, failure } = this.#listTags();
      this.#listing = { tags: this.#withoutLater(tags), failure };
    }
    return this.#listing;
  }

  #listTags(...filters: string[]): Listing {
    const args = ["for-each-ref", `--format=${TAG_FORMAT}`, ...filters, "refs/tags"];
    const { ok, output, complaint } = runGit(this.#checkout, args);
    if (!ok) return { tags: [], failure: complaint };
    const rows = output.toString().split("\n");
    const tags = rows.flatMap((row) => {
      const [name = "", object = "", time, target, targetTime] = row.split("\0");
      // A tag of a blob or tree has no commit time.
      return targetTime || time ? [{ name, commit: target || object, time: Number(targetTime || time) }] : [];
    });
    return { tags };
  }

  /** A release on another branch is earlier by its time; one in the commit's own line, by ancestry. */
  #withoutLater(tags: Tag[]): Tag[] {
    if (!this.#until || tags.length === 0) return tags;
    const stamp = askGit(this.#checkout, ["rev-list", "--timestamp", "--max-count=1", this.#until]) ?? "";
    return tags.filter(({ name, time }) => this.isAncestor(name) || time < Number.parseInt(stamp, 10));
  }
}
