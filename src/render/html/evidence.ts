import type { Citation } from "../../clux/schema.ts";
import { placeOf } from "../../report/reading.ts";
import type { Report } from "../../report/schema.ts";
import { type Html, html } from "../escape.ts";
import { evidenceLink } from "../links.ts";

/** Cited lines, linked to the forge unless `repository` is left out. */
export function evidenceList(items: Citation[], repository?: Report["repository"]): Html {
  const entries = items.map((item) => {
    const link = repository && !item.transcript ? evidenceLink(repository, item) : undefined;
    const place = link ? html`<a href="${link}" rel="noreferrer">${placeOf(item)}</a>` : placeOf(item);
    const lines =
      item.after === undefined
        ? html`<code>${item.excerpt}</code>`
        : html`<del>${item.before ?? item.excerpt}</del><ins>${item.after}</ins>`;
    return html`<li><span class="place">${place}${item.note && html` <span>${item.note}</span>`}</span>${lines}</li>`;
  });
  return html`${entries.length > 0 && html`<ul class="evidence">${entries}</ul>`}`;
}

export function fixNote(fix: string | null, label = "Fix"): Html {
  return html`${fix && html`<p class="fix"><b>${label}</b> <span>${fix}</span></p>`}`;
}
