import type { Evidence } from "../report/schema.ts";

/**
 * What a detector found out. `detail` is a few words that the report puts in brackets after the
 * fact's wording, such as `--json` or `3 of 40 lack it`. The best evidence comes first.
 */
export type Fact =
  | { state: "present"; evidence: Evidence[]; detail?: string }
  | { state: "absent"; evidence: Evidence[]; detail?: string }
  | { state: "measured"; value: number; evidence: Evidence[]; offenders: Evidence[]; detail: string }
  | { state: "unknown"; evidence: Evidence[]; why: string; remedy: string };

export function present(evidence: Evidence[], detail?: string): Fact {
  return { state: "present", evidence, detail };
}

/** Everything that could hold it was read. `evidence` is a near miss, or what was inspected. */
export function absent(detail?: string, evidence: Evidence[] = []): Fact {
  return { state: "absent", evidence, detail };
}

/** A number that a rung holds against its threshold. It cites `evidence` when it passes, and `offenders` when not. */
export function measured(value: number, detail: string, evidence: Evidence[], offenders = evidence): Fact {
  return { state: "measured", value, evidence, offenders, detail };
}

/** `remedy` says what would settle it. */
export function unknown(why: string, remedy: string, evidence: Evidence[] = []): Fact {
  return { state: "unknown", evidence, why, remedy };
}

/** Present when there is evidence, otherwise absent. */
export function presentIf(evidence: Evidence[], detail?: string): Fact {
  return evidence.length > 0 ? present(evidence, detail) : absent();
}

/** The first source that is present; failing that one that is unknown. Later sources run only when needed. */
export function firstOf(...sources: (() => Fact)[]): Fact {
  const missed: Fact[] = [];
  for (const source of sources) {
    const fact = source();
    if (fact.state === "present") return fact;
    missed.push(fact);
  }
  const explained = missed.find((fact) => fact.state === "absent" && fact.detail !== undefined);
  return missed.find((fact) => fact.state === "unknown") ?? explained ?? absent();
}
