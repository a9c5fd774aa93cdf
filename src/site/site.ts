import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { messageOf, ScanError } from "../errors.ts";
import type { StoredProject } from "../store/schema.ts";
import { Store } from "../store/store.ts";
import { changesPage, feed, type News, withNewsOf } from "./changes.ts";
import { badge, csvOf } from "./downloads.ts";
import { indexPage } from "./index-page.ts";
import { laddersPage } from "./ladders-page.ts";
import { type Listing, listingOf } from "./listing.ts";
import { badgeFile, projectPage } from "./project-page.ts";

interface SiteSummary {
  schemaVersion: 1;
  projects: number;
  /** Projects whose stored files could not be read. The rest of the site is built without them. */
  skipped: { project: string; message: string }[];
}

/** Writes a static site from a store. It reads each project's history and latest report, and judges nothing again. */
export function buildSite(storeFolder: string, out: string): SiteSummary {
  const store = new Store(storeFolder);
  if (resolve(out) === resolve(storeFolder)) throw new ScanError("misuse", "--out must be another folder than --store");
  const listings: Listing[] = [];
  const skipped: SiteSummary["skipped"] = [];
  let news: News[] = [];
  for (const id of store.ids()) {
    try {
      const project = store.project(id);
      const listing = project && writeProject(store, id, project, join(out, "projects", id));
      if (!listing) continue;
      listings.push(listing);
      news = withNewsOf(news, id, project);
    } catch (error) {
      if (!(error instanceof ScanError && error.kind === "unreadable")) throw error;
      skipped.push({ project: id, message: error.message });
    }
  }

  listings.sort((a, b) => a.name.localeCompare(b.name, "en"));
  const ladders = [...new Set(listings.flatMap(({ levels }) => Object.keys(levels)))];
  const updated =
    listings
      .map(({ takenAt }) => takenAt)
      .sort()
      .at(-1) ?? new Date(0).toISOString();
  writeFiles(out, {
    "index.html": indexPage(listings, ladders),
    "ladders.html": laddersPage(),
    "changes.html": changesPage(news),
    "feed.xml": feed(news, updated),
    "projects.json": JSON.stringify({ schemaVersion: 1, projects: listings }),
    "projects.csv": csvOf(listings, ladders),
  });
  return { schemaVersion: 1, projects: listings.length, skipped };
}

function writeProject(store: Store, id: string, project: StoredProject, folder: string): Listing | undefined {
  const latest = project.history.at(-1);
  if (!latest) return undefined;
  const report = store.report(id, latest);
  writeFiles(folder, {
    "index.html": projectPage(project, report),
    // Not the project's own file, whose URL can be a path on the machine that scanned it.
    "history.json": JSON.stringify({ schemaVersion: 1, name: project.name, history: project.history }),
    ...Object.fromEntries(report.ladders.map((ladder) => [badgeFile(ladder.id), badge(ladder.id, ladder.level)])),
  });
  copyFileSync(store.reportFile(id, latest.report), join(folder, "report.json"));
  return listingOf(id, project, latest, report);
}

function writeFiles(folder: string, files: Record<string, string>): void {
  try {
    mkdirSync(folder, { recursive: true });
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  } catch (error) {
    throw new ScanError("misuse", `can't write the site: ${messageOf(error)}`);
  }
}
