import type { BindingNode, ClassNode, Declared, FunctionNode, Node } from "../../src/syntax/shape.ts";
import type { TreeNode } from "../../src/syntax/tree.ts";
import { asAnnotation, namedField } from "../builders.ts";
import { commentAbove, indexAmong } from "../comments.ts";
import { declaredParts, returning, sameRule, variable, variablesIn } from "../common-rules.ts";
import type { Lower, Rule, Rules } from "../lowering.ts";
import { requiredBy, unquoted } from "./modules.ts";

const MODIFIERS = new Set(
  "export default declare const let var async static readonly abstract get set accessibility_modifier override_modifier".split(
    " ",
  ),
);
const WRAPPERS = new Set(["export_statement", "ambient_declaration", "lexical_declaration", "variable_declaration"]);

/** TypeScript puts a method's decorators before it in the class body, not inside it. */
function decoratorsBefore(node: TreeNode): TreeNode[] {
  if (node.parent?.type !== "class_body") return [];
  const siblings = node.parent.children;
  const end = indexAmong(siblings, node);
  let start = end;
  while (siblings[start - 1]?.type === "decorator" || siblings[start - 1]?.type === "comment") start--;
  return siblings.slice(start, end).filter((sibling) => sibling.type === "decorator");
}

/** Reads a declaration together with the `export` and `const` statements around it. */
function described(node: TreeNode, lower: Lower): Omit<Declared, "line"> {
  const layers = [node];
  let outer = node;
  while (outer.parent && WRAPPERS.has(outer.parent.type)) {
    outer = outer.parent;
    layers.unshift(outer);
  }
  const modifiers: string[] = [];
  const decorators = decoratorsBefore(node);
  for (const layer of layers) {
    for (const child of layer.children) {
      if (child.type === "decorator") decorators.push(child);
      else if (MODIFIERS.has(child.type)) modifiers.push(child.text);
      else if (child.type === "variable_declarator") break;
    }
  }
  const annotations = decorators.map((decorator) => asAnnotation(lower.one(decorator.named[0])));
  return declaredParts({ annotations, modifiers, doc: commentAbove(outer, ["decorator"]) });
}

function parameterOf(node: TreeNode, lower: Lower): BindingNode {
  const written = node.field("pattern") ?? node.field("left") ?? node;
  const isRest = written.type === "rest_pattern";
  const pattern = (isRest && written.named[0]) || written;
  const binding = variable(pattern, node.field("type"), lower.optional(node.field("value") ?? node.field("right")));
  if (node.field("pattern")) Object.assign(binding, described(node, lower));
  if (isRest) binding.modifiers = ["rest"];
  return pattern.type.endsWith("_pattern")
    ? { ...binding, name: "", members: variablesIn(lower.one(pattern)) }
    : binding;
}

function functionOf(node: TreeNode, lower: Lower): FunctionNode {
  const identifier = node.field("name");
  const single = node.field("parameter");
  const body = node.field("body");
  const returns = node.field("return_type")?.text.replace(/^:\s*/, "");
  const parameters = (single ? [single] : (node.field("parameters")?.named ?? [])).map((each) =>
    parameterOf(each, lower),
  );
  return {
    kind: "function",
    line: (identifier ?? node).line,
    ...(identifier && { name: unquoted(identifier) }),
    parameters: parameters.filter((parameter) => parameter.name !== "this"),
    ...(returns && { returns }),
    body: body && body.type !== "statement_block" ? [returning(lower.one(body))] : lower.many(body),
    endLine: node.endLine,
    ...(identifier ? described(node, lower) : node.child("async") && { modifiers: ["async"] }),
  };
}

function typeRule(flavor: ClassNode["flavor"], contents: (node: TreeNode, lower: Lower) => [TreeNode[], Node[]]): Rule {
  return (node, lower) => {
    const identifier = node.field("name");
    const [bases, members] = contents(node, lower);
    return {
      kind: "class",
      line: (identifier ?? node).line,
      flavor,
      name: unquoted(identifier),
      bases: bases.map((base) => base.text),
      members,
      endLine: node.endLine,
      ...described(node, lower),
    };
  };
}

function heritageOf(node: TreeNode): TreeNode[] {
  return (node.child("class_heritage")?.named ?? []).flatMap((clause) => {
    if (clause.type === "extends_clause") return clause.fields("value");
    return clause.type === "implements_clause" ? clause.named : [clause];
  });
}

const propertyRule: Rule = (node, lower) => {
  const key = node.field("name") ?? node.field("property") ?? node;
  const binding = variable(key, node.field("type"), lower.optional(node.field("value")));
  return { ...binding, name: unquoted(key), ...described(node, lower) };
};

function signaturesIn(type: TreeNode | undefined): TreeNode[] {
  if (type?.type === "intersection_type") return type.named.flatMap(signaturesIn);
  return type?.type === "object_type" || type?.type === "interface_body"
    ? type.childrenOf("property_signature", "method_signature")
    : [];
}

export const declarationRules: Rules = {
  ...sameRule(
    "function_declaration generator_function_declaration function_expression generator_function arrow_function",
    functionOf,
  ),
  ...sameRule("function_signature method_signature abstract_method_signature", functionOf),
  method_definition: (node, lower) => {
    const method = functionOf(node, lower);
    return node.parent?.type === "object" ? namedField(method.name ?? "", method, method.line) : method;
  },
  ...sameRule("field_definition public_field_definition property_signature", propertyRule),
  ...sameRule(
    "class class_declaration abstract_class_declaration",
    typeRule("class", (node, lower) => [heritageOf(node), lower.many(node.field("body"))]),
  ),
  interface_declaration: typeRule("interface", (node, lower) => [
    node.child("extends_type_clause")?.named ?? [],
    lower.many(signaturesIn(node.field("body"))),
  ]),
  type_alias_declaration: typeRule("alias", (node, lower) => [
    node.fields("value"),
    lower.many(signaturesIn(node.field("value"))),
  ]),
  enum_declaration: typeRule("enum", (node, lower) => [
    [],
    node.field("body")?.named.flatMap((each) => propertyRule(each, lower) ?? []) ?? [],
  ]),
  ...sameRule(
    "module internal_module",
    typeRule("module", (node, lower) => [[], lower.many(node.field("body"))]),
  ),
  variable_declarator: (node, lower) => {
    const required = requiredBy(node);
    if (required) return required;
    const target = node.field("name") ?? node;
    const value = lower.optional(node.field("value"));
    if (target.type === "identifier")
      return { ...variable(target, node.field("type"), value), ...described(node, lower) };
    return value && { kind: "assign", line: node.line, target: lower.one(target), value, declares: true };
  },
};
