import type { Variables } from "./script.ts";

const REFERENCE =
  /\$\{\{ ?([^{}]{1,200}?) ?\}\}|<< ?([\w.-]{1,80}) ?>>|\$\{(\w{1,80})(?:\[[@*]\])?(?::?[-=]([^{}]{0,200}))?\}|\$\((\w{1,80})\)|\$(?:env:)?(\w{1,80}|[@*])|%(\w{2,80})%/g;
const MOST_READINGS = 24;
const LONGEST_TEXT = 4_000;
const ROUNDS = 4;
const WORKSPACE = /^(?:github\.workspace|GITHUB_WORKSPACE|CI_PROJECT_DIR)$/;

/** Every reading of a text under the variables' values. References to unknown variables stay as written. */
export function expand(text: string, variables: Variables, rounds = ROUNDS): string[] {
  if (rounds === 0 || text.length > LONGEST_TEXT || !/[$%<]/.test(text)) return [text];
  let readings = [""];
  let end = 0;
  for (const match of text.matchAll(REFERENCE)) {
    const known = valuesOf(match, variables)?.slice(0, MOST_READINGS);
    const values = known?.flatMap((value) => expand(value, variables, known.length > 1 ? 0 : rounds - 1)) ?? [match[0]];
    const between = text.slice(end, match.index);
    readings = readings.flatMap((start) => values.map((value) => start + between + value)).slice(0, MOST_READINGS);
    if ((readings[0]?.length ?? 0) > LONGEST_TEXT) return [text];
    end = match.index + match[0].length;
  }
  return [...new Set(readings.map((start) => start + text.slice(end)))];
}

function valuesOf(match: RegExpMatchArray, variables: Variables): readonly string[] | undefined {
  const [, expression, parameter, braced, fallback, parenthesised, plain, batch] = match;
  if (expression === undefined) {
    const name = parameter ?? braced ?? parenthesised ?? plain ?? batch ?? "";
    return lookUp(name, variables) ?? (fallback ? [fallback] : undefined);
  }
  // In `a && 'x' || b`, each operand that ends an alternative may be the result.
  const values = expression.split("||").flatMap((alternative) => {
    const operand = alternative.split("&&").at(-1)?.trim() ?? "";
    return /^'[^']*'$/.test(operand)
      ? [operand.slice(1, -1)]
      : (lookUp(operand.replace(/^env\./, ""), variables) ?? []);
  });
  return values.length > 0 ? values : undefined;
}

function lookUp(name: string, variables: Variables): readonly string[] | undefined {
  const values = WORKSPACE.test(name) ? ["."] : variables.get(name);
  return values?.length ? values : undefined;
}

export function withVariables(outer: Variables, inner: Iterable<[string, readonly string[]]>): Variables {
  const added = [...inner];
  return added.length > 0 ? new Map([...outer, ...added]) : outer;
}
