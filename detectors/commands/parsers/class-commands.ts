import { type ClassNode, type Node, nameOf, typeNamed } from "../../kit/index.ts";
import type { Resolver } from "../adapter.ts";
import type { CommandDraft } from "../drafts.ts";

/** How many classes may be in the middle of being read, each named by the one before. */
const DEEPEST_NESTING = 50;

/** A qualified name or a construction as a type is written: `a.B` for `a.B.class`, `a.B.self` and `a.B()`. */
function typeWritten(node: Node): string {
  if (node.kind === "call") return typeWritten(node.callee);
  if (node.kind !== "member") return nameOf(node);
  const owner = typeWritten(node.object);
  return /^(?:class|self|java)$/.test(node.name) ? owner : `${owner}.${node.name}`;
}

export interface ClassCommands {
  of(type: ClassNode): CommandDraft;
  /** The command of the class that an expression or a written type names. */
  named(reference: Node | string, from: Node): CommandDraft | undefined;
}

/** One draft for each class, filled when it is first asked for. Classes may refer to each other in a circle. */
export function commandPerClass(
  resolver: Resolver,
  parser: string,
  fill: (resolver: Resolver, draft: CommandDraft, type: ClassNode, commands: ClassCommands) => void,
): ClassCommands {
  const drafts = new Map<ClassNode, CommandDraft>();
  let depth = 0;
  const commands: ClassCommands = {
    of(type) {
      const known = drafts.get(type);
      if (known) return known;
      const draft = resolver.command(parser, type);
      drafts.set(type, draft);
      if (++depth > DEEPEST_NESTING) draft.complete = false;
      else fill(resolver, draft, type, commands);
      depth--;
      return draft;
    },
    named(reference, from) {
      const written = typeof reference === "string" ? reference : typeWritten(reference);
      const type = typeNamed(resolver.project, written, from);
      return type && commands.of(type);
    },
  };
  return commands;
}
