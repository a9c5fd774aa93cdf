import { type Html, html } from "../render/escape.ts";
import { hasRubricChanged, type Movement, movements } from "../store/movement.ts";
import type { StoredProject } from "../store/schema.ts";
import { sitePage } from "./frame.ts";
import { dayOf, pathOf } from "./listing.ts";

const MOST_CHANGES = 200;

export interface News {
  id: string;
  name: string;
  takenAt: string;
  summary: string;
}

export const describeMovement = ({ ladder, before, after }: Movement): string =>
  `${ladder} ${after > before ? "rose" : "fell"} from L${before} to L${after}`;

/** The latest news so far, with a project's own added. */
export function withNewsOf(news: News[], id: string, { name, history }: StoredProject): News[] {
  const own = history.flatMap((entry, index) => {
    const moved = movements(history[index - 1], entry).map(describeMovement);
    const caveat = hasRubricChanged(history[index - 1], entry) ? " (the rubric changed)" : "";
    return moved.length > 0 ? [{ id, name, takenAt: entry.takenAt, summary: moved.join(", ") + caveat }] : [];
  });
  return [...news, ...own]
    .sort((a, b) => Number(a.takenAt < b.takenAt) - Number(a.takenAt > b.takenAt))
    .slice(0, MOST_CHANGES);
}

export function changesPage(news: News[]): string {
  const rows = news.map(
    ({ id, name, takenAt, summary }) =>
      html`<div class="row"><p><b>${dayOf(takenAt)}</b> <a href="${pathOf(id)}#history">${name}</a>: ${summary}</p></div>`,
  );
  const intro = news.length > 0 ? "The latest levels that rose or fell." : "No level has risen or fallen yet.";
  const body = html`<header class="top"><h1>Changes</h1></header><section class="card"><header><p>${intro}</p></header>${rows}</section>`;
  return sitePage({ title: "Changes", body });
}

/** Atom. Its links are relative, which a reader resolves against the feed's own address. */
export function feed(news: News[], updated: string): string {
  return html`<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom"><id>urn:ladderscan:changes</id><title>ladderscan: levels that rose or fell</title>
<author><name>ladderscan</name></author><link href="changes.html"/><updated>${updated}</updated>
${news.map(feedEntry)}</feed>
`.markup;
}

function feedEntry({ id, name, takenAt, summary }: News): Html {
  return html`<entry><id>urn:ladderscan:${encodeURIComponent(id)}:${takenAt}</id><title>${name}: ${summary}</title>
<link href="${pathOf(id)}#history"/><updated>${takenAt}</updated></entry>
`;
}
