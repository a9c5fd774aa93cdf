import type { Detectors } from "../kit/index.ts";
import { leadsReadme, reference, testedExamples } from "./documentation.ts";
import { errorTypes } from "./errors.ts";
import { exitsProcess } from "./exits.ts";
import { lifecycleHooks } from "./hooks.ts";
import { logger, logLevels } from "./logging.ts";
import { declared, dependencyCount, importable, installable, optInFeatures } from "./packaging.ts";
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
