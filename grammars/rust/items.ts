import type { BindingNode, CallNode, ClassNode, Declared, ImportNode, Node } from "../../src/syntax/shape.ts";
import type { TreeNode } from "../../src/syntax/tree.ts";
import { call } from "../builders.ts";
import { indexAmong } from "../comments.ts";
import { declaredParts, returning, sameRule, variable, variablesIn } from "../common-rules.ts";
import type { Lower, Rule, Rules } from "../lowering.ts";
import { tokenArguments } from "./tokens.ts";

const TEST_ATTRIBUTE =
  /^(?:(?:\w{1,40}::)?(?:test|bench|rstest)\b|cfg\(\s{0,40}(?:all\(\s{0,40}(?:[^()]{1,80},\s?)?)?test\s{0,40}[,)])/;
const BEFORE_ITEM = new Set(["attribute_item", "line_comment", "block_comment", "visibility_modifier"]);
const DECLARATION_TYPE = /_(?:item|declaration|definition)$/;

function annotationOf(item: TreeNode, lower: Lower): CallNode {
  const attribute = item.child("attribute");
  const args = [
    ...lower.many(attribute?.field("value")),
    ...tokenArguments(attribute?.field("arguments"), lower, false),
  ];
  return call(lower.one(attribute?.named[0]), args, "annotation");
}

function docText(comment: TreeNode): string {
  const text = comment.field("doc")?.text.trimEnd() ?? "";
  return comment.type === "block_comment" ? text.replace(/^[ \t]{0,200}\*? ?/gm, "") : text.replace(/^ /, "");
}

/** Attributes and doc comments stand before an item, as its siblings. */
function described(node: TreeNode, lower: Lower, keywords: string[] = []): Omit<Declared, "line"> {
  const siblings = node.parent?.children ?? [];
  const end = indexAmong(siblings, node);
  let start = end;
  while (BEFORE_ITEM.has(siblings[start - 1]?.type ?? "")) start--;
  const before = siblings.slice(start, end);
  const attributes = before.filter((sibling) => sibling.type === "attribute_item");
  const visibility = (node.child("visibility_modifier") ?? before.find((each) => each.type === "visibility_modifier"))
    ?.text;
  const modifiers = [...(visibility ? [visibility] : []), ...(visibility === "pub" ? ["export"] : []), ...keywords];
  if (attributes.some((item) => TEST_ATTRIBUTE.test(item.child("attribute")?.text ?? ""))) modifiers.push("test");
  const doc = before
    .filter((sibling) => sibling.field("outer"))
    .map(docText)
    .join("\n")
    .trim();
  return declaredParts({ annotations: attributes.map((item) => annotationOf(item, lower)), doc, modifiers });
}

const inlineBlock = (node: Node): Node[] => (node.kind === "block" ? node.body : [node]);

/** Makes the last expression of a body a `return`, through the arms of `if` and `match`. */
function withResult(node: TreeNode | undefined, lower: Lower): Node[] {
  if (!node) return [];
  if (node.type === "block") {
    const statements = node.named;
    const last = statements.at(-1);
    const isTail = last && !last.child(";") && !DECLARATION_TYPE.test(last.type);
    return isTail ? [...lower.many(statements.slice(0, -1)), ...withResult(last, lower)] : lower.many(statements);
  }
  if (["expression_statement", "else_clause", "unsafe_block"].includes(node.type))
    return withResult(node.named[0], lower);
  if (node.type === "if_expression") {
    const [body, otherwise] = [
      withResult(node.field("consequence"), lower),
      withResult(node.field("alternative"), lower),
    ];
    return [{ kind: "if", line: node.line, condition: lower.one(node.field("condition")), body, otherwise }];
  }
  if (node.type === "match_expression") return [matchOf(node, lower, (value) => withResult(value, lower))];
  const value = lower.one(node);
  return ["jump", "loop", "assign", "block"].includes(value.kind) ? inlineBlock(value) : [returning(value)];
}

export function matchOf(node: TreeNode, lower: Lower, bodyOf: (value: TreeNode | undefined) => Node[]): Node {
  const cases = (node.field("body")?.childrenOf("match_arm") ?? []).map((arm) => {
    return {
      kind: "case" as const,
      line: arm.line,
      patterns: lower.many(arm.field("pattern")),
      body: bodyOf(arm.field("value")),
    };
  });
  return { kind: "switch", line: node.line, subject: lower.one(node.field("value")), cases };
}

function parameterOf(node: TreeNode, lower: Lower): BindingNode[] {
  const pattern = node.field("pattern") ?? node;
  if (node.type === "self_parameter" || node.type === "attribute_item" || pattern.type === "self") return [];
  const binding = { ...variable(pattern, node.field("type")), ...described(node, lower) };
  return [pattern.type === "identifier" ? binding : { ...binding, name: "", members: variablesIn(lower.one(pattern)) }];
}

const functionRule: Rule = (node, lower) => {
  const identifier = node.field("name");
  const returns = node.field("return_type")?.text;
  const keywords = node.child("function_modifiers")?.children.map((keyword) => keyword.text);
  return {
    kind: "function",
    line: (identifier ?? node).line,
    ...(identifier && { name: identifier.text, ...described(node, lower, keywords) }),
    parameters: node.field("parameters")?.named.flatMap((each) => parameterOf(each, lower)) ?? [],
    ...(returns && { returns }),
    body: withResult(node.field("body"), lower),
    endLine: node.endLine,
  };
};

function typeOf(node: TreeNode, flavor: ClassNode["flavor"], bases: TreeNode[], lower: Lower): ClassNode {
  const written = node.field("name") ?? node.field("type") ?? node;
  const plain = written.type === "generic_type" || written.type === "reference_type" ? written.field("type") : written;
  const identifier = plain?.field("name") ?? plain ?? written;
  return {
    kind: "class",
    line: identifier.line,
    flavor,
    name: identifier.text,
    bases: bases.map((base) => base.text),
    members: lower.many(node.field("body")),
    endLine: node.endLine,
    ...described(node, lower),
  };
}

function bindingRule(...keywords: string[]): Rule {
  return (node, lower) => ({
    ...variable(node.field("name") ?? node, node.field("type"), lower.optional(node.field("value"))),
    ...(node.field("body") && { members: lower.many(node.field("body")) }),
    ...described(node, lower, keywords),
  });
}

const joined = (prefix: string, rest: string | undefined): string => [prefix, rest].filter(Boolean).join("::");

function importsOf(node: TreeNode, prefix: string): ImportNode[] {
  if (node.type === "use_list") return node.named.flatMap((each) => importsOf(each, prefix));
  if (node.type === "scoped_use_list")
    return node.fields("list").flatMap((list) => importsOf(list, joined(prefix, node.field("path")?.text)));
  const base = { kind: "import" as const, line: node.line };
  if (node.type === "use_wildcard") return [{ ...base, module: joined(prefix, node.named[0]?.text), wildcard: true }];
  const written = (node.type === "use_as_clause" ? node.field("path") : node)?.text;
  const parts = joined(prefix, written === "self" && prefix ? "" : written)
    .split("::")
    .filter(Boolean);
  const name = parts.pop() ?? "";
  const alias = node.field("alias")?.text ?? name;
  return [
    parts.length > 0
      ? { ...base, module: parts.join("::"), names: [{ name, alias }] }
      : { ...base, module: name, alias },
  ];
}

export const itemRules: Rules = {
  inner_attribute_item: annotationOf,
  ...sameRule("function_item function_signature_item closure_expression", functionRule),
  ...sameRule("struct_item union_item", (node, lower) => typeOf(node, "struct", [], lower)),
  enum_item: (node, lower) => typeOf(node, "enum", [], lower),
  trait_item: (node, lower) => typeOf(node, "interface", node.field("bounds")?.named ?? [], lower),
  impl_item: (node, lower) => typeOf(node, "extension", node.fields("trait"), lower),
  type_item: (node, lower) => typeOf(node, "alias", node.fields("type"), lower),
  mod_item: (node, lower) => {
    const module = typeOf(node, "module", [], lower);
    if (node.field("body") || module.modifiers?.includes("test")) return module;
    const isPublic = module.modifiers?.includes("export");
    return {
      kind: "import",
      line: module.line,
      module: `self::${module.name}`,
      alias: module.name,
      ...(isPublic && { reexport: true }),
    };
  },
  ...sameRule("field_declaration enum_variant", bindingRule()),
  const_item: bindingRule("const"),
  static_item: bindingRule("static"),
  ordered_field_declaration_list: (node, lower) =>
    node
      .fields("type")
      .map((type, index) => ({ ...variable(type, type), name: String(index), ...described(type, lower) })),
  use_declaration: (node, lower) => {
    if (described(node, lower).modifiers?.includes("test")) return undefined;
    const imports = node.fields("argument").flatMap((argument) => importsOf(argument, ""));
    return node.child("visibility_modifier") ? imports.map((each) => ({ ...each, reexport: true })) : imports;
  },
  extern_crate_declaration: (node, lower) => {
    const module = node.field("name")?.text ?? "";
    const wildcard = described(node, lower).annotations?.some(
      ({ callee }) => callee.kind === "name" && callee.name === "macro_use",
    );
    return {
      kind: "import",
      line: node.line,
      module,
      alias: node.field("alias")?.text ?? module,
      ...(wildcard && { wildcard }),
    };
  },
};
