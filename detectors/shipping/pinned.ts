import {
  absent,
  type Fact,
  type FactDetector,
  fileNameOf,
  isInside,
  type Project,
  present,
  type Surface,
  unknown,
  unreadFile,
} from "../kit/index.ts";
import type { Dependency, Ecosystem, Package } from "../packages/package.ts";
import { packages } from "../packages/packages.ts";
import { packageBehind } from "./names.ts";
import { type Declaration, declared, ownFiles } from "./sources.ts";

const FULL_VERSION = /^=?v?\d+\.\d+\.\d[\w.+-]*$/;
const FLOATING_VERSION = /[*+]$|^[[(].{0,40},|^(?:LATEST|RELEASE)$|^latest\./;
const isFixed = (version = "") => !FLOATING_VERSION.test(version);

/** Whether a requirement admits one version only. On the JVM and .NET a missing version comes from a pinned parent. */
const IS_EXACT: Record<Ecosystem, (version: string | undefined) => boolean> = {
  npm: (version = "") => FULL_VERSION.test(version) || /^(?:workspace|file|link):|#[\da-f]{7,40}$/.test(version),
  python: (version = "") => /^(?:===? ?)?\d[\w.+!-]*$/.test(version.trim()),
  go: () => true,
  cargo: (version = "") => version.startsWith("="),
  maven: isFixed,
  gradle: isFixed,
  dotnet: isFixed,
  swift: (version = "") => /^[\da-f]/.test(version),
  ruby: (version = "") => /^(?:= ?)?\d[\w.]*$/.test(version),
  composer: (version = "") => FULL_VERSION.test(version),
  // A build file names what it needs, and the system has some version of it.
  native: () => false,
};

const OTHER_PINS: Partial<Record<Ecosystem, Declaration[]>> = {
  python: [
    [
      /(?:^|\/)(?:requirements|constraints)(?:[-_./](?:prod\w{0,6}|base|main|lock))?\.(?:txt|lock)$/,
      /^[\w.[\]-]{1,80}==\d/,
    ],
  ],
  swift: [[/(?:Package\.resolved|Podfile\.lock|Cartfile\.resolved)$/]],
  native: [
    [/(?:^|\/)vcpkg(?:-configuration)?\.json$/, /baseline"/],
    [/(?:^|\/)(?:conan|flake)\.lock$/],
    [/^\.gitmodules$/, /^\[submodule "(?!(?:flatpak|packaging|dist|docs?|website|tests?)\b)/],
    [/(?:^|\/)subprojects\/[^/]+\.wrap$/, /^source_hash|^revision ?= ?(?!head)/i],
  ],
};

const LOCKFILE =
  /^(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb?|go\.sum|Package\.resolved|packages\.lock\.json|gradle\.lockfile|cabal\.project\.freeze|build\.zig\.zon|(?!flake\.)[\w.-]{1,40}\.lock)$/;
const MANIFEST = /^(?:package\.json|pyproject\.toml|Cargo\.toml|composer\.json|pom\.xml|[\w.-]{1,80}\.csproj)$/;
const APPLICATIONS = ["desktop", "service", "cli", "frontend"] as const;

/** PyPI and RubyGems ignore lockfiles, so what is installed from them gains nothing by one. */
function comesFromALocklessRegistry(project: Project, main: Package, surface: Surface): boolean {
  if (main.ecosystem === "ruby") return main.manifest.endsWith(".gemspec");
  if (main.ecosystem !== "python" || main.isPrivate || !/(?:\.toml|setup\.\w+)$/.test(main.manifest)) return false;
  return (
    surface.kind === "cli" || project.fact("shipping.published", { ...surface, kind: "library" }).state === "present"
  );
}

function withoutManifest(project: Project): Fact {
  const files = project.get(ownFiles);
  const lockfile = files.find((path) => LOCKFILE.test(fileNameOf(path)));
  if (lockfile) return present([project.citeLine(lockfile)], fileNameOf(lockfile));
  const unread = files.find((path) => MANIFEST.test(fileNameOf(path)) && project.data(path) === undefined);
  if (unread) return unreadFile(project, unread);
  return project.fact("product.readable").state === "unknown"
    ? unknown("its dependencies are declared in a form that the scanner can't read", "check that they are pinned")
    : present([], "it declares none");
}

function pinsOf(project: Project, main: Package): Fact {
  if (main.lockfile) return present([project.citeLine(main.lockfile)], fileNameOf(main.lockfile));
  if (main.unread) return unreadFile(project, main.unread);
  const own = project
    .get(packages)
    .filter(({ ecosystem, root }) => ecosystem === main.ecosystem && isInside(root, main.root));
  const names = new Set(project.get(packages).map(({ name }) => name));
  const isExternal = ({ kind, name }: Dependency) => kind === "runtime" && !names.has(name) && name !== "python";
  const required = own.flatMap(({ dependencies }) => dependencies).filter(isExternal);
  const loose = required.filter(({ version }) => !IS_EXACT[main.ecosystem](version));
  const [first] = required;
  if (!first) return present([project.citeLine(main.manifest)], "it has none");
  if (loose.length === 0) return present([first.evidence], "exact versions");
  const elsewhere = declared(project, OTHER_PINS[main.ecosystem] ?? []);
  if (elsewhere.state === "present") return elsewhere;
  const detail = `no lockfile, and no exact version for ${loose.length} of ${required.length}`;
  return absent(
    detail,
    loose.slice(0, 3).map(({ evidence }) => evidence),
  );
}

export const pinned: FactDetector = {
  id: "shipping.pinned",
  detect(project) {
    const first = packageBehind(project, project.surface("all"));
    if (!first) return withoutManifest(project);
    // A lockfile settles it without working out what kind of project this is.
    if (first.lockfile && project.get(packages).every(({ lockfile }) => lockfile)) return pinsOf(project, first);
    const application = APPLICATIONS.map((kind) => project.surface(kind)).find(Boolean);
    const main = application ? (packageBehind(project, application) ?? first) : first;
    if (main.lockfile) return pinsOf(project, main);
    const manifest = [project.citeLine(main.manifest, /\bname\b/)];
    const certain = application ? undefined : project.fact("surfaces.certain");
    if (certain?.state === "unknown") return certain;
    if (!application) return present(manifest, "a library need not");
    const library = application.kind === "cli" ? project.surface("library") : undefined;
    if (library && project.fact("library.leads-readme", library).state === "present")
      return present(manifest, "a library need not");
    if (comesFromALocklessRegistry(project, main, application))
      return present(manifest, "its registry ignores lockfiles");
    return pinsOf(project, main);
  },
};
