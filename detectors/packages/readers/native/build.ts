import type { Evidence } from "../../../kit/index.ts";
import type { Package } from "../../package.ts";

export interface Target {
  name: string;
  kind: "executable" | "gui" | "library";
  /** The folder of the build file that declares it. */
  folder: string;
  sources: string[];
  links: string[];
  isInstalled: boolean;
  evidence: Evidence;
}

/** What the files of a C or C++ build declare together. */
export interface Build extends Pick<Package, "dependencies" | "features" | "installable"> {
  name?: string;
  version?: string;
  targets: Map<string, Target>;
  /** Installed headers or their folders, each with the rule that installs it. */
  headers: { path: string; evidence: Evidence }[];
}

export const HEADER = /\.(?:h|hh|hpp|hxx)(?:\.in)?$/;

const MAINTAINER_OPTION =
  /test|example|sample|doc|bench|fuzz|install|werror|warn|sanitiz|[atu]b?san|coverage|gcov|valgrind|debug|pedantic|shared|static|lto|tidy|format|lint|ccache|inject|system|maintainer|dev|pic\b|_ci$|flags|compiler|build_all|pch/i;

export function addOption(build: Build, name: string, evidence: Evidence): void {
  if (name && !MAINTAINER_OPTION.test(name)) build.features.push({ name, evidence });
}

export function addTarget(
  build: Build,
  key: string,
  target: Pick<Target, "name" | "kind" | "folder" | "evidence"> & Partial<Target>,
): void {
  if (!build.targets.has(key)) build.targets.set(key, { sources: [], links: [], isInstalled: false, ...target });
}

export interface Statement {
  name: string;
  /** The variable that receives its result. */
  assigned?: string;
  /** Its words and strings, without quotes and punctuation. */
  words: string[];
  line: number;
}

/** The outermost `name(...)` calls among a build file's tokens, and its `name = [...]` lists as calls of `=`. */
export function statementsOf(text: string, tokens: RegExp): Statement[] {
  const statements: Statement[] = [];
  let [depth, line] = [0, 1];
  let before: string[] = [];
  for (const [token] of text.matchAll(tokens)) {
    if (token === "\n") {
      line++;
      before = [];
    } else if (token === "(" || token === "[") {
      const assigned = /^\+?=$/.test(before[1] ?? "") ? before[0] : undefined;
      if (depth++ === 0) statements.push({ name: before.at(-1)?.toLowerCase() ?? "", assigned, words: [], line });
    } else if (token === ")" || token === "]") depth = Math.max(0, depth - 1);
    else {
      if (!token.startsWith("#"))
        (depth > 0 ? statements.at(-1)?.words : before)?.push(token.replace(/^["']|["']$/g, ""));
      line += token.split("\n").length - 1;
    }
  }
  return statements;
}

const MOST_WORDS = 5000;

/** Keeps a variable that doubles itself from growing without end. */
export const capped = (words: string[]) => words.slice(0, MOST_WORDS).filter((word) => word.length < 500);
