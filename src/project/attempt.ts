import { messageOf, ScanError } from "../errors.ts";
import type { Project } from "./api.ts";
import type { Fact } from "./fact.ts";

/** The fact that follows from a detector that threw. A `ScanError` is git's: a release can't be read. */
export function failedFact(subject: string, error: unknown): Extract<Fact, { state: "unknown" }> {
  if (process.env.LADDERSCAN_DEBUG && !(error instanceof ScanError)) throw error;
  const [why, remedy] =
    error instanceof ScanError
      ? [error.message, "scan a whole clone, made without --filter"]
      : [`the detector of ${subject} failed: ${messageOf(error)}`, "report this fault to the detector's author"];
  return { state: "unknown", evidence: [], why, remedy };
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
