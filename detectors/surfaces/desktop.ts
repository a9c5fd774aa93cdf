import type { SurfaceDetector } from "../kit/index.ts";
import { offeredApp } from "../service/hosting.ts";

export const desktopSurface: SurfaceDetector = {
  kind: "desktop",
  detect(project) {
    const app = project.get(offeredApp);
    if (!app) return undefined;
    const { program, files, evidence } = app;
    const { name, language } = program;
    return { kind: "desktop", name, root: program.package?.root ?? "", language, files, evidence };
  },
};
