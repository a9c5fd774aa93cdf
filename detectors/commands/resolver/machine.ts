import type { ImportNode, Node, Project } from "../../kit/index.ts";
import type { Program } from "../../packages/package.ts";
import type { Call, Scope, Thing, Type, Value } from "./values.ts";

/** One running function. */
export interface Frame {
  results: Value[];
  yielded?: Value[];
  /** The jump being taken. */
  flow?: "return" | "break" | "continue";
  owner?: Type;
}

/** The state of one reading of a program, and the ways in which its parts call each other. */
export interface Machine {
  readonly project: Project;
  readonly program: Program;
  frame: Frame;
  /** How many undecided conditions stand around the current node. */
  doubt: number;
  /** Above zero while working out something that a parser was given. */
  demand: number;
  /** The reading has used up its steps, and every further value is unknown. */
  readonly isSpent: boolean;
  /** Some code lay too deep to follow. */
  wasCutShort: boolean;
  /** No parser has been touched for long, so calls are no longer followed on the chance that one will be. */
  readonly isIdle: boolean;
  /** The functions being followed, outermost first. */
  readonly stack: Node[];
  readonly entered: Set<Node>;
  /** Calls that were passed over, in case the parser is behind one. */
  readonly postponed: Value[];
  evaluate(node: Node, scope: Scope): Value;
  /** Calls a value now. */
  apply(callee: Value, call: Call): Value;
  /** Puts work off. When it is done after all, it is done as on demand. */
  later(compute: () => Value): Value;
  /** The adapters' answer to a call of something outside the program. */
  ask(call: Call): Value;
  /** Calls a method of a parser object. */
  invokeNative(self: Thing, call: Call): Value;
  isParserMethod(name: string): boolean;
  /** Whether a file uses a parser. */
  matters(path: string): boolean;
  runImport(node: ImportNode, scope: Scope): void;
  /** What `require` or `import()` gives. */
  load(specifier: string, node: Node): Value;
  /** A member that is declared outside its type: in Go, or in an `impl` or extension. */
  detachedMember(type: Type, name: string): { node: Node; scope: Scope } | undefined;
}
