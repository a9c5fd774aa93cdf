import { explainSignals } from "../clux/rubric/explain.ts";
import { ScanError } from "../errors.ts";
import { builtInRubric, factsOf, rungsOf } from "./rubric.ts";
import type { Rubric } from "./schema.ts";

interface Explanation {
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
    throw new ScanError("misuse", `nothing is named "${id}"; try automation, automation.cli.3 or SEC-1`);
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

const COLUMNS = 80;

function wrapped(text: string, indent: string): string {
  const lines = [""];
  for (const word of text.trimEnd().split(/(?<=\S) /)) {
    const line = lines.pop() ?? "";
    if (line.length + word.length < COLUMNS) lines.push(line ? `${line} ${word}` : word);
    else lines.push(line, indent + word);
  }
  return lines.join("\n");
}

export function renderExplanations(explanations: Explanation[]): string {
  const section = (title: string, items: string[]) =>
    items.length > 0 ? ["", title, ...items.map((item) => wrapped(`  - ${item}`, "    "))] : [];
  return explanations
    .map(({ id, asks, counts, fixes }) =>
      [wrapped(`${id}: ${asks}`, "  "), ...section("What counts", counts), ...section("How to meet it", fixes)].join(
        "\n",
      ),
    )
    .join("\n\n");
}
