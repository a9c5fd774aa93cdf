import { projectFiles } from "../files/roles.ts";
import { type FactDetector, fileNameOf, folderOf, isInside, type Model, measured, type Project } from "../kit/index.ts";
import { closingOf } from "../shell/split.ts";
import { ONLY_DECLARATIONS, plainCode } from "./plain-code.ts";
import { NO_PRODUCT, percent, sizedFiles, withCommas } from "./tokens.ts";

const STATICALLY_TYPED = new Set([
  ..."typescript go rust java kotlin csharp swift c cpp objective-c scala dart haskell fsharp ocaml zig nim".split(" "),
  ..."crystal elm vala ada fortran pascal solidity gleam cuda haxe odin purescript rescript cobol".split(" "),
  "visual basic",
]);
const SIGNATURE = {
  python: /^[ \t]*(?:async )?def \w{1,200}(?:\[[^\n(]{0,200}\])? ?\(/gm,
  php: /\bfunction &?\w{1,200} ?\(/g,
};
const ANNOTATED = { python: /(?:^\(|,)[\s*]{0,80}\w{1,100} ?:|\)\s{0,8}->/, php: /\w[ &.]{1,5}\$\w|\)\s{0,8}:/ };
const JSDOC_TYPE = /@(?:param|type|returns?|typedef) \{/;
const NAMED_FUNCTION =
  /^(?:export )?(?:default )?(?:async )?function\b|^(?:export )?const \w+ = (?:async )?(?:function\b|\([^()\n]*\) =>)|^(?: {2}| {4}|\t)(?:static )?(?:async )?\w+\([^()\n]+\) \{$/gm;
const RUBY_METHOD = /^[ \t]*def /gm;
const RUBY_SIGNATURE = /^[ \t]*(?:sig(?: do\b| ?[{(])|#: ?[(-]|# @rbs)/gm;
const TYPED_SCRIPT = /<script[^>]{0,200}lang=["']tsx?/;
const CHECKS_JS = /^[^/\n]{0,80}"checkJs": ?true/m;
const LONGEST_SIGNATURE = 4_000;
const PRAGMAS_WITHIN = 2_000;
const NO_FUNCTIONS = -1;

/** The folders whose JavaScript the TypeScript compiler checks. */
const checkedFolders: Model<string[]> = (project) =>
  project.paths
    .filter((path) => /^[jt]sconfig[\w.-]{0,30}\.json$/.test(fileNameOf(path)) && project.matches(path, CHECKS_JS))
    .map(folderOf);

const signatureFiles: Model<Set<string>> = (project) =>
  new Set(
    project.paths
      .filter((path) => /\.rb[si]$/.test(path) && !path.includes("/gems/"))
      .map((path) => fileNameOf(path).slice(0, -1)),
  );

function annotatedFunctions(text: string, language: "python" | "php"): number | undefined {
  const code = plainCode(text, language);
  const signatures = [...code.matchAll(SIGNATURE[language])].map((match) => {
    const rest = code.slice(match.index + match[0].length - 1, match.index + LONGEST_SIGNATURE);
    return rest.slice(0, closingOf(rest, 0) + (language === "php" ? 4 : 5));
  });
  return signatures.length === 0
    ? undefined
    : signatures.filter((one) => ANNOTATED[language].test(one)).length / signatures.length;
}

/** Callbacks take their types from where they are passed, so only named functions and methods need a comment. */
function documentedFunctions(text: string): number {
  const typed = text.split("/**").filter((comment) => JSDOC_TYPE.test(comment)).length;
  return Math.min(1, typed / (text.match(NAMED_FUNCTION)?.length ?? 1));
}

function signedMethods(text: string): number | undefined {
  const methods = text.match(RUBY_METHOD)?.length;
  return methods && Math.min(1, (text.match(RUBY_SIGNATURE)?.length ?? 0) / methods);
}

function typedComponent(text: string): number | undefined {
  return text.includes("<script") ? Number(TYPED_SCRIPT.test(text)) : undefined;
}

function typedJavaScript(text: string, isInCheckedFolder: boolean): number {
  const head = text.slice(0, PRAGMAS_WITHIN);
  if (head.includes("@flow")) return 1;
  const isChecked = isInCheckedFolder || head.includes("@ts-check");
  return isChecked && !head.includes("@ts-nocheck") ? documentedFunctions(text) : 0;
}

/** Nothing for a file without functions, which has nothing to annotate. */
function typedShareOf(project: Project, path: string): number | undefined {
  const language = project.get(projectFiles).get(path)?.language ?? "";
  const kept = (kind: string, shareIn: (text: string) => number | undefined) => {
    const share = project.answer(path, `typed share of ${kind}`, (text) => shareIn(text) ?? NO_FUNCTIONS);
    return share === NO_FUNCTIONS ? undefined : share;
  };
  if (/\.(?:vue|svelte)$/.test(path)) return kept("a component", typedComponent);
  if (ONLY_DECLARATIONS.test(path)) return undefined;
  if (STATICALLY_TYPED.has(language) || (language === "python" && project.has(`${path}i`))) return 1;
  if (language === "python" || language === "php") return kept(language, (text) => annotatedFunctions(text, language));
  if (language === "ruby") return project.get(signatureFiles).has(fileNameOf(path)) ? 1 : kept(language, signedMethods);
  if (language !== "javascript") return 0;
  const isChecked = project.get(checkedFolders).some((folder) => isInside(path, folder));
  return kept(isChecked ? "checked javascript" : language, (text) => typedJavaScript(text, isChecked));
}

export const typedShare: FactDetector = {
  id: "size.typed-share",
  detect(project) {
    const files = project.get(sizedFiles).flatMap(({ path, tokens }) => {
      const share = typedShareOf(project, path);
      return share === undefined ? [] : [{ path, tokens, untyped: tokens * (1 - share) }];
    });
    const total = files.reduce((sum, { tokens }) => sum + tokens, 0);
    if (total === 0) return project.get(sizedFiles).length > 0 ? measured(0, "it has no functions", []) : NO_PRODUCT;
    const share = 1 - files.reduce((sum, { untyped }) => sum + untyped, 0) / total;
    const offenders = files
      .filter(({ untyped }) => untyped > 0)
      .sort((a, b) => b.untyped - a.untyped)
      .slice(0, 3)
      .map(({ path, tokens, untyped }) => ({
        ...project.citeLine(path, 1),
        excerpt: `${withCommas(tokens)} tokens, ${percent(1 - untyped / tokens)} typed`,
      }));
    return measured(share, percent(share), [], offenders);
  },
};
