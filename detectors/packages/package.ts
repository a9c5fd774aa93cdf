import type { Role } from "../files/conventions.ts";
import type { Evidence } from "../kit/index.ts";

export type Ecosystem =
  "npm" | "python" | "go" | "cargo" | "maven" | "gradle" | "dotnet" | "swift" | "ruby" | "composer" | "native";

/** The family of languages that an ecosystem's packages hold. See `familyOf`. */
export const FAMILY_OF_ECOSYSTEM: Record<Ecosystem, string> = {
  npm: "javascript",
  python: "python",
  go: "go",
  cargo: "rust",
  maven: "java",
  gradle: "java",
  dotnet: "csharp",
  swift: "swift",
  ruby: "ruby",
  composer: "php",
  native: "c",
};

/** Installing a package of these puts the commands that it declares on the path. */
export const INSTALLS_COMMANDS = new Set<Ecosystem>(["npm", "python", "cargo", "ruby", "composer"]);

export interface Dependency {
  /** As the registry spells it; `group:artifact` on the JVM. */
  name: string;
  kind: "runtime" | "optional" | "peer" | "development" | "indirect";
  version?: string;
  evidence: Evidence;
}

/** What one manifest or build file declares. */
export interface Package {
  ecosystem: Ecosystem;
  /** For Go, the module path. */
  name: string;
  manifest: string;
  /** Its folder: empty for the repository's root. */
  root: string;
  version?: string;
  /** Marked as not for a registry. */
  isPrivate: boolean;
  dependencies: Dependency[];
  /** The lockfile that covers it, here or in its workspace. */
  lockfile?: string;
  /** What users import, by specifier (`shop`, `shop/client`), as source files even where a build comes between. */
  entryPoints: { specifier: string; path: string }[];
  /** The executables that it declares. */
  commands: DeclaredCommand[];
  /** Where it declares something importable. */
  importable?: Evidence;
  /** Where it says how a package manager or an install target installs it. */
  installable?: Evidence;
  /** Where it shows that it is meant for a registry: publishing settings, or the metadata that one asks for. */
  forRegistry?: Evidence;
  /** It is built as an application (a web app, a site, a mobile app), whatever else it declares. */
  isApplication?: boolean;
  /** The extras, features and build options that users can opt into. */
  features: { name: string; evidence: Evidence }[];
  /** The public headers that it installs. */
  headers: string[];
  /** The files and folders of its library, where it builds programs from others. */
  librarySources?: string[];
  /** The folders of the repository's packages that it refers to by path. */
  references: string[];
  /** Files and folders that it ships, whatever their names suggest. */
  shipped: string[];
  /** Files and folders that it shows to be no product code. */
  unshipped: [path: string, role: Role][];
  /** It only lists dependencies, as a Gemfile or requirements file does. */
  onlyDependencies?: boolean;
  /** The manifest that could not be read, so that what is declared here is incomplete. */
  unread?: string;
  /** The file that should list its dependencies, and is not there. */
  unreadDependencies?: string;
}

/** `gui` opens windows, and `helper` is run by the product or its maintainers. */
export type ProgramKind = "command" | "gui" | "helper";

export interface DeclaredCommand {
  name: string;
  kind: ProgramKind;
  /** Where it starts. Without it, the file with a `main` is looked for among its sources. */
  path?: string;
  function?: string;
  /** Its files and folders, when they are not simply its package's. */
  sources?: string[];
  /** A release configuration or an install rule names it. */
  isReleased?: boolean;
  /** It comes inside a desktop app, as that app's command line. */
  isBundled?: boolean;
  evidence: Evidence;
}

/** A command that the repository builds or installs for its users. */
export interface Program {
  /** What users type. */
  name: string;
  kind: ProgramKind;
  /** A release configuration or an install rule names it. */
  isReleased: boolean;
  /** It comes inside a desktop app, as that app's command line. */
  isBundled?: boolean;
  language: string;
  package?: Package;
  /** The source file where it starts, and the function there when the manifest or the language names one. */
  entry: { path: string; function?: string };
  /** The product source files that make it up, with those of the workspace packages it depends on. */
  files: string[];
  /** Where it is declared. */
  evidence: Evidence;
}
