import { memo } from "../../src/project/memo.ts";

/** Items by key, in their order. An item without a key is left out. */
export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string | undefined): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined) memo(groups, key, () => []).push(item);
  }
  return groups;
}
