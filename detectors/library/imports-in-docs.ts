import type { Doc } from "../docs/doc.ts";
import { docFiles, ON_THE_API, userDocs } from "../docs/files.ts";
import { searchDocs } from "../docs/search.ts";
import { type Evidence, fileNameOf, literally, type Project } from "../kit/index.ts";
import type { Package } from "../packages/package.ts";
import { shortNameOf } from "../packages/packages.ts";

const MOST_NAMES = 20;
const LEAD_IN_LINES = 12;
/** Importing types or a helper for a config file is a way to set a tool up, not to build on it. */
const ON_CONFIGURATION = /\bdefine\w{0,20}Config\b|\bimport type\b|@type\b/;
/** Docs import a command's own module to print its help or to test it. */
const OF_THE_COMMAND = /\.(?:cli|__main__) import | import (?:cli|main)$/;
/** The title of a section, or a sentence, that turns from the command to calling it from code. */
const FROM_CODE =
  /\bas an? (?:[\w.]{1,12} )?library\b|\bprogrammatic(?:ally| (?:use|usage|API|interface))\b|\b(?:library|API) usage\b|\b(?:Python|Node(?:\.js)?|JavaScript|JS|Go|Rust|Ruby|Java|Swift|PHP) (?:API|SDK)\b|\b(?:from|in) (?:your )?(?:own )?(?:Python|Node(?:\.js)?|Go|Rust|Ruby|Java|Swift|PHP)(?: (?:code|programs?|scripts?))?:?$/i;
export const DENIAL = /\b(?:not|never|cannot|unsupported)\b|n't\b/i;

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
    swift: `^\\s{0,12}import ${modules}$|\`import ${modules}\`|\\.product\\(name: "${modules}"`,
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
