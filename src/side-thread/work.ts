import { parentPort, workerData } from "node:worker_threads";
import { releaseWalks } from "../../detectors/contracts/contracts.ts";
import { cacheFor } from "../cache/cache.ts";
import { openProject } from "../open-project.ts";
import { sharedCache } from "./channel.ts";
import type { Assignment } from "./start.ts";

const MOST_PARSED_AHEAD = 1_000;

const { folder, options, port }: Assignment = workerData;
const { project } = await openProject(folder, options, { cache: sharedCache(cacheFor(options), port) });
const judges = (ladder: string) => options.only?.includes(ladder) ?? true;

// The ratio needs the count of every product file, and of as many tests as settle it.
if (judges("changeability")) project.fact("size.test-ratio");
parentPort?.postMessage("tokens counted");
if (judges("stability")) releaseWalks(project, "oldest first");
// With time to spare, it parses what the main thread's searches reach last.
if (!options.only)
  for (const path of project.surface("all").files.toReversed().slice(0, MOST_PARSED_AHEAD)) project.code(path);
