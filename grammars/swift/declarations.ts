import type { BindingNode, ClassNode, Node } from "../../src/syntax/shape.ts";
import type { TreeNode } from "../../src/syntax/tree.ts";
import { namedField } from "../builders.ts";
import {
  annotation,
  binding,
  classNode,
  functionNode,
  importOfAll,
  type Marks,
  marks,
  returningLast,
  withModifier,
} from "../c-family/declarations.ts";
import { destructuring } from "../c-family/expressions.ts";
import { after } from "../c-family/statements.ts";
import { commentAbove, isComment } from "../comments.ts";
import type { Lower, Rule, Rules } from "../lowering.ts";

const FLAVORS = new Map<string, ClassNode["flavor"]>([
  ["struct", "struct"],
  ["enum", "enum"],
  ["extension", "extension"],
  ["protocol", "interface"],
]);

function marksOf(node: TreeNode, lower: Lower): Marks {
  const written = [...(node.child("modifiers")?.named ?? []), ...node.childrenOf("attribute", "async", "throws")];
  const modifiers = written.filter((part) => part.type !== "attribute").map((part) => part.text);
  return marks(modifiers, lower.many(written.filter((part) => part.type === "attribute")), commentAbove(node));
}

/** A body of one expression returns it. */
export function bodyOf(statements: TreeNode | undefined, lower: Lower): Node[] {
  const body = lower.many(statements);
  return body.length === 1 ? returningLast(body) : body;
}

/** Splits `a = 1, b = 2` into one run of children for each name. */
function runsOf(node: TreeNode): TreeNode[][] {
  const runs: TreeNode[][] = [];
  for (const part of node.children) {
    if (part.role === "name") runs.push([part]);
    else runs.at(-1)?.push(part);
  }
  return runs;
}

/** The node after `=`. `nil` is an anonymous token, so it is found by position. */
function valueIn(run: TreeNode[], lower: Lower): Node | undefined {
  const at = run.findIndex((part) => part.type === "=");
  const value = at === -1 ? undefined : run.slice(at + 1).find((part) => !isComment(part));
  return value && expression(value, lower);
}

export function expression(node: TreeNode | undefined, lower: Lower): Node {
  return node?.type === "nil" ? { kind: "literal", line: node.line, value: null } : lower.one(node);
}

const properties: Rule = (node, lower) => {
  const declared = withModifier(marksOf(node, lower), node.child("value_binding_pattern")?.text);
  return runsOf(node).flatMap((run): Node | Node[] => {
    const [pattern] = run;
    const value = valueIn(run, lower);
    const identifier = pattern?.child("simple_identifier");
    if (!identifier) return value ? destructuring(node, pattern?.named ?? [], value) : [];
    const accessors = run.filter((part) => part.role === "computed_value" || part.type === "willset_didset_block");
    return binding(identifier, {
      ...declared,
      type: run.find((part) => part.type === "type_annotation")?.named[0]?.text,
      value,
      ...(accessors.length > 0 && { members: lower.many(accessors) }),
    });
  });
};

export function parameter(node: TreeNode): BindingNode {
  const type = after(node, ":").find((part) => part.type !== "parameter_modifiers")?.text;
  return binding(node.field("name"), { type, ...(node.child("...") && { modifiers: ["rest"] }) });
}

const method: Rule = (node, lower) => {
  const parameters = node.children.flatMap((part, index) => {
    if (part.type !== "parameter") return [];
    const fallback = node.children[index + 1]?.type === "=" ? node.children[index + 2] : undefined;
    return { ...parameter(part), value: fallback && expression(fallback, lower) };
  });
  const returns = after(node, "->")[0]?.text;
  const statements = node.field("body") ?? node.child("computed_property");
  const identifier = node.child("init", "deinit", "subscript") ?? node.field("name");
  return functionNode(node, identifier, parameters, returns ? bodyOf(statements, lower) : lower.many(statements), {
    ...marksOf(node, lower),
    returns,
    ...(node.type === "init_declaration" && { name: "constructor" }),
  });
};

function accessor(name: string): Rule {
  return (node, lower) => {
    const statements = node.child("statements");
    if (!statements) return lower.many(node.childrenOf("computed_getter", "computed_setter"));
    return functionNode(node, undefined, [], name === "get" ? bodyOf(statements, lower) : lower.many(statements), {
      name,
    });
  };
}

const type: Rule = (node, lower) => {
  const flavor = FLAVORS.get(node.field("declaration_kind")?.type ?? "") ?? "class";
  const bases = node.childrenOf("inheritance_specifier");
  return classNode(node, node.field("name"), flavor, bases, lower.many(node.field("body")), marksOf(node, lower));
};

export const declarations: Rules = {
  import_declaration: (node) => importOfAll(node.child("identifier")?.text ?? "", node.line),
  class_declaration: type,
  protocol_declaration: type,
  typealias_declaration: (node, lower) =>
    classNode(node, node.field("name"), "alias", after(node, "="), [], marksOf(node, lower)),
  property_declaration: properties,
  protocol_property_declaration: properties,
  enum_entry(node, lower) {
    const declared = marksOf(node, lower);
    return runsOf(node).map((run) => binding(run[0], { ...declared, value: valueIn(run, lower) }));
  },
  function_declaration: method,
  protocol_function_declaration: method,
  init_declaration: method,
  deinit_declaration: method,
  subscript_declaration: method,
  computed_property: accessor("get"),
  computed_getter: accessor("get"),
  computed_setter: accessor("set"),
  willset_clause: accessor("willSet"),
  didset_clause: accessor("didSet"),
  attribute(node, lower) {
    const parts = node.children.slice(2);
    const args = parts.flatMap((part, index) => {
      if (parts[index + 1]?.type === ":" || !(part.isNamed || part.type === "nil")) return [];
      if (isComment(part)) return [];
      const label = parts[index - 1]?.type === ":" ? parts[index - 2] : undefined;
      return label ? namedField(label.text, expression(part, lower), label.line) : expression(part, lower);
    });
    return annotation(node.named[0], args);
  },
};
