import { operation } from "../builders.ts";
import { binding } from "../c-family/declarations.ts";
import { arm, jump, switchOf, tryStatement } from "../c-family/statements.ts";
import { ifRule } from "../common-rules.ts";
import type { Rule, Rules } from "../lowering.ts";

const branch: Rule = (node, lower) => {
  const condition = lower.one(node.field("condition"));
  return {
    kind: "if",
    line: node.line,
    condition: node.type.startsWith("unless") ? operation("!", [condition], node.line) : condition,
    body: lower.many(node.field("consequence") ?? node.field("body")),
    otherwise: lower.many(node.field("alternative")),
  };
};

const repetition: Rule = (node, lower) => {
  const tested = lower.one(node.field("condition"));
  const condition = node.type.startsWith("until") ? operation("!", [tested], node.line) : tested;
  return { kind: "loop", line: node.line, variables: [], condition, body: lower.many(node.field("body")) };
};

const selection: Rule = (node, lower) => {
  const fallback = node.child("else");
  const arms = lower.many(node.childrenOf("when", "in_clause"));
  if (fallback) arms.push(arm(fallback, [], lower.many(fallback)));
  return switchOf(node, lower.optional(node.field("value")), arms);
};

const selected: Rule = (node, lower) => arm(node, lower.many(node.fields("pattern")), lower.many(node.field("body")));

const guarded: Rule = (node, lower) =>
  node.child("rescue", "ensure") ? tryStatement(node, lower) : lower.many(node.named);

export const statements: Rules = {
  if: branch,
  elsif: branch,
  unless: branch,
  if_modifier: branch,
  unless_modifier: branch,
  conditional: ifRule,
  while: repetition,
  until: repetition,
  while_modifier: repetition,
  until_modifier: repetition,
  for: (node, lower) => ({
    kind: "loop",
    line: node.line,
    variables: [binding(node.field("pattern"))],
    over: lower.one(node.field("value")),
    body: lower.many(node.field("body")),
  }),
  case: selection,
  case_match: selection,
  when: selected,
  in_clause: selected,
  body_statement: guarded,
  begin: guarded,
  rescue(node, lower) {
    const variable = node.field("variable")?.named[0];
    return arm(
      node,
      lower.many(node.field("exceptions")),
      lower.many(node.field("body")),
      variable && binding(variable),
    );
  },
  rescue_modifier: (node, lower) => ({
    kind: "try",
    line: node.line,
    body: lower.many(node.field("body")),
    handlers: [arm(node, [], lower.many(node.field("handler")))],
  }),
  return: jump("return"),
  yield: jump("yield"),
  break: jump("break"),
  next: jump("continue"),
};
