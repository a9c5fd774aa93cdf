import type { BindingNode, ClassNode, Node } from "../../src/syntax/shape.ts";
import type { TreeNode } from "../../src/syntax/tree.ts";
import { call, decodeEscapes, name, number, path, string } from "../builders.ts";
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
  typePath,
} from "../c-family/declarations.ts";
import { destructuring } from "../c-family/expressions.ts";
import { except } from "../c-family/statements.ts";
import { commentAbove } from "../comments.ts";
import type { Lower, Rule, Rules } from "../lowering.ts";

const QUOTED = /(?<!\\)"(?:[^"\\]|\\[\s\S]){0,10000}"/g;
const MODIFIERS = ["storage_class_specifier", "type_qualifier", "virtual"];
const ATTRIBUTES = ["attribute_declaration", "attribute_specifier"];

interface Declarator {
  identifier?: TreeNode;
  /** Present when a function is declared. */
  parameters?: TreeNode;
  /** The stars and brackets around the name. */
  suffix: string;
}

function declaratorOf(outermost: TreeNode | undefined): Declarator {
  const found: Declarator = { suffix: "" };
  let node = outermost;
  while (node?.type.endsWith("_declarator")) {
    if (node.type === "function_declarator") found.parameters = node.field("parameters");
    if (node.type.endsWith("array_declarator")) found.suffix += "[]";
    if (node.type.endsWith("pointer_declarator")) {
      found.suffix += "*";
      found.parameters = undefined;
    }
    node = node.field("declarator") ?? (node.type.startsWith("abstract") ? undefined : node.named.at(-1));
  }
  return { ...found, identifier: node };
}

function marksOf(node: TreeNode, lower: Lower): Marks {
  const modifiers = node.childrenOf(...MODIFIERS).map((modifier) => modifier.text);
  const commented = node.parent?.type === "template_declaration" ? node.parent : node;
  return marks(modifiers, lower.many(node.childrenOf(...ATTRIBUTES)), commentAbove(commented));
}

/** A type that is defined in place is written as its name alone. */
function typeOf(node: TreeNode): string | undefined {
  const type = node.field("type");
  return type?.field("body") ? type.field("name")?.text : type?.text;
}

export function parametersOf(list: TreeNode | undefined, lower: Lower): Node[] {
  const written = (list?.named ?? []).filter((parameter) => parameter.field("type") && parameter.text !== "void");
  return written.map((parameter) => {
    const { identifier, suffix } = declaratorOf(parameter.field("declarator"));
    const value = lower.optional(parameter.field("default_value"));
    return binding(identifier, { line: parameter.line, type: `${typeOf(parameter)}${suffix}`, value });
  });
}

function functionOf(node: TreeNode, { identifier, parameters, suffix }: Declarator, lower: Lower): Node {
  const scopes = identifier?.text.split("::") ?? [];
  const own = scopes.pop()?.trim() ?? "";
  const returns = typeOf(node);
  const owner = scopes.join("::");
  const isConstructor = !returns && (own === scopes.at(-1) || node.parent?.type === "field_declaration_list");
  const body = lower.many([node.child("field_initializer_list"), node.field("body") ?? node.child("try_statement")]);
  return functionNode(node, identifier, parametersOf(parameters, lower), body, {
    ...marksOf(node, lower),
    name: isConstructor && !own.startsWith("~") ? "constructor" : own,
    returns: returns && returns + suffix,
    ...(owner && { receiver: binding(identifier, { name: "this", type: owner }) }),
  });
}

/** `Foo a(b)` in a function parses as a declaration of a function `a`, but nearly always constructs a `Foo`. */
function isConstruction(node: TreeNode, parameters: TreeNode): boolean {
  const { named } = parameters;
  const isLocal = node.parent?.type === "compound_statement";
  return isLocal && named.length > 0 && named.every((part) => part.field("type")?.type !== "primitive_type");
}

function initialValue(node: TreeNode, declarator: TreeNode, lower: Lower): Node | undefined {
  const value = declarator.field("value") ?? node.field("default_value");
  if (value?.type !== "argument_list") return lower.optional(value);
  return call(typePath(node.field("type")), lower.many(value), "new");
}

const declaration: Rule = (node, lower) => {
  const type = node.field("type");
  const declared = node.fields("declarator").map((outermost): Node => {
    const pattern =
      outermost.field("declarator")?.child("structured_binding_declarator") ?? outermost.field("declarator");
    if (pattern?.type === "structured_binding_declarator") {
      return destructuring(node, pattern.named, lower.one(outermost.field("value")));
    }
    const declarator = declaratorOf(outermost);
    const { identifier, parameters, suffix } = declarator;
    if (parameters && !isConstruction(node, parameters)) return functionOf(node, declarator, lower);
    const args = parameters?.named.map((argument) => typePath(argument));
    const value = args ? call(typePath(type), args, "new") : initialValue(node, outermost, lower);
    const written = typeOf(node);
    return binding(identifier, {
      ...marksOf(node, lower),
      type: written === "auto" ? undefined : `${written ?? ""}${suffix}`,
      value: value ?? lower.optional(node.field("value")),
    });
  });
  return type?.field("body") ? [...lower.many(type), ...declared] : declared;
};

/** `private:` applies to the members below it. */
function membersOf(body: TreeNode, lower: Lower): Node[] {
  let access: string | undefined;
  return body.named.flatMap((part) => {
    if (part.type === "access_specifier") access = part.text;
    return lower.many(part).map((member) => modified(member, access));
  });
}

function type(flavor: ClassNode["flavor"]): Rule {
  return (node, lower) => {
    const body = node.field("body");
    if (!body) return undefined;
    const clause = node.child("base_class_clause");
    const alias = node.parent?.type === "type_definition" ? declaratorOf(node.parent.field("declarator")) : undefined;
    const bases = clause ? except(clause, "access_specifier") : [];
    return classNode(
      node,
      node.field("name") ?? alias?.identifier,
      flavor,
      bases,
      membersOf(body, lower),
      marksOf(node, lower),
    );
  };
}

/** The grammar leaves a macro's value as text. Strings, numbers and single names are worth reading. */
function macroValue(value: TreeNode, lower: Lower): Node | undefined {
  const text = value.text.trim();
  const quoted = text.startsWith('"') ? text.match(QUOTED) : undefined;
  if (quoted) return string(decodeEscapes(quoted.map((part) => part.slice(1, -1)).join("")), value.line);
  if (/^\d\w{0,30}$/.test(text)) return number(value, lower) as Node;
  return /^\w{1,200}$/.test(text) ? name(text, value.line) : undefined;
}

export const declarations: Rules = {
  preproc_include: (node) => importOfAll(node.field("path")?.text.replaceAll('"', "") ?? "", node.line),
  preproc_def(node, lower) {
    const value = node.field("value");
    return value && binding(node.field("name"), { modifiers: ["const"], value: macroValue(value, lower) });
  },
  preproc_function_def: (node) => functionNode(node, node.field("name"), [], [], { modifiers: ["macro"] }),
  using_declaration(node) {
    const target = node.named.at(-1)?.text ?? "";
    return node.child("namespace") ? importOfAll(target, node.line) : importOfName(target, "::", node.line);
  },
  namespace_definition: (node, lower) =>
    classNode(node, node.field("name"), "module", [], lower.many(node.field("body"))),
  linkage_specification: (node, lower) => lower.many(node.field("body")),
  template_declaration: (node, lower) => lower.many(except(node, "template_parameter_list", "requires_clause")),
  class_specifier: type("class"),
  struct_specifier: type("struct"),
  union_specifier: type("struct"),
  enum_specifier: type("enum"),
  enumerator: (node, lower) => binding(node.field("name"), { value: lower.optional(node.field("value")) }),
  alias_declaration: (node) => classNode(node, node.field("name"), "alias", [node.field("type")], []),
  type_definition(node, lower) {
    const aliased = node.field("type");
    const isDefined = Boolean(aliased?.field("body"));
    const base = isDefined ? aliased?.field("name") : aliased;
    const alias = classNode(node, declaratorOf(node.field("declarator")).identifier, "alias", [base], []);
    return [...(isDefined ? lower.many(aliased) : []), ...(base && base.text !== alias.name ? [alias] : [])];
  },
  function_definition: (node, lower) => functionOf(node, declaratorOf(node.field("declarator")), lower),
  declaration,
  field_declaration: declaration,
  field_initializer: (node, lower) => call(path(node.named[0]?.text ?? "", node.line), lower.many(node.named.slice(1))),
  attribute: (node, lower) => annotation(node.field("name"), lower.many(node.child("argument_list"))),
};

export function variableOf(node: TreeNode | undefined): BindingNode | undefined {
  const { identifier } = declaratorOf(node?.field("declarator"));
  return node && identifier && binding(identifier, { type: typeOf(node) });
}
