import type { Grammar } from "../../src/syntax/grammar.ts";
import type { CallNode, CaseNode, Node } from "../../src/syntax/shape.ts";
import type { TreeNode } from "../../src/syntax/tree.ts";
import {
  call,
  constant,
  decodeEscapes,
  drop,
  field,
  identifier,
  indexed,
  interpolated,
  member,
  name,
  namedField,
  number,
  path,
  string,
  withTypeArguments,
} from "../builders.ts";
import {
  arrayRule,
  assignmentRule,
  ifRule,
  joiningFallthrough,
  jumpRule,
  operationRule,
  sameRule,
  spreadRule,
  thisRule,
  variable,
  variablesIn,
  whileRule,
} from "../common-rules.ts";
import { type Lower, lowering, type Rule } from "../lowering.ts";
import { declarationRules } from "./declarations.ts";
import { moduleRules } from "./modules.ts";
import { scriptBlocks } from "./script-blocks.ts";

function callOf(node: TreeNode, callee: TreeNode | undefined, lower: Lower, flavor?: CallNode["flavor"]): CallNode {
  const made = call(lower.one(callee), lower.many(node.field("arguments")), flavor);
  return withTypeArguments(made, node.field("type_arguments"));
}

const pairRule: Rule = (node, lower) => {
  const key = node.field("key") ?? node;
  const value = lower.one(node.field("value"));
  const isPlain = key.type !== "string" && key.type !== "computed_property_name";
  return isPlain ? namedField(key.text, value, key.line) : field(lower.one(key), value);
};

const templateRule: Rule = (node, lower) => {
  const parts = node.named.map((part) =>
    part.type === "template_substitution"
      ? lower.one(part)
      : string(decodeEscapes(part.text.replaceAll("\r\n", "\n")), part.line),
  );
  return interpolated(parts, node.line);
};

const elementRule: Rule = (node, lower) => {
  const tag = node.field("open_tag") ?? node;
  const callee = path(tag.field("name")?.text ?? "", tag.line);
  const children = tag === node ? [] : node.named.filter((child) => !child.role);
  return call(callee, lower.many([...tag.fields("attribute"), ...children]), "element");
};

const switchRule: Rule = (node, lower) => {
  const arms = (node.field("body")?.named ?? []).map((arm): CaseNode => {
    return {
      kind: "case",
      line: arm.line,
      patterns: lower.many(arm.field("value")),
      body: lower.many(arm.fields("body")),
    };
  });
  return { kind: "switch", line: node.line, subject: lower.one(node.field("value")), cases: joiningFallthrough(arms) };
};

const tryRule: Rule = (node, lower) => {
  const handlers = node.fields("handler").map((clause): CaseNode => {
    const caught = clause.field("parameter");
    const body = lower.many(clause.field("body"));
    return { kind: "case", line: clause.line, patterns: [], ...(caught && { variable: variable(caught) }), body };
  });
  return { kind: "try", line: node.line, body: lower.many([node.field("body"), node.field("finalizer")]), handlers };
};

const lower = lowering({
  ...declarationRules,
  ...moduleRules,
  ...sameRule("comment decorator type_annotation type_arguments type_parameters index_signature import_alias", drop),
  ...sameRule("identifier super import", identifier),
  this: thisRule,
  meta_property: (node) => path(node.text, node.line),
  number,
  true: constant(true),
  false: constant(false),
  ...sameRule("null undefined", constant(null)),
  string: (node) => string(decodeEscapes(node.text.slice(1, -1)), node.line),
  regex: (node) => string(node.field("pattern")?.text ?? "", node.line),
  template_string: templateRule,
  member_expression: (node, lower) => member(lower.one(node.field("object")), node.field("property")),
  subscript_expression: (node, lower) =>
    indexed(lower.one(node.field("object")), lower.one(node.field("index")), node.line),
  call_expression: (node, lower) => callOf(node, node.field("function"), lower),
  new_expression: (node, lower) => callOf(node, node.field("constructor"), lower, "new"),
  ...sameRule("as_expression satisfies_expression", (node, lower) => lower.many(node.named[0])),
  ...sameRule("object object_pattern", (node, lower) => ({
    kind: "object",
    line: node.line,
    fields: lower.many(node.children),
  })),
  ...sameRule("pair pair_pattern", pairRule),
  ...sameRule("shorthand_property_identifier shorthand_property_identifier_pattern", (node) =>
    namedField(node.text, name(node.text, node.line), node.line),
  ),
  ...sameRule("assignment_pattern object_assignment_pattern", (node, lower) => lower.many(node.field("left"))),
  ...sameRule("array array_pattern", arrayRule),
  ...sameRule("spread_element rest_pattern", spreadRule),
  ...sameRule("binary_expression unary_expression update_expression", operationRule),
  sequence_expression: (node, lower) => ({ kind: "block", line: node.line, body: lower.many(node.children) }),
  ...sameRule("assignment_expression augmented_assignment_expression", assignmentRule),
  ...sameRule("jsx_element jsx_self_closing_element", elementRule),
  jsx_attribute: (node, lower) => {
    const [key, written] = node.named;
    const value: Node = written ? lower.one(written) : { kind: "literal", line: node.line, value: true };
    return namedField(key?.text ?? "", value, node.line);
  },
  jsx_text: (node) => (node.text.trim() ? string(node.text.trim(), node.line) : undefined),
  ...sameRule("if_statement ternary_expression", ifRule),
  ...sameRule("while_statement do_statement", whileRule),
  for_statement: (node, lower) => {
    const [condition] = lower.many(node.fields("condition"));
    const body = lower.many([node.field("body"), node.field("increment")]);
    return [
      ...lower.many(node.fields("initializer")),
      { kind: "loop", line: node.line, variables: [], ...(condition && { condition }), body },
    ];
  },
  for_in_statement: (node, lower) => ({
    kind: "loop",
    line: node.line,
    variables: variablesIn(lower.one(node.field("left"))),
    over: lower.one(node.field("right")),
    body: lower.many(node.field("body")),
  }),
  switch_statement: switchRule,
  try_statement: tryRule,
  return_statement: jumpRule("return"),
  throw_statement: jumpRule("throw"),
  yield_expression: jumpRule("yield"),
  break_statement: jumpRule("break"),
  continue_statement: jumpRule("continue"),
});

const BEFORE_GENERIC_SIGNATURE = /(?<=[\w>\]])(?=\r?\n[ \t]{1,40}<[A-Z][^\n]{0,200}>\()/g;

/** Without a semicolon, the grammar takes the `<T>` of a call signature for arguments of the type on the line above. */
const withSignaturesApart = (source: string) => source.replace(BEFORE_GENERIC_SIGNATURE, ";");

const FLOW_PRAGMA = /^[ \t]{0,8}(?:\/\/|\/?\*{1,2}) ?@flow\b/m;
const HEADER_LENGTH = 2000;
/** The marks of maybe types, exact objects and `import typeof`, which TypeScript lacks. */
const ONLY_IN_FLOW = /(?<=[:,=>] |\w<)\?(?=[\w{([])|(?<=\{)\|(?=\s)|(?<=\s)\|(?=\})|(?<=\bimport type)of\b/g;

export const isFlow = (source: string): boolean => FLOW_PRAGMA.test(source.slice(0, HEADER_LENGTH));

/** Flow's annotations are near enough to TypeScript's. A file's pragma chooses this; the ending only names it. */
export const flow: Grammar = {
  language: "javascript",
  extensions: [".flow"],
  wasm: "tsx",
  prepare: (source) => source.replace(ONLY_IN_FLOW, (mark) => " ".repeat(mark.length)),
  lower,
};

export const javascriptFamily: Grammar[] = [
  { language: "javascript", extensions: [".js", ".mjs", ".cjs", ".jsx"], wasm: "javascript", lower },
  {
    language: "typescript",
    extensions: [".ts", ".mts", ".cts"],
    wasm: "typescript",
    prepare: withSignaturesApart,
    lower,
  },
  { language: "typescript", extensions: [".tsx"], wasm: "tsx", lower },
  { language: "typescript", extensions: [".vue", ".svelte"], wasm: "typescript", prepare: scriptBlocks, lower },
];
