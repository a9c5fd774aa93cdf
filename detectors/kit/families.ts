import { codeOf } from "../../src/syntax/code.ts";
import type { Node } from "../../src/syntax/shape.ts";

/** Languages that share packages and call each other freely have one family. */
const KIN = new Map([
  ["typescript", "javascript"],
  ["kotlin", "java"],
  ["cpp", "c"],
]);

/** A language, or a node's, with TypeScript as JavaScript, Kotlin as Java and C++ as C. */
export function familyOf(subject: string | Node): string {
  const language = typeof subject === "string" ? subject : codeOf(subject).language;
  return KIN.get(language) ?? language;
}

/** The other languages of the family that this one heads. */
export function heirsOf(language: string): string[] {
  return [...KIN].filter(([, family]) => family === language).map(([heir]) => heir);
}
