import type { Grammar } from "../../src/syntax/grammar.ts";
import type { CaseNode, Node } from "../../src/syntax/shape.ts";
import type { TreeNode } from "../../src/syntax/tree.ts";
import {
  call,
  constant,
  decodeEscapes,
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
import {
  arrayRule,
  assignmentRule,
  ifRule,
  jumpRule,
  operationRule,
  sameRule,
  spreadRule,
  variable,
} from "../common-rules.ts";
import { type Lower, lowering, type Rule } from "../lowering.ts";
import { declarationRules } from "./declarations.ts";

const LISTS = new Set(["slice_type", "array_type", "implicit_length_array_type"]);

function composite(body: TreeNode, written: TreeNode | undefined, lower: Lower): Node {
  const type = written?.type === "pointer_type" ? written.named[0] : written;
  const isList = type !== undefined && LISTS.has(type.type);
  const isMap = type?.type === "map_type";
  const elementType = isList || isMap ? (type?.field("element") ?? type?.field("value")) : undefined;
  const element = (node: TreeNode | undefined): Node => {
    const inner = node?.named[0];
    return inner?.type === "literal_value" ? composite(inner, elementType, lower) : lower.one(node);
  };
  const entries = body.named.map((entry) => {
    if (entry.type !== "keyed_element") return element(entry);
    const key = lower.one(entry.field("key"));
    const value = element(entry.field("value"));
    if (isList) return value;
    return key.kind === "name" && !isMap ? namedField(key.name, value, key.line) : field(key, value);
  });
  const common = { line: body.line, ...(type && { type: type.text }) };
  return isList ? { kind: "array", ...common, items: entries } : { kind: "object", ...common, fields: entries };
}

const shortDeclaration: Rule = (node, lower) => {
  const [left, right] = [node.field("left"), node.field("right")];
  if (!left || node.child("=")) return left ? assignmentRule(node, lower) : lower.many(right);
  const value = lower.one(right);
  const [only, second] = left.named;
  if (only && !second) return variable(only, undefined, value);
  return { kind: "assign", line: node.line, target: lower.one(left), value, declares: true };
};

function withInitializer(rule: Rule): Rule {
  return (node, lower) => [...lower.many(node.field("initializer")), ...[rule(node, lower) ?? []].flat()];
}

const switchRule: Rule = (node, lower) => {
  const arms = node.childrenOf("expression_case", "type_case", "communication_case", "default_case");
  const cases = arms.map((arm): CaseNode => {
    const patterns = arm.field("value")?.named ?? [...arm.fields("type"), ...arm.fields("communication")];
    const body = lower.many(arm.child("statement_list"));
    return { kind: "case", line: arm.line, patterns: patterns.map(lower.one), body };
  });
  const subject = lower.optional(node.field("value"));
  return { kind: "switch", line: node.line, ...(subject && { subject }), cases };
};

const forRule: Rule = (node, lower) => {
  const header = node.named.find((child) => child.role !== "body");
  const loop = { kind: "loop" as const, line: node.line, variables: [], body: lower.many(node.field("body")) };
  if (header?.type === "range_clause") {
    const variables = header.field("left")?.named.map((each) => variable(each)) ?? [];
    return { ...loop, variables, over: lower.one(header.field("right")) };
  }
  if (header?.type !== "for_clause") return { ...loop, condition: lower.optional(header) };
  const condition = lower.optional(header.field("condition"));
  const body = [...loop.body, ...lower.many(header.field("update"))];
  return [...lower.many(header.field("initializer")), { ...loop, body, condition }];
};

export const go: Grammar = {
  language: "go",
  extensions: [".go"],
  wasm: "go",
  lower: lowering({
    ...declarationRules,
    comment: drop,
    ...sameRule("identifier type_identifier package_identifier field_identifier blank_identifier iota", identifier),
    ...sameRule("int_literal float_literal imaginary_literal", number),
    true: constant(true),
    false: constant(false),
    nil: constant(null),
    ...sameRule("interpreted_string_literal rune_literal", (node) =>
      string(decodeEscapes(node.text.slice(1, -1)), node.line),
    ),
    raw_string_literal: (node) => string(node.text.slice(1, -1).replaceAll("\r", ""), node.line),
    ...sameRule("slice_type array_type map_type channel_type function_type struct_type interface_type", (node) =>
      name(node.text, node.line),
    ),
    qualified_type: (node, lower) => member(lower.one(node.field("package")), node.field("name")),
    generic_type: (node, lower) => lower.one(node.field("type")),
    selector_expression: (node, lower) => member(lower.one(node.field("operand")), node.field("field")),
    index_expression: (node, lower) =>
      indexed(lower.one(node.field("operand")), lower.one(node.field("index")), node.line),
    slice_expression: (node, lower) => {
      const index = operation(":", lower.many([node.field("start"), node.field("end")]), node.line);
      return indexed(lower.one(node.field("operand")), index, node.line);
    },
    call_expression: (node, lower) => {
      const made = call(lower.one(node.field("function")), node.field("arguments")?.named.map(lower.one) ?? []);
      return withTypeArguments(made, node.field("type_arguments"));
    },
    // `f[T](x)` cannot be told from a conversion without types, and the parser takes it for one.
    type_conversion_expression: (node, lower) => {
      const [type, operand] = [node.field("type"), lower.one(node.field("operand"))];
      if (type?.type !== "generic_type") return operand;
      return withTypeArguments(call(lower.one(type), [operand]), type.field("type_arguments"));
    },
    type_assertion_expression: (node, lower) => lower.one(node.field("operand")),
    type_instantiation_expression: (node, lower) => lower.one(node.field("type")),
    variadic_argument: spreadRule,
    composite_literal: (node, lower) => composite(node.field("body") ?? node, node.field("type"), lower),
    expression_list: (node, lower) => (node.named.length > 1 ? arrayRule(node, lower) : lower.many(node.children)),
    ...sameRule("unary_expression binary_expression send_statement inc_statement dec_statement", operationRule),
    ...sameRule("short_var_declaration receive_statement", shortDeclaration),
    assignment_statement: assignmentRule,
    if_statement: withInitializer(ifRule),
    ...sameRule("expression_switch_statement type_switch_statement select_statement", withInitializer(switchRule)),
    for_statement: forRule,
    return_statement: jumpRule("return"),
    break_statement: jumpRule("break"),
    continue_statement: jumpRule("continue"),
  }),
};
