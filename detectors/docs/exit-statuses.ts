import { absent, type Fact, type FactDetector, type Project, present, type Surface } from "../kit/index.ts";
import type { Doc } from "./doc.ts";
import { docFiles } from "./files.ts";
import { searchDocs } from "./search.ts";

const TRIGGERS = [
  "exit code",
  "exit status",
  "exit-code",
  "exit-status",
  "exit value",
  "exit with",
  "return code",
  "exitcode",
  "exit_code",
  "exits ",
  "return value",
];
const SUBJECT =
  /\bexit[ _-]?(?:status|code|value)|\breturn codes?\b|\bexit(?:s|ing)? (?:with|`?\d)|^\.SH "?RETURN VALUE/i;
/** `0  success`, `- 1: failure`, `| 2 | misuse |`, `.B 3`, and `| usage | 2 |`. */
const LISTED =
  /^(?:\.(?:B|BR|IP|It(?: Sy| Li)?) )?[\s|*+`"'•_:-]{0,24}(?:(?:exit )?(?:code|status) `?)?(\d{1,3})(?![\w/]|[.,]\d|\. )|^\|[^|]{1,60}\|[ `*]{0,6}(\d{1,3})[ `*]{0,30}\|/i;
const STATED =
  /\b(?:(?:status|code|value)(?:es|s)?(?: of \w{1,20} to| of| to| is| will be)?|exit(?:s|ing)?(?: with)?(?: an?)?|returns?)[ :]{1,2}[`*"(]{0,3}(\d{1,3})(?![\w%]|\.\d)|(?<![\w.-])(\d{1,3})[`*")]{0,3} (?:exit |if |when |on |for |otherwise|means|indicat)/gi;
/** Runners describe the statuses of what they run. */
const ANOTHER_PROCESS = /\b(?:recipes?|hooks?|plugins?|child|subprocess|(?:your|a|the) (?:script|task|job))\b/i;
const FOLDED_ENTRY = /<summary> ?(?:`|<code>)/;
const OPENS_A_LIST = /:\W{0,3}$|^\s*\||follow|below/;
/** A shorter line is taken for a title. */
const SHORT_TITLE = 24;
const MOST_MENTIONS = 200;
const LIST_LINES = 60;
const LONGEST_GAP = 8;
/** Statements this close together are one account of the statuses. */
const NEAR_LINES = 30;
const NOT_THE_MANUAL =
  /contribut|hacking|(?:^|\/)(?:_?posts|blog|rfcs?|adrs?|proposals|plans|examples?|misc|scripts?|tools|hack|contrib|ci|build)\//i;

interface Listing {
  line: number;
  statuses: Set<number>;
}

function listedAfter(doc: Doc, index: number): number[] {
  const { lines } = doc;
  const heading = doc.headingAt(index + 1);
  const isHeading = heading?.line === index + 1;
  const opening = lines[index] ?? "";
  if (!isHeading && !OPENS_A_LIST.test(opening) && opening.trim().length >= SHORT_TITLE) return [];
  const statuses: number[] = [];
  let last = index + (isHeading ? LONGEST_GAP : 0);
  for (let next = index + 1; next < index + LIST_LINES && next <= last + LONGEST_GAP; next++) {
    const inner = doc.headingAt(next + 1);
    if (inner !== heading && !(isHeading && (inner?.level ?? 0) > heading.level)) break;
    const [, first, second] = LISTED.exec((inner?.line === next + 1 ? inner.title : lines[next]) ?? "") ?? [];
    const status = first ?? second;
    if (!status) continue;
    statuses.push(Number(status));
    last = next;
  }
  return statuses;
}

/** The statuses in the rest of a paragraph, or in the start of a section that is about them. */
function statedAt(doc: Doc, index: number): number[] {
  const block = doc.blockAt(index + 1);
  if (block?.language && !/^(?:te?xt|plain|man|none)$/.test(block.language)) return [];
  const isHeading = doc.headingAt(index + 1)?.line === index + 1;
  const lines = doc.lines.slice(index, index + (isHeading ? NEAR_LINES : LONGEST_GAP));
  const end = lines.findIndex((line, offset) =>
    isHeading ? doc.headingAt(index + offset + 1)?.line !== index + 1 : !line.trim(),
  );
  const text = lines
    .slice(0, end === -1 ? undefined : end)
    .map((line) => line.trim())
    .join(" ");
  if (!isHeading && ANOTHER_PROCESS.test(text)) return [];
  return [...text.matchAll(STATED)].map(([, after, before]) => Number(after ?? before));
}

/** Whether a line is in the entry of one command or option, in a reference that folds each away. */
function isInFoldedEntry(doc: Doc, line: number): boolean {
  const above = doc.lines.slice(doc.headingAt(line)?.line ?? 0, line);
  const fold = above.findLast((text) => text.includes("<summary>") || text.includes("</details>"));
  return fold !== undefined && FOLDED_ENTRY.test(fold);
}

function listingsOf(doc: Doc): Listing[] {
  const listings: Listing[] = [];
  let last = -Infinity;
  for (const line of doc.linesMatching(SUBJECT).slice(0, MOST_MENTIONS)) {
    const statuses = [...listedAfter(doc, line - 1), ...statedAt(doc, line - 1)].filter((status) => status <= 255);
    // That one of many commands can pass or fail says nothing of the program's statuses.
    if (statuses.length === 0 || (statuses.every((status) => status <= 1) && isInFoldedEntry(doc, line))) continue;
    if (line - last > NEAR_LINES) listings.push({ line, statuses: new Set() });
    for (const status of statuses) listings.at(-1)?.statuses.add(status);
    last = line;
  }
  return listings.sort((a, b) => b.statuses.size - a.statuses.size);
}

function documentedStatuses(project: Project, surface: Surface, isEnough: (statuses: number[]) => boolean): Fact {
  let first: number[] | undefined;
  const fact = searchDocs(project, {
    files: project.get(docFiles).filter((path) => !NOT_THE_MANUAL.test(path)),
    triggers: TRIGGERS,
    pattern: new RegExp(SUBJECT, "im"),
    helpIn: surface.files,
    limit: 1,
    find(doc) {
      const listing = doc.found("exit statuses", () => listingsOf(doc)).find(({ statuses }) => isEnough([...statuses]));
      first ??= listing && [...listing.statuses].sort((a, b) => a - b);
      return listing ? [listing.line] : [];
    },
  });
  return fact.state === "present" ? present(fact.evidence, first?.slice(0, 8).join(", ")) : fact;
}

export const exitStatuses: FactDetector = {
  id: "docs.exit-statuses",
  detect: (project, surface) => documentedStatuses(project, surface, (statuses) => statuses.length >= 2),
};

export const distinctFailureStatuses: FactDetector = {
  id: "docs.distinct-failure-statuses",
  detect(project, surface) {
    const listed = project.fact("docs.exit-statuses", surface);
    if (listed.state !== "present") return listed;
    const fact = documentedStatuses(project, surface, (statuses) => statuses.filter(Boolean).length >= 2);
    return fact.state === "absent" ? absent(`only ${listed.detail}`, listed.evidence) : fact;
  },
};
