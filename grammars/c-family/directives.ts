const ANY_CONDITIONAL = /^[ \t]{0,80}#[ \t]{0,20}if/m;
const CONDITIONAL_DIRECTIVE = /^[ \t]{0,80}#[ \t]{0,20}(ifdef|ifndef|if|elseif|elifn?def|elif|else|endif)\b/;
const NEVER_COMPILED = /^[ \t]{0,80}#[ \t]{0,20}if[ \t]{1,20}(?:0|false)[ \t]{0,20}(?:\r?$|\/)/;
const COMMENT_MARK = /\/\*|\*\//;
const BLOCK_COMMENT_LINE = /^[ \t]{0,80}\/?\*[ *]/;
const QUOTED_OR_COMMENT = /"(?:[^"\\]|\\.){0,300}"|'\\?.'|\/\/.*/g;

interface Conditional {
  /** How many brackets the arms kept so far have left open. */
  open: number;
  skipping: boolean;
}

/**
 * Blanks `#if` and its companions, so that every arm parses as plain code even in the middle of a list or an
 * `else if` chain. Where arms each open the same bracket, only the first is kept, and so is nothing of `#if 0`.
 */
export function withoutConditionals(text: string): string {
  if (!ANY_CONDITIONAL.test(text)) return text;
  const stack: Conditional[] = [];
  let continued = false;
  const rewrite = (line: string): string => {
    const directive = CONDITIONAL_DIRECTIVE.exec(line)?.[1];
    const current = stack.at(-1);
    if (!directive && !continued) {
      if (current?.skipping) return "";
      if (current) current.open += bracketsOpened(line);
      return line;
    }
    if (directive?.startsWith("if")) {
      stack.push({ open: 0, skipping: Boolean(current?.skipping) || NEVER_COMPILED.test(line) });
    } else if (directive === "endif") {
      stack.pop();
      const outer = stack.at(-1);
      if (outer && current) outer.open += current.open;
    } else if (directive && current) current.skipping = Boolean(stack.at(-2)?.skipping) || current.open !== 0;
    continued = line.trimEnd().endsWith("\\");
    const comment = line.search(COMMENT_MARK);
    return comment === -1 || stack.at(-1)?.skipping ? "" : line.slice(comment);
  };
  return text.split("\n").map(rewrite).join("\n");
}

function bracketsOpened(line: string): number {
  if (!/[{}()]/.test(line) || BLOCK_COMMENT_LINE.test(line)) return 0;
  let open = 0;
  for (const mark of line.replace(QUOTED_OR_COMMENT, "")) {
    if (mark === "{" || mark === "(") open++;
    else if (mark === "}" || mark === ")") open--;
  }
  return open;
}
