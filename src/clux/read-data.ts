import { isNode, isScalar, LineCounter, parseDocument } from "yaml";
import type { z } from "zod";
import { messageOf, ScanError } from "../errors.ts";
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
  const path = [...issue.path, ...(issue.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [])];
  const nodes = path.map((_, index) => document.getIn(path.slice(0, index + 1), true));
  const nearest = nodes.findLast(isNode);
  // A block's range starts on the line after its key.
  const keyOffset = issue.code === "unrecognized_keys" && !isScalar(nearest) ? `${issue.keys[0]}:` : "";
  const offset = nearest?.range?.[0] ?? 0;
  throw failure(Math.max(0, text.lastIndexOf(keyOffset, offset)), describeIssue(issue));
}

export function describeIssue({ path, message }: z.core.$ZodIssue): string {
  return path.length > 0 ? `${path.join(".")}: ${message}` : message;
}
