import { waiverOf } from "../report/reading.ts";
import type { Report } from "../report/schema.ts";
import type { GateCheck } from "./schema.ts";

/** The check, quieted if the project's settings waive its rung or removal. */
export function waive(report: Report, check: GateCheck): GateCheck {
  const waiver = waiverOf(report, check.gate === "removal" ? "removal" : "rung", check.subject);
  if (!waiver) return check;
  const message = `${check.message} (waived in ${report.settings?.path}: ${waiver.reason})`;
  return { ...check, outcome: "waived", message, fix: null, evidence: [] };
}
