import { fileNameOf, type SurfaceDetector } from "../kit/index.ts";
import { server } from "../service/server.ts";

export const serviceSurface: SurfaceDetector = {
  kind: "service",
  detect(project) {
    const found = project.get(server);
    if (!found) return undefined;
    const { language, files, evidence } = found;
    const name = found.package?.name || fileNameOf(project.name);
    return { kind: "service", name, root: found.package?.root ?? "", language, files, evidence };
  },
};
