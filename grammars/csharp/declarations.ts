import type { ClassNode, Node } from "../../src/syntax/shape.ts";
import type { TreeNode } from "../../src/syntax/tree.ts";
import { call, name, namedField } from "../builders.ts";
import {
  annotation,
  binding,
  classNode,
  functionNode,
  importOfAll,
  importOfName,
  type Marks,
  marks,
  typePath,
  withModifier,
} from "../c-family/declarations.ts";
import { destructuring } from "../c-family/expressions.ts";
import { after, except, jump } from "../c-family/statements.ts";
import { commentAbove } from "../comments.ts";
import type { Lower, Rule, Rules } from "../lowering.ts";

const SUMMARY_TAG = /<\/?summary>/g;

function marksOf(node: TreeNode, lower: Lower): Marks {
  const modifiers = node.childrenOf("modifier").map((modifier) => modifier.text);
  const doc = commentAbove(node)?.replace(SUMMARY_TAG, "").trim();
  return marks(modifiers, lower.many(node.childrenOf("attribute_list")), doc);
}

/** The grammar spreads a `params` parameter over the list itself. */
export function parametersOf(list: TreeNode | undefined, lower: Lower): Node[] {
  const parameters = lower.many(list?.childrenOf("parameter"));
  const rest = list?.field("name");
  return rest ? [...parameters, binding(rest, { type: list?.field("type")?.text, modifiers: ["rest"] })] : parameters;
}

function type(flavor: ClassNode["flavor"]): Rule {
  return (node, lower) => {
    const baseList = node.child("base_list");
    const bases = (baseList ? except(baseList, "argument_list") : []).map((base) =>
      base.type === "primary_constructor_base_type" ? base.named[0] : base,
    );
    const baseArguments = (baseList?.child("primary_constructor_base_type") ?? baseList)?.child("argument_list");
    const members = [
      ...parametersOf(node.child("parameter_list"), lower),
      ...(baseArguments ? [call(name("super", baseArguments.line), lower.many(baseArguments))] : []),
      ...lower.many(node.field("body")),
    ];
    return classNode(node, node.field("name"), flavor, bases, members, marksOf(node, lower));
  };
}

const method: Rule = (node, lower) => {
  const body = lower.many([node.child("constructor_initializer"), node.field("body"), node.field("accessors")]);
  return functionNode(node, node.field("name"), parametersOf(node.field("parameters"), lower), body, {
    ...marksOf(node, lower),
    returns: (node.field("returns") ?? node.field("type"))?.text,
    ...(node.type === "constructor_declaration" && { name: "constructor" }),
  });
};

function variablesOf(declaration: TreeNode | undefined, lower: Lower, declared: Marks): Node[] {
  const written = declaration?.field("type");
  return (declaration?.childrenOf("variable_declarator") ?? []).map((declarator) => {
    const value = after(declarator, "=")[0];
    const pattern = declarator.child("tuple_pattern");
    if (pattern) return destructuring(declarator, pattern.named, lower.one(value));
    const type = written?.type === "implicit_type" ? undefined : written?.text;
    return binding(declarator.field("name"), { ...declared, type, value: valueOfType(value, written, lower) });
  });
}

/** `Foo x = new(…)` constructs a `Foo`. */
function valueOfType(value: TreeNode | undefined, written: TreeNode | undefined, lower: Lower): Node | undefined {
  const lowered = lower.optional(value);
  if (value?.type !== "implicit_object_creation_expression" || lowered?.kind !== "call") return lowered;
  return { ...lowered, callee: { ...typePath(written), line: lowered.line } };
}

const variables: Rule = (node, lower) => variablesOf(node.child("variable_declaration"), lower, marksOf(node, lower));

const property: Rule = (node, lower) => {
  const value = node.field("value");
  const isComputed = value?.type === "arrow_expression_clause";
  const accessors = lower.many(node.field("accessors"));
  return binding(node.field("name"), {
    ...marksOf(node, lower),
    type: node.field("type")?.text,
    value: valueOfType(isComputed ? value.named[0] : value, node.field("type"), lower),
    ...(accessors.length > 0 && { members: accessors }),
  });
};

const namespace: Rule = (node, lower) =>
  classNode(node, node.field("name"), "module", [], lower.many(node.field("body")));

export const declarations: Rules = {
  using_directive(node) {
    const alias = node.field("name")?.text;
    const target = node.named.at(-1)?.text.replace("global::", "") ?? "";
    const imported = alias ? importOfName(target, ".", node.line, alias) : importOfAll(target, node.line);
    return node.child("global") ? { ...imported, reexport: true } : imported;
  },
  namespace_declaration: namespace,
  file_scoped_namespace_declaration: namespace,
  class_declaration: type("class"),
  record_declaration: type("struct"),
  struct_declaration: type("struct"),
  interface_declaration: type("interface"),
  enum_declaration: type("enum"),
  enum_member_declaration: property,
  property_declaration: property,
  event_declaration: property,
  method_declaration: method,
  constructor_declaration: method,
  destructor_declaration: method,
  operator_declaration: method,
  conversion_operator_declaration: method,
  indexer_declaration: method,
  delegate_declaration: method,
  local_function_statement: method,
  accessor_declaration: (node, lower) => (node.field("body") ? method(node, lower) : undefined),
  arrow_expression_clause: jump("return"),
  constructor_initializer: (node, lower) =>
    call(name(node.child("base") ? "super" : "this", node.line), lower.many(node.child("argument_list"))),
  field_declaration: variables,
  event_field_declaration: variables,
  local_declaration_statement: variables,
  variable_declaration: (node, lower) => variablesOf(node, lower, {}),
  declaration_expression: (node) => binding(node.field("name"), { type: node.field("type")?.text }),
  parameter: (node, lower) =>
    binding(node.field("name"), {
      ...withModifier(marksOf(node, lower), node.child("params") && "rest"),
      type: node.field("type")?.text,
      value: lower.optional(after(node, "=")[0]),
    }),
  attribute: (node, lower) => annotation(node.field("name"), lower.many(node.child("attribute_argument_list"))),
  attribute_argument(node, lower) {
    const [first] = node.named;
    const [label, value] = first?.type === "assignment_expression" ? first.named : node.named;
    return value ? namedField(label?.text ?? "", lower.one(value), node.line) : lower.one(label);
  },
};
