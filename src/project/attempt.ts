import { messageOf, ScanError } from "../errors.ts";
import { LimitError } from "../syntax/limit-error.ts";
import type { Project } from "./api.ts";
import type { Fact } from "./fact.ts";

/** The fact that follows from a detector that threw. */
export function failedFact(subject: string, error: unknown): Extract<Fact, { state: "unknown" }> {
  const unknown = (why: string, remedy: string) => ({ state: "unknown" as const, evidence: [], why, remedy });
  // This one is git's: a release can't be read.
  if (error instanceof ScanError) return unknown(error.message, "scan a whole clone, made without --filter");
  if (error instanceof LimitError)
    return unknown(`${subject} was not judged: ${error.message}`, "ignore that code in the settings file");
  if (process.env.LADDERSCAN_DEBUG) throw error;
  return unknown(
    `the detector of ${subject} failed: ${messageOf(error)}`,
    "report this fault to the detector's author",
  );
}

/** A part of a report. One that fails costs that part, and leaves a notice. */
export function attempt<Value>(project: Project, subject: string, compute: () => Value): Value | undefined {
  try {
    return compute();
  } catch (error) {
    project.notice(".", failedFact(subject, error).why);
    return undefined;
  }
}
