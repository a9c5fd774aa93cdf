import type { Doc, Section } from "../../docs/doc.ts";
import { folderOf, joinPath, type Project, stemOf, wordsOf } from "../../kit/index.ts";
import { COMMON_PARTS, SWAPPABLE_PARTS, sensesOf } from "../vocabulary.ts";
import { Words } from "../words.ts";
import { blocksBetween, hasCodeSpans, OTHER_SUBJECT } from "./pages.ts";
import type { Subject } from "./subject.ts";

const MAKING = new Words(
  "write, writing, create, creating, develop, developing, implement, implementing, authoring, building, defining",
  "your own, custom, development, authoring guide, developer guide",
);
const TELLS_TO_ADD = new Words("implement, implementing, subclass, your own, custom, by calling");
const NO_BEHAVIOUR = new Words("template, theme, style, type, typing, config, configuration");
/** A title that ends so is about using a part: "Custom parser options". */
const USING = new Words("option, setting, config, configuration, path, directory, name, parameter, flag");
const ADDING = new Words("add, adding, register, registering, api, system, third party, external");

/** Where outside code is loaded, the docs may name it after what it does. */
const OWN_BEHAVIOUR = new Words(
  ...["custom", "your own", "third party"].flatMap((own) =>
    [...SWAPPABLE_PARTS.list, "rule", "check", "module"].map((part) => `${own} ${part}`),
  ),
);

const OWN_MAKING =
  /\b(?:custom|your own|user[- ]defined|extending|writing|implementing|third[- ]party|(?:adding|defining) (?:a )?new)/i;
const SUBTYPE =
  /^\s{0,12}(?:\w{1,10} ){0,3}(?:class|struct|object) \w{1,60} ?(?:\(\w|<|:[ \w]{2}|extends |implements )|^impl \w{1,60} for /;
const ENTRY_POINT = /entry[-_]points\.["']?[\w-]{1,40}[._]\w|poetry\.plugins\.|["'][\w-]{1,40}[._]plugins?["']: \[/;
const PART_SYSTEM = /^(?:the )?(?:plug-?in|extension|module) system$/i;
const SAYS_HOW = /\b(?:implements?|exports?|(?:binary|executable|script|file) (?:called|named))\b/;
const INVITES_MAKING = /\b(?:build|create|write|writing|develop) (?:an?|your own) (?:plugin|extension|add-?on)\b/i;
const NAMED_PATH = /[`(]([\w./-]{3,200})[`)]/g;
/** A longer title is about a special case. */
const SHORT_TITLE = 4;
const LONG_TITLE = 7;
const LINES_TO_EXAMPLE = 5;

/** How well a place in the docs shows the seam. */
export const Worth = { guide: 5, callInSection: 4, adding: 3, call: 2, section: 1 } as const;

export interface Place {
  path: string;
  line: number;
  worth: number;
}

function worthOfTitle(written: string, { parts, titles, isDiscovered }: Subject): number {
  const title = sensesOf(written);
  const wordCount = written.split(" ").length;
  if (OTHER_SUBJECT.areIn(title)) return 0;
  const isTelling = parts.foundIn(title).some((part) => !COMMON_PARTS.include(part));
  if (isTelling && MAKING.areIn(title)) return wordCount > SHORT_TITLE ? Worth.adding : Worth.guide;
  if (parts.end(title) && /\b(?:custom|your own)\b/.test(title)) return Worth.adding;
  if (isDiscovered && OWN_BEHAVIOUR.areIn(title)) return Worth.adding;
  if (title.startsWith("extending") && NO_BEHAVIOUR.areIn(title) && !isTelling) return 0;
  if (title.startsWith("extending")) return wordCount <= 2 ? Worth.adding : Worth.section;
  if (titles.areIn(title) && ADDING.areIn(title)) return Worth.adding;
  return titles.areIn(title) ? Worth.section : 0;
}

/** A title on a part's settings, on one step of a task, or on something else too: "Custom metadata and plugins". */
function isAside(written: string): boolean {
  const words = sensesOf(written).split(" ");
  return (
    USING.include(words.at(-1) ?? "") || words.length > LONG_TITLE || (words[0] === "custom" && words[2] === "and")
  );
}

/** A page without headings gets its title from the site's menu, which the file's name mirrors. */
function titledParts(doc: Doc): Pick<Section, "title" | "line" | "endLine">[] {
  const sections = doc.sections(/./);
  const title = wordsOf(stemOf(doc.path));
  return sections.length > 0 ? sections : [{ title, line: 1, endLine: doc.lines.length }];
}

/** Code that makes a part of the reader's own: a subtype under a "custom" title, or a package's entry point. */
function declarationsIn(doc: Doc, { parts, isDiscovered }: Subject): Place[] {
  const entryPoints = isDiscovered ? doc.linesMatching(ENTRY_POINT).filter((line) => doc.blockAt(line)) : [];
  const subtypes = doc
    .sections(OWN_MAKING)
    .filter(({ title }) => !OTHER_SUBJECT.areIn(sensesOf(title)))
    .flatMap(({ line, endLine }) =>
      blocksBetween(doc, line, endLine).flatMap((block) =>
        block.lines.flatMap((text, index) =>
          SUBTYPE.test(text) && (isDiscovered || parts.areIn(sensesOf(text)) || SWAPPABLE_PARTS.areIn(sensesOf(text)))
            ? [block.line + index]
            : [],
        ),
      ),
    );
  return [...entryPoints, ...subtypes].map((line) => ({ path: doc.path, line, worth: Worth.call }));
}

/** An extension that is a program or a folder needs no block of code: names in a sentence say how to make one. */
function proseGuidesIn(doc: Doc, { titles, isDiscovered }: Subject): Place[] {
  return doc
    .sections(/plug-?in|extension|add-?on|system|custom/i)
    .filter(
      ({ title }) =>
        (isDiscovered && (titles.include(sensesOf(title)) || OWN_BEHAVIOUR.areIn(sensesOf(title)))) ||
        PART_SYSTEM.test(title),
    )
    .filter(({ line, endLine }) => {
      const text = doc.lines.slice(line, endLine).join(" ");
      return hasCodeSpans(text) && SAYS_HOW.test(text);
    })
    .map(({ line }) => ({ path: doc.path, line, worth: Worth.section }));
}

/** A sentence on making one that points to an example in the repository. */
function pointersIn(project: Project, doc: Doc): Place[] {
  const isExample = (path: string) => /example|sample|demo/i.test(path) && project.has(path);
  return doc
    .linesMatching(INVITES_MAKING)
    .filter((line) =>
      [...(doc.lines[line - 1] ?? "").matchAll(NAMED_PATH)].some(([, path = ""]) =>
        [joinPath(path), joinPath(folderOf(doc.path), path)].some(isExample),
      ),
    )
    .map((line) => ({ path: doc.path, line, worth: Worth.section }));
}

/** A sentence that tells the reader to make a part and names the function to give it to. */
function instructionsIn(doc: Doc, { functions }: Subject): Place[] {
  return functions
    .filter((name) => doc.text.includes(`${name}\``))
    .flatMap((name) => doc.linesMatching(new RegExp(`[\`.]${name}\``)))
    .filter((line) => TELLS_TO_ADD.areIn(wordsOf(doc.lines.slice(Math.max(0, line - 3), line).join(" "))))
    .map((line) => ({ path: doc.path, line, worth: Worth.section }));
}

/** Prose that names the function, above code that shows what to give it. */
function introductionsIn(doc: Doc, { names }: Subject): Place[] {
  const namesSeam = (words: string) => names.some((name) => words.includes(name));
  return (names.length > 0 ? doc.lines : [])
    .flatMap((text, index) => (text.includes("`") && namesSeam(wordsOf(text)) ? [index + 1] : []))
    .filter((line) => blocksBetween(doc, line, line + LINES_TO_EXAMPLE).length > 0)
    .map((line) => ({ path: doc.path, line, worth: Worth.section }));
}

/** The lines of code blocks that use the seam. */
export const usesIn = (doc: Doc, { use }: Subject) =>
  (use ? doc.linesMatching(use) : []).filter((line) => doc.blockAt(line));

/** Every place on a page that shows the seam. */
export function placesIn(project: Project, doc: Doc, subject: Subject): Place[] {
  const place = (line: number, worth: number) => ({ path: doc.path, line, worth });
  const sections = titledParts(doc).filter(({ line, endLine }) => blocksBetween(doc, line, endLine).length > 0);
  const titled = sections.flatMap((section) => {
    const worth = worthOfTitle(section.title, subject);
    return worth > 0 ? [{ ...section, worth: isAside(section.title) ? Worth.section : worth }] : [];
  });
  const sectionAt = (line: number) => titled.find((section) => line > section.line && line <= section.endLine);
  const calls = usesIn(doc, subject).map((line) => place(line, sectionAt(line) ? Worth.callInSection : Worth.call));
  const others = [
    ...introductionsIn(doc, subject),
    ...instructionsIn(doc, subject),
    ...declarationsIn(doc, subject),
    ...proseGuidesIn(doc, subject),
    ...(subject.isDiscovered ? pointersIn(project, doc) : []),
  ];
  return [...titled.map(({ line, worth }) => place(line, worth)), ...calls, ...others];
}
