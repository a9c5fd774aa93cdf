import { type Doc, docOf } from "../../docs/doc.ts";
import { fileNameOf, foundIn, type Model, type Project, stemOf, wordsOf } from "../../kit/index.ts";
import { CORE_PARTS, OFFERED_PARTS, sensesOf, TELLING_PARTS } from "../vocabulary.ts";
import { Words } from "../words.ts";
import { blocksBetween, HISTORY_PAGE, hasCodeSpans, OTHER_SUBJECT, userPages } from "./pages.ts";

/** A place where the docs tell users that they can bring a part of their own. */
export interface Offer {
  /** `plugin`, `reporter`. */
  part: string;
  path: string;
  line: number;
  /** What comes with it: source code that defines behaviour, any other block or instructions, or nothing. */
  shows: "code" | "steps" | "nothing";
  /** It says that the part is the reader's, where a title such as "Hooks" only names it. */
  isExplicit: boolean;
  isTitle: boolean;
}

/** How far below a sentence its example can start. */
const NEARBY_LINES = 8;
const LONGEST_LINE = 1000;

const OWN = new Words("custom, your own, their own, its own, my own, user defined, third party, 3rd party, external");
const MAKE = new Words(
  "write, writing, create, creating, implement, implementing, develop, developing, define, defining",
  "register, registering, authoring",
);
const MOST_MODIFIERS = 3;
const ENDS_PHRASE = new Set(["", ..."the to for in of with from on by as is that via".split(" ")]);
/** A "custom command name" is no custom command. */
const ATTRIBUTES = new Words(
  "name, option, parameter, setting, message, text, help, label, icon, color, order, version",
);
/** Every product has nouns of its own: "Custom layouts", "Writing your own scenario". */
const OWN_NOUN = /\b(?:custom|your own) (?:\w{1,20} )??([a-z]{4,20}?)s?(?: beta| experimental)?$/;
const AROUND_NAME =
  /^(?:\d\d? )+| (?:api|system|development|guide|usage|interface)$|(?<=hook) (?:runner|scripts?|commands?)$/g;
const LONGEST_NAME = 3;
const OWN_WORDING = /custom |(?:your|their) own |user[- ]defined |third[- ]party /i;
const TRIGGERS = [
  ...["custom", "own", "party", "external", "writing", "creating", "implement", "defin"],
  ...TELLING_PARTS.list,
];
/** Hooks that belong to git, a shell or a UI framework. */
const OTHERS_HOOKS = /pre-commit|\.git\/hooks|husky|lefthook|\.(?:bash|zsh)rc|\buse[A-Z]\w{1,30}\(/;
const DEFINES_BEHAVIOUR =
  /\b(?:class|struct|object|impl|def|fn|fun|func|function|lambda|override)\b[ (<]|=>|\) ?-> |\bdo \||\]\([^)\n]{0,120}\) ?\{|\bnew \w{1,60}(?:<[^>\n]{0,60}>)?\(\) ?\{/;
const INSTRUCTS =
  /\b(?:implement(?:s|ing)?|subclass(?:ing)?|inherits?|exports?|define an? (?:function|class)|(?:binary|executable|script|file|module|command|package) (?:called|named))\b/;
const OTHER_MARKUP = /\.(?:xml|aml|dox|xml\.vm)$/;
const MANUAL_FOLDER = /(?:^|\/)(?:x?docs?|documentation|manual)\//i;
const LISTING = /<(?:code lang|source>|programlisting|pre\b)|[@\\]code\b/;
const INCLUDES_SOURCE = /literalinclude::|^--8<--|\{\{#include |^include::/m;

function listedPart(word: string): string | undefined {
  return OFFERED_PARTS.list.find((part) => part === word) ?? OFFERED_PARTS.foundIn(word).at(-1);
}

/** The last part that the phrase after an opening names: a "custom rule formatter" is a formatter. */
function partAfter(openings: Words, text: string): string | undefined {
  const words = text.split(" ");
  for (let index = 0; index < words.length; index++) {
    const start = index + openings.lengthAt(words, index);
    // "Creates a handler" and "customs" open nothing.
    if (start === index || words[start - 1]?.endsWith("s")) continue;
    const phrase = words.slice(start, start + MOST_MODIFIERS + 1);
    const end = phrase.findIndex((word) => ENDS_PHRASE.has(word));
    const head = phrase
      .slice(0, end === -1 ? undefined : end)
      .findLast((word, place) => OFFERED_PARTS.include(word) && !ATTRIBUTES.include(words[start + place + 1] ?? ""));
    if (head) return listedPart(head);
  }
  return undefined;
}

/** A title that is little more than a part's name: "Middleware", "2. Output formatters API". */
function partNamedBy(title: string): string | undefined {
  const words = title.replace(AROUND_NAME, "").split(" ");
  const head = words.at(-1) ?? "";
  return words.length <= LONGEST_NAME && TELLING_PARTS.include(head) ? listedPart(head) : undefined;
}

function ownNounOf(title: string): string | undefined {
  const noun = OWN.areIn(title) ? OWN_NOUN.exec(title)?.[1] : undefined;
  return noun && !ATTRIBUTES.include(noun) ? noun : undefined;
}

function shownIn(doc: Doc, line: number, endLine: number): Offer["shows"] {
  const blocks = blocksBetween(doc, line, endLine);
  const text = doc.lines.slice(line - 1, endLine).join("\n");
  if (INCLUDES_SOURCE.test(text) || blocks.some(({ lines }) => lines.some((one) => DEFINES_BEHAVIOUR.test(one))))
    return "code";
  return blocks.length > 0 || (hasCodeSpans(text) && INSTRUCTS.test(text)) ? "steps" : "nothing";
}

function offersInTitles(doc: Doc): Offer[] {
  const titleLine = doc.lines[0] === "---" ? (doc.linesMatching(/^title:/)[0] ?? 1) : 1;
  const page = { title: stemOf(doc.path), line: titleLine, endLine: doc.lines.length };
  return [...doc.sections(/./), page].flatMap(({ title: written, line, endLine }) => {
    const title = sensesOf(written);
    const own = partAfter(OWN, title) ?? ownNounOf(title);
    const made = partAfter(MAKE, title);
    const part = own ?? made ?? partNamedBy(title);
    if (!part || OTHER_SUBJECT.areIn(title)) return [];
    if (part === "hook" && doc.lines.slice(line, endLine).some((text) => OTHERS_HOOKS.test(text))) return [];
    const shows = shownIn(doc, line, endLine);
    const isExplicit = own !== undefined || (shows === "code" && made !== undefined);
    const isMeant = OFFERED_PARTS.include(part)
      ? isExplicit || CORE_PARTS.include(part) || shows === "code"
      : shows !== "nothing";
    return isMeant ? [{ part, path: doc.path, line, shows, isExplicit, isTitle: true }] : [];
  });
}

function offersInSentences(doc: Doc): Offer[] {
  if (!OWN_WORDING.test(doc.text)) return [];
  return doc.linesMatching(OWN_WORDING).flatMap((line) => {
    const words = sensesOf((doc.lines[line - 1] ?? "").slice(0, LONGEST_LINE).replace(/[.,;:(] /g, " of "));
    const part = partAfter(OWN, words);
    if (!part || OTHER_SUBJECT.areIn(words) || doc.blockAt(line)) return [];
    const next = doc.headings.find((heading) => heading.line > line)?.line ?? Infinity;
    const shows = shownIn(doc, line, Math.min(next, line + NEARBY_LINES)) === "code" ? "code" : "nothing";
    return [{ part, path: doc.path, line, shows, isExplicit: true, isTitle: false }];
  });
}

/** Manuals in a markup that has no outline here (DocBook, xdoc, MAML, Doxygen) name a page after its subject. */
function offersInOtherMarkup(project: Project): Offer[] {
  return project.paths
    .filter((path) => OTHER_MARKUP.test(path) && MANUAL_FOLDER.test(path) && !HISTORY_PAGE.test(path))
    .flatMap((path) => {
      const title = sensesOf(fileNameOf(path).replace(/\..*/, ""));
      const part = partAfter(OWN, title) ?? partAfter(MAKE, title);
      if (!part || !project.matches(path, LISTING)) return [];
      return [{ part, path, line: 1, shows: "code", isExplicit: true, isTitle: true }];
    });
}

/** What the user's manual offers, the best shown first. An offer is no seam until the code bears it out. */
export const offers: Model<Offer[]> = (project) => {
  const rankOf = ({ shows, isExplicit, isTitle }: Offer) =>
    ["code", "steps", "nothing"].indexOf(shows) * 4 + (isTitle ? 0 : 2) + (isExplicit ? 0 : 1);
  return project
    .get(userPages)
    .filter((path) => project.mentions(path, TRIGGERS))
    .flatMap((path) =>
      foundIn(project, path, "offers", () => {
        const doc = docOf(project, path);
        return doc ? [...offersInTitles(doc), ...offersInSentences(doc)] : [];
      }),
    )
    .concat(offersInOtherMarkup(project))
    .sort((a, b) => rankOf(a) - rankOf(b));
};

/** Whether a section on making a thing of the product's own naming, such as "Creating spouts", shows its code. */
export function teachesWriting(project: Project, noun: string): boolean {
  const isOnMaking = (title: string) =>
    title.replace(/s$/, "").endsWith(` ${noun}`) && (OWN.areIn(title) || MAKE.areIn(title));
  const triggers = [noun];
  return project
    .get(userPages)
    .flatMap((path) => (project.mentions(path, triggers) && docOf(project, path)) || [])
    .some((doc) =>
      doc
        .sections(/./)
        .some(({ title, line, endLine }) => isOnMaking(wordsOf(title)) && shownIn(doc, line, endLine) === "code"),
    );
}

/** The distinct parts of some offers, in their order. */
export const partsOf = (some: Offer[]): string[] => [...new Set(some.map(({ part }) => part))];
