const LONGEST_PHRASE = 3;

export const lastWordOf = (words: string) => words.slice(words.lastIndexOf(" ") + 1);

/**
 * A set of words or phrases, written with commas between them. A last word matches in the plural too.
 * They are looked up word by word, because a pattern for each set takes longer to compile than to use.
 */
export class Words {
  readonly list: string[];
  #singulars: Set<string> | undefined;
  #phraseStarts: Set<string> | undefined;

  constructor(...parts: (string | Words)[]) {
    this.list = parts.flatMap((part) =>
      part instanceof Words ? part.list : part.split(",").map((word) => word.trim()),
    );
  }

  /** A pattern for any one of them, in lower-case words. */
  get source(): string {
    return `(?:${this.list.map((word) => word.replace(/([^aeiou])y$/, "$1(?:y|ie)")).join("|")})(?:e?s)?`;
  }

  include(words: string): boolean {
    this.#singulars ??= new Set(this.list);
    const singulars = this.#singulars;
    if (singulars.has(words)) return true;
    if (!words.endsWith("s")) return false;
    return (
      singulars.has(words.slice(0, -1)) ||
      (words.endsWith("es") && singulars.has(words.slice(0, -2))) ||
      (words.endsWith("ies") && singulars.has(`${words.slice(0, -3)}y`))
    );
  }

  /** How many words the one that starts at a place has, or 0. */
  lengthAt(words: string[], start: number): number {
    const first = words[start] ?? "";
    this.#phraseStarts ??= new Set(this.list.flatMap((word) => (word.includes(" ") ? word.split(" ", 1) : [])));
    const longest = this.#phraseStarts.has(first) ? Math.min(LONGEST_PHRASE, words.length - start) : 1;
    for (let length = longest; length > 1; length--)
      if (this.include(words.slice(start, start + length).join(" "))) return length;
    return this.include(first) ? 1 : 0;
  }

  /** Whether the last word of a text is one of them. */
  end(text: string): boolean {
    return this.include(lastWordOf(text));
  }

  areIn(text: string): boolean {
    return text.split(" ").some((_, start, words) => this.lengthAt(words, start) > 0);
  }

  /** Those that occur, as they are listed. */
  foundIn(text: string): string[] {
    const found = text
      .split(" ")
      .flatMap((_, start, words) => words.slice(start, start + this.lengthAt(words, start)).join(" ") || []);
    return this.list.filter((word) => found.some((match) => match.startsWith(word.replace(/y$/, ""))));
  }

  removedFrom(text: string): string {
    if (!text.includes(" ")) return this.include(text) ? "" : text;
    const words = text.split(" ");
    for (let start = 0; start < words.length; start++) {
      const length = this.lengthAt(words, start);
      if (length > 0) words.splice(start, length, "");
    }
    return words.join(" ");
  }
}
