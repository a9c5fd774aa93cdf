import { LineCounter, parseDocument } from "yaml";
import type { z } from "zod";
import { describeIssue, messageOf, ScanError } from "../errors.ts";
import { offsetOf } from "../settings/issue-offset.ts";
import type { NamedText } from "./options.ts";

/** A code fence around a model's answer, or a JSON comment on a line of its own. Its line stays, empty. */
const WRAPPING_LINE = /^(?:```\w{0,10}|[ \t]{0,40}\/\/.*)$/gm;

/** A user's YAML or JSON file, validated. What is wrong with it is a misuse that names the line. */
export function readData<Value>({ name, text: saved }: NamedText, schema: z.ZodType<Value>): Value {
  const text = saved.replace(/\r\n?/g, "\n").replace(WRAPPING_LINE, "");
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, logLevel: "error" });
  const failure = (offset: number, message: string) =>
    new ScanError("misuse", `${name}:${lineCounter.linePos(offset).line}: ${message}`);
  const [error] = document.errors;
  if (error) throw failure(error.pos[0], error.message);

  let value: unknown;
  try {
    value = document.toJS();
  } catch (cause) {
    throw failure(0, messageOf(cause));
  }
  const result = schema.safeParse(value);
  if (result.success) return result.data;

  const { issues } = result.error;
  // A misspelt key also makes the right one missing, and is the better thing to point at.
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? (issues[0] as z.core.$ZodIssue);
  throw failure(offsetOf(document, issue), describeIssue(issue));
}
