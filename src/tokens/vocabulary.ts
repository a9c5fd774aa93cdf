// A vocabulary is stored as a ready hash table, so that loading it is one read of a file. In order it holds the
// number of tokens, the table's slots, where each token's bytes start, and those bytes.
const SLOTS = 2 ** 19;
const WORD_BYTES = 4;
export const NO_RANK = 0x7fffffff;

function slotOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ (bytes[at] as number), 0x9e3779b1) + 1;
  return (hash ^ (hash >>> 15)) & (SLOTS - 1);
}

const nextSlot = (slot: number) => (slot + 1) & (SLOTS - 1);

/** `tokens` are in order of rank. */
export function packVocabulary(tokens: Uint8Array[]): Buffer {
  const slots = new Int32Array(SLOTS).fill(NO_RANK);
  const starts = new Int32Array(tokens.length + 1);
  for (const [rank, token] of tokens.entries()) {
    let slot = slotOf(token, 0, token.length);
    while (slots[slot] !== NO_RANK) slot = nextSlot(slot);
    slots[slot] = rank;
    starts[rank + 1] = (starts[rank] as number) + token.length;
  }
  const tables = [Int32Array.of(tokens.length), slots, starts].map(({ buffer }) => new Uint8Array(buffer));
  return Buffer.concat([...tables, ...tokens]);
}

export class Vocabulary {
  readonly #slots: Int32Array;
  readonly #starts: Int32Array;
  readonly #bytes: Uint8Array;

  constructor({ buffer, byteOffset }: Uint8Array) {
    const [count = 0] = new Int32Array(buffer, byteOffset, 1);
    this.#slots = new Int32Array(buffer, byteOffset + WORD_BYTES, SLOTS);
    this.#starts = new Int32Array(buffer, this.#slots.byteOffset + this.#slots.byteLength, count + 1);
    this.#bytes = new Uint8Array(buffer, this.#starts.byteOffset + this.#starts.byteLength);
  }

  /** The rank of the token that is exactly these bytes, or `NO_RANK`. */
  rankOf(bytes: Uint8Array, start: number, end: number): number {
    for (let slot = slotOf(bytes, start, end); ; slot = nextSlot(slot)) {
      const rank = this.#slots[slot] as number;
      if (rank === NO_RANK) return rank;
      const shift = (this.#starts[rank] as number) - start;
      if (this.#starts[rank + 1] !== end + shift) continue;
      let at = start;
      while (at < end && bytes[at] === this.#bytes[at + shift]) at++;
      if (at === end) return rank;
    }
  }
}
