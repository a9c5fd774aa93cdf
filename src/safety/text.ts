import { maskSecrets } from "./secrets.ts";

const EXCERPT_LENGTH = 160;
// Controls, and the marks that reorder text or break a line.
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const HIGH_CONTROL = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;

/** One line that a terminal shows as it is: escape codes become visible. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (mark) => (/\s/.test(mark) ? " " : escaped(mark)));
}

/** For JSON, which leaves these marks as they are. Its values stay the same. */
export function withoutHighControls(text: string): string {
  return text.replace(HIGH_CONTROL, escaped);
}

function escaped(mark: string): string {
  return `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** A repository's text as a report may quote it: one short line, with secrets masked. */
export function excerptOf(text: string, length = EXCERPT_LENGTH): string {
  // Masked before it is cut, so that no half of a secret escapes its pattern.
  const line = printable(maskSecrets(text.trim().slice(0, length + 8_000)));
  return line.length > length ? `${line.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…` : line;
}
