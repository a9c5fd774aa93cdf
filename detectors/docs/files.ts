import { projectFiles } from "../files/roles.ts";
import { fileNameOf, folderOf, type Model, type Project } from "../kit/index.ts";

const MARKUP = /\.(?:md|mdx|mdoc|markdown|mkd|rst|rest|adoc|asciidoc|asc|org|rdoc|pod|textile|qmd|texi|texinfo)$/i;
const MAN_PAGE = /[a-z_}]\.(?:[1578]|man|roff|ronn|scd)(?:\.(?:in|txt|tmpl|template|prebuilt|scd|ronn))?$/i;
/** Docs only where a documentation folder holds them. */
const PLAIN = /\.(?:txt|ya?ml|html)$/i;
const DOCS_FOLDER =
  /(?:^|\/)(?:docs?|documentation|manual|man|guides?|wiki|handbook|book|userguide)\/|\.help\/Contents\/Resources\/en\.lproj\//i;
const NOT_A_PAGE =
  /(?:^|\/)(?:requirements[^/]{0,30}|CMakeLists|robots|_[^/]{1,60}|mkdocs|pnpm-[^/]{1,20}|\.[^/]{1,60})\.(?:txt|ya?ml|html)$/i;
const PAGE_MACHINERY = /\/(?:_?templates?|_?layouts?|_includes|_?static|themes?|overrides|assets|public|_?data)\//i;
const MANUAL_AS_DATA = /manual|\/man\/|\/content\/|\/reference\/|\/cli\/|\/commands\//i;
const README = /^read_?me(?:[._-][\w.-]{1,30})?$/i;
const PLAIN_README = /^read_?me(?:\.[a-z]{2,8})?$/i;
const GUIDE =
  /^(?:install(?:ation|ing)?|build(?:ing)?|usage|hacking|contributing|develop(?:ing|ment)|manual|faq)(?:\.\w{1,8})?$/i;
const CHANGELOG =
  /^(?:change_?-?logs?|changes|news|(?:(?:version|release|revision)[-_])?history|rel(?:ease)?[-_ ]?notes?|releases|whats[-_]?new|upgrad(?:e|ing)|breaking[-_]changes)(?:[._-][\w.-]{1,30})?$/i;
const CHANGELOG_FOLDER =
  /(?:^|\/)(?:\.?change_?-?logs?|changes|rel(?:ease)?[-_]?notes|releases|whats[-_]?new|\.changeset|changelog\.d|newsfragments|docs?\/history)\//i;
const NOT_ABOUT_THE_PRODUCT =
  /(?:^|\/)(?:licen[cs]es?|copying|notice|authors|contributors|code[-_]of[-_]conduct|third[-_]?party[\w-]{0,20}|(?:issue|pull_request|discussion)_template)(?:[./-]|$)/i;
const FOR_AGENTS =
  /(?:^|\/)(?:(?:AGENTS?|CLAUDE|GEMINI|copilot-instructions)\.md$|\.(?:claude|cursor|agents?|codex|gemini|windsurf|kiro|opencode|roo|clinerules|kilocode|qwen|junie|continue|augment|amazonq|trae|factory|serena|specify|trellis)\/|\.[\w-]+\/(?:skills|commands|rules|prompts)\/|\.github\/(?:workflows|agents|prompts|instructions|skills)\/)/;
const LANGUAGES =
  "ar|bg|bn|cn|cs|da|de|el|es|fa|fi|fr|he|hi|hu|id|it|ja|jp|ko|kr|nl|pl|pt|ro|ru|sv|th|tr|tw|ua|uk|vi|zh";
const TRANSLATION = new RegExp(
  `(?:^|[/._-])(?:${LANGUAGES})(?:[-_][a-z]{2,4})?(?:/|\\.\\w{2,8}$)|/(?:i18n|l10n|locales?|translations?)/`,
  "i",
);
const FIRST_STEPS = /^(?:install|getting[-_]started|quick[-_]?start)/i;
const OLD_OR_DATED = /(?:^|\/)(?:versioned_docs|_?posts|blog|archived?|rfcs?|adrs?|proposals|plans)\//i;
const FOR_MAINTAINERS = /contribut|hacking|develop|releas|maintain|internal|(?:^|\/)(?:dev|blog)\//i;
/** A page for those who build on the product, even among the developers' pages. */
export const ON_THE_API =
  /(?:\/|^)(?:(?:public|python|js|node|nodejs|go|java|rust|ruby)[-_])?(?:api|library|sdk|embedding|programmatic[\w-]{0,10})\.\w{1,8}$/i;

/** The page that a visitor sees first. */
export const readme: Model<string | undefined> = (project) => {
  for (const name of [PLAIN_README, README]) {
    for (const folder of ["", ".github", "docs", "doc"]) {
      const found = project.paths.filter((path) => folderOf(path) === folder && name.test(fileNameOf(path)));
      const best = found.find((path) => MARKUP.test(path)) ?? found.find((path) => isPage(project, path));
      if (best) return best;
    }
  }
  return undefined;
};

/** The manual's pages: the README first and translations last. Changelogs and agents' instructions are left out. */
export const docFiles: Model<string[]> = (project) => {
  const first = project.get(readme);
  const rank = (path: string) => {
    if (path === first) return 0;
    if (isTranslation(path)) return 6;
    if (OLD_OR_DATED.test(path)) return 5;
    if (/contribut|hacking|develop/i.test(path)) return 3;
    if (!path.includes("/") || FIRST_STEPS.test(fileNameOf(path))) return 1;
    return DOCS_FOLDER.test(path) || MAN_PAGE.test(path) ? 2 : 4;
  };
  return ranked(
    project.get(pages).filter((path) => !isChangelog(path)),
    rank,
  );
};

/** Changelogs, release notes and upgrade guides, those nearest the root first. */
export const changelogs: Model<string[]> = (project) =>
  ranked(project.get(pages).filter(isChangelog), (path) => {
    const isGuide = /^upgrad/i.test(fileNameOf(path));
    return (isTranslation(path) ? 100 : 0) + (isGuide ? 50 : 0) + path.split("/").length;
  });

export function isTranslation(path: string): boolean {
  return TRANSLATION.test(path);
}

export function isManPage(path: string): boolean {
  return MAN_PAGE.test(path);
}

const pages: Model<string[]> = (project) => project.paths.filter((path) => isPage(project, path));

function isChangelog(path: string): boolean {
  const name = fileNameOf(path);
  // Deep in a manual, `history.md` and `releases.md` are about features of that name.
  const isAmbiguous = /^(?:history|releases|news|changes)[._-]/.test(name) && path.split("/").length > 3;
  return (CHANGELOG.test(name) && !isAmbiguous) || CHANGELOG_FOLDER.test(path);
}

function isPage(project: Project, path: string): boolean {
  if (!looksLikePage(path) || NOT_ABOUT_THE_PRODUCT.test(path) || FOR_AGENTS.test(path)) return false;
  const role = project.get(projectFiles).get(path)?.role;
  if (role === "generated") return MAN_PAGE.test(path) || (DOCS_FOLDER.test(path) && MARKUP.test(path));
  return role !== "test" && role !== "vendored";
}

function looksLikePage(path: string): boolean {
  if (MARKUP.test(path) || MAN_PAGE.test(path)) return true;
  const name = fileNameOf(path);
  const isText = !name.includes(".") || /\.txt$/i.test(name);
  const isProse = name !== name.toLowerCase() || name.includes(".") || !path.includes("/");
  if (isText && isProse && (README.test(name) || CHANGELOG.test(name))) return true;
  if (isText && GUIDE.test(name)) return name !== "BUILD" && name !== "build" && name !== "install";
  if (!PLAIN.test(name) || !DOCS_FOLDER.test(path) || NOT_A_PAGE.test(path) || PAGE_MACHINERY.test(path)) return false;
  return /\.ya?ml$/i.test(name) ? MANUAL_AS_DATA.test(path) : true;
}

function ranked(paths: string[], rank: (path: string) => number): string[] {
  return paths
    .map((path) => ({ path, rank: rank(path) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ path }) => path);
}

/** The pages written for users, without those on working on the project itself. */
export const userDocs: Model<string[]> = (project) =>
  project
    .get(docFiles)
    .filter((path) => !FOR_MAINTAINERS.test(path) || (ON_THE_API.test(path) && !/internal/i.test(path)));
