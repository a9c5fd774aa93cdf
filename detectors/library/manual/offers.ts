import { docOf } from "../../docs/doc.ts";
import { readme, userDocs } from "../../docs/files.ts";
import { searchDocs } from "../../docs/search.ts";
import { testSources } from "../../files/roles.ts";
import { asText, type Evidence, folderOf, isInside, joinPath, literally, type Project, pick } from "../../kit/index.ts";
import type { Package } from "../../packages/package.ts";
import { shortNameOf } from "../../packages/packages.ts";
import { DENIAL } from "../imports-in-docs.ts";

const CALLED_A_LIBRARY =
  /\b(?:used?|using|usable|available|embed(?:ded)?|imported|works|linked)\b[^.]{0,50}\bas an? (?:[\w.]{1,12} )?(?:library|crate|SDK|(?:Go|Node\.js|Node) (?:module|package)|Swift Package Manager dependency)\b|\b(?:tool|CLI|utility|program|command[- ]line)\b[\w ,]{0,16} (?:and|&) (?:an? )?(?:\w{1,12} )?library\b|\blibrary (?:and|&) (?:an? )?(?:command[- ]line|CLI)\b/i;
/** "A library of themes" is a collection. */
const COMES_WITH_LIBRARY =
  /\balso (?:provides|offers|ships|exposes|includes|contains|is) an? (?:(?:Go|Golang|Rust|Python|Ruby|Java|Node\.js|reusable|importable) library\b(?! of)|library (?:package|crate|API)\b|(?:importable|reusable) (?:Go )?package\b)/i;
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
