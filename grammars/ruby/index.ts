import type { Grammar } from "../../src/syntax/grammar.ts";
import type { Node } from "../../src/syntax/shape.ts";
import type { TreeNode } from "../../src/syntax/tree.ts";
import {
  boolean,
  call,
  constant,
  drop,
  field,
  identifier,
  member,
  name,
  namedField,
  number,
  operation,
  string,
} from "../builders.ts";
import {
  binding,
  classNode,
  functionNode,
  importOfAll,
  type Marks,
  marks,
  modified,
  returningLast,
  withModifier,
} from "../c-family/declarations.ts";
import { binary, subscript, textOf, unary } from "../c-family/expressions.ts";
import { together } from "../c-family/statements.ts";
import { commentAbove } from "../comments.ts";
import { arrayRule, assigned, spreadRule, thisRule } from "../common-rules.ts";
import { type Lower, lowering, type Rule } from "../lowering.ts";
import { heredocBodyOf } from "./heredocs.ts";
import { statements } from "./statements.ts";

const TEXT = new Set(["string_content", "escape_sequence", "heredoc_content"]);
const VISIBILITIES = new Set(["private", "protected", "public"]);
const RAISES = new Set(["raise", "fail"]);
const VARIADIC = new Map([
  ["splat_parameter", "rest"],
  ["hash_splat_parameter", "keywords"],
]);

/** The comment above the first statement of a body is outside that body. */
function marksOf(node: TreeNode): Marks {
  const isFirst = node.parent?.type === "body_statement" && node.parent.children[0] === node;
  return marks([], [], commentAbove(isFirst && node.parent ? node.parent : node));
}

function parametersOf(node: TreeNode, lower: Lower): Node[] {
  return (node.field("parameters")?.named ?? []).map((parameter) => {
    const { line, type } = parameter;
    if (type === "destructured_parameter") {
      return binding(undefined, { line, members: parameter.named.map((part) => binding(part)) });
    }
    return binding(type === "identifier" ? parameter : parameter.field("name"), {
      ...withModifier({}, VARIADIC.get(type)),
      line,
      value: lower.optional(parameter.field("value")),
    });
  });
}

const method: Rule = (node, lower) =>
  functionNode(node, node.field("name"), parametersOf(node, lower), returningLast(lower.many(node.field("body"))), {
    ...withModifier(marksOf(node), node.type === "singleton_method" ? "static" : undefined),
    ...(node.field("name")?.text === "initialize" && { name: "constructor" }),
  });

const block: Rule = (node, lower) => {
  const body = node.type === "lambda" ? node.field("body")?.field("body") : node.field("body");
  return functionNode(node, undefined, parametersOf(node, lower), returningLast(lower.many(body)));
};

/** A bare `private` applies to the methods below it. */
function withVisibility(members: Node[]): Node[] {
  let visibility: string | undefined;
  return members.map((part) => {
    if (part.kind === "name" && VISIBILITIES.has(part.name)) visibility = part.name;
    // A bare `private` doesn't reach the class's own methods.
    const isAffected = part.kind === "function" && !part.modifiers?.includes("static");
    return isAffected ? modified(part, visibility) : part;
  });
}

const type: Rule = (node, lower) => {
  const members = withVisibility(lower.many(node.field("body")));
  const flavor = node.type === "module" ? "module" : "class";
  return classNode(node, node.field("name"), flavor, node.field("superclass")?.named ?? [], members, marksOf(node));
};

function importOf(called: string, args: Node[], line: number): Node | undefined {
  const [first, second] = args;
  if (first?.kind !== "string") return undefined;
  if (called === "require") return importOfAll(first.value, line);
  if (called === "require_relative")
    return importOfAll(first.value.startsWith(".") ? first.value : `./${first.value}`, line);
  if (called !== "autoload" || second?.kind !== "string") return undefined;
  return { kind: "import", line, module: second.value, names: [{ name: first.value, alias: first.value }] };
}

/** `raise A, "why"` throws `A.new("why")`. */
function raised(args: Node[], line: number): Node {
  const [first, ...rest] = args;
  const value = first && rest.length > 0 ? call({ kind: "member", line, object: first, name: "new" }, rest) : first;
  return { kind: "jump", flavor: "throw", line, value };
}

const invocation: Rule = (node, lower) => {
  const receiver = node.field("receiver");
  const called = node.field("method");
  const args = lower.many([node.field("arguments"), node.field("block")]);
  if (receiver) return call(member(lower.one(receiver), called), args);
  const text = called?.text ?? "";
  if (RAISES.has(text)) return raised(args, node.line);
  const [first] = args;
  if (VISIBILITIES.has(text) && first?.kind === "function") return modified(first, text);
  return importOf(text, args, node.line) ?? call(name(text, node.line), args);
};

const assignment: Rule = (node, lower) => {
  const left = node.field("left");
  const value = lower.one(node.field("right"));
  const isVariable = left?.type === "identifier" || left?.type === "constant" || left?.type === "global_variable";
  if (isVariable && node.type === "assignment") return binding(left, { ...marksOf(node), value });
  const target = lower.one(left);
  return assigned(node, target.kind === "call" ? target.callee : target, value);
};

const text: Rule = (node, lower) => textOf(node, lower, TEXT);

const attribute: Rule = (node) => ({
  kind: "member",
  line: node.line,
  object: name("this", node.line),
  name: node.text.replace(/^@@?/, ""),
});

export const ruby: Grammar = {
  language: "ruby",
  extensions: [".rb", ".rake", ".gemspec", ".ru"],
  wasm: "ruby",
  lower: lowering({
    module: type,
    class: type,
    singleton_class: (node, lower) =>
      withVisibility(lower.many(node.field("body"))).map((part) =>
        part.kind === "function" ? modified(part, "static") : part,
      ),
    method,
    singleton_method: method,
    block,
    do_block: block,
    lambda: block,
    assignment,
    operator_assignment: assignment,

    ...statements,

    identifier: (node, lower) => (node.text === "raise" ? raised([], node.line) : identifier(node, lower)),
    constant: identifier,
    global_variable: identifier,
    super: identifier,
    self: thisRule,
    instance_variable: attribute,
    class_variable: attribute,
    scope_resolution(node, lower) {
      const scope = node.field("scope");
      return scope ? member(lower.one(scope), node.field("name")) : lower.one(node.field("name"));
    },
    true: boolean,
    false: boolean,
    nil: constant(null),
    integer: number,
    float: number,
    string: text,
    bare_string: text,
    bare_symbol: text,
    delimited_symbol: text,
    chained_string: text,
    regex: text,
    character: (node) => string(node.text.slice(1), node.line),
    simple_symbol: (node) => string(node.text.slice(1), node.line),
    heredoc_beginning(node, lower) {
      const body = heredocBodyOf(node);
      return body ? { ...textOf(body, lower, TEXT), line: node.line } : string("", node.line);
    },
    heredoc_body: drop,
    interpolation: (node, lower) => together(lower.many(node.named), node.line),
    subshell: (node, lower) => call(name("`", node.line), [textOf(node, lower, TEXT)]),
    array: arrayRule,
    string_array: arrayRule,
    symbol_array: arrayRule,
    left_assignment_list: arrayRule,
    right_assignment_list: arrayRule,
    hash: (node, lower) => ({ kind: "object", line: node.line, fields: lower.many(node.named) }),
    pair(node, lower) {
      const key = node.field("key");
      const value = lower.optional(node.field("value")) ?? name(key?.text ?? "", node.line);
      return key?.type === "hash_key_symbol" ? namedField(key.text, value, node.line) : field(lower.one(key), value);
    },
    splat_argument: spreadRule,
    hash_splat_argument: spreadRule,
    element_reference: subscript,
    call: invocation,
    binary,
    range: (node, lower) => operation("..", lower.many(node.named), node.line),
    unary,
  }),
};
