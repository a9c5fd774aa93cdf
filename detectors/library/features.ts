import { userDocs } from "../docs/files.ts";
import { searchDocs } from "../docs/search.ts";
import { productSources } from "../files/roles.ts";
import {
  absent,
  counted,
  type Fact,
  firstOf,
  folderOf,
  literally,
  type Project,
  present,
  type Surface,
} from "../kit/index.ts";
import type { Package } from "../packages/package.ts";
import { shortNameOf, withLocalDependencies } from "../packages/packages.ts";
import { importedGoFiles } from "../packages/program-files.ts";
import { libraries } from "./libraries.ts";
import { ofPackage } from "./packaging.ts";

/** Compile-time annotations and a package's own platform binaries are no features. */
const NO_FEATURE =
  /annotation|jsr305|lombok|jspecify|checker|spotbugs|findbugs|graalvm|:android$|^android$|kotlin-stdlib|^@types\/|^typescript$|^fsevents$|-(?:darwin|linux|win32)/i;
const NO_FEATURE_ENTRY = /^\/(?:cli|bin|tests?|internals?)(?:[/.]|$)/;
const BUILD_CONSTRAINT = /^\/\/go:build (.{1,200})/m;
const PLATFORM_TAG =
  /^(?:aix|android|darwin|dragonfly|\w*bsd|hurd|illumos|ios|js|linux|nacl|plan9|solaris|wasip1|wasm|windows|zos|unix|386|amd64\w*|arm\w*|loong64|mips\w*|ppc\w*|riscv\w*|s390x|sparc\w*|cgo|gc|gccgo|race|[am]san|appengine\w*|tinygo|purego|ignore|tools|debug|dev|\w*test\w*|gofuzz|go1.*|goexperiment.*)$/;
/** Parts that check or assemble the library, and add nothing to it. */
const FOR_ITS_UPKEEP = /(?:[-./:]|^)(?:lint|bom|parent|tools|codegen)$|fuzz/i;
const NOT_A_COMPANION = /[-./](?:cli|stubs|types|mypy|dev|nightly|whl|gem|gz|tgz|zip)$/;
const ADDS_PACKAGE = String.raw`(?:\bgem ["']|gem install |rubygems\.org/gems/|add package |Install-Package |pip install |npm (?:install|i) |cargo add |composer require )`;

/** A companion that is kept in another repository, and that the docs tell users to add. */
function documentedCompanion(project: Project, { name, dependencies }: Package): Fact {
  // A project with a scope or vendor name of its own keeps its companions there.
  const short = shortNameOf(name);
  const prefixes = [`${name}-`, `${name}.`, name === `${short}/${short}` ? `${short}/` : `@${name}/`];
  const pattern = new RegExp(`${ADDS_PACKAGE}((?:${prefixes.map(literally).join("|")})[a-z][\\w.-]{1,60})`, "i");
  const isOptional = (text: string) => {
    const companion = pattern.exec(text)?.[1] ?? "";
    const isRequired = dependencies.some((one) => one.kind === "runtime" && one.name === companion);
    return !isRequired && companion !== name && !NOT_A_COMPANION.test(companion);
  };
  return searchDocs(project, {
    files: project.get(userDocs).filter((path) => !path.endsWith(".html")),
    triggers: prefixes,
    find: (doc) => doc.linesMatching(pattern).filter((line) => isOptional(doc.lines[line - 1] ?? "")),
    limit: 1,
  });
}

/** An app's bundled plugins are built on its library, and are no options of it. */
function isPluginOfApp(project: Project, { root }: Package): boolean {
  return /(?:^|\/)plugins\//i.test(root) && project.surface("desktop") !== undefined;
}

function isCompanion(main: Package, other: Package): boolean {
  if (other.name === main.name || other.ecosystem !== main.ecosystem || FOR_ITS_UPKEEP.test(other.name)) return false;
  // A Maven module takes its publishing settings from its parent, whether or not it is released.
  return (
    other.name.startsWith(main.name.replace(/(?<=[-.])(?:core|api|base|common)$/i, "")) ||
    (other.forRegistry !== undefined && other.ecosystem !== "maven")
  );
}

/** A build tag of the module's own, or a public package that neither its root package nor a command pulls in. */
function optionalGoCode(project: Project, owner: Package, { files }: Surface): Fact {
  for (const path of files) {
    if (!project.matches(path, BUILD_CONSTRAINT)) continue;
    const constraint = BUILD_CONSTRAINT.exec(project.text(path)?.slice(0, 2000) ?? "")?.[1];
    const tag = constraint?.split(/[^\w.]+/).find((word) => word && !PLATFORM_TAG.test(word));
    if (tag) return present([project.citeLine(path, "//go:build")], `build tag ${tag}`);
  }
  const commands = owner.commands.flatMap(({ path }) => (path ? folderOf(path) : []));
  const core = new Set(importedGoFiles(project, [owner.root, ...commands]).map(folderOf));
  const product = new Set(project.get(productSources));
  const separate = owner.entryPoints.find(
    ({ path }) => !core.has(folderOf(path)) && product.has(path) && !FOR_ITS_UPKEEP.test(folderOf(path)),
  );
  // A module's only public package is the library, not an option of it.
  return separate && owner.entryPoints.length > 1
    ? present([project.citeLine(separate.path, /^package /)], `package ${shortNameOf(separate.specifier)}`)
    : absent();
}

function declaredFeatures({ features, dependencies }: Package): Fact {
  const names = features.slice(0, 3).map(({ name }) => name);
  if (features[0]) return present([features[0].evidence], names.join(", "));
  const optional = dependencies.find(
    ({ kind, name }) => (kind === "optional" || kind === "peer") && !NO_FEATURE.test(name),
  );
  return optional ? present([optional.evidence], `${optional.kind} dependency ${optional.name}`) : absent();
}

function subpathEntries(project: Project, { ecosystem, name, manifest, entryPoints }: Package): Fact {
  const subpaths = (ecosystem === "npm" ? entryPoints : [])
    .filter(({ specifier, path }) => specifier !== name && path !== entryPoints[0]?.path)
    .map(({ specifier }) => specifier.slice(name.length))
    .filter((subpath) => !NO_FEATURE_ENTRY.test(subpath));
  if (subpaths.length === 0) return absent();
  return present(
    [project.citeLine(manifest, '"exports"', `".${subpaths[0]}"`)],
    counted(subpaths.length, "subpath entry point"),
  );
}

function companionPackage(project: Project, owner: Package): Fact {
  const required = withLocalDependencies(project, [owner]);
  const companion = project
    .get(libraries)
    .map((library) => library.package)
    .find((one) => !required.includes(one) && isCompanion(owner, one) && !isPluginOfApp(project, one));
  return companion?.installable
    ? present([companion.installable], `companion package ${shortNameOf(companion.name)}`)
    : absent();
}

export const optInFeatures = ofPackage("library.opt-in-features", (project, owner, surface) =>
  firstOf(
    () => declaredFeatures(owner),
    () => subpathEntries(project, owner),
    () => companionPackage(project, owner),
    () => (owner.ecosystem === "go" ? optionalGoCode(project, owner, surface) : documentedCompanion(project, owner)),
  ),
);
