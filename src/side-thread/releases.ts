// Compares releases from the oldest, while the main thread judges and then compares them from the newest. With time
// left, it reads ahead for the ladders that are judged last.
import { once } from "node:events";
import { parentPort } from "node:worker_threads";
import { ciCommands } from "../../detectors/ci/commands.ts";
import { type WalkPlan, walkAhead } from "../../detectors/contracts/contracts.ts";
import { cacheFor, noCache } from "../cache/cache.ts";
import { openProject } from "../open-project.ts";
import { Channel } from "./channel.ts";
import type { ReleaseAssignment } from "./start.ts";

export async function workAhead({ folder, options, line }: ReleaseAssignment): Promise<void> {
  const [channel, cache] = [new Channel(line), cacheFor(options)];
  const releases = channel.receiving(channel.sending(cache));
  const { project, repository } = await openProject(folder, options, { caches: { releases } });
  const [plan]: WalkPlan[] = parentPort ? await once(parentPort, "message") : [];
  if (plan) walkAhead(project, plan);

  const caches = { files: channel.sending(cache), tokens: channel.sending(noCache) };
  const { project: ahead } = await openProject(folder, options, { repository, caches });
  ahead.get(ciCommands);
  for (const fact of ["size.test-ratio", "size.typed-share", "size.import-cycle"]) ahead.fact(fact);
}
