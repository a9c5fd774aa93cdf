import type { Detectors } from "../kit/index.ts";
import { ciRunsCommand } from "./runs-command.ts";
import { ciRunsTests } from "./runs-tests.ts";

export const ci: Detectors = { facts: [ciRunsTests, ciRunsCommand] };
