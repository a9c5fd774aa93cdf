import { searchDocs } from "../docs/search.ts";
import { productSources } from "../files/roles.ts";
import {
  absent,
  counted,
  type Fact,
  type FactDetector,
  folderOf,
  literally,
  measured,
  type Project,
  present,
  type Surface,
  unknown,
  unreadFile,
} from "../kit/index.ts";
import type { Package } from "../packages/package.ts";
import { packages, shortNameOf, withLocalDependencies } from "../packages/packages.ts";
import { importedGoFiles } from "../packages/program-files.ts";
import { userDocs } from "../packages/user-commands.ts";
import { libraries } from "./libraries.ts";

/** A fact about the main library's package, unknown when its manifest could not be read. */
export function ofPackage(
  id: string,
  detect: (project: Project, owner: Package, surface: Surface) => Fact,
): FactDetector {
  return {
    id,
    detect(project, surface) {
      // A settings file can add the surface where no library was found.
      const owner = project.get(libraries)[0]?.package ?? project.get(packages)[0];
      if (!owner) return absent("there is no package manifest");
      return owner.unread ? unreadFile(project, owner.unread) : detect(project, owner, surface);
    },
  };
}

export const declared = ofPackage("library.declared", (_project, { importable, name }) =>
  importable ? present([importable], name) : absent(),
);

export const installable = ofPackage("library.installable", (_project, owner) =>
  owner.installable ? present([owner.installable], owner.name) : absent(),
);

export const importable: FactDetector = {
  id: "library.importable",
  detect: (project, { files: [first] }) =>
    first ? present([project.citeLine(first, /^[A-Za-z@]|^#\s?(?:if|pragma)/)]) : absent(),
};

export const dependencyCount = ofPackage("library.dependency-count", (project, owner) => {
  const cited = [owner.installable ?? project.citeLine(owner.manifest)];
  if (owner.unreadDependencies) {
    return unknown(`${owner.manifest} computes its dependencies`, "list the dependencies in pyproject.toml", cited);
  }
  const required = new Map(
    owner.dependencies.filter(({ kind }) => kind === "runtime").map((one) => [one.name.toLowerCase(), one]),
  );
  const count = required.size + new Set(owner.references).size;
  const [first] = required.values();
  return measured(count, `${owner.name} has ${count}`, first ? [first.evidence] : cited);
});

/** Compile-time annotations and a package's own platform binaries are no features. */
const NO_FEATURE =
  /annotation|jsr305|lombok|jspecify|checker|spotbugs|findbugs|graalvm|:android$|^android$|kotlin-stdlib|^@types\/|^typescript$|^fsevents$|-(?:darwin|linux|win32)/i;
const NO_FEATURE_ENTRY = /^\/(?:cli|bin|tests?|internals?)(?:[/.]|$)/;
const PLATFORM_TAG =
  /^(?:aix|android|darwin|dragonfly|\w*bsd|hurd|illumos|ios|js|linux|nacl|plan9|solaris|wasip1|wasm|windows|zos|unix|386|amd64\w*|arm\w*|loong64|mips\w*|ppc\w*|riscv\w*|s390x|sparc\w*|cgo|gc|gccgo|race|[am]san|appengine\w*|tinygo|purego|ignore|tools|debug|dev|\w*test\w*|gofuzz|go1.*|goexperiment.*)$/;

export const optInFeatures = ofPackage("library.opt-in-features", (project, owner, surface) => {
  const [feature] = owner.features;
  if (feature)
    return present(
      [feature.evidence],
      owner.features
        .slice(0, 3)
        .map(({ name }) => name)
        .join(", "),
    );
  const optional = owner.dependencies.find(
    ({ kind, name }) => (kind === "optional" || kind === "peer") && !NO_FEATURE.test(name),
  );
  if (optional) return present([optional.evidence], `${optional.kind} dependency ${optional.name}`);
  const subpaths =
    owner.ecosystem === "npm"
      ? owner.entryPoints.filter(
          ({ specifier, path }) =>
            specifier !== owner.name &&
            path !== owner.entryPoints[0]?.path &&
            !NO_FEATURE_ENTRY.test(specifier.slice(owner.name.length)),
        )
      : [];
  if (subpaths[0]) {
    const key = `".${subpaths[0].specifier.slice(owner.name.length)}"`;
    return present(
      [project.citeLine(owner.manifest, '"exports"', key)],
      counted(subpaths.length, "subpath entry point"),
    );
  }
  const required = withLocalDependencies(project, [owner]);
  const companion = project
    .get(libraries)
    .map((library) => library.package)
    .find((one) => !required.includes(one) && isCompanion(owner, one) && !isPluginOfApp(project, one));
  if (companion?.installable)
    return present([companion.installable], `companion package ${shortNameOf(companion.name)}`);
  return owner.ecosystem === "go" ? optionalGoCode(project, owner, surface) : documentedCompanion(project, owner);
});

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

/** Parts that check or assemble the library, and add nothing to it. */
const FOR_ITS_UPKEEP = /(?:[-./:]|^)(?:lint|bom|parent|tools|codegen)$|fuzz/i;
const NOT_A_COMPANION = /[-./](?:cli|stubs|types|mypy|dev|nightly|whl|gem|gz|tgz|zip)$/;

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
    const constraint = /^\/\/go:build (.{1,200})/m.exec(project.text(path)?.slice(0, 2000) ?? "")?.[1];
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
