/**
 * The language-neutral shape of a source file. Every grammar lowers its syntax tree to these nodes,
 * so a detector is written once for all languages. Statements and expressions are one union, and a
 * shape is plain JSON, so that it can be cached and made in a worker.
 */
export interface Shape {
  body: Node[];
  /** First and last line of each region that did not parse. */
  errors: [number, number][];
}

export type Node =
  | StringNode
  | LiteralNode
  | TemplateNode
  | NameNode
  | MemberNode
  | IndexNode
  | CallNode
  | FieldNode
  | ObjectNode
  | ArrayNode
  | OperationNode
  | BindingNode
  | AssignNode
  | FunctionNode
  | ClassNode
  | ImportNode
  | IfNode
  | LoopNode
  | SwitchNode
  | CaseNode
  | TryNode
  | JumpNode
  | BlockNode;

export type NodeOf<Kind extends Node["kind"]> = Extract<Node, { kind: Kind }>;

interface Located {
  /** 1-based. A member or method call has the line of its name; a declaration that of its name too. */
  line: number;
}

/** A string, character, symbol, heredoc or regular expression, with its escapes decoded. Never a docstring. */
export interface StringNode extends Located {
  kind: "string";
  value: string;
}

export interface LiteralNode extends Located {
  kind: "literal";
  value: number | boolean | null;
}

/** An interpolated string: its text as string nodes, between its expressions. Rust's `"{name}"` in a macro is one. */
export interface TemplateNode extends Located {
  kind: "template";
  parts: Node[];
}

/** An identifier. `this`, `self`, `$this` and `Self` are all named `this`; PHP's `$` is dropped. */
export interface NameNode extends Located {
  kind: "name";
  name: string;
}

/** `a.b`, `a?.b`, `a->b`, `a::b`, `A\B`. Ruby's `@x` is `this.x`; Swift's `.x` has an object with an empty name. */
export interface MemberNode extends Located {
  kind: "member";
  object: Node;
  name: string;
}

export interface IndexNode extends Located {
  kind: "index";
  object: Node;
  index: Node;
}

/**
 * A call, construction, macro, annotation or JSX element. Named arguments are field nodes, and a trailing
 * block or closure is the last argument. An annotation without arguments is still a call.
 */
export interface CallNode extends Located {
  kind: "call";
  callee: Node;
  args: Node[];
  flavor?: "new" | "macro" | "annotation" | "element";
  typeArguments?: string[];
}

/** An entry of an object or map, or a named argument. `key` is there only when it is not a plain name or string. */
export interface FieldNode extends Located {
  kind: "field";
  name: string;
  key?: Node;
  value: Node;
}

/** A struct, object or map literal. Positional entries and spreads stand among the fields. */
export interface ObjectNode extends Located {
  kind: "object";
  /** As written. Go's elided element types are filled in. */
  type?: string;
  fields: Node[];
}

/** A list, tuple, set or slice. */
export interface ArrayNode extends Located {
  kind: "array";
  type?: string;
  items: Node[];
}

/**
 * Operators are spelled `!`, `&&`, `||`, `==`, `!=` and `+` (also for concatenation) in every language, `...` is a
 * spread, and the rest stay as written. Parentheses, `await`, `&x`, `*x`, `x?`, `x!` and casts leave no node.
 */
export interface OperationNode extends Located {
  kind: "operation";
  operator: string;
  operands: Node[];
}

/** What variables, functions and types share. */
export interface Declared extends Located {
  /** Decorators, attributes and annotations. A Go struct tag is `tag("…")`. */
  annotations?: CallNode[];
  /** The doc comment or docstring, without its comment marks. */
  doc?: string;
  /**
   * As written (`public`, `static`, `const`, `async`, `pub(crate)`), plus `export` and `default` for JavaScript,
   * `export` for Rust's `pub` and Go's capitals, `rest` and `keywords` for `*args` and `**kwargs`, and `test` for
   * what only a test build compiles.
   */
  modifiers?: string[];
}

/** A variable, constant, parameter, struct field, property or enum variant. A C `#define` with a value is one. */
export interface BindingNode extends Declared {
  kind: "binding";
  name: string;
  /** As written. */
  type?: string;
  /** The initial or default value. */
  value?: Node;
  /** The fields of an enum variant, or a property's accessors. */
  members?: Node[];
}

/**
 * An assignment, or a destructuring whose target is an array or object of names. In Python, Ruby and PHP a
 * plain `x = 1` is a binding instead, each time.
 */
export interface AssignNode extends Located {
  kind: "assign";
  target: Node;
  value: Node;
  /** `+=` and the like. */
  operator?: string;
  /** The target's names are declared here. */
  declares?: true;
}

/** A function, method, constructor (named `constructor`), lambda or block. An implicit result is a `return`. */
export interface FunctionNode extends Declared {
  kind: "function";
  name?: string;
  /** Without Python's and Rust's `self`. A destructured parameter is a binding named `""` with its names as members. */
  parameters: BindingNode[];
  /** A Go method's receiver; or, named `this`, the type of a Kotlin extension or a C++ method outside its class. */
  receiver?: BindingNode;
  returns?: string;
  body: Node[];
  endLine: number;
}

/** A type, or a named group of declarations. */
export interface ClassNode extends Declared {
  kind: "class";
  /** `extension` is Rust's `impl` and Swift's `extension`; `alias` keeps what it stands for in `bases`. */
  flavor: "class" | "struct" | "enum" | "interface" | "extension" | "module" | "alias";
  name: string;
  /** What it extends, implements or embeds, as written. */
  bases: string[];
  members: Node[];
  endLine: number;
}

/**
 * `import`, `use`, `using`, `#include`, Ruby's `require`, Rust's `mod x;` (as `self::x`) and a JavaScript
 * declaration whose value is `require("…")`. Any other `require(…)` or `import(…)` stays a call.
 */
export interface ImportNode extends Located {
  kind: "import";
  /** As written, without the imported names: `./a.js`, `..pkg`, `net/http`, `crate::a`, `java.util`, `App\Models`. */
  module: string;
  /** The local name of the module itself. Python's `import a.b` has the alias `a.b`. */
  alias?: string;
  /** A JavaScript default import has the name `default`. */
  names?: { name: string; alias: string }[];
  /** All its names come into scope: `*`, a C# `using`, a Swift `import`, `#include`, `require`. */
  wildcard?: true;
  typeOnly?: true;
  /** `export … from`, `pub use`, or `export { a as b }`, whose module is `""`. */
  reexport?: true;
}

/** Also a ternary, a guard, `unless` and `if let`. An `else if` is the only node of `otherwise`. */
export interface IfNode extends Located {
  kind: "if";
  condition: Node;
  body: Node[];
  otherwise: Node[];
}

/** Also a comprehension, whose body ends with its element. */
export interface LoopNode extends Located {
  kind: "loop";
  /** A for-each loop's variables in order; Go's are the key, then the value. */
  variables: BindingNode[];
  /** What a for-each loop runs over. */
  over?: Node;
  condition?: Node;
  body: Node[];
}

export interface SwitchNode extends Located {
  kind: "switch";
  subject?: Node;
  cases: CaseNode[];
}

/** An arm of a switch, or a catch clause whose patterns are the types caught. A default has no patterns. */
export interface CaseNode extends Located {
  kind: "case";
  patterns: Node[];
  /** The name given to what was caught. */
  variable?: BindingNode;
  body: Node[];
}

/** A `finally` block is the end of the body. */
export interface TryNode extends Located {
  kind: "try";
  body: Node[];
  handlers: CaseNode[];
}

export interface JumpNode extends Located {
  kind: "jump";
  flavor: "return" | "throw" | "yield" | "break" | "continue";
  value?: Node;
}

/** Several nodes where one is needed: any construct with no node of its own keeps its contents this way. */
export interface BlockNode extends Located {
  kind: "block";
  body: Node[];
}
