import type { CluxDetectors } from "../clux/observation.ts";
import { credentialUse } from "../credentials/usage.ts";
import { commandRuns, fileChanges, networkCalls, searchEffect } from "../effects/index.ts";
import { noEvaluation } from "./evaluation.ts";
import { filesMadeSafely } from "./files.ts";
import { noShellInjection } from "./injection.ts";
import { noLiveCredential } from "./literals.ts";
import { secretsOffCommandLine, secretsOutOfLogs } from "./secrets.ts";
import { credentialsManageable } from "./sign-in.ts";
import { secretsStoredSafely } from "./storage.ts";
import { tlsVerified } from "./tls.ts";

export const security: CluxDetectors = {
  signals: [
    secretsOffCommandLine,
    secretsOutOfLogs,
    secretsStoredSafely,
    tlsVerified,
    noShellInjection,
    credentialsManageable,
    noLiveCredential,
    filesMadeSafely,
    noEvaluation,
  ],
  conditions: [
    { id: "usesCredentials", detect: (project, cli) => credentialUse(project, cli.program.files, [cli]) },
    {
      id: "usesNetwork",
      detect: (project, { program }) => searchEffect(project, networkCalls, { files: program.files }),
    },
    {
      id: "runsCommands",
      detect: (project, { program }) => searchEffect(project, commandRuns, { files: program.files }),
    },
    {
      id: "writesFiles",
      detect: (project, { program }) =>
        searchEffect(project, fileChanges, { files: program.files, keep: ({ action }) => action !== "delete" }),
    },
  ],
};
