import { findInCi, shortened } from "../ci/commands.ts";
import { searchDocs } from "../docs/search.ts";
import { repositoryName } from "../files/repository-name.ts";
import {
  absent,
  type Fact,
  type FactDetector,
  familyOf,
  firstOf,
  type Project,
  present,
  presentIf,
} from "../kit/index.ts";
import { INSTALLS_COMMANDS, type Program } from "../packages/package.ts";
import { documentedInstall } from "./installs.ts";
import { programBehind } from "./names.ts";
import { GORELEASER, GORELEASER_BUILDS, releaseAssets } from "./published.ts";
import { type Declaration, declared, doneInCi, scripted } from "./sources.ts";
import { linkedStorePage } from "./store-pages.ts";

const INTERPRETED = new Set(["python", "javascript", "typescript", "ruby", "php"]);

export const entryPoint: FactDetector = {
  id: "shipping.entry-point",
  detect(project, surface) {
    const program = programBehind(project, surface);
    if (!program) return presentIf(surface.evidence);
    const { entry, evidence, language, name } = program;
    const isLooseScript =
      INTERPRETED.has(language) && evidence.path === entry.path && !entry.path.endsWith("__main__.py");
    const isDeclared = !isLooseScript || project.text(entry.path)?.startsWith("#!");
    return isDeclared ? present([evidence], name) : absent(`${entry.path} is only a script`, [evidence]);
  },
};

const MAKE_INSTALL: Declaration[] = [
  [/(?:^|\/)Makefile\.am$/, /^s?bin_(?:PROGRAMS|SCRIPTS)\b/],
  [/^(?:src\/)?(?:GNU)?[Mm]akefile(?:\.\w+)?$/, /^install *:(?!=)/],
];
const INSTALL_RULES: Declaration[] = [
  ...MAKE_INSTALL,
  [/(?:^|\/)CMakeLists\.txt$|\.cmake$/, /^\s*install ?\((?: ?(?:TARGETS|PROGRAMS)\b|$)/i],
  [/(?:^|\/)meson\.build$/, /\binstall ?: ?true/],
  [/\.pro$/, /^\s*INSTALLS \+=/],
];
const SYSTEM_PACKAGES: Declaration[] = [
  [/\.(?:cs|fs)proj$|\.props$/, /<PackAsTool>true/i],
  [GORELEASER, /^(?:brews|homebrew_casks|nfpms|scoops|winget|aurs|snapcrafts|chocolateys):/],
  [/(?:^|\/)debian\/control$/, /^Package:/],
  [/\.spec(?:\.in)?$/, /^%files/],
  [/(?:^|\/)(?:PKGBUILD|APKBUILD)$/, /^pkgname=/],
  [/(?:^|\/)snapcraft\.yaml$/, /^apps:/],
  [/(?:^|\/)(?:Homebrew)?Formula\/[^/]+\.rb$/, /< Formula/],
  [/\.iss$/, /^ChangesEnvironment ?= ?(?:yes|true)/i],
  [
    /(?:^|\/)(?:flake|default|package)\.nix$/,
    /\b(?:buildGoModule|buildRustPackage|buildPythonApplication|mainProgram)\b/,
  ],
];
/** An `install` target often installs only dependencies. */
const COPIES_A_PROGRAM =
  /^(?:install|cp|ln) .{0,400}\bbin|^install .{0,400}(?:BINDIR|PREFIX|DESTDIR)|^(?:go|cargo) install (?:\.|--path)/i;

/** The language's own installer puts the command on the path. */
function isInstalledByItsPackage({ package: owner, evidence, entry }: Program): boolean {
  if (owner?.ecosystem === "cargo") return true;
  if (owner?.ecosystem === "go") return !/(?:^|\/)_?examples?\//.test(entry.path);
  const isDeclaredInManifest = evidence.path !== entry.path;
  return isDeclaredInManifest && owner !== undefined && INSTALLS_COMMANDS.has(owner.ecosystem);
}

export const commandInstallable: FactDetector = {
  id: "shipping.command-installable",
  detect(project, surface) {
    const program = programBehind(project, surface);
    const isNative = familyOf(surface.language) === "c";
    return firstOf(
      () =>
        presentIf(program && isInstalledByItsPackage(program) ? [program.evidence] : [], program?.package?.ecosystem),
      () => (isNative ? declared(project, INSTALL_RULES) : absent()),
      () => documentedInstall(project, surface, ["registry", "system"]),
      () => declared(project, SYSTEM_PACKAGES),
      () => linkedStorePage(project, surface),
      () => {
        const target = declared(project, MAKE_INSTALL);
        return target.state === "present" && scripted(project, ["install:"], COPIES_A_PROGRAM).state === "present"
          ? target
          : absent();
      },
    );
  },
};

const COMPILED = new Set(["go", "rust", "c", "cpp", "swift", "zig", "haskell", "nim", "crystal", "ocaml", "dart"]);
const BUNDLES =
  /^(?:pyinstaller|nuitka3?|pyoxidizer build|cxfreeze|staticx|pkg (?!install|add|update|upgrade)\S|@yao-pkg\/pkg|nexe|caxa|postject|deno compile|native-image|tebako press|ocran?)\b|^bun build .{0,300}--compile|ofek\/pyapp\/releases|^cargo install pyapp|^hatch build .{0,40}\b(?:binary|app)\b|--scie\b|micro:combine|--experimental-sea-config|--build-sea|^dotnet publish .{0,400}(?:--self-contained(?![ =]false)|--sc\b|PublishSingleFile=true|PublishAot=true)|^gradle .{0,200}nativeCompile|^mvn .{0,200}(?:-P ?native|native:compile)/i;
const BUNDLER_WORDS = [
  "pyinstaller",
  "nuitka",
  "pyoxidizer",
  "cxfreeze",
  "pkg ",
  "nexe",
  "caxa",
  "postject",
  "compile",
  "native",
  "tebako",
  "dotnet publish",
];
const BUNDLE_CONFIGURATION: Declaration[] = [
  GORELEASER_BUILDS,
  [/^(?:dist-workspace|dist|Cargo)\.toml$/, /^cargo-dist-version/],
  [/\.csproj$|\.pubxml$/, /<(?:PublishAot|PublishSingleFile|SelfContained)>true/i],
  [/\.spec$/, /= ?EXE\(/],
  [/(?:^|\/)(?:packaging|scripts?|build|tools|extras)\/.{0,80}\.py$/, /PyInstaller\.__main__|["']pyinstaller["']/],
];
const PORTABLE_BUILD = /^cargo (?:zig)?build(?=.{0,300}--release)(?=.{0,300}--target[ =])|^gox /;
const UNIVERSAL_BUILD = /^swift build(?=.{0,300} release\b)(?=.{0,300}--arch arm64)(?=.{0,300}--arch x86_64)/;
const PLATFORM_WORDS = ["amd64", "x86_64", "x64", "arm64", ".exe", "static"];
const BINARY_DOWNLOAD =
  /\/releases\/(?:latest\/)?download\/\S{0,200}(?:linux|darwin|macos|windows|amd64|x86_64)|\b(?:pre-?(?:built|compiled)|standalone|static(?:ally linked)?) (?:binar|executable)[^\n]{0,200}(?:release|download)|\bdownload[^\n]{0,80}\b(?:binar(?:y|ies)|executables?)\b[^\n]{0,120}release/i;

/** Many C projects attach only a source archive to a release. */
function releasedBinaries(project: Project, language: string): Fact {
  const fact = releaseAssets(project);
  if (fact.state !== "present" || familyOf(language) !== "c") return fact;
  return project.mentions(fact.evidence[0]?.path ?? "", PLATFORM_WORDS) ? fact : absent();
}

function documentedDownload(project: Project): Fact {
  const own = `/${repositoryName(project).toLowerCase()}/`;
  const isAboutIt = (line = "") => !line.includes("github.com/") || line.toLowerCase().includes(own);
  return searchDocs(project, {
    triggers: ["release", "download"],
    pattern: BINARY_DOWNLOAD,
    find: (doc) => doc.linesMatching(BINARY_DOWNLOAD).filter((line) => isAboutIt(doc.lines[line - 1])),
    limit: 1,
  });
}

/** CI builds for other platforms than its own and keeps the results, which is done only to ship them. */
function uploadedBuilds(project: Project): Fact {
  const build = findInCi(project, [], ({ commands, actions }) =>
    actions.some(({ name }) => name.includes("upload-artifact"))
      ? commands.find(({ text }) => PORTABLE_BUILD.test(text))
      : undefined,
  );
  return build ? present(shortened(build.chain)) : scripted(project, ["--arch "], UNIVERSAL_BUILD);
}

export const standaloneBinary: FactDetector = {
  id: "shipping.standalone-binary",
  detect(project, { language }) {
    const configured = () => declared(project, BUNDLE_CONFIGURATION);
    if (COMPILED.has(language)) {
      return firstOf(
        configured,
        () => releasedBinaries(project, language),
        () => documentedDownload(project),
        () => uploadedBuilds(project),
      );
    }
    return firstOf(
      () => doneInCi(project, { command: ({ text }) => BUNDLES.test(text) }),
      configured,
      () => scripted(project, BUNDLER_WORDS, BUNDLES),
    );
  },
};
