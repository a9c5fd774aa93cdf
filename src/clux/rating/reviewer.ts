import { describeIssue } from "../../errors.ts";
import { excerptOf } from "../../safety/text.ts";
import type { Signal } from "../rubric/schema.ts";
import type { Citation, Clux, Finding, Severity, SignalResult } from "../schema.ts";
import { bySeverity } from "../severity.ts";
import { type Answer, answerSchema, type RatingsFile } from "./answers.ts";
import { checkBasis, type Sources } from "./basis.ts";
import { type Rated, unrated } from "./rated.ts";
import { citationOf } from "./thresholds.ts";

const TEXT_LENGTH = 600;
const HIGHEST_WITH_FINDING = 2;

type Outcome = Rated | { refusal: string };

/** Adds a reviewer's answers to the signals that are still open, and refuses those that break an evidence rule. */
export function applyAnswers(
  ratings: Rated[],
  answers: RatingsFile["ratings"],
  table: Signal[],
  sources: Sources,
): { ratings: Rated[]; refused: NonNullable<Clux["refused"]> } {
  const current = new Map(ratings.map((rated) => [rated.signal.id, rated]));
  const idOf = (answer: { id: string }) => answer.id.trim().toUpperCase();
  const refused: NonNullable<Clux["refused"]> = [];
  for (const id of [...new Set(answers.map(idOf))].sort()) {
    const own = answers.filter((answer) => idOf(answer) === id);
    const signal = table.find((candidate) => candidate.id === id);
    const before = current.get(id);
    const outcome = signal && before ? judge(own, signal, before, sources) : { refusal: "no signal has this id" };
    if ("signal" in outcome) {
      current.set(id, outcome);
      continue;
    }
    const reason = excerptOf(outcome.refusal, TEXT_LENGTH);
    refused.push({ id: excerptOf(id), reason });
    if (before?.signal.rating === "unverified") {
      current.set(id, { ...before, ...unrated(id, "unverified", `the reviewer's rating was refused: ${reason}`) });
    }
  }
  return { ratings: [...current.values()], refused };
}

function judge(answers: unknown[], signal: Signal, before: Rated, sources: Sources): Outcome {
  if (answers.length > 1) return { refusal: `it is rated ${answers.length} times` };
  const parsed = answerSchema.safeParse(answers[0]);
  if (!parsed.success) return { refusal: parsed.error.issues.map(describeIssue).join("; ") };
  const answer = parsed.data;
  const { rating, basis, reason } = before.signal;
  if (answer.rating === "unverified" || (answer.rating === "n/a" && rating === "n/a")) return before;
  if (answer.rating === "n/a") return { refusal: "only the signal table decides n/a" };
  if (rating === "n/a") return { refusal: `the signal is n/a: ${reason}` };
  if (rating !== "unverified") return { refusal: `the ${basis} already rates it ${rating}` };

  const checked = checkBasis(answer.basis, signal, sources);
  if ("refusal" in checked) return checked;
  if (answer.rating <= HIGHEST_WITH_FINDING && !answer.finding) {
    return { refusal: `a rating of ${answer.rating} needs a finding with a severity, a confidence and a fix` };
  }
  const rated = accept(answer, answer.rating, signal, checked.evidence);
  return { ...rated, finding: rated.finding ?? before.finding };
}

function accept(answer: Answer, rating: number, signal: Signal, evidence: Citation[]): Rated {
  const { id } = signal;
  const basis = evidence.length > 0 ? "reviewer" : "knowledge";
  const stated = basis === "knowledge" ? `from knowledge: ${answer.basis?.knowledge}` : answer.reason;
  const reason = excerptOf(stated ?? answer.finding?.summary ?? "rated by a reviewer", TEXT_LENGTH);
  const result: SignalResult = { id, rating, basis, reason, evidence };
  if (!answer.finding) return { signal: result };

  const { severity, confidence, fix, summary, before, after, cause } = answer.finding;
  const finding: Finding = {
    signal: id,
    severity: raised(severity, rating, signal),
    confidence,
    basis,
    summary: excerptOf(summary ?? stated ?? `falls short of: ${signal.asks}`, TEXT_LENGTH),
    evidence: evidence.map((at) => citationOf({ at, before, after })),
    fix: excerptOf(fix, TEXT_LENGTH),
    ...(cause && { cause: excerptOf(cause) }),
  };
  return { signal: result, finding };
}

function raised(severity: Severity, rating: number, { severityFloor: floor }: Signal): Severity {
  return floor && rating <= floor.upToRating && bySeverity(floor, { severity }) < 0 ? floor.severity : severity;
}
