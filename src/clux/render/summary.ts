// Phrases that every form of a review shares. They are plain text, for the caller to escape.
import { counted } from "../../report/reading.ts";
import { builtInRubric } from "../../rubric/rubric.ts";
import type { Clux, Facet, Footprint } from "../schema.ts";

/** `75 (63–88)`, or a dash when it is not scored. */
export function scoreText({ score, low, high }: Pick<Facet, "score" | "low" | "high">): string {
  if (score === null) return "–";
  return low === high ? `${score}` : `${score} (${low}–${high})`;
}

/** A scan's one line on a program, without the leading `CLUX`. */
export function cluxLine({ dimensions, findings, cappedBy }: Clux): string {
  const security = dimensions.find(({ id }) => id === "security");
  const inconsistencies = findings.filter(({ signal }) => builtInRubric.clux.scoring.consistency.includes(signal));
  return [
    security && `Security ${scoreText(security)}`,
    cappedBy && `critical: ${cappedBy}`,
    `${counted(inconsistencies.length, "finding")} on consistency`,
    "scan review for more",
  ]
    .filter(Boolean)
    .join(" · ");
}

export function gradeText(clux: Clux): string {
  if (clux.grade === null) return "No grade: no dimension has enough rated signals";
  return `Grade ${clux.grade} (${clux.gradeName})${clux.provisional ? ", provisional" : ""} · score ${scoreText(clux)}`;
}

/** What the grade rests on, and what caps it. */
export function gradeNotes({ dimensions, scoredDimensions, coverage, cappedBy, findings, advice }: Clux): string[] {
  const weighed = dimensions.filter(({ weight }) => weight > 0);
  const total = (key: "rated" | "applicable") => weighed.reduce((sum, dimension) => sum + dimension[key], 0);
  const cap = findings.find(({ signal }) => signal === cappedBy);
  return [
    `Coverage ${Math.round(coverage * 100)}%: ${total("rated")} of ${total("applicable")} signals rated. The score rests on ${scoredDimensions} of ${weighed.length} dimensions.`,
    ...(cap
      ? [`A critical finding caps the grade at ${builtInRubric.clux.scoring.cap.grade}. ${cap.signal}: ${cap.summary}`]
      : []),
    ...(advice ? [`Trade-off (${advice.signal}): ${advice.text}`] : []),
  ];
}

const BOUNDS = {
  small: "small",
  "limiter-seen": "large, with a limiter seen working",
  "limiter-declared": "large, with a limiter declared but not seen",
  "no-limiter": "large, with no limiter",
};

export function boundText({ boundedOutput }: Footprint): string {
  return boundedOutput ? BOUNDS[boundedOutput] : "not measured; record a call's whole output";
}

export function costLines({ cost, noCostReason }: Footprint): string[] {
  if (!cost) return [`Estimated cost: none, as ${noCostReason}`];
  const dollars = (amount: number) =>
    `${cost.atLeast ? "≥ " : ""}$${amount.toLocaleString("en-US", { maximumSignificantDigits: 2 })}`;
  return [
    `Estimated cost: ${dollars(cost.typicalCallUsd)} a typical call, read by ${cost.model}`,
    `As an illustration, the help once and 100 calls with no errors: ${dollars(cost.hundredCallsUsd)}`,
    `Price: $${cost.usdPerMillionTokens} a million input tokens, from ${cost.source}, ${cost.date}`,
  ];
}
