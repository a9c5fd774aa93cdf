import { security } from "../security/index.ts";
import { conditions } from "./conditions.ts";
import { colourSwitch } from "./conduct/colour.ts";
import { noAvoidablePrompt, promptsHaveAWayRound } from "./conduct/prompts.ts";
import { confirmsDestruction, dryRuns } from "./conduct/safety.ts";
import { errorShape, helpStyle } from "./conduct/wording.ts";
import { boundedLists } from "./efficiency/listing.ts";
import { machineOutput } from "./efficiency/machine-output.ts";
import { lastingSettings } from "./efficiency/settings.ts";
import { exitStatuses } from "./efficiency/statuses.ts";
import { streams } from "./efficiency/streams.ts";
import { helpCoverage, helpExamples } from "./learning/help.ts";
import { namingStyle } from "./learning/naming-style.ts";
import { optionConsistency } from "./learning/option-names.ts";
import { usageShape } from "./learning/usage-shape.ts";
import { verbConsistency } from "./learning/verbs.ts";
import type { CluxDetectors } from "./observation.ts";

export const cluxDetectors: CluxDetectors[] = [
  security,
  {
    conditions,
    signals: [
      helpCoverage,
      helpExamples,
      optionConsistency,
      verbConsistency,
      namingStyle,
      usageShape,
      lastingSettings,
      machineOutput,
      exitStatuses,
      streams,
      boundedLists,
      promptsHaveAWayRound,
      confirmsDestruction,
      dryRuns,
      helpStyle,
      errorShape,
      noAvoidablePrompt,
      colourSwitch,
    ],
  },
];
