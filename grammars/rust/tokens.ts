import type { Node } from "../../src/syntax/shape.ts";
import type { TreeNode } from "../../src/syntax/tree.ts";
import { call, field, indexed, interpolated, member, name, namedField, operation, string } from "../builders.ts";
import { isComment } from "../comments.ts";
import type { Lower } from "../lowering.ts";

const PLACEHOLDER = /\{\{|\{([A-Za-z_]\w{0,80})(?::[^{}]{0,20})?\}/g;
const WORD = /^[A-Za-z_]/;
const KEYWORDS = new Set(
  "mut ref move async await let static const pub if else match return dyn unsafe in for".split(" "),
);
const OPERATORS = new Set(["+", "==", "!=", "&&", "||", "|", "..", "..="]);
const PREFIXES = new Set(["&", "*", "%", "?", "#", "$"]);
/** A longer chain of calls or operators is cut, so that a flat list of tokens cannot become a deep tree. */
const LONGEST_CHAIN = 200;

const opening = (token: TreeNode | undefined): string | undefined =>
  token?.type === "token_tree" ? token.children[0]?.type : undefined;

/** The parser leaves what macros and attributes take as bare tokens. This reads them as a list of expressions. */
export function tokenArguments(tree: TreeNode | undefined, lower: Lower, formats: boolean): Node[] {
  const tokens = tree?.children.slice(1, -1).filter((token) => !isComment(token)) ?? [];
  return new TokenReader(tokens, lower, formats).list();
}

function formatted(text: string, line: number): Node {
  const parts: Node[] = [];
  let done = 0;
  for (const { 0: placeholder, 1: variable, index } of text.matchAll(PLACEHOLDER)) {
    if (!variable) continue;
    if (index > done) parts.push(string(text.slice(done, index), line));
    parts.push(name(variable, line));
    done = index + placeholder.length;
  }
  if (done < text.length) parts.push(string(text.slice(done), line));
  return interpolated(parts, line);
}

class TokenReader {
  #at = 0;

  constructor(
    private readonly tokens: TreeNode[],
    private readonly lower: Lower,
    private readonly formats: boolean,
  ) {}

  list(): Node[] {
    const items: Node[] = [];
    while (this.#at < this.tokens.length) {
      const start = this.#at;
      const item = this.#entry();
      if (item) items.push(item);
      if (this.#at === start) this.#at++;
    }
    return items;
  }

  #peek(ahead = 0): string {
    return this.tokens[this.#at + ahead]?.type ?? "";
  }

  #entry(): Node | undefined {
    const key = this.#expression();
    const separator = this.#peek();
    if (!key || (separator !== "=" && separator !== ":")) return key;
    this.#at++;
    const value = this.#expression();
    if (!value) return key;
    return key.kind === "name" || key.kind === "member" ? namedField(key.name, value, key.line) : field(key, value);
  }

  #expression(): Node | undefined {
    let left = this.#operand();
    for (let length = 0; left && length < LONGEST_CHAIN; length++) {
      const operator = this.#peek();
      if (!OPERATORS.has(operator)) break;
      this.#at++;
      const right = this.#operand();
      if (right) left = operation(operator, [left, right], left.line);
    }
    return left;
  }

  #operand(): Node | undefined {
    let negated = false;
    while (PREFIXES.has(this.#peek()) || this.#peek() === "!" || this.#atKeyword()) {
      if (this.#peek() === "!") negated = !negated;
      this.#at++;
    }
    let value = this.#primary();
    for (let length = 0; value && length < LONGEST_CHAIN; length++) {
      const longer = this.#postfix(value);
      if (!longer) break;
      value = longer;
    }
    return value && negated ? operation("!", [value], value.line) : value;
  }

  /** A keyword is an ordinary name before `=`. */
  #atKeyword(): boolean {
    const token = this.tokens[this.#at];
    return token !== undefined && token.children.length === 0 && KEYWORDS.has(token.text) && this.#peek(1) !== "=";
  }

  #primary(): Node | undefined {
    const negative = this.#peek() === "-" && /^(?:integer|float)_literal$/.test(this.#peek(1));
    if (negative) this.#at++;
    const token = this.tokens[this.#at];
    if (!token || !(token.isNamed || WORD.test(token.type))) return undefined;
    this.#at++;
    if (token.type === "token_tree") return this.#group(token);
    const [value = name(token.text, token.line)] = this.lower.many(token);
    if (negative && value.kind === "literal") return { ...value, value: 0 - Number(value.value) };
    return value.kind === "string" && this.formats ? formatted(value.value, value.line) : value;
  }

  #group(tree: TreeNode): Node {
    const { line } = tree;
    const items = tokenArguments(tree, this.lower, this.formats);
    if (opening(tree) === "{") {
      return items.every((item) => item.kind === "field")
        ? { kind: "object", line, fields: items }
        : { kind: "block", line, body: items };
    }
    return opening(tree) === "(" && items.length === 1 && items[0] ? items[0] : { kind: "array", line, items };
  }

  #postfix(value: Node): Node | undefined {
    const [token, next] = [this.tokens[this.#at], this.tokens[this.#at + 1]];
    if (!token || value.kind === "block") return undefined;
    if (token.type === "?") return this.#taking(1, value);
    if (token.type === "::" && next?.type === "<") return this.#afterTypeArguments(value);
    if ((token.type === "." || token.type === "::") && next && next.type !== "token_tree") {
      return this.#taking(2, next.text === "await" ? value : member(value, next));
    }
    const isPath = value.kind === "name" || value.kind === "member";
    if (isPath && token.type === "!" && opening(next)) return this.#taking(2, macroCall(value, next, this.lower));
    if (isPath && opening(token) === "(") return this.#taking(1, call(value, tokenArguments(token, this.lower, false)));
    if (isPath && opening(token) === "[") {
      const [index = name("", token.line)] = tokenArguments(token, this.lower, false);
      return this.#taking(1, indexed(value, index, value.line));
    }
    if (isPath && opening(token) === "{" && /^[A-Z][a-z]/.test(value.name)) {
      return this.#taking(1, {
        kind: "object",
        line: value.line,
        type: value.name,
        fields: tokenArguments(token, this.lower, false),
      });
    }
    return undefined;
  }

  #taking(count: number, value: Node): Node {
    this.#at += count;
    return value;
  }

  #afterTypeArguments(value: Node): Node {
    this.#at++;
    let depth = 0;
    do {
      const token = this.#peek();
      if (token === "<") depth++;
      else if (token === ">" || token === ">>") depth -= token.length;
      this.#at++;
    } while (depth > 0 && this.#at < this.tokens.length);
    return value;
  }
}

export function macroCall(callee: Node, tree: TreeNode | undefined, lower: Lower): Node {
  const macro = "name" in callee ? callee.name : "";
  if (macro === "arg" && tree) return call(callee, usageArguments(tree, lower), "macro");
  // These take data, so braces in their strings are not placeholders.
  const isData = macro === "vec" || macro === "json" || macro === "concat" || macro === "matches";
  return call(callee, tokenArguments(tree, lower, !isData), "macro");
}

/** `arg!(-c --config <FILE> "help")` takes a usage line, not expressions: its text, then the help. */
function usageArguments(tree: TreeNode, lower: Lower): Node[] {
  const last = tree.children.slice(1, -1).findLast((token) => token.type !== ",");
  const help =
    last?.type.endsWith("string_literal") && !tree.text.slice(0, last.start - tree.start).endsWith("--")
      ? last
      : undefined;
  const usage = tree.text.slice(1, (help?.start ?? tree.end - 1) - tree.start);
  return [string(usage.trim(), tree.line), ...lower.many(help)];
}
