import type { BindingNode, ClassNode, Declared, FunctionNode, Node } from "../../src/syntax/shape.ts";
import type { TreeNode } from "../../src/syntax/tree.ts";
import { call, name } from "../builders.ts";
import { commentAbove } from "../comments.ts";
import { declaredParts, sameRule, variable } from "../common-rules.ts";
import type { Lower, Rule, Rules } from "../lowering.ts";

const BUILD_TAG = /^\/\/(?:go:build| \+build) /;
const CAPITAL = /^\p{Lu}/u;

/** The name by which a package is known unless its import says otherwise. */
function conventionalName(importPath: string): string {
  const last =
    importPath
      .replace(/[/.]v\d{1,3}$/, "")
      .split("/")
      .at(-1) ?? "";
  return last
    .replace(/^go-/, "")
    .replace(/[-.]go$/, "")
    .replaceAll("-", "");
}

function described(identifier: string, node: TreeNode, modifiers: string[] = []): Omit<Declared, "line"> {
  const isLocal = node.parent?.parent?.type === "statement_list";
  const alone = node.parent?.type.endsWith("_declaration") && !node.parent.child("(") ? node.parent : node;
  const exported = !isLocal && CAPITAL.test(identifier) ? ["export"] : [];
  return declaredParts({ doc: commentAbove(alone), modifiers: [...modifiers, ...exported] });
}

function parametersOf(list: TreeNode | undefined): BindingNode[] {
  return (list?.named ?? []).flatMap((parameter) => {
    const type = parameter.field("type");
    const names = parameter.fields("name").map((identifier) => variable(identifier, type));
    if (names.length === 0) names.push({ kind: "binding", line: parameter.line, name: "", type: type?.text });
    return parameter.child("...") ? names.map((binding) => ({ ...binding, modifiers: ["rest"] })) : names;
  });
}

const functionRule: Rule = (node, lower): FunctionNode => {
  const identifier = node.field("name");
  const [receiver] = parametersOf(node.field("receiver"));
  const returns = node.field("result")?.text;
  return {
    kind: "function",
    line: (identifier ?? node).line,
    ...(identifier && { name: identifier.text, ...described(identifier.text, node) }),
    ...(receiver && { receiver }),
    ...(returns && { returns }),
    parameters: parametersOf(node.field("parameters")),
    body: lower.many(node.field("body")),
    endLine: node.endLine,
  };
};

const specRule: Rule = (node, lower) => {
  const names = node.fields("name");
  const values = node.field("value")?.named.map(lower.one) ?? [];
  const [first] = values;
  if (first && values.length < names.length) {
    const target: Node = { kind: "array", line: node.line, items: lower.many(names) };
    return { kind: "assign", line: node.line, target, value: first, declares: true };
  }
  const members = structFields(node.field("type"), lower);
  return names.map((identifier, index) => ({
    ...variable(identifier, node.field("type"), values[index]),
    ...(members.length > 0 && index === 0 && { members }),
    ...described(identifier.text, node, node.type === "const_spec" ? ["const"] : []),
  }));
};

function fieldsOf(struct: TreeNode | undefined): TreeNode[] {
  return struct?.child("field_declaration_list")?.childrenOf("field_declaration") ?? [];
}

/** An embedded type is a base. With a tag it is also a field, named as Go names it. */
function structFields(struct: TreeNode | undefined, lower: Lower): BindingNode[] {
  return fieldsOf(struct).flatMap((declaration) => {
    const type = declaration.field("type");
    const tag = declaration.field("tag");
    const names = declaration.fields("name");
    if (names.length === 0 && tag && type) names.push(type.field("name") ?? type);
    return names.map((identifier) => {
      const members = structFields(type?.type === "struct_type" ? type : type?.child("struct_type"), lower);
      return {
        ...variable(identifier, type),
        ...described(identifier.text, declaration),
        ...(tag && { annotations: [call(name("tag", tag.line), [lower.one(tag)], "annotation")] }),
        ...(members.length > 0 && { members }),
      };
    });
  });
}

function contentsOf(type: TreeNode, lower: Lower): Pick<ClassNode, "flavor" | "bases" | "members"> {
  if (type.type === "struct_type") {
    const embedded = fieldsOf(type).filter((declaration) => !declaration.field("name"));
    const bases = embedded.map((declaration) => declaration.field("type")?.text ?? "");
    return { flavor: "struct", bases, members: structFields(type, lower) };
  }
  if (type.type !== "interface_type") return { flavor: "alias", bases: [type.text], members: [] };
  const bases = type.childrenOf("type_elem").map((element) => element.text);
  return { flavor: "interface", bases, members: lower.many(type.childrenOf("method_elem")) };
}

export const declarationRules: Rules = {
  package_clause: (node) => {
    const siblings = node.parent?.children ?? [];
    const comments = siblings.slice(0, siblings.indexOf(node));
    const buildTags = comments.filter((comment) => BUILD_TAG.test(comment.text));
    const above = commentAbove(node) ?? "";
    const apart = buildTags.map((tag) => tag.text.slice(2).trim()).filter((tag) => !above.includes(tag));
    const doc = [...apart, above].join("\n").trim();
    const { line } = node;
    const empty = { bases: [], members: [], endLine: line };
    return {
      kind: "class",
      line,
      flavor: "module",
      name: node.named[0]?.text ?? "",
      ...empty,
      ...declaredParts({ doc }),
    };
  },
  import_spec: (node) => {
    const module = node.field("path")?.text.slice(1, -1) ?? "";
    const alias = node.field("name")?.text ?? conventionalName(module);
    return { kind: "import", line: node.line, module, ...(alias === "." ? { wildcard: true } : { alias }) };
  },
  ...sameRule("function_declaration method_declaration method_elem func_literal", functionRule),
  ...sameRule("var_spec const_spec", specRule),
  ...sameRule("type_spec type_alias", (node, lower) => {
    const [identifier, type] = [node.field("name"), node.field("type")];
    if (!identifier || !type) return undefined;
    const { line, text } = identifier;
    return {
      kind: "class",
      line,
      name: text,
      endLine: node.endLine,
      ...contentsOf(type, lower),
      ...described(text, node),
    };
  }),
};
