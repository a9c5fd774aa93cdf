import type { ClassNode } from "../../src/syntax/shape.ts";
import type { TreeNode } from "../../src/syntax/tree.ts";
import { drop } from "../builders.ts";
import {
  annotation,
  binding,
  classNode,
  functionNode,
  importOfName,
  type Marks,
  marks,
  returningLast,
  withModifier,
} from "../c-family/declarations.ts";
import { after } from "../c-family/statements.ts";
import { commentAbove } from "../comments.ts";
import type { Lower, Rule, Rules } from "../lowering.ts";

function marksOf(node: TreeNode, lower: Lower): Marks {
  const modifiers = node.children.filter((part) => part.type.endsWith("_modifier")).map((part) => part.text);
  return marks(modifiers, lower.many(node.field("attributes")), commentAbove(node));
}

/** The name in `$name` or `&$name`. */
export function withoutDollar(variable: TreeNode | undefined): TreeNode | undefined {
  return variable?.type === "variable_name" || variable?.type === "by_ref"
    ? withoutDollar(variable.named[0])
    : variable;
}

function type(flavor: ClassNode["flavor"]): Rule {
  return (node, lower) => {
    const body = node.field("body");
    const clauses = [
      ...node.childrenOf("base_clause", "class_interface_clause"),
      ...(body?.childrenOf("use_declaration") ?? []),
    ];
    const bases = clauses.flatMap((clause) => clause.childrenOf("name", "qualified_name"));
    return classNode(node, node.field("name"), flavor, bases, lower.many(body), marksOf(node, lower));
  };
}

const method: Rule = (node, lower) => {
  const lowered = lower.many(node.field("body"));
  const body = node.type === "arrow_function" ? returningLast(lowered) : lowered;
  return functionNode(node, node.field("name"), lower.many(node.field("parameters")), body, {
    ...marksOf(node, lower),
    returns: node.field("return_type")?.text,
    ...(node.field("name")?.text === "__construct" && { name: "constructor" }),
  });
};

const parameter: Rule = (node, lower) =>
  binding(withoutDollar(node.field("name")), {
    ...withModifier(marksOf(node, lower), node.type === "variadic_parameter" ? "rest" : undefined),
    type: node.field("type")?.text,
    value: lower.optional(node.field("default_value") ?? node.field("value")),
  });

const variables: Rule = (node, lower) => {
  const shared = { ...withModifier(marksOf(node, lower), node.child("const")?.type), type: node.field("type")?.text };
  return node
    .childrenOf("const_element", "property_element")
    .map((element) =>
      binding(withoutDollar(element.named[0]), { ...shared, value: lower.optional(after(element, "=")[0]) }),
    );
};

export const declarations: Rules = {
  namespace_definition: (node, lower) =>
    classNode(node, node.field("name"), "module", [], lower.many(node.field("body"))),
  namespace_use_declaration(node) {
    const prefix = node.child("namespace_name")?.text ?? "";
    return (node.field("body") ?? node)
      .childrenOf("namespace_use_clause")
      .map((clause) =>
        importOfName(`${prefix}\\${clause.named[0]?.text}`, "\\", clause.line, clause.field("alias")?.text),
      );
  },
  use_declaration: drop,
  declare_statement: drop,
  class_declaration: type("class"),
  anonymous_class: type("class"),
  trait_declaration: type("class"),
  interface_declaration: type("interface"),
  enum_declaration: type("enum"),
  enum_case: parameter,
  function_definition: method,
  method_declaration: method,
  anonymous_function: method,
  arrow_function: method,
  simple_parameter: parameter,
  variadic_parameter: parameter,
  property_promotion_parameter: parameter,
  const_declaration: variables,
  property_declaration: variables,
  attribute: (node, lower) => annotation(node.named[0], lower.many(node.field("parameters"))),
};
