import type { Doc } from "../docs/doc.ts";
import { searchDocs } from "../docs/search.ts";
import { absent, type FactDetector, fileNameOf, firstOf } from "../kit/index.ts";
import { releaseLogs, sectionsOf, VERSION } from "./changelog.ts";

const BREAKING = String.raw`(?:(?:potentially |possibly |minor )?breaking(?:[ _-](?:api )?changes?)?|(?:backwards?[ -])?incompatib\w{1,8}(?: (?:api )?changes?)?|bc[ -]break(?:s|ing)?|remov(?:ed|als?))`;
const HEADING =
  /(?<!non-|no )\bbreaking\b|incompatib|\bbc[ -]break|^\W{0,8}(?:(?:api|features?|deprecat\w{2,4}(?: and| &)?) )?remov(?:ed|als?)\b(?: (?:and|&|features?|apis?|functionality)\b|\W{0,8}$)/i;
const LABEL = new RegExp(
  String.raw`(?:\*\*|__|[[(]|:\w{1,20}: ?)${BREAKING}[:!]?(?:\*\*|__|[\])])|^[^\w]{0,16}${BREAKING}(?: ?[:!]|\W{0,4}$)|^[\s*-]{0,8}\w{2,10}(?:\([^()]{1,40}\))?!:`,
  "i",
);
/** A heading that stays out of the contents: Sphinx's, AsciiDoc's, or a line in bold. */
const RUBRIC = /^(?:\.\. rubric:: |\.(?=[A-Z])|\*\*(?=[\w ]{1,40}:?\*\*:?$))/;
const SHOUTED = /(?<!NON-|NO )\bBREAKING\b/;
const BREAKS = String.raw`(?:(?:\w{1,12}-)?breaking[ -](?:api )?changes?|(?:backwards?|source|binary)[ -]incompatible|incompatible changes?|not backwards?[ -]compatible)\b(?! (?:section|label|heading|detection|check)s?\b)`;
/** A sentence that says so of the release, as against an entry that only has the words. */
const IN_PROSE = new RegExp(
  String.raw`(?:\b(?:is|are|be|it's|ha(?:s|ve)|(?:contain|include|introduce|bring|make)s?|with|following) (?:[\w-]{1,20},? ){0,4}|^\W{0,8}(?:\w{1,20} ){0,2}|[(:.] ?(?:\w{1,20} )?)[*_]{0,2}${BREAKS}`,
  "i",
);
const DENIED =
  /\b(?:no|non|not an?|like an?|without|avoid\w{0,3}|revert\w{0,3}|fix\w{0,3}|accidental\w{0,2}|unintend\w{0,4}|unintention\w{0,4}|prevent\w{0,3}|future|upstream|due to|caused by|any)\b[^.]{0,40}(?:breaking|incompatible)/i;

/** The last word of a wrapped sentence stands alone, as a label does. */
const ENDS_A_SENTENCE = /^ {0,12}(?:removed|removal|incompatible|breaking)[.)]{1,2}$/;
const UPCOMING = /^\W{0,4}(?:unreleased|upcoming|next (?:release|version)|in development)\b/i;
const POINTS_AWAY = /^(?:please )?(?:see|visit|check|refer to) .{0,80}https?:/i;

/** What stands above the first release describes the log, and marks nothing. */
function entriesMatching(doc: Doc, pattern: RegExp): number[] {
  const upcoming = doc.headings.find(({ title }) => UPCOMING.test(title))?.line ?? Infinity;
  const start = VERSION.test(fileNameOf(doc.path)) ? 0 : Math.min(upcoming, sectionsOf(doc)[0] ?? 0);
  const isCode = (line: number) => Boolean(doc.blockAt(line)?.language);
  const isEntry = (text = "") => !DENIED.test(text) && !POINTS_AWAY.test(text) && !ENDS_A_SENTENCE.test(text);
  return doc.linesMatching(pattern).filter((line) => line >= start && isEntry(doc.lines[line - 1]) && !isCode(line));
}

function labels(doc: Doc): number[] {
  const headings = doc.headings.filter(({ title }) => HEADING.test(title)).map(({ line }) => line);
  const rubrics = doc
    .linesMatching(RUBRIC)
    .filter((line) => HEADING.test(doc.lines[line - 1]?.replace(RUBRIC, "") ?? ""));
  const marks = new Set([...headings, ...rubrics, ...entriesMatching(doc, LABEL), ...entriesMatching(doc, SHOUTED)]);
  const saysRemoved = (line: number) => Number(!/breaking|incompatib/i.test(doc.lines[line - 1] ?? ""));
  return [...marks].sort((a, b) => saysRemoved(a) - saysRemoved(b));
}

export const breakingMarked: FactDetector = {
  id: "releases.breaking-marked",
  detect(project) {
    const files = project.get(releaseLogs);
    const [first] = files;
    if (!first) return absent("there is no changelog");
    const triggers = ["breaking", "incompatib", "remov", "bc break", "bc-break", "!:", "compatible"];
    const search = (question: string, linesOf: (doc: Doc) => number[]) => () =>
      searchDocs(project, { files, triggers, find: (doc) => doc.found(question, () => linesOf(doc)), limit: 2 });
    const fact = firstOf(
      search("breaking labels", labels),
      search("breaking in prose", (doc) => entriesMatching(doc, IN_PROSE)),
    );
    return fact.state === "absent" ? absent(`${first} marks none`, [project.citeLine(first)]) : fact;
  },
};
