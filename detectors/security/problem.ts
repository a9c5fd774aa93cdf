import type { Problem } from "../clux/observation.ts";
import { type Node, type Project, wordsOf } from "../kit/index.ts";

/** A problem whose `before` is its own line, and whose `after` is that line rewritten. */
export function problemAt(
  project: Project,
  kind: string,
  node: Node,
  rewrite: (line: string) => string,
  note?: string,
): Problem {
  const at = project.cite(node);
  const before = at.excerpt ?? "";
  return { kind, at, note, before, after: rewrite(before) };
}

/** Rewrites a part of a line, or gives the advice when the line doesn't show that part. */
export const replacing = (part: string | RegExp, replacement: string, advice: string) => (line: string) => {
  const rewritten = line.replace(part, () => replacement);
  return rewritten === line ? advice : rewritten;
};

/** The environment variable that a fix suggests for a name. */
export const variableFor = (name: string) => wordsOf(name).replaceAll(" ", "_").toUpperCase();
