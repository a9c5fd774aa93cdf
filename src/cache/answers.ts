import { createHash } from "node:crypto";
import { buildInfo } from "../build-info.ts";
import { memo } from "../project/memo.ts";
import type { Cache } from "./cache.ts";

/** A whole id would open the file's other entries. */
const ID_LENGTH = 20;
/** Saving takes longer than answering a few questions again. */
const NEW_SHARE_WORTH_SAVING = 0.05;

/** Each question's answers stand at the places of their files. */
interface Table {
  files: string[];
  questions: [question: string, answers: (number | null)[]][];
}

/**
 * Numbers that follow from one file's content, such as its token count. A cache entry for each would take as long to
 * open as the number to work out, so a repository's share one. Anyone can open it, so it holds no text of theirs.
 */
export class FileAnswers {
  readonly #cache: Cache;
  readonly #key: string;
  readonly #keptPlaces: Map<string, number>;
  readonly #kept: Map<string, (number | null)[]>;
  readonly #asked = new Map<string, { kept: (number | null)[]; answers: Map<string, number> }>();
  #newCount = 0;

  constructor(cache: Cache, repository: string) {
    this.#cache = cache;
    this.#key = `answers ${buildInfo.scannerHash} ${repository}`;
    const { files = [], questions } = cache.get<Table>(this.#key) ?? {};
    this.#keptPlaces = new Map(files.map((file, place) => [file, place]));
    this.#kept = new Map(questions);
  }

  answer(question: string, blobId: string, compute: () => number): number {
    const { kept, answers } = memo(this.#asked, question, () => ({
      kept: this.#kept.get(digestOf(question)) ?? [],
      answers: new Map(),
    }));
    return memo(answers, blobId, () => {
      const known = kept[this.#keptPlaces.get(blobId.slice(0, ID_LENGTH)) ?? -1];
      if (known === undefined || known === null) this.#newCount++;
      return known ?? compute();
    });
  }

  /** Keeps what this scan asked, and so drops the files that are gone. */
  save(): void {
    const asked = [...this.#asked];
    const count = asked.reduce((sum, [, { answers }]) => sum + answers.size, 0);
    if (!this.#cache.isKept || this.#newCount <= count * NEW_SHARE_WORTH_SAVING) return;
    const places = new Map<string, number>();
    const questions = asked.map(([question, { answers }]): Table["questions"][number] => {
      const placed: number[] = [];
      for (const [id, answer] of answers) placed[memo(places, id, () => places.size)] = answer;
      return [digestOf(question), placed];
    });
    this.#cache.set(this.#key, { files: [...places.keys()].map((id) => id.slice(0, ID_LENGTH)), questions });
  }
}

/** A pattern can quote the repository. */
function digestOf(question: string): string {
  return createHash("sha1").update(question).digest("base64");
}
