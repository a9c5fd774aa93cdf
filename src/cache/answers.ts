import { hash } from "node:crypto";
import { buildInfo } from "../build-info.ts";
import { memo } from "../project/memo.ts";
import type { Cache } from "./cache.ts";

/** A whole id would open the file's other entries. */
const ID_LENGTH = 20;
/** Saving takes longer than answering a few questions again. */
const NEW_SHARE_WORTH_SAVING = 0.05;
const ZERO = "0".charCodeAt(0);

/** One question's answers, by the places of their files. Nearly all are a yes or a no, and take one digit. */
interface KeptRow {
  digits: string;
  others: Record<number, number | undefined>;
}

interface Row {
  answers: number[];
  kept: KeptRow | undefined;
}

interface Table {
  files: string[];
  rows: [questionDigest: string, row: KeptRow][];
}

/**
 * Numbers that follow from one file alone, such as its token count. A cache entry for each would take as long to
 * open as the number to work out, so a repository's share one. Its key is no secret, so it holds no file's text.
 */
export class FileAnswers {
  readonly #cache: Cache;
  readonly #key: string;
  readonly #keptPlaces: Map<string, number>;
  readonly #keptRows: Map<string, KeptRow>;
  readonly #places = new Map<string, number>();
  /** By a file's place, its place in the kept rows. */
  readonly #earlierPlaces: number[] = [];
  readonly #rows = new Map<string, Row>();
  #keptCount = 0;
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
    const row = this.rowOf(question);
    return this.known(row, place) ?? this.add(row, place, compute());
  }

  rowOf(question: string): Row {
    return this.#rows.get(question) ?? this.#addRow(question);
  }

  /** The answer from this scan or the last. */
  known({ answers, kept }: Row, place: number): number | undefined {
    const answer = answers[place];
    if (answer !== undefined || !kept) return answer;
    const earlier = answerIn(kept, this.#earlierPlaces[place] as number);
    if (earlier === undefined) return undefined;
    this.#keptCount++;
    answers[place] = earlier;
    return earlier;
  }

  add({ answers }: Row, place: number, answer: number): number {
    this.#newCount++;
    answers[place] = answer;
    return answer;
  }

  /** Keeps what this scan asked, and so drops the files that are gone. */
  save(): void {
    if (!this.#cache.isKept || this.#newCount <= this.#keptCount * NEW_SHARE_WORTH_SAVING) return;
    const rows = [...this.#rows].map(([question, { answers }]) => [digestOf(question), packed(answers)]);
    this.#cache.set(this.#key, { files: [...this.#places.keys()], rows });
  }

  #addRow(question: string): Row {
    const row = { answers: [], kept: this.#keptRows.size > 0 ? this.#keptRows.get(digestOf(question)) : undefined };
    this.#rows.set(question, row);
    return row;
  }
}

function answerIn({ digits, others }: KeptRow, place: number): number | undefined {
  const digit = digits.charCodeAt(place) - ZERO;
  return digit >= 0 ? digit : others[place];
}

function packed(answers: number[]): KeptRow {
  const digits = Buffer.alloc(answers.length, " ");
  const others: KeptRow["others"] = {};
  answers.forEach((answer, place) => {
    if (answer === 0 || answer === 1) digits[place] = ZERO + answer;
    else others[place] = answer;
  });
  return { digits: digits.toString(), others };
}

/** A question can quote the repository. */
function digestOf(question: string): string {
  return hash("sha1", question, "base64");
}
