// Parsers that read a type whose members are marked as options, by attributes or struct tags.

import {
  ancestorsOf,
  type BindingNode,
  type ClassNode,
  codeOf,
  type FunctionNode,
  type Node,
  nameOf,
} from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import type { CommandDraft, OptionDraft } from "../../drafts.ts";
import { sizeOf } from "../../tree.ts";
import { lineageOf, methodsNamed } from "../as-written.ts";
import { type ClassCommands, commandPerClass } from "../class-commands.ts";
import { globalCommand } from "../global-command.ts";
import { placeBelow } from "../nesting.ts";

export type Member = BindingNode | FunctionNode;

/** What a mark says of a member or a type. A `group` is a member whose type holds more of the same command. */
export interface Mark extends Omit<OptionDraft, "node"> {
  role: "option" | "positional" | "command" | "group";
}

export interface Marking extends Pick<ParserAdapter, "name" | "languages" | "triggers" | "hints"> {
  ofMember(resolver: Resolver, member: Member): Mark | undefined;
  /** A type's mark as a command. */
  ofType?(resolver: Resolver, type: ClassNode): Mark | undefined;
  /** Names and nests the commands that code registers. */
  register?(resolver: Resolver, commands: ClassCommands): void;
}

const HANDLER = /^(?:(?:On)?Execute|Run|Handle|Invoke)(?:Async)?$|^(?:call|process)$/i;
const DEEPEST_NESTING = 8;

const isMember = (node: Node): node is Member => node.kind === "binding" || node.kind === "function";
/** `Options` in `Option<Options>`, `*Options` and `Command<Options>`. */
const innermost = (written = "") => /([\w.:]{1,80})[>?\s]{0,8}$/.exec(written)?.[1] ?? "";

function describe(draft: CommandDraft, { names, help = null, hidden = false }: Mark): void {
  [draft.name, ...draft.aliases] = names;
  Object.assign(draft, { help, hidden });
}

class MarkedTypes {
  readonly commands: ClassCommands;
  readonly #drafts: CommandDraft[] = [];
  /** Types that lend their options to others. */
  readonly #bases = new Set<Node>();

  constructor(
    private readonly resolver: Resolver,
    private readonly marking: Marking,
  ) {
    this.commands = commandPerClass(resolver, marking.name, (_, draft, type) => this.#fill(draft, type));
  }

  #fill(draft: CommandDraft, type: ClassNode): void {
    const { resolver, marking } = this;
    const lineage = lineageOf(resolver.project, type);
    const mark = marking.ofType?.(resolver, type);
    this.#drafts.push(draft);
    if (mark) describe(draft, mark);
    for (const base of lineage.slice(1)) this.#bases.add(base);
    const members = lineage.flatMap((each) => each.members);
    this.#addMembers(draft, members, 0);
    draft.handlers = methodsNamed(members, HANDLER);
    const settings = lineage.flatMap(({ bases }) => bases).find((base) => /Command</.test(base));
    const shared = settings && this.commands.named(innermost(settings), type);
    if (shared) draft.include(shared);
  }

  /** Takes the options outside any type: a Go variable of an unnamed struct type, or a Kotlin local. */
  adopt(variable: BindingNode): void {
    const holders = ancestorsOf(variable);
    if (holders.some(({ kind }) => kind === "class" || kind === "binding")) return;
    if (!variable.members && !this.marking.ofMember(this.resolver, variable)) return;
    const draft = globalCommand(this.resolver, this.marking.name, variable);
    if (!this.#drafts.includes(draft)) this.#drafts.push(draft);
    this.#addMembers(draft, variable.members ?? [variable], 0);
  }

  #addMembers(draft: CommandDraft, members: Node[], depth: number): void {
    for (const member of members.filter(isMember)) {
      const mark = this.marking.ofMember(this.resolver, member);
      if (mark?.role === "option") draft.addOption({ ...mark, node: member, variable: member.name });
      else if (mark?.role === "positional") draft.positionals.push(member.name ?? "");
      else if (mark?.role === "group") this.#addContents(draft, member, depth);
      else if (mark) {
        const subcommand = this.resolver.command(this.marking.name, member);
        describe(subcommand, mark);
        this.#addContents(subcommand, member, depth);
        draft.add(subcommand);
      }
    }
  }

  /** Adds what a member's type holds: options, or for an enum a subcommand in each variant. */
  #addContents(draft: CommandDraft, member: Member, depth: number): void {
    const holder = member.kind === "binding" ? member : undefined;
    // Looked up from the top of the file first, because a field may have the name of its type.
    const named = (each: BindingNode) => {
      const reference = innermost(each.type) || each.value || "";
      return this.commands.named(reference, codeOf(each).body[0] ?? each) ?? this.commands.named(reference, each);
    };
    if (!holder || depth > DEEPEST_NESTING) return;
    if (holder.members?.length && holder.type?.startsWith("struct") !== false) {
      this.#addMembers(draft, holder.members, depth + 1);
      return;
    }
    const inner = holder.type?.startsWith("struct") ? null : named(holder);
    if (inner === null) return;
    draft.include(inner);
    const variants = inner?.node.kind === "class" && inner.node.flavor === "enum" ? inner.node.members : [];
    for (const variant of variants.filter((each) => each.kind === "binding")) {
      const [held] = variant.members ?? [];
      const subcommand = held?.kind === "binding" ? named(held) : undefined;
      if (subcommand) subcommand.name ??= variant.name.toLowerCase();
      inner?.add(subcommand);
    }
  }

  /** The unnamed type that the entry speaks of, or else the largest, is the program; named ones are its commands. */
  assemble(): void {
    const { project, program } = this.resolver;
    const loose = this.#drafts.filter(
      (draft) => !draft.isAttached && (draft.name || (!this.#bases.has(draft.node) && sizeOf(draft) > 0)),
    );
    const startsAnother = ({ node }: CommandDraft) =>
      node.kind === "class" && methodsNamed(node.members, /^main$/i).length > 0 && !isInEntry(node);
    const isInEntry = (node: Node) => codeOf(node).path === program.entry.path;
    const nearness = ({ node }: CommandDraft) => Number(project.mentions(program.entry.path, [nameOf(node)]));
    const own = loose.filter((draft) => !startsAnother(draft));
    const [main, ...unplaced] = own
      .filter(({ name, subcommands }) => !name || name === program.name || (own.length === 1 && subcommands.length > 0))
      .sort((a, b) => nearness(b) - nearness(a) || sizeOf(b) - sizeOf(a));
    const named = own.filter((draft) => draft !== main && !unplaced.includes(draft));
    const root = main ?? (named[0] && this.resolver.command(this.marking.name, named[0].node));
    if (!root) return;
    root.isParsed = true;
    root.complete &&= unplaced.length === 0;
    for (const draft of named) placeBelow(this.resolver, root, draft.name ?? "", draft);
  }
}

export function markedParser(marking: Marking): ParserAdapter {
  const { name, languages, triggers, hints = [] } = marking;
  return {
    name,
    languages,
    triggers,
    read(resolver) {
      const types = new MarkedTypes(resolver, marking);
      const isMarked = (type: ClassNode) =>
        marking.ofType?.(resolver, type) ||
        type.members.filter(isMember).some((each) => marking.ofMember(resolver, each));
      const files = resolver.codeWith([...triggers, ...hints]);
      for (const type of files.flatMap((code) => code.all("class"))) if (isMarked(type)) types.commands.of(type);
      for (const variable of files.flatMap((code) => code.all("binding"))) types.adopt(variable);
      marking.register?.(resolver, types.commands);
      types.assemble();
    },
  };
}
