import type { Detectors } from "../kit/index.ts";
import { desktopSurface } from "../surfaces/desktop.ts";
import { automationInterface, automationSpecified } from "./automation.ts";
import { crashReports } from "./crashes.ts";
import { environmentSignIn, systemStore } from "./credentials.ts";
import { headless, headlessFacts } from "./headless.ts";
import { launchInput } from "./launch.ts";
import { standardLogger } from "./logging.ts";
import { managedSettings } from "./settings.ts";
import { verbosity } from "./verbosity.ts";

export const desktop: Detectors = {
  surfaces: [desktopSurface],
  facts: [
    launchInput,
    automationInterface,
    automationSpecified,
    headless,
    ...headlessFacts,
    systemStore,
    environmentSignIn,
    managedSettings,
    standardLogger,
    verbosity,
    crashReports,
  ],
};
