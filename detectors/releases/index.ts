import type { Detectors } from "../kit/index.ts";
import { breakingMarked } from "./breaking.ts";
import { versioned } from "./changelog.ts";
import { deprecates } from "./deprecations.ts";

export const releases: Detectors = { facts: [versioned, breakingMarked, deprecates] };
