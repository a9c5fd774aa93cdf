import { type Doc, docOf } from "../docs/doc.ts";
import { docFiles } from "../docs/files.ts";
import { type Evidence, type Model, memo, type Project, wordsOf } from "../kit/index.ts";
import { isPlainlySecret, secretKindOf, wordsOfKey } from "./names.ts";

/** A key for a credential that the docs show in a settings file. */
export interface ShownKey {
  name: string;
  /** The keys and section names that it stands under, nearest first. */
  parents: string[];
  evidence: Evidence;
}

const TRIGGERS = ["pass", "token", "secret", "api_key", "api-key", "apikey", "private", "identity"];
const SETTINGS_WORDS = ["config", "settings"];
const ENDING = "(?:pass(?:word|wd|phrase)?|token|secret|key|identity)(?:[_-]?(?:file|path|env|cmd|command))?";
const IN_A_SAMPLE = new RegExp(`^[ \\t#;[-]{0,40}["']?([\\w.-]{0,40}${ENDING})["']? ?[:=]`, "i");
/** A heading, a table's row or a list's item that is about one key. */
const IN_A_REFERENCE = new RegExp(
  `^(?:#{1,6} [^\`]{0,60}|[|*-] [* ]{0,3})\`([a-z][\\w.-]{0,40}${ENDING}|${ENDING})\``,
  "i",
);
const MAY_SHOW = /(?:pass(?:word|wd|phrase)?|token|secret|key|file|path|env|cmd)["'` :=]/i;
const WHERE_IT_IS = /[_-]?(?:file|path|env|cmd|command)$/i;
const SETTINGS_LANGUAGE = /^(?:ya?ml|toml|ini|json[c5]?|cfg|conf|properties|hcl|text|)$/;
const ABOUT_SETTINGS = /config|settings|\.toml|\.ini\b|\wrc\b/i;
/** These samples are another program's settings. */
const OTHER_SETTINGS = /\$\{\{|^ {0,12}(?:- )?(?:uses|apiVersion|image):/;
const SAMPLE_FILE =
  /^(?:[\w-]{1,20}\/)?[\w.-]{0,30}(?:conf(?:ig)?|settings)[\w.-]{0,20}(?:example|sample|template|default)[\w.]{0,6}\.?\w{0,5}$|^(?:example|sample)[\w.-]{0,20}\.(?:ya?ml|toml|ini|conf)$/i;
const PARENT_KEY = /^[ \t#-]{0,40}["']?([\w.-]{1,60})["']? ?[:=] ?[[{]? {0,40}$/;
const SECTION = /^[ #]{0,4}\[\[?([\w."' -]{1,80})\]/;
const LINES_BEFORE = 8;
const LONGEST_PATH = 60;
const MOST_PAGES = 40;
const FARTHEST_PARENT = 150;

const isCredentialKey = (name: string) =>
  secretKindOf(name.replace(WHERE_IT_IS, "")) !== undefined || /^identity[_-]?file$/i.test(name);

const indentOf = (line: string) => line.search(/[^ \t#-]/);

/** What the line at an index stands under, by indentation or by the section that it is in. */
function parentsOf(lines: readonly string[], index: number): string[] {
  const parents: string[] = [];
  let indent = indentOf(lines[index] ?? "");
  for (const line of lines.slice(Math.max(0, index - FARTHEST_PARENT), index).reverse()) {
    const section = SECTION.exec(line)?.[1];
    if (section) return [...parents, ...(section.match(/[\w-]+/g) ?? []).reverse()];
    const key = indentOf(line) < indent ? PARENT_KEY.exec(line)?.[1] : undefined;
    if (!key) continue;
    parents.push(key);
    indent = indentOf(line);
  }
  return parents;
}

function keysIn(project: Project, doc: Doc, isSample: boolean): ShownKey[] {
  return doc.linesMatching(MAY_SHOW).flatMap((line) => {
    const text = doc.lines[line - 1] ?? "";
    const sampled = IN_A_SAMPLE.exec(text)?.[1];
    const name = sampled ?? IN_A_REFERENCE.exec(text)?.[1];
    if (!name || !isCredentialKey(name)) return [];
    const shown = (parents: string[]) => [{ name, parents, evidence: project.citeLine(doc.path, line) }];
    if (isSample) return shown(parentsOf(doc.lines, line - 1));
    const block = doc.blockAt(line);
    const start = block?.line ?? line;
    const before = doc.lines.slice(Math.max(0, start - LINES_BEFORE), start);
    if (![doc.path, doc.headingAt(line)?.title ?? "", ...before].some((one) => ABOUT_SETTINGS.test(one))) return [];
    // A bare `password` in a table is as often a part of a URL or a request.
    if (!block) return sampled || !wordsOf(name).includes(" ") ? [] : shown([]);
    const isOwn = SETTINGS_LANGUAGE.test(block.language) && !block.lines.some((one) => OTHER_SETTINGS.test(one));
    return isOwn ? shown(parentsOf(block.lines, line - block.line)) : [];
  });
}

const shownKeys: Model<ShownKey[]> = (project) => {
  const pages = project.get(docFiles);
  const samples = project.paths.filter((path) => path.length < LONGEST_PATH && SAMPLE_FILE.test(path));
  const likely = pages.filter((path) => project.mentions(path, TRIGGERS) && project.mentions(path, SETTINGS_WORDS));
  return [...likely.slice(0, MOST_PAGES), ...samples].flatMap((path) => {
    const doc = docOf(project, path);
    return doc ? keysIn(project, doc, samples.includes(path)) : [];
  });
};

/** The keys for credentials that the docs show, and that some code spells too. The plainest come first. */
export function keysInDocs(project: Project, files: readonly string[]): ShownKey[] {
  const spelled = new Map<string, boolean>();
  const isSpelled = (name: string) => {
    const spellings = ["", "_", "-"].map((joint) => wordsOfKey(name).join(joint));
    return files.some((path) => project.mentions(path, spellings));
  };
  return project
    .get(shownKeys)
    .filter(({ name }) => memo(spelled, name, () => isSpelled(name)))
    .toSorted((a, b) => Number(isPlainlySecret(b.name)) - Number(isPlainlySecret(a.name)));
}
