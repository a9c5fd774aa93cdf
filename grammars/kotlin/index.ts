import type { Grammar } from "../../src/syntax/grammar.ts";
import type { Node } from "../../src/syntax/shape.ts";
import {
  boolean,
  call,
  constant,
  decodeEscapes,
  identifier,
  interpolated,
  member,
  name,
  namedField,
  number,
  string,
  withTypeArguments,
} from "../builders.ts";
import { binding, functionNode, returningLast, typePath } from "../c-family/declarations.ts";
import { binary, character, only, parenthesized, subscript, unary, withSuffix } from "../c-family/expressions.ts";
import { after, arm, except, jump, switchOf, together, tryStatement } from "../c-family/statements.ts";
import { arrayRule, assignmentRule, spreadRule, thisRule } from "../common-rules.ts";
import { lowering, type Rule } from "../lowering.ts";
import { declarations, variableOf } from "./declarations.ts";

const LEADING_NAME = /^[A-Za-z_]\w*/;

/** The grammar reads these keywords as identifiers. */
const KEYWORDS = new Map<string, Rule>([
  ["true", boolean],
  ["false", boolean],
  ["null", constant(null)],
  ["break", jump("break")],
  ["continue", jump("continue")],
]);

/** The grammar reads `$name` as the text `$` followed by more text. */
const text: Rule = (node, lower) => {
  const { named } = node;
  const parts = named.flatMap((part, index): Node | Node[] => {
    if (part.type === "interpolation") return lower.many(part);
    if (part.type === "escape_sequence") return string(decodeEscapes(part.text), part.line);
    const next = named[index + 1];
    if (part.text === "$" && next?.type === "string_content" && LEADING_NAME.test(next.text)) return [];
    const variable = named[index - 1]?.text === "$" ? LEADING_NAME.exec(part.text)?.[0] : undefined;
    if (!variable) return string(part.text, part.line);
    const rest = part.text.slice(variable.length);
    return [name(variable, part.line), ...(rest ? [string(rest, part.line)] : [])];
  });
  return interpolated(parts, node.line);
};

const invocation: Rule = (node, lower) => {
  const args = lower.many([node.child("value_arguments"), node.child("annotated_lambda")?.child("lambda_literal")]);
  return withSuffix(lower.one(node.named[0]), (callee) => {
    // `f(a) { … }` parses as a call of a call.
    if (callee.kind === "call" && !node.child("value_arguments")) return { ...callee, args: [...callee.args, ...args] };
    return withTypeArguments(call(callee, args), node.child("type_arguments"));
  });
};

const repetition: Rule = (node, lower) => ({
  kind: "loop",
  line: node.line,
  variables: [],
  condition: lower.one(node.field("condition")),
  body: lower.many(node.named.filter((part) => part.role !== "condition")),
});

const DOLLAR_PREFIX = /(?<=[\s(=,])\${2,9}(?="[^\s),])/g;
const WHEN_GUARD = /^([ \t]{0,80}!?is [\w.<>*?]{1,200}) if [^\n]{1,300}?(?= ->)/gm;
const EMPTY_ARRAY = /= \[\]/g;
const COMMENT_IN_ARRAY = /(\[\n)[ \t]{0,80}\/\/[^\n]{0,300}/g;
/** A primary constructor on a line of its own, as ktfmt writes it, with any annotations between. */
const WRAPPED_CONSTRUCTOR =
  /(\bclass \w{1,80}(?:<[^\n]{1,200}>)?)((?:\r?\n[ \t]{0,80}@[\w.]{1,80}(?:\([^\n]{0,200}\))?){0,5}\r?\n[ \t]{0,80}(?:@\w{1,40} )?(?:(?:private|internal|protected|public) )?constructor\()/g;

/** Moves the line breaks into the parentheses, so that later lines keep their numbers. */
const joinConstructor = (_all: string, head: string, rest: string) =>
  head + rest.replace(/\r?\n/g, " ") + rest.replace(/[^\n]/g, "");

/** Drops what the grammar lacks, any one of which can cost the whole file. */
function withoutNewerSyntax(source: string): string {
  return source
    .replace(DOLLAR_PREFIX, "")
    .replace(WRAPPED_CONSTRUCTOR, joinConstructor)
    .replace(WHEN_GUARD, "$1")
    .replace(EMPTY_ARRAY, "= arrayOf()")
    .replace(COMMENT_IN_ARRAY, "$1");
}

export const kotlin: Grammar = {
  language: "kotlin",
  extensions: [".kt", ".kts"],
  wasm: "kotlin",
  prepare: withoutNewerSyntax,
  lower: lowering({
    ...declarations,
    if_expression(node, lower) {
      const otherwise = after(node, "else");
      const body = after(node, ")").filter((part) => !otherwise.includes(part));
      const condition = lower.one(node.field("condition"));
      return { kind: "if", line: node.line, condition, body: lower.many(body), otherwise: lower.many(otherwise) };
    },
    for_statement(node, lower) {
      const variables = (node.child("multi_variable_declaration") ?? node).childrenOf("variable_declaration");
      const [over, ...body] = after(node, "in");
      return {
        kind: "loop",
        line: node.line,
        variables: variables.map(variableOf),
        over: lower.one(over),
        body: lower.many(body),
      };
    },
    while_statement: repetition,
    do_while_statement: repetition,
    when_expression: (node, lower) =>
      switchOf(
        node,
        lower.optional(node.child("when_subject")?.named.at(-1)),
        lower.many(node.childrenOf("when_entry")),
      ),
    when_entry: (node, lower) => arm(node, lower.many(node.fields("condition")), lower.many(after(node, "->"))),
    try_expression: tryStatement,
    catch_block: (node, lower) =>
      arm(node, [typePath(after(node, ":")[0])], lower.many(node.child("block")), binding(node.child("identifier"))),
    return_expression: jump("return"),
    throw_expression: jump("throw"),

    identifier: (node, lower) => (KEYWORDS.get(node.text) ?? identifier)(node, lower),
    this_expression: thisRule,
    super_expression: (node) => name("super", node.line),
    user_type: typePath,
    number_literal: number,
    float_literal: number,
    character_literal: character,
    string_literal: text,
    multiline_string_literal: text,
    collection_literal: arrayRule,
    parenthesized_expression: (node, lower) => parenthesized(together(lower.many(node.named), node.line)),
    navigation_expression: (node, lower) =>
      withSuffix(lower.one(node.named[0]), (object) => member(object, node.children.at(-1))),
    callable_reference: typePath,
    index_expression: subscript,
    call_expression: invocation,
    value_argument(node, lower) {
      const value = lower.one(node.named.at(-1));
      return node.child("=") ? namedField(node.named[0]?.text ?? "", value, node.line) : value;
    },
    spread_expression: spreadRule,
    lambda_literal(node, lower) {
      const parameters = node.child("lambda_parameters")?.named.map(variableOf) ?? [];
      return functionNode(node, undefined, parameters, returningLast(lower.many(except(node, "lambda_parameters"))));
    },
    assignment: assignmentRule,
    binary_expression: binary,
    infix_expression: binary,
    range_expression: binary,
    in_expression: binary,
    is_expression: binary,
    as_expression: only("left"),
    unary_expression: (node, lower) => (node.child("!!") ? lower.many(node.named) : unary(node, lower)),
  }),
};
