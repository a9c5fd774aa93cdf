import { releaseWalks } from "../../detectors/contracts/contracts.ts";
import { cacheFor } from "../cache/cache.ts";
import { openProject } from "../open-project.ts";
import { sharedCache } from "./channel.ts";
import type { Assignment } from "./start.ts";

const MOST_PARSED_AHEAD = 1_000;

export async function workAhead({ folder, options, port }: Assignment): Promise<void> {
  const { project } = await openProject(folder, options, { cache: sharedCache(cacheFor(options), port) });
  const judges = (ladder: string) => options.only?.includes(ladder) ?? true;
  // The ratio needs the count of every product file, and of as many tests as settle it.
  if (judges("changeability")) project.fact("size.test-ratio");
  if (judges("stability")) releaseWalks(project, "oldest first");
  // With time to spare, it parses what the main thread's searches reach last.
  const ahead = options.only ? [] : project.surface("all").files.slice(-MOST_PARSED_AHEAD).reverse();
  for (const path of ahead) project.code(path);
}
