import type { Evidence, SurfaceKind } from "../report/schema.ts";
import type { Tag } from "../repository/history.ts";
import type { Entry } from "../repository/snapshot.ts";
import type { Code } from "../syntax/code.ts";
import type { Node } from "../syntax/shape.ts";
import type { Fact } from "./fact.ts";

/** Something derived from a project. `project.get` computes it once. */
export type Model<Value> = (project: Project) => Value;

/** One snapshot of a repository, as detectors see it. Everything is read on demand, and once. */
export interface Project {
  /** `owner/name`, or the folder's name. */
  readonly name: string;
  /** Every file, in path order. */
  readonly paths: readonly string[];
  entry(path: string): Entry | undefined;
  has(path: string): boolean;
  /** Whether `text` gives something. */
  isReadable(path: string): boolean;
  /** With `\n` line ends; links are followed inside the repository. Nothing for a file that is absent or was skipped. */
  text(path: string): string | undefined;
  /** A JSON, YAML, TOML or XML file's value, by its ending unless `format` is given. XML attributes start with `@`. */
  data(path: string, format?: DataFormat): unknown;
  /** Every document of a YAML file. */
  documents(path: string): unknown[];
  /** Nothing for a file without a grammar, or one that was skipped. */
  code(path: string): Code | undefined;
  /** Why a file that was asked for gave no text, data or code. */
  whyUnread(path: string): string | undefined;
  /** Whether a file holds any of the words. An all-lower-case word matches in any case. Far quicker than a pattern. */
  mentions(path: string, words: readonly string[]): boolean;
  /** `mentions` as a test of a path, which is quicker for many files. */
  mentioning(words: readonly string[]): (path: string) => boolean;
  /** A number that follows from one file and the question alone. It is kept between runs. */
  answer(path: string, question: string, compute: (text: string) => number): number | undefined;
  /** Whether a file's text matches a pattern. That is kept too. */
  matches(path: string, pattern: RegExp): boolean;
  /** A function of one file alone, run once for all the releases in which that file is the same. */
  derive<Value>(path: string, compute: (text: string, path: string) => Value): Value | undefined;
  /** Exact `o200k_base` tokens of a file, or of some of its lines. */
  tokens(path: string, lines?: [first: number, last: number]): number | undefined;

  cite(node: Node): Evidence;
  /** A line by its number, or the line of the last landmark when each is looked for after the one before. */
  citeLine(path: string, ...landmarks: [number] | (string | RegExp)[]): Evidence;
  notice(path: string, message: string): void;

  get<Value>(model: Model<Value>): Value;
  /** `all` is the whole product, and always there. */
  surface(kind: "all"): Surface;
  surface(kind: SurfaceKind | "all"): Surface | undefined;
  /** What follows from the first surface detector that threw. */
  readonly surfaceFailure: Fact | undefined;
  fact(id: string, surface?: Surface): Fact;
  /** Argument-parser adapters from plugins. */
  readonly parsers: readonly unknown[];
  readonly settings: ProjectSettings;
  /** Records that a setting changed something, for the report. */
  noteSetting(effect: string): void;

  /** Nothing without git, and in a project that `history.at` gave. */
  readonly history: ProjectHistory | undefined;
}

export type DataFormat = "json" | "yaml" | "toml" | "xml";

export interface ProjectHistory {
  readonly isShallow: boolean;
  /** Where the scanned folder lies in its git repository: empty, or ending in a slash. */
  readonly prefix: string;
  tags(): Tag[];
  /** Why git could not list the tags, which are then empty. */
  tagFailure(): string | undefined;
  /** Whether the scanned revision descends from a tag. */
  isAncestor(tag: string): boolean;
  /** Says which tags `at` may be asked for, which makes it quicker. */
  expect(tags: Tag[]): void;
  /** The project as it was at a tag. Its evidence carries the tag as `ref`. Throws when the clone lacks part of it. */
  at(tag: Tag): Project;
  /** A JSON value that depends only on the key and the settings, kept between runs. Throws when git finds damage. */
  remember<Value>(key: string, compute: () => Value): Value;
}

/** Corrections from the scanned repository's settings file. */
export interface ProjectSettings {
  /** Globs of paths that the scan doesn't see. */
  ignore?: string[];
  /** Globs by file role. */
  roles?: Record<string, string[] | undefined>;
  surfaces?: Partial<Record<SurfaceKind, boolean>>;
}

export interface Surface {
  kind: SurfaceKind | "all";
  /** The main package, program or application of this kind. */
  name: string;
  /** Its folder: empty for the repository's root, and without a final slash. */
  root: string;
  language: string;
  /** The product source files that its rungs look at. */
  files: string[];
  evidence: Evidence[];
}

export interface SurfaceDetector {
  kind: Surface["kind"];
  detect(project: Project): Surface | undefined;
}

export interface FactDetector {
  id: string;
  /** `surface` is that of the rung which asks. */
  detect(project: Project, surface: Surface): Fact;
}

/** What the built-in detectors and outside plugins both give the engine. */
export interface Detectors {
  facts?: FactDetector[];
  surfaces?: SurfaceDetector[];
  parsers?: unknown[];
}
