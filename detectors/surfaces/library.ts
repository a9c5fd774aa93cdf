import { mainLanguageOf } from "../files/languages.ts";
import type { SurfaceDetector } from "../kit/index.ts";
import { libraries } from "../library/libraries.ts";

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
    const files = [...new Set(loaded.flatMap((library) => library.files))];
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
