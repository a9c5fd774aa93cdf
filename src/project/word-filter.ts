const GRAM = 4;

/**
 * Answers whether a text holds a word. Hundreds of trigger words are asked of every file, so the text's
 * four-letter runs are hashed once into a bit set, and only a word whose runs are all there is searched for.
 */
export class WordFilter {
  readonly #text: string;
  readonly #bits: Uint8Array;
  readonly #shift: number;
  #lowerCase: string | undefined;

  constructor(text: string) {
    this.#text = text;
    const order = Math.max(10, 33 - Math.clz32(text.length));
    this.#shift = 32 - order;
    const bits = new Uint8Array(2 ** (order - 3));
    let gram = 0;
    for (let index = 0; index < text.length; index++) {
      gram = roll(gram, text.charCodeAt(index));
      const bit = scatter(gram) >>> this.#shift;
      bits[bit >>> 3] = (bits[bit >>> 3] as number) | (1 << (bit & 7));
    }
    this.#bits = bits;
  }

  has(word: string): boolean {
    let gram = 0;
    for (let index = 0; index < word.length; index++) {
      gram = roll(gram, word.charCodeAt(index));
      const bit = scatter(gram) >>> this.#shift;
      if (index >= GRAM - 1 && ((this.#bits[bit >>> 3] as number) & (1 << (bit & 7))) === 0) return false;
    }
    if (this.#text.includes(word)) return true;
    if (word !== word.toLowerCase()) return false;
    this.#lowerCase ??= this.#text.toLowerCase();
    return this.#lowerCase.includes(word);
  }
}

/** Setting bit 5 folds ASCII case. */
const roll = (gram: number, character: number) => (gram << 8) | ((character | 0x20) & 0xff);
const scatter = (gram: number) => Math.imul(gram, 0x9e3779b1);
