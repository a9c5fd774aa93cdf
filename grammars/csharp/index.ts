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
  indexed,
  member,
  name,
  namedField,
  number,
  operation,
  string,
  withTypeArguments,
} from "../builders.ts";
import { binding, functionNode, lambdaNode, typePath } from "../c-family/declarations.ts";
import { withoutConditionals } from "../c-family/directives.ts";
import { binary, character, only, subscript, textOf, unary } from "../c-family/expressions.ts";
import { after, arm, except, jump, statements, switchOf } from "../c-family/statements.ts";
import { arrayRule, assigned, ifRule } from "../common-rules.ts";
import { type Lower, lowering, type Rule } from "../lowering.ts";
import { declarations, parametersOf } from "./declarations.ts";

const TEXT = new Set(["string_literal_content", "string_content", "escape_sequence"]);

/** The grammar makes `this` and `base` anonymous tokens, which lowering would skip. */
function expression(node: TreeNode | undefined, lower: Lower): Node {
  if (node?.type === "this" || node?.type === "base") return name(node.type === "this" ? "this" : "super", node.line);
  return lower.one(node);
}

function withoutTypeArguments(simpleName: TreeNode | undefined): TreeNode | undefined {
  return simpleName?.type === "generic_name" ? simpleName.named[0] : simpleName;
}

function typeArgumentsOf(callee: TreeNode | undefined): TreeNode | undefined {
  const last = callee?.child("member_binding_expression") ?? callee;
  return (last?.field("name") ?? last)?.child("type_argument_list");
}

/** The entries of `{ B = 1, ["k"] = 2, item }`. */
function initialized(initializer: TreeNode | undefined, lower: Lower): Node[] {
  return (initializer?.named ?? []).flatMap((entry) => {
    const key = entry.type === "assignment_expression" ? entry.field("left") : undefined;
    if (!key) return lower.many(entry);
    const value = lower.one(entry.field("right"));
    return key.type === "identifier" ? namedField(key.text, value, key.line) : field(lower.one(key.named[0]), value);
  });
}

const creation: Rule = (node, lower) => {
  const type = node.field("type");
  const args = [
    ...lower.many(node.child("argument_list")),
    ...initialized(node.child("initializer_expression"), lower),
  ];
  return withTypeArguments(call(type ? typePath(type) : name("", node.line), args, "new"), typeArgumentsOf(type));
};

/** `a or b` gives both, and `_` gives none. */
function patternsOf(pattern: TreeNode, lower: Lower): Node[] {
  return pattern.type === "or_pattern" ? pattern.named.flatMap((side) => patternsOf(side, lower)) : lower.many(pattern);
}

const text: Rule = (node, lower) => textOf(node, lower, TEXT);

/** In the collection `[type]` the grammar expects an attribute's target, as in `[type: Obsolete]`. */
const ATTRIBUTE_TARGET_AS_ITEM = /([=(,>] ?\[)(type|field|method|param|property|module|assembly)(?=[\],.])/g;

export const csharp: Grammar = {
  language: "csharp",
  extensions: [".cs"],
  wasm: "c-sharp",
  prepare: (text) => withoutConditionals(text).replace(ATTRIBUTE_TARGET_AS_ITEM, "$1@$2"),
  lower: lowering({
    ...statements,
    ...declarations,
    preproc_pragma: drop,
    preproc_define: drop,
    foreach_statement(node, lower) {
      const left = node.field("left");
      const names = left?.type === "tuple_pattern" ? left.named : [left];
      const written = node.field("type");
      const type = written?.type === "implicit_type" ? undefined : written?.text;
      const variables = names.map((variable) => binding(variable, { type }));
      const over = expression(node.field("right"), lower);
      return { kind: "loop", line: node.line, variables, over, body: lower.many(node.field("body")) };
    },
    switch_section(node, lower) {
      const body = after(node, ":");
      const labels = except(node, "when_clause").filter((part) => part.start < (body[0] ?? { start: Infinity }).start);
      const patterns = labels.flatMap((label) => patternsOf(label, lower));
      return arm(node, patterns, lower.many([node.child("when_clause"), ...body]));
    },
    switch_expression: (node, lower) =>
      switchOf(node, expression(node.children[0], lower), lower.many(node.childrenOf("switch_expression_arm"))),
    switch_expression_arm(node, lower) {
      const [pattern, ...result] = node.named;
      return arm(node, pattern ? patternsOf(pattern, lower) : [], lower.many(result));
    },
    catch_clause(node, lower) {
      const caught = node.child("catch_declaration");
      const variable = caught?.field("name") && binding(caught.field("name"));
      const body = lower.many(except(node, "catch_declaration"));
      return arm(node, caught ? [typePath(caught.field("type"))] : [], body, variable);
    },
    yield_statement: jump("yield"),

    identifier,
    predefined_type: identifier,
    generic_name: typePath,
    qualified_name: typePath,
    alias_qualified_name: only("name"),
    boolean_literal: boolean,
    null_literal: constant(null),
    integer_literal: number,
    real_literal: number,
    character_literal: character,
    string_literal: text,
    interpolated_string_expression: text,
    interpolation: (node, lower) => lower.one(except(node, "interpolation_brace")[0]),
    verbatim_string_literal: (node) => string(node.text.slice(2, -1).replaceAll('""', '"'), node.line),
    raw_string_literal: (node) => string(node.child("raw_string_content")?.text ?? "", node.line),
    member_access_expression: (node, lower) =>
      member(expression(node.field("expression"), lower), withoutTypeArguments(node.field("name"))),
    conditional_access_expression(node, lower) {
      const object = expression(node.field("condition"), lower);
      const property = node.child("member_binding_expression");
      if (property) return member(object, withoutTypeArguments(property.field("name")));
      return indexed(object, lower.one(node.named.at(-1)?.named[0]), node.line);
    },
    element_access_expression: (node, lower) =>
      node.field("expression")?.isNamed ? subscript(node, lower) : lower.many(node.named),
    invocation_expression(node, lower) {
      const callee = node.field("function");
      return withTypeArguments(call(lower.one(callee), lower.many(node.field("arguments"))), typeArgumentsOf(callee));
    },
    argument(node, lower) {
      const value = expression(node.children.at(-1), lower);
      const label = node.field("name");
      return label ? namedField(label.text, value, node.line) : value;
    },
    typeof_expression: (node) => call(name("typeof", node.line), [typePath(node.field("type"))]),
    object_creation_expression: creation,
    implicit_object_creation_expression: creation,
    anonymous_object_creation_expression(node, lower) {
      const fields = node.children.flatMap((part, index) => {
        if (!part.isNamed || node.children[index + 1]?.type === "=") return [];
        const label = node.children[index - 1]?.type === "=" ? node.children[index - 2] : (part.field("name") ?? part);
        return part.type === "comment" ? [] : namedField(label?.text ?? "", lower.one(part), part.line);
      });
      return { kind: "object", line: node.line, fields };
    },
    initializer_expression(node, lower) {
      const items = initialized(node, lower);
      return items[0]?.kind === "field"
        ? { kind: "object", line: node.line, fields: items }
        : { kind: "array", line: node.line, items };
    },
    array_creation_expression: (node, lower) => ({
      kind: "array",
      line: node.line,
      type: node.field("type")?.text,
      items: initialized(node.child("initializer_expression"), lower),
    }),
    element_binding_expression: arrayRule,
    tuple_expression: arrayRule,
    lambda_expression(node, lower) {
      const written = node.field("parameters");
      const parameters = written?.type === "implicit_parameter" ? [binding(written)] : parametersOf(written, lower);
      return lambdaNode(node, parameters, lower);
    },
    anonymous_method_expression: (node, lower) =>
      functionNode(node, undefined, parametersOf(node.child("parameter_list"), lower), lower.many(node.child("block"))),
    assignment_expression: (node, lower) =>
      assigned(node, lower.one(node.field("left")), expression(node.field("right"), lower)),
    binary_expression: binary,
    is_expression: binary,
    is_pattern_expression(node, lower) {
      const pattern = node.field("pattern");
      const operands = [expression(node.field("expression"), lower), ...(pattern ? patternsOf(pattern, lower) : [])];
      return operation("is", operands, node.line);
    },
    negated_pattern: unary,
    declaration_pattern: (node) => typePath(node.field("type")),
    prefix_unary_expression: unary,
    postfix_unary_expression: (node, lower) => (node.child("!") ? lower.many(node.named) : unary(node, lower)),
    conditional_expression: ifRule,
    cast_expression: only("value"),
    as_expression: only("left"),
  }),
};
