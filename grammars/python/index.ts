import type { Grammar } from "../../src/syntax/grammar.ts";
import type { CaseNode, Node } from "../../src/syntax/shape.ts";
import type { TreeNode } from "../../src/syntax/tree.ts";
import {
  call,
  constant,
  decodeEscapes,
  drop,
  field,
  indexed,
  interpolated,
  member,
  name,
  namedField,
  number,
  operation,
  path,
  string,
} from "../builders.ts";
import {
  arrayRule,
  assignmentRule,
  declaredParts,
  jumpRule,
  operationRule,
  sameRule,
  spreadRule,
  variable,
  variablesIn,
  whileRule,
} from "../common-rules.ts";
import { type Lower, lowering, type Rule } from "../lowering.ts";
import { annotatedWith, declarationRules } from "./declarations.ts";

const COMPARISONS = new Map([
  ["is", "=="],
  ["is not", "!="],
]);

function stringParts(node: TreeNode, lower: Lower): Node[] {
  const prefix = node.child("string_start")?.text.toLowerCase() ?? "";
  return node.childrenOf("string_content", "interpolation").map((part) => {
    if (part.type === "interpolation") return lower.one(part.field("expression"));
    const written = part.text.replaceAll("\r\n", "\n");
    const text = prefix.includes("f") ? written.replaceAll("{{", "{").replaceAll("}}", "}") : written;
    return string(prefix.includes("r") ? text : decodeEscapes(text), part.line);
  });
}

function bound(target: TreeNode | undefined, value: Node, lower: Lower): Node {
  if (target?.type === "identifier") return variable(target, undefined, value);
  const lowered = lower.one(target);
  const declares = lowered.kind === "array";
  return { kind: "assign", line: target?.line ?? value.line, target: lowered, value, ...(declares && { declares }) };
}

const assignment: Rule = (node, lower) => {
  const [left, right, type] = [node.field("left"), node.field("right"), node.field("type")];
  if (left?.type === "identifier" && type) {
    return {
      ...variable(left, type, lower.optional(right)),
      ...declaredParts({ annotations: annotatedWith(type, lower) }),
    };
  }
  if (right?.type !== "assignment") return right && bound(left, lower.one(right), lower);
  return [...lower.many(right), bound(left, lower.one(right.field("left")), lower)];
};

function branches([first, ...rest]: TreeNode[], lower: Lower): Node[] {
  if (!first || first.type === "else_clause") return lower.many(first?.field("body"));
  const condition = lower.one(first.field("condition"));
  return [
    {
      kind: "if",
      line: first.line,
      condition,
      body: lower.many(first.field("consequence")),
      otherwise: branches(rest, lower),
    },
  ];
}

function forEach(node: TreeNode, body: Node[], lower: Lower): Node {
  const variables = variablesIn(lower.one(node.field("left")));
  return { kind: "loop", line: node.line, variables, over: lower.one(node.field("right")), body };
}

const comprehension: Rule = (node, lower) =>
  node.childrenOf("for_in_clause", "if_clause").reduceRight<Node>(
    (inner, clause) => {
      if (clause.type === "for_in_clause") return forEach(clause, [inner], lower);
      return { kind: "if", line: clause.line, condition: lower.one(clause.named[0]), body: [inner], otherwise: [] };
    },
    lower.one(node.field("body")),
  );

function handler(clause: TreeNode, lower: Lower): CaseNode {
  const caught = clause.named.find((child) => child.type !== "block");
  const alias = caught?.field("alias");
  const types = lower.many(alias ? caught?.named[0] : caught);
  return {
    kind: "case",
    line: clause.line,
    patterns: types.flatMap((type) => (type.kind === "array" ? type.items : [type])),
    ...(alias && { variable: variable(alias) }),
    body: lower.many(clause.child("block")),
  };
}

const matchRule: Rule = (node, lower) => {
  const cases = (node.field("body")?.childrenOf("case_clause") ?? []).map((arm): CaseNode => {
    const patterns = lower.many([...arm.childrenOf("case_pattern"), arm.field("guard")]);
    return { kind: "case", line: arm.line, patterns, body: lower.many(arm.field("consequence")) };
  });
  return { kind: "switch", line: node.line, subject: lower.one(node.field("subject")), cases };
};

export const python: Grammar = {
  language: "python",
  extensions: [".py", ".pyi", ".pyw"],
  wasm: "python",
  lower: lowering({
    ...declarationRules,
    ...sameRule("comment global_statement nonlocal_statement", drop),
    identifier: (node) => name(node.text === "self" ? "this" : node.text, node.line),
    dotted_name: (node) => path(node.text, node.line),
    ...sameRule("integer float", number),
    true: constant(true),
    false: constant(false),
    none: constant(null),
    ellipsis: (node) => (node.parent?.type === "expression_statement" ? undefined : name("...", node.line)),
    string: (node, lower) => interpolated(stringParts(node, lower), node.line),
    concatenated_string: (node, lower) =>
      interpolated(
        node.named.flatMap((part) => stringParts(part, lower)),
        node.line,
      ),
    // A string that stands alone is a docstring.
    expression_statement: (node, lower) => lower.many(node.named.filter((child) => !child.type.endsWith("string"))),
    attribute: (node, lower) => member(lower.one(node.field("object")), node.field("attribute")),
    subscript: (node, lower) => {
      const items = node.fields("subscript").map(lower.one);
      const index: Node = items.length === 1 && items[0] ? items[0] : { kind: "array", line: node.line, items };
      return indexed(lower.one(node.field("value")), index, node.line);
    },
    call: (node, lower) => call(lower.one(node.field("function")), lower.many(node.field("arguments"))),
    keyword_argument: (node, lower) =>
      namedField(node.field("name")?.text ?? "", lower.one(node.field("value")), node.line),
    pair: (node, lower) => field(lower.one(node.field("key")), lower.one(node.field("value"))),
    dictionary: (node, lower) => ({ kind: "object", line: node.line, fields: lower.many(node.children) }),
    ...sameRule("list tuple set expression_list pattern_list tuple_pattern list_pattern", arrayRule),
    ...sameRule("list_splat dictionary_splat list_splat_pattern", spreadRule),
    ...sameRule("binary_operator boolean_operator unary_operator not_operator slice delete_statement", operationRule),
    comparison_operator: (node, lower) => {
      const operator = node.field("operators")?.type ?? "";
      return operation(COMPARISONS.get(operator) ?? operator, node.named.map(lower.one), node.line);
    },
    ...sameRule("assert_statement print_statement", (node, lower) =>
      call(name(node.children[0]?.type ?? "", node.line), lower.many(node.children)),
    ),
    ...sameRule("list_comprehension set_comprehension dictionary_comprehension generator_expression", comprehension),
    conditional_expression: (node, lower) => {
      const [body, condition, otherwise] = node.named;
      return {
        kind: "if",
        line: node.line,
        condition: lower.one(condition),
        body: lower.many(body),
        otherwise: lower.many(otherwise),
      };
    },
    assignment,
    augmented_assignment: assignmentRule,
    named_expression: (node, lower) => bound(node.field("name"), lower.one(node.field("value")), lower),
    as_pattern: (node, lower) => {
      const target = node.field("alias")?.named[0];
      return target ? bound(target, lower.one(node.named[0]), lower) : lower.many(node.named[0]);
    },
    // One block, so that what guards a statement can be found among its ancestors.
    with_statement: (node, lower) => ({ kind: "block", line: node.line, body: lower.many(node.children) }),
    if_statement: (node, lower) => branches([node, ...node.fields("alternative")], lower),
    for_statement: (node, lower) => [
      forEach(node, lower.many(node.field("body")), lower),
      ...lower.many(node.field("alternative")),
    ],
    while_statement: (node, lower) => [
      ...[whileRule(node, lower) ?? []].flat(),
      ...lower.many(node.field("alternative")),
    ],
    try_statement: (node, lower) => ({
      kind: "try",
      line: node.line,
      body: lower.many(node.childrenOf("block", "else_clause", "finally_clause")),
      handlers: node.childrenOf("except_clause", "except_group_clause").map((clause) => handler(clause, lower)),
    }),
    match_statement: matchRule,
    return_statement: jumpRule("return"),
    raise_statement: jumpRule("throw"),
    yield: jumpRule("yield"),
    break_statement: jumpRule("break"),
    continue_statement: jumpRule("continue"),
  }),
};
