import { type Html, html } from "../render/escape.ts";
import { renderPage } from "../render/html/page.ts";

const STYLES = `
.site { display: flex; flex-wrap: wrap; gap: 4px 20px; margin-bottom: 28px; font-size: 14px; }
.site a { padding: 6px 0; text-decoration: none; }
main.wide { max-width: 1360px; }
.filters { display: flex; flex-wrap: wrap; align-items: end; gap: 12px; margin: 20px 0 0; }
.filters label { display: grid; gap: 2px; color: var(--soft); font-size: 13px; }
.filters :is(input, select), .more { height: 38px; padding: 0 12px; border: 1px solid var(--line); border-radius: 8px; background: var(--card); color: var(--text); font: inherit; }
.more { margin-top: 16px; cursor: pointer; }
.scrolls { overflow-x: auto; }
.projects { width: 100%; border-collapse: collapse; font-size: 14px; overflow-wrap: normal; }
.projects :is(td, th) { padding: 7px 6px; border-top: 1px solid var(--line); text-align: center; white-space: nowrap; }
.projects thead th { border-top: 0; font-size: 12px; }
.projects tr > :first-child { padding-left: 16px; text-align: left; }
.projects tbody th { font-weight: 600; }
.projects small { display: block; color: var(--soft); font-weight: 400; }
.projects button { padding: 8px 0; border: 0; background: none; color: inherit; font: inherit; cursor: pointer; }
[aria-sort="ascending"] button::after { content: " ▲"; }
[aria-sort="descending"] button::after { content: " ▼"; }
td[data-level] { border-left: 1px solid var(--card); background: color-mix(in srgb, var(--met) calc(var(--n) * 13%), transparent); }
${[0, 1, 2, 3, 4].map((level) => `td[data-level="${level}"] { --n: ${level}; }`).join("\n")}
td[data-level="-1"] { --n: 0; color: var(--soft); }
.trends { display: grid; grid-template-columns: repeat(auto-fill, minmax(170px, 1fr)); gap: 12px 20px; padding: 0 20px 18px; }
.trends figure { margin: 0; font-size: 13px; }
.trends figcaption { display: flex; justify-content: space-between; }
.trends svg { width: 100%; fill: none; }
.trends .grid { stroke: var(--line); }
.trends .line { stroke: var(--met); stroke-width: 2.5; stroke-linecap: round; stroke-linejoin: round; }
.trends .rubric { stroke: var(--unknown); stroke-dasharray: 3 3; }
.badges { display: flex; flex-wrap: wrap; gap: 8px; padding: 0 20px 18px; }
.row ul { padding-left: 18px; }
.rung { grid-template-columns: 220px 1fr; }
@media (max-width: 560px) { .rung { grid-template-columns: 1fr; } }
`;

interface SitePage {
  title: string;
  /** The way from this page up to the site's root. */
  root?: string;
  body: Html;
  script?: string;
  isWide?: boolean;
}

/** A page with the site's navigation. Links are relative and name their files, so it works from a plain folder. */
export function sitePage({ title, root = "", body, script, isWide }: SitePage): string {
  const links = [
    ["index.html", "Projects"],
    ["changes.html", "Changes"],
    ["ladders.html", "The ladders"],
    ["feed.xml", "Feed"],
    ["projects.json", "JSON"],
    ["projects.csv", "CSV"],
  ].map(([file, label]) => html`<a href="${root}${file}">${label}</a>`);
  const framed = html`<main class="${isWide && "wide"}"><nav class="site" aria-label="Site">${links}</nav>${body}</main>`;
  return renderPage({ title: `${title} · ladderscan`, body: framed, styles: STYLES, script });
}
