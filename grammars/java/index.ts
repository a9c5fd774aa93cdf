import type { Grammar } from "../../src/syntax/grammar.ts";
import type { ClassNode, Node } from "../../src/syntax/shape.ts";
import type { TreeNode } from "../../src/syntax/tree.ts";
import {
  boolean,
  call,
  constant,
  identifier,
  member,
  name,
  namedField,
  number,
  operation,
  withTypeArguments,
} from "../builders.ts";
import {
  annotation,
  binding,
  classNode,
  functionNode,
  importOfAll,
  importOfName,
  lambdaNode,
  type Marks,
  marks,
  typePath,
  withModifier,
} from "../c-family/declarations.ts";
import { binary, character, only, subscript, textOf, unary } from "../c-family/expressions.ts";
import { arm, except, jump, statements } from "../c-family/statements.ts";
import { commentAbove } from "../comments.ts";
import { arrayRule, assignmentRule, ifRule, thisRule } from "../common-rules.ts";
import { type Lower, lowering, type Rule } from "../lowering.ts";

const TEXT = new Set(["string_fragment", "multiline_string_fragment", "escape_sequence"]);

function marksOf(node: TreeNode, lower: Lower): Marks {
  const written = node.child("modifiers")?.children ?? [];
  const keywords = written.filter((part) => !part.isNamed).map((part) => part.type);
  return marks(keywords, lower.many(written.filter((part) => part.isNamed)), commentAbove(node));
}

function typeOf(node: TreeNode): string | undefined {
  const written = node.field("type")?.text;
  return written === "var" ? undefined : written;
}

function type(flavor: ClassNode["flavor"]): Rule {
  return (node, lower) => {
    const bases = node
      .childrenOf("superclass", "super_interfaces", "extends_interfaces")
      .flatMap((clause) => (clause.child("type_list") ?? clause).named);
    const members = lower.many([node.field("parameters"), node.field("body")]);
    return classNode(node, node.field("name"), flavor, bases, members, marksOf(node, lower));
  };
}

const method: Rule = (node, lower) =>
  functionNode(node, node.field("name"), lower.many(node.field("parameters")), lower.many(node.field("body")), {
    ...marksOf(node, lower),
    ...(node.type === "method_declaration" ? { returns: node.field("type")?.text } : { name: "constructor" }),
  });

const variables: Rule = (node, lower) => {
  const shared = { ...marksOf(node, lower), type: typeOf(node) };
  return node
    .fields("declarator")
    .map((declarator) =>
      binding(declarator.field("name"), { ...shared, value: lower.optional(declarator.field("value")) }),
    );
};

const variable: Rule = (node, lower) =>
  binding(node.field("name"), {
    ...marksOf(node, lower),
    type: typeOf(node),
    value: lower.optional(node.field("value")),
  });

const annotated: Rule = (node, lower) => annotation(node.field("name"), lower.many(node.field("arguments")));

const switchArm: Rule = (node, lower) =>
  arm(node, lower.many(node.childrenOf("switch_label")), lower.many(except(node, "switch_label")));

function lambdaParameters(parameters: TreeNode | undefined, lower: Lower): Node[] {
  if (parameters?.type === "identifier") return [binding(parameters)];
  return parameters?.type === "inferred_parameters"
    ? parameters.named.map((one) => binding(one))
    : lower.many(parameters);
}

export const java: Grammar = {
  language: "java",
  extensions: [".java"],
  wasm: "java",
  lower: lowering({
    ...statements,
    package_declaration: (node) => classNode(node, node.child("scoped_identifier", "identifier"), "module", [], []),
    import_declaration(node) {
      const imported = node.child("scoped_identifier", "identifier")?.text ?? "";
      return node.child("asterisk") ? importOfAll(imported, node.line) : importOfName(imported, ".", node.line);
    },
    class_declaration: type("class"),
    record_declaration: type("struct"),
    enum_declaration: type("enum"),
    interface_declaration: type("interface"),
    annotation_type_declaration: type("interface"),
    enum_constant: (node, lower) =>
      binding(node.field("name"), {
        ...marksOf(node, lower),
        value:
          node.field("arguments") &&
          call(name(node.field("name")?.text ?? "", node.line), lower.many(node.field("arguments")), "new"),
        members: node.field("body") && lower.many(node.field("body")),
      }),
    method_declaration: method,
    constructor_declaration: method,
    compact_constructor_declaration: method,
    field_declaration: variables,
    constant_declaration: variables,
    local_variable_declaration: variables,
    annotation_type_element_declaration: variable,
    formal_parameter: variable,
    resource: (node, lower) => (node.field("name") ? variable(node, lower) : lower.many(node.named)),
    spread_parameter: (node, lower) =>
      binding(node.child("variable_declarator")?.field("name"), {
        ...withModifier(marksOf(node, lower), "rest"),
        type: except(node, "modifiers")[0]?.text,
      }),
    annotation: annotated,
    marker_annotation: annotated,
    element_value_pair: (node, lower) =>
      namedField(node.field("key")?.text ?? "", lower.one(node.field("value")), node.line),
    element_value_array_initializer: arrayRule,

    enhanced_for_statement: (node, lower) => ({
      kind: "loop",
      line: node.line,
      variables: [binding(node.field("name"), { type: typeOf(node) })],
      over: lower.one(node.field("value")),
      body: lower.many(node.field("body")),
    }),
    switch_expression: statements.switch_statement,
    switch_block_statement_group: switchArm,
    switch_rule: switchArm,
    yield_statement: jump("yield"),
    try_with_resources_statement: statements.try_statement,
    catch_clause(node, lower) {
      const caught = node.child("catch_formal_parameter");
      const types = caught?.child("catch_type")?.named ?? [];
      return arm(node, types.map(typePath), lower.many(node.field("body")), binding(caught?.field("name")));
    },
    labeled_statement: (node, lower) => lower.many(node.named.slice(1)),
    assert_statement: (node, lower) => call(name("assert", node.line), lower.many(node.named)),

    identifier,
    super: identifier,
    this: thisRule,
    type_identifier: typePath,
    scoped_type_identifier: typePath,
    generic_type: typePath,
    true: boolean,
    false: boolean,
    null_literal: constant(null),
    decimal_integer_literal: number,
    hex_integer_literal: number,
    octal_integer_literal: number,
    binary_integer_literal: number,
    decimal_floating_point_literal: number,
    character_literal: character,
    string_literal: (node, lower) => textOf(node, lower, TEXT),
    class_literal: (node) => member(typePath(node.named[0]), node.child("class")),
    field_access: (node, lower) => member(lower.one(node.field("object")), node.field("field")),
    method_reference: (node, lower) => member(lower.one(node.named[0]), node.children.at(-1)),
    array_access: subscript,
    array_initializer: arrayRule,
    array_creation_expression: (node, lower) => ({
      kind: "array",
      line: node.line,
      type: typeOf(node),
      items: lower.many(node.field("value")?.named),
    }),
    method_invocation(node, lower) {
      const object = node.field("object");
      const callee = object ? member(lower.one(object), node.field("name")) : lower.one(node.field("name"));
      return withTypeArguments(call(callee, lower.many(node.field("arguments"))), node.field("type_arguments"));
    },
    explicit_constructor_invocation: (node, lower) =>
      call(lower.one(node.field("constructor")), lower.many(node.field("arguments"))),
    object_creation_expression(node, lower) {
      const created = node.field("type");
      const args = lower.many(node.field("arguments"));
      const body = node.child("class_body");
      if (body) args.push(classNode(body, undefined, "class", [created], lower.many(body)));
      return withTypeArguments(call(typePath(created), args, "new"), created?.child("type_arguments"));
    },
    lambda_expression: (node, lower) => lambdaNode(node, lambdaParameters(node.field("parameters"), lower), lower),
    assignment_expression: assignmentRule,
    binary_expression: binary,
    instanceof_expression: (node, lower) =>
      operation("instanceof", [lower.one(node.field("left")), typePath(node.named[1])], node.line),
    unary_expression: unary,
    update_expression: unary,
    ternary_expression: ifRule,
    cast_expression: only("value"),
  }),
};
