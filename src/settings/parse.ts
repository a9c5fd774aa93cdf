import { LineCounter, parseDocument, visit } from "yaml";
import type { z } from "zod";
import { describeIssue } from "../errors.ts";
import { offsetOf } from "./issue-offset.ts";
import { type Settings, settingsSchema } from "./schema.ts";

/** `refuse` makes the error for the first fault. */
export function parseSettings(text: string, refuse: (why: string, line: number) => Error): Settings {
  const lines = new LineCounter();
  const document = parseDocument(text, { lineCounter: lines, prettyErrors: false, logLevel: "error" });
  const [flaw] = [...document.errors, ...document.warnings];
  if (flaw) {
    const why = flaw.code === "MULTIPLE_DOCS" ? "only one YAML document is allowed" : flaw.message;
    throw refuse(why, lines.linePos(flaw.pos[0]).line);
  }
  visit(document, {
    Alias(_key, { range }) {
      throw refuse("aliases are not read; a glob that starts with * needs quotes", lines.linePos(range?.[0] ?? 0).line);
    },
  });
  const result = settingsSchema.safeParse(withoutEmptyKeys(document.toJS() ?? {}));
  if (result.success) return result.data;
  const issue = result.error.issues[0] as z.core.$ZodIssue;
  throw refuse(describeIssue(issue), lines.linePos(offsetOf(document, issue)).line);
}

/** A key whose entries are all commented out is as good as absent. */
function withoutEmptyKeys(data: unknown): unknown {
  if (typeof data !== "object" || data === null || Array.isArray(data)) return data;
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, value ?? undefined]));
}
