import { type Doc, docOf, type Section } from "../docs/doc.ts";
import { docFiles, isTranslation } from "../docs/files.ts";
import { searchDocs } from "../docs/search.ts";
import { absent, type Fact, fileNameOf, type Project, present, wordsOf } from "../kit/index.ts";
import { discovery } from "./discovery/index.ts";
import { seams } from "./seams/index.ts";
import { COMMON_PARTS, CORE_PARTS, PLUGINS, SWAPPABLE_PARTS, sensesOf, Words } from "./vocabulary.ts";

const MAKING = new Words(
  "write, writing, create, creating, develop, developing, implement, implementing, authoring, building, defining",
  "your own, custom, development, authoring guide, developer guide",
);
const ADDING = new Words("add, adding, register, registering, api, system, third party, external");
/** Other programs' plugins, and the project's own tooling. */
const OTHER_SUBJECT = new Words(
  "vs code, vscode, visual studio, editor, ide, intellij, jetbrains, vim, neovim, emacs, zsh, claude, gradle, maven",
  "browser, shell, markdown it, pre commit, migration, migrating, upgrading, deprecated, deprecation, removed",
);
const HISTORY_PAGE = /migrat|upgrad|(?:^|\/)(?:_?posts|blog|rfcs?|adrs?|proposals|plans|specs|archived?)\//i;
/** Called for many reasons, so a call in the docs may be of something else. */
const COMMON_NAME = /^(?:add|push|extend|bind)$/i;
const HELP_ON_WRITING = /\b(?:create|write|scaffold)s? (?:a|an|your own)(?: new)? (?:extension|plugin)\b/i;
const CITED = 3;
/** A longer title is about a special case. */
const SHORT_TITLE = 4;

/** How well a place in the docs shows the seam. */
const Worth = { guide: 5, callInSection: 4, adding: 3, call: 2, section: 1 } as const;

/** What the docs would have to be about. */
interface Subject {
  /** What can be added. */
  parts: Words;
  /** Those of them that mean nothing but an extension, so that a section of that name is about the seam. */
  titles: Words;
  /** The words of each registration function's name. */
  names: string[];
  /** A use of one of them in code. */
  use: RegExp | undefined;
}

interface Place {
  path: string;
  line: number;
  worth: number;
}

function subjectOf(project: Project): Subject {
  const { hits } = project.get(seams);
  const { state, evidence } = project.get(discovery);
  const cited = evidence.flatMap(({ path, excerpt }) => [path, excerpt]);
  const kinds = state === "present" ? new Words(SWAPPABLE_PARTS, "hook").foundIn(sensesOf(...cited)) : [];
  const isProgram = kinds.some((kind) => kind.endsWith("processor")) && !PLUGINS.areIn(sensesOf(...cited));
  const loaded =
    state === "present" && !isProgram
      ? [...kinds, ...PLUGINS.foundIn(sensesOf(...cited)), "plugin", "preprocessor"]
      : kinds;
  const parts = [...new Set(hits.flatMap(({ parts }) => parts))];
  const callable = [...new Set(hits.map(({ name }) => name))].filter((name) => /^\w+$/.test(name));
  const name = `(?:${callable.map((name) => (COMMON_NAME.test(name) ? `${name}Func` : name)).join("|")})`;
  return {
    parts: new Words("extension", ...parts, ...loaded),
    titles: new Words("extending", ...parts.filter((part) => CORE_PARTS.include(part)), ...loaded),
    names: callable.map(wordsOf).filter((words) => words.includes(" ")),
    use:
      callable.length > 0
        ? new RegExp(`\\b${name}(?:Func)?[(<]|^ {0,20}[@\\w.]{0,40}\\b${name}(?: [A-Z:{]|$)`)
        : undefined,
  };
}

function worthOfTitle(written: string, { parts, titles }: Subject): number {
  const title = sensesOf(written);
  const wordCount = written.split(" ").length;
  if (OTHER_SUBJECT.areIn(title)) return 0;
  const isTelling = parts.foundIn(title).some((part) => !COMMON_PARTS.include(part));
  if (isTelling && MAKING.areIn(title)) return wordCount > SHORT_TITLE ? Worth.adding : Worth.guide;
  if (parts.include(title.split(" ").at(-1) ?? "") && /\b(?:custom|your own)\b/.test(title)) return Worth.adding;
  if (title.startsWith("extending")) return wordCount <= 2 ? Worth.adding : Worth.section;
  if (titles.areIn(title) && ADDING.areIn(title)) return Worth.adding;
  return titles.areIn(title) ? Worth.section : 0;
}

type Part = Pick<Section, "title" | "line" | "endLine">;

/** A page without headings gets its title from the site's menu, which the file's name mirrors. */
function titledParts(doc: Doc): Part[] {
  const sections = doc.sections(/./);
  const title = wordsOf(fileNameOf(doc.path).replace(/\.\w+$/, ""));
  return sections.length > 0 ? sections : [{ title, line: 1, endLine: doc.lines.length }];
}

function placesIn(doc: Doc, subject: Subject): Place[] {
  const place = (line: number, worth: number) => ({ path: doc.path, line, worth });
  const showsCode = ({ line, endLine }: Part) => doc.blocks.some((block) => block.line > line && block.line <= endLine);
  const sections = titledParts(doc).filter(showsCode);
  const titled = sections.flatMap((section) => {
    const worth = worthOfTitle(section.title, subject);
    return worth > 0 ? [{ ...section, worth }] : [];
  });
  const sectionAt = (line: number) => titled.find((section) => line > section.line && line <= section.endLine);
  const calls = (subject.use ? doc.linesMatching(subject.use) : [])
    .filter((line) => doc.blockAt(line))
    .map((line) => place(line, sectionAt(line) ? Worth.callInSection : Worth.call));
  // Prose may name the function, above code that shows what to give it.
  const namesSeam = (text: string) => text.includes("`") && subject.names.some((name) => wordsOf(text).includes(name));
  const named = doc.lines
    .flatMap((text, index) => (namesSeam(text) ? [index + 1] : []))
    .filter((line) => doc.blocks.some((block) => block.line > line && block.line <= line + 5))
    .map((line) => place(line, Worth.section));
  return [...titled.map(({ line, worth }) => place(line, worth)), ...calls, ...named];
}

export function documented(project: Project): Fact {
  const seam = project.fact("extensions.seam");
  if (seam.state !== "present") return seam.state === "unknown" ? seam : absent("there is no seam");
  const subject = subjectOf(project);
  const triggers = [...subject.parts.list, "extending", ...project.get(seams).hits.flatMap(({ name }) => name || [])];
  const places: Place[] = [];
  for (const path of project.get(docFiles)) {
    if (
      HISTORY_PAGE.test(path) ||
      OTHER_SUBJECT.areIn(wordsOf(fileNameOf(path))) ||
      (places.length > 0 && isTranslation(path))
    )
      continue;
    const doc = project.mentions(path, triggers) ? docOf(project, path) : undefined;
    if (doc) places.push(...placesIn(doc, subject));
    if (places.some(({ worth }) => worth === Worth.guide)) break;
  }
  const isOwnPage = ({ path }: Place) => Number(subject.titles.areIn(sensesOf(path)));
  const best = places.sort((a, b) => b.worth - a.worth || isOwnPage(b) - isOwnPage(a)).slice(0, CITED);
  if (best.length > 0) return present(best.map(({ path, line }) => project.citeLine(path, line)));
  const helpIn = project.get(discovery).state === "present" ? project.surface("all").files : undefined;
  return searchDocs(project, { helpIn, triggers: ["extension", "plugin"], pattern: HELP_ON_WRITING, files: [] });
}
