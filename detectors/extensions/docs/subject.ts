import { type Evidence, type Project, wordsOf } from "../../kit/index.ts";
import { discovery } from "../discovery/index.ts";
import { seams } from "../seams/index.ts";
import { exportedAs } from "../seams/seam.ts";
import { CORE_PARTS, PLUGINS, SWAPPABLE_PARTS, sensesOf } from "../vocabulary.ts";
import { Words } from "../words.ts";

const SCRIPTS = new Words("script");
/** Called for many reasons, so a call in the docs may be of something else. */
const COMMON_NAME = /^(?:add|push|extend|bind)$/i;

/** What the docs would have to be about. */
export interface Subject {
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

/** What the loader loads, going by its file and its line. */
function loadedParts(project: Project, loaders: Evidence[]): string[] {
  const cited = loaders.flatMap(({ path, excerpt }) => [
    path,
    excerpt,
    ...["preprocessor", "postprocessor"].filter((kind) => /command/i.test(excerpt) && project.mentions(path, [kind])),
  ]);
  const words = sensesOf(...cited);
  const kinds = new Words(SWAPPABLE_PARTS, "hook").foundIn(words);
  const isProgram = kinds.some((kind) => kind.endsWith("processor")) && !PLUGINS.areIn(words);
  return isProgram ? kinds : [...kinds, ...PLUGINS.foundIn(words), ...SCRIPTS.foundIn(words), "plugin", "preprocessor"];
}

/** A call of one of the functions, or its use as a decorator or in Ruby's style, without parentheses. */
function usePattern(callable: string[], parts: string[]): RegExp {
  const name = `(?:${callable.map((one) => (COMMON_NAME.test(one) ? `${one}Func` : one)).join("|")})`;
  // A common name is the seam's where it is given a part: `add(my_sink)`.
  const common = callable.filter((one) => COMMON_NAME.test(one));
  const givenPart =
    common.length > 0 && parts.length > 0 ? `|\\.(?:${common.join("|")})\\(\\w{0,30}(?:${parts.join("|")})` : "";
  return new RegExp(`\\b${name}(?:Func)?[(<]|^ {0,20}[@\\w.]{0,40}\\b${name}(?: [A-Z:{]|$)${givenPart}`);
}

export function subjectOf(project: Project): Subject {
  const { hits } = project.get(seams);
  const { state, evidence } = project.get(discovery);
  const isDiscovered = state === "present";
  const loaded = isDiscovered ? loadedParts(project, evidence) : [];
  const parts = [...new Set(hits.flatMap((seam) => seam.parts))];
  const callable = [...new Set(hits.map(({ name }) => exportedAs(name)))].filter((name) => /^\w+$/.test(name));
  return {
    parts: new Words("extension", ...parts, ...loaded),
    titles: new Words("extending", ...parts.filter((part) => CORE_PARTS.include(part)), ...loaded),
    isDiscovered,
    functions: callable.filter((name) => !COMMON_NAME.test(name)),
    names: callable.map(wordsOf).filter((words) => words.includes(" ")),
    use: callable.length > 0 ? usePattern(callable, parts) : undefined,
  };
}
