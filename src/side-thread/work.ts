import { parentPort, workerData } from "node:worker_threads";
import { releaseWalks } from "../../detectors/contracts/contracts.ts";
import { type Cache, cacheFor } from "../cache/cache.ts";
import { openProject } from "../open-project.ts";
import { sharedCache } from "./channel.ts";
import type { Assignment } from "./start.ts";

const MOST_PARSED_AHEAD = 1_000;
/** With no more files changed since the last scan, the rest is cached, and this thread would only be in the way. */
const FEW_CHANGES = 5;

const { folder, options, port }: Assignment = workerData;
const shared = sharedCache(cacheFor(options), port);
let computed = 0;
const cache: Cache = {
  ...shared,
  set(key, value) {
    computed++;
    shared.set(key, value);
  },
};
const { project } = await openProject(folder, options, { cache });
const judges = (ladder: string) => options.only?.includes(ladder) ?? true;

// The ratio needs the count of every product file, and of as many tests as settle it.
if (judges("changeability")) project.fact("size.test-ratio");
parentPort?.postMessage("tokens counted");
if (!judges("changeability") || !cache.isKept || computed > FEW_CHANGES) {
  if (judges("stability")) releaseWalks(project, "oldest first");
  // With time to spare, it parses what the main thread's searches reach last.
  const ahead = options.only ? [] : project.surface("all").files.slice(-MOST_PARSED_AHEAD).reverse();
  for (const path of ahead) project.code(path);
}
