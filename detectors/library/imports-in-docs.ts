import { type Doc, docOf } from "../docs/doc.ts";
import { docFiles, readme } from "../docs/files.ts";
import { searchDocs } from "../docs/search.ts";
import { testSources } from "../files/roles.ts";
import {
  asText,
  type Evidence,
  fileNameOf,
  folderOf,
  isInside,
  joinPath,
  literally,
  type Project,
  pick,
} from "../kit/index.ts";
import type { Package } from "../packages/package.ts";
import { shortNameOf } from "../packages/packages.ts";
import { ON_THE_API, userDocs } from "../packages/user-commands.ts";

const MOST_NAMES = 20;
const LEAD_IN_LINES = 12;
/** Importing types or a helper for a config file is a way to set a tool up, not to build on it. */
const ON_CONFIGURATION = /\bdefine\w{0,20}Config\b|\bimport type\b|@type\b/;
const CALLED_A_LIBRARY =
  /\b(?:used?|using|usable|available|embed(?:ded)?|imported|works|linked)\b[^.]{0,50}\bas an? (?:[\w.]{1,12} )?(?:library|crate|SDK|(?:Go|Node\.js|Node) (?:module|package)|Swift Package Manager dependency)\b|\b(?:tool|CLI|utility|program|command[- ]line)\b[\w ,]{0,16} (?:and|&) (?:an? )?(?:\w{1,12} )?library\b|\blibrary (?:and|&) (?:an? )?(?:command[- ]line|CLI)\b/i;
/** "A library of themes" is a collection. */
const COMES_WITH_LIBRARY =
  /\balso (?:provides|offers|ships|exposes|includes|contains|is) an? (?:(?:Go|Golang|Rust|Python|Ruby|Java|Node\.js|reusable|importable) library\b(?! of)|library (?:package|crate|API)\b|(?:importable|reusable) (?:Go )?package\b)/i;
/** Docs import a command's own module to print its help or to test it. */
const OF_THE_COMMAND = /\.(?:cli|__main__) import | import (?:cli|main)$/;
/** The title of a section, or a sentence, that turns from the command to calling it from code. */
const FROM_CODE =
  /\bas an? (?:[\w.]{1,12} )?library\b|\bprogrammatic(?:ally| (?:use|usage|API|interface))\b|\b(?:library|API) usage\b|\b(?:Python|Node(?:\.js)?|JavaScript|JS|Go|Rust|Ruby|Java|Swift|PHP) (?:API|SDK)\b|\b(?:from|in) (?:your )?(?:own )?(?:Python|Node(?:\.js)?|Go|Rust|Ruby|Java|Swift|PHP)(?: (?:code|programs?|scripts?))?:?$/i;
const LIBRARY_TITLE =
  /^\W{0,6}(?:(?:us(?:e|ing|age)|embedding) (?:[\w`.-]{1,30} )?)?as an? (?:[\w.]{1,12} )?(?:library|crate|SDK)\b|^\W{0,6}(?:library usage|programmatic (?:use|usage|API)|(?:Go|Node(?:\.js)?) (?:SDK|API))$/i;
const LIBRARY_EXAMPLE = /^_?(?:examples?|samples?)\/(?:[\w-]{0,20}[-_])?(?:library|embed(?:ded|ding)?|programmatic)\b/i;
/** A link to the manual of a language's API, which may be on a website. */
const API_LINK =
  /\[(?:(?:Python|Node(?:\.js)?|JavaScript|JS|Go|Rust|Ruby|Java|Swift|PHP|library|programmatic) (?:API|SDK)|javadocs?)(?: docs| documentation| reference)?\]\((https?:[^)\s]{1,200})/i;
/** "An API for JS and Go", with a link to its manual. */
const API_FOR_LANGUAGE =
  /\[API\]\((https?:[^)\s]{1,200})\) (?:for|in) (?:\w{1,12},? ){0,3}(?:Python|Node|JavaScript|JS|Go|Rust|Ruby|Java)\b/;
const PROMISES_GO_API = /\bpublic(?:ly accessible)? Go (?:library|API|SDK|packages)\b/i;
const DENIAL = /\b(?:not|never|cannot|unsupported)\b|n't\b/i;

const anyOf = (names: string[]) => `(?:${names.slice(0, MOST_NAMES).map(literally).join("|")})`;
/** A gem's module starts with a capital, and may have more anywhere: `RuboCop`, `JWT`, `Rack::Attack`. */
const moduleOfGem = (path: string) =>
  path
    .replace(/[^a-z\d/]/gi, "")
    .replace(/[a-z]/gi, (letter, at) => `[${letter.toUpperCase()}${at > 0 ? letter.toLowerCase() : ""}]`)
    .replaceAll("/", "::");

/** What a line looks like that imports a package or adds it as a dependency. */
function importPattern({ ecosystem, name, entryPoints }: Package): RegExp {
  const specifiers = entryPoints.map(({ specifier }) => specifier);
  const [whole, short, modules] = [
    anyOf([name]),
    anyOf([shortNameOf(name)]),
    anyOf(specifiers.length > 0 ? specifiers : [name]),
  ];
  const gemModule = moduleOfGem(specifiers[0] ?? name);
  const patterns = {
    npm: `(?:\\bfrom |\\bimport |\\b(?:require|import)\\()["'](?:npm:|jsr:)?${whole}(?:/[\\w./-]{1,80})?["']`,
    python: `^[\\s>]{0,12}(?:from ${modules}(?:\\.[\\w.]{1,80})? import |import ${modules}\\b)`,
    go: `^\\s{0,12}(?:import )?(?:[\\w.]{1,30} )?"${whole}(?:/(?!internal)[\\w./-]{1,80})?"\\s{0,4}$|pkg\\.go\\.dev/${whole}/\\w`,
    cargo: `\\b(?:use ${modules}::|extern crate ${modules}\\b|cargo add ${whole}(?: |$))|^${whole} = (?:"[\\d*^]|\\{ ?version)|docs\\.rs/${whole}\\b(?![\\w-]|/badge)`,
    maven: `<artifactId>${short}</artifactId>|(?:mplementation|api|compile)[ (]{1,2}["'][\\w.-]{1,80}:${short}[:"']`,
    dotnet: `^\\s{0,12}using ${whole}[.;]|(?:dotnet add package|Install-Package|PackageReference Include=) ?"?${whole}(?![\\w.])`,
    swift: `^\\s{0,12}import ${modules}$|\`import ${modules}\`|\\.product\\(name: ${'"'}${modules}"`,
    ruby: `\\brequire ["']${modules}(?:/[\\w/-]{1,80})?["']|^\\s{0,12}(?:\\w{1,30} = )?${gemModule}(?:::\\w{1,40}){0,3}\\.[a-z]|^\\s{0,12}(?:include|extend) ${gemModule}\\b`,
    composer: `\\b(?:use|new) \\\\?${modules}\\\\`,
    native: `# ?include [<"](?:[\\w./-]{1,60}/)?${anyOf(specifiers.map(fileNameOf))}[>"]`,
  };
  return new RegExp(patterns[ecosystem === "gradle" ? "maven" : ecosystem]);
}

/** The lines of a page that import a package. */
export function linesImporting(doc: Doc, owner: Package): number[] {
  // A longer Go path may belong to a module nested in this one.
  const isOwn = (text: string) =>
    owner.ecosystem !== "go" ||
    owner.entryPoints.some(
      ({ specifier }) =>
        [`${specifier}"`, `${specifier})`, `${specifier}#`].some((ending) => text.includes(ending)) ||
        text.endsWith(specifier),
    );
  return doc.linesMatching(importPattern(owner)).filter((line) => {
    const text = doc.lines[line - 1] ?? "";
    const isAside = ON_CONFIGURATION.test(text) || OF_THE_COMMAND.test(text) || text.includes("![");
    return isOwn(text) && !isAside && !isCommentedOut(doc, line);
  });
}

function isCommentedOut(doc: Doc, line: number): boolean {
  const mark = doc.lines.findLast((text, index) => index < line && (text.includes("<!--") || text.includes("-->")));
  return mark !== undefined && !mark.includes("-->") && mark.startsWith("<!--");
}

/** The lines of an API page that have a Python module's reference generated. */
function linesOfReference(doc: Doc, { ecosystem, entryPoints }: Package): number[] {
  if (ecosystem !== "python" || !ON_THE_API.test(doc.path)) return [];
  const modules = anyOf(entryPoints.map(({ specifier }) => specifier));
  return doc.linesMatching(new RegExp(`^(?:\\.\\. auto(?:module|class|function)::|:::) ${modules}\\b`));
}

/** Where some of the docs show users importing a package. A maintainers' page must say that it means users' code. */
export function importsInDocs(project: Project, owner: Package, counts = (_page: string) => true): Evidence[] {
  const specifiers = owner.entryPoints.slice(0, MOST_NAMES).map(({ specifier }) => fileNameOf(specifier).toLowerCase());
  const forUsers = new Set(project.get(userDocs));
  const isOffer = (line: string) => FROM_CODE.test(line) && !DENIAL.test(line);
  const shown = searchDocs(project, {
    files: project.get(docFiles).filter((page) => counts(page) && (forUsers.has(page) || !/internal/i.test(page))),
    triggers: [shortNameOf(owner.name).toLowerCase(), ...specifiers],
    find(doc) {
      const lines = [...linesImporting(doc, owner), ...linesOfReference(doc, owner)];
      return forUsers.has(doc.path)
        ? lines
        : lines.filter((line) => doc.lines.slice(Math.max(0, line - LEAD_IN_LINES), line).some(isOffer));
    },
    limit: 1,
  });
  return shown.state === "present" ? shown.evidence : [];
}

/** Many Go commands carry a reference badge out of habit, so the module must have examples to show there. */
function hasGoExamples(project: Project, { root }: Package): boolean {
  return project
    .get(testSources)
    .some(
      (path) => isInside(path, root) && /(?:^|\/)examples?\w{0,30}_test\.go$/.test(path) && !/internal\//.test(path),
    );
}

/** Where the README calls the product a library, bundles its gem, or links the reference of a Go module whose root can be imported. */
function offerInReadme(project: Project, owner: Package): Evidence[] {
  const { ecosystem, name, entryPoints } = owner;
  const page = docOf(project, project.get(readme) ?? "");
  const hasReference =
    ecosystem === "go" && entryPoints.some(({ specifier }) => specifier === name) && hasGoExamples(project, owner);
  // The SDKs that a server or an app links to live in other repositories.
  const isCommand = !project.surface("service") && !project.surface("desktop");
  // Bundler loads a gem into the user's program, unless it is told not to.
  const bundled = new RegExp(
    `^\\W{0,8}(?:bundle add |gem ["'])${literally(name)}(?:["'](?!.{0,80}(?:require|group))|$)`,
  );
  const offers = (line: string) =>
    (ecosystem === "ruby" && bundled.test(line)) ||
    ((CALLED_A_LIBRARY.test(line) || (line.includes("also ") && COMES_WITH_LIBRARY.test(line))) &&
      !DENIAL.test(line)) ||
    (isCommand &&
      (API_LINK.exec(line) ?? API_FOR_LANGUAGE.exec(line))?.[1]?.includes(shortNameOf(name).toLowerCase())) ||
    (hasReference && ["pkg.go.dev", "godoc.org"].some((site) => line.includes(`${site}/${name}`)));
  const index = page?.lines.findIndex(offers) ?? -1;
  return page && index >= 0 ? [project.citeLine(page.path, index + 1)] : [];
}

/** The README links a Go module's reference, and its contributors are told to keep that API. */
function offerToContributors(project: Project, { ecosystem, name }: Package): Evidence[] {
  const page = "CONTRIBUTING.md";
  const isLinked = ecosystem === "go" && project.mentions(project.get(readme) ?? "", [`pkg.go.dev/${name}`]);
  const isPromised = isLinked && project.has(page) && project.matches(page, PROMISES_GO_API);
  return isPromised ? [project.citeLine(page, PROMISES_GO_API)] : [];
}

/** Where a section of the manual is about using the product as a library. */
function offerInTitles(project: Project): Evidence[] {
  const found = searchDocs(project, {
    files: project.get(userDocs),
    triggers: ["as a library", "as a crate", "library usage", "programmatic ", "Go SDK", "Node API", "Node.js API"],
    find: (doc) => doc.headings.filter(({ title }) => LIBRARY_TITLE.test(title)).map(({ line }) => line),
    limit: 1,
  });
  return found.state === "present" ? found.evidence : [];
}

/** Where the package itself says so: in its entry's comments, with a worked example, or by exporting more than its command. */
function offerInPackage(project: Project, { ecosystem, name, manifest, entryPoints, commands }: Package): Evidence[] {
  const example = project.paths.find((path) => LIBRARY_EXAMPLE.test(path));
  if (example && project.mentions(example, [shortNameOf(name)])) return [project.citeLine(example)];
  const entry = entryPoints.find(({ specifier }) => specifier === name)?.path;
  if (!entry || commands.some(({ path }) => path === entry)) return [];
  const index = project.mentions(entry, ["as a library"])
    ? (project.text(entry) ?? "").split("\n").findIndex((line) => CALLED_A_LIBRARY.test(line) && !DENIAL.test(line))
    : -1;
  if (index >= 0) return [project.citeLine(entry, index + 1)];
  if (ecosystem !== "npm" || project.surface("service")) return [];
  const data = project.data(manifest);
  if (pick(data, "exports", ".") !== undefined) return [project.citeLine(manifest, '"exports"', '"."')];
  // A template's `types` names a build product, while declarations that are checked in were written for callers.
  const types = asText(pick(data, "types"));
  const isTyped = types?.endsWith(".d.ts") && project.entry(joinPath(folderOf(manifest), types));
  return isTyped ? [project.citeLine(manifest, '"types"')] : [];
}

/** Where a command's package is offered as a library, though no page imports it. */
export function offerWithoutImport(project: Project, owner: Package): Evidence[] {
  for (const offer of [offerInReadme, offerInTitles, offerInPackage, offerToContributors]) {
    const found = offer(project, owner);
    if (found.length > 0) return found;
  }
  return [];
}
