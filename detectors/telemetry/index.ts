import type { Detectors } from "../kit/index.ts";
import { health } from "./health.ts";
import { structuredLogs } from "./logs.ts";
import { metrics } from "./metrics.ts";
import { openTelemetry, tracing } from "./tracing.ts";

export const telemetry: Detectors = { facts: [health, structuredLogs, metrics, tracing, openTelemetry] };
