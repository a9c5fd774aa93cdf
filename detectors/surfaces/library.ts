import { mainLanguageOf } from "../files/languages.ts";
import type { SurfaceDetector } from "../kit/index.ts";
import { libraries } from "../library/libraries.ts";
import { sourcesOf, withLocalDependencies } from "../packages/packages.ts";

/** A companion that runs in the user's compiler or build is no part of what their program loads. */
const BUILD_TOOL =
  /[-._](?:codegen|compiler|processor|ksp|(?:gradle|maven)-plugin|analyzers?|(?:source)?generators?)$/i;

export const librarySurface: SurfaceDetector = {
  kind: "library",
  detect(project) {
    const all = project.get(libraries);
    const [main] = all;
    if (!main) return undefined;
    const { name, root } = main.package;
    const loaded = all.filter((library) => library === main || !BUILD_TOOL.test(library.package.name));
    // npm installs a library's own dependencies with it, even one that a server of the repository is made of.
    const needed = withLocalDependencies(project, [main.package]).filter(
      (one) => one !== main.package && one.ecosystem === "npm" && one.forRegistry && one.commands.length === 0,
    );
    const files = [
      ...new Set([...loaded.flatMap((library) => library.files), ...needed.flatMap((one) => sourcesOf(project, one))]),
    ];
    return {
      kind: "library",
      name,
      root,
      language: mainLanguageOf(project, main.files),
      files,
      evidence: main.evidence,
    };
  },
};
