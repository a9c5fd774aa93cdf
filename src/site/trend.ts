import { type Html, html } from "../render/escape.ts";
import { levelText } from "../report/reading.ts";
import { hasRubricChanged } from "../store/movement.ts";
import type { HistoryEntry } from "../store/schema.ts";

const WIDTH = 180;
const MARGIN = 4;
const STEP = 14;
const HEIGHT = 4 * STEP + 2 * MARGIN;

const heightOf = (level: number) => MARGIN + (4 - level) * STEP;
const GRID = [0, 1, 2, 3, 4].map((level) => `M0 ${heightOf(level)}h${WIDTH}`).join("");

/** One step chart a ladder. Each report is one step wide, and a dashed line marks a change of rubric. */
export function trendCharts(history: HistoryEntry[]): Html {
  const across = (index: number) => Math.round(MARGIN + (index * (WIDTH - 2 * MARGIN)) / history.length);
  const marks = history.flatMap((entry, index) =>
    hasRubricChanged(history[index - 1], entry)
      ? html`<path class="rubric" d="M${across(index)} 0v${HEIGHT}"><title>rubric ${entry.rubric.version}</title></path>`
      : [],
  );
  const charts = Object.entries(history.at(-1)?.levels ?? {}).map(([ladder, latest]) => {
    const levels = history.map((entry) => entry.levels[ladder] ?? null);
    const steps = levels.map((level, index) => {
      if (level === null) return "";
      const isJoined = (levels[index - 1] ?? null) !== null;
      return `${isJoined ? "V" : `M${across(index)} `}${heightOf(level)}H${across(index + 1)}`;
    });
    const spoken = levels.filter((level, index) => level !== levels[index - 1]).map(levelText);
    return html`<figure><figcaption><span>${ladder}</span><b>${levelText(latest)}</b></figcaption>
<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${spoken.join(", then ")}"><path class="grid" d="${GRID}"/>${marks}<path class="line" d="${steps.join("")}"/></svg></figure>`;
  });
  return html`<div class="trends">${charts}</div>`;
}
