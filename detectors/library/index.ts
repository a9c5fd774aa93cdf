import type { Detectors } from "../kit/index.ts";
import { errorTypes } from "./errors.ts";
import { exitsProcess } from "./exits.ts";
import { optInFeatures } from "./features.ts";
import { lifecycleHooks } from "./hooks.ts";
import { logLevels } from "./logging/levels.ts";
import { logger } from "./logging/logger.ts";
import { testedExamples } from "./manual/examples.ts";
import { leadsReadme } from "./manual/readme.ts";
import { reference } from "./manual/reference.ts";
import { declared, dependencyCount, importable, installable } from "./packaging.ts";
import { delimited, typed } from "./public-api.ts";
import { makesNetworkCalls } from "./resilience/network.ts";
import { retries, timeouts } from "./resilience/settings.ts";
import { validatesArguments } from "./validation.ts";

export const library: Detectors = {
  facts: [
    declared,
    delimited,
    typed,
    reference,
    importable,
    installable,
    dependencyCount,
    optInFeatures,
    errorTypes,
    exitsProcess,
    validatesArguments,
    makesNetworkCalls,
    timeouts,
    retries,
    testedExamples,
    logger,
    logLevels,
    lifecycleHooks,
    leadsReadme,
  ],
};
