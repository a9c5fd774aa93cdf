import { once } from "node:events";
import { parentPort } from "node:worker_threads";
import { type WalkPlan, walkAhead } from "../../detectors/contracts/contracts.ts";
import { cacheFor } from "../cache/cache.ts";
import { openProject } from "../open-project.ts";
import { sharedCache } from "./channel.ts";
import type { Assignment } from "./start.ts";

export async function workAhead({ folder, options, port }: Assignment): Promise<void> {
  const { project } = await openProject(folder, options, { releaseCache: sharedCache(cacheFor(options), port) });
  const [plan]: WalkPlan[] = parentPort ? await once(parentPort, "message") : [];
  if (plan) walkAhead(project, plan);
}
