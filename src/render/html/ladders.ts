import { levelText, nextRung, primaryClimb, waiverOf } from "../../report/reading.ts";
import type { Climb, LadderResult, Report, RungResult } from "../../report/schema.ts";
import { rungsOf } from "../../rubric/rubric.ts";
import type { Rubric } from "../../rubric/schema.ts";
import { type Html, html } from "../escape.ts";
import { evidenceList, fixNote } from "./evidence.ts";

const MARKS = { met: "✓", unmet: "", unknown: "?" } as const;

/** Every ladder as a tile that leads to its section. */
export function laddersAtAGlance({ ladders }: Report): Html {
  const tiles = ladders.map(
    (ladder) => html`<a class="tile${!ladder.applicable && " idle"}" href="#ladder-${ladder.id}">
<span class="name">${ladder.id}</span><span class="level">${levelText(ladder.level)}</span>${steps(primaryClimb(ladder))}
<span class="hint">${hintOf(ladder)}</span></a>`,
  );
  return html`<nav class="glance" aria-label="The ladders at a glance">${tiles}</nav>
<p class="legend"><span><i class="met"></i>met</span><span><i class="unmet"></i>unmet</span><span><i class="unknown"></i>unknown</span>
<span>A level is the number of rungs met before the first gap.</span></p>`;
}

function hintOf({ applicable, primary, level, ceiling }: LadderResult): string {
  if (!applicable) return "doesn't apply";
  const surface = primary === "all" ? "whole project" : (primary ?? "no surface");
  return ceiling === level ? surface : `may reach L${ceiling}`;
}

function steps(climb: Climb | undefined): Html {
  const verdicts = climb?.rungs.map(({ verdict }) => verdict) ?? [];
  const bars = verdicts.map((verdict) => html`<i class="${verdict}"></i>`);
  return html`${climb && html`<span class="steps" role="img" aria-label="${verdicts.join(", ")}">${bars}</span>`}`;
}

export function ladderSection(report: Report, ladder: LadderResult, rubric: Rubric): Html {
  const rule = rubric.ladders.find(({ id }) => id === ladder.id);
  const asks = new Map((rule ? rungsOf(rule) : []).map((rung) => [rung.id, rung.asks]));
  const climbs = ladder.surfaces.map(
    (climb) => html`${climb.surface !== "all" && html`<h3>${climb.surface} <span>L${climb.level}</span></h3>`}
${climb.rungs.map((rung, index) => rungDetails(report, rung, index + 1, asks.get(rung.id)))}`,
  );
  return html`<section class="card${!ladder.applicable && " idle"}" id="ladder-${ladder.id}">
<header><div><h2>${ladder.id}</h2><p>${rule?.question}</p></div><span class="level">${levelText(ladder.level)}</span></header>
${ladder.reason && html`<p class="reason">${ladder.reason}</p>`}${fixNote(nextRung(ladder)?.fix ?? null, "Next")}
${climbs}</section>`;
}

function rungDetails(report: Report, rung: RungResult, level: number, asks: string | undefined): Html {
  const waiver = waiverOf(report, "rung", rung.id);
  return html`<details id="${rung.id}"><summary><i class="mark ${rung.verdict}" aria-hidden="true">${MARKS[rung.verdict]}</i>
<b>L${level}</b><span class="asks">${asks ?? rung.id}</span><span class="tag ${rung.verdict}">${rung.verdict}</span></summary>
<div class="inside"><p class="reason">${rung.reason}</p>${evidenceList(rung.evidence, report.repository)}
${fixNote(rung.fix)}${fixNote(waiver?.reason ?? null, "Waived")}
<p class="aside"><code>scan explain ${rung.id}</code></p></div></details>
`;
}
