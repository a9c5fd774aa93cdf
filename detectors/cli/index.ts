import type { Detectors } from "../kit/index.ts";
import { colourFollowsTerminal } from "./colour.ts";
import { failureStatus } from "./errors/failure-status.ts";
import { diagnosticsOnStderr, errorsOnStderr } from "./errors/streams.ts";
import { eventHook } from "./events/hooks.ts";
import { jsonLogs } from "./events/json-logs.ts";
import { eventSchema, eventStream, longRunning } from "./events/long-running.ts";
import { reportsEvents } from "./events/news.ts";
import { machineErrors, machineOutput } from "./machine-output.ts";
import { dryRun, helpCoverage, limitOption } from "./offered-options.ts";
import { outputSchema } from "./output-schema.ts";
import { runsUnattended, unguardedPrompt } from "./prompting.ts";
import { runSummary } from "./run-summary.ts";
import { verbosity } from "./verbosity.ts";

export const cli: Detectors = {
  facts: [
    ...[runsUnattended, unguardedPrompt],
    ...[helpCoverage, dryRun, limitOption, verbosity],
    ...[machineOutput, machineErrors, outputSchema, runSummary, jsonLogs],
    ...[errorsOnStderr, diagnosticsOnStderr, failureStatus, colourFollowsTerminal],
    ...[longRunning, reportsEvents, eventStream, eventHook, eventSchema],
  ],
};
