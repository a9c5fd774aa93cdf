import type { Report } from "../report/schema.ts";
import type { HistoryEntry, StoredProject } from "../store/schema.ts";

/** What the pages about all projects keep of each, so that no report stays in memory. */
export interface Listing {
  id: string;
  name: string;
  url: string | null;
  language: string | null;
  surfaces: string[];
  commit: string | null;
  takenAt: string;
  rubric: string;
  levels: HistoryEntry["levels"];
}

export function listingOf(id: string, { name }: StoredProject, latest: HistoryEntry, report: Report): Listing {
  const { url, language, commit } = report.repository;
  const surfaces = report.surfaces.map(({ kind }) => kind);
  return {
    id,
    name,
    url,
    language,
    surfaces,
    commit,
    takenAt: latest.takenAt,
    rubric: latest.rubric.version,
    levels: latest.levels,
  };
}

export const pathOf = (id: string): string => `projects/${encodeURIComponent(id)}/index.html`;

export const dayOf = (takenAt: string): string => takenAt.slice(0, 10);
