import type { FunctionNode, Node } from "../kit/index.ts";
import type { Value } from "./resolver/values.ts";

/** A function as a value or a node, or a search for some that is made only when they are asked for. */
export type Handler = Value | Node | (() => FunctionNode[]);

/** An option while its declaration is being read. */
export interface OptionDraft {
  node: Node;
  /** Every spelling that help shows, with its dashes. None means that the name could not be resolved. */
  names: string[];
  /** Spellings that are accepted and not shown. */
  hiddenNames?: string[];
  /** Absent or null when it has none. Any other value that is not text counts as unread help. */
  help?: Value;
  type?: string;
  choices?: string[];
  default?: string;
  env?: string;
  hidden?: boolean;
  deprecated?: boolean;
  inherited?: boolean;
  variable?: string;
  /** Runs once after all code has, for what may be changed until then. */
  finish?(): void;
}

/** A command, or a set of options that commands share, while its declaration is being read. */
export class CommandDraft {
  /** Without one, a subcommand is left out and its parent is incomplete. A root needs none. */
  name?: string;
  aliases: string[] = [];
  help: Value = null;
  examples: Value[] = [];
  hidden = false;
  deprecated = false;
  complete = true;
  options: OptionDraft[] = [];
  positionals: string[] = [];
  /** What runs when it is called. */
  handlers: Handler[] = [];
  readonly subcommands: CommandDraft[] = [];
  /** Drafts whose options and subcommands are this one's too. */
  readonly included: CommandDraft[] = [];
  /** It runs when no subcommand is named, so its options are its parent's too. */
  isDefault = false;
  /** The program hands it the command line, which makes it the likeliest root. */
  isParsed = false;
  /** It skips what it does not know, as one does that only picks out `--config` before the real one is built. */
  mayBePreliminary = false;
  /** It belongs to another draft, so it is no root. */
  isAttached = false;
  /** The program writes its own help, so what that text leaves out is hidden. */
  hasOwnHelp = false;
  /** The program writes some help beside its parser's, which may describe what the declarations don't. */
  addsOwnHelp = false;
  /** Its parser accepts options that were never declared. */
  takesAnyOption = false;
  /** Runs once after all code has, for what may be changed until then. It may add subcommands. */
  finish?: () => void;

  constructor(
    readonly parser: string,
    public node: Node,
  ) {}

  /** Adds a subcommand. One that could not be resolved makes this command incomplete. */
  add(subcommand: CommandDraft | undefined): void {
    this.#attach(subcommand, this.subcommands);
  }

  include(shared: CommandDraft | undefined): void {
    this.#attach(shared, this.included);
  }

  addOption(option: OptionDraft | undefined): void {
    if (option) this.options.push(option);
    else this.complete = false;
  }

  /** The option with this spelling, also among those included. */
  option(spelling: string): OptionDraft | undefined {
    const named = (draft: CommandDraft) => draft.options.findLast(({ names }) => names.includes(spelling));
    return [this, ...this.included].map(named).find(Boolean);
  }

  #attach(draft: CommandDraft | undefined, list: CommandDraft[]): void {
    if (!draft) this.complete = false;
    else if (draft !== this && !list.includes(draft)) {
      draft.isAttached = true;
      list.push(draft);
    }
  }
}

/** `-v` for one letter, otherwise `--verbose`. */
export function dashed(name: string): string {
  if (name.startsWith("-")) return name;
  return [...name].length === 1 ? `-${name}` : `--${name}`;
}
