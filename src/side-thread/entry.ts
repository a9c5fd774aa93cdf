import { workerData } from "node:worker_threads";
import { precompiled } from "../precompiled.ts";

void precompiled<{ workAhead(assignment: unknown): unknown }>(workerData.script).workAhead(workerData.assignment);
