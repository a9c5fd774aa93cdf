import { type Doc, docOf } from "../docs/doc.ts";
import { readme } from "../docs/files.ts";
import { searchDocs } from "../docs/search.ts";
import { type Evidence, fileNameOf, literally, type Project } from "../kit/index.ts";
import type { Package } from "../packages/package.ts";
import { shortNameOf } from "../packages/packages.ts";
import { ON_THE_API, userDocs } from "../packages/user-commands.ts";

const MOST_NAMES = 20;
/** Importing types or a helper for a config file is a way to set a tool up, not to build on it. */
const ON_CONFIGURATION = /\bdefine\w{0,20}Config\b|\bimport type\b|@type\b/;
const CALLED_A_LIBRARY =
  /\b(?:used?|using|usable|available|embed(?:ded)?|imported|works|linked)\b[^.]{0,50}\bas an? (?:[\w.]{1,12} )?(?:library|crate|SDK|(?:Go|Node\.js|Node) (?:module|package)|Swift Package Manager dependency)\b|\b(?:tool|CLI|utility|program|command[- ]line)\b[\w ,]{0,16} (?:and|&) (?:an? )?(?:\w{1,12} )?library\b|\blibrary (?:and|&) (?:an? )?(?:command[- ]line|CLI)\b/i;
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
    swift: `^\\s{0,12}import ${modules}$|\\.product\\(name: ${'"'}${modules}"`,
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
    return isOwn(text) && !ON_CONFIGURATION.test(text) && !text.includes("![");
  });
}

/** The lines of an API page that have a Python module's reference generated. */
function linesOfReference(doc: Doc, { ecosystem, entryPoints }: Package): number[] {
  if (ecosystem !== "python" || !ON_THE_API.test(doc.path)) return [];
  const modules = anyOf(entryPoints.map(({ specifier }) => specifier));
  return doc.linesMatching(new RegExp(`^(?:\\.\\. auto(?:module|class|function)::|:::) ${modules}\\b`));
}

/** Where the docs show users importing a package. */
export function importsInDocs(project: Project, owner: Package): Evidence[] {
  const specifiers = owner.entryPoints.slice(0, MOST_NAMES).map(({ specifier }) => fileNameOf(specifier).toLowerCase());
  const triggers = [shortNameOf(owner.name).toLowerCase(), ...specifiers];
  const shown = searchDocs(project, {
    files: project.get(userDocs),
    triggers,
    find: (doc) => [...linesImporting(doc, owner), ...linesOfReference(doc, owner)],
    limit: 1,
  });
  return shown.state === "present" ? shown.evidence : [];
}

/** Where the README calls the product a library, bundles its gem, or links the reference of a Go module whose root can be imported. */
export function offerInReadme(project: Project, { ecosystem, name, entryPoints }: Package): Evidence[] {
  const page = docOf(project, project.get(readme) ?? "");
  const hasReference = ecosystem === "go" && entryPoints.some(({ specifier }) => specifier === name);
  // Bundler loads a gem into the user's program, unless it is told not to.
  const bundled = new RegExp(
    `^\\W{0,8}(?:bundle add |gem ["'])${literally(name)}(?:["'](?!.{0,80}(?:require|group))|$)`,
  );
  const offers = (line: string) =>
    (ecosystem === "ruby" && bundled.test(line)) ||
    (CALLED_A_LIBRARY.test(line) && !DENIAL.test(line)) ||
    (hasReference && ["pkg.go.dev", "godoc.org"].some((site) => line.includes(`${site}/${name}`)));
  const index = page?.lines.findIndex(offers) ?? -1;
  return page && index >= 0 ? [project.citeLine(page.path, index + 1)] : [];
}
