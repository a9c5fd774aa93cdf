import type { Evidence } from "../kit/index.ts";

export type Ecosystem =
  "npm" | "python" | "go" | "cargo" | "maven" | "gradle" | "dotnet" | "swift" | "ruby" | "composer" | "native";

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
  /** What users import, by specifier (`axios`, `axios/unsafe`, `click`), as source files even where a build comes between. */
  entryPoints: { specifier: string; path: string }[];
}

/** A command that the repository builds or installs for its users. */
export interface Program {
  /** What users type. */
  name: string;
  language: string;
  package?: Package;
  /** The source file where it starts, and the function there when the manifest or the language names one. */
  entry: { path: string; function?: string };
  /** The product source files that make it up, with those of the workspace packages it depends on. */
  files: string[];
  /** Where it is declared. */
  evidence: Evidence;
}
