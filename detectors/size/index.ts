import type { Detectors } from "../kit/index.ts";
import { importCycle } from "./cycles.ts";
import { hasTests } from "./has-tests.ts";
import { largestFile, modulesThatFit, testRatio } from "./tokens.ts";
import { typedShare } from "./typed-share.ts";

export const size: Detectors = { facts: [hasTests, modulesThatFit, largestFile, testRatio, typedShare, importCycle] };
