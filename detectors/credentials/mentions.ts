import type { Project } from "../kit/index.ts";
import { isAboutAccess, isPlainlySecret, SECRET_WORDS, secretKindOf } from "./names.ts";

/** Where a file's text has a name that could be a credential's. It only decides which files to parse. */
interface Mention {
  offset: number;
  isPlain: boolean;
  /** Not a bare `token`, an option or an id such as `api-key`, or a macro of C. */
  isPlainIdentifier: boolean;
}

const SECRET_ENDING =
  /(?:passw(?:or)?d|pass_?phrase|pass|pwd|secret|(?:api|secret|access|private|encryption|signing|master|auth)[_-]?key|token|jwt|bearer|authorization)(?:_?(?:value|str|string|text|plain|plaintext|raw|bytes|b64|base64))?_?(?!\w)/gi;
const COMMENT_LINE = /\n[ \t]{0,40}(?:\/\/|\/\*|\* |# )[^\n]{0,200}$/;
const C_FILE = /\.(?:[ch]|[ch]pp|cc)$/;
const NAME_PART = /[\w-]/;
const LONGEST_NAME = 60;
const LONGEST_LINE = 200;

function nameStart(text: string, ending: number): number {
  let start = ending;
  while (start > 0 && ending - start < LONGEST_NAME && NAME_PART.test(text.charAt(start - 1))) start--;
  return start;
}

function mentionsIn(text: string, path: string): Mention[] {
  const hasMacros = C_FILE.test(path);
  const mentions: Mention[] = [];
  for (const { index: offset, 0: ending } of text.matchAll(SECRET_ENDING)) {
    const name = text.slice(nameStart(text, offset), offset + ending.length);
    const isHeader = /^authorization$/i.test(name);
    if (!isHeader && !secretKindOf(name)) continue;
    if (COMMENT_LINE.test(text.slice(Math.max(0, offset - LONGEST_LINE), offset))) continue;
    const isPlain = isHeader || isPlainlySecret(name);
    mentions.push({
      offset,
      isPlain,
      isPlainIdentifier: isPlain && !name.includes("-") && !(hasMacros && name === name.toUpperCase()),
    });
  }
  return mentions;
}

const mentionsOf = (project: Project, path: string) =>
  project.mentions(path, SECRET_WORDS) ? (project.derive(path, mentionsIn) ?? []) : [];

/** The offsets at which a file's code seems to name a credential. */
export function secretOffsets(project: Project, path: string): number[] {
  const mentions = mentionsOf(project, path);
  const takesAll = mentions.some(({ isPlain }) => !isPlain) && isAboutAccess(project, path);
  return mentions.filter(({ isPlain }) => isPlain || takesAll).map(({ offset }) => offset);
}

/** The files that seem to name a credential. Those without text stay, so that a search reports them as unread. */
export function filesNamingSecrets(project: Project, files: readonly string[]): string[] {
  const count = (path: string) =>
    project.answer(path, "names of credentials", () => secretOffsets(project, path).length);
  return files.filter((path) => count(path) !== 0);
}

/** Whether a file could declare a variable that can only be a credential's, going by how often it names one. */
export function mayHoldSecret(project: Project, path: string, times = 1): boolean {
  const count = () => mentionsOf(project, path).filter(({ isPlainIdentifier }) => isPlainIdentifier).length;
  return (project.answer(path, "variables for credentials", count) ?? 0) >= times;
}
