// Views of the command inventory that several signals share.
import { spellingOf } from "../cli/options.ts";
import type { Cli, Command, Option } from "../commands/inventory.ts";
import { type Fact, groupBy, memo, type Node, unknown } from "../kit/index.ts";

/** Beyond this share of partly resolved commands, finding no fault says little of the whole. */
const MOST_INCOMPLETE = 0.2;

export interface OwnedOption {
  option: Option;
  command: Command;
}

/** A review also leaves out what is deprecated, which the ladders count. */
export function visibleCommands({ commands }: Cli): Command[] {
  return commands.filter(({ hidden, deprecated }) => !hidden && !deprecated);
}

/** The visible commands that do work, and don't only group others. */
export function leafCommands(cli: Cli): Command[] {
  const groups = new Set(
    visibleCommands(cli).flatMap(({ path }) => (path.length > 0 ? path.slice(0, -1).join(" ") : [])),
  );
  return visibleCommands(cli).filter(({ path }) => !groups.has(path.join(" ")));
}

/** The visible options without their aliases. One that a helper adds to many commands comes once for each. */
export function visibleOptions(cli: Cli): OwnedOption[] {
  return visibleCommands(cli).flatMap((command) =>
    command.options
      .filter(({ hidden, deprecated, aliasOf }) => !hidden && !deprecated && !aliasOf)
      .map((option) => ({ option, command })),
  );
}

/** As `visibleOptions`, with each declaration once. */
export function declaredOptions(cli: Cli): OwnedOption[] {
  const seen = new Map<Node, Set<string>>();
  return visibleOptions(cli).filter(({ option }) => {
    const names = memo(seen, option.node, () => new Set<string>());
    return names.size < names.add(spellingOf(option)).size;
  });
}

export function inventoryGap(cli: Cli): Fact | undefined {
  const commands = visibleCommands(cli);
  const incomplete = commands.filter(({ complete }) => !complete).length;
  if (incomplete <= commands.length * MOST_INCOMPLETE) return undefined;
  return unknown(`${incomplete} of ${commands.length} commands are only partly resolved`, "read their declarations");
}

/** The house habit: the commonest value, and in a tie the first. */
export function commonest<Item>(items: readonly Item[], keyOf: (item: Item) => string | undefined): string | undefined {
  return [...groupBy(items, keyOf)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}
