import { readFileSync } from "node:fs";
import { builtFile } from "../package-files.ts";
import { limits } from "../safety/limits.ts";
import { NO_RANK, Vocabulary } from "./vocabulary.ts";

/** How `o200k_base` cuts text into pieces. No token spans two of them. */
function piecePattern(letter: string, number: string, upper: string, lower: string, space: string, flags: string) {
  const lead = `[^\\r\\n${letter}${number}]?`;
  const contraction = "(?:'(?:[sSſdDmMtT]|[lL][lL]|[vVrR][eE]))?";
  const pieces = [
    `${lead}[${upper}]*[${lower}]+${contraction}`,
    `${lead}[${upper}]+[${lower}]*${contraction}`,
    `[${number}]{1,3}`,
    ` ?[^${space}${letter}${number}]+[\\r\\n/]*`,
    `[${space}]*[\\r\\n]+`,
    `[${space}]+(?![^${space}])`,
    `[${space}]+`,
  ];
  return new RegExp(pieces.join("|"), flags);
}

const CASELESS = "\\p{Lm}\\p{Lo}\\p{M}";
const anyPiece = () =>
  piecePattern("\\p{L}", "\\p{N}", `\\p{Lu}\\p{Lt}${CASELESS}`, `\\p{Ll}${CASELESS}`, "\\p{White_Space}", "uy");
/** The same for ASCII text, and several times as fast. */
const ASCII_PIECE = piecePattern("A-Za-z", "0-9", "A-Z", "a-z", "\\t-\\r ", "y");
const MOST_BYTES = 3 * limits.wordLength;

const piece = Buffer.alloc(MOST_BYTES);
/** Where each part of the piece starts, and the rank of that part joined to the next. */
const starts = new Int32Array(MOST_BYTES + 1);
const ranks = new Int32Array(MOST_BYTES);
let vocabulary: Vocabulary | undefined;
let unicodePiece: RegExp | undefined;

/** The exact `o200k_base` count. Special tokens count as the text they are. */
export function countTokens(text: string): number {
  vocabulary ??= new Vocabulary(readFileSync(builtFile("o200k_base.bin")));
  const pattern = patternFor(text);
  let count = 0;
  pattern.lastIndex = 0;
  for (let start = 0; pattern.test(text); start = pattern.lastIndex) {
    // Merging takes the square of a piece's length. A cut can change the count by a token or two.
    for (let at = start; at < pattern.lastIndex; at += limits.wordLength)
      count += tokensIn(vocabulary, encode(text, at, Math.min(pattern.lastIndex, at + limits.wordLength)));
  }
  return count;
}

function patternFor(text: string): RegExp {
  if (Buffer.byteLength(text) === text.length) return ASCII_PIECE;
  unicodePiece ??= anyPiece();
  return unicodePiece;
}

/** Writes part of a text into `piece` as UTF-8, and gives its length. */
function encode(text: string, start: number, end: number): number {
  for (let at = start; at < end; at++) {
    const unit = text.charCodeAt(at);
    if (unit > 0x7f) return piece.write(text.slice(start, end));
    piece[at - start] = unit;
  }
  return end - start;
}

/** Byte-pair encoding: from single bytes, the neighbours that make the lowest-ranked token are joined, while any do. */
function tokensIn(known: Vocabulary, length: number): number {
  if (known.rankOf(piece, 0, length) !== NO_RANK) return 1;
  let parts = length;
  const joined = (part: number) =>
    part + 1 < parts ? known.rankOf(piece, starts[part] as number, starts[part + 2] as number) : NO_RANK;
  for (let part = 0; part <= parts; part++) starts[part] = part;
  for (let part = 0; part < parts; part++) ranks[part] = joined(part);
  for (;;) {
    let best = 0;
    let lowest = NO_RANK;
    for (let part = 0; part < parts; part++) {
      const rank = ranks[part] as number;
      if (rank >= lowest) continue;
      lowest = rank;
      best = part;
    }
    if (lowest === NO_RANK) return parts;
    starts.copyWithin(best + 1, best + 2, parts + 1);
    ranks.copyWithin(best + 1, best + 2, parts);
    parts--;
    ranks[best] = joined(best);
    if (best > 0) ranks[best - 1] = joined(best - 1);
  }
}
