import { settingsInEffect, suddenRemovals } from "../../report/reading.ts";
import type { Removal, Report } from "../../report/schema.ts";
import type { Rubric } from "../../rubric/schema.ts";
import { type Html, html } from "../escape.ts";
import { repositoryLink } from "../links.ts";
import { cluxSection } from "./clux.ts";
import { evidenceList, fixNote } from "./evidence.ts";
import { ladderSection, laddersAtAGlance } from "./ladders.ts";
import { renderPage } from "./page.ts";

/** One page that needs no other file and no script. */
export function renderHtml(report: Report, rubric: Rubric): string {
  const body = html`<main>${reportHeader(report)}${reportBody(report, rubric)}</main>`;
  return renderPage({ title: `${report.repository.name} · ladderscan`, body });
}

export function reportHeader({ repository, surfaces }: Report): Html {
  const link = repositoryLink(repository);
  const name = link ? html`<a href="${link}" rel="noreferrer">${repository.name}</a>` : repository.name;
  const chips = [repository.folder, repository.language, ...surfaces.map(({ kind }) => kind)].filter(Boolean);
  return html`<header class="top"><p class="brand">ladderscan report</p><h1>${name}</h1>
<p class="chips">${repository.commit && html`<code>${repository.commit.slice(0, 7)}</code>`}${chips.map((chip) => html`<span>${chip}</span>`)}</p></header>`;
}

/** Everything under the header, with `more` before the footer. The rubric only supplies what each rung asks. */
export function reportBody(report: Report, rubric: Rubric, more?: Html): Html {
  const notices = report.notices.map(({ path, message }) => `${path}: ${message}`);
  const removals = suddenRemovals(report).map((removal) => removalDetails(removal, report));
  const plugins = (report.plugins ?? []).map(({ name }) => ` · plugin ${name}`);
  return html`${laddersAtAGlance(report)}
${gateSection(report)}${card("Removed without a deprecation", removals)}
${report.ladders.map((ladder) => ladderSection(report, ladder, rubric))}
${report.clux.map((review) => cluxSection(report, review))}
${listSection("Settings in effect", settingsInEffect(report))}${listSection("Notices", notices)}
${more}<footer>Read from source, with nothing run · ladderscan ${report.scanner.version} · rubric ${report.rubric.version} (${report.rubric.hash})${plugins}</footer>`;
}

function card(title: string, content: Html[]): Html {
  return html`${content.length > 0 && html`<section class="card"><header><h2>${title}</h2></header>${content}</section>`}`;
}

function gateSection({ gate, repository }: Report): Html {
  const checks = (gate?.checks ?? []).map(
    ({ outcome, message, evidence, lostEvidence = [], fix }) => html`<div class="row">
<p><span class="tag ${outcome}">${outcome}</span> ${message}</p>
${lostEvidence.length > 0 && html`<p class="aside">The baseline cited:</p>`}${evidenceList(lostEvidence)}
${evidenceList(evidence, repository)}${fixNote(fix)}</div>`,
  );
  return card(`Gate ${gate?.outcome}`, checks);
}

function removalDetails({ kind, item, lastRelease, evidence }: Removal, { repository }: Report): Html {
  return html`<details><summary><b>${kind}</b><span class="asks"><code>${item}</code></span>
<span class="tag">last in ${lastRelease}</span></summary><div class="inside">${evidenceList(evidence, repository)}</div></details>`;
}

function listSection(title: string, lines: string[]): Html {
  return card(
    title,
    lines.map((line) => html`<p class="row">${line}</p>`),
  );
}
