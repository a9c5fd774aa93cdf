import { memo, type Node } from "../../kit/index.ts";
import type { Resolver } from "../adapter.ts";
import type { CommandDraft } from "../drafts.ts";

const commandsOf = new WeakMap<Resolver, Map<string, CommandDraft>>();

/** The one command behind a library's own functions. */
export function globalCommand(resolver: Resolver, parser: string, node: Node): CommandDraft {
  const commands = memo(commandsOf, resolver, () => new Map<string, CommandDraft>());
  return memo(commands, parser, () => resolver.command(parser, node));
}
