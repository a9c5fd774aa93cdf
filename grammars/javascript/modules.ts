import type { ImportNode, Node } from "../../src/syntax/shape.ts";
import type { TreeNode } from "../../src/syntax/tree.ts";
import { member, name } from "../builders.ts";
import type { Rules } from "../lowering.ts";

export const unquoted = (node: TreeNode | undefined): string =>
  node?.type === "string" ? node.text.slice(1, -1) : (node?.text ?? "");

function namesOf(specifiers: TreeNode[]): { name: string; alias: string }[] {
  return specifiers.map((each) => ({
    name: unquoted(each.field("name")),
    alias: unquoted(each.field("alias") ?? each.field("name")),
  }));
}

function importAt(node: TreeNode, source: TreeNode | undefined, typeOnly: boolean): ImportNode {
  return { kind: "import", line: node.line, module: unquoted(source), ...(typeOnly && { typeOnly }) };
}

const allTypes = (specifiers: TreeNode[]): boolean =>
  specifiers.length > 0 && specifiers.every((each) => each.child("type"));

/** The import that `const target = require("…")` or `require("…").name` stands for. */
export function requiredBy(declarator: TreeNode): ImportNode | undefined {
  const [target, value] = [declarator.field("name"), declarator.field("value")];
  const property = value?.type === "member_expression" ? value.field("property") : undefined;
  const required = property ? value?.field("object") : value;
  const source = required?.field("arguments")?.named[0];
  if (!target || source?.type !== "string" || required?.field("function")?.text !== "require") return undefined;
  const imported = importAt(declarator, source, false);
  if (target.type === "identifier") {
    return property
      ? { ...imported, names: [{ name: property.text, alias: target.text }] }
      : { ...imported, alias: target.text };
  }
  if (property || target.type !== "object_pattern") return undefined;
  const names = target.named.map((each) => ({
    name: unquoted(each.field("key") ?? each.field("left") ?? each),
    alias: (each.field("value") ?? each.field("left") ?? each).text,
  }));
  return { ...imported, names };
}

export const moduleRules: Rules = {
  import_statement: (node) => {
    const clause = node.child("import_clause", "import_require_clause");
    const specifiers = clause?.child("named_imports")?.named ?? [];
    const first = clause?.child("identifier")?.text;
    const typeOnly = node.child("type") !== undefined || (!first && allTypes(specifiers));
    const imported = importAt(node, node.field("source") ?? clause?.field("source"), typeOnly);
    if (clause?.type === "import_require_clause") return { ...imported, alias: first };
    const alias = clause?.child("namespace_import")?.named[0]?.text;
    const names = [...(first ? [{ name: "default", alias: first }] : []), ...namesOf(specifiers)];
    return { ...imported, ...(alias && { alias }), ...(names.length > 0 && { names }) };
  },
  export_statement: (node, lower) => {
    const { line } = node;
    if (node.field("declaration")) return lower.many(node.field("declaration"));
    const value = lower.optional(node.field("value"));
    if (value) return { kind: "binding", line, name: "default", value, modifiers: ["export", "default"] };
    if (node.child("=")) {
      const target: Node = { ...member(name("module", line), undefined), name: "exports" };
      return { kind: "assign", line, target, value: lower.one(node.named[0]) };
    }
    const specifiers = node.child("export_clause")?.named;
    if (!specifiers && !node.field("source")) return undefined;
    const typeOnly = node.child("type") !== undefined || allTypes(specifiers ?? []);
    const exported: ImportNode = { ...importAt(node, node.field("source"), typeOnly), reexport: true };
    if (specifiers) return { ...exported, names: namesOf(specifiers) };
    const alias = node.child("namespace_export")?.children.at(-1);
    return alias ? { ...exported, alias: unquoted(alias) } : { ...exported, wildcard: true };
  },
};
