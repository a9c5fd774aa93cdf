import type { BindingNode, ClassNode, Node } from "../../src/syntax/shape.ts";
import type { TreeNode } from "../../src/syntax/tree.ts";
import { call, name } from "../builders.ts";
import {
  annotation,
  binding,
  classNode,
  functionNode,
  importOfAll,
  importOfName,
  type Marks,
  marks,
  modified,
  returningLast,
  typePath,
  withModifier,
} from "../c-family/declarations.ts";
import { destructuring } from "../c-family/expressions.ts";
import { after } from "../c-family/statements.ts";
import { commentAbove } from "../comments.ts";
import type { Lower, Rule, Rules } from "../lowering.ts";

function marksOf(node: TreeNode, lower: Lower, list = node.child("modifiers")): Marks {
  const written = [...(list?.named ?? []), ...node.childrenOf("val", "var")];
  const modifiers = written.filter((part) => part.type !== "annotation").map((part) => part.text);
  const declared = marks(modifiers, lower.many(list?.childrenOf("annotation")), commentAbove(node));
  return withModifier(declared, modifiers.includes("vararg") ? "rest" : undefined);
}

export function variableOf(node: TreeNode): BindingNode {
  if (node.type === "multi_variable_declaration") {
    return binding(undefined, { line: node.line, members: node.named.map(variableOf) });
  }
  return binding(node.child("identifier"), { type: after(node, ":")[0]?.text });
}

/** A parameter's modifiers and default value are its siblings. */
function parametersOf(node: TreeNode, lower: Lower): Node[] {
  const parts = node.child("function_value_parameters")?.children ?? [];
  return parts.flatMap((part, index) => {
    if (part.type !== "parameter") return [];
    const before = parts[index - 1];
    const value = parts[index + 1]?.type === "=" ? lower.one(parts[index + 2]) : undefined;
    return {
      ...variableOf(part),
      ...marksOf(part, lower, before?.type === "parameter_modifiers" ? before : undefined),
      value,
    };
  });
}

const method: Rule = (node, lower) => {
  const body = lower.many(node.childrenOf("constructor_delegation_call", "function_body", "block"));
  const receiver = node.children[node.children.findIndex((part) => part.type === ".") - 1];
  const identifier = node.field("name") ?? node.child("constructor", "get", "set");
  return functionNode(node, identifier, parametersOf(node, lower), body, {
    ...marksOf(node, lower),
    returns: node.type === "function_declaration" ? after(node, ":")[0]?.text : undefined,
    ...(receiver && { receiver: binding(receiver, { name: "this", type: receiver.text }) }),
  });
};

function flavorOf(node: TreeNode, declared: Marks): ClassNode["flavor"] {
  if (node.child("interface")) return "interface";
  return declared.modifiers?.includes("enum") ? "enum" : "class";
}

/** A call of a base's constructor is a member, as `super(…)`. */
const type: Rule = (node, lower) => {
  const specifiers = node.child("delegation_specifiers")?.named.flatMap((specifier) => specifier.named.slice(-1)) ?? [];
  const bases = specifiers.map((base) => (base.type === "user_type" ? base : base.named[0]));
  const superCalls = specifiers.flatMap((base) => {
    const args = lower.many(base.child("value_arguments"));
    return args.length > 0 ? call(name("super", base.line), args) : [];
  });
  const members = [
    ...lower.many(node.child("primary_constructor")?.child("class_parameters")),
    ...superCalls,
    ...lower.many(node.child("class_body", "enum_class_body")),
  ];
  const declared = withModifier(marksOf(node, lower), node.child("object")?.type);
  return classNode(node, node.field("name"), flavorOf(node, declared), bases, members, declared);
};

const annotated: Rule = (node, lower) =>
  node
    .childrenOf("constructor_invocation", "user_type")
    .map((part) => annotation(part.child("user_type") ?? part, lower.many(part.child("value_arguments"))));

export const declarations: Rules = {
  package_header: (node) => classNode(node, node.named[0], "module", [], []),
  import(node) {
    const imported = node.named[0]?.text ?? "";
    return node.child("*")
      ? importOfAll(imported, node.line)
      : importOfName(imported, ".", node.line, after(node, "as")[0]?.text);
  },
  class_declaration: type,
  object_declaration: type,
  object_literal: type,
  companion_object: (node, lower) => lower.many(node.child("class_body")).map((member) => modified(member, "static")),
  type_alias: (node, lower) => classNode(node, node.field("type"), "alias", after(node, "="), [], marksOf(node, lower)),
  class_parameter: (node, lower) => ({
    ...variableOf(node),
    ...marksOf(node, lower),
    value: lower.optional(after(node, "=")[0]),
  }),
  enum_entry(node, lower) {
    const identifier = node.child("identifier");
    const args = node.child("value_arguments");
    return binding(identifier, {
      ...marksOf(node, lower),
      value: args && call(typePath(identifier), lower.many(args), "new"),
      members: node.child("class_body") && lower.many(node.child("class_body")),
    });
  },
  property_declaration(node, lower) {
    const value = lower.optional(node.child("property_delegate") ?? after(node, "=")[0]);
    const variable = node.child("variable_declaration");
    if (!variable) return value && destructuring(node, node.child("multi_variable_declaration")?.named ?? [], value);
    const accessors = lower.many(node.childrenOf("getter", "setter"));
    return {
      ...variableOf(variable),
      ...marksOf(node, lower),
      value,
      ...(accessors.length > 0 && { members: accessors }),
    };
  },
  function_declaration: method,
  anonymous_function: method,
  secondary_constructor: method,
  getter: method,
  setter: method,
  anonymous_initializer: (node, lower) =>
    functionNode(node, undefined, [], lower.many(node.named), { name: "constructor" }),
  function_body: (node, lower) => (node.child("=") ? returningLast(lower.many(node.named)) : lower.many(node.named)),
  constructor_delegation_call: (node, lower) =>
    call(name(node.child("this") ? "this" : "super", node.line), lower.many(node.child("value_arguments"))),
  annotation: annotated,
  file_annotation: annotated,
};
