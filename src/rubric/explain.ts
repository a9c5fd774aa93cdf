import { explainSignals } from "../clux/rubric/explain.ts";
import { ScanError } from "../errors.ts";
import { builtInRubric, factsOf, rungsOf } from "./rubric.ts";
import type { Rubric } from "./schema.ts";

export interface Explanation {
  id: string;
  asks: string;
  counts: string[];
  fixes: string[];
}

/** One rung or CLUX signal, or all those of a ladder, of one of its surfaces or of a signal prefix. */
export function explain(id: string, rubric: Rubric = builtInRubric): Explanation[] {
  const signals = explainSignals(id, rubric.clux);
  if (signals.length > 0) return signals;
  const rungs = rubric.ladders.flatMap(rungsOf).filter((rung) => `${rung.id}.`.startsWith(`${id.toLowerCase()}.`));
  if (rungs.length === 0) {
    const ladders = rubric.ladders.map((ladder) => ladder.id).join(", ");
    throw new ScanError(
      "misuse",
      `nothing is named "${id}"; try a rung such as automation.cli.3, a signal such as SEC-1, or one of ${ladders}`,
    );
  }
  return rungs.map(({ id, asks, needs }) => {
    const wordings = factsOf(needs).flatMap((fact) => rubric.facts[fact] ?? []);
    const fixes = wordings.flatMap(({ fix }) =>
      Object.entries(typeof fix === "string" ? { default: fix } : fix).map(([language, text]) =>
        language === "default" ? text : `${language}: ${text}`,
      ),
    );
    return { id, asks, counts: wordings.map(({ counts }) => counts), fixes: [...new Set(fixes)] };
  });
}

export function renderExplanations(explanations: Explanation[]): string {
  const section = (title: string, items: string[]) =>
    items.length > 0 ? ["", title, ...items.map((item) => `  - ${item}`)] : [];
  return explanations
    .map(({ id, asks, counts, fixes }) =>
      [`${id}: ${asks}`, ...section("What counts", counts), ...section("How to meet it", fixes)].join("\n"),
    )
    .join("\n\n");
}
