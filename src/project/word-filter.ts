const GRAM = 4;
/** Setting this bit folds ASCII case. */
const CASE_BIT = 0x20;
const SCATTER = 0x9e3779b1;

/**
 * Answers whether a text holds a word. Hundreds of trigger words are asked of every file, so the text's
 * four-letter runs are hashed once into a bit set, and only a word whose runs are all there is searched for.
 * The hash is written out in both loops, because a call for each character doubles their time.
 */
export class WordFilter {
  readonly #text: string;
  readonly #bits: Int32Array;
  readonly #shift: number;
  readonly #searched = new Map<string, boolean>();
  #lowerCase: string | undefined;

  constructor(text: string) {
    const order = Math.max(12, 34 - Math.clz32(text.length));
    const shift = 32 - order;
    const bits = new Int32Array(2 ** (order - 5));
    for (let index = 0, gram = 0; index < text.length; index++) {
      gram = (gram << 8) | ((text.charCodeAt(index) | CASE_BIT) & 0xff);
      const bit = Math.imul(gram, SCATTER) >>> shift;
      bits[bit >>> 5] = (bits[bit >>> 5] as number) | (1 << bit);
    }
    this.#text = text;
    this.#bits = bits;
    this.#shift = shift;
  }

  hasAny(words: readonly string[]): boolean {
    const bits = this.#bits;
    const shift = this.#shift;
    for (let which = 0; which < words.length; which++) {
      const word = words[which] as string;
      let index = 0;
      for (let gram = 0; index < word.length; index++) {
        gram = (gram << 8) | ((word.charCodeAt(index) | CASE_BIT) & 0xff);
        const bit = Math.imul(gram, SCATTER) >>> shift;
        if (index >= GRAM - 1 && ((bits[bit >>> 5] as number) & (1 << bit)) === 0) break;
      }
      if (index === word.length && (this.#searched.get(word) ?? this.#search(word))) return true;
    }
    return false;
  }

  #search(word: string): boolean {
    const isAnyCase = word === word.toLowerCase();
    if (isAnyCase) this.#lowerCase ??= this.#text.toLowerCase();
    const isThere = (isAnyCase ? this.#lowerCase : this.#text)?.includes(word) === true;
    this.#searched.set(word, isThere);
    return isThere;
  }
}
