import type { Scoring } from "../rubric/schema.ts";
import type { Audience, Clux, Finding, SignalResult } from "../schema.ts";
import { byUrgency, scoreRatings } from "../score.ts";

/** One signal's rating, with its finding when something falls short. */
export interface Rated {
  signal: SignalResult;
  finding?: Finding;
}

export function unrated(id: string, rating: "unverified" | "n/a", reason: string): Rated {
  return { signal: { id, rating, basis: null, reason, evidence: [] } };
}

export function cluxOf(program: string, audience: Audience, ratings: Rated[], scoring: Scoring): Clux {
  const signals = ratings.map(({ signal }) => signal);
  const findings = ratings.flatMap(({ finding }) => finding ?? []).sort(byUrgency);
  return { program, audience, ...scoreRatings(signals, findings, audience, scoring), signals, findings };
}
