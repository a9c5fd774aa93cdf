import type { Project } from "../../src/project/api.ts";
import { absent, type Fact, present, unknown } from "../../src/project/fact.ts";
import type { Evidence } from "../../src/report/schema.ts";
import type { Code } from "../../src/syntax/code.ts";
import type { Node } from "../../src/syntax/shape.ts";

const ENOUGH_HITS = 3;

export interface CodeSearch<Hit> {
  /** Searched in this order, so put the likeliest first. */
  files: Iterable<string>;
  /** A file without any of these counts as read and is not parsed. See `Project.mentions`. */
  triggers: readonly string[];
  /** Narrows further: the text of a file that can hold a hit matches this too. */
  pattern?: RegExp;
  find(code: Code): readonly Hit[];
  /**
   * Names a search whose `find` looks at nothing but the one file, and so resolves no names. A file in which it found
   * nothing is then passed over until it changes.
   */
  question?: string;
  /** Stop after the file that brings the hits to this many. */
  limit?: number;
}

export interface Findings<Hit> {
  hits: Hit[];
  /** The first place that could have held a hit and was not read, as the fact that follows from it. */
  gap: Fact | undefined;
}

/** Collects hits from every file that could hold one. */
export function collectCode<Hit>(project: Project, search: CodeSearch<Hit>): Findings<Hit> {
  const hits: Hit[] = [];
  const hasTrigger = project.mentioning(search.triggers);
  let gap: Fact | undefined;
  for (const path of search.files) {
    if (hits.length >= (search.limit ?? Infinity)) break;
    const mayHold = hasTrigger(path) && (!search.pattern || project.matches(path, search.pattern));
    if (mayHold ? isKnownToLack(project, path, search) : project.isReadable(path)) continue;
    const code = project.code(path);
    if (code) for (const hit of search.find(code)) hits.push(hit);
    gap ??= code ? unparsedRegion(project, code, search) : unreadFile(project, path);
  }
  return { hits, gap: gap ?? unreadProduct(project) };
}

function isKnownToLack(project: Project, path: string, search: CodeSearch<unknown>): boolean {
  const mayHold = () => {
    const code = project.code(path);
    return Number(!code || search.find(code).length > 0 || unparsedRegion(project, code, search) !== undefined);
  };
  return search.question !== undefined && project.answer(path, search.question, mayHold) === 0;
}

/** Present with its first hits; unknown when none was found and a place that could hold one went unread. */
export function searchCode(project: Project, search: CodeSearch<Node | Evidence>): Fact {
  const { hits, gap } = collectCode(project, { limit: ENOUGH_HITS, ...search });
  if (hits.length === 0) return gap ?? absent();
  return present(hits.slice(0, search.limit ?? ENOUGH_HITS).map((hit) => ("kind" in hit ? project.cite(hit) : hit)));
}

/** A test of one file alone, under a name of its own. Its result is kept between runs. */
export function fileTest(
  name: string,
  test: (text: string, path: string) => boolean,
): (project: Project, path: string) => boolean {
  return (project, path) => project.answer(path, name, (text) => Number(test(text, path))) === 1;
}

/** What `find` makes of one file and the question alone. Where it once found nothing, it is not run again. */
export function foundIn<Hit>(project: Project, path: string, question: string, find: () => Hit[]): Hit[] {
  let hits: Hit[] | undefined;
  const count = project.answer(path, question, () => {
    hits = find();
    return hits.length;
  });
  return count ? (hits ?? find()) : [];
}

/** The fact for something that depends on a file which gave no text, data or code. */
export function unreadFile(project: Project, path: string): Fact {
  const why = project.whyUnread(path);
  const evidence = [project.citeLine(path)];
  if (!why)
    return unknown(`${path} is in a language that the scanner can't read`, `check ${path} by reading it`, evidence);
  return unknown(`${path} was not read (${why})`, `repair ${path}, or ignore it in the settings file`, evidence);
}

function unparsedRegion(project: Project, code: Code, { triggers, pattern }: CodeSearch<unknown>): Fact | undefined {
  if (code.errors.length === 0) return undefined;
  const lines = project.text(code.path)?.split("\n") ?? [];
  let checked = 0;
  for (const [first, last] of code.errors) {
    // Regions nest, and the outer one comes first.
    if (last <= checked) continue;
    checked = last;
    const region = lines.slice(first - 1, last).join("\n");
    const lowerCase = region.toLowerCase();
    if (!triggers.some((word) => region.includes(word) || lowerCase.includes(word))) continue;
    if (pattern && region.search(pattern) === -1) continue;
    const place = `${code.path}:${first}`;
    return unknown(`the code at ${place} did not parse`, `check ${place} by reading it`, [
      project.citeLine(code.path, first),
    ]);
  }
  return undefined;
}

function unreadProduct(project: Project): Fact | undefined {
  const readable = project.fact("product.readable");
  return readable.state === "unknown" ? readable : undefined;
}
