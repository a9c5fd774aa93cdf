import type { FunctionNode, Node } from "../kit/index.ts";
import type { Program } from "../packages/package.ts";

export interface Option {
  /** With its dashes. Each long alias or negation is an option of its own. */
  long?: string;
  short?: string;
  /** The long name that this one is another spelling or the negation of. */
  aliasOf?: string;
  help?: string;
  /** It has help whose text could not be resolved, or its parser writes it. */
  hasUnreadHelp?: boolean;
  /** `boolean` for a flag that takes no value. */
  type?: string;
  choices?: string[];
  default?: string;
  env?: string;
  hidden: boolean;
  deprecated: boolean;
  /** Subcommands accept it too. */
  inherited?: boolean;
  /** The variable or field that receives the value, where the declaration names one. */
  variable?: string;
  /** Where it is declared. */
  node: Node;
}

export interface Command {
  /** Empty for the program itself. */
  path: string[];
  aliases: string[];
  /** Its one-line description, or else the start of its long one. */
  help?: string;
  hasUnreadHelp?: boolean;
  examples: string[];
  /** Also when a command above it is. */
  hidden: boolean;
  deprecated: boolean;
  /** False when some of its options or subcommands could not be resolved. */
  complete: boolean;
  /** Its own, not inherited ones. */
  options: Option[];
  /** The names of its positional arguments. */
  positionals: string[];
  /** What runs when it is called, as far as that is known. */
  handlers: FunctionNode[];
  node: Node;
}

export interface Cli {
  program: Program;
  parser: string;
  /** The root first, and each command before its subcommands. */
  commands: Command[];
}

/** What a user types: `tool remote add`. */
export function commandLine(cli: Cli, { path }: Command): string {
  return [cli.program.name, ...path].join(" ");
}

/** Whether one command leads to another, as `remote` does to `remote add`. */
export const isAbove = (upper: Command, lower: Command): boolean =>
  upper.path.length < lower.path.length && upper.path.every((word, index) => lower.path[index] === word);
