// The same few lists and patterns are asked of every file, so the question that names each is spelled once.
import { memo } from "./memo.ts";

const ofPatterns = new WeakMap<RegExp, string>();
const ofLists = new WeakMap<readonly string[], { words: string[]; question: string }>();

export function questionOfPattern(pattern: RegExp): string {
  return memo(ofPatterns, pattern, () => String(pattern));
}

export function questionOfWords(words: readonly string[]): string {
  const known = ofLists.get(words);
  // Its owner may have changed the list since.
  if (known && areSame(known.words, words)) return known.question;
  const question = JSON.stringify(words);
  ofLists.set(words, { words: [...words], question });
  return question;
}

function areSame(some: readonly string[], others: readonly string[]): boolean {
  for (let index = 0; index < some.length; index++) if (some[index] !== others[index]) return false;
  return some.length === others.length;
}
