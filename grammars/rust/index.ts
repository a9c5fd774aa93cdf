import type { Grammar } from "../../src/syntax/grammar.ts";
import type { Node } from "../../src/syntax/shape.ts";
import {
  boolean,
  call,
  decodeEscapes,
  drop,
  indexed,
  member,
  name,
  namedField,
  number,
  string,
  withTypeArguments,
} from "../builders.ts";
import {
  arrayRule,
  assignmentRule,
  ifRule,
  jumpRule,
  operationRule,
  sameRule,
  spreadRule,
  thisRule,
  variable,
  variablesIn,
  whileRule,
} from "../common-rules.ts";
import { lowering, type Rule } from "../lowering.ts";
import { itemRules, matchOf } from "./items.ts";
import { macroCall } from "./tokens.ts";

/** A backslash at the end of a line also swallows the next line's indentation. */
const ESCAPE_OR_CONTINUATION = /\\\\|\\\r?\n\s*/g;

const stringRule: Rule = (node) => {
  const { text } = node;
  const quoted = text
    .slice(text.search(/["']/) + 1, -1)
    .replace(ESCAPE_OR_CONTINUATION, (found) => (found === "\\\\" ? found : ""));
  return string(decodeEscapes(quoted.replaceAll("\r\n", "\n")), node.line);
};

const letRule: Rule = (node, lower) => {
  const pattern = node.field("pattern");
  const value = lower.optional(node.field("value"));
  if (pattern?.type === "identifier" && node.type === "let_declaration")
    return variable(pattern, node.field("type"), value);
  if (!value) return undefined;
  const assign: Node = { kind: "assign", line: node.line, target: lower.one(pattern), value, declares: true };
  const otherwise = lower.many(node.field("alternative"));
  return otherwise.length > 0 ? { kind: "if", line: node.line, condition: assign, body: [], otherwise } : assign;
};

const fieldRule: Rule = (node, lower) => {
  const key = node.field("field") ?? node.field("name") ?? node.named.at(-1) ?? node;
  const value = lower.optional(node.field("value") ?? node.field("pattern"));
  return namedField(key.text, value ?? name(key.text, key.line), key.line);
};

export const rust: Grammar = {
  language: "rust",
  extensions: [".rs"],
  wasm: "rust",
  lower: lowering({
    ...itemRules,
    ...sameRule(
      "line_comment block_comment attribute_item macro_definition associated_type type_arguments label lifetime",
      drop,
    ),
    ...sameRule("identifier type_identifier primitive_type crate super", (node) =>
      name(node.text === "Self" ? "this" : node.text.replace("r#", ""), node.line),
    ),
    self: thisRule,
    ...sameRule("integer_literal float_literal", number),
    boolean_literal: boolean,
    ...sameRule("string_literal char_literal", stringRule),
    raw_string_literal: (node) => string(node.child("string_content")?.text.replaceAll("\r\n", "\n") ?? "", node.line),
    ...sameRule("scoped_identifier scoped_type_identifier", (node, lower) =>
      node.field("path") ? member(lower.one(node.field("path")), node.field("name")) : lower.many(node.field("name")),
    ),
    qualified_type: (node, lower) => lower.many(node.field("type")),
    field_expression: (node, lower) => member(lower.one(node.field("value")), node.field("field")),
    index_expression: (node, lower) => indexed(lower.one(node.named[0]), lower.one(node.named[1]), node.line),
    call_expression: (node, lower) => {
      const callee = node.field("function");
      const args = node.field("arguments")?.named.filter((each) => each.type !== "attribute_item") ?? [];
      return withTypeArguments(call(lower.one(callee), args.map(lower.one)), callee?.field("type_arguments"));
    },
    macro_invocation: (node, lower) => macroCall(lower.one(node.field("macro")), node.child("token_tree"), lower),
    type_cast_expression: (node, lower) => lower.many(node.field("value")),
    ...sameRule("struct_expression struct_pattern", (node, lower) => {
      const type = node.field("name") ?? node.field("type");
      return {
        kind: "object",
        line: node.line,
        type: type?.text,
        fields: lower.many(node.children.filter((child) => child !== type)),
      };
    }),
    ...sameRule("field_initializer shorthand_field_initializer field_pattern", fieldRule),
    base_field_initializer: spreadRule,
    tuple_struct_pattern: (node, lower) => call(lower.one(node.field("type")), lower.many(node.named.slice(1))),
    ...sameRule("array_expression tuple_expression unit_expression tuple_pattern slice_pattern", arrayRule),
    ...sameRule(
      "binary_expression unary_expression range_expression range_pattern let_chain negative_literal",
      operationRule,
    ),
    ...sameRule("assignment_expression compound_assignment_expr", assignmentRule),
    ...sameRule("let_declaration let_condition", letRule),
    if_expression: ifRule,
    match_expression: (node, lower) => matchOf(node, lower, lower.many),
    ...sameRule("while_expression loop_expression", whileRule),
    for_expression: (node, lower) => ({
      kind: "loop",
      line: node.line,
      variables: variablesIn(lower.one(node.field("pattern"))),
      over: lower.one(node.field("value")),
      body: lower.many(node.field("body")),
    }),
    return_expression: jumpRule("return"),
    break_expression: jumpRule("break"),
    continue_expression: jumpRule("continue"),
  }),
};
