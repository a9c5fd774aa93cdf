import type { Detectors } from "../kit/index.ts";
import { desktopSurface } from "../surfaces/desktop.ts";

export const desktop: Detectors = { surfaces: [desktopSurface], facts: [] };
