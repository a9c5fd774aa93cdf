import { areComparable } from "../diff/diff.ts";
import type { HistoryEntry } from "./schema.ts";

export interface Movement {
  ladder: string;
  before: number;
  after: number;
}

export function hasRubricChanged(before: HistoryEntry | undefined, after: HistoryEntry): boolean {
  return before !== undefined && before.rubric.hash !== after.rubric.hash;
}

/** The levels that rose or fell between two entries. A ladder that starts or stops applying does neither. */
export function movements(previous: HistoryEntry | undefined, entry: HistoryEntry): Movement[] {
  if (!previous || !areComparable(previous, entry)) return [];
  return Object.entries(entry.levels).flatMap(([ladder, after]) => {
    const before = previous.levels[ladder];
    return typeof before === "number" && after !== null && before !== after ? [{ ladder, before, after }] : [];
  });
}
