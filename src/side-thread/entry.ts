import { workerData } from "node:worker_threads";
import { precompiledEngine } from "../precompiled.ts";

await precompiledEngine().workAhead(workerData);
