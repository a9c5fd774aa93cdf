import { versionTags } from "../contracts/series.ts";
import { readTagName } from "../contracts/tag-names.ts";
import { type Doc, docOf } from "../docs/doc.ts";
import { changelogs, readme } from "../docs/files.ts";
import { searchDocs } from "../docs/search.ts";
import {
  absent,
  counted,
  type Evidence,
  type Fact,
  type FactDetector,
  fileNameOf,
  firstOf,
  type Model,
  type Project,
  present,
  unknown,
} from "../kit/index.ts";
import { packages } from "../packages/packages.ts";

const VERSION = /(?<![\w.])v?(\d{1,4}\.\d{1,4}(?:\.\d{1,6})?(?:[-.]?(?:alpha|beta|rc|a|b)[.\d]{0,4})?)/i;
/** In plain text a release has no heading: `1.2.0 (2024-01-01)`, `Version 1.2`, `* Noteworthy changes in release 1.2`. */
const RELEASE_LINE =
  /^[*=[ ]{0,4}(?:(?:\w{1,20} ){0,3}(?:version|release|in) |[\w-]{1,30} \(?(?=v?\d{1,4}\.\d{1,4}\.\d))?v?\d{1,4}\.\d/i;
const UPGRADE_GUIDE = /^upgrad/i;
const LOG_AS_DATA = /^(?:change_?-?log|changes|release[-_]?notes)\.(?:ya?ml|html?)$/i;
const LOGS_READ = 5;

const releaseLogs: Model<string[]> = (project) => [
  ...project.get(changelogs).filter((path) => !UPGRADE_GUIDE.test(fileNameOf(path))),
  ...project.paths.filter((path) => LOG_AS_DATA.test(path)),
];

/** The line of each version's section. */
function sectionsOf(doc: Doc): number[] {
  const headed = doc.headings.filter(({ title }) => VERSION.test(title.slice(0, 80))).map(({ line }) => line);
  const lines = headed.length > 0 ? headed : doc.linesMatching(RELEASE_LINE);
  return [
    ...new Map(lines.toReversed().map((line) => [VERSION.exec(doc.lines[line - 1] ?? "")?.[1], line])).values(),
  ].sort((a, b) => a - b);
}

function versionedSections(project: Project): Fact {
  const logs = project.get(releaseLogs);
  for (const path of logs.slice(0, LOGS_READ)) {
    const doc = docOf(project, path);
    const lines = doc ? sectionsOf(doc) : [];
    if (lines.length >= 2) {
      return present(
        lines.slice(0, 2).map((line) => project.citeLine(path, line)),
        `${lines.length} sections in ${path}`,
      );
    }
  }
  const notes = logs.filter((path) => VERSION.test(fileNameOf(path)));
  return notes.length >= 2
    ? present(
        notes.slice(-2).map((path) => project.citeLine(path)),
        `notes for ${notes.length} releases`,
      )
    : absent();
}

function tagged(project: Project): Fact {
  const { history } = project;
  if (!history) return unknown("this folder has no git history", "scan a git clone that has the tags");
  const stable = versionTags(project);
  const tags = stable.length >= 2 ? stable : history.tags().filter(({ name }) => readTagName(name));
  const latest = tags.at(-1);
  if (latest && tags.length >= 2) {
    const files = [project.get(packages)[0]?.manifest, project.get(readme)];
    const evidence = history.remember(JSON.stringify(["version line", latest, files]), (): Evidence[] => {
      const release = history.at(latest);
      const path = [...files, release.paths[0]].find((file) => file && release.has(file));
      return path ? [release.citeLine(path, /^\W{0,8}version\b/i)] : [];
    });
    return present(evidence, `${tags.length} tags, up to ${latest.name}`);
  }
  if (history.isShallow) return unknown("this clone is shallow", "run git fetch --unshallow --tags");
  if (history.tags().length === 0)
    return unknown("this clone has no tags", "run git fetch --tags, or tag the releases");
  return absent(counted(tags.length, "version tag"));
}

export const versioned: FactDetector = {
  id: "releases.versioned",
  detect: (project) =>
    firstOf(
      () => versionedSections(project),
      () => tagged(project),
    ),
};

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
    const search = (find: (doc: Doc) => number[]) => () => searchDocs(project, { files, triggers, find, limit: 2 });
    const fact = firstOf(
      search(labels),
      search((doc) => entriesMatching(doc, IN_PROSE)),
    );
    return fact.state === "absent" ? absent(`${first} marks none`, [project.citeLine(first)]) : fact;
  },
};
