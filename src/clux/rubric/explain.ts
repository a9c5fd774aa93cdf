import type { CluxRubric, Signal, Threshold } from "./schema.ts";

/** The signal with this id, or all with this prefix, in the form of a rung's explanation. */
export function explainSignals(id: string, rubric: CluxRubric) {
  return rubric.signals
    .filter((signal) => `${signal.id}-`.startsWith(`${id.toUpperCase()}-`))
    .map((signal) => {
      const thresholds = [rubric.thresholds[signal.id], rubric.transcriptThresholds[signal.id]].flatMap(
        (threshold) => threshold ?? [],
      );
      const fixes = thresholds.flatMap(({ problems }) => Object.values(problems).map(({ fix }) => fix));
      const counts = [
        ...thresholds.flatMap(thresholdLines),
        ...(signal.ratedBy.includes("reviewer") ? [`A reviewer rates it, from ${acceptedBasis(signal)}.`] : []),
        ...notApplicableLines(signal, rubric),
      ];
      return { id: signal.id, asks: signal.asks, counts, fixes: [...new Set(fixes)] };
    });
}

/** What a reviewer's rating of the signal may rest on. */
export function acceptedBasis({ seenIn, ratedBy }: Signal): string {
  if (seenIn) return `a quote from ${seenIn === "error" ? "an error run in " : ""}a transcript`;
  return ratedBy.includes("transcript") ? "a quote or path:line" : "a quote, path:line or stated knowledge";
}

function thresholdLines({ counts, share, problems }: Threshold): string[] {
  const bands = share?.map((least, index) => `${4 - index} from ${Math.round(least * 100)}%`).join(", ");
  const caps = Object.values(problems).flatMap(({ says, atMost, severity }) =>
    atMost === undefined ? [] : [`At most ${atMost} when ${says} (${severity}).`],
  );
  return [counts, ...(bands ? [`By the share of sound sites: ${bands}.`] : []), ...caps];
}

function notApplicableLines({ notApplicable }: Signal, { scoring }: CluxRubric): string[] {
  if (!notApplicable) return [];
  const { audience, without } = notApplicable;
  const conditions = [audience && `for the ${audience} audience`, without && `when ${scoring.without[without]}`];
  return [`It is n/a ${conditions.filter(Boolean).join(" ")}.`];
}
