import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { pick } from "../../detectors/kit/data.ts";
import { messageOf, ScanError } from "../errors.ts";
import { type Report, reportSchema } from "./schema.ts";

const MOST_MEGABYTES = 128;
const READ_FAILURES = new Map([
  ["ENOENT", "no such file"],
  ["EISDIR", "it is a folder"],
  ["EACCES", "no permission"],
]);

/** A report that `scan --json` saved. Rejects with a `ScanError` that says what is wrong with the file. */
export async function readReport(path: string): Promise<Report> {
  const limit = MOST_MEGABYTES * 2 ** 20;
  // As a stream, so that a pipe works and an endless one stops at the limit.
  const bytes = await buffer(createReadStream(path, { end: limit })).catch((error: NodeJS.ErrnoException) => {
    throw refusal(path, READ_FAILURES.get(error.code ?? "") ?? messageOf(error));
  });
  if (bytes.length > limit) throw refusal(path, `it is over ${MOST_MEGABYTES} MB`);
  return parseReport(new TextDecoder().decode(bytes), path);
}

/** `name` stands for the text in errors. */
export function parseReport(text: string, name: string): Report {
  if (text.trim() === "") throw refusal(name, "it is empty");
  if (text.includes("\0")) throw refusal(name, "it is not UTF-8 text");
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    throw refusal(name, "it is not JSON; save one with scan --json");
  }
  const version = pick(data, "schemaVersion");
  if (version === undefined) throw refusal(name, "it is not a report; save one with scan --json");
  if (version !== 1) throw refusal(name, "its schemaVersion is not 1; use the ladderscan that wrote it");
  const result = reportSchema.safeParse(data);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw refusal(name, `${issue?.path.join(".")}: ${issue?.message}`);
}

function refusal(name: string, why: string): ScanError {
  return new ScanError("unreadable", `can't read the report ${name}: ${why}`);
}
