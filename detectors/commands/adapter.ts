import type { Code, Node, Project } from "../kit/index.ts";
import type { Program } from "../packages/package.ts";
import type { CommandDraft } from "./drafts.ts";
import type { Call, Value } from "./resolver/values.ts";

/** What an adapter may ask of the shared resolver. */
export interface Resolver {
  readonly project: Project;
  readonly program: Program;
  /** The program's files that hold any of the words, parsed. */
  codeWith(words: readonly string[]): Code[];
  /** The value of an expression or declaration outside any function, following names across files. */
  valueOf(node: Node | undefined): Value;
  /** What a name such as `Options`, `*cmd.Root` or `crate::cli::Args` stands for where a node is. */
  named(written: string, from: Node): Value;
  member(holder: Value, name: string): Value;
  /** Follows a function of the program, such as a builder callback. */
  invoke(callee: Value, args: Value[], node: Node, named?: Map<string, Value>): Value;
  /** The module that a specifier names where a node is. */
  load(specifier: string, node: Node): Value;
  /** Where a text was last written as a literal: for an option that a helper adds, the place that names it. */
  siteOf(text: string | undefined): Node | undefined;
  /** A new command. One that is never added to another can become the program's root. */
  command(parser: string, node: Node): CommandDraft;
}

/** Knowledge of one argument parser. Give `call` for one that is built by calls, `read` for one that is declared. */
export interface ParserAdapter {
  name: string;
  languages: readonly string[];
  /** The adapter is used only when a file of the program holds one of these words. See `Project.mentions`. */
  triggers: readonly string[];
  /** More words that mark a file as one that may add to the tree, though it does not import the parser. */
  hints?: readonly string[];
  /** The methods that add to the tree. What they are called on is always resolved. */
  methods?: RegExp;
  /**
   * Answers a call, construction or struct literal of something from outside the program, named in full with dots:
   * `argparse.ArgumentParser`, `github.com/spf13/cobra.Command`, `clap.Arg.new`. A name that no import explains
   * comes as written. Return a `parserObject`, or nothing for a name that is not this parser's.
   */
  call?(call: Call, resolver: Resolver): Value;
  /** Answers for a parser object that a library exports ready-made, such as `commander.program`. */
  global?(name: string, node: Node, resolver: Resolver): Value;
  /** Makes commands from declarations, with `resolver.command`. */
  read?(resolver: Resolver): void;
  /** Tried only when no other adapter found an option or a subcommand. */
  isLastResort?: boolean;
}
