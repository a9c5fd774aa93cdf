import type { Doc } from "../docs/doc.ts";
import { searchDocs } from "../docs/search.ts";
import { absent, type Fact, firstOf, type Project, wordsOf } from "../kit/index.ts";
import { discovery } from "./discovery.ts";
import { seams } from "./seams.ts";

const THING = "(?:plug-?ins?|extensions?|add-?ons?|middlewares?|interceptors?|hooks?|processors?)";
const GUIDE_TITLE = new RegExp(
  `\\b(?:writ(?:e|ing)|creat(?:e|ing)|develop(?:ing)?|build(?:ing)?|implement(?:ing)?|author(?:ing)?|custom|your own)\\b.{0,30}\\b${THING}\\b|\\b${THING} (?:development|api|guide|authoring|system|architecture)\\b|^extending\\b`,
  "i",
);
const SUBJECT_TITLE = new RegExp(`\\b${THING}\\b`, "i");
const OTHER_SUBJECT =
  /\b(?:browser|chrome|firefox|vs ?code|editor|ide|file extensions?|git hooks?|pre-commit|react|webhooks?|claude|vim|gradle|maven)\b/i;
const TRIGGERS = [
  "plugin",
  "plug-in",
  "extension",
  "extending",
  "addon",
  "add-on",
  "middleware",
  "interceptor",
  "hook",
  "processor",
];

/** The titles of the sections that match and show code. */
function sectionsWithCode(doc: Doc, title: RegExp): number[] {
  return doc
    .sections(title)
    .filter(
      (section) =>
        !OTHER_SUBJECT.test(section.title) &&
        doc.blocks.some(({ line }) => line > section.line && line <= section.endLine),
    )
    .map(({ line }) => line);
}

/** The lines of code blocks that call one of the seams. */
function callsShown(doc: Doc, names: string[]): number[] {
  const call = new RegExp(
    `\\b(?:${names.join("|")})(?:Func)?\\(|^ {0,20}(?:@[\\w.]{0,40})?(?:${names.join("|")})(?: [A-Z:]|$)`,
  );
  return doc.blocks.flatMap(({ line, lines }) =>
    lines.flatMap((text, index) => (call.test(text) ? [line + index] : [])),
  );
}

export function documented(project: Project): Fact {
  const seam = project.fact("extensions.seam");
  if (seam.state !== "present") return seam.state === "unknown" ? seam : absent("there is no seam");
  // `add` and its like are called for many reasons.
  const isTelling = (name: string) => /^\w+$/.test(name) && !/^(?:add|push|extend)$/.test(wordsOf(name));
  const names = [...new Set(project.get(seams).hits.map(({ name }) => name))].filter(isTelling);
  const isDiscovered = () => project.get(discovery).state === "present";
  return firstOf(
    () => searchDocs(project, { triggers: TRIGGERS, find: (doc) => sectionsWithCode(doc, GUIDE_TITLE) }),
    () =>
      names.length > 0 ? searchDocs(project, { triggers: names, find: (doc) => callsShown(doc, names) }) : absent(),
    () =>
      isDiscovered()
        ? searchDocs(project, { triggers: TRIGGERS, find: (doc) => sectionsWithCode(doc, SUBJECT_TITLE) })
        : absent(),
    () =>
      searchDocs(project, {
        files: [],
        helpIn: isDiscovered() ? project.surface("all").files : undefined,
        triggers: ["extension", "plugin"],
        pattern: /\b(?:create|write|scaffold)s? (?:a|an|your own)(?: new)? (?:extension|plugin)\b/i,
      }),
  );
}
