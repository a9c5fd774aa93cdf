import type { Grammar } from "../../src/syntax/grammar.ts";
import type { JumpNode, Node } from "../../src/syntax/shape.ts";
import type { TreeNode } from "../../src/syntax/tree.ts";
import {
  boolean,
  call,
  drop,
  field,
  indexed,
  member,
  name,
  namedField,
  number,
  operation,
  prefixed,
  string,
  withTypeArguments,
} from "../builders.ts";
import { binding, functionNode, typePath } from "../c-family/declarations.ts";
import { withoutConditionals } from "../c-family/directives.ts";
import { only, parenthesized, textOf, withSuffix } from "../c-family/expressions.ts";
import { after, arm, switchOf, together, tryStatement } from "../c-family/statements.ts";
import { isComment } from "../comments.ts";
import { arrayRule, assigned, thisRule } from "../common-rules.ts";
import { type Lower, lowering, type Rule } from "../lowering.ts";
import { bodyOf, declarations, expression, parameter } from "./declarations.ts";

const TEXT = new Set(["line_str_text", "multi_line_str_text", "str_escaped_char", "raw_str_part", "raw_str_end_part"]);
const RAW_STRING = /^(#{1,9})("""|")([\s\S]*)\2\1$/;
const JUMPS: JumpNode["flavor"][] = ["return", "throw", "yield", "break", "continue"];

/** The comma-separated clauses of an `if`, `guard` or `while`, joined by `&&`. `let a = b` is a binding. */
function conditionOf(node: TreeNode, lower: Lower): Node {
  const clauses: TreeNode[][] = [[]];
  for (const part of node.children.slice(1)) {
    if (part.type === "{" || part.type === "else") break;
    if (part.type === "," && part.role !== "condition") clauses.push([]);
    else if (!isComment(part)) clauses.at(-1)?.push(part);
  }
  const lowered = clauses.map((clause) => {
    const equals = clause.findIndex((part) => part.type === "=");
    const value = together(lower.many(clause.slice(equals + 1)), node.line);
    if (equals === -1) return value;
    if (clause[0]?.type === "value_binding_pattern") return binding(clause[1], { value });
    return operation("==", [value, patternOf(clause.slice(1, equals), lower)], node.line);
  });
  return lowered.length === 1 ? (lowered[0] as Node) : operation("&&", lowered, node.line);
}

/** `.a(let x)` and `E.a` are members; what a pattern binds is left out. */
function patternOf(parts: TreeNode[], lower: Lower): Node {
  const dot = parts.findIndex((part) => part.type === ".");
  const line = parts[0]?.line ?? 1;
  if (dot === -1) return together(lower.many(parts), line);
  const owner = parts[dot - 1];
  return member(owner?.type === "user_type" ? typePath(owner) : name("", line), parts[dot + 1]);
}

const binary: Rule = (node, lower) => {
  const operator = node.field("op")?.text ?? "??";
  const operands = [node.children[0], node.children.findLast((part) => part.type !== "?")];
  return operation(
    operator,
    operands.map((operand) => expression(operand, lower)),
    node.line,
  );
};

function argumentsOf(suffix: TreeNode | undefined, lower: Lower): Node[] {
  return lower.many(suffix?.childrenOf("value_arguments", "lambda_literal"));
}

const invocation: Rule = (node, lower) => {
  const suffix = node.child("call_suffix");
  const args = argumentsOf(suffix, lower);
  const target = lower.one(node.named[0]);
  return withSuffix(target, (callee) => {
    if (suffix?.child("value_arguments")?.child("[")) {
      return indexed(callee, together(args, node.line), node.line);
    }
    // `f(a) { … }` can parse as a call of a call.
    if (callee.kind === "call" && !suffix?.child("value_arguments"))
      return { ...callee, args: [...callee.args, ...args] };
    return call(callee, args);
  });
};

const text: Rule = (node, lower) => textOf(node, lower, TEXT);

const repetition: Rule = (node, lower) => ({
  kind: "loop",
  line: node.line,
  variables: [],
  condition: node.type === "while_statement" ? conditionOf(node, lower) : lower.optional(node.field("condition")),
  body: lower.many(node.child("statements")),
});

/** The grammar lacks `throws(SomeError)`. */
const TYPED_THROWS = /\bthrows\([\w.]{1,100}\)/g;

export const swift: Grammar = {
  language: "swift",
  extensions: [".swift"],
  wasm: "swift",
  prepare: (text) => withoutConditionals(text).replace(TYPED_THROWS, "throws"),
  lower: lowering({
    ...declarations,
    directive: drop,
    if_statement(node, lower) {
      const otherwise = after(node, "else");
      const body = node.childrenOf("statements").filter((part) => !otherwise.includes(part));
      const condition = conditionOf(node, lower);
      return { kind: "if", line: node.line, condition, body: lower.many(body), otherwise: lower.many(otherwise) };
    },
    guard_statement: (node, lower) => ({
      kind: "if",
      line: node.line,
      condition: operation("!", [conditionOf(node, lower)], node.line),
      body: lower.many(node.child("statements")),
      otherwise: [],
    }),
    ternary_expression: (node, lower) => ({
      kind: "if",
      line: node.line,
      condition: lower.one(node.field("condition")),
      body: [expression(node.field("if_true"), lower)],
      otherwise: [expression(node.field("if_false"), lower)],
    }),
    for_statement(node, lower) {
      const item = node.field("item");
      const names = item?.child("pattern") ? item.childrenOf("pattern") : [item];
      return {
        kind: "loop",
        line: node.line,
        variables: names.map((variable) => binding(variable)),
        over: lower.one(node.field("collection")),
        condition: lower.optional(node.child("where_clause")),
        body: lower.many(node.child("statements")),
      };
    },
    while_statement: repetition,
    repeat_while_statement: repetition,
    switch_statement: (node, lower) =>
      switchOf(node, lower.one(node.field("expr")), lower.many(node.childrenOf("switch_entry"))),
    switch_entry: (node, lower) =>
      arm(node, lower.many(node.childrenOf("switch_pattern")), lower.many(node.child("statements"))),
    pattern: (node, lower) => patternOf(node.children, lower),
    do_statement: tryStatement,
    catch_block(node, lower) {
      const pattern = node.field("error");
      const named = (pattern?.child("pattern") ?? pattern)?.field("bound_identifier");
      const patterns = named ? pattern?.childrenOf("user_type").map(typePath) : lower.many(pattern);
      const variable = named ? binding(named) : binding(undefined, { name: "error", line: node.line });
      return arm(node, patterns ?? [], lower.many(node.child("statements")), variable);
    },
    control_transfer_statement(node, lower) {
      const flavor = JUMPS.find((keyword) => keyword === node.children[0]?.text) ?? "continue";
      const result = node.children[1];
      return { kind: "jump", flavor, line: node.line, ...(result && { value: expression(result, lower) }) };
    },

    simple_identifier: (node) => name(node.text === "Self" ? "this" : node.text, node.line),
    self_expression: thisRule,
    super_expression: (node) => name("super", node.line),
    key_path_expression: (node) => name("", node.line),
    user_type: typePath,
    availability_condition: (node) => call(name("available", node.line), [], "macro"),
    boolean_literal: boolean,
    integer_literal: number,
    real_literal: number,
    hex_literal: number,
    oct_literal: number,
    bin_literal: number,
    line_string_literal: text,
    multi_line_string_literal: text,
    raw_string_literal: (node) => string(RAW_STRING.exec(node.text)?.[3] ?? "", node.line),
    interpolated_expression: only("value"),
    array_literal: arrayRule,
    dictionary_literal(node, lower) {
      const values = node.children.filter((part) => part.role === "value" && part.type !== "?");
      const fields = node.fields("key").map((key, index) => field(lower.one(key), expression(values[index], lower)));
      return { kind: "object", line: node.line, fields };
    },
    tuple_expression(node, lower) {
      const items = lower.many(node.fields("value"));
      return items.length === 1 ? parenthesized(items[0] as Node) : { kind: "array", line: node.line, items };
    },
    navigation_expression: (node, lower) =>
      withSuffix(lower.one(node.fields("target")[0]), (object) =>
        member(object, node.field("suffix")?.field("suffix")),
      ),
    call_expression: invocation,
    macro_invocation: (node, lower) =>
      call(lower.one(node.named[0]), argumentsOf(node.child("call_suffix"), lower), "macro"),
    constructor_expression(node, lower) {
      const type = node.field("constructed_type");
      const created = call(typePath(type), argumentsOf(node.child("constructor_suffix"), lower));
      return withTypeArguments(created, type?.child("type_arguments"));
    },
    value_argument(node, lower) {
      const label = node.field("name");
      const value = expression(node.field("value"), lower);
      return label ? namedField(label.text, value, label.line) : value;
    },
    lambda_literal(node, lower) {
      const parameters = node.field("type")?.child("lambda_function_type_parameters")?.named ?? [];
      return functionNode(node, undefined, parameters.map(parameter), bodyOf(node.child("statements"), lower));
    },
    assignment: (node, lower) =>
      assigned(node, lower.one(node.field("target")), expression(node.field("result"), lower)),
    prefix_expression(node, lower) {
      const operator = node.field("operation")?.text ?? "";
      const target = node.field("target");
      if (operator === "." && target?.type === "simple_identifier") return member(name("", node.line), target);
      const operand = lower.one(target);
      if (operator === ".") return implicitMember(operand);
      return operator === "&" ? operand : prefixed(operator, operand, node.line);
    },
    postfix_expression: only("target"),
    as_expression: only("expr"),
    additive_expression: binary,
    multiplicative_expression: binary,
    comparison_expression: binary,
    equality_expression: binary,
    conjunction_expression: binary,
    disjunction_expression: binary,
    nil_coalescing_expression: binary,
    range_expression: binary,
    bitwise_operation: binary,
    infix_expression: binary,
    check_expression: binary,
  }),
};

/** A leading dot can parse as applying to a whole chain, as in `.a(1).b`. It belongs to the first name. */
function implicitMember(chain: Node): Node {
  if (chain.kind === "name") return { ...chain, kind: "member", object: name("", chain.line) };
  if (chain.kind === "call") return { ...chain, callee: implicitMember(chain.callee) };
  if (chain.kind === "member" || chain.kind === "index") return { ...chain, object: implicitMember(chain.object) };
  return chain;
}
