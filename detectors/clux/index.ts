import type { CluxDetectors } from "./observation.ts";

export const cluxDetectors: CluxDetectors[] = [
  // One entry per subject.
];
