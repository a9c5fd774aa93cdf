import type { BindingNode, CallNode, ImportNode, Node } from "../../src/syntax/shape.ts";
import type { TreeNode } from "../../src/syntax/tree.ts";
import { asAnnotation } from "../builders.ts";
import { declaredParts, returning, variable } from "../common-rules.ts";
import type { Lower, Rules } from "../lowering.ts";

const SPLATS = new Map([
  ["list_splat_pattern", "rest"],
  ["dictionary_splat_pattern", "keywords"],
]);

function parameterOf(node: TreeNode, lower: Lower): BindingNode[] {
  if (node.type.endsWith("_separator")) return [];
  const pattern = node.field("name") ?? (node.type === "typed_parameter" ? node.named[0] : node) ?? node;
  const splat = SPLATS.get(pattern.type);
  const binding = variable(
    (splat && pattern.named[0]) || pattern,
    node.field("type"),
    lower.optional(node.field("value")),
  );
  const annotations = annotatedWith(node.field("type"), lower);
  return [{ ...binding, ...declaredParts({ annotations, modifiers: splat ? [splat] : [] }) }];
}

function parametersOf(definition: TreeNode, lower: Lower): BindingNode[] {
  return definition.field("parameters")?.named.flatMap((each) => parameterOf(each, lower)) ?? [];
}

/** The calls in `Annotated[T, …]`, which are what other languages write as annotations. */
export function annotatedWith(type: TreeNode | undefined, lower: Lower): CallNode[] {
  if (!type?.text.includes("Annotated[")) return [];
  const callsIn = (node: TreeNode): TreeNode[] => (node.type === "call" ? [node] : node.children.flatMap(callsIn));
  return lower.many(callsIn(type)).flatMap((made) => (made.kind === "call" ? [{ ...made, flavor: "annotation" }] : []));
}

function decoratorsOf(definition: TreeNode, lower: Lower): CallNode[] {
  const decorators =
    definition.parent?.type === "decorated_definition" ? definition.parent.childrenOf("decorator") : [];
  return decorators.map((decorator) => asAnnotation(lower.one(decorator.named[0])));
}

function docstringOf(definition: TreeNode, lower: Lower): string | undefined {
  const first = definition.field("body")?.named[0];
  const literal = first?.type === "expression_statement" ? first.child("string", "concatenated_string") : undefined;
  const text = lower.optional(literal);
  if (text?.kind !== "string") return undefined;
  const [summary = "", ...rest] = text.value.split("\n");
  const indents = rest.filter((line) => line.trim()).map((line) => line.length - line.trimStart().length);
  const indent = indents.reduce((least, each) => Math.min(least, each), Number.POSITIVE_INFINITY);
  return [summary, ...rest.map((line) => line.slice(indent))].join("\n").trim();
}

function isInClass(definition: TreeNode): boolean {
  const statement = definition.parent?.type === "decorated_definition" ? definition.parent : definition;
  return statement.parent?.parent?.type === "class_definition";
}

function importAt(node: TreeNode, module: string): ImportNode {
  let guard = node.parent;
  while (guard && !(guard.role === "consequence" && guard.parent?.field("condition")?.text.endsWith("TYPE_CHECKING"))) {
    guard = guard.parent;
  }
  return { kind: "import", line: node.line, module, ...(guard && { typeOnly: true }) };
}

function importedNames(node: TreeNode): { name: string; alias: string }[] {
  return node
    .fields("name")
    .map((each) => ({ name: (each.field("name") ?? each).text, alias: (each.field("alias") ?? each).text }));
}

export const declarationRules: Rules = {
  decorated_definition: (node, lower) => lower.many(node.field("definition")),
  function_definition: (node, lower) => {
    const identifier = node.field("name") ?? node;
    const parameters = parametersOf(node, lower);
    if (parameters[0]?.name === "self") parameters.shift();
    const returns = node.field("return_type")?.text;
    const modifiers = node.child("async") ? ["async"] : [];
    return {
      kind: "function",
      line: identifier.line,
      name: identifier.text === "__init__" && isInClass(node) ? "constructor" : identifier.text,
      parameters,
      ...(returns && { returns }),
      body: lower.many(node.field("body")),
      endLine: node.endLine,
      ...declaredParts({ annotations: decoratorsOf(node, lower), doc: docstringOf(node, lower), modifiers }),
    };
  },
  lambda: (node, lower) => {
    const parameters = parametersOf(node, lower);
    const body: Node[] = [returning(lower.one(node.field("body")))];
    return { kind: "function", line: node.line, parameters, body, endLine: node.endLine };
  },
  class_definition: (node, lower) => {
    const identifier = node.field("name") ?? node;
    const bases = node.field("superclasses")?.named.filter((base) => base.type !== "keyword_argument") ?? [];
    return {
      kind: "class",
      line: identifier.line,
      flavor: "class",
      name: identifier.text,
      bases: bases.map((base) => base.text),
      members: lower.many(node.field("body")),
      endLine: node.endLine,
      ...declaredParts({ annotations: decoratorsOf(node, lower), doc: docstringOf(node, lower) }),
    };
  },
  type_alias_statement: (node) => {
    const [left, right] = node.named;
    const name = left?.text.split("[")[0] ?? "";
    return {
      kind: "class",
      line: node.line,
      flavor: "alias",
      name,
      bases: [right?.text ?? ""],
      members: [],
      endLine: node.endLine,
    };
  },
  import_statement: (node) => importedNames(node).map(({ name, alias }) => ({ ...importAt(node, name), alias })),
  future_import_statement: (node) => ({ ...importAt(node, "__future__"), names: importedNames(node) }),
  import_from_statement: (node) => ({
    ...importAt(node, node.field("module_name")?.text ?? ""),
    ...(node.child("wildcard_import") ? { wildcard: true } : { names: importedNames(node) }),
  }),
};
