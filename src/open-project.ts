import { builtInDetectors } from "../detectors/index.ts";
import { grammarFor } from "../grammars/index.ts";
import { diskCache, noCache } from "./cache/cache.ts";
import type { ScanOptions } from "./options.ts";
import { ScannedProject } from "./project/project.ts";
import { openRepository, type Repository } from "./repository/open.ts";
import { builtInRubric } from "./rubric/rubric.ts";
import type { Rubric } from "./rubric/schema.ts";
import { startParsing } from "./syntax/parse.ts";

export interface OpenedProject {
  repository: Repository;
  project: ScannedProject;
  rubric: Rubric;
}

/** Wires a repository to the detectors and the rubric. Nothing is judged yet. */
export async function openProject(path: string, options: ScanOptions): Promise<OpenedProject> {
  const repository = openRepository(path, options.ref);
  await startParsing();
  const cache = options.cache === false ? noCache : diskCache();
  const project = new ScannedProject({ repository, detectors: builtInDetectors, grammarFor, cache, settings: {} });
  return { repository, project, rubric: builtInRubric };
}
