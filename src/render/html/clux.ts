import { scoreText } from "../../clux/render/summary.ts";
import type { Clux, Facet, Finding, SignalResult } from "../../clux/schema.ts";
import { counted } from "../../report/reading.ts";
import type { Report } from "../../report/schema.ts";
import { type Html, html } from "../escape.ts";
import { evidenceList, fixNote } from "./evidence.ts";

export function cluxSection({ repository }: Report, review: Clux): Html {
  const { program, audience, dimensions, findings, signals, advice } = review;
  const rows = dimensions.map((dimension) => [
    rangeRow(dimension, "range"),
    dimension.facets?.map((facet) => rangeRow(facet, "range facet")),
  ]);
  return html`<section class="card clux">
<header><div><h2>CLUX review of ${program}</h2><p>How usable the command is for ${audience === "agent" ? "an agent" : "a person"}. ${summaryOf(review)}</p></div>
<span class="level">${review.grade ?? "–"}${review.provisional && html`<small>provisional</small>`}</span></header>
<div class="ranges">${rows}
<p class="aside">The dot is the score. The band is where it could end up once the unverified signals are rated.</p></div>
${fixNote(advice?.text ?? null, "Advice")}
${findings.length > 0 && html`<h3>${counted(findings.length, "finding")}</h3>`}
${findings.map((finding) => findingDetails(finding, repository))}
<details><summary><span class="asks">All ${signals.length} signals</span></summary>
<div class="inside"><table class="signals">${signals.map(signalRow)}</table></div></details></section>`;
}

function summaryOf({ score, low, high, coverage, cappedBy }: Clux): string {
  const scored = score === null ? "Not scored" : `Score ${scoreText({ score, low, high })}`;
  const cap = cappedBy ? ` A critical finding on ${cappedBy} caps the grade.` : "";
  return `${scored}, with ${Math.round(coverage * 100)}% of the signals rated.${cap}`;
}

function rangeRow({ name, score, low, high, reason }: Facet, classes: string): Html {
  if (score === null || low === null || high === null) {
    return html`<div class="${classes}"><span>${name}</span><span class="aside">${reason}</span><span class="figure">–</span></div>`;
  }
  return html`<div class="${classes}"><span>${name}</span>
<span class="track" aria-hidden="true"><i style="left:${low}%;width:${high - low}%"></i><b style="left:${score}%"></b></span>
<span class="figure"><b>${score}</b>${low < high && ` ${low}–${high}`}</span></div>`;
}

function findingDetails(finding: Finding, repository: Report["repository"]): Html {
  const { signal, severity, summary, evidence, omittedSites, fix, confidence } = finding;
  const more = omittedSites ? `${counted(omittedSites, "more site")} · ` : "";
  return html`<details><summary><b>${signal}</b><span class="asks">${summary}</span><span class="tag ${severity}">${severity}</span></summary>
<div class="inside">${evidenceList(evidence, repository)}${fixNote(fix)}
<p class="aside">${more}confidence ${confidence} · <code>scan explain ${signal}</code></p></div></details>
`;
}

function signalRow({ id, rating, reason }: SignalResult): Html {
  const shown = typeof rating === "number" ? `${rating} of 4` : rating;
  return html`<tr><th scope="row">${id}</th><td>${shown}</td><td>${reason}</td></tr>`;
}
