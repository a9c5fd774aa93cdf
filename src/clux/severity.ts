/** The worst first. */
export const SEVERITIES = ["critical", "high", "medium", "low"] as const;

type Graded = { severity: (typeof SEVERITIES)[number] };

/** Negative when `a` is the worse. */
export function bySeverity(a: Graded, b: Graded): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}
