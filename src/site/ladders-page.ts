import { html } from "../render/escape.ts";
import { builtInRubric, rungsOf } from "../rubric/rubric.ts";
import { sitePage } from "./frame.ts";

export function laddersPage(): string {
  const sections = builtInRubric.ladders.map((ladder) => {
    const rungs = rungsOf(ladder).map(
      ({ id, asks }) => html`<p class="row rung"><code>${id}</code><span>${asks}</span></p>`,
    );
    const applies = ladder.notApplicable
      ? `Not applicable when: ${ladder.notApplicable}.`
      : "It applies to every project.";
    return html`<section class="card" id="${ladder.id}"><header><div><h2>${ladder.id}</h2><p>${ladder.question} ${applies}</p></div></header>${rungs}</section>`;
  });
  const body = html`<header class="top"><p class="brand">rubric ${builtInRubric.version}</p><h1>The ladders</h1></header>
<p>Each ladder asks one question, in four rungs for each surface: a service, a command line, a library or a desktop app.
A rung is met when the source shows it, unmet when all that could show it was read, and otherwise unknown.
A level is the number of rungs met before the first gap. Levels are never averaged, because the questions differ.</p>${sections}`;
  return sitePage({ title: "The ladders", body });
}
