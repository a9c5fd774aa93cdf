import { createHash } from "node:crypto";
import { buildInfo } from "../build-info.ts";
import { memo } from "../project/memo.ts";
import type { Cache } from "./cache.ts";

/** A whole id would open the file's other entries. */
const ID_LENGTH = 20;
/** Saving takes longer than answering a few questions again. */
const NEW_SHARE_WORTH_SAVING = 0.05;

/** One question's answers, by the places of their files. */
type Row = Record<number, number | undefined>;

interface Table {
  files: string[];
  rows: [questionDigest: string, row: Row][];
}

/**
 * Numbers that follow from one file alone, such as its token count. A cache entry for each would take as long to
 * open as the number to work out, so a repository's share one. Its key is no secret, so it holds no file's text.
 */
export class FileAnswers {
  readonly #cache: Cache;
  readonly #key: string;
  readonly #keptPlaces: Map<string, number>;
  readonly #keptRows: Map<string, Row>;
  readonly #places = new Map<string, number>();
  /** By a file's place, its place in the kept rows. */
  readonly #earlierPlaces: number[] = [];
  readonly #rows = new Map<string, { row: Row; kept: Row }>();
  #count = 0;
  #newCount = 0;

  constructor(cache: Cache, repository: string) {
    this.#cache = cache;
    this.#key = `answers ${buildInfo.scannerHash} ${repository}`;
    const { files = [], rows } = cache.get<Table>(this.#key) ?? {};
    this.#keptPlaces = new Map(files.map((file, place) => [file, place]));
    this.#keptRows = new Map(rows);
  }

  placeOf(path: string, blobId: string): number {
    const file = blobId.slice(0, ID_LENGTH) + path;
    return memo(this.#places, file, () => this.#earlierPlaces.push(this.#keptPlaces.get(file) ?? -1) - 1);
  }

  answer(question: string, place: number, compute: () => number): number {
    const { row, kept } = memo(this.#rows, question, (): { row: Row; kept: Row } => ({
      row: {},
      kept: this.#keptRow(question),
    }));
    const known = row[place];
    if (known !== undefined) return known;
    const earlier = kept[this.#earlierPlaces[place] as number];
    this.#count++;
    if (earlier === undefined) this.#newCount++;
    const answer = earlier ?? compute();
    row[place] = answer;
    return answer;
  }

  /** Keeps what this scan asked, and so drops the files that are gone. */
  save(): void {
    if (!this.#cache.isKept || this.#newCount <= this.#count * NEW_SHARE_WORTH_SAVING) return;
    const rows = [...this.#rows].map(([question, { row }]) => [digestOf(question), row]);
    this.#cache.set(this.#key, { files: [...this.#places.keys()], rows });
  }

  #keptRow(question: string): Row {
    return (this.#keptRows.size > 0 && this.#keptRows.get(digestOf(question))) || {};
  }
}

/** A question can quote the repository. */
function digestOf(question: string): string {
  return createHash("sha1").update(question).digest("base64");
}
