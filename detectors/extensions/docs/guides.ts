import { docOf } from "../../docs/doc.ts";
import { changelogs, docFiles, isTranslation } from "../../docs/files.ts";
import { searchDocs } from "../../docs/search.ts";
import { absent, type Fact, fileNameOf, type Project, present } from "../../kit/index.ts";
import { discovery } from "../discovery/index.ts";
import { seams } from "../seams/index.ts";
import { exportedAs } from "../seams/seam.ts";
import { COMMON_PARTS, sensesOf } from "../vocabulary.ts";
import { type Offer, offers } from "./offers.ts";
import { HISTORY_PAGE, isOnOtherSubject } from "./pages.ts";
import { type Place, placesIn, usesIn, Worth } from "./places.ts";
import { type Subject, subjectOf } from "./subject.ts";

const HELP_ON_WRITING = /\b(?:create|write|scaffold)s? (?:a|an|your own)(?: new)? (?:extension|plugin)\b/i;
const CITED = 3;

/** The guide to a new version is sometimes the only page on a new seam. */
function callInUpgradeGuide(project: Project, subject: Subject): Fact {
  const files = project.get(changelogs).filter((path) => /^upgrad/i.test(path));
  return searchDocs(project, { files, triggers: ["("], find: (doc) => usesIn(doc, subject), limit: 1 });
}

/** The offers that show how to make a part for which the product has a seam or a loader. */
function offersKept(project: Project, { parts }: Subject): Place[] {
  const { state, evidence } = project.get(discovery);
  const loaders = state === "present" ? evidence.map(({ path }) => path) : [];
  const isLoaded = ({ part, isExplicit, isTitle, shows }: Offer) =>
    isExplicit &&
    (shows === "code" ? isTitle || !COMMON_PARTS.include(part) : isTitle) &&
    loaders.some((path) => sensesOf(path).includes(part) || (shows === "code" && project.mentions(path, [part])));
  const kept = project.get(seams).hits.flatMap((hit) => hit.parts);
  const isKept = ({ part, shows, isTitle }: Offer) =>
    shows === "code" ? kept.includes(part) || (isTitle && parts.include(part)) : kept.includes(part) && part === "hook";
  return project
    .get(offers)
    .filter((offer) => offer.shows !== "nothing" && (isKept(offer) || isLoaded(offer)))
    .map(({ path, line, isTitle, isExplicit }) => ({
      path,
      line,
      worth: isTitle && isExplicit ? Worth.adding : Worth.section,
    }));
}

/** The places on the manual's pages, up to the first page with a guide. */
function placesInPages(project: Project, subject: Subject): Place[] {
  const seamNames = project.get(seams).hits.flatMap(({ name }) => exportedAs(name) || []);
  const triggers = [...subject.parts.list, "extending", "custom", "entry-points", "entry_points", ...seamNames];
  const pages = project.get(docFiles);
  // The pages that are named after the seam go first.
  const ownPages = pages.filter((path) => subject.titles.areIn(sensesOf(fileNameOf(path))) && !isTranslation(path));
  const places: Place[] = [];
  for (const path of new Set([...ownPages, ...pages])) {
    if (HISTORY_PAGE.test(path) || isOnOtherSubject(path) || (places.length > 0 && isTranslation(path))) continue;
    const doc = project.mentions(path, triggers) ? docOf(project, path) : undefined;
    if (doc) places.push(...placesIn(project, doc, subject));
    if (places.some(({ worth }) => worth === Worth.guide)) break;
  }
  return places;
}

export function documented(project: Project): Fact {
  const seam = project.fact("extensions.seam");
  if (seam.state !== "present") return seam.state === "unknown" ? seam : absent("there is no seam");
  const subject = subjectOf(project);
  const places = placesInPages(project, subject);
  const isNew = (offer: Place) => !places.some(({ path, line }) => path === offer.path && line === offer.line);
  const offered = places.some(({ worth }) => worth >= Worth.adding) ? [] : offersKept(project, subject).filter(isNew);
  const isOwnPage = ({ path }: Place) => Number(subject.titles.areIn(sensesOf(path)));
  const best = [...places, ...offered].sort((a, b) => b.worth - a.worth || isOwnPage(b) - isOwnPage(a)).slice(0, CITED);
  if (best.length > 0) return present(best.map(({ path, line }) => project.citeLine(path, line)));
  const upgrading = callInUpgradeGuide(project, subject);
  if (upgrading.state === "present") return upgrading;
  const helpIn = subject.isDiscovered ? project.surface("all").files : undefined;
  return searchDocs(project, { helpIn, triggers: ["extension", "plugin"], pattern: HELP_ON_WRITING, files: [] });
}
