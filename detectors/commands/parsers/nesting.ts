import type { Resolver } from "../adapter.ts";
import type { CommandDraft } from "../drafts.ts";
import { helpOf } from "../resolver/reading.ts";
import { GAP } from "../resolver/values.ts";

/** Adds a command under a name that may be several words, such as `env use`, with the groups that lead to it. */
export function placeBelow(resolver: Resolver, root: CommandDraft, fullName: string, command: CommandDraft): void {
  const words = fullName.includes(GAP) ? [] : fullName.split(" ").filter(Boolean);
  command.name = words.pop();
  let parent = root;
  for (const name of words) {
    const group =
      parent.subcommands.find((each) => each.name === name) ??
      Object.assign(resolver.command(command.parser, command.node), { name, help: helpOf(undefined) });
    parent.add(group);
    parent = group;
  }
  const [implied] = parent.subcommands.filter(({ name }) => name && name === command.name);
  if (!implied || implied.subcommands.length === 0) parent.add(command);
  else Object.assign(implied, { help: command.help, node: command.node }).include(command);
}
