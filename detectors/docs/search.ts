import { absent, citeTextFrom, type Evidence, type Fact, type Project, present, unreadFile } from "../kit/index.ts";
import { Doc, docOf } from "./doc.ts";
import { docFiles } from "./files.ts";
import { helpTexts } from "./help.ts";

/** Enough of a line of help to find it in the source. */
const LINE_START = 30;

const ENOUGH_HITS = 3;

export interface DocsSearch {
  /** A page without any of these is passed over. See `Project.mentions`. */
  triggers: readonly string[];
  /** Without `find`, each line that matches is a hit. With it, only pages that match somewhere are given to it. */
  pattern?: RegExp;
  /** The numbers of the lines that are hits. */
  find?(doc: Doc): readonly number[];
  /** The pages to search, instead of all the docs. */
  files?: readonly string[];
  /** Source files whose help and usage text is searched too, after the pages. */
  helpIn?: readonly string[];
  limit?: number;
}

/** Present with the first hits, best page first; unknown when there is none and a page went unread. */
export function searchDocs(project: Project, search: DocsSearch): Fact {
  const { triggers, pattern, limit = ENOUGH_HITS } = search;
  const linesOf = (doc: Doc) => search.find?.(doc) ?? (pattern ? doc.linesMatching(pattern) : []);
  const narrowing = search.find && pattern;
  const hasTrigger = project.mentioning(triggers);
  const hits: Evidence[] = [];
  let gap: Fact | undefined;
  for (const path of search.files ?? project.get(docFiles)) {
    if (hits.length >= limit) break;
    if (!project.isReadable(path) && project.entry(path)?.kind !== "link") gap ??= unreadFile(project, path);
    const mayHold = hasTrigger(path) && (!narrowing || project.matches(path, narrowing));
    const doc = mayHold ? docOf(project, path) : undefined;
    if (doc) for (const line of linesOf(doc).slice(0, limit)) hits.push(project.citeLine(path, line));
  }
  if (hits.length === 0 && search.helpIn) {
    for (const { text, node } of helpTexts(project, search.helpIn, triggers)) {
      if (narrowing && text.search(narrowing) === -1) continue;
      const doc = new Doc("help", () => text);
      const [line] = linesOf(doc);
      if (line !== undefined)
        hits.push(citeTextFrom(project, node, (doc.lines[line - 1] ?? "").trim().slice(0, LINE_START)));
      if (hits.length >= limit) break;
    }
  }
  return hits.length > 0 ? present(hits.slice(0, limit)) : (gap ?? absent());
}
