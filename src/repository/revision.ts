import { ScanError } from "../errors.ts";
import { memo } from "../project/memo.ts";
import { limits } from "../safety/limits.ts";
import { type Blob, BlobStore, hasContent } from "./blobs.ts";
import { type GitPlace, runGit } from "./git.ts";
import { byPath, refuseTooMany, type Snapshot } from "./snapshot.ts";

const MOST_READ_AHEAD = 3_000;
const NO_FILE = "000000";
const LINK = "120000";
const SUBMODULE = "160000";
const RAW_CHANGES = [
  "diff-tree",
  "--stdin",
  "--always",
  "-r",
  "-z",
  "--raw",
  "--no-abbrev",
  "--no-renames",
  "--relative",
  "--ignore-submodules=none",
];

/** How a commit differs from the base. Nothing stands for a file that it lacks. */
type Changes = Map<string, Blob | undefined>;

/** Commits' files, read from git objects without a checkout. */
export class Revisions {
  readonly #place: GitPlace;
  readonly #store: BlobStore;
  #expected: string[] = [];
  #base: Blob[] = [];
  #changes = new Map<string, Changes>();
  /** What the expected commits changed, when that is little enough to read in one go. */
  #changed: Blob[] = [];
  #lastOpened: ReadonlyMap<string, Blob> | undefined;

  constructor(place: GitPlace) {
    this.#place = place;
    this.#store = new BlobStore(place);
  }

  /** Why some files that were listed could not be read. */
  get failure(): string | undefined {
    return this.#store.failure;
  }

  /** Says which commits may be opened, so that three runs of git list them all. */
  expect(commits: string[]): void {
    this.#expected = commits;
  }

  open(commit: string): Snapshot {
    if (!this.#changes.has(commit)) this.#list(commit);
    const changes = this.#changes.get(commit) ?? new Map();
    const files = [...this.#base.filter(({ path }) => !changes.has(path)), ...changes.values()].filter(Boolean);
    refuseTooMany(files.length);
    const entries = byPath<Blob>(files);
    const previous = this.#lastOpened;
    this.#lastOpened = entries;
    const isNew = ({ path, id }: Blob) => previous?.get(path)?.id !== id;
    // Files are mostly read in path order, and those that the last revision shares have been read already.
    const likelyAfter = (blob: Blob) => {
      const alike = [...entries.values()].filter((other) => isNew(other) === isNew(blob));
      const at = alike.indexOf(blob);
      return [...alike.slice(at), ...alike.slice(0, at), ...this.#changed];
    };
    return {
      entries,
      read: (path) => {
        const blob = entries.get(path);
        return blob && hasContent(blob) ? this.#store.read(blob, likelyAfter) : undefined;
      },
      contentId: (path) => entries.get(path)?.id,
    };
  }

  #list(commit: string): void {
    const { ok, output, complaint } = runGit(this.#place, ["ls-tree", "-r", "-l", "-z", commit]);
    if (!ok) throw new ScanError("unreadable", `can't list the files of ${commit.slice(0, 7)}: ${complaint}`);
    const rows = output
      .toString()
      .split("\0", limits.files + 2)
      .filter(Boolean);
    this.#base = rows.map((row) => {
      const tab = row.indexOf("\t");
      const [mode = "", , id = "", size] = row.slice(0, tab).split(/ +/);
      return blobOf(row.slice(tab + 1), mode, id, size);
    });
    const others = this.#expected.includes(commit) ? this.#expected.filter((other) => other !== commit) : [];
    this.#changes = new Map([...this.#changesFrom(commit, others), [commit, new Map()]]);
    const changed = new Set([...this.#changes.values()].flatMap((changes) => [...changes.values()]));
    this.#changed = changed.size > MOST_READ_AHEAD ? [] : [...changed].filter((blob) => blob !== undefined);
  }

  /** None when git fails, as for a commit that lacks its tree. Each is then listed by itself. */
  #changesFrom(base: string, commits: string[]): Map<string, Changes> {
    const byCommit = new Map<string, Changes>();
    const input = commits.map((commit) => `${commit} ${base}\n`).join("");
    const result = input ? runGit(this.#place, RAW_CHANGES, { input }) : undefined;
    const words = result?.ok ? result.output.toString().split("\0") : [];
    const sizes = this.#sizesOf(words.flatMap((word) => /^:\d+ \d+ \w+ (\w+) \w$/.exec(word)?.[1] ?? []));
    const blobs = new Map<string, Blob>();
    let changes: Changes = new Map();
    // A commit's id, then for each change its modes and ids, and its path.
    for (let index = 0; index < words.length - 1; index++) {
      const word = words[index] as string;
      if (!word.startsWith(":")) {
        changes = new Map();
        byCommit.set(word, changes);
        continue;
      }
      const [, mode = "", , id = ""] = word.split(" ");
      const path = words[++index] as string;
      changes.set(
        path,
        mode === NO_FILE
          ? undefined
          : memo(blobs, `${mode} ${id} ${path}`, () => blobOf(path, mode, id, sizes.get(id))),
      );
    }
    return byCommit;
  }

  #sizesOf(ids: string[]): Map<string, string | undefined> {
    if (ids.length === 0) return new Map();
    const input = `${[...new Set(ids)].join("\n")}\n`;
    const { output } = runGit(this.#place, ["cat-file", "--batch-check=%(objectname) %(objectsize)", "--buffer"], {
      input,
    });
    return new Map(
      output
        .toString()
        .split("\n")
        .map((row) => row.split(" ") as [string, string]),
    );
  }
}

/** Git gives a word in place of the size of a blob that it lacks. */
function blobOf(path: string, mode: string, id: string, size: string | undefined): Blob {
  if (mode === SUBMODULE) return { path, id, size: 0, kind: "submodule" };
  if (Number.isNaN(Number(size))) return { path, id, size: 0, kind: "missing" };
  return { path, id, size: Number(size), kind: mode === LINK ? "link" : "file" };
}
