import { parentPort, workerData } from "node:worker_threads";
import { releaseWalks } from "../../detectors/contracts/contracts.ts";
import { cacheFor } from "../cache/cache.ts";
import { openProject } from "../open-project.ts";
import { sharedCache } from "./channel.ts";
import type { Assignment } from "./start.ts";

const { folder, options, port }: Assignment = workerData;
const { project } = await openProject(folder, options, { cache: sharedCache(cacheFor(options), port) });
const judges = (ladder: string) => options.only?.includes(ladder) ?? true;

// The ratio needs the count of every product file, and of as many tests as settle it.
if (judges("changeability")) project.fact("size.test-ratio");
parentPort?.postMessage("tokens counted");
if (judges("stability")) releaseWalks(project, "oldest first");
