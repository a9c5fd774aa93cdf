import { type Doc, docOf, type Section } from "../../docs/doc.ts";
import { changelogs, docFiles, isTranslation } from "../../docs/files.ts";
import { searchDocs } from "../../docs/search.ts";
import {
  absent,
  type Fact,
  fileNameOf,
  folderOf,
  joinPath,
  type Project,
  present,
  stemOf,
  wordsOf,
} from "../../kit/index.ts";
import { discovery } from "../discovery/index.ts";
import { seams } from "../seams/index.ts";
import { COMMON_PARTS, CORE_PARTS, PLUGINS, SWAPPABLE_PARTS, sensesOf, Words } from "../vocabulary.ts";
import { HISTORY_PAGE, type Offer, OTHER_SUBJECT, offers } from "./offers.ts";

const MAKING = new Words(
  "write, writing, create, creating, develop, developing, implement, implementing, authoring, building, defining",
  "your own, custom, development, authoring guide, developer guide",
);
const TELLS_TO_ADD = new Words("implement, implementing, subclass, your own, custom, by calling");
const NO_BEHAVIOUR = new Words("template, theme, style, type, typing, config, configuration");
/** A title that ends so is about using a part: "Custom parser options". */
const USING = new Words("option, setting, config, configuration, path, directory, name, parameter, flag");
const SCRIPTS = new Words("script");
const ADDING = new Words("add, adding, register, registering, api, system, third party, external");
/** Called for many reasons, so a call in the docs may be of something else. */
const COMMON_NAME = /^(?:add|push|extend|bind)$/i;
const HELP_ON_WRITING = /\b(?:create|write|scaffold)s? (?:a|an|your own)(?: new)? (?:extension|plugin)\b/i;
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
const LEAST_NAMES = 2;
const CITED = 3;
/** A longer title is about a special case. */
const SHORT_TITLE = 4;
const LONG_TITLE = 7;

/** How well a place in the docs shows the seam. */
const Worth = { guide: 5, callInSection: 4, adding: 3, call: 2, section: 1 } as const;

/** What the docs would have to be about. */
interface Subject {
  /** What can be added. */
  parts: Words;
  /** Those of them that mean nothing but an extension, so that a section of that name is about the seam. */
  titles: Words;
  /** The registration functions, without those of a common name. */
  functions: string[];
  /** The words of each registration function's name. */
  names: string[];
  /** A use of one of them in code. */
  use: RegExp | undefined;
  /** The product finds extensions that are kept outside it. */
  isDiscovered: boolean;
}

interface Place {
  path: string;
  line: number;
  worth: number;
}

function subjectOf(project: Project): Subject {
  const { hits } = project.get(seams);
  const { state, evidence } = project.get(discovery);
  const cited = evidence.flatMap(({ path, excerpt }) => [
    path,
    excerpt,
    ...["preprocessor", "postprocessor"].filter((kind) => /command/i.test(excerpt) && project.mentions(path, [kind])),
  ]);
  const kinds = state === "present" ? new Words(SWAPPABLE_PARTS, "hook").foundIn(sensesOf(...cited)) : [];
  const isProgram = kinds.some((kind) => kind.endsWith("processor")) && !PLUGINS.areIn(sensesOf(...cited));
  const loaded =
    state === "present" && !isProgram
      ? [
          ...kinds,
          ...PLUGINS.foundIn(sensesOf(...cited)),
          ...SCRIPTS.foundIn(sensesOf(...cited)),
          "plugin",
          "preprocessor",
        ]
      : kinds;
  const parts = [...new Set(hits.flatMap(({ parts }) => parts))];
  const callable = [...new Set(hits.map(({ name }) => name.replace(/_decorator$/, "")))].filter((name) =>
    /^\w+$/.test(name),
  );
  const name = `(?:${callable.map((name) => (COMMON_NAME.test(name) ? `${name}Func` : name)).join("|")})`;
  // A common name is the seam's where it is given a part: `add(my_sink)`.
  const common = callable.filter((name) => COMMON_NAME.test(name));
  const givenPart =
    common.length > 0 && parts.length > 0 ? `|\\.(?:${common.join("|")})\\(\\w{0,30}(?:${parts.join("|")})` : "";
  return {
    parts: new Words("extension", ...parts, ...loaded),
    titles: new Words("extending", ...parts.filter((part) => CORE_PARTS.include(part)), ...loaded),
    isDiscovered: state === "present",
    functions: callable.filter((name) => !COMMON_NAME.test(name)),
    names: callable.map(wordsOf).filter((words) => words.includes(" ")),
    use:
      callable.length > 0
        ? new RegExp(`\\b${name}(?:Func)?[(<]|^ {0,20}[@\\w.]{0,40}\\b${name}(?: [A-Z:{]|$)${givenPart}`)
        : undefined,
  };
}

function worthOfTitle(written: string, { parts, titles, isDiscovered }: Subject): number {
  const title = sensesOf(written);
  const wordCount = written.split(" ").length;
  if (OTHER_SUBJECT.areIn(title)) return 0;
  const isTelling = parts.foundIn(title).some((part) => !COMMON_PARTS.include(part));
  if (isTelling && MAKING.areIn(title)) return wordCount > SHORT_TITLE ? Worth.adding : Worth.guide;
  if (parts.include(title.split(" ").at(-1) ?? "") && /\b(?:custom|your own)\b/.test(title)) return Worth.adding;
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

type Part = Pick<Section, "title" | "line" | "endLine">;

/** A page without headings gets its title from the site's menu, which the file's name mirrors. */
function titledParts(doc: Doc): Part[] {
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
      doc.blocks
        .filter((block) => block.line > line && block.line <= endLine)
        .flatMap((block) =>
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
      return text.split("`").length > 2 * LEAST_NAMES && SAYS_HOW.test(text);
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

function placesIn(doc: Doc, subject: Subject): Place[] {
  const place = (line: number, worth: number) => ({ path: doc.path, line, worth });
  const showsCode = ({ line, endLine }: Part) => doc.blocks.some((block) => block.line > line && block.line <= endLine);
  const sections = titledParts(doc).filter(showsCode);
  const titled = sections.flatMap((section) => {
    const worth = worthOfTitle(section.title, subject);
    return worth > 0 ? [{ ...section, worth: isAside(section.title) ? Worth.section : worth }] : [];
  });
  const sectionAt = (line: number) => titled.find((section) => line > section.line && line <= section.endLine);
  const calls = (subject.use ? doc.linesMatching(subject.use) : [])
    .filter((line) => doc.blockAt(line))
    .map((line) => place(line, sectionAt(line) ? Worth.callInSection : Worth.call));
  // Prose may name the function, above code that shows what to give it.
  const namesSeam = (text: string) => {
    const words = text.includes("`") ? wordsOf(text) : "";
    return subject.names.some((name) => words.includes(name));
  };
  const named = (subject.names.length > 0 ? doc.lines : [])
    .flatMap((text, index) => (namesSeam(text) ? [index + 1] : []))
    .filter((line) => doc.blocks.some((block) => block.line > line && block.line <= line + 5))
    .map((line) => place(line, Worth.section));
  const others = [
    ...named,
    ...instructionsIn(doc, subject),
    ...declarationsIn(doc, subject),
    ...proseGuidesIn(doc, subject),
  ];
  return [...titled.map(({ line, worth }) => place(line, worth)), ...calls, ...others];
}

/** The guide to a new version is sometimes the only page on a new seam. */
function callInUpgradeGuide(project: Project, { use }: Subject): Fact {
  const files = project.get(changelogs).filter((path) => /^upgrad/i.test(path));
  const find = (doc: Doc) => (use ? doc.linesMatching(use) : []).filter((line) => doc.blockAt(line));
  return searchDocs(project, { files, triggers: ["("], find, limit: 1 });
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

export function documented(project: Project): Fact {
  const seam = project.fact("extensions.seam");
  if (seam.state !== "present") return seam.state === "unknown" ? seam : absent("there is no seam");
  const subject = subjectOf(project);
  const triggers = [
    ...subject.parts.list,
    "extending",
    "custom",
    "entry-points",
    "entry_points",
    ...project.get(seams).hits.flatMap(({ name }) => name.replace(/_decorator$/, "") || []),
  ];
  const places: Place[] = [];
  const pages = project.get(docFiles);
  // The search ends at the first guide, so the pages that are named after the seam go first.
  const ownPages = new Set(
    pages.filter((path) => subject.titles.areIn(sensesOf(fileNameOf(path))) && !isTranslation(path)),
  );
  for (const path of new Set([...ownPages, ...pages])) {
    if (
      HISTORY_PAGE.test(path) ||
      OTHER_SUBJECT.areIn(wordsOf(fileNameOf(path))) ||
      (places.length > 0 && isTranslation(path))
    )
      continue;
    const doc = project.mentions(path, triggers) ? docOf(project, path) : undefined;
    if (doc) places.push(...placesIn(doc, subject), ...(subject.isDiscovered ? pointersIn(project, doc) : []));
    if (places.some(({ worth }) => worth === Worth.guide)) break;
  }
  if (!places.some(({ worth }) => worth >= Worth.adding))
    places.push(
      ...offersKept(project, subject).filter((a) => !places.some((b) => a.path === b.path && a.line === b.line)),
    );
  const isOwnPage = ({ path }: Place) => Number(subject.titles.areIn(sensesOf(path)));
  const best = places.sort((a, b) => b.worth - a.worth || isOwnPage(b) - isOwnPage(a)).slice(0, CITED);
  if (best.length > 0) return present(best.map(({ path, line }) => project.citeLine(path, line)));
  const upgrading = callInUpgradeGuide(project, subject);
  if (upgrading.state === "present") return upgrading;
  const helpIn = project.get(discovery).state === "present" ? project.surface("all").files : undefined;
  return searchDocs(project, { helpIn, triggers: ["extension", "plugin"], pattern: HELP_ON_WRITING, files: [] });
}
