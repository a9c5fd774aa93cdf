import { stripVTControlCharacters } from "node:util";
import type { Cli } from "../../../detectors/commands/inventory.ts";
import type { Project } from "../../project/api.ts";
import type { Signal } from "../rubric/schema.ts";
import type { Citation } from "../schema.ts";
import { citeRun, type Run } from "../transcript/runs.ts";
import type { Answer } from "./answers.ts";

const SHORTEST_QUOTE = 3;
const PLACE = /^(?:\.\/)?(?<path>.{1,1000}):(?<line>\d{1,9})(?:-\d{1,9})?$/;
const RATINGS_KEYS = [/(?:^|["{\s])ratings"?:/, /\bquote"?:/, /\bbasis"?:/];

/** Where a reviewer's basis is looked for. */
export interface Sources {
  project: Project;
  cli: Cli;
  runs: Run[];
}

/** The cited line (none for knowledge), or why the basis doesn't hold. */
type Checked = { evidence: Citation[] } | { refusal: string };

export function checkBasis(basis: Answer["basis"], signal: Signal, sources: Sources): Checked {
  const { quote, at, knowledge } = basis ?? {};
  const checks = [
    ...(quote === undefined ? [] : [checkQuote(quote, signal, sources)]),
    ...(at === undefined ? [] : [checkPlace(at, signal, sources)]),
  ];
  if (checks.length > 0) return checks.find((check) => "refusal" in check) ?? (checks.at(-1) as Checked);
  if (!knowledge?.trim()) return { refusal: "it gives no basis: a quote, a path:line or stated knowledge" };
  if (signal.seenIn || signal.ratedBy.includes("transcript")) {
    return { refusal: "knowledge can't rate observed behaviour; quote a transcript" };
  }
  return { evidence: [] };
}

function checkQuote(quote: string, signal: Signal, sources: Sources): Checked {
  const words = unwrapped(stripVTControlCharacters(quote));
  if (words.length < SHORTEST_QUOTE) return { refusal: "its quote is too short to check" };
  for (const run of runsFor(signal, sources)) {
    const index = lineOfQuote(run.lines, words);
    if (index !== undefined) return { evidence: [citeRun(run, index)] };
  }
  if (signal.seenIn) return { refusal: `its quote is not in ${neededRun(signal)}, which this signal needs` };
  const found = quoteInRepository(words, sources);
  return found ? { evidence: [found] } : { refusal: "its quote is neither in the repository nor in a transcript" };
}

function quoteInRepository(words: string, { project, cli }: Sources): Citation | undefined {
  // Help may be put together from several strings, and is quoted as the bundle shows it.
  const helped = cli.commands
    .flatMap((command) => [command, ...command.options])
    .find(({ help }) => help && unwrapped(help).includes(words));
  const first = helped ? [project.cite(helped.node).path] : [];
  const longestWord = words.split(" ").reduce((longest, word) => (word.length > longest.length ? word : longest));
  for (const path of new Set([...first, ...cli.program.files, ...project.paths])) {
    const text = project.text(path);
    if (!text?.includes(longestWord) || isRatingsFile(text)) continue;
    const index = lineOfQuote(text.split("\n"), words);
    if (index !== undefined) return project.citeLine(path, index + 1);
  }
  return helped && project.cite(helped.node);
}

/** One saved inside the repository would vouch for its own quotes. */
function isRatingsFile(text: string): boolean {
  return RATINGS_KEYS.every((key) => key.test(text));
}

function checkPlace(at: string, signal: Signal, sources: Sources): Checked {
  const { path, line: digits } = PLACE.exec(at.trim())?.groups ?? {};
  if (!path) return { refusal: "its place is not of the form path:line" };
  const line = Number(digits);
  for (const run of runsFor(signal, sources)) {
    const isNamed = path === run.transcript || path.endsWith(`/${run.transcript}`);
    if (isNamed && line >= run.line && line < run.outputLine + run.lines.length) {
      return { evidence: [citeRun(run, line - run.outputLine)] };
    }
  }
  if (signal.seenIn) return { refusal: `${at} is not in ${neededRun(signal)}, which this signal needs` };
  const text = sources.project.text(path);
  if (text === undefined) return { refusal: `${path} is not a readable file of the repository` };
  if (!text.split("\n")[line - 1]?.trim()) return { refusal: `${path} has no text at line ${line}` };
  return { evidence: [sources.project.citeLine(path, line)] };
}

function runsFor({ seenIn }: Signal, { runs }: Sources): Run[] {
  return seenIn === "error" ? runs.filter(({ kind }) => kind === "error") : runs;
}

function neededRun({ seenIn }: Signal): string {
  return seenIn === "error" ? "an error run of a transcript" : "a transcript";
}

/** The index of the line where the words start, however they are wrapped or indented. */
function lineOfQuote(lines: string[], words: string): number | undefined {
  const parts = lines.map((line) => (line.trim() ? `${unwrapped(line)} ` : ""));
  let offset = parts.join("").indexOf(words);
  if (offset < 0) return undefined;
  return parts.findIndex((part) => {
    offset -= part.length;
    return offset < 0;
  });
}

function unwrapped(text: string): string {
  return text.trim().replace(/\s+/g, " ");
}
