import { dirname, join } from "node:path/posix";
import type { FileAnswers } from "../cache/answers.ts";
import type { Caches } from "../cache/cache.ts";
import type { Evidence, Notice } from "../report/schema.ts";
import type { Entry, Snapshot } from "../repository/snapshot.ts";
import { limits } from "../safety/limits.ts";
import { excerptOf } from "../safety/text.ts";
import { type Code, codeOf } from "../syntax/code.ts";
import type { Grammar } from "../syntax/grammar.ts";
import type { Node } from "../syntax/shape.ts";
import type { DataFormat } from "./api.ts";
import { Content, Unread } from "./content.ts";
import { formatOf } from "./data-formats.ts";
import { memo } from "./memo.ts";
import { questionOfPattern, questionOfWords } from "./questions.ts";

const LINK_HOPS = 8;
const LFS_POINTER = "version https://git-lfs.github.com/spec/";
const DATA_FILE = /\.(?:json|ya?ml|lock|md)$/i;
const decoder = new TextDecoder();

export interface FileSource {
  snapshot: Snapshot;
  caches: Caches;
  answers: FileAnswers;
  grammarFor(path: string, text: () => string | undefined): Grammar | undefined;
  /** What this snapshot has read, by path and blob id. */
  contents: Map<string, Content | Unread>;
  /** The same of the revisions most like it. Older ones are let go, or 20 releases would all stay in memory. */
  neighbours?: Map<string, Content | Unread>[];
  /** The tag that evidence names. */
  ref?: string;
}

/** Reads and cites one snapshot's files, and keeps a notice for each that could not be read. */
export class Files {
  readonly paths: readonly string[];
  readonly #source: FileSource;
  readonly #entries = new Map<string, Entry>();
  readonly #contents = new Map<string, Content | undefined>();
  readonly #codes = new Map<string, Code | undefined>();
  readonly #notices = new Map<string, Notice>();
  readonly #unread = new Map<string, string>();

  constructor(source: FileSource, isIgnored: (path: string) => boolean) {
    this.#source = source;
    for (const entry of source.snapshot.entries.values()) {
      if (isIgnored(entry.path)) continue;
      if (entry.kind === "submodule") this.notice(entry.path, "a submodule, which is not read");
      else this.#entries.set(entry.path, entry);
      if (entry.kind === "missing") this.#content(entry.path);
    }
    this.paths = [...this.#entries.keys()];
  }

  entry(path: string): Entry | undefined {
    return this.#entries.get(path);
  }

  has(path: string): boolean {
    return this.#entries.has(path);
  }

  isReadable(path: string): boolean {
    return this.#content(path) !== undefined;
  }

  text(path: string): string | undefined {
    return this.#content(path)?.text;
  }

  data(path: string, format: DataFormat = formatOf(path)): unknown {
    return this.#unlessUnread(path, this.#content(path)?.documents(format))?.[0];
  }

  documents(path: string): unknown[] {
    return this.#unlessUnread(path, this.#content(path)?.documents("yaml")) ?? [];
  }

  code(path: string): Code | undefined {
    return memo(this.#codes, path, () => {
      const grammar = this.#source.grammarFor(path, () => this.text(path));
      return grammar && this.#unlessUnread(path, this.#content(path)?.code(grammar));
    });
  }

  whyUnread(path: string): string | undefined {
    return this.#unread.get(path);
  }

  mentions(path: string, words: readonly string[]): boolean {
    return this.mentioning(words)(path);
  }

  mentioning(words: readonly string[]): (path: string) => boolean {
    const { answers } = this.#source;
    const row = answers.rowOf(questionOfWords(words));
    return (path) => {
      const content = this.#content(path);
      if (!content) return false;
      return (
        (answers.known(row, content.place) ?? answers.add(row, content.place, Number(content.mentions(words)))) === 1
      );
    };
  }

  answer(path: string, question: string, compute: (text: string) => number): number | undefined {
    const content = this.#content(path);
    return content && this.#source.answers.answer(question, content.place, () => compute(content.text));
  }

  matches(path: string, pattern: RegExp): boolean {
    return this.answer(path, questionOfPattern(pattern), (text) => Number(text.search(pattern) !== -1)) === 1;
  }

  derive<Value>(path: string, compute: (text: string, path: string) => Value): Value | undefined {
    return this.#content(path)?.derive(compute);
  }

  tokens(path: string, lines?: [number, number]): number | undefined {
    const content = this.#content(path);
    return content && this.#source.answers.answer(`tokens ${lines ?? ""}`, content.place, () => content.tokens(lines));
  }

  cite(node: Node): Evidence {
    return this.citeLine(codeOf(node).path, node.line);
  }

  citeLine(path: string, ...landmarks: (number | string | RegExp)[]): Evidence {
    const content = this.#content(path);
    const lines = content?.lines ?? [];
    let index = 0;
    for (const landmark of landmarks.length > 0 ? landmarks : [/\S/]) {
      const found = typeof landmark === "number" ? landmark - 1 : indexOfLine(lines, landmark, index);
      if (found >= 0) index = found;
    }
    const { ref } = this.#source;
    return { path, line: index + 1, excerpt: content?.excerpt(index) ?? "", ...(ref && { ref }) };
  }

  notice(path: string, message: string): void {
    this.#notices.set(`${path}\0${message}`, { path, message: excerptOf(message, 300) });
  }

  notices(): Notice[] {
    return [...this.#notices].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, notice]) => notice);
  }

  #unlessUnread<Value>(path: string, value: Value | Unread): Value | undefined {
    if (!(value instanceof Unread)) return value;
    this.#unread.set(path, excerptOf(value.why));
    this.notice(path, value.why);
    return undefined;
  }

  #content(path: string): Content | undefined {
    return this.#contents.get(path) ?? this.#open(path);
  }

  #open(path: string): Content | undefined {
    return memo(this.#contents, path, () => {
      const entry = this.#entries.get(path);
      return entry && this.#unlessUnread(path, this.#load(path, this.#followLinks(entry)));
    });
  }

  #load(path: string, target: Entry | undefined): Content | Unread {
    if (!target) return new Unread("skipped: a link to nothing in the repository");
    if (target.kind === "missing") return new Unread("skipped: its content is missing or is not a regular file");
    const limit = DATA_FILE.test(path) ? limits.dataFileBytes : limits.fileBytes;
    if (target.size > limit) return new Unread(`skipped: over ${limit / 2 ** 20} MB`);
    const { snapshot, caches, answers, contents, neighbours = [] } = this.#source;
    const id = snapshot.contentId(target.path);
    const key = `${path}\0${id}`;
    return memo(contents, key, () => {
      const shared = neighbours.find((other) => other.has(key))?.get(key);
      if (shared) return shared;
      const bytes = snapshot.read(target.path);
      if (!bytes || id === undefined) return new Unread("skipped: could not be read");
      const start = decoder.decode(bytes.subarray(0, 200));
      if (start.startsWith(LFS_POINTER)) return new Unread("skipped: a Git LFS pointer");
      if (start.includes("\0")) return new Unread("skipped: not UTF-8 text");
      return new Content(path, bytes, id, caches, answers.placeOf(path, id));
    });
  }

  /** Links are resolved among the snapshot's own entries, never on disk. */
  #followLinks(start: Entry): Entry | undefined {
    let entry: Entry | undefined = start;
    for (let hops = 0; entry?.kind === "link"; hops++) {
      const target = decoder.decode(this.#source.snapshot.read(entry.path));
      if (hops === LINK_HOPS || target.startsWith("/")) return undefined;
      entry = this.#entries.get(join(dirname(entry.path), target));
    }
    return entry;
  }
}

function indexOfLine(lines: string[], landmark: string | RegExp, from: number): number {
  for (let index = from; index < lines.length; index++) {
    const line = lines[index] as string;
    if (typeof landmark === "string" ? line.includes(landmark) : line.search(landmark) !== -1) return index;
  }
  return -1;
}
