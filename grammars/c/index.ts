import type { Grammar } from "../../src/syntax/grammar.ts";
import type { Node } from "../../src/syntax/shape.ts";
import type { TreeNode } from "../../src/syntax/tree.ts";
import {
  boolean,
  call,
  constant,
  drop,
  field,
  identifier,
  member,
  name,
  namedField,
  number,
  string,
  withTypeArguments,
} from "../builders.ts";
import { functionNode, typePath } from "../c-family/declarations.ts";
import { withoutConditionals } from "../c-family/directives.ts";
import { binary, character, only, subscript, textOf, unary } from "../c-family/expressions.ts";
import { after, arm, jump, statements } from "../c-family/statements.ts";
import { assignmentRule, ifRule, thisRule } from "../common-rules.ts";
import { type Lower, lowering, type Rule } from "../lowering.ts";
import { declarations, parametersOf, variableOf } from "./declarations.ts";

const TEXT = new Set(["string_content", "escape_sequence"]);
const CAST = /^(?:static|dynamic|const|reinterpret|qobject)_cast$/;

/** Macros that expand to nothing that we read, and that derail the parser where they stand. */
const DECORATIONS = new RegExp(
  [
    /\b(?:Q_OBJECT|Q_GADGET|Q_INVOKABLE|Q_EMIT|QT_(?:BEGIN|END)_NAMESPACE|G_(?:BEGIN|END)_DECLS|G_GNUC_UNUSED)\b/,
    /\b(?:__(?:BEGIN|END)_DECLS|WINAPI|CALLBACK|APIENTRY)\b(?= {1,9}\w|\r?\n)/,
    /\b[A-Z][A-Z\d_]{0,40}_(?:EXPORT|API|EXTERN|INLINE)\b(?= {1,9}[A-Za-z])/,
    /(?<=^ABSL_FLAG\()[\w:<> ]{1,60},/,
    /(?<=(?:public|private|protected) )(?:slots|Q_SLOTS)\b/,
    /^[ \t]{0,20}(?:(?:signals|Q_SIGNALS):|emit(?= \w)|Q_(?:PROPERTY|ENUM|CLASSINFO|INTERFACES|DISABLE_COPY)\(.{0,400}\)(?=;?\r?$))/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "gm",
);

function prepare(text: string): string {
  return withoutConditionals(text).replace(DECORATIONS, (macro, at: number, all: string) =>
    all.endsWith("define ", at) ? macro : "",
  );
}

function withoutTemplate(node: TreeNode | undefined): TreeNode | undefined {
  return node?.type.startsWith("template_") ? node.field("name") : node;
}

/** The grammar nests `a::b::c` to the right. */
const qualified: Rule = (node) => {
  let lowered: Node | undefined;
  let rest: TreeNode | undefined = node;
  while (rest) {
    const isQualified: boolean = rest.type === "qualified_identifier";
    const part = withoutTemplate(isQualified ? rest.field("scope") : rest);
    if (part) lowered = lowered ? member(lowered, part) : name(part.text, part.line);
    rest = isQualified ? rest.field("name") : undefined;
  }
  return lowered;
};

function templateArgumentsOf(callee: TreeNode | undefined): TreeNode | undefined {
  const inner = callee?.type === "qualified_identifier" ? callee.field("name") : callee?.field("field");
  return inner ? templateArgumentsOf(inner) : callee?.child("template_argument_list");
}

function initializer(node: TreeNode | undefined, lower: Lower, type?: string): Node {
  const items = lower.many(node?.named);
  const line = node?.line ?? 1;
  const isObject = items.some((item) => item.kind === "field");
  return isObject ? { kind: "object", line, type, fields: items } : { kind: "array", line, type, items };
}

const text: Rule = (node, lower) => textOf(node, lower, TEXT);

const lower = lowering({
  ...statements,
  ...declarations,
  preproc_call: drop,
  friend_declaration: drop,
  for_range_loop(node, lower) {
    const variable = variableOf(node);
    const over = lower.one(node.field("right"));
    return {
      kind: "loop",
      line: node.line,
      variables: variable ? [variable] : [],
      over,
      body: lower.many(node.field("body")),
    };
  },
  case_statement: (node, lower) => arm(node, lower.many(node.field("value")), lower.many(after(node, ":"))),
  catch_clause(node, lower) {
    const caught = node.field("parameters")?.child("parameter_declaration");
    return arm(
      node,
      caught ? [typePath(caught.field("type"))] : [],
      lower.many(node.field("body")),
      variableOf(caught),
    );
  },
  co_return_statement: jump("return"),

  identifier,
  this: thisRule,
  true: boolean,
  false: boolean,
  null: constant(null),
  number_literal: number,
  char_literal: character,
  string_literal: text,
  concatenated_string: text,
  raw_string_literal: (node) => string(node.child("raw_string_content")?.text ?? "", node.line),
  user_defined_literal: (node, lower) => lower.one(node.named[0]),
  qualified_identifier: qualified,
  template_function: only("name"),
  field_expression: (node, lower) => member(lower.one(node.field("argument")), withoutTemplate(node.field("field"))),
  subscript_expression: subscript,
  call_expression(node, lower) {
    const callee = node.field("function");
    const args = lower.many(node.field("arguments"));
    if (callee?.type === "template_function" && CAST.test(callee.field("name")?.text ?? "")) return args;
    const lowered = callee?.type === "primitive_type" ? typePath(callee) : lower.one(callee);
    return withTypeArguments(call(lowered, args), templateArgumentsOf(callee));
  },
  new_expression(node, lower) {
    const type = node.field("type");
    const created = call(typePath(type), lower.many(node.field("arguments")?.named), "new");
    return withTypeArguments(created, templateArgumentsOf(type));
  },
  sizeof_expression: (node) => call(name("sizeof", node.line), []),
  initializer_list: (node, lower) => initializer(node, lower),
  compound_literal_expression: (node, lower) => initializer(node.field("value"), lower, node.field("type")?.text),
  initializer_pair(node, lower) {
    const designator = node.fields("designator").at(-1);
    const value = lower.one(node.field("value"));
    if (designator?.type === "subscript_designator") return field(lower.one(designator), value);
    return namedField(designator?.text.replace(".", "") ?? "", value, node.line);
  },
  lambda_expression: (node, lower) =>
    functionNode(
      node,
      undefined,
      parametersOf(node.field("declarator")?.field("parameters"), lower),
      lower.many(node.field("body")),
    ),
  assignment_expression: assignmentRule,
  binary_expression: binary,
  unary_expression: unary,
  update_expression: unary,
  pointer_expression: unary,
  conditional_expression: ifRule,
  cast_expression: only("value"),
});

export const c: Grammar = { language: "c", extensions: [".c"], wasm: "c", prepare, lower };

/** A `.h` file may hold either language, and the C++ grammar reads nearly all of C. */
export const cHeader: Grammar = { ...c, extensions: [".h"], wasm: "cpp" };

export const cpp: Grammar = {
  ...cHeader,
  language: "cpp",
  extensions: [".cpp", ".cc", ".cxx", ".c++", ".hpp", ".hh", ".hxx"],
};
