import { isDeepStrictEqual } from "node:util";
import { buildInfo } from "../build-info.ts";
import type { Caches } from "../cache/cache.ts";
import { messageOf } from "../errors.ts";
import { limits } from "../safety/limits.ts";
import { excerptOf } from "../safety/text.ts";
import { Code } from "../syntax/code.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { asLimitError, LimitError } from "../syntax/limit-error.ts";
import { type PackedShape, pack, unpack } from "../syntax/packed.ts";
import { parse } from "../syntax/parse.ts";
import type { Shape } from "../syntax/shape.ts";
import { countTokens } from "../tokens/count.ts";
import type { DataFormat } from "./api.ts";
import { parseData } from "./data-formats.ts";
import { memo } from "./memo.ts";
import { WordFilter } from "./word-filter.ts";

const decoder = new TextDecoder();

/** Why something could not be made from a file. */
export class Unread {
  constructor(readonly why: string) {}
}

/** One file's text and what is derived from it alone. Revisions in which the file is unchanged share it. */
export class Content {
  readonly #documents = new Map<DataFormat, unknown[] | Unread>();
  readonly #derived = new Map<unknown, unknown>();
  readonly #excerpts = new Map<number, string>();
  #text: string | undefined;
  #lines: string[] | undefined;
  #words: WordFilter | undefined;
  #code: Code | Unread | undefined;

  constructor(
    readonly path: string,
    /** Until they are decoded. */
    private bytes: Uint8Array | undefined,
    private readonly id: string,
    private readonly caches: Pick<Caches, "files" | "tokens">,
    /** Its place among the file answers. */
    readonly place = 0,
  ) {}

  /** With `\n` line ends. After an edit, most files' answers are known without it. */
  get text(): string {
    this.#text ??= withLineFeeds(decoder.decode(this.bytes));
    this.bytes = undefined;
    return this.#text;
  }

  get lines(): string[] {
    this.#lines ??= this.text.split("\n");
    return this.#lines;
  }

  /** One line as a report may quote it. */
  excerpt(index: number): string {
    return memo(this.#excerpts, index, () => excerptOf(this.lines[index] ?? ""));
  }

  mentions(words: readonly string[]): boolean {
    this.#words ??= new WordFilter(this.text);
    return this.#words.hasAny(words);
  }

  derive<Value>(compute: (text: string, path: string) => Value): Value {
    return memo(this.#derived, compute, () => compute(this.text, this.path)) as Value;
  }

  documents(format: DataFormat): unknown[] | Unread {
    return memo(this.#documents, format, () => {
      try {
        return this.#data(format);
      } catch (error) {
        if (error instanceof LimitError) return new Unread(`skipped: ${error.message}`);
        return new Unread(`does not parse as ${format.toUpperCase()}: ${messageOf(error).replace(/:$/, "")}`);
      }
    });
  }

  code(grammar: Grammar): Code | Unread {
    try {
      this.#code ??= new Code(this.path, grammar.language, this.#shape(grammar));
    } catch (thrown) {
      const error = asLimitError(thrown);
      this.#code = new Unread(
        `skipped: ${error instanceof LimitError ? "" : "the parser failed: "}${messageOf(error)}`,
      );
    }
    return this.#code;
  }

  tokens(lines?: [number, number]): number {
    const key = `tokens ${this.id} ${lines ?? ""}`;
    const kept = this.caches.tokens.get<number>(key);
    if (kept !== undefined) return kept;
    const count = countTokens(lines ? this.lines.slice(lines[0] - 1, lines[1]).join("\n") : this.text);
    this.caches.tokens.set(key, count);
    return count;
  }

  #shape(grammar: Grammar): Shape {
    const key = `shape ${buildInfo.extractorHash} ${grammar.extensions[0]} ${this.id}`;
    const cached = this.caches.files.get<PackedShape>(key);
    if (cached) return unpack(cached);
    if (this.lines.some((line) => line.length > limits.lineLength)) {
      throw new LimitError(`has a line of over ${limits.lineLength} characters`);
    }
    const shape = parse(grammar, this.text);
    // It is packed only if it is stored or sent.
    let packed: PackedShape | undefined;
    this.caches.files.set(key, { toJSON: () => (packed ??= pack(shape)) });
    return shape;
  }

  /** Loading a format's parser takes longer than opening a cache entry. */
  #data(format: DataFormat): unknown[] {
    const key = `${format} ${buildInfo.scannerHash} ${this.id}`;
    const cached = this.caches.files.get<unknown[]>(key);
    if (cached) return cached;
    const documents = parseData(format, this.text);
    // Only YAML is slow enough to be worth handing to another thread.
    if (format !== "yaml" && !this.caches.files.isKept) return documents;
    // Dates, sets and infinities would not come back as they are.
    if (isDeepStrictEqual(JSON.parse(JSON.stringify(documents)), documents)) this.caches.files.set(key, documents);
    return documents;
  }
}

/** Among line feeds a lone carriage return ends no line, so that line numbers stay those of git. */
function withLineFeeds(text: string): string {
  return text.replaceAll(text.includes("\n") ? "\r\n" : "\r", "\n");
}
