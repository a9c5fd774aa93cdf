import { projectFiles } from "../files/roles.ts";
import { filesUnder } from "../files/tree.ts";
import {
  absent,
  type Code,
  citeEach,
  collectCode,
  type Fact,
  type FunctionNode,
  familyOf,
  fileNameOf,
  firstOf,
  type Node,
  nameOf,
  type Project,
  present,
  searchCode,
} from "../kit/index.ts";
import type { Package } from "../packages/package.ts";
import { sourcesOf } from "../packages/packages.ts";
import { publicDeclarations } from "./declarations.ts";
import { ofPackage } from "./packaging.ts";

const ANY_DECLARATION = ["pub", "func", "type", "class", "interface", "struct", "fun ", "export", "("];
const TYPED_LANGUAGES = new Set(["go", "rust", "java", "kotlin", "csharp", "swift", "c", "cpp", "typescript"]);
/** "Throughout" leaves room for a few functions that were overlooked. */
const LEAST_TYPED_SHARE = 0.9;
const RUBY_SIGNATURES = /(?:^|\/)sig\/.{1,200}\.rbs$|^(?!.{0,200}sorbet\/).{0,200}\.rbi$/;
const MOST_SAMPLED_FILES = 60;

/** The main library's files, those named after it first. */
function apiFiles(project: Project, owner: Package, files: string[]): string[] {
  const own = new Set(sourcesOf(project, owner));
  const stem = owner.name.split(/[/:.]/).at(-1)?.toLowerCase() ?? "";
  const rank = (path: string) =>
    owner.entryPoints[0]?.path === path ? 0 : fileNameOf(path).toLowerCase().startsWith(stem) ? 1 : 2;
  return files
    .filter((path) => own.size === 0 || own.has(path))
    .sort((a, b) => rank(a) - rank(b) || a.length - b.length);
}

function firstPublicDeclaration(project: Project, files: string[], detail: string): Fact {
  const find = (code: Code): Node[] => [
    ...publicDeclarations(code),
    ...code.all("import").filter(({ reexport }) => reexport),
  ];
  const found = searchCode(project, { files, triggers: ANY_DECLARATION, find, limit: 1 });
  return found.state === "present" ? present(found.evidence, detail) : found;
}

export const delimited = ofPackage("library.delimited", (project, owner, { language, files: all }) => {
  const files = apiFiles(project, owner, all);
  switch (familyOf(language)) {
    case "javascript": {
      const hasMap =
        owner.importable?.excerpt.includes('"exports"') || project.mentions(owner.manifest, ['"exports":']);
      return hasMap ? present([project.citeLine(owner.manifest, '"exports"')], "an exports map") : absent();
    }
    case "python":
      return pythonExports(project, files);
    case "c": {
      const [header] = owner.headers;
      return header
        ? present([owner.importable ?? project.citeLine(header), project.citeLine(header)], "a set of public headers")
        : absent();
    }
    case "ruby":
    case "php":
      return searchCode(project, { files, triggers: ["private", "protected"], find: hiddenMembers });
    default:
      return firstPublicDeclaration(project, [...files, ...all], "by the language's visibility rules");
  }
});

function hiddenMembers(code: Code): Node[] {
  const isHiding = (word: string) => /^(?:private(?:_constant|_class_method)?|protected)$/.test(word);
  const marks = code.language === "ruby" ? code.all("name").filter((node) => isHiding(nameOf(node))) : [];
  return [
    ...marks,
    ...[...code.all("function"), ...code.all("binding")].filter(({ modifiers }) => modifiers?.some(isHiding)),
  ];
}

function pythonExports(project: Project, files: string[]): Fact {
  const [entry] = files;
  const listsNames = (code: Code) =>
    code
      .all("binding")
      .filter(({ name }) => name === "__all__")
      .slice(0, 1);
  // The shape gives `import x` and `import x as x` the same alias, so the text tells them apart.
  const repeated = (code: Code) =>
    new Set([...(project.text(code.path) ?? "").matchAll(/\b(\w{1,80}) as \1\b/g)].map(([, name]) => name));
  const reexports = (code: Code) => {
    const marked = repeated(code);
    return code
      .all("import")
      .filter(({ names }) => names?.some(({ name }) => marked.has(name)))
      .slice(0, 1);
  };
  return firstOf(
    () =>
      searchCode(project, {
        files: entry ? [entry] : [],
        triggers: ["__all__", " as "],
        find: (code) => [...listsNames(code), ...reexports(code)],
      }),
    () => {
      // One inner module's list doesn't say what the package offers.
      const needed = Math.min(3, Math.ceil(files.length / 4));
      const { hits, gap } = collectCode(project, { files, triggers: ["__all__"], find: listsNames, limit: needed });
      const cited = citeEach(project, hits);
      return hits.length >= needed
        ? present(cited)
        : (gap ?? absent(hits.length > 0 ? "only inner modules have __all__" : undefined, cited));
    },
  );
}

export const typed = ofPackage("library.typed", (project, owner, { language, files: all }) => {
  const files = apiFiles(project, owner, all);
  const shipped = (pattern: RegExp, isWanted = (_path: string) => true) =>
    filesUnder(project, owner.root).find(
      (path) =>
        pattern.test(path) &&
        /^(?:product|generated)$/.test(project.get(projectFiles).get(path)?.role ?? "") &&
        isWanted(path),
    );
  const byFile = (path: string | undefined) => (path ? present([project.citeLine(path)], fileNameOf(path)) : absent());
  const typesField = /"typ(?:es|ings)"\s{0,4}:/;
  if (owner.ecosystem === "npm" && project.matches(owner.manifest, typesField)) {
    return present([project.citeLine(owner.manifest, typesField)], "type declarations");
  }
  if (TYPED_LANGUAGES.has(language))
    return firstPublicDeclaration(project, [...owner.headers, ...files, ...all], "a typed language");
  if (language === "javascript") {
    const beside = owner.entryPoints.map(({ path }) => path.replace(/\.([cm]?)js$/, ".d.$1ts"));
    return byFile(beside.find((path) => path.includes(".d.") && project.has(path)));
  }
  // `bundle gem` writes a signature file that types only the version.
  if (language === "ruby") return byFile(shipped(RUBY_SIGNATURES, (path) => project.mentions(path, ["def "])));
  return firstOf(
    () => byFile(language === "python" ? shipped(/(?:^|\/)(?:py\.typed|__init__\.pyi)$/) : undefined),
    () => typedThroughout(project, files),
  );
});

function typedThroughout(project: Project, files: string[]): Fact {
  const step = Math.ceil(files.length / MOST_SAMPLED_FILES);
  const { hits, gap } = collectCode(project, {
    files: files.filter((_, index) => index % step === 0),
    triggers: ["def ", "function"],
    find: (code) => publicDeclarations(code).filter((node) => node.kind === "function"),
  });
  const isTyped = ({ parameters, returns, name = "" }: FunctionNode) => {
    const given = parameters.filter((parameter) => parameter.name !== "cls");
    const hasNoResult = /^(?:constructor|__\w+)$/.test(name);
    return given.length > 0 ? given.some(({ type }) => type) || Boolean(returns) : Boolean(returns) || hasNoResult;
  };
  const untyped = hits.filter((one) => !isTyped(one));
  const [sample] = hits.filter(isTyped);
  const share = 1 - untyped.length / hits.length;
  const detail = `${Math.floor(share * 100)}% of ${step > 1 ? "sampled " : ""}public functions declare types`;
  if (sample && share >= LEAST_TYPED_SHARE) return present([project.cite(sample)], detail);
  return hits.length === 0 ? (gap ?? absent()) : absent(detail, citeEach(project, untyped, 3));
}
