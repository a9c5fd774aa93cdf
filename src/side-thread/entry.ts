import { workerData } from "node:worker_threads";
import { precompiled } from "../precompiled.ts";

void precompiled<{ workAhead(assignment: unknown): Promise<void> }>(workerData.script).workAhead(workerData.assignment);
