import { type Html, html } from "../render/escape.ts";
import { reportBody, reportHeader } from "../render/html/report.ts";
import { counted, levelText } from "../report/reading.ts";
import type { Report } from "../report/schema.ts";
import { builtInRubric } from "../rubric/rubric.ts";
import { hasRubricChanged, movements } from "../store/movement.ts";
import type { HistoryEntry, StoredProject } from "../store/schema.ts";
import { describeMovement } from "./changes.ts";
import { sitePage } from "./frame.ts";
import { dayOf } from "./listing.ts";
import { trendCharts } from "./trend.ts";

export function projectPage({ name, history }: StoredProject, report: Report): string {
  const since = dayOf(history[0]?.takenAt ?? "");
  const entries = history.flatMap((entry, index) => entryRow(entry, history[index - 1]) ?? []).reverse();
  const badges = report.ladders.map(
    ({ id, level }) =>
      html`<a href="${badgeFile(id)}"><img src="${badgeFile(id)}" alt="${id}: ${levelText(level)}" height="20"></a>`,
  );
  const more = html`<section class="card" id="history"><header><div><h2>History</h2>
<p>${counted(history.length, "report")} since ${since}. A dashed line marks a change of rubric.</p></div></header>
${trendCharts(history)}${entries}</section>
<section class="card"><header><div><h2>Badges and data</h2>
<p><a href="report.json">The latest report</a> and <a href="history.json">the history</a> as JSON.</p></div></header><p class="badges">${badges}</p></section>`;
  const header = reportHeader({ ...report, repository: { ...report.repository, name } });
  return sitePage({ title: name, root: "../../", body: html`${header}${reportBody(report, builtInRubric, more)}` });
}

/** A stored report can hold any text, and a ladder's id becomes a file's name. */
export const badgeFile = (ladder: string): string => `${ladder.replace(/[^\w-]/g, "-")}.svg`;

/** Nothing for a report in which no verdict changed. */
function entryRow(entry: HistoryEntry, previous: HistoryEntry | undefined): Html | undefined {
  const notes = [
    ...(previous ? [] : ["first report"]),
    ...(hasRubricChanged(previous, entry) ? [`rubric changed to ${entry.rubric.version}`] : []),
    ...movements(previous, entry).map(describeMovement),
  ];
  if (notes.length + entry.changes.length === 0) return undefined;
  const changes = entry.changes.map(
    ({ id, before, after, reason }) =>
      html`<li><code>${id}</code> ${before ?? "n/a"} → <span class="tag ${after}">${after ?? "n/a"}</span>: ${reason}</li>`,
  );
  return html`<div class="row"><p><b>${dayOf(entry.takenAt)}</b> <code>${entry.commit?.slice(0, 7)}</code> ${notes.join(" · ")}</p>
${changes.length > 0 && html`<ul>${changes}</ul>`}</div>`;
}
