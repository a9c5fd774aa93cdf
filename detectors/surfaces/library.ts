import { mainLanguageOf } from "../files/languages.ts";
import type { SurfaceDetector } from "../kit/index.ts";
import { libraries } from "../library/libraries.ts";

export const librarySurface: SurfaceDetector = {
  kind: "library",
  detect(project) {
    const all = project.get(libraries);
    const [main] = all;
    if (!main) return undefined;
    const { name, root } = main.package;
    const files = [...new Set(all.flatMap((library) => library.files))];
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
