import { extname } from "node:path/posix";
import { grammarFor, scriptLanguage } from "../../grammars/index.ts";
import type { Project } from "../kit/index.ts";

const WITHOUT_GRAMMAR: Record<string, string> = {
  ada: ".adb .ads",
  batch: ".bat .cmd",
  clojure: ".clj .cljs .cljc",
  cobol: ".cob .cbl",
  coffeescript: ".coffee",
  crystal: ".cr",
  cuda: ".cu .cuh",
  cython: ".pyx",
  dart: ".dart",
  elixir: ".ex .exs",
  elm: ".elm",
  "emacs lisp": ".el",
  erlang: ".erl .hrl",
  fortran: ".f90 .f95 .f03 .f77",
  fsharp: ".fs .fsx",
  gdscript: ".gd",
  gleam: ".gleam",
  groovy: ".groovy",
  haskell: ".hs .lhs",
  haxe: ".hx",
  julia: ".jl",
  lisp: ".lisp .rkt",
  lua: ".lua .luau",
  nim: ".nim",
  "objective-c": ".m .mm",
  ocaml: ".ml .mli",
  odin: ".odin",
  pascal: ".pas .dpr",
  perl: ".pl .pm",
  powershell: ".ps1 .psm1",
  purescript: ".purs",
  r: ".R .r",
  rescript: ".resi",
  scala: ".scala",
  shell: ".sh .bash .zsh .fish .bats",
  solidity: ".sol",
  tcl: ".tcl",
  vala: ".vala",
  "vim script": ".vim",
  "visual basic": ".vb",
  zig: ".zig",
};

const BY_EXTENSION = new Map(
  Object.entries(WITHOUT_GRAMMAR).flatMap(([language, endings]) =>
    endings.split(" ").map((ending) => [ending, language] as const),
  ),
);

const IN_COMMAND_FOLDER = /(?:^|\/)(?:bin|exe|libexec)\/[^/.]{1,100}$/;

/** By a file's ending, or by the first line of a script under `bin/`. */
export function languageOf(project: Project, path: string): string | undefined {
  if (path.endsWith(".ts") && isQtTranslation(project, path)) return undefined;
  if (path.endsWith(".php") && PHP_TRANSLATION.test(path)) return undefined;
  const language = grammarFor(path)?.language ?? BY_EXTENSION.get(extname(path));
  return language ?? (IN_COMMAND_FOLDER.test(path) ? interpreterOf(project, path) : undefined);
}

/** PHP applications keep their translations as arrays, in a folder for each locale. */
const PHP_TRANSLATION = /(?:^|\/)(?:lang|i18n|locales?)\/[a-z]{2}(?:[_-][A-Za-z]{2,8})?\/[\w-]{1,60}\.php$/;

const NAMED_FOR_LOCALE =
  /(?:^|[/_.-])[a-z]{2,3}(?:[_@-][A-Za-z]{2,8})?\.ts$|(?:translations?|i18n|l10n|locales?|lang\w{0,6})\//i;

const XML_START = /^<(?:\?xml|!DOCTYPE TS)/;

/** Qt keeps its translations as XML in `.ts` files. */
function isQtTranslation(project: Project, path: string): boolean {
  return NAMED_FOR_LOCALE.test(path) && project.matches(path, XML_START);
}

const LARGEST_SCRIPT = 500_000;

/** The language that a script's `#!` line names. */
export function interpreterOf(project: Project, path: string): string | undefined {
  const entry = project.entry(path);
  if (entry?.kind !== "file" || entry.size > LARGEST_SCRIPT) return undefined;
  return scriptLanguage(project.text(path) ?? "");
}

/** Bytes of code by language, the largest first. Headers and type declarations only follow the code they describe. */
export function languageSizes(project: Project, paths: readonly string[]): [language: string, bytes: number][] {
  const sizes = new Map<string, number>();
  for (const path of paths) {
    const language = languageOf(project, path);
    const weight = /\.(?:h|d\.[cm]?ts)$/.test(path) ? 1 : (project.entry(path)?.size ?? 0) + 1;
    if (language) sizes.set(language, (sizes.get(language) ?? 0) + weight);
  }
  return [...sizes].sort(([, a], [, b]) => b - a);
}

/** The language of most of the code in some files. Empty when there is none. */
export function mainLanguageOf(project: Project, paths: readonly string[]): string {
  return languageSizes(project, paths)[0]?.[0] ?? "";
}

export function hasGrammar(language: string): boolean {
  return !Object.hasOwn(WITHOUT_GRAMMAR, language);
}
