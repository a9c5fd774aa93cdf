import type { Grammar } from "../../src/syntax/grammar.ts";
import type { Node } from "../../src/syntax/shape.ts";
import type { TreeNode } from "../../src/syntax/tree.ts";
import { boolean, call, constant, field, member, name, namedField, number, operation, string } from "../builders.ts";
import { binding, typePath } from "../c-family/declarations.ts";
import { binary, only, subscript, textOf, unary } from "../c-family/expressions.ts";
import { after, arm, jump, statements, switchOf } from "../c-family/statements.ts";
import { arrayRule, assignmentRule, spreadRule } from "../common-rules.ts";
import { type Lower, lowering, type Rule } from "../lowering.ts";
import { declarations, withoutDollar } from "./declarations.ts";

const TEXT = new Set(["string_content", "escape_sequence", "nowdoc_string"]);

/** Heredoc lines are separate nodes, with the line breaks between them left out. */
const heredoc: Rule = (node, lower) => {
  const body = node.field("value");
  if (!body) return string("", node.line);
  const isPlain = body.named.every((part) => TEXT.has(part.type));
  return isPlain ? string(body.text, node.line) : textOf(body, lower, TEXT);
};

/** `echo`, `exit` and `include` are calls of those names. */
const construct: Rule = (node, lower) =>
  call(name(node.children[0]?.text.toLowerCase() ?? "", node.line), lower.many(node.named));

function accessed(node: TreeNode, lower: Lower): Node {
  return member(lower.one(node.named[0]), withoutDollar(node.field("name") ?? node.named.at(-1)));
}

const methodCall: Rule = (node, lower) => call(accessed(node, lower), lower.many(node.field("arguments")));

/** `elseif` clauses are siblings, and become nested. */
const conditional: Rule = (node, lower) => {
  const branch = (clause: TreeNode, otherwise: Node[]): Node[] => {
    const body = lower.many(clause.field("body"));
    if (clause.type === "else_clause") return body;
    return [{ kind: "if", line: clause.line, condition: lower.one(clause.field("condition")), body, otherwise }];
  };
  if (node.type === "conditional_expression") return branch(node, lower.many(node.field("alternative")));
  return [node, ...node.fields("alternative")].reduceRight<Node[]>(
    (otherwise, clause) => branch(clause, otherwise),
    [],
  );
};

const switchArm: Rule = (node, lower) =>
  arm(node, lower.many(node.field("value")), lower.many(node.named.filter((part) => part.role !== "value")));

const matchArm: Rule = (node, lower) =>
  arm(node, lower.many(node.field("conditional_expressions")), lower.many(node.field("return_expression")));

export const php: Grammar = {
  language: "php",
  extensions: [".php"],
  wasm: "php",
  lower: lowering({
    ...statements,
    ...declarations,
    if_statement: conditional,
    conditional_expression: conditional,
    foreach_statement(node, lower) {
      const [target, ...body] = after(node, "as");
      const names = target?.type === "pair" ? target.named : [target];
      const variables = names.map((variable) => binding(withoutDollar(variable)));
      return { kind: "loop", line: node.line, variables, over: lower.one(node.named[0]), body: lower.many(body) };
    },
    case_statement: switchArm,
    default_statement: switchArm,
    match_expression: (node, lower) =>
      switchOf(node, lower.one(node.field("condition")), lower.many(node.field("body"))),
    match_conditional_expression: matchArm,
    match_default_expression: matchArm,
    catch_clause(node, lower) {
      const variable = node.field("name") && binding(withoutDollar(node.field("name")));
      return arm(node, node.field("type")?.named.map(typePath) ?? [], lower.many(node.field("body")), variable);
    },
    yield_expression: jump("yield"),
    echo_statement: construct,
    print_intrinsic: construct,
    exit_statement: construct,
    require_expression: construct,
    require_once_expression: construct,
    include_expression: construct,
    include_once_expression: construct,

    name: (node) => name(node.text === "self" || node.text === "static" ? "this" : node.text, node.line),
    qualified_name: typePath,
    relative_scope: (node) => name(node.text === "parent" ? "super" : "this", node.line),
    variable_name: (node) => name(node.text.slice(1), node.line),
    boolean,
    null: constant(null),
    integer: number,
    float: number,
    string: (node) => string(node.text.slice(node.text.indexOf("'") + 1, -1).replace(/\\(['\\])/g, "$1"), node.line),
    encapsed_string: (node, lower) => textOf(node, lower, TEXT),
    heredoc,
    nowdoc: heredoc,
    shell_command_expression: (node, lower) => call(name("`", node.line), [textOf(node, lower, TEXT)]),
    array_creation_expression(node, lower) {
      const items = lower.many(node.named);
      const isMap = items.some((item) => item.kind === "field");
      return isMap ? { kind: "object", line: node.line, fields: items } : { kind: "array", line: node.line, items };
    },
    array_element_initializer(node, lower) {
      const [first, value] = node.named;
      return value ? field(lower.one(first), lower.one(value)) : lower.one(first);
    },
    list_literal: arrayRule,
    variadic_unpacking: spreadRule,
    member_access_expression: accessed,
    nullsafe_member_access_expression: accessed,
    scoped_property_access_expression: accessed,
    class_constant_access_expression: accessed,
    subscript_expression: subscript,
    member_call_expression: methodCall,
    nullsafe_member_call_expression: methodCall,
    scoped_call_expression: methodCall,
    function_call_expression: (node, lower) =>
      call(lower.one(node.field("function")), lower.many(node.field("arguments"))),
    object_creation_expression(node, lower) {
      const created = lower.one(node.named[0]);
      return created.kind === "class" ? created : call(created, lower.many(node.child("arguments")), "new");
    },
    argument(node, lower) {
      const label = node.field("name");
      const value = lower.one(node.named.at(-1));
      return label ? namedField(label.text, value, node.line) : value;
    },
    assignment_expression(node, lower) {
      const left = node.field("left");
      if (left?.type !== "variable_name") return assignmentRule(node, lower);
      return binding(withoutDollar(left), { value: lower.one(node.field("right")) });
    },
    augmented_assignment_expression: assignmentRule,
    reference_assignment_expression: assignmentRule,
    binary_expression: (node, lower) =>
      node.field("operator")?.text === "." ? operation("+", node.named.map(lower.one), node.line) : binary(node, lower),
    unary_op_expression: unary,
    update_expression: unary,
    cast_expression: only("value"),
  }),
};
